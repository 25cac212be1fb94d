package trf

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/pairing"
)

// Each direction is written twice: as TRF-26 has it, for FIDE's checker, and in
// JaVaFo's form, for the engines that know no other.

func (l *layout) directionLines() (lines []string) {
	e := l.Event
	if len(e.Stages) != 1 || e.Stages[0].Traits().Graded {
		return nil
	}
	lines = colourLines(e.Stages[0].FirstColour)
	if e.Constraints.Ranked != nil {
		lines = append(lines, "XXC rank")
	}
	for _, s := range e.Constraints.Apart {
		lines = append(lines, l.separationLines(s)...)
	}
	return append(distinct(lines), l.bonusLines()...)
}

func distinct(lines []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(lines, func(line string) bool {
		again := seen[line]
		seen[line] = true
		return again
	})
}

func roundsLines(rounds int) []string {
	if rounds == 0 {
		return nil
	}
	return []string{fmt.Sprint("142 ", rounds), fmt.Sprint("XXR ", rounds)}
}

func colourLines(colour event.Colour) []string {
	if colour == "" {
		return nil
	}
	return []string{"152 " + strings.ToUpper(string(colour[:1])), "XXC " + string(colour) + "1"}
}

func (l *layout) separationLines(s event.Separation) []string {
	last := cmp.Or(s.To, min(l.rounds(), MaxRounds), pairing.MaxRounds)
	list := l.numberList(s.Entries)
	lines := []string{fmt.Sprintf("260 %03d %03d%s", max(s.From, 1), last, list)}
	if s.To == 0 {
		lines = append(lines, "XXP"+list)
	}
	return lines
}

func (l *layout) numberList(ids []event.EntryID) (text string) {
	for _, id := range ids {
		text += fmt.Sprintf(" %4d", l.numbers[id])
	}
	return text
}

// byeLines lists the byes that are granted for rounds to come. In the players' own
// columns, engines would take such a round for one that is paired.
func (l *layout) byeLines() []string {
	lines := l.grantedByeLines(l.paired + 1)
	absent := slices.Concat(l.marked(l.paired+1, 'F'), l.marked(l.paired+1, 'H'), l.marked(l.paired+1, 'Z'))
	if len(absent) > 0 {
		lines = append(lines, "XXZ"+l.numberList(absent))
	}
	return lines
}

// grantedByeLines returns the 240 records from a round on.
func (l *layout) grantedByeLines(from int) (lines []string) {
	longest := 0
	for _, turns := range l.turns {
		longest = max(longest, len(turns))
	}
	for round := from; round <= longest; round++ {
		for _, mark := range []byte("FHZ") {
			if ids := l.marked(round, mark); ids != nil {
				lines = append(lines, fmt.Sprintf("240 %c %03d%s", mark, round, l.numberList(ids)))
			}
		}
	}
	return lines
}

// marked returns those who have a mark in a round.
func (l *layout) marked(round int, mark byte) (ids []event.EntryID) {
	for _, id := range l.order {
		if round <= len(l.turns[id]) && l.turns[id][round-1].mark == mark {
			ids = append(ids, id)
		}
	}
	return ids
}

// bonusLines spells the acceleration out. XXA must come first: bbpPairings lays a
// 250 record over what it has read, but appends an XXA record to it.
func (l *layout) bonusLines() (lines []string) {
	byRound := make([][]event.Points, len(l.numbers))
	bonuses, _ := pairing.Bonuses(l.Event, 1, l.rounds(), l.Scale) // an event that cannot have them was paired without
	for _, b := range bonuses {
		for _, id := range b.Entries {
			byRound[id] = append(byRound[id], make([]event.Points, max(b.To-len(byRound[id]), 0))...)
			for round := b.From; round <= b.To; round++ {
				byRound[id][round-1] += b.Points
			}
		}
	}
	var ranges []string
	first := 0 // of the players so far who have one acceleration and successive numbers
	for i, id := range l.order {
		line := fmt.Sprintf("XXA %4d", l.numbers[id])
		for _, points := range byRound[id] {
			line += fmt.Sprintf(" %4s", decimal(points))
		}
		if len(byRound[id]) > 0 {
			lines = append(lines, line)
		}
		next := l.order[min(i+1, len(l.order)-1)]
		if l.numbers[next] != l.numbers[id]+1 || !slices.Equal(byRound[id], byRound[next]) {
			ranges = append(ranges, l.accelerationLines(byRound[id], l.numbers[l.order[first]], l.numbers[id])...)
			first = i + 1
		}
	}
	return append(lines, ranges...)
}

// accelerationLines returns a 250 record for each run of rounds with the same points.
func (l *layout) accelerationLines(byRound []event.Points, first, last int) (lines []string) {
	format := "250      %4s %03d %03d %4d %4d"
	if l.book != nil && l.book.Tie != nil && l.book.Primary() == event.MatchPoints {
		format = "250 %4s      %03d %03d %4d %4d"
	}
	from := 1
	for i, points := range byRound {
		round := i + 1
		if round < len(byRound) && byRound[round] == points {
			continue
		}
		if points != 0 {
			lines = append(lines, fmt.Sprintf(format, decimal(points), from, round, first, last))
		}
		from = round + 1
	}
	return lines
}
