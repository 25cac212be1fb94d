package tournament

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/system"
)

// everyKindInAHall adds an event, and gives the journal every fact of the hall.
func (x *table) everyKindInAHall() {
	x.do(AddEvent{Name: "Singles", Rules: rules("chess")})
	id := x.last.Added
	x.do(Enter{Event: id, Entries: entries("P", "Q", "R", "S")})
	x.do(Draw{Event: id, Plan: roundRobin})
	x.do(SetHall{HallSettings{
		Courts: []string{"1", "Show"}, Zone: "Asia/Bangkok", Sessions: []courts.Session{{Open: courts.Of(x.now), Close: courts.Of(x.now) + 540}},
		Lengths: courts.Lengths{{Minutes: 20}, {Of: "knockout", Minutes: 35}}, Reserved: []courts.Reservation{{Of: "Singles", Round: courts.Final, Courts: []string{"Show"}}},
		Rest: 10, Cautious: true, CallAhead: 30, NoShow: 5, Automatic: true, Approval: true,
	}})
	x.do(PutFirst{MatchID: MatchID{id, 2}, Court: "Show"})
	x.do(CallReady{})
	x.do(Start{MatchID: MatchID{id, 1}})
	x.do(End{MatchID: MatchID{id, 1}})
	x.do(TakeBackCall{MatchID: MatchID{id, 2}})
	x.do(CloseCourt{"1", true})
	x.confirm(Call{MatchID: MatchID{id, 3}, Court: "Show"})
	x.do(KeepOutline{Event: id, Plan: system.Plan{System: "knockout", Options: system.Options{"advance": 2}}})
	x.do(Schedule{[]Slot{{Event: id, Outlined: "F", Time: event.Clock{Minutes: 720, Known: true}, Court: "Show"}}})
}

// inHall returns a round robin of A to D, at 09:00 in a hall with matches of 20
// minutes and 10 of rest. Its rounds are A-D B-C, D-C A-B and B-D C-A.
func inHall(t *testing.T, names ...string) *table {
	x := open(t, "chess", "A", "B", "C", "D")
	x.draw(roundRobin)
	x.do(SetHall{HallSettings{Courts: names, Lengths: courts.Lengths{{Minutes: 20}}, Rest: 10, CallAhead: 30, NoShow: 5}})
	return x
}

func match(number int) MatchID { return MatchID{1, number} }

func (x *table) pass(span time.Duration) { x.now = x.now.Add(span) }

func (x *table) win(id MatchID, text string) {
	x.Helper()
	x.confirm(SetResults{Event: id.Event, Results: []NewResult{{id.Match, text, x.Event(id.Event).Revision(id.Match).Result}}})
}

// queues checks the head of the queue: each match's number, court and time, and why it waits.
func (x *table) queues(want ...string) {
	x.Helper()
	var got []string
	waiting := x.CourtQueue(x.now).Waiting
	for _, w := range waiting[:min(len(want), len(waiting))] {
		line := fmt.Sprint("#", w.Match)
		if w.At != 0 {
			line += fmt.Sprint(" on ", w.Court, " at ", w.At.Clock())
		}
		if w.Ready {
			line += " ready"
		}
		got = append(got, strings.TrimSuffix(line+": "+locale.English.Word(w.Why), ": "))
	}
	if g, w := strings.Join(got, "\n"), strings.Join(want, "\n"); g != w {
		x.Fatalf("the queue is\n%s\nnot\n%s", g, w)
	}
}

func TestTheQueueSaysWhyAMatchWaits(t *testing.T) {
	x := inHall(t, "1", "2", "3")
	x.queues("#1 on 1 at 09:00 ready", "#2 on 2 at 09:00 ready", "#3 on 1 at 09:30: comes after round 1")
	version := x.e().Version
	x.do(CallReady{})
	x.queues("#3 on 1 at 09:30: D is on court 1")
	if x.e().Version != version {
		t.Error("a call has moved the event's version")
	}

	x.pass(19*time.Minute + 30*time.Second)
	x.win(match(1), "1-0")
	x.win(match(2), "1-0")
	x.queues("#3 on 1 at 09:30: D rests until 09:30")
	x.pass(10*time.Minute + 29*time.Second)
	x.refuses(Call{MatchID: match(3), Court: "1"}, Unconfirmed, "courts.must_wait", "courts.must_wait") // D and C
	x.pass(time.Second)
	x.queues("#3 on 1 at 09:30 ready", "#4 on 2 at 09:30 ready")
}

func TestNoConfirmationPutsSomebodyOnTwoCourts(t *testing.T) {
	x := inHall(t, "1", "2", "3")
	x.do(AddEvent{Name: "Cup", Rules: rules("chess")})
	x.do(Enter{Event: 2, Entries: entries("A", "X", "Y", "Z")})
	x.do(Draw{Event: 2, Plan: system.Plan{System: "knockout", Options: system.Options{"in-order": true}}})
	x.do(Call{MatchID: match(1), Court: "1"})
	x.do(CloseCourt{"3", true})
	x.refuses(Call{MatchID: MatchID{2, 1}, Court: "2"}, "conflict.on_court")
	x.refuses(Call{MatchID: match(2), Court: "1"}, "conflict.court_taken")
	x.refuses(Call{MatchID: match(2), Court: "3"}, "conflict.court_closed")
	x.refuses(Call{MatchID: match(2), Court: "4"}, "court courts.no_such_court")
	x.refuses(SetHall{HallSettings{Courts: []string{"2"}}}, "courts courts.court_in_use")
}

func TestACallIsMovedAndTakenBack(t *testing.T) {
	x := inHall(t, "1", "2")
	x.do(Call{MatchID: match(1), Court: "1"})
	x.pass(2 * time.Minute)
	x.do(Call{MatchID: match(1), Court: "2"})
	if _, busy := x.OnCourt("1"); busy || !x.Hall.Deadline(match(1)).Equal(x.now.Add(5*time.Minute)) {
		t.Errorf("after a move, the old court is busy (%v) or the clock is %v", busy, x.Hall.Deadline(match(1)))
	}
	x.do(Start{MatchID: match(1)})
	started := x.Hall.Call(match(1))
	x.pass(time.Minute)
	x.do(Start{MatchID: match(1), Court: "1"})
	started.Court = "1"
	if x.Hall.Call(match(1)) != started || !x.Hall.Deadline(match(1)).IsZero() {
		t.Errorf("a match that moved in play has the turn %v", x.Hall.Call(match(1)))
	}
	x.refuses(Hold{MatchID: match(1), Held: true}, Unconfirmed, "courts.interrupts")
	x.refuses(TakeBackCall{MatchID: match(1)}, Unconfirmed, "courts.interrupts")
	x.confirm(TakeBackCall{MatchID: match(1)})
	x.queues("#1 on 1 at 09:03 ready")

	automatic := x.Hall.HallSettings
	automatic.Automatic = true
	x.do(SetHall{automatic})
	x.do(CallReady{})
	x.do(TakeBackCall{MatchID: match(1)})
	x.do(CallReady{})
	if x.Hall.Call(match(1)).IsOnCourt() {
		t.Error("a call that was taken back is made again at once")
	}
	x.win(match(2), "walkover:home")
	x.win(match(2), "")
	x.do(CallReady{})
	if x.Hall.Call(match(2)).IsOnCourt() {
		t.Error("a match whose result was cleared is called again at once")
	}
}

func TestAHeldMatchHoldsUpNoOther(t *testing.T) {
	x := inHall(t, "1")
	x.do(Hold{MatchID: match(1), Held: true})
	x.queues("#2 on 1 at 09:00 ready", "#3 on 1 at 09:30: comes after round 1")
	if w := x.CourtQueue(x.now).Of(match(1)); w.At != 0 || w.Reason != courts.Held {
		t.Errorf("the held match is %+v", w)
	}
	x.do(Hold{MatchID: match(1), Held: false})
	x.do(PutFirst{MatchID: match(2)})
	x.queues("#2 on 1 at 09:00 ready", "#1 on 1 at 09:20")
	x.do(PutFirst{MatchID: match(2), Undo: true})
	x.queues("#1 on 1 at 09:00 ready")
	x.win(match(1), "postponed")
	x.queues("#2 on 1 at 09:00 ready")
	x.do(CloseCourt{"1", true})
	x.queues("#2")
}

func TestAMatchThatIsKeptForACourtWaitsForIt(t *testing.T) {
	x := inHall(t, "1", "Show")
	x.do(Call{MatchID: match(1), Court: "Show"})
	x.do(PutFirst{MatchID: match(2), Court: "Show"})
	x.queues("#2 on Show at 09:20")
	x.do(CloseCourt{"Show", true})
	x.queues("#2 on 1 at 09:00 ready")
}

func TestThePlanAndTheHoursAreKept(t *testing.T) {
	x := inHall(t, "1", "2")
	today, tomorrow := courts.Of(x.now).Date(), courts.Of(x.now.AddDate(0, 0, 1)).Date()
	x.do(Schedule{[]Slot{
		{Event: 1, Match: 1, Date: today, Time: event.Clock{Minutes: 600, Known: true}, Court: "1"},
		{Event: 1, Match: 2, Date: today, Time: event.Clock{Minutes: 550, Known: true}, Court: "2"},
		{Event: 1, Match: 3, Date: tomorrow},
	}})
	x.queues("#2 on 2 at 09:00 ready", "#1 on 1 at 09:30: planned for later; not before 09:30")
	if w := x.CourtQueue(x.now).Of(match(3)); w.At.Date() != tomorrow {
		t.Errorf("tomorrow's match is expected on %v", w.At.Date())
	}
	late := x.Hall.HallSettings
	late.Sessions = []courts.Session{{Open: courts.Of(x.now) + 15, Close: courts.Of(x.now) + 600}}
	x.do(SetHall{late})
	x.queues("#2 on 2 at 09:15: the hall opens at 09:15")
}

func TestEstimatesFollowThePace(t *testing.T) {
	x := inHall(t, "1", "2")
	x.do(CallReady{})
	x.pass(50 * time.Minute)
	x.queues("#3 on 1 at 10:04: D is on court 1") // they have overrun, and get a few minutes more
	x.win(match(1), "1-0")
	x.win(match(2), "1-0")
	x.queues("#3 on 1 at 10:00: D rests until 10:00", "#4 on 2 at 10:00: A rests until 10:00", "#5 on 1 at 10:40: comes after round 2")
	if pace := x.CourtQueue(x.now).Pace; pace != 150 {
		t.Errorf("two matches of 50 minutes, beside four of the set 20, give the pace %d", pace)
	}
}

func TestAResultEndsATurn(t *testing.T) {
	x := inHall(t, "1", "2")
	x.do(CallReady{})
	x.win(match(1), "walkover:home")
	x.win(match(2), "walkover:home")
	x.queues("#3 on 1 at 09:00 ready") // a walkover earns no rest

	x.win(match(3), "1-0") // it was never called
	x.do(Start{MatchID: match(4), Court: "1"})
	x.pass(5 * time.Minute)
	x.do(End{MatchID: match(4)})
	x.pass(2 * time.Minute)
	x.queues("#5 on 1 at 09:15: B rests until 09:15")
	x.win(match(4), "1-0")
	x.win(match(4), "0-1")
	x.queues("#5 on 1 at 09:15: B rests until 09:15") // neither the result nor its correction starts it again
	if last, _ := x.LastOn("1"); last != match(4) {
		t.Errorf("the last on court 1 is %v", last)
	}
	x.win(match(4), "")
	x.queues("#4 on 1 at 09:07 ready")
}

func TestACallDoesNotOutliveItsMatch(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D")
	x.refuses(Call{MatchID: match(1), Court: "1"}, "conflict.no_hall")
	x.draw(system.Plan{System: "knockout", Options: system.Options{"in-order": true}})
	x.do(SetHall{HallSettings{Courts: []string{"1"}}})
	x.playOut()
	x.win(match(3), "")
	for _, change := range []func(){
		func() { x.win(match(1), "0-1") },
		func() { x.confirm(TakeBack{1, 1}) },
	} {
		x.do(Call{MatchID: match(3), Court: "1", Seen: x.e().Revision(3).Result})
		change()
		if x.Hall.Call(match(3)).IsOnCourt() {
			t.Error("the final is still called")
		}
	}
}

// Whatever the desk does, nobody is on two courts, and what the queue offers
// can be called with no question asked.
func TestAnyCommandsInAHall(t *testing.T) {
	names := []string{"1", "2", "3"}
	rapid.Check(t, func(t *rapid.T) {
		x := open(t, "chess", "A", "B", "C", "D")
		x.draw(roundRobin)
		x.do(AddEvent{Name: "Cup", Rules: rules("chess")})
		x.do(Enter{Event: 2, Entries: entries("A", "B", "X", "Y", "Z")})
		x.do(Draw{Event: 2, Plan: cup})
		x.do(SetHall{HallSettings{Courts: names, Rest: 10}})
		for range 25 {
			e := rapid.SampledFrom(x.Events).Draw(t, "event")
			id, court := MatchID{e.ID, rapid.SampledFrom(e.Matches).Draw(t, "match").Number}, rapid.SampledFrom(names).Draw(t, "court")
			on, text := rapid.Bool().Draw(t, "on"), rapid.SampledFrom([]string{"1-0", "0-1", "walkover:both", "postponed", ""}).Draw(t, "text")
			seen := e.Revision(id.Match).Result
			_ = x.tryAs(AnyEffect, rapid.SampledFrom([]Command{
				CallReady{}, Call{MatchID: id, Court: court, Seen: seen}, Start{MatchID: id, Court: court, Seen: seen}, End{MatchID: id, Seen: seen},
				TakeBackCall{id, seen}, Hold{id, on, seen}, PutFirst{id, court, on, seen}, CloseCourt{court, on}, Withdraw{e.ID, 1, on},
				SetResults{Event: e.ID, Results: []NewResult{{id.Match, text, seen}}},
			}).Draw(t, "command"))
			x.pass(time.Duration(rapid.IntRange(0, 600).Draw(t, "seconds")) * time.Second)

			where := map[event.PersonID]string{}
			for _, court := range names {
				if id, busy := x.OnCourt(court); busy {
					e, m := x.Find(id)
					for _, p := range e.peopleOf(m) {
						if where[p.ID] != "" || !m.IsOpen() {
							t.Fatalf("%s is on court %s in %+v, and on %q", p.Name, court, m, where[p.ID])
						}
						where[p.ID] = court
					}
				}
			}
			for _, w := range x.CourtQueue(x.now).Waiting {
				if err := x.previewCall(w); w.Ready && err != nil {
					t.Fatalf("%+v is offered, but: %v", w, err)
				}
			}
		}
	})
}

// previewCall returns why a waiting match could not be called without a question.
func (x *table) previewCall(w Waiting) error {
	seen := x.Event(w.Event).Revision(w.Match).Result
	decision, err := x.DecideAt(Call{MatchID: w.MatchID, Court: w.Court, Seen: seen}, x.now)
	if err != nil {
		return err
	}
	return decision.Effect.Check("")
}
