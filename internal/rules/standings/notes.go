package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// notes returns what stands under a table: adjustments, play-offs to come, and
// what would settle each shared place.
func (k *ranking) notes(r *Ranker, players []*player, finished bool) []phrase.Phrase {
	var notes []phrase.Phrase
	note := func(code string, args ...any) { notes = append(notes, phrase.New(code, args...)) }
	for _, a := range k.Event.AdjustmentsIn(k.Stage) {
		if p := r.player(a.Entry); slices.Contains(players, p) {
			notes = append(notes, AdjustmentNote(a, p.Name))
		}
	}
	if playing := slices.DeleteFunc(slices.Clone(players), func(p *player) bool { return !p.reasons.playingOff }); len(playing) > 0 {
		note("standings.playing_off", "names", names(playing))
	}
	exhausted := false
	for level := range ties(players) {
		criterion := rulebook.Plain(level[0].reasons.awaits)
		if _, playedOff := level[0].facts[rulebook.PlayOff]; playedOff && criterion.Name == rulebook.PlayOff && !level[0].reasons.playingOff {
			note("standings.play_off_level", "names", names(level), "rank", level[0].rank)
		} else if criterion.Name != "" && level[0].finished > 0 {
			note("standings.awaits", "names", names(level), "rank", level[0].rank, "criterion", Title(&criterion, k.book),
				"code", criterion.Code, "stage", criterion.Name.StageFor(k.Stage))
		}
		exhausted = exhausted || criterion.Name == ""
	}
	if exhausted && finished {
		note("standings.shared")
	}
	return notes
}

// AdjustmentNote words an adjustment of the named entry's points.
func AdjustmentNote(a event.Adjustment, name string) phrase.Phrase {
	if a.Of != "" {
		return phrase.New("teams.adjusted", "name", name, "points", signed(a.Points), "score", phrase.New("teams.score."+string(a.Of)), "reason", a.Reason)
	}
	if a.Points < 0 {
		return phrase.New("standings.deducted", "name", name, "points", -a.Points, "reason", a.Reason)
	}
	return phrase.New("standings.added", "name", name, "points", a.Points, "reason", a.Reason)
}
