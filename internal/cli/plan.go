package cli

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/notation"
)

// A planning is one run of the command plan.
type planning struct {
	*app
	source         *source
	hours          []string
	from           string
	lengths        []matchLength
	ahead, explain bool

	hall     courts.Hall
	events   []*event.Event
	notation notation.Notation
	stated   []settings.Line
	plan     *courts.Plan
}

func (a *app) planCommand() *cobra.Command {
	p := &planning{app: a, lengths: []matchLength{{minutes: usualMinutes}}, hall: courts.Hall{Rules: courts.Rules{Rest: usualRest}}}
	cmd := &cobra.Command{
		Use: "plan SHEET...",
		Example: `drawhall plan sheet.csv --courts 6 --hours 09:00-18:00
drawhall plan md.csv xd.csv --courts A,B,C --minutes 20 --minutes knockout=35 -o day.xlsx
drawhall plan sheet.csv --courts 6 --hours "2027-01-09 9-12,13-20" --hours "2027-01-10 9-17"
drawhall plan day.xlsx --courts 1-4,6 --hours 09:00-18:00 --from 13:20 -o afternoon.xlsx`,
		Args: operands(1, math.MaxInt),
	}
	flags := cmd.Flags()
	flags.Func("courts", "", func(text string) (err error) {
		p.hall.Courts, err = readCourts(text)
		return err
	})
	flags.StringArrayVar(&p.hours, "hours", []string{usualOpening}, "")
	flags.Func("minutes", "", func(text string) error {
		length, err := readMatchLength(text)
		p.lengths = append(p.lengths, length)
		return err
	})
	numberFlag(cmd, &p.hall.Rest, "rest", 0, courts.Day)
	flags.StringVar(&p.from, "from", "", "")
	flags.BoolVar(&p.ahead, "ahead", false, "")
	flags.BoolVar(&p.hall.Cautious, "cautious", false, "")
	flags.BoolVar(&p.explain, "explain", false, "")
	p.source = a.sourceFlags(cmd, "scoring")
	p.source.anyRules = true
	out := a.outputFlags(cmd, asXLSX)
	cmd.RunE = func(_ *cobra.Command, paths []string) error { return p.run(paths, out) }
	return cmd
}

func (p *planning) run(paths []string, out *output) (err error) {
	if p.hall.Courts == nil {
		return usage("plan.needs_courts")
	}
	if err := p.load(paths, out.format() != asText); err != nil {
		return err
	}
	if err := cmp.Or(p.lookAhead(), p.setTimes(), p.setLengths()); err != nil {
		return err
	}
	if p.plan, err = p.hall.Plan(p.events); err != nil {
		return err
	}
	if err := out.printSheet(p.plan.Events, p.notation, p.stated, p.text, p.fields()...); err != nil {
		return err
	}
	p.warn(append(p.plan.Warnings, p.misgivings()...))
	return nil
}

// load gathers the events of all sheets. One without a name takes its file's, if there are others.
func (p *planning) load(paths []string, intoOneSheet bool) error {
	var withResults *tournament
	for _, path := range paths {
		t, err := p.source.load(path)
		if err != nil {
			return err
		}
		for _, e := range t.events {
			if len(paths) > 1 {
				e.Name = cmp.Or(e.Name, strings.TrimSuffix(filepath.Base(t.name), filepath.Ext(t.name)))
			}
			if slices.ContainsFunc(p.events, func(other *event.Event) bool { return strings.EqualFold(other.Name, e.Name) }) {
				return t.within(fault.New("plan.event_twice", "name", e.Name))
			}
			p.events = append(p.events, e)
		}
		hasResults := anyMatch(t.events, func(_ *event.Event, m *event.Match) bool { return m.Result.Kind != event.Pending })
		switch {
		case withResults == nil:
			p.notation, p.stated = t.book.Notation, t.stated
			if hasResults {
				withResults = t
			}
		case hasResults && intoOneSheet && t.book.Notation != p.notation:
			return t.within(fault.New("plan.two_notations", "other", withResults.name))
		}
	}
	intake.Unite(p.events)
	return nil
}

func anyMatch(events []*event.Event, holds func(*event.Event, *event.Match) bool) bool {
	for _, e := range events {
		for i := range e.Matches {
			if holds(e, &e.Matches[i]) {
				return true
			}
		}
	}
	return false
}

// lookAhead adds the later rounds of the knockouts, or says that they are missing.
func (p *planning) lookAhead() error {
	missing := 0
	for i, e := range p.events {
		whole, err := knockout.Ahead(e)
		switch {
		case p.ahead && err != nil:
			return err
		case p.ahead:
			p.events[i] = whole
		case err == nil:
			missing += max(0, len(whole.Matches)-len(e.Matches))
		}
	}
	if missing > 0 {
		p.note("plan.not_ahead", "count", missing)
	}
	return nil
}

// setTimes reads --hours and --from. Hours without a date are on the day of
// --from, or else on the one day that the sheets have.
func (p *planning) setTimes() (err error) {
	wrong := func(flag string, err error) error {
		return usageError{fault.Of(err)[0].At(fault.Place{File: flag})}
	}
	order := p.source.intake.DateOrder
	if p.from != "" {
		if p.hall.From, err = readPresent(p.from, order); err != nil {
			return wrong("--from", err)
		}
	}
	day, days := p.hall.From.Midnight(), p.sheetDays()
	if day == 0 && len(days) == 1 {
		day = days[0]
	}
	if p.hall.Sessions, err = readHours(p.hours, day, order); err != nil {
		return wrong("--hours", err)
	}
	first, last := p.hall.Sessions[0].Open.Midnight(), p.hall.Sessions[len(p.hall.Sessions)-1].Open.Midnight()
	switch undated := p.from != "" && p.hall.From < courts.Day; {
	case first == 0 && len(days) > 1:
		return wrong("--hours", fault.New("plan.which_day"))
	case undated && first != last:
		return wrong("--from", fault.New("plan.which_day"))
	case undated:
		p.hall.From += first
	}
	return nil
}

func (p *planning) sheetDays() (days []courts.Time) {
	for _, e := range p.events {
		for _, m := range e.Matches {
			if m.Date.Month != 0 {
				days = append(days, courts.At(m.Date, event.Clock{}))
			}
		}
	}
	slices.Sort(days)
	return slices.Compact(days)
}

// setLengths lets a length for some matches prevail over one for all, and a later one over an earlier.
func (p *planning) setLengths() error {
	for _, l := range p.lengths {
		if l.of != "" && !anyMatch(p.events, l.appliesTo) {
			return usageError{fault.New("plan.unknown_length", "name", l.of).At(fault.Place{File: "--minutes"})}
		}
	}
	slices.SortStableFunc(p.lengths, func(a, b matchLength) int { return min(len(a.of), 1) - min(len(b.of), 1) })
	p.hall.Minutes = func(e *event.Event, m *event.Match) (minutes int) {
		for _, l := range p.lengths {
			if l.appliesTo(e, m) {
				minutes = l.minutes
			}
		}
		return minutes
	}
	return nil
}

// misgivings says what the organiser should know before pinning the plan up.
func (p *planning) misgivings() (warnings fault.List) {
	plan, closing := p.plan, p.hall.Sessions[len(p.hall.Sessions)-1].Close
	if plan.Overrun > 0 && len(plan.Slots)+len(plan.Left) > 0 {
		warnings.Add(fault.Place{}, "plan.overrun", "late", span(plan.Overrun), "closing", closing.Clock(),
			"least", span(int(max(0, plan.Bound-closing))))
	}
	if len(plan.Left) > 0 {
		warnings.Add(fault.Place{}, "plan.left", "count", len(plan.Left))
	}
	if len(plan.Risks) > 0 {
		warnings.Add(fault.Place{}, "plan.risks", "count", len(plan.Risks))
	}
	return warnings
}

func (p *planning) fields() []records.Field {
	stamp := func(t courts.Time) string { return strings.TrimSpace(t.Date().String() + " " + t.Clock().String()) }
	var end, bound any // past midnight, a time without a date would mislead
	if p.hall.Sessions[0].Open >= courts.Day || p.plan.End < courts.Day {
		end, bound = stamp(p.plan.End), stamp(p.plan.Bound)
	}
	return []records.Field{
		{Name: "end", Value: end},
		{Name: "lower_bound", Value: bound},
		{Name: "overrun_minutes", Value: p.plan.Overrun},
		{Name: "unplanned", Value: len(p.plan.Left)},
		{Name: "possible_clashes", Value: len(p.plan.Risks)},
		{Name: "mean_wait_minutes", Value: p.plan.MeanWait},
		{Name: "longest_wait_minutes", Value: p.plan.LongestWait},
	}
}
