package knockout

import (
	"math/bits"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// A row whose id gives no position is loose. This file finds a place for such
// rows, which make up a sheet that was written by hand or elsewhere.

// hasFirstRound reports whether the first round is among the filed rows: then
// no loose row brings in an entry of its own.
func (r *reader) hasFirstRound(loose []*event.Match) bool {
	filed := map[event.EntryID]bool{event.Nobody: true}
	for _, row := range r.rows {
		filed[row.Sides[event.Home]], filed[row.Sides[event.Away]] = true, true
	}
	return *r.width(false) > 0 && !slices.ContainsFunc(loose, func(row *event.Match) bool {
		return !filed[row.Sides[event.Home]] || !filed[row.Sides[event.Away]]
	})
}

// adoptFirstRound files the leading rows, up to the next round or the first
// entry that plays again, and returns the rest.
func (r *reader) adoptFirstRound(loose []*event.Match) []*event.Match {
	seen, width := map[event.EntryID]bool{}, 0
	for _, row := range loose {
		home, away := row.Sides[event.Home], row.Sides[event.Away]
		if row.Round != loose[0].Round || seen[home] || seen[away] || row.Feeds[event.Home].Match != "" {
			break
		}
		seen[home], seen[away] = home != event.Nobody, away != event.Nobody
		width++
	}
	if bits.OnesCount(uint(width)) != 1 {
		place := fault.Place{}
		if len(loose) > 0 {
			place = loose[0].Place
		}
		r.faults.Add(place, "knockout.not_a_bracket", "count", width, "needed", Size(2*width)/2)
		return nil
	}
	for i, row := range inBracketOrder(loose[:width], loose[width:]) {
		r.put(position{width: width, index: i}, row)
	}
	return loose[width:]
}

// inBracketOrder returns a first round in the order that the later rows show, as
// they must for a cup's calendar that goes by date. Where they show nothing,
// neighbours meet.
func inBracketOrder(first, later []*event.Match) []*event.Match {
	sections := slices.Collect(slices.Chunk(first, 1))
	for len(sections) > 2 {
		sectionOf := map[event.EntryID]int{} // from 1
		for i, section := range sections {
			for _, row := range section {
				sectionOf[row.Sides[event.Home]], sectionOf[row.Sides[event.Away]] = i+1, i+1
			}
		}
		delete(sectionOf, event.Nobody)
		meets := make([]int, len(sections)+1)
		for _, row := range later {
			if a, b := sectionOf[row.Sides[event.Home]], sectionOf[row.Sides[event.Away]]; min(a, b) > 0 && a != b && meets[a]+meets[b] == 0 {
				meets[a], meets[b] = b, a
			}
		}
		var joined [][]*event.Match
		for a := 1; a < len(meets); a++ {
			if meets[a] == 0 {
				b := a + 1 + slices.Index(meets[a+1:], 0)
				meets[a], meets[b] = b, a
			}
			if a < meets[a] {
				joined = append(joined, slices.Concat(sections[a-1], sections[meets[a]-1]))
			}
		}
		sections = joined
	}
	return slices.Concat(sections...)
}

// adoptLater files each row where its two sides would meet. A row between
// beaten semi-finalists is for third place.
func (r *reader) adoptLater(loose []*event.Match, lines []Side) {
	if lines == nil {
		return
	}
	lineOf := map[Side]int{} // of an entry, and of the winner of a match
	note := func(row *event.Match, line int) {
		lineOf[Side{Feed: event.Feed{Kind: event.WinnerOf, Match: row.ID}}] = line
	}
	for line, side := range lines {
		lineOf[side] = line
		note(r.rows[position{width: len(lines) / 2, index: line / 2}.id()], line)
	}
	delete(lineOf, Side{})
	for _, row := range loose {
		sides := SidesOf(row)
		home, knownHome := lineOf[sides[event.Home]]
		away, knownAway := lineOf[sides[event.Away]]
		switch depth := bits.Len(uint(home ^ away)); {
		case r.lostSemiFinal(sides[event.Home]) && r.lostSemiFinal(sides[event.Away]):
			r.claim(thirdPlaceID, row)
		case knownHome && knownAway:
			r.claim(position{width: len(lines) >> depth, index: home >> depth}.id(), row)
			note(row, home)
		default:
			r.faults.Add(row.Place, "knockout.no_place")
		}
	}
}

func (r *reader) lostSemiFinal(side Side) bool {
	for i := range 2 {
		if row := r.rows[position{width: 2, index: i}.id()]; row != nil {
			winner, won := row.Result.Winner()
			if won && side.Entry == row.Sides[winner.Other()] || side.Feed == (event.Feed{Kind: event.LoserOf, Match: row.ID}) {
				return true
			}
		}
	}
	return false
}
