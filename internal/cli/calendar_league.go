package cli

import (
	"context"
	"io"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/season"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/terminal"
)

// league plans a secretary's league, or judges a calendar of it.
func (s *scheduling) league(name string, data []byte) error {
	statements, warnings, err := season.Statements(name, data, s.source.intake.Encoding)
	if err != nil {
		return err
	}
	s.warn(warnings)
	l, err := season.League(statements, s.source.intake.DateOrder)
	if err != nil {
		var faults fault.List
		faults.Take(fault.Place{File: name}, err)
		return faults
	}
	if s.out.format() == asXML {
		return s.writeInstance(name, l)
	}
	if s.score == "" {
		return s.planLeague(l)
	}
	_, sheet, err := s.sheetOf(l, s.score)
	if err != nil {
		return err
	}
	c := l.Judge(sheet.Games)
	return s.out.print(season.Report(c, s.lang.Word), calendarView{s.app, c}.report)
}

func (s *scheduling) sheetOf(l *wishes.League, path string) (*loaded, *wishes.Fixtures, error) {
	t, err := s.source.load(path)
	if err != nil {
		return nil, nil, err
	}
	if len(t.events) > 1 {
		return nil, nil, t.within(fault.New("calendar.which_event"))
	}
	entries, err := season.Entries(l, t.events[0])
	if err != nil {
		return nil, nil, t.within(err)
	}
	sheet, err := wishes.FixturesOf(l, t.events[0], entries)
	if err != nil {
		return nil, nil, t.within(err)
	}
	return t, sheet, nil
}

func (s *scheduling) planLeague(l *wishes.League) error {
	var old *wishes.Fixtures
	var written sport.Notation
	var stated []settings.Line
	if s.from != "" {
		t, sheet, err := s.sheetOf(l, s.from)
		if err != nil {
			return err
		}
		if err := sheet.Resume(s.keep); err != nil {
			return t.within(err)
		}
		if moved := sheet.FollowDates(); moved > 0 {
			s.inform(s.lang.Say("wishes.redated", "count", moved))
		}
		old, written, stated = sheet, t.book.Notation, t.settingsFor(s.out)
	}
	contradictions := l.Contradictions(s.cmd.Context())
	s.printConflicts(l, contradictions)
	view := calendarView{app: s.app}
	if err := s.search(func(ctx context.Context, budget calendar.Budget) {
		view.Calendar = l.Plan(ctx, contradictions, budget, s.lots.open())
	}); err != nil {
		return err
	}
	s.printConflicts(l, view.Conflicts[len(contradictions):])
	e := season.Event(view.Calendar, old, s.lang.Word)
	whole := func(page *terminal.Page) {
		fixtures{app: s.app, event: e}.list(page, e.Matches)
		view.report(page)
	}
	switch err := s.out.printSheet([]*event.Event{e}, written, stated, whole, season.Fields(view.Calendar)...); {
	case err != nil:
		return err
	case s.out.path != "-":
		return buffered(s.stdout, func(w io.Writer) error {
			view.report(terminal.NewPage(w, inColour(s.stdout)))
			return nil
		})
	case s.out.format() != asText:
		for _, line := range view.Summary() {
			s.inform(s.lang.Word(line))
		}
	}
	return nil
}

func (s *scheduling) printConflicts(l *wishes.League, conflicts []wishes.Conflict) {
	for _, c := range conflicts {
		s.inform(s.lang.Word(l.DescribeConflict(c)))
		for _, i := range c.Wishes {
			s.inform("  " + s.lang.Fault(fault.Fault{Place: l.Wishes[i].Place, Phrase: l.DescribeWhole(&l.Wishes[i])}))
		}
	}
}
