package system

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

// Qualifying says what a system can take beyond a field of known entries.
type Qualifying struct {
	Places bool // from groups that are not finished: their places stand in for the entries
	Rest   bool // all who do not go on

	// Below gives the further places, below the line of those who go on, across which no tie may stand.
	Below func(advance int) []int
}

// Qualify is like [Drawer.Field], and also returns those of the stage before who do not go on.
func (d *Drawer) Qualify(takes Qualifying) (field, rest []knockout.Entrant, err error) {
	if d.Number == 1 {
		field, err = entrants(d.Event)
	} else {
		field, rest, err = d.qualifiers(takes)
		field = append(d.directEntrants(), field...)
	}
	if err == nil && len(field) < 2 {
		err = fault.New("draw.too_few", "count", len(field))
	}
	return field, rest, err
}

// qualifiers lists the group winners from best to worst, then the runners-up, and so on.
func (d *Drawer) qualifiers(takes Qualifying) (field, rest []knockout.Entrant, err error) {
	s, err := d.anySource()
	if err != nil {
		return nil, nil, err
	}
	if !s.IsFinished() && !takes.Places {
		return nil, nil, s.Open
	}
	advance, best, err := d.line(s)
	if err != nil {
		return nil, nil, err
	}
	s.passOver(d.Number)
	for _, id := range s.passedOver {
		d.Note(phrase.New("draw.passed_over", "name", d.Event.Entry(id).Name))
	}
	advance = min(advance, s.LargestGroup())
	best = min(best, s.longerThan(advance))
	isSettled := s.IsFinished() && !d.ByPlaces
	if isSettled && d.Stage.Projection == 0 {
		if err := s.checkLines(advance, best, takes); err != nil {
			return nil, nil, err
		}
	}
	places := advance + min(best, 1)
	if takes.Rest {
		places = s.LargestGroup()
	}
	var ranked [][]knockout.Entrant
	if isSettled {
		ranked, err = d.placed(s, places)
	} else {
		ranked = d.promised(s, places)
	}
	if err != nil {
		return nil, nil, err
	}
	all := slices.Concat(ranked...)
	through := len(slices.Concat(ranked[:advance]...)) + best
	return all[:through:through], all[through:], nil
}

// line returns how many go on from each table, and how many of the next place.
func (d *Drawer) line(s *Source) (advance, best int, err error) {
	if d.Event.Stages[s.Stage-1].Qualifiers > 0 {
		if d.Plan.Has(Advance) || d.Plan.Has(Best) {
			return 0, 0, fault.New("draw.all_qualifiers")
		}
		return 1, 0, nil
	}
	if !d.Plan.Has(Advance) && s.Bracket == nil {
		lines := d.Book.LinesOf(d.Event, s.Stage)
		d.Plan = d.Plan.With(Advance, lines.Advance).With(Best, cmp.Or(d.Plan.Count(Best), lines.Best))
	}
	advance, best = d.Plan.Count(Advance), d.Plan.Count(Best)
	return advance, best, s.checkAdvance(advance, best)
}

// longerThan counts the tables that have more than so many rows.
func (s *Source) longerThan(rows int) int {
	return len(slices.DeleteFunc(slices.Clone(s.Tables), func(t standings.Table) bool { return len(t.Rows) <= rows }))
}

func (s *Source) checkAdvance(advance, best int) error {
	next := s.longerThan(advance)
	switch {
	case advance == 0:
		return fault.New("draw.how_many_advance")
	case advance > s.LargestGroup():
		return fault.New("draw.too_many_advance", "advance", advance, "most", s.LargestGroup())
	case best > next:
		return fault.New("draw.too_many_best", "best", best, "place", advance+1, "most", next)
	}
	return nil
}

// placed returns, for each of the first so many places, those who took it.
func (d *Drawer) placed(s *Source, places int) ([][]knockout.Entrant, error) {
	clubs := drawClubs(d.Event)
	orders := map[string][]event.EntryID{}
	for _, table := range s.Tables {
		orders[table.Group] = d.Order(table, places)
	}
	ranked := make([][]knockout.Entrant, places)
	for place := range ranked {
		rows := []standings.Row{{Group: s.Tables[0].Group}}
		if len(s.Tables) > 1 {
			var err error
			if rows, err = s.Across(place + 1); err != nil {
				return nil, err
			}
		}
		for _, row := range byLot(rows, d.Urn) {
			entry := d.Event.Entry(orders[row.Group][place])
			ranked[place] = append(ranked[place], knockout.Entrant{
				Side: knockout.Side{Entry: entry.ID}, Tier: place, Group: row.Group, Club: clubs[entry.ID],
				From: event.Feed{Kind: event.PlaceIn, Group: row.Group, Place: place + 1},
			})
		}
	}
	return ranked, nil
}

func (s *Source) checkLines(advance, best int, takes Qualifying) error {
	var faults fault.List
	faults.Take(fault.Place{}, s.checkLine(advance, best))
	if takes.Below != nil {
		for _, line := range takes.Below(advance) {
			faults.Take(fault.Place{}, s.checkLine(line, 0))
		}
	}
	return faults.Err()
}

// checkLine reports every tie that leaves open who goes on.
func (s *Source) checkLine(advance, best int) error {
	var faults fault.List
	through := map[string]int{}
	if best > 0 && len(s.Tables) > 1 {
		rows, err := s.Across(advance + 1)
		if err != nil {
			return err
		}
		faults.Take(fault.Place{}, s.TieAcross(rows, best, Among(advance+1)))
		for _, row := range rows[:best] {
			through[row.Group]++
		}
	} else {
		through[""] = best
	}
	for _, table := range s.Tables {
		err := s.TieAcross(table.Rows, advance+through[table.Group], InGroup(table.Group))
		faults.Take(fault.Place{}, err)
	}
	return faults.Err()
}

// Among words the comparison of those who took one place in their groups.
func Among(place int) phrase.Phrase { return phrase.New("draw.among_place", "place", place) }

// promised is like placed for groups that are not finished. Nobody is better
// than another yet, so lots decide which groups' places get the byes.
func (d *Drawer) promised(s *Source, places int) [][]knockout.Entrant {
	d.Note(phrase.New("draw.ahead_of_groups"))
	ranked := make([][]knockout.Entrant, places)
	for place := range ranked {
		compared := place == d.Plan.Count(Advance) && d.Plan.Count(Best) > 0 && len(s.Tables) > 1
		for _, table := range s.Tables {
			entrant := knockout.Entrant{Tier: place, Group: table.Group}
			entrant.Feed = event.Feed{Kind: event.PlaceIn, Group: table.Group, Place: place + 1}
			if compared {
				entrant.Group, entrant.Feed = "", event.Feed{Kind: event.BestOf, Place: place + 1, Rank: len(ranked[place]) + 1}
			}
			entrant.From = entrant.Feed
			if place < len(table.Rows) {
				ranked[place] = append(ranked[place], entrant)
			}
		}
		if !compared {
			lot.Shuffle(d.Urn, ranked[place])
		}
	}
	return ranked
}
