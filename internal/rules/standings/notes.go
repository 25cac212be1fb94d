package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// notes returns what stands under a table: adjustments, play-offs to come, and
// what would settle each shared place.
func (k *ranking) notes(r *Ranker, players []*player) []phrase.Phrase {
	var notes []phrase.Phrase
	for _, a := range k.adjustments() {
		if p := r.player(a.Entry); slices.Contains(players, p) {
			notes = append(notes, phrase.New("standings.adjusted", "name", p.Name, "points", signed(a.Points), "reason", a.Reason))
		}
	}
	if playing := slices.DeleteFunc(slices.Clone(players), func(p *player) bool { return !p.reasons.playingOff }); len(playing) > 0 {
		notes = append(notes, phrase.New("standings.playing_off", "names", names(playing)))
	}
	for level := range ties(players) {
		if awaits := level[0].reasons.awaits; awaits != "" && level[0].finished > 0 {
			criterion := rulebook.Plain(awaits)
			notes = append(notes, phrase.New("standings.awaits", "names", names(level), "rank", level[0].rank,
				"criterion", Title(&criterion, k.book), "code", awaits))
		}
	}
	return notes
}
