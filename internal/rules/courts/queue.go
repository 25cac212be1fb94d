// Package courts decides when matches may go on court, and plans the order of
// play of several events at once.
//
// The rules are in one place, [Queue.Wait], which says why a match must wait:
//
//   - It comes after the matches that feed it, and after its entries' earlier rounds.
//   - Nobody is on two courts at once, in whichever events they are entered.
//   - Everybody has the set rest between two matches.
//
// A side that is not known yet counts as everybody who can still reach it, so
// no result puts anybody on two courts. Only the rest is waived, between two later
// rounds that a player will seldom reach in both events: keeping it leaves many
// courts empty, and the live queue gives it to whoever does get that far.
// [Rules.Cautious] keeps that rest too.
//
// [Hall.Plan] plays a day through such a queue in many orders, to find the best.
// [Floor.Forecast] plays the rest of a real day through it once, in the order that
// stands, to find what to call now and when the others will follow.
package courts

import (
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// A Ref points to a match among a list of events.
type Ref struct{ Event, Match int }

// Rules are what the organiser chooses of a queue's rules.
type Rules struct {
	Rest     int  // the least minutes between two matches of one person
	Cautious bool // keep the rest between two matches, however many results it would take to be in both
}

// A Queue knows which matches have been given a court, and from that which
// others may have one.
type Queue struct {
	*graph
	rest     Time
	cautious bool
	states   []state  // by job
	turns    [][]turn // by person
	bars     []Wait   // by job, what the desk has against it; nil in a plan
}

type state struct {
	unbooked int // how many of the job's feeders have no court yet
	booked   bool
	fed      Time // when the last of its other feeders ends; 0 if there is none
	feeder   int  // which that is
}

// A turn is a person's latest match in one event, among those of one chance.
type turn struct {
	event  int
	chance chance
	job    int
	end    Time
}

// A Wait is why a match cannot start. The zero value means that it can.
type Wait struct {
	Reason Reason
	For    Ref    // the match that it waits for
	Person string // Playing, Resting and MayPlay: who holds it up
	Until  Time   // when the reason lapses; far off while For has no court
}

// A Reason is a kind of [Wait].
type Reason string

// The reasons.
const (
	Feeder   Reason = "feeder"   // an earlier match, and the rest after it, must come first
	Playing  Reason = "playing"  // a player is on court
	Resting  Reason = "resting"  // a player is owed rest
	MayPlay  Reason = "may-play" // depending on results, a player may be needed in another event
	Reserved Reason = "reserved" // a fixed event needs the court, or a player

	// Only on a [Floor], and with no match to wait for:

	Held      Reason = "held"      // the desk has set it aside
	Early     Reason = "early"     // its players were told a much later time
	Undecided Reason = "undecided" // a side is not named yet
	NoLineUp  Reason = "line-up"   // a team has not named its players for a rubber
	Shut      Reason = "shut"      // the hall is not open
	NoCourt   Reason = "no-court"  // the reservations keep it off the courts that it could have
)

const never = Time(math.MaxInt)

// NewQueue returns a queue in which no match has a court yet. Matches with a
// result hold up nobody until they are booked. It fails if a match is fed by
// one that does not exist, or by itself.
func NewQueue(events []*event.Event, rules Rules) (*Queue, error) {
	return newQueue(events, rules, func(Ref) bool { return false })
}

func newQueue(events []*event.Event, rules Rules, aside func(Ref) bool) (*Queue, error) {
	g, err := newGraph(events, aside)
	if err != nil {
		return nil, err
	}
	q := &Queue{
		graph: g, rest: Time(rules.Rest), cautious: rules.Cautious,
		states: make([]state, len(g.jobs)), turns: make([][]turn, len(g.names)),
	}
	for j := range g.jobs {
		for _, feeder := range g.jobs[j].feeders {
			if g.jobs[feeder].open {
				q.states[j].unbooked++
			}
		}
	}
	return q, nil
}

// Book notes that a match has, or had, a court until end.
func (q *Queue) Book(ref Ref, end Time) {
	j := q.index(ref)
	job := &q.jobs[j]
	for _, follower := range job.followers {
		s := &q.states[follower]
		if job.open && !q.states[j].booked {
			s.unbooked--
		}
		fed := end
		if q.areOfOneTie(j, follower) {
			fed -= q.rest // it only takes its turn, and its players' claims see to their rest
		}
		if fed > s.fed {
			s.fed, s.feeder = fed, j
		}
	}
	q.states[j].booked = true
	for _, c := range job.claims {
		if t := q.turnOf(c, ref.Event); t == nil {
			q.turns[c.person] = append(q.turns[c.person], turn{ref.Event, c.chance, j, end})
		} else if end > t.end {
			t.job, t.end = j, end
		}
	}
}

func (q *Queue) turnOf(c claim, event int) *turn {
	for i := range q.turns[c.person] {
		if t := &q.turns[c.person][i]; t.event == event && t.chance == c.chance {
			return t
		}
	}
	return nil
}

// Wait returns why a match cannot start now. Of several reasons it gives the
// one that lasts longest.
func (q *Queue) Wait(ref Ref, now Time) Wait { return q.wait(ref, now, q.cautious) }

func (q *Queue) wait(ref Ref, now Time, cautious bool) Wait {
	j := q.index(ref)
	job, s := &q.jobs[j], &q.states[j]
	wait := Wait{Until: now}
	if q.bars != nil && q.bars[j].Until > now {
		wait = q.bars[j]
	}
	if s.unbooked > 0 && wait.Until != never {
		return q.awaitedFeeder(j)
	}
	for _, c := range job.claims {
		for _, t := range q.turns[c.person] {
			certain := c.chance == sure && t.chance == sure
			until := t.end + q.restBetween(c.chance, t.chance, cautious)
			if until <= wait.Until {
				continue
			}
			if t.event == ref.Event && !certain {
				continue // within an event, the feeds see to it
			}
			wait = Wait{Resting, q.jobs[t.job].ref, q.names[c.person], until}
			if !certain {
				wait.Reason = MayPlay
			} else if t.end > now {
				wait.Reason = Playing
			}
		}
	}
	if s.fed > 0 && s.fed+q.rest > wait.Until {
		wait = Wait{Reason: Feeder, For: q.jobs[s.feeder].ref, Until: s.fed + q.rest}
	}
	if wait.Reason == "" {
		return Wait{}
	}
	return wait
}

// awaitedFeeder is the wait of a job that has a feeder without a court.
func (q *Queue) awaitedFeeder(j int) Wait {
	feeders := q.jobs[j].feeders
	first := slices.IndexFunc(feeders, func(f int) bool { return q.jobs[f].open && !q.states[f].booked })
	return Wait{Reason: Feeder, For: q.jobs[feeders[first]].ref, Until: never}
}

// restBetween returns the rest that a person is owed between two matches that may need them.
func (q *Queue) restBetween(a, b chance, cautious bool) Time {
	if isFarFetched(a, b) && !cautious {
		return 0
	}
	return q.rest
}

// copyFrom makes q stand as other does, in the memory that it has.
func (q *Queue) copyFrom(other *Queue) {
	q.graph, q.rest, q.cautious, q.bars = other.graph, other.rest, other.cautious, other.bars
	q.states = append(q.states[:0], other.states...)
	q.turns = slices.Grow(q.turns[:0], len(other.turns))[:len(other.turns)]
	for person, turns := range other.turns {
		q.turns[person] = append(q.turns[person][:0], turns...)
	}
}
