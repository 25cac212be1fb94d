// Package view shows what the rules make of an event: standings with their
// reasons, crosstables, brackets, matches, and the chart of places. The public's
// pages and the organiser's share it.
//
// A choice that a reader makes in a view, such as the place to explain or the
// round to show, is a parameter of the page's address. So it needs no script,
// can be linked to, and asks nothing of the page's handler.
package view

import (
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// An Event is an event that is ranked and ready to be shown. It is safe for
// concurrent use, and worth keeping for as long as its event does not change.
type Event struct {
	*event.Event
	ID      tournament.EventID // 0 unless it is an event of the desk as that stands
	Rules   *tournament.Rules
	Stages  []*Stage // Stages[i] is stage i+1; none before the draw
	Current *Stage   // the one being played, or the last

	// MatchPath and a match's number are the address of its page, if it has one.
	MatchPath string

	Kept system.Plan // of the next stage, if its outline is kept

	people     string
	outline    func() *Stage
	departures func() fault.List
}

// New ranks an event. A person's name links to people and the person's id, such
// as "/t/abc/people/" and 7, unless people is empty.
func New(source *event.Event, rules *tournament.Rules, people string) *Event {
	e := &Event{Event: source, Rules: rules, people: people}
	e.departures = sync.OnceValue(func() fault.List { return stages.Review(e.Event, &rules.Book) })
	if len(source.Matches) == 0 {
		return e
	}
	if whole, err := standings.WithSplit(source, rules.Book.Split); err == nil {
		e.Event = whole // in which a split that only the rules state is a stage
	}
	current, err := e.rank(standings.Options{})
	for i, options := range e.Event.Stages {
		s := &Stage{Number: i + 1, System: options.System, event: e}
		if err == nil && current.Stage == s.Number {
			s.Standings = current
		} else {
			s.Standings, s.Err = e.rank(standings.Options{Stage: s.Number})
		}
		if s.Err == nil {
			s.System = s.Standings.System
		}
		s.Rounds = s.rounds()
		s.AllRounds = slices.Concat(s.Rounds, s.extraRounds())
		s.struck = sync.OnceValue(func() []event.EntryID {
			if !s.HasTable() {
				return nil
			}
			return standings.Struck(e.Event, &rules.Book, s.Number)
		})
		e.Stages = append(e.Stages, s)
		if i == 0 || s.Standings == current && err == nil {
			e.Current = s
		}
	}
	return e
}

// ShowOutline gives the event the outline that is kept for its next stage, if there is one.
func (e *Event) ShowOutline(stored *tournament.Event) {
	kept := stored.KeptOutline()
	if kept == nil {
		return
	}
	e.Kept = kept.Plan
	e.outline = sync.OnceValue(func() *Stage {
		whole := New(stored.With(kept), e.Rules, e.people)
		whole.ID = e.ID
		stage := whole.Stages[len(whole.Stages)-1]
		stage.IsOutline = true
		return stage
	})
}

// StagesAhead returns the stages, and after them the kept outline of the next.
func (e *Event) StagesAhead() []*Stage {
	if e.outline == nil {
		return slices.Clone(e.Stages)
	}
	return append(slices.Clone(e.Stages), e.outline())
}

func (e *Event) rank(options standings.Options) (ranking.Standings, error) {
	options.Show = e.Rules.Show
	outcome, err := report.Standings(e.Event, &e.Rules.Book, options)
	return ranking.Standings{Outcome: outcome, Book: &e.Rules.Book}, err
}

// Sport returns the event's family of results.
func (e *Event) Sport() sport.Sport { return e.Rules.Book.Notation.Sport }

// NotationOf returns how a match's result is written, and in which format it is played.
func (e *Event) NotationOf(m *event.Match) sport.Notation {
	return e.Rules.Book.Notation.For(e.Event, m)
}

// Progress counts the matches that have their result, and all that are known of.
func (e *Event) Progress() (played, all int) { return report.Count(e.CountingMatches()) }

// Departures says where a later match does not follow from the results before it: it
// was kept as played, or those results are open again.
func (e *Event) Departures() fault.List { return e.departures() }

// DeparturesOf returns those that name an entry.
func (e *Event) DeparturesOf(id event.EntryID) fault.List {
	name := e.Entry(id).Name
	return slices.DeleteFunc(slices.Clone(e.Departures()), func(f fault.Fault) bool {
		due, _ := f.Phrase.Arg("due").([]string)
		return f.Phrase.Arg("name") != name && f.Phrase.Arg("other") != name && !slices.Contains(due, name)
	})
}

// isStruck reports whether a match counts for nothing, since a side's results are struck out.
func (e *Event) isStruck(m *event.Match) bool {
	if m.IsBye() || m.Extra != "" || m.Stage > len(e.Stages) { // an event that is not ranked has no stages
		return false
	}
	return slices.ContainsFunc(e.Stages[m.Stage-1].struck(), func(id event.EntryID) bool { return slices.Contains(m.Sides[:], id) })
}

// ForReport returns the event for package report, with the standings that are already worked out.
func (e *Event) ForReport() report.Event {
	rank := func(stage int) (*system.Outcome, error) {
		s := e.Stages[stage-1]
		return s.Standings.Outcome, s.Err
	}
	return report.Event{Event: e.Event, Book: &e.Rules.Book, Kept: e.Kept, Rank: rank}
}

// A Stage is one stage of an [Event].
type Stage struct {
	Number    int
	System    event.System
	Standings ranking.Standings
	Err       error // why there are no standings
	Rounds    []Round
	AllRounds []Round // Rounds, and then the extra matches
	IsOutline bool    // it is not drawn yet, and its matches have no numbers

	event  *Event
	struck func() []event.EntryID
	kept   sync.Map // of what is worked out on demand
}

// keep works a value out once for each key.
func keep[T any](s *Stage, key any, work func() (T, error)) (T, error) {
	once, _ := s.kept.LoadOrStore(key, sync.OnceValues(work))
	return once.(func() (T, error))()
}

// variant returns the standings between groups or with their reasons.
func (s *Stage) variant(across int, explain bool) (ranking.Standings, error) {
	if across == 0 && !explain {
		return s.Standings, s.Err
	}
	options := standings.Options{Stage: s.Number, Across: across, Explain: explain}
	type key struct {
		across  int
		explain bool
	}
	return keep(s, key{across, explain}, func() (ranking.Standings, error) { return s.event.rank(options) })
}

// Traits returns those of the stage's system.
func (s *Stage) Traits() event.Traits { return s.System.Traits() }

// HasBracket reports whether the stage is a knockout that can be drawn.
func (s *Stage) HasBracket() bool { return s.Err == nil && s.Standings.Bracket != nil }

// HasTable reports whether the stage is decided by points.
func (s *Stage) HasTable() bool {
	return s.Err == nil && s.Traits().HasTable() && len(s.Standings.Tables) > 0
}

// HasGroups reports whether the stage has several tables that each count from 1.
func (s *Stage) HasGroups() bool {
	return s.HasTable() && len(s.Standings.Tables) > 1 && !s.Traits().CarriesTable
}

// Title names the stage, with its number if another has the same system.
func (s *Stage) Title(ctx context.Context) string {
	if name := s.event.Event.Stages[s.Number-1].Name; name != "" {
		return name
	}
	title := ui.Word(ctx, s.kind())
	if slices.ContainsFunc(s.event.Stages, func(other *Stage) bool { return other != s && other.kind().Code == s.kind().Code }) {
		return strconv.Itoa(s.Number) + ". " + title
	}
	return title
}

func (s *Stage) kind() phrase.Phrase {
	switch {
	case s.HasGroups():
		return phrase.New("view.groups")
	case s.event.Event.Stages[s.Number-1].Qualifiers > 0:
		return phrase.New("knockout.qualifying")
	case s.System == event.Unstated:
		return phrase.New("view.stage")
	}
	return phrase.New("standings.system." + string(s.System))
}

func words(ctx context.Context) ranking.Words { return ui.FrameOf(ctx).Language.Word }
