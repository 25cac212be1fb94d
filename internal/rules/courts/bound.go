package courts

import (
	"cmp"
	"slices"
)

// bound returns a time before which no plan can end: the latest of
//
//   - for any t, the time that full courts need for all the matches after which
//     t minutes of further rounds and rests must follow, plus t;
//   - for any person, their matches and rests back to back;
//   - the end of what is in play.
func (p *planner) bound() Time {
	q, open, courts := p.before, p.hours[0].Open, len(p.Courts)
	bound := max(open, slices.Max(p.free))

	after := func(j int) Time { return p.tail[j] - p.minutes[j] }
	jobs := slices.SortedFunc(slices.Values(p.todo), func(a, b int) int { return cmp.Compare(after(b), after(a)) })
	work, shortest := 0, never
	busy := make([]Time, len(q.names))
	for i, j := range jobs {
		work, shortest = work+int(p.minutes[j]), min(shortest, p.minutes[j])
		busiestCourt := max((work+courts-1)/courts, (i/courts+1)*int(shortest))
		bound = max(bound, p.hours.after(busiestCourt)+after(j), open+p.tail[j])

		for _, c := range q.jobs[j].claims {
			if c.chance == sure {
				busy[c.person] += p.minutes[j] + q.rest
				bound = max(bound, open+busy[c.person]-q.rest)
			}
		}
	}
	return bound
}
