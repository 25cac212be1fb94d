package courts

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// Objections returns every reason not to call a match to a court now, where
// [Queue.Wait] gives only the longest. Each person who is owed rest is one.
func (f Floor) Objections(events []*event.Event, ref Ref, court string) ([]Wait, error) {
	p, _, err := f.prepare(events)
	if err != nil {
		return nil, err
	}
	q := p.before
	j := q.index(ref)
	waits := append(q.restsOwed(j, f.From), f.bars(p, j)...)
	if q.states[j].unbooked > 0 {
		waits = append(waits, q.awaitedFeeder(j))
	}
	if open := p.hours[0].Open; open > f.From {
		waits = append(waits, Wait{Reason: Shut, Until: open})
	}
	if at := slices.Index(f.Courts, court); at >= 0 && f.isKeptOff(p, j, at) {
		waits = append(waits, Wait{Reason: NoCourt})
	}
	return waits, nil
}

// isKeptOff reports whether the reservations keep a match off a court now.
func (f Floor) isKeptOff(p *planner, j, court int) bool {
	if p.wishes[j] == (wish{court, true}) || p.mayTake(p.before, j, court, f.From) {
		return false
	}
	var plan Plan // the round that the court is kept for may be getting another
	p.play(f.order(p), &plan)
	return !slices.ContainsFunc(plan.Slots, func(s Slot) bool {
		return s.Ref == p.before.jobs[j].ref && s.Start == f.From && s.Court == f.Courts[court]
	})
}

// restsOwed returns the longest rest that each player of a match has yet to finish.
func (q *Queue) restsOwed(j int, now Time) (waits []Wait) {
	for _, c := range q.jobs[j].claims {
		longest := Wait{Until: now}
		for _, t := range q.turns[c.person] {
			if t.chance == sure && t.end+q.rest > longest.Until {
				longest = Wait{Resting, q.jobs[t.job].ref, q.names[c.person], t.end + q.rest}
			}
		}
		if longest.Reason != "" {
			waits = append(waits, longest)
		}
	}
	return waits
}
