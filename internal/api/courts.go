package api

import (
	"time"

	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/tournament"
)

func courtRoutes() []route {
	const whole, match = "/tournaments/{tournament}", eventPath + "/matches/{match}"
	return []route{
		{"GET " + whole + "/hall", "getHallSettings", readers, "Read the hall's settings. It has no courts until it is set up.", answers(getHallSettings)},
		{"PUT " + whole + "/hall", "setHallSettings", owner, "Set up the hall, or replace its settings", answers(setHallSettings)},
		{"GET " + whole + "/courts", "listCourts", helpers, "List the courts, each with its match and its pad", answers(listCourts)},
		{"PUT " + whole + "/courts/{court}", "setCourt", helpers, "Close a court, or open it again. A match that is on it plays on.", answers(setCourt)},
		{"GET " + whole + "/queue", "listQueue", readers, "List the matches that wait for a court, soonest first. Their times and " +
			"courts are estimates at the day's real pace.", answers(listQueue)},
		{"POST " + whole + "/calls", "callReady", helpers, "Give every free court its next match, if one is ready", answers(callReady)},
		{"PUT " + match + "/call", "callMatch", helpers, "Call a match to a free court, or move it there. Nobody is ever called to two " +
			"courts. Every other reason to wait is listed in 'conflict.unconfirmed'.", answers(callMatch)},
		{"DELETE " + match + "/call", "takeBackCall", helpers,
			"Send a match back to the queue. If calling is automatic, it is held there.", answers(takeBackCall)},
		{"POST " + match + "/start", "startMatch", helpers, "Say that a match has started on a court. That stops its no-show clock, and " +
			"calls it if need be.", answers(startMatch)},
		{"POST " + match + "/end", "endMatch", helpers,
			"Free a match's court while its result is still to come. A result does so by itself.", answers(endMatch)},
		{"PUT " + match + "/hold", "holdMatch", helpers, "Set a match aside", answers(hold(true))},
		{"DELETE " + match + "/hold", "releaseMatch", helpers, "Release a match that is held", answers(hold(false))},
		{"PUT " + match + "/priority", "putMatchFirst", helpers, "Put a match first in the queue", answers(putFirst)},
		{"DELETE " + match + "/priority", "putMatchBack", helpers, "Put a match back in its planned place", answers(putBack)},
	}
}

// InMatch is the path of a match.
type InMatch struct {
	InEvent
	Match int `path:"match"`
}

func (in InMatch) id() tournament.MatchID {
	return tournament.MatchID{Event: in.Event, Match: in.Match}
}

// A HallMatch is a match among those of all events.
type HallMatch struct {
	Event tournament.EventID `json:"event"`
	ID    int                `json:"id"`
	Fixture
}

func (c *call) hallMatch(id tournament.MatchID) HallMatch {
	e, m := c.view.Find(id)
	return HallMatch{id.Event, id.Match, fixtureOf(e.Event, m)}
}

type deskCourt struct {
	Name    string       `json:"name"`
	Closed  bool         `json:"closed"`
	Match   *calledMatch `json:"match,omitzero" doc:"The one that is called or in play."`
	Next    *queuedMatch `json:"next,omitzero" doc:"The one that it is likely to get next."`
	PadSeen time.Time    `json:"pad_seen,omitzero" doc:"When its pad was last in touch."`
}

type calledMatch struct {
	HallMatch
	Called  time.Time `json:"called"`
	Started time.Time `json:"started,omitzero"`
	NoShow  time.Time `json:"no_show,omitzero" doc:"When the players' time to come runs out. None once they have started."`
	Games   [][2]int  `json:"games,omitzero" doc:"The pad's score, with the game in play."`
}

func listCourts(c *call, in *Paging) (page[deskCourt], error) {
	pads, err := c.scoring.Courts(c.ctx, c.actor, c.view.ID)
	if err != nil {
		return page[deskCourt]{}, err
	}
	c.view = pads.View
	h, queue := &c.view.Hall, c.desk.CourtQueue(c.view.ID, c.view.Tournament)
	return pageInOrder(h.Courts, *in, func(name string) deskCourt {
		court := deskCourt{Name: name, Closed: h.IsClosed(name), PadSeen: pads.Seen[name].UTC()}
		if id, busy := c.view.OnCourt(name); busy {
			court.Match = &calledMatch{HallMatch: c.hallMatch(id), Called: h.Call(id).Called, Started: h.Call(id).Started, NoShow: h.Deadline(id)}
			if sheet := pads.Sheets[name]; sheet != nil && sheet.State == scoring.BeingScored {
				for _, game := range sheet.Match().Games() {
					court.Match.Games = append(court.Match.Games, game)
				}
			}
		}
		if next := queue.Next(name); next != nil {
			court.Next = new(c.queued(*next))
		}
		return court
	})
}

func setCourt(c *call, in *struct {
	InCourt
	Body struct {
		Closed bool `json:"closed"`
	}
}) (done, error) {
	return c.do(tournament.CloseCourt{Court: in.Court, Closed: in.Body.Closed})
}

type queuedMatch struct {
	HallMatch
	Estimate *Slot  `json:"estimate,omitzero" doc:"None for a match that is held, or fed by one that is."`
	Ready    bool   `json:"ready" doc:"That court is free, and the match can have it now."`
	First    bool   `json:"first,omitzero" doc:"It was put first in the queue."`
	Reason   string `json:"reason,omitzero" doc:"Why it must wait, beyond lacking a court: feeder, playing, resting, may-play, held, early, undecided, shut or no-court."`
	Why      string `json:"why,omitzero" doc:"The reason in words."`
	Clash    string `json:"clash,omitzero" doc:"Who is or may be needed in another match at its planned time. The queue keeps the two apart."`
}

func (c *call) queued(w tournament.Waiting) queuedMatch {
	return queuedMatch{
		HallMatch: c.hallMatch(w.MatchID), Ready: w.Ready, First: c.view.Hall.Call(w.MatchID).First > 0,
		Reason: string(w.Reason), Why: c.language.Word(w.Why), Clash: w.Clash, Estimate: estimateOf(&w),
	}
}

func estimateOf(w *tournament.Waiting) *Slot {
	if w == nil || w.At == 0 {
		return nil
	}
	return &Slot{w.At.Date().String(), w.At.Clock().String(), w.Court}
}

func listQueue(c *call, in *Paging) (page[queuedMatch], error) {
	queue := c.desk.CourtQueue(c.view.ID, c.view.Tournament)
	if queue.Err != nil {
		return page[queuedMatch]{}, queue.Err
	}
	return pageInOrder(queue.Waiting, *in, c.queued)
}

func callReady(c *call, _ *struct{}) (done, error) { return c.do(tournament.CallReady{}) }

// SeenMatch is the path of a match that a write is about.
type SeenMatch struct {
	InMatch
	Seen int `query:"seen" minimum:"0" doc:"The match's result_revision as you saw it. Without it, a match in which a side was replaced is 'conflict.sides'."`
}

type courtChoice struct {
	Court string `json:"court"`
}

type newCall struct {
	SeenMatch
	Confirmable
	Body courtChoice
}

func callMatch(c *call, in *newCall) (done, error) {
	return c.do(tournament.Call{MatchID: in.id(), Court: in.Body.Court, Seen: in.Seen})
}

func startMatch(c *call, in *newCall) (done, error) {
	return c.do(tournament.Start{MatchID: in.id(), Court: in.Body.Court, Seen: in.Seen})
}

func endMatch(c *call, in *SeenMatch) (done, error) {
	if _, m := c.view.Find(in.id()); m == nil {
		return done{}, errNotFound
	}
	return c.do(tournament.End{MatchID: in.id(), Seen: in.Seen})
}

func takeBackCall(c *call, in *SeenMatch) (done, error) {
	c.actor = c.actor.ConfirmingAnything()
	return c.do(tournament.TakeBackCall{MatchID: in.id(), Seen: in.Seen})
}

func hold(held bool) func(*call, *SeenMatch) (done, error) {
	return func(c *call, in *SeenMatch) (done, error) {
		c.actor = c.actor.ConfirmingAnything()
		return c.do(tournament.Hold{MatchID: in.id(), Held: held, Seen: in.Seen})
	}
}

type priority struct {
	Court string `json:"court,omitzero" doc:"To keep the match for one court."`
}

func putFirst(c *call, in *struct {
	SeenMatch
	Body priority
}) (done, error) {
	return c.do(tournament.PutFirst{MatchID: in.id(), Court: in.Body.Court, Seen: in.Seen})
}

func putBack(c *call, in *SeenMatch) (done, error) {
	return c.do(tournament.PutFirst{MatchID: in.id(), Undo: true, Seen: in.Seen})
}
