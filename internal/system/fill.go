package system

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// FillPlaces names the sides of a stage's matches that wait for a table which
// is now final. Each place has its own line, so none may be shared.
func FillPlaces(e *event.Event, book *rulebook.Rulebook, stage int, matches []event.Match) error {
	at := slices.IndexFunc(matches, AwaitsPlace)
	switch {
	case at < 0:
		return nil
	case stage == 1:
		return fault.New("draw.no_stage_before").At(matches[at].Place)
	}
	s, err := SourceOf(e, book, stage, 0)
	if err != nil {
		return err
	}
	var faults fault.List
	told := map[string]bool{}
	for i := range matches {
		m := &matches[i]
		for side, waiting := range knockout.SidesOf(m) {
			if !isPlace(waiting.Feed) {
				continue
			}
			if taker, err := s.taker(waiting.Feed); err == nil {
				m.Sides[side], m.Feeds[side] = taker.Entry, taker.Feed
			} else if !told[err.Error()] {
				told[err.Error()] = true
				faults.Take(m.Place, err)
			}
		}
	}
	return faults.Err()
}

// AwaitsPlace reports whether a side of a match is a place in a table that is not final yet.
func AwaitsPlace(m event.Match) bool {
	sides := knockout.SidesOf(&m)
	return isPlace(sides[event.Home].Feed) || isPlace(sides[event.Away].Feed)
}

func isPlace(feed event.Feed) bool {
	return feed.Place > 0 && (feed.Kind == event.PlaceIn || feed.Kind == event.BestOf && feed.Rank > 0)
}

// taker returns who has taken a place: the feed itself while that is open, and
// nobody if too many have withdrawn.
func (s *Source) taker(feed event.Feed) (knockout.Side, error) {
	group, place := feed.Group, feed.Place
	if feed.Kind == event.BestOf {
		switch {
		case !s.IsFinished():
			return knockout.Side{Feed: feed}, nil
		case place > s.LargestGroup():
			return knockout.Side{}, nil
		}
		rows, err := s.Across(place)
		if err != nil || feed.Rank > len(rows) {
			return knockout.Side{}, err
		}
		if err := s.shared(rows, feed.Rank, Among(place)); err != nil {
			return knockout.Side{}, err
		}
		group = rows[feed.Rank-1].Group
	}
	at := slices.IndexFunc(s.Tables, func(t standings.Table) bool { return t.Group == group })
	switch {
	case at < 0:
		return knockout.Side{}, fault.New("draw.no_such_group", "group", group)
	case !s.Tables[at].Finished:
		return knockout.Side{Feed: feed}, nil
	case place > len(s.Tables[at].Rows):
		return knockout.Side{}, nil
	}
	rows := s.Tables[at].Rows
	return knockout.Side{Entry: rows[place-1].Entry}, s.shared(rows, place, InGroup(group))
}

// shared is the fault of a place that is not one entry's alone, or nil.
func (s *Source) shared(rows []standings.Row, place int, where phrase.Phrase) error {
	if err := s.TieAcross(rows, place, where); err != nil {
		return err
	}
	return s.TieAcross(rows, place-1, where)
}
