package cli

import (
	"cmp"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A planning is one run of the command plan.
type planning struct {
	*app
	source         *source
	terms          hall.Terms
	ahead, explain bool

	events   []*event.Event
	books    []*rulebook.Rulebook // by event
	notation sport.Notation
	stated   []settings.Line
	plan     *hall.Order
}

func (a *app) planCommand() *cobra.Command {
	p := &planning{app: a}
	cmd := &cobra.Command{
		Use: "plan SHEET...",
		Example: `drawhall plan sheet.csv --courts 6 --hours 09:00-18:00
drawhall plan md.csv xd.csv --courts A,B,C --minutes 20 --minutes knockout=35 -o day.xlsx
drawhall plan sheet.csv --courts 6 --hours "2027-01-09 9-12,13-20" --hours "2027-01-10 9-17"
drawhall plan md.csv xd.csv --courts 6 --ahead --reserve xd=5,6 --reserve final=1
drawhall plan day.xlsx --courts 1-4,6 --hours 09:00-18:00 --again 13:20 -o afternoon.xlsx`,
		Args: operands(1, math.MaxInt),
	}
	flags := cmd.Flags()
	flags.StringVar(&p.terms.Courts, "courts", "", "")
	flags.StringArrayVar(&p.terms.Hours, "hours", nil, "")
	flags.StringArrayVar(&p.terms.Minutes, "minutes", nil, "")
	flags.StringArrayVar(&p.terms.Reserve, "reserve", nil, "")
	flags.StringVar(&p.terms.Rest, "rest", "", "")
	flags.StringVar(&p.terms.Again, "again", "", "")
	flags.BoolVar(&p.ahead, "ahead", false, "")
	flags.BoolVar(&p.terms.Cautious, "cautious", false, "")
	flags.BoolVar(&p.explain, "explain", false, "")
	p.source = a.sourceFlags(cmd, "scoring")
	p.source.anyRules = true
	out := a.outputFlags(cmd, asXLSX)
	cmd.RunE = func(_ *cobra.Command, paths []string) error { return p.run(paths, out) }
	return cmd
}

func (p *planning) run(paths []string, out *output) (err error) {
	if p.terms.Courts == "" {
		return usage("plan.needs_courts")
	}
	if err := p.load(paths, out); err != nil {
		return err
	}
	unseen, err := p.lookAhead()
	if err != nil {
		return err
	}
	p.terms.Notations = tournament.Notations{}
	for i, e := range p.events {
		p.events[i] = e.ForCourts()
		p.terms.Notations[e.Name] = p.books[i].Notation
	}
	p.terms.DateOrder = p.source.intake.DateOrder
	p.lang = p.lang.PlayedOn(p.notation.Traits().Court)
	if minutes := p.notation.Traits().HallMinutes; minutes > 0 {
		p.terms.Usual = courts.Lengths{{Minutes: minutes}}
	}
	venue, err := p.terms.Read(p.events, time.Now())
	if err != nil {
		wrong := fault.Of(err)[0]
		return usageError{wrong.At(fault.Place{File: "--" + wrong.Place.Field})}
	}
	if p.plan, err = venue.Plan(p.events); err != nil {
		return err
	}
	p.plan.Unseen = unseen
	if err := out.printSheet(p.plan.Events, p.notation, p.stated, p.text, p.fields()...); err != nil {
		return err
	}
	var overdue fault.List
	for _, f := range p.plan.Overdue {
		overdue = append(overdue, f.Fault)
	}
	p.warn(append(overdue, p.plan.Warnings...))
	return nil
}

// load gathers the events of all sheets. One without a name takes its file's, if there are others.
func (p *planning) load(paths []string, out *output) error {
	var withResults *loaded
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
			p.events, p.books = append(p.events, e), append(p.books, t.book)
			p.terms.Sports = append(p.terms.Sports, t.book.Notation.Traits().Name)
		}
		hasResults := slices.ContainsFunc(t.events, func(e *event.Event) bool {
			return slices.ContainsFunc(e.Matches, func(m event.Match) bool { return m.Result.Kind != event.Pending })
		})
		switch {
		case withResults == nil:
			p.notation, p.stated = t.book.Notation, t.settingsFor(out)
			if hasResults {
				withResults = t
			}
		case hasResults && out.format() != asText && !reflect.DeepEqual(t.book.Notation, p.notation):
			return t.within(fault.New("plan.two_notations", "other", withResults.name))
		}
	}
	intake.Unite(p.events)
	return nil
}

// lookAhead adds the knockouts' later matches, or says that they are missing. It returns
// the events that will go on beyond the plan.
func (p *planning) lookAhead() (unseen []string, _ error) {
	missing := 0
	for i, e := range p.events {
		whole, err := wholeEvent(e, p.books[i])
		switch {
		case p.ahead && err != nil:
			return nil, err
		case p.ahead:
			p.events[i] = whole
		case err == nil:
			missing += max(0, countOpen(whole)-countOpen(e))
		}
		if advice.GoesOn(p.events[i], p.books[i]) || err == nil && countOpen(whole) > countOpen(p.events[i]) {
			unseen = append(unseen, cmp.Or(e.Name, p.say("plan.the_event")))
		}
	}
	if missing > 0 {
		p.note("plan.not_ahead", "count", missing)
	}
	return unseen, nil
}

// wholeEvent returns e with the knockout that its groups lead to, and with all rounds of any
// knockout. The lots are always the same, as a plan is.
func wholeEvent(e *event.Event, book *rulebook.Rulebook) (*event.Event, error) {
	if plan, isPlanned := advice.PlannedKnockout(e, book); isPlanned {
		draw, err := stages.Outline(e, book, plan, nil, lot.New(0))
		if err == nil { // otherwise the summary says that the event goes on
			return draw.Apply(e), nil
		}
	}
	return knockout.Ahead(e)
}

func countOpen(e *event.Event) int {
	played, all := report.Count(e.Matches)
	return all - played
}

func (p *planning) fields() []records.Field {
	stamp := func(t courts.Time) string { return strings.TrimSpace(t.Date().String() + " " + t.Clock().String()) }
	var end, bound any // past midnight, a time without a date would mislead
	if p.plan.Hall.Sessions[0].Open >= courts.Day || p.plan.End < courts.Day {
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
