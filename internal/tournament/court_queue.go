package tournament

import (
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

// A CourtQueue is the queue for the courts in one minute, with the time and the
// court that each match is likely to get.
type CourtQueue struct {
	Now     courts.Time
	Running bool        // matches are being called today; until then, the planned times are the better guess
	Waiting []Waiting   // soonest first
	Pace    int         // what matches really take, in percent of their set lengths
	End     courts.Time // when the last match is likely to end, those of outlines included
	Unseen  []string    // the events that will go on after that, with matches that cannot be known yet
	Err     error       // why the queue is empty although there are matches to play

	index    map[MatchID]int
	outlined map[matchKey]*Waiting // which cannot be called, and so are not in Waiting
}

// A matchKey identifies a match of an event, or of its outline.
type matchKey struct {
	MatchID
	outlined string
}

func keyOf(id EventID, m *event.Match) matchKey {
	if m.Number == 0 {
		return matchKey{MatchID{Event: id}, m.ID}
	}
	return matchKey{MatchID: MatchID{id, m.Number}}
}

// Waiting is a match that has not been called.
type Waiting struct {
	MatchID
	Court  string      // empty if there is no estimate, as for a match that is held
	At     courts.Time // 0 then
	Ready  bool        // the court is free, and the match can have it now
	Reason courts.Reason
	Why    phrase.Phrase // the reason in words; zero if the match lacks only a court
	Clash  string        // who is or may be needed in another match at its planned time
}

// Of returns a match's place in the queue, or nil.
func (l *CourtQueue) Of(id MatchID) *Waiting {
	if at, ok := l.index[id]; ok {
		return &l.Waiting[at]
	}
	return nil
}

// Estimate is like [CourtQueue.Of], and knows the matches of outlines too.
func (l *CourtQueue) Estimate(id EventID, m *event.Match) *Waiting {
	if m.Number == 0 {
		return l.outlined[keyOf(id, m)]
	}
	for _, rubber := range m.Rubbers { // a tie goes on with its next one
		if w := l.Of(MatchID{id, rubber.Number}); w != nil {
			return w
		}
	}
	return l.Of(MatchID{id, m.Number})
}

// Next returns the match that a court gets next, or nil.
func (l *CourtQueue) Next(court string) *Waiting {
	if at := slices.IndexFunc(l.Waiting, func(w Waiting) bool { return w.Court == court }); at >= 0 {
		return &l.Waiting[at]
	}
	return nil
}

// CourtQueue returns the queue at a moment, which must be in the hall's zone. It
// is empty if there is no hall.
func (t *Tournament) CourtQueue(now time.Time) *CourtQueue {
	l := &CourtQueue{Now: courts.Of(now), Running: t.Hall.IsRunning(now), Pace: 100}
	if !t.Hall.IsSet() {
		return l
	}
	events, unseen := t.WholeDay()
	events = t.byRubbers(events)
	day, err := t.floor(events, now).Forecast(events)
	l.Err = err
	if err != nil {
		return l
	}
	l.Pace, l.End, l.Unseen = day.Pace, day.End, unseen
	l.index, l.outlined = make(map[MatchID]int, len(day.Waiting)), map[matchKey]*Waiting{}
	for _, w := range day.Waiting {
		key := keyOf(t.Events[w.Event].ID, &events[w.Event].Matches[w.Match])
		waiting := Waiting{MatchID: key.MatchID, Court: w.Court, At: w.Start, Ready: w.Ready, Reason: w.Wait.Reason, Clash: w.Clash}
		if key.outlined != "" {
			l.outlined[key] = new(waiting)
			continue
		}
		waiting.Why = t.why(events, w, l.Now)
		l.index[key.MatchID] = len(l.Waiting)
		l.Waiting = append(l.Waiting, waiting)
	}
	return l
}

// WholeDay returns the events with their next outlines, and the names of those that
// are due still more matches.
func (t *Tournament) WholeDay() (events []*event.Event, unseen []string) {
	for _, e := range t.Events {
		outline := e.NextOutline()
		events = append(events, e.ForCourtsWith(outline))
		if outline == nil && advice.GoesOn(e.Event, &e.Rules.Book) {
			unseen = append(unseen, e.Name)
		}
	}
	return events, unseen
}

// ForCourtsWith is like [Event.With], with the extra matches before those of the outline.
func (e *Event) ForCourtsWith(outline *Outline) *event.Event {
	return (&Event{Event: e.ForCourts()}).With(outline)
}

// Drawn returns the events with their extra matches, and without outlines.
func (t *Tournament) Drawn() []*event.Event {
	events := make([]*event.Event, len(t.Events))
	for i, e := range t.Events {
		events[i] = e.ForCourts()
	}
	return events
}

// Sports returns the name of each event's sport.
func (t *Tournament) Sports() []string {
	sports := make([]string, len(t.Events))
	for i, e := range t.Events {
		sports[i] = e.Rules.Book.Notation.Traits().Name
	}
	return sports
}

func (t *Tournament) floor(events []*event.Event, now time.Time) courts.Floor {
	h := &t.Hall
	return courts.Floor{
		Hall: courts.Hall{
			Courts: h.Courts, Sessions: h.Sessions, Rules: courts.Rules{Rest: h.Rest, Cautious: h.Cautious},
			Minutes:  t.Notations().Minutes(h.Lengths),
			Reserved: h.Reserved, Sports: t.Sports(), From: courts.Of(now), Status: t.Statuses(events, now),
		},
		Closed: h.closed, Ahead: h.CallAhead,
	}
}

// idOf identifies a match of t's events, as the rules were given them. One of an outline has no number.
func (t *Tournament) idOf(events []*event.Event, ref courts.Ref) MatchID {
	return MatchID{t.Events[ref.Event].ID, events[ref.Event].Matches[ref.Match].Number}
}

// Statuses tells the rules of the turns of t's events at a moment, on the clock of its zone.
func (t *Tournament) Statuses(events []*event.Event, now time.Time) func(courts.Ref) courts.Status {
	zone := now.Location()
	return func(ref courts.Ref) courts.Status {
		e, m := t.Events[ref.Event], &events[ref.Event].Matches[ref.Match]
		call := t.Hall.pastCall(t.Hall.CallOf(e.ID, m), now)
		s := courts.Status{Court: call.Court, Held: call.Held, First: call.First, NoLineUp: e.lacksPlayers(m)}
		if !call.Called.IsZero() {
			s.Called = courts.Of(call.Called.In(zone))
		}
		if !call.Ended.IsZero() {
			// A rest counts from the next full minute, so that it is never seconds short.
			s.Ended = courts.Of(call.Ended.In(zone))
			if t.Hall.Rest > 0 && call.Ended.Second() > 0 {
				s.Ended++
			}
		}
		return s
	}
}

func (t *Tournament) why(events []*event.Event, w courts.Waiting, now courts.Time) phrase.Phrase {
	until := func() phrase.Phrase {
		if w.Wait.Until.Midnight() == now.Midnight() {
			return phrase.New("plan.moment", "date", "", "time", w.Wait.Until.Clock())
		}
		return phrase.New("plan.moment", "date", w.Wait.Until.Date(), "time", w.Wait.Until.Clock())
	}
	switch w.Wait.Reason {
	case "":
		return phrase.Phrase{}
	case courts.Held:
		if !t.Hall.Call(t.idOf(events, w.Ref)).Held {
			return phrase.New("floor.wait.put_off")
		}
		return phrase.New("floor.wait.held")
	case courts.Undecided:
		return phrase.New("floor.wait.undecided")
	case courts.NoLineUp:
		return phrase.New("floor.wait.line_up")
	case courts.NoCourt:
		return phrase.New("floor.wait.no_court")
	case courts.Early:
		return phrase.New("floor.wait.early", "until", until())
	case courts.Shut:
		return phrase.New("floor.wait.shut", "until", until())
	case courts.Resting:
		return phrase.New("floor.wait.resting", "name", w.Wait.Person, "until", until())
	}
	id := t.idOf(events, w.Wait.For)
	switch e, other := t.Find(id); {
	case w.Wait.Reason == courts.Playing:
		return phrase.New("floor.wait.playing", "name", w.Wait.Person, "court", t.Hall.Call(id).Court)
	case w.Wait.Reason == courts.MayPlay:
		return phrase.New("floor.wait.may_play", "name", w.Wait.Person, "event", e.Name)
	case !t.Hall.Call(id).Ended.IsZero():
		return phrase.New("floor.wait.rest", "until", until())
	case other.Parent != 0 && other.Parent == events[w.Event].Matches[w.Match].Parent:
		return phrase.New("floor.wait.rubber", "rubber", other.Name)
	case other.ID != "":
		return phrase.New("floor.wait.feeder", "match", other.ID)
	default:
		return phrase.New("floor.wait.round", "round", other.Round)
	}
}
