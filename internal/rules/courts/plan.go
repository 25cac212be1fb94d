package courts

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// The limits of a plan.
const (
	MaxMatches = 5000 // still to be played
	MaxCourts  = 1000
)

// A Hall is what a plan has to work with.
type Hall struct {
	Courts   []string
	Sessions []Session // in order, and not overlapping
	Rules

	// Minutes returns for how long a match holds its court: at least 1.
	Minutes func(*event.Event, *event.Match) int

	Reserved []Reservation
	Sports   []string // by event, the name by which a reservation knows its sport

	// From, unless it is 0, is the present of a day under way. What is played
	// or in play by then stays as it is.
	From Time

	// Status, unless it is nil, knows what is on court at From and when matches
	// ended. Without it, that is guessed from the matches' times.
	Status func(Ref) Status

	// Fixed are the events, by index, that are not to be planned. Their matches
	// keep their times, and their courts and players from the others.
	Fixed []int
}

// A Slot is a match's time on a court.
type Slot struct {
	Ref
	Start, End Time
	Court      string
}

// A Delay is a reason for a match to wait at some time.
type Delay struct {
	At    Time
	Match Ref
	Wait  Wait
}

// A Plan is an order of play.
type Plan struct {
	Events []*event.Event // copies of the events, with date, time and court filled in
	InPlay []Slot
	Slots  []Slot  // by time, then by court
	Gaps   []Delay // for each time that a court stands empty, the match nearest to being ready
	Risks  []Delay // the matches before which somebody may lack rest, and that a cautious plan holds back

	End     Time // of the last match, were the hall to stay open
	Bound   Time // no plan that keeps the rules ends earlier
	Overrun int  // by how much End is after the last closing time

	// Left are the matches that would start after the last day. They have no slot.
	Left []Ref

	// How long players wait between two of their matches in an event, beyond their rest.
	MeanWait, LongestWait int

	Overdue []MatchFault // the matches that should have begun, and are planned again
}

// Plan gives a time and a court to every match that is still to be played. No
// court stands empty while a match could be played on it. Among such plans it
// looks for one that ends early and keeps waits short; the same input always
// gives the same plan.
func (h Hall) Plan(events []*event.Event) (*Plan, error) {
	if err := h.check(events); err != nil {
		return nil, err
	}
	q, err := NewQueue(events, h.Rules)
	if err != nil {
		return nil, err
	}
	p := h.planner(q)
	var stock Plan
	if err := p.takeStock(&stock); err != nil {
		return nil, err
	}
	p.measure()
	p.findCommitments()
	p.reserve()
	if at := slices.IndexFunc(p.todo, p.hasNoCourt); at >= 0 {
		return nil, q.faultOf(p.todo[at], "courts.all_reserved")
	}
	stock.Bound = p.bound()
	p.goal = min(p.closing(), p.hours.after(p.hours.elapsed(stock.Bound)*(100+slack)/100))

	plan := p.complete(stock)
	if len(plan.Risks) > 0 { // caution is taken unasked where it costs little
		q.cautious = true
		if cautious := p.complete(stock); cautious.End <= max(plan.End, p.goal) {
			plan = cautious
		}
	}
	p.write(plan)
	return plan, nil
}

// complete returns plan with the best day that the search finds.
func (p *planner) complete(plan Plan) *Plan {
	day := p.play(p.search(), &plan)
	plan.End, plan.Overrun = day.end, int(max(0, day.end-p.closing()))
	plan.MeanWait, plan.LongestWait = day.waited/max(1, day.waits), day.longest
	return &plan
}

func (h Hall) check(events []*event.Event) error {
	open := 0
	for at, e := range events {
		for i := range e.Matches {
			if e.Matches[i].IsOpen() && !slices.Contains(h.Fixed, at) {
				open++
			}
		}
	}
	switch {
	case open > MaxMatches:
		return fault.New("courts.too_many_matches", "count", open, "most", MaxMatches)
	case len(h.Courts) == 0 || len(h.Courts) > MaxCourts:
		return fault.New("courts.how_many", "most", MaxCourts)
	case len(h.Sessions) == 0 || !InOrder(h.Sessions):
		return fault.New("courts.bad_hours")
	}
	return nil
}

// A planner holds what all its attempts share.
type planner struct {
	Hall
	hours   hours
	before  *Queue // as it stands when the plan begins
	free    []Time // by court, when it is first free
	todo    []int  // the jobs to be planned, each after its feeders
	minutes []Time // by job
	tail    []Time // by job, the least time from its start to the end of all that it feeds
	goal    Time   // an end that is early enough

	committed *commitments  // nil unless a fixed event has matches to come
	reserved  *reservations // nil unless a court is reserved
	wishes    []wish        // by job; nil in a plan, which gives out the courts itself
	runsOver  bool          // a match may start although it will not end before a break

	queue Queue // the attempts' working copy
	looks int   // how many waiting matches they have looked at
}

func (h Hall) planner(q *Queue) *planner {
	p := &planner{Hall: h, before: q, hours: hours(h.Sessions).since(h.From), free: make([]Time, len(h.Courts))}
	for j, job := range q.jobs {
		p.minutes = append(p.minutes, Time(h.Minutes(q.events[job.ref.Event], q.match(j))))
	}
	return p
}

func (p *planner) closing() Time { return p.Sessions[len(p.Sessions)-1].Close }

// measure lists what is to be planned, and finds the tails.
func (p *planner) measure() {
	q := p.before
	p.todo = slices.DeleteFunc(slices.Clone(q.sorted), func(j int) bool {
		return !q.jobs[j].open || q.states[j].booked || p.isFixed(j)
	})
	p.tail = make([]Time, len(q.jobs))
	for _, j := range slices.Backward(p.todo) {
		for _, follower := range q.jobs[j].followers {
			if p.tail[follower] > 0 {
				p.tail[j] = max(p.tail[j], q.rest+p.tail[follower])
			}
		}
		p.tail[j] += p.minutes[j]
	}
}

// write enters the slots on copies of the events.
func (p *planner) write(plan *Plan) {
	for _, e := range p.before.events {
		plan.Events = append(plan.Events, e.Clone())
	}
	lastCall := max(p.closing(), p.Sessions[len(p.Sessions)-1].Open.Midnight()+Day)
	for _, slot := range plan.Slots {
		m := &plan.Events[slot.Event].Matches[slot.Match]
		if slot.Start >= lastCall {
			m.Date, m.Time, m.Court = event.Date{}, event.Clock{}, ""
			plan.Left = append(plan.Left, slot.Ref)
			continue
		}
		m.Date, m.Time, m.Court = cmp.Or(slot.Start.Date(), m.Date), slot.Start.Clock(), slot.Court
	}
	plan.Slots = plan.Slots[:len(plan.Slots)-len(plan.Left)]
	tooLate := func(d Delay) bool { return d.At >= lastCall }
	plan.Gaps, plan.Risks = slices.DeleteFunc(plan.Gaps, tooLate), slices.DeleteFunc(plan.Risks, tooLate)
}
