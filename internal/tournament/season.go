package tournament

import (
	"encoding/json"
	"slices"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
)

// A Season says how a league's calendar is to be made. It has no Format until it is set.
type Season struct {
	Format calendar.Format `json:"format"`
	Table  wishes.Table    `json:"table,omitzero"`
	Dates  []event.Date    `json:"dates,omitzero"` // of the rounds
	Zone   string          `json:"zone,omitzero"`  // of its matches' times, if not the hall's

	SplitDates []event.Date `json:"split_dates,omitzero"` // of the rounds after a split
}

func (s Season) valid() bool {
	return slices.Contains(calendar.Formats(), s.Format) && len(s.Dates) <= calendar.MaxRounds && len(s.SplitDates) <= maxRounds &&
		slices.Contains([]wishes.Table{wishes.NoTable, wishes.Berger, wishes.LeagueTable}, s.Table)
}

// A Wish is a [wishes.Wish] that holds when a club is renamed or a round gets another date.
type Wish struct {
	ID      int             `json:"id"` // from 1, and never given twice in an event
	Kind    wishes.Kind     `json:"kind"`
	Clubs   []event.EntryID `json:"clubs,omitzero"`   // none for all
	Ordered bool            `json:"ordered,omitzero"` // they are the home and the away side of one match
	Against []event.EntryID `json:"against,omitzero"`
	When    string          `json:"when,omitzero"` // rounds or dates, as in a file of wishes
	Number  *int            `json:"number,omitzero"`
	Weight  int             `json:"weight,omitzero"` // 0 for a must
	Note    string          `json:"note,omitzero"`
}

func (e *Event) fitsWish(w Wish) bool {
	return w.Kind.IsKnown() && inRange(wishes.MaxWeight, w.Weight) && (w.Number == nil || inRange(calendar.MaxRounds, *w.Number)) &&
		len(w.Clubs)+len(w.Against) <= 2*calendar.MaxRounds && (!w.Ordered || len(w.Clubs) == 2) && utf8.RuneCountInString(w.When) <= 5*MaxText &&
		!slices.ContainsFunc(slices.Concat(w.Clubs, w.Against), func(id event.EntryID) bool { return !e.HasEntry(id) })
}

// Wish returns the wish with an id, or nil.
func (e *Event) Wish(id int) *Wish {
	if at := slices.IndexFunc(e.Wishes, func(w Wish) bool { return w.ID == id }); at >= 0 {
		return &e.Wishes[at]
	}
	return nil
}

// SetSeason sets an event's season. The matches still to be played follow the
// dates of their rounds, which is its [Effect].
type SetSeason struct {
	Event  EventID `json:"event"`
	Season Season  `json:"season"`
}

type seasonSet SetSeason

func (c SetSeason) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if !c.Season.valid() {
			return fault.New("league.unsound")
		}
		if sameJSON(c.Season, e.Season) {
			return nil
		}
		old := e.Season
		d.emit(seasonSet(c))
		d.followSeason(c.Event, old)
		return nil
	})
}

func (f seasonSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		e.Season = f.Season
		if !f.Season.valid() && !sameJSON(f.Season, Season{}) { // an undo may take it away
			return errStray
		}
		return nil
	})
}

func (f seasonSet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(*Event) phrase.Phrase { return phrase.New("league.history.season") })
}

// SetWishes removes wishes, replaces those with an id, and adds those without.
type SetWishes struct {
	Event   EventID `json:"event"`
	Wishes  []Wish  `json:"wishes,omitzero"`
	Removed []int   `json:"removed,omitzero"`
}

type wishesSet SetWishes

func (c SetWishes) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		fact, next := wishesSet{Event: c.Event, Removed: c.Removed}, e.lastWish+1
		for _, w := range c.Wishes {
			w.Note = d.text(field("note"), w.Note)
			switch {
			case !e.fitsWish(w):
				return fault.New("league.unsound")
			case w.ID == 0:
				w.ID, next = next, next+1
			case e.Wish(w.ID) == nil || slices.Contains(c.Removed, w.ID):
				return fault.Conflict.New("conflict.no_such_wish")
			}
			fact.Wishes = append(fact.Wishes, w)
		}
		switch {
		case slices.ContainsFunc(c.Removed, func(id int) bool { return e.Wish(id) == nil }):
			return fault.Conflict.New("conflict.no_such_wish")
		case len(e.Wishes)-len(c.Removed)+next-1-e.lastWish > wishes.MaxWishes:
			return fault.New("calendar.too_many_rules")
		case len(c.Wishes)+len(c.Removed) > 0:
			d.emit(fact)
		}
		return nil
	})
}

func (f wishesSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		e.Wishes = slices.DeleteFunc(slices.Clone(e.Wishes), func(w Wish) bool { return slices.Contains(f.Removed, w.ID) })
		for _, w := range f.Wishes {
			switch old := e.Wish(w.ID); {
			case !e.fitsWish(w):
				return errStray
			case old != nil:
				*old = w
			case w.ID == e.lastWish+1 && len(e.Wishes) < wishes.MaxWishes:
				e.Wishes, e.lastWish = append(e.Wishes, w), w.ID
			default:
				return errStray
			}
		}
		return nil
	})
}

func (f wishesSet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(*Event) phrase.Phrase {
		return phrase.New("league.history.wishes", "set", len(f.Wishes), "removed", len(f.Removed))
	})
}

// ReplaceWishes gives an event another season, and other wishes for all that it has.
type ReplaceWishes struct {
	Event  EventID
	Season Season
	Wishes []Wish
}

func (c ReplaceWishes) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		set := SetWishes{Event: e.ID, Wishes: c.Wishes}
		for _, old := range e.Wishes {
			set.Removed = append(set.Removed, old.ID)
		}
		if len(e.Wishes) > 0 {
			replaced, err := json.Marshal([]any{e.Season, e.Wishes})
			if err != nil {
				return err
			}
			d.Effect.Destroys(phrase.New("confirm.wishes"), phrase.New("confirm.wishes_yes"))
			d.Effect.Add(fault.New("league.replaces_wishes", "count", len(e.Wishes)), string(replaced))
		}
		if err := (SetSeason{e.ID, c.Season}).decide(d); err != nil {
			return err
		}
		return set.decide(d)
	})
}

// SetCalendar makes a calendar that a search has found the event's only stage,
// or puts it in that stage's place. A match keeps its number when it moves.
type SetCalendar struct {
	Event     EventID
	Matches   []event.Match
	StartList []event.EntryID // if a table was prescribed
	Seen      int             // the event's version when the search began
	Unmet     int             // how many musts it does not meet
}

func (c SetCalendar) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		switch {
		case c.Seen != e.Version:
			return fault.Conflict.New("conflict.calendar_stale")
		case len(e.Stages) == 0:
			plan := system.Plan{System: roundrobin.Name}.With(system.Cycles, e.Season.Format.Cycles())
			d.emit(stageDrawn{Event: e.ID, Number: 1, Stage: event.Stage{System: roundrobin.Name},
				Drawing: Drawing{Plan: plan, Wished: true}, StartList: c.StartList})
		default:
			d.emit(plannedAgain{e.ID})
		}
		if c.Unmet > 0 {
			d.Effect.Add(fault.New("league.unmet_musts", "count", c.Unmet), c.Unmet, c.fixtures())
		}
		d.setMatches(e.ID, 1, c.Matches)
		return d.advance(e.ID)
	})
}

// fixtures tell one calendar from another.
func (c SetCalendar) fixtures() (fixtures [][3]int) {
	for _, m := range c.Matches {
		fixtures = append(fixtures, [3]int{m.Round, int(m.Sides[event.Home]), int(m.Sides[event.Away])})
	}
	return fixtures
}

// plannedAgain is for the history. The matches that moved follow as a fact of their own.
type plannedAgain struct {
	Event EventID `json:"event"`
}

func (f plannedAgain) apply(t *fold) error { return t.edit(f.Event, func(*Event) error { return nil }) }

func (f plannedAgain) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(*Event) phrase.Phrase { return phrase.New("league.history.again") })
}
