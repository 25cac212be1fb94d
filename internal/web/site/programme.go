package site

import (
	"cmp"
	"context"
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A Programme is the matches of a whole tournament.
type Programme struct {
	Events []ListedEvent
	Coming []view.Fixture // the soonest first
	Played []view.Fixture // the latest first
}

// Programme gathers a tournament's matches.
func (s *Server) Programme(ctx context.Context, t *desk.View) Programme {
	type result struct {
		view.Fixture
		entered int
	}
	var p Programme
	var results []result
	for _, stored := range t.Events {
		e := s.Listed(t, stored)
		p.Events = append(p.Events, e)
		for f := range e.FixturesAhead() {
			if f.Result.IsFinal() {
				results = append(results, result{f, stored.Revision(f.Number).Result})
			} else {
				p.Coming = append(p.Coming, f)
			}
		}
	}
	slices.SortStableFunc(p.Coming, view.SoonerIn(ctx))
	slices.SortStableFunc(results, func(a, b result) int {
		return cmp.Or(b.entered-a.entered, b.Stage-a.Stage, b.Round-a.Round)
	})
	for _, r := range results {
		p.Played = append(p.Played, r.Fixture)
	}
	return p
}
