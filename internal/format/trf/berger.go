package trf

import (
	"fmt"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/roundrobin"
)

// bergerType returns the code for record 192 of an event whose games are all those
// of a Berger table for the given start numbers. For any other it returns nothing.
func bergerType(e *event.Event, numbers []int) string {
	n := len(e.Entries)
	games := slices.DeleteFunc(slices.Clone(e.Matches), func(m event.Match) bool { return m.IsBye() })
	if n < 2 || len(e.Stages) != 1 || e.Stages[0].Traits().PairsRounds || len(games)%(n*(n-1)/2) != 0 {
		return ""
	}
	cycles := len(games) / (n * (n - 1) / 2)
	follows := func(variant roundrobin.Variant) bool {
		table, err := roundrobin.New(n, cycles, variant)
		return err == nil && !slices.ContainsFunc(games, func(m event.Match) bool {
			home, away := numbers[m.Sides[event.Home]], numbers[m.Sides[event.Away]]
			p, ok := table.Meeting(home, away, (m.Round-1)/(table.Rounds()/cycles)+1)
			return !ok || p.Round != m.Round || p.Home != home || m.NoColours
		})
	}
	switch plain := follows(roundrobin.Plain); {
	case plain && cycles == 1:
		return "BERGER_ROUNDROBIN"
	case plain && cycles == 2:
		return "BERGER_DOUBLEROUNDROBIN"
	case plain:
		return fmt.Sprint("BERGER_ROUNDROBIN_G", cycles)
	case cycles == 2 && follows(roundrobin.FIDE):
		return "FIDE_DOUBLEROUNDROBIN"
	}
	return ""
}

// bergerNumbers returns the start numbers, by id, that the boards of round 1 show if
// they are a Berger table's: 1 against the last, 2 against the last but one, and so on.
// In an odd field, number 1 is free.
func bergerNumbers(e *event.Event) []int {
	n := len(e.Entries)
	numbers := make([]int, n+1)
	for _, entry := range e.Entries {
		numbers[entry.ID] = 1
	}
	home, away := 1+n%2, n
	for _, m := range e.Matches {
		if m.Round == 1 && !slices.Contains(m.Sides[:], event.Nobody) {
			numbers[m.Sides[event.Home]], numbers[m.Sides[event.Away]] = home, away
			home, away = home+1, away-1
		}
	}
	return numbers
}
