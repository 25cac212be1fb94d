package cli

import (
	"context"
	"io"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/robinx"
	"github.com/drawhall/drawhall/internal/format/season"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/terminal"
)

// instance solves a RobinX instance, or judges a solution.
func (s *scheduling) instance(name string, data []byte) error {
	if s.from != "" {
		return usage("calendar.from_robinx")
	}
	in, err := robinx.ReadInstance(name, data)
	if err != nil {
		return err
	}
	if s.score != "" {
		return s.scoreSolution(in)
	}
	var found calendar.Result
	if err := s.search(func(ctx context.Context, budget calendar.Budget) { found = in.Solve(ctx, budget, s.lots.open()) }); err != nil {
		return err
	}
	if s.out.format() == asXML {
		err = s.out.write(func(w io.Writer) error { return in.WriteSolution(w, found.Games) })
	} else {
		c := (&wishes.League{Title: in.Name, Clubs: in.Names, Format: in.Format}).Judge(found.Games)
		e := season.Event(c, nil, s.lang.Word)
		table := sheet.Table([]*event.Event{e}, sport.Notation{})
		table.Fields = []records.Field{{Name: "hard", Value: found.Cost.Hard}, {Name: "soft", Value: found.Cost.Soft}}
		err = s.out.print(table, func(page *terminal.Page) { fixtures{app: s.app, event: e}.list(page, e.Matches) })
	}
	if err == nil {
		s.inform(s.sayCost(found.Cost))
	}
	return err
}

func (s *scheduling) scoreSolution(in *robinx.Instance) error {
	name, data, err := s.read(s.score, robinx.MaxBytes)
	if err != nil {
		return err
	}
	games, err := in.ReadSolution(name, data)
	if err != nil {
		return err
	}
	if s.out.format() == asXML {
		return s.out.write(func(w io.Writer) error { return in.WriteSolution(w, games) })
	}
	cost := in.Judge(games).Cost()
	table := records.Table{Columns: []string{"hard", "soft"}, Rows: slices.Values([][]any{{cost.Hard, cost.Soft}})}
	return s.out.print(table, func(page *terminal.Page) { page.Line(terminal.Plain, s.sayCost(cost)) })
}

// writeInstance states a league's wishes for other solvers.
func (s *scheduling) writeInstance(name string, l *wishes.League) error {
	if slices.ContainsFunc([]string{"score", "from", "time", "steps"}, s.cmd.Flags().Changed) {
		return usage("calendar.instance_alone")
	}
	in := &robinx.Instance{Problem: *l.Problem(), Name: l.Title, Names: l.Clubs}
	if !in.Writable() {
		return fault.New("robinx.cannot_state").At(fault.Place{File: name})
	}
	return s.out.write(in.Write)
}

func (s *scheduling) sayCost(c calendar.Cost) string {
	return s.say("calendar.cost", "hard", c.Hard, "soft", c.Soft)
}
