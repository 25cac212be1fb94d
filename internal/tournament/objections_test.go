package tournament

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

func TestAnEarlyCallNamesEveryReasonAndKeepsThem(t *testing.T) {
	x := inHall(t, "1", "2", "Show")
	settings := x.Hall.HallSettings
	settings.Reserved = []courts.Reservation{{Of: "Open", Courts: []string{"1", "2"}}}
	x.do(SetHall{settings})
	x.do(Schedule{[]Slot{{Event: 1, Match: 3, Date: courts.Of(x.now).Date(), Time: event.Clock{Minutes: 14 * 60, Known: true}}}})
	x.do(Call{MatchID: match(1), Court: "1"})
	x.pass(20*time.Minute + 30*time.Second)
	x.win(match(1), "1-0")
	x.pass(time.Minute)

	call := Call{MatchID: match(3), Court: "Show"}
	asked, _ := x.DecideAt(call, x.now)
	x.pass(time.Minute) // the answer holds while the clock runs
	if err := x.tryAs(asked.Effect.Fingerprint(), call); err != nil || len(asked.Effect.Changes) != 4 {
		t.Fatalf("asked about %s: %v", inWords(asked.Effect.Changes), err)
	}
	if got := locale.English.Word(asked.Effect.Title); got != "Call D v C to court Show anyway?" {
		t.Errorf("the question is %q", got)
	}
	const want = "Open: D v C: called although D has had 2 min of rest, out of 10, the match is planned for 2026-03-01 14:00, " +
		"a match of round 1 should come first and court Show is reserved for other matches, or this match for other courts"
	if got := locale.English.Word(x.Describe(x.last.Facts[0])); got != want {
		t.Errorf("the history says %q", got)
	}
}

func TestNothingIsExpectedInABreak(t *testing.T) {
	x := inHall(t, "1", "2")
	settings, nine := x.Hall.HallSettings, courts.Of(x.now)
	settings.Sessions = []courts.Session{{Open: nine, Close: nine + 25}, {Open: nine + 60, Close: nine + 600}}
	x.do(SetHall{settings})
	x.queues("#1 on 1 at 09:00 ready", "#2 on 2 at 09:00 ready", "#3 on 1 at 10:00: comes after round 1")
}

func TestAReservationFollowsItsEventsName(t *testing.T) {
	x := inHall(t, "1", "2")
	settings := x.Hall.HallSettings
	settings.Reserved = []courts.Reservation{{Of: "open", Courts: []string{"3"}}}
	x.refuses(SetHall{settings}, "reserve courts.no_such_court")
	settings.Reserved[0].Courts = []string{"2"}
	x.do(SetHall{settings})
	x.do(ChangeEvent{1, "Masters", x.e().Rules})
	x.queues("#1 on 2 at 09:00 ready", "#2 on 2 at 09:20")
	x.do(CloseCourt{"2", true})
	x.queues("#1: no open court is left for it; open one, or change the reserved courts")
	x.do(PutFirst{MatchID: match(1), Court: "1"})
	x.do(Call{MatchID: match(1), Court: "1"})
}

func TestASubstituteIsNotPutOnTwoCourts(t *testing.T) {
	x := inHall(t, "1", "2")
	x.do(AddEvent{Name: "Cup", Rules: rules("chess")})
	x.do(Enter{Event: 2, Entries: entries("X", "Y")})
	x.do(Draw{Event: 2, Plan: cup})
	x.do(Call{MatchID: match(1), Court: "1"})
	x.do(Call{MatchID: MatchID{2, 1}, Court: "2"})
	out := x.Event(2).Entry(1).People[0].ID
	x.refuses(Substitute{Event: 2, Entry: 1, Out: out, In: event.Person{Name: "A"}}, "conflict.two_courts")
	x.do(Substitute{Event: 2, Entry: 1, Out: out, In: event.Person{Name: "B"}})
}

// A hallDay is a desk that does anything, in two events that share players.
type hallDay struct {
	*table
	t *rapid.T
}

var threeCourts = []string{"1", "2", "3"}

func newHallDay(t *rapid.T) hallDay {
	x := open(t, "chess", "A", "B", "C", "D", "E", "F")
	x.draw(groupsOf(2))
	x.do(AddEvent{Name: "Cup", Rules: rules("chess")})
	x.do(Enter{Event: 2, Entries: entries("A", "B", "W", "X", "Y", "Z")})
	x.do(Draw{Event: 2, Plan: cup})
	reserved := rapid.SampledFrom([][]courts.Reservation{
		nil, {{Of: "Cup", Courts: []string{"3"}}}, {{Round: courts.Knockout, Courts: []string{"1", "2"}}},
	}).Draw(t, "reserved")
	x.do(SetHall{HallSettings{Courts: threeCourts, Rest: rapid.SampledFrom([]int{0, 10}).Draw(t, "rest"), Reserved: reserved, CallAhead: 600}})
	return hallDay{x, t}
}

func (x hallDay) anyCommand(firstUndoable int) Command {
	t := x.t
	e := rapid.SampledFrom(x.Events).Draw(t, "event")
	m := rapid.SampledFrom(e.Matches).Draw(t, "match")
	id, court, seen := MatchID{e.ID, m.Number}, rapid.SampledFrom(threeCourts).Draw(t, "court"), e.Revision(m.Number).Result
	switch rapid.IntRange(0, 9).Draw(t, "kind") {
	case 0, 1:
		return CallReady{}
	case 2:
		return Start{MatchID: id, Court: court, Seen: seen} // which also moves it
	case 3, 4:
		entry := rapid.SampledFrom(e.Entries).Draw(t, "entry")
		in := rapid.SampledFrom(x.People).Draw(t, "in")
		return Substitute{Event: e.ID, Entry: entry.ID, Out: entry.People[0].ID, In: event.Person{Name: in.Name}}
	case 5:
		return x.undo(rapid.IntRange(min(firstUndoable, x.Version), x.Version).Draw(t, "version"))
	case 6:
		return rapid.SampledFrom([]Command{
			TakeBackCall{id, seen}, End{MatchID: id, Seen: seen}, Draw{Event: 1, Plan: topTwo},
			Schedule{[]Slot{{Event: e.ID, Match: m.Number, Date: m.Date, Time: courts.Of(x.now).Clock(), Court: court}}},
		}).Draw(t, "command")
	}
	text := rapid.SampledFrom([]string{"1-0", "0-1", "1-0", "0-1", ""}).Draw(t, "text")
	return SetResults{Event: e.ID, Results: []NewResult{{m.Number, text, seen}}}
}

// mayPlay returns everybody whom results could still bring to a side, from the sheet alone.
func mayPlay(e *event.Event, m *event.Match) (people []event.PersonID) {
	for side, id := range m.Sides {
		if id != event.Nobody {
			people = append(people, e.Entry(id).People[0].ID)
			continue
		}
		feed := m.Feeds[side]
		for i := range e.Matches {
			from := &e.Matches[i]
			if feed.Match != "" && from.ID == feed.Match || feed.Kind == event.PlaceIn && from.Stage == 1 && from.Group == feed.Group {
				people = append(people, mayPlay(e, from)...)
			}
		}
	}
	return people
}

// A stay is the time for which a match is said to need its players.
type stay struct {
	event      int
	match      *event.Match
	start, end courts.Time
}

// checkApart fails if two stays overlap, and some results would put one person in both.
func (x hallDay) checkApart(what string, events []*event.Event, stays []stay) {
	for i, a := range stays {
		for _, b := range stays[:i] {
			areAlternatives := a.event == b.event && slices.Contains(slices.Concat(a.match.Sides[:], b.match.Sides[:]), event.Nobody)
			if areAlternatives || a.end <= b.start || b.end <= a.start {
				continue
			}
			others := mayPlay(events[b.event], b.match)
			if slices.ContainsFunc(mayPlay(events[a.event], a.match), func(p event.PersonID) bool { return slices.Contains(others, p) }) {
				x.Fatalf("%s has somebody in %+v and in %+v", what, *a.match, *b.match)
			}
		}
	}
}

func (x hallDay) check() (clashes int) {
	events, _ := x.WholeDay()
	queue := x.CourtQueue(x.now)
	if queue.Err != nil {
		x.Fatalf("%v", queue.Err)
	}
	var expected, firm []stay
	for at, e := range events {
		for i := range e.Matches {
			m, id := &e.Matches[i], x.Events[at].ID
			if x.Hall.Call(MatchID{id, m.Number}).IsOnCourt() {
				expected = append(expected, stay{at, m, queue.Now, queue.Now + 1})
			}
			w := queue.Estimate(id, m)
			if w == nil {
				continue
			}
			if w.At != 0 {
				expected = append(expected, stay{at, m, w.At, w.At + courts.Time(courts.UsualMinutes*queue.Pace/100)})
			}
			if start := courts.At(queue.Now.Date(), m.Time); w.Clash != "" {
				clashes++
			} else if m.Time.Known {
				firm = append(firm, stay{at, m, start, start + courts.UsualMinutes})
			}
			if w.Ready && x.previewCall(*w) != nil {
				x.Fatalf("%+v is offered, but: %v", w, x.previewCall(*w))
			}
		}
	}
	x.checkApart("the floor or its queue", events, expected)
	x.checkApart("what is shown as firm", events, firm)
	return clashes
}

// Neither the courts, nor the queue's estimates, nor the times that are shown as firm ever
// have a person in two places. Possible finalists count, and a new plan leaves no clash.
func TestNoPathPutsAnybodyInTwoPlaces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := newHallDay(t)
		setUp := x.Version
		x.planDay()
		if clashes := x.check(); clashes > 0 {
			t.Fatalf("a new plan has %d clashes", clashes)
		}
		for range 20 {
			command := x.anyCommand(setUp + 1)
			t.Log(fmt.Sprintf("%T", command), x.tryAs(AnyEffect, command))
			x.pass(time.Duration(rapid.IntRange(0, 600).Draw(t, "seconds")) * time.Second)
			x.check()
		}
	})
}
