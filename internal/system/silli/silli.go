// Package silli is the system of a partial round robin.
package silli

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/parity"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
	berger "github.com/drawhall/drawhall/roundrobin"
)

// Name is the system's.
const Name event.System = "silli"

// UsualGames is even, so that an odd field can play them too.
const UsualGames = 6

// Silli lets all play the same number of games, against opponents of like strength in all.
type Silli struct{ system.Table }

// Declare implements [system.System].
func (Silli) Declare() system.Declaration {
	return system.Declaration{
		Name:    Name,
		Traits:  event.Traits{Partial: true},
		Options: system.WithLines(system.Advance, system.Best, system.Games, system.InOrder),
	}
}

// Suggest takes an even number of games that the field is large enough for.
func (s Silli) Suggest(entries int, book *rulebook.Rulebook, later bool) system.Options {
	options := s.Table.Suggest(entries, book, later)
	options[system.Games.Name] = max(min(UsualGames, (entries-1)/2*2), 1)
	return options
}

// Draw implements [system.System].
func (Silli) Draw(d *system.Drawer) error {
	ids, err := d.Listed()
	entries, games := len(ids), d.Plan.Count(system.Games)
	switch {
	case err != nil:
		return err
	case games == 0:
		return fault.New("draw.how_many_games")
	case games >= entries:
		return fault.New("draw.silli_too_many", "games", games, "entries", entries, "most", entries-1)
	case games%2 == 1 && entries%2 == 1:
		return fault.New("draw.silli_odd", "games", games, "entries", entries, "more", games+1)
	}
	table, err := system.Calendar{}.Table(entries)
	if err == nil {
		err = d.CheckSize(games+entries%2, table.Boards())
	}
	if err != nil {
		return err
	}
	pairings := silliTable(table, games)
	balanceColours(pairings, entries)

	ids = d.Numbered(ids)
	if strength := strengthsOf(d.Event, ids, pairings); strength != nil {
		if !d.Plan.Has(system.InOrder) {
			strength.even(d.Urn)
		}
		d.Note(phrase.New("draw.silli_averages", "least", slices.Min(strength.faced)/games, "most", slices.Max(strength.faced)/games))
	}
	d.Lists = []system.List{{Entries: ids}}
	byNumber := append([]event.EntryID{event.Nobody}, ids...)
	for _, p := range pairings {
		d.Add(p.Round, "", byNumber[p.Home], byNumber[p.Away])
	}
	return nil
}

// silliTable returns the first rounds of a Berger table. In an odd field one
// more round follows, for those who were free: the first of them meets the
// last, and so on, which the table would have them do only later.
func silliTable(table berger.Table, games int) []berger.Pairing {
	var pairings []berger.Pairing
	var free []int
	for round := 1; round <= games; round++ {
		for p := range table.Round(round) {
			pairings = append(pairings, p)
			if p.Away == 0 {
				free = append(free, p.Home)
			}
		}
	}
	for i := range len(free) / 2 {
		pairings = append(pairings, berger.Pairing{Round: games + 1, Home: free[i], Away: free[len(free)-1-i]})
	}
	return pairings
}

// balanceColours gives everybody one game of each colour in their first two,
// their next two and so on. A game is tied to two others at most, in a chain or
// a ring, so the wishes never conflict.
func balanceColours(pairings []berger.Pairing, entries int) {
	type seat struct{ game, side int }
	turned := parity.New(len(pairings))
	waiting := make([]*seat, entries+1)
	for game, p := range pairings {
		for side, number := range [2]int{p.Home, p.Away} {
			switch earlier := waiting[number]; {
			case p.Away == 0:
			case earlier == nil:
				waiting[number] = &seat{game, side}
			case earlier.side == side:
				turned.Part(earlier.game, game)
				waiting[number] = nil
			default:
				turned.Join(earlier.game, game)
				waiting[number] = nil
			}
		}
	}
	for game, turn := range turned.Sides(func(int) int { return 0 }) {
		if p := &pairings[game]; turn == 1 {
			p.Home, p.Away = p.Away, p.Home
		}
	}
}
