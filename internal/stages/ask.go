package stages

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
)

// of returns the system of a stage.
func of(e *event.Event, stage int) system.System { return Find(e.Stages[stage-1].System) }

// Rank is like [standings.Rank], with what the stage's system adds to its table. Its
// warnings include those of [Review].
func Rank(e *event.Event, book *rulebook.Rulebook, opts standings.Options) (*system.Outcome, error) {
	report, err := standings.Rank(e, book, opts)
	if err != nil {
		return nil, err
	}
	o := &system.Outcome{Report: report}
	o.Warnings = append(o.Warnings, Review(e, book)...)
	if opts.Across > 0 {
		return o, nil
	}
	if direct := o.Event.DirectEntries(o.Stage); len(direct) > 0 && len(o.Tables) > 0 {
		last := &o.Tables[len(o.Tables)-1]
		last.Notes = append(last.Notes, phrase.New("draw.go_direct", "names", o.Event.Names(direct)))
	}
	return o, of(o.Event, o.Stage).Rank(o, book, opts.AfterRound)
}

// RankBracket is like [Rank], but gives nil for a stage that is no bracket, and does not rank that.
func RankBracket(e *event.Event, book *rulebook.Rulebook, opts standings.Options) (*system.Outcome, error) {
	stage := standings.StageOf(e, opts)
	if stage < 1 || stage > len(e.Stages) || !e.Stages[stage-1].Traits().Bracket {
		return nil, nil
	}
	o, err := Rank(e, book, opts)
	if err == nil && o.Bracket == nil {
		return nil, o.Warnings // they say why its rows make none
	}
	return o, err
}

// Clashes reports what a draw of e was meant to avoid and does not, or the rules that a
// round breaks once it is changed by hand.
func Clashes(d *system.Draw, e *event.Event) fault.List {
	switch {
	case d.Round != nil:
		return d.Round.Breaches()
	case d.Step != system.Drawn:
		return nil
	}
	return Find(cmp.Or(d.Plan.System, Usual)).Clashes(d, e)
}

// Follow returns the matches of a stage with all that follows from its results, or nil if nothing does.
func Follow(e *event.Event, book *rulebook.Rulebook, stage int) ([]event.Match, error) {
	return of(e, stage).Follow(e, book, stage)
}

// Misplaced returns the played matches of a stage that its earlier results do not lead to.
func Misplaced(e *event.Event, stage int) map[int][2]event.EntryID {
	return of(e, stage).Misplaced(e, stage)
}

// Admit returns the matches of an event's only stage with a late entry among them.
func Admit(e *event.Event, late event.EntryID, group string) ([]event.Match, error) {
	if len(e.Stages) != 1 {
		return nil, fault.New("late.too_late")
	}
	return of(e, 1).Admit(e, 1, late, group)
}

// Release returns the matches of an event's only stage without an entry that has no results.
func Release(e *event.Event, entry event.EntryID) ([]event.Match, error) {
	if len(e.Stages) != 1 {
		return nil, fault.New("late.fixed_field")
	}
	if slices.Contains(e.Stages[0].Direct, entry) {
		return nil, fault.New("late.is_direct", "name", e.Entry(entry).Name)
	}
	return of(e, 1).Release(e, 1, entry)
}
