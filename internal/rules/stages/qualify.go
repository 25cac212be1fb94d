package stages

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// qualify finds who goes on from the source, and who does not: the group
// winners from best to worst, then the runners-up, and so on.
func (d *drawer) qualify(s *source) error {
	if d.Plan.Advance == 0 {
		d.Plan.Advance, d.Plan.Best = d.book.Lines.Advance, cmp.Or(d.Plan.Best, d.book.Lines.Best)
	}
	advance, best := d.Plan.Advance, d.Plan.Best
	next := len(slices.DeleteFunc(slices.Clone(s.tables), func(t standings.Table) bool { return len(t.Rows) <= advance }))
	switch {
	case advance == 0:
		return fault.New("draw.how_many_advance")
	case advance > s.largestGroup():
		return fault.New("draw.too_many_advance", "advance", advance, "most", s.largestGroup())
	case best > next:
		return fault.New("draw.too_many_best", "best", best, "place", advance+1, "most", next)
	}

	places := advance + min(best, 1)
	if d.Plan.Consolation == GroupLosers {
		places = s.largestGroup()
	}
	var ranked [][]knockout.Entrant
	var err error
	if !s.isFinished() {
		ranked = d.promised(s, places)
	} else if ranked, err = d.placed(s, places); err != nil {
		return err
	}
	all, through := slices.Concat(ranked...), len(slices.Concat(ranked[:advance]...))+best
	d.field, d.rest = all[:through:through], all[through:]
	return nil
}

// placed returns, for each of the first so many places, those who took it.
func (d *drawer) placed(s *source, places int) ([][]knockout.Entrant, error) {
	if d.Stage.Projection == 0 {
		if err := s.checkLine(d.Plan.Advance, d.Plan.Best); err != nil {
			return nil, err
		}
	}
	orders := map[string][]event.EntryID{}
	for _, table := range s.tables {
		orders[table.Group] = d.order(table, places)
	}
	ranked := make([][]knockout.Entrant, places)
	for place := range ranked {
		rows := []standings.Row{{}}
		if len(s.tables) > 1 {
			var err error
			if rows, err = s.across(place + 1); err != nil {
				return nil, err
			}
		}
		for _, row := range byLot(rows, d.urn) {
			entry := d.event.Entry(orders[row.Group][place])
			ranked[place] = append(ranked[place], knockout.Entrant{
				Side: knockout.Side{Entry: entry.ID}, Tier: place, Group: row.Group, Club: entry.Affiliation(),
			})
		}
	}
	return ranked, nil
}

// checkLine reports every tie that leaves open who goes on.
func (s *source) checkLine(advance, best int) error {
	var faults fault.List
	through := map[string]int{}
	if best > 0 && len(s.tables) > 1 {
		rows, err := s.across(advance + 1)
		if err != nil {
			return err
		}
		faults.Take(fault.Place{}, s.tieAcross(rows, best, among(advance+1)))
		for _, row := range rows[:best] {
			through[row.Group]++
		}
	} else {
		through[""] = best
	}
	for _, table := range s.tables {
		err := s.tieAcross(table.Rows, advance+through[table.Group], inGroup(table.Group))
		faults.Take(fault.Place{}, err)
	}
	return faults.Err()
}

func among(place int) phrase.Phrase { return phrase.New("draw.among_place", "place", place) }

// promised is like placed for groups that are not finished. Nobody is better
// than another yet, so lots decide which groups' places get the byes.
func (d *drawer) promised(s *source, places int) [][]knockout.Entrant {
	d.note(phrase.New("draw.ahead_of_groups"))
	ranked := make([][]knockout.Entrant, places)
	for place := range ranked {
		compared := place == d.Plan.Advance && d.Plan.Best > 0 && len(s.tables) > 1
		for _, table := range s.tables {
			entrant := knockout.Entrant{Tier: place, Group: table.Group}
			entrant.Feed = event.Feed{Kind: event.PlaceIn, Group: table.Group, Place: place + 1}
			if compared {
				entrant.Group, entrant.Feed = "", event.Feed{Kind: event.BestOf, Place: place + 1, Rank: len(ranked[place]) + 1}
			}
			if place < len(table.Rows) {
				ranked[place] = append(ranked[place], entrant)
			}
		}
		if !compared {
			lot.Shuffle(d.urn, ranked[place])
		}
	}
	return ranked
}
