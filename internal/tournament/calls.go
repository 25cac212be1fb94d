package tournament

import (
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// Call sends a match to a free court, or moves it there from another. Nobody is
// ever called to two courts. Every other reason to wait, such as a rest that is
// not over, is in the call's [Effect].
type Call struct {
	MatchID
	Court string
	At    time.Time // if not now
	Seen  int       // the match's Revision.Result that the sender saw; needed once a side was replaced
}

func (c Call) decide(d *decision) error {
	return d.withOpenMatch(c.MatchID, c.Seen, func(e *Event, m *event.Match, call CourtCall) error {
		if call.IsOnCourt() && call.Court == c.Court {
			return nil
		}
		d.checkCourt(c.Court)
		if len(d.faults) > 0 {
			return nil
		}
		if err := d.obstacle(e, m, c.Court); err != nil {
			return err
		}
		if call.Called.IsZero() {
			d.noteObjections(e, m, c.Court)
		}
		at := d.moment(c.At)
		if !call.Started.IsZero() && call.IsOnCourt() {
			at = call.Called // only players who have yet to come get a new clock
		}
		d.emit(matchCalled{c.MatchID, c.Court, at})
		return nil
	})
}

// obstacle returns what no confirmation gets round.
func (d *decision) obstacle(e *Event, m *event.Match, court string) error {
	if slices.Contains(m.Sides[:], event.Nobody) {
		return fault.Conflict.New("conflict.undecided", "match", e.Label(m))
	}
	if d.Hall.IsClosed(court) {
		return fault.Conflict.New("conflict.court_closed", "court", court)
	}
	for _, other := range d.Hall.Courts {
		id, busy := d.OnCourt(other)
		if !busy || id == (MatchID{e.ID, m.Number}) {
			continue
		}
		there, playing := d.Find(id)
		if other == court {
			return fault.Conflict.New("conflict.court_taken", "court", court, "match", there.Label(playing))
		}
		busyPeople := there.peopleOf(playing)
		for _, p := range e.peopleOf(m) {
			if slices.ContainsFunc(busyPeople, func(b event.Person) bool { return b.ID == p.ID }) {
				return fault.Conflict.New("conflict.on_court", "name", p.Name, "court", other)
			}
		}
	}
	return nil
}

func (e *Event) peopleOf(m *event.Match) (people []event.Person) {
	if m.Parent != 0 {
		return append(e.PlayersOf(m, event.Home), e.PlayersOf(m, event.Away)...)
	}
	for _, id := range m.Sides {
		if id != event.Nobody {
			people = append(people, e.Entry(id).People...)
		}
	}
	return people
}

// CallReady gives each free court its next match, if one is ready.
type CallReady struct{}

func (CallReady) decide(d *decision) error {
	for _, w := range d.CourtQueue(d.now).Waiting {
		if w.Ready {
			d.emit(matchCalled{w.MatchID, w.Court, d.moment(d.now)})
		}
	}
	return nil
}

// Start says that the players are on court, which stops the no-show clock. It
// calls the match there first, if need be. Without a Court, it is the one to
// which the match was called.
type Start Call

func (c Start) decide(d *decision) error {
	if call := d.Hall.Call(c.MatchID); c.Court == "" && call.IsOnCourt() {
		c.Court = call.Court
	}
	if err := Call(c).decide(d); err != nil {
		return err
	}
	if call := d.Hall.Call(c.MatchID); call.Started.IsZero() {
		d.emit(matchStarted{c.MatchID, latest(call.Called, d.moment(c.At))})
	}
	return nil
}

// End frees a match's court and starts its players' rest, while its result is
// still to come. A result does the same by itself.
type End struct {
	MatchID
	At   time.Time // if not now
	Seen int       // see [Call]
}

func (c End) decide(d *decision) error {
	if e, m := d.Find(c.MatchID); m != nil && m.IsOpen() {
		if err := e.checkSides(m, c.Seen); err != nil {
			return err
		}
	}
	if call := d.Hall.Call(c.MatchID); call.IsOnCourt() {
		d.emit(matchEnded{c.MatchID, latest(call.Called, call.Started, d.moment(c.At)), true})
	}
	return nil
}

// TakeBackCall sends a match that has no result back to the queue. In a hall
// that calls by itself it is held there, or it would be called again at once.
type TakeBackCall struct {
	MatchID
	Seen int // see [Call]
}

func (c TakeBackCall) decide(d *decision) error {
	return d.withOpenMatch(c.MatchID, c.Seen, func(e *Event, m *event.Match, call CourtCall) error {
		if !call.Called.IsZero() {
			d.noteInterruption(e, m, call)
			d.requeue(c.MatchID)
		}
		return nil
	})
}

// noteInterruption adds to the effect that a match in play leaves its court.
func (d *decision) noteInterruption(e *Event, m *event.Match, call CourtCall) {
	if call.IsOnCourt() && !call.Started.IsZero() {
		d.Effect.Add(fault.New("courts.interrupts", "match", e.Label(m)), e.ID, m.Number, call.Started.Unix())
	}
}

func (d *decision) requeue(id MatchID) {
	wasCalled := !d.Hall.Call(id).Called.IsZero()
	d.emit(callTakenBack{id})
	if wasCalled && d.Hall.Automatic {
		d.emit(matchHeld{id, true})
	}
}

// Hold sets a match aside until it is released. If it was called, the call is taken back.
type Hold struct {
	MatchID
	Held bool
	Seen int // see [Call]
}

func (c Hold) decide(d *decision) error {
	return d.withOpenMatch(c.MatchID, c.Seen, func(e *Event, m *event.Match, call CourtCall) error {
		if c.Held && !call.Called.IsZero() {
			d.noteInterruption(e, m, call)
			d.emit(callTakenBack{c.MatchID})
		}
		if c.Held != call.Held {
			d.emit(matchHeld{c.MatchID, c.Held})
		}
		return nil
	})
}

// PutFirst moves a match to the head of the queue, or with Undo back to its
// planned place. With a Court, it is played on no other while that one is open.
type PutFirst struct {
	MatchID
	Court string
	Undo  bool
	Seen  int // see [Call]
}

func (c PutFirst) decide(d *decision) error {
	return d.withOpenMatch(c.MatchID, c.Seen, func(e *Event, m *event.Match, call CourtCall) error {
		switch {
		case !call.Called.IsZero():
			return fault.Conflict.New("conflict.called", "match", e.Label(m), "court", call.Court)
		case c.Undo && call.First == 0:
			return nil
		case c.Undo:
			c.Court = ""
		case c.Court != "":
			d.checkCourt(c.Court)
		}
		d.emit(matchPutFirst{c.MatchID, c.Court, c.Undo})
		return nil
	})
}

// withOpenMatch runs the rest of a command, if there is a hall and the match is
// still to be played, by the sides that the sender saw.
func (d *decision) withOpenMatch(id MatchID, seen int, rest func(*Event, *event.Match, CourtCall) error) error {
	switch e, m := d.Find(id); {
	case !d.Hall.IsSet():
		return fault.Conflict.New("conflict.no_hall")
	case m == nil || m.IsBye():
		return fault.Conflict.New("conflict.no_such_match")
	case e.CallsRubbers(m), m.Parent != 0 && !e.CallsRubbers(e.Match(m.Parent)):
		return fault.New("tie.not_callable", "match", e.Label(m))
	case e.isDead(m) && !d.Hall.Call(id).IsOnCourt():
		return fault.Conflict.New("conflict.dead", "match", e.Label(m))
	case !m.IsOpen():
		return fault.Conflict.New("conflict.played", "match", e.Label(m))
	default:
		if err := e.checkSides(m, seen); err != nil {
			return err
		}
		return rest(e, m, d.Hall.Call(id))
	}
}

// moment returns a moment as it is stored: now if it is zero, and never later.
func (d *decision) moment(at time.Time) time.Time {
	if at.IsZero() || at.After(d.now) {
		at = d.now
	}
	return at.UTC().Truncate(time.Second)
}

func latest(moments ...time.Time) time.Time { return slices.MaxFunc(moments, time.Time.Compare) }

// clearCourts does in the hall what follows from any command. A result ends its
// match, and one that is cleared sends it back to the queue, as does a change of
// who plays in it.
func (d *decision) clearCourts(command Command) {
	if !d.Hall.IsSet() || len(d.faults) > 0 {
		return
	}
	typed, isTyped := command.(SetResults) // a file's results were not played just now
	for _, fact := range slices.Clone(d.Facts) {
		set, ok := d.resultOf(fact)
		if !ok {
			continue
		}
		id := MatchID{set.Event, set.Match}
		switch call := d.Hall.Call(id); {
		case set.Result.IsFinal():
			tookACourt := set.Result.Kind == event.Played || set.Result.Kind == event.Retired
			if call.IsOnCourt() || isTyped && tookACourt && call.Ended.IsZero() && !set.Was.IsFinal() {
				d.emit(matchEnded{id, latest(call.Called, call.Started, d.moment(typed.Ended)), false})
			}
		case call != CourtCall{} && (set.Was.IsFinal() || set.Result.Kind != event.Pending):
			d.requeue(id)
		}
	}
	for _, court := range d.Hall.Courts {
		if id, ok := d.before.OnCourt(court); ok && d.Hall.Call(id).IsOnCourt() {
			_, was := d.before.Find(id)
			e, m := d.Find(id)
			if m == nil || m.Sides != was.Sides || !m.IsOpen() || e.CallsRubbers(m) || e.isDead(m) && d.Hall.Call(id).Started.IsZero() {
				d.emit(callTakenBack{id})
			}
		}
	}
}
