package courts

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// A Floor is a hall in the middle of its day, with a desk that knows what is on
// each court. From is the present, and Status must be given. With no Sessions,
// the hall is always open.
type Floor struct {
	Hall
	Closed []string // courts that get no further match
	Ahead  int      // by how many minutes a match may come before its planned time
}

// A Status is what the desk knows of a match.
type Status struct {
	Court         string // to which it was called or, before that, for which it is kept
	Called, Ended Time   // 0 until then
	Held          bool
	NoLineUp      bool
	First         int // above 0 if it was moved up the queue; the highest goes first
}

func (s Status) isOnCourt() bool { return s.Called != 0 && s.Ended == 0 }

// A Forecast is the rest of a day, as it is likely to go.
type Forecast struct {
	Waiting []Waiting // soonest first
	Pace    int       // what matches really take, in percent of their set lengths
	End     Time      // of the last match that has an estimate
}

// Waiting is a match that has not been called.
type Waiting struct {
	Slot         // the estimate; a held match has none, nor have those that it feeds
	Ready bool   // the court is free, and the match can have it now
	Wait  Wait   // zero if the match lacks only a court
	Clash string // who is or may be needed in another match at its planned time
}

// A wish is the court that a match was planned for, or is kept for.
type wish struct {
	court int // -1 for none
	only  bool
}

// Forecast plays the rest of the day at the pace that it has had so far. Matches
// come in the planned order, after those that were moved up and before those
// that have no time. Each takes the first free court, its planned one if it can.
func (f Floor) Forecast(events []*event.Event) (*Forecast, error) {
	p, pace, err := f.prepare(events)
	if err != nil {
		return nil, err
	}
	q := p.before
	var plan Plan
	order := f.order(p)
	p.play(order, &plan)
	l, clashes := &Forecast{Pace: pace}, p.clashes()
	for _, slot := range plan.Slots {
		l.Waiting, l.End = append(l.Waiting, Waiting{slot, slot.Start == f.From, f.wait(p, slot.Ref), clashes[q.index(slot.Ref)]}), max(l.End, slot.End)
	}
	for _, j := range order {
		if ref := q.jobs[j].ref; !p.queue.states[j].booked {
			l.Waiting = append(l.Waiting, Waiting{Slot: Slot{Ref: ref}, Wait: f.wait(p, ref), Clash: clashes[j]})
		}
	}
	return l, nil
}

// prepare returns a planner that knows the floor as it stands, and the day's pace.
func (f Floor) prepare(events []*event.Event) (p *planner, pace int, err error) {
	if len(f.Sessions) == 0 {
		f.Sessions = []Session{{f.From, f.From + Day}}
	}
	if err := f.check(events); err != nil {
		return nil, 0, err
	}
	q, err := newQueue(events, f.Rules, func(ref Ref) bool { return f.isAside(ref, &events[ref.Event].Matches[ref.Match]) })
	if err != nil {
		return nil, 0, err
	}
	p = f.planner(q)
	p.runsOver = true
	pace = p.pace()
	p.bookCalls(pace)
	p.measure() // at the set lengths, so that the pace never changes the order
	for j := range p.minutes {
		p.minutes[j] = paced(p.minutes[j], pace)
	}
	f.restrict(p)
	return p, pace, nil
}

// isAside reports whether a match is held, or put off by what stands as its
// result, and has not been moved up the queue since.
func (f Floor) isAside(ref Ref, m *event.Match) bool {
	s := f.Status(ref)
	return s.Held || m.Result.Kind != event.Pending && s.First == 0 && s.Called == 0
}

// restrict tells the planner what the desk has decided about courts and matches.
func (f Floor) restrict(p *planner) {
	q := p.before
	for court, name := range f.Courts {
		if slices.Contains(f.Closed, name) {
			p.free[court] = never
		}
	}
	p.reserve()
	q.bars, p.wishes = make([]Wait, len(q.jobs)), make([]wish, len(q.jobs))
	for _, j := range p.todo {
		m, s := q.match(j), f.Status(q.jobs[j].ref)
		court := slices.Index(f.Courts, cmp.Or(s.Court, m.Court))
		p.wishes[j] = wish{court, s.Court != "" && court >= 0 && p.free[court] != never}
		if bars := f.bars(p, j); len(bars) > 0 {
			q.bars[j] = bars[0]
		}
	}
}

// bars returns what the desk has against a match, the longest first.
func (f Floor) bars(p *planner, j int) (bars []Wait) {
	ref, m := p.before.jobs[j].ref, p.before.match(j)
	if f.isAside(ref, m) {
		bars = append(bars, Wait{Reason: Held, Until: never})
	}
	start := p.start(j)
	earliest := max(start-Time(f.Ahead), start.Midnight())
	if earliest > f.From && f.Status(ref).First == 0 {
		bars = append(bars, Wait{Reason: Early, Until: earliest})
	}
	if slices.Contains(m.Sides[:], event.Nobody) {
		bars = append(bars, Wait{Reason: Undecided, Until: f.From + 1})
	}
	if f.Status(ref).NoLineUp {
		bars = append(bars, Wait{Reason: NoLineUp, Until: f.From + 1})
	}
	return bars
}

// order lets the matches that have no time go by how much play hangs on them.
func (f Floor) order(p *planner) []int {
	q := p.before
	keys := make([][4]int, len(q.jobs))
	for _, j := range p.todo {
		first := f.Status(q.jobs[j].ref).First
		if q.match(j).Time.Known {
			keys[j] = [4]int{-first, int(p.start(j)), p.wishes[j].court, j}
		} else {
			keys[j] = [4]int{-first, int(p.start(j) + Day), -int(p.tail[j]), j}
		}
	}
	return slices.SortedFunc(slices.Values(p.todo), func(a, b int) int { return slices.Compare(keys[a][:], keys[b][:]) })
}

func (f Floor) wait(p *planner, ref Ref) Wait {
	j := p.before.index(ref)
	switch wait, open := p.before.Wait(ref, f.From), p.hours[0].Open; {
	case wait.Reason != Held && p.hasNoCourt(j) && !p.wishes[j].only:
		return Wait{Reason: NoCourt, Until: never}
	case open > max(f.From, wait.Until):
		return Wait{Reason: Shut, Until: open}
	case wait.Reason == Playing && !f.Status(wait.For).isOnCourt(): // an end within this minute counts from the next
		wait.Reason = Resting
		return wait
	default:
		return wait
	}
}
