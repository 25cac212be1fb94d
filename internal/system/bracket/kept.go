package bracket

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// keptLines puts the entrants of one part of a bracket on the lines that an outline has
// for their places. All lists those of every part, each place from its best to its
// worst. It returns nil if the outline was made for another field.
func keptLines(outline []event.Match, part event.Part, entrants, all []knockout.Entrant) knockout.Lines {
	byPlace := map[event.Feed]knockout.Entrant{}
	ranks := map[int]int{}
	for _, entrant := range all {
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
		if m.Node.Part != part || m.Node.IsFed() {
			continue
		}
		before := seated
		for _, place := range m.Node.From {
			entrant, isThrough := byPlace[place]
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
