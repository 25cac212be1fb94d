package trf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/pairing"
)

// directionLines writes the directions in JaVaFo's form, which most engines read,
// and in that of TRF-26 where only it will do.
func directionLines(e *event.Event, numbers []int, report *Report) (lines []string) {
	if len(e.Stages) != 1 || e.Stages[0].Traits().Graded {
		return nil
	}
	list := func(ids []event.EntryID) string { return numberList(ids, numbers) }
	if colour := e.Stages[0].FirstColour; colour != "" {
		lines = append(lines, "XXC "+string(colour)+"1")
	}
	if e.Constraints.Ranked != nil {
		lines = append(lines, "XXC rank")
	}
	for _, s := range e.Constraints.Apart {
		if s.To == 0 {
			lines = append(lines, "XXP"+list(s.Entries))
		} else {
			lines = append(lines, fmt.Sprintf("260 %3d %3d%s", s.From, s.To, list(s.Entries)))
		}
	}
	next := e.RoundsPaired(1) + 1
	for _, a := range e.Constraints.Absences {
		if a.Round >= next && !e.Entry(a.Entry).Withdrawn {
			row := a.Row()
			lines = append(lines, fmt.Sprintf("240 %c %03d%s", markOf(&row.Result, event.Home), a.Round, list(row.Sides[:1])))
		}
	}
	return append(lines, bonusLines(e, numbers, report)...)
}

func numberList(ids []event.EntryID, numbers []int) (text string) {
	for _, id := range ids {
		text += fmt.Sprintf(" %4d", numbers[id])
	}
	return text
}

func bonusLines(e *event.Event, numbers []int, report *Report) (lines []string) {
	byRound := make([][]event.Points, len(numbers))
	bonuses, _ := pairing.Bonuses(e, 1, report.rounds(), report.Scale) // an event that cannot have them was paired without
	for _, b := range bonuses {
		for _, id := range b.Entries {
			byRound[id] = append(byRound[id], make([]event.Points, max(b.To-len(byRound[id]), 0))...)
			for round := b.From; round <= b.To; round++ {
				byRound[id][round-1] += b.Points
			}
		}
	}
	for id, rounds := range byRound {
		line := fmt.Sprintf("XXA %4d", numbers[id])
		for _, points := range rounds {
			line += fmt.Sprintf(" %4s", decimal(points))
		}
		if len(rounds) > 0 {
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines
}

// excuseWithdrawn gives those who have left a Swiss a zero-point bye in each round
// to come. A TRF has no other way of saying so for good.
func excuseWithdrawn(turns [][]turn, report *Report) {
	e := report.Event
	if len(e.Stages) != 1 || !e.Stages[0].Traits().PairsRounds {
		return
	}
	paired := e.RoundsPaired(1)
	last := min(cmp.Or(report.rounds(), paired+1), pairing.MaxRounds)
	for _, entry := range e.Entries {
		for round := paired + 1; round <= last && entry.Withdrawn; round++ {
			own := turns[entry.ID]
			own = append(own, make([]turn, max(round-len(own), 0))...)
			own[round-1], turns[entry.ID] = cmp.Or(own[round-1], turn{mark: 'Z'}), own
		}
	}
}
