package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// notes returns what stands under a table: adjustments, play-offs to come, and
// what would settle each shared place.
func (k *ranking) notes(r *Ranker, players []*player, finished bool) []phrase.Phrase {
	var notes []phrase.Phrase
	note := func(code string, args ...any) { notes = append(notes, phrase.New(code, args...)) }
	for _, a := range k.adjustments() {
		switch p := r.player(a.Entry); {
		case !slices.Contains(players, p):
		case a.Points < 0:
			note("standings.deducted", "name", p.Name, "points", -a.Points, "reason", a.Reason)
		default:
			note("standings.added", "name", p.Name, "points", a.Points, "reason", a.Reason)
		}
	}
	if playing := slices.DeleteFunc(slices.Clone(players), func(p *player) bool { return !p.reasons.playingOff }); len(playing) > 0 {
		note("standings.playing_off", "names", names(playing))
	}
	exhausted := false
	for level := range ties(players) {
		criterion := rulebook.Plain(level[0].reasons.awaits)
		if criterion.Name != "" && level[0].finished > 0 {
			note("standings.awaits", "names", names(level), "rank", level[0].rank, "criterion", Title(&criterion, k.book), "code", criterion.Code)
		}
		exhausted = exhausted || criterion.Name == ""
	}
	if exhausted && finished {
		note("standings.shared")
	}
	return notes
}
