package bracket

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
)

// keptLines puts the entrants of one bracket on the lines that an outline has
// for their places. All lists those of every bracket, each place from its best to its
// worst. It returns nil if the outline was made for another field.
func keptLines(outline []event.Match, lower int, entrants, all []knockout.Entrant) knockout.Lines {
	byPlace := map[event.Feed]knockout.Entrant{}
	direct := map[event.EntryID]knockout.Entrant{} // an outline has them by name
	ranks := map[int]int{}
	for _, entrant := range all {
		if system.IsDirect(entrant) {
			direct[entrant.Entry] = entrant
			continue
		}
		place := entrant.From.Place
		ranks[place]++
		if slices.Contains(entrants, entrant) {
			byPlace[entrant.From] = entrant
			byPlace[event.Feed{Kind: event.BestOf, Place: place, Rank: ranks[place]}] = entrant
		}
	}
	var lines knockout.Lines
	seated := 0
	for _, m := range outline {
		if m.Lower() != lower || m.Node.IsFed() {
			continue
		}
		before := seated
		for side, place := range m.Node.From {
			entrant, isThrough := byPlace[place]
			if !isThrough {
				entrant, isThrough = direct[m.Sides[side]]
			}
			if isThrough && slices.Contains(lines, entrant) {
				return nil
			}
			if isThrough {
				seated++
			}
			lines = append(lines, entrant)
		}
		if seated == before {
			return nil
		}
	}
	if seated != len(entrants) || len(lines) != knockout.Size(seated) {
		return nil
	}
	return lines
}
