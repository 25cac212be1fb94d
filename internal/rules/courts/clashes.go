package courts

import (
	"cmp"
	"slices"
)

// clashes names, by job, somebody who is or may be needed in another match at the job's
// planned time. No plan has a clash, but a substitute or a time set by hand can bring one.
func (p *planner) clashes() []string {
	q := p.before
	type need struct {
		job    int
		chance chance
	}
	found := make([]string, len(q.jobs))
	needs := make([][]need, len(q.names))
	timed := slices.DeleteFunc(slices.Clone(p.todo), func(j int) bool { return !q.match(j).Time.Known })
	starts, ends := make([]Time, len(q.jobs)), make([]Time, len(q.jobs))
	for _, j := range timed {
		starts[j] = p.start(j)
		ends[j] = starts[j] + Time(p.Minutes(q.events[q.jobs[j].ref.Event], q.match(j))) // as planned, whatever the pace
	}
	slices.SortStableFunc(timed, func(a, b int) int { return cmp.Compare(starts[a], starts[b]) })
	for _, j := range timed {
		job := &q.jobs[j]
		for _, c := range job.claims {
			running := slices.DeleteFunc(needs[c.person], func(n need) bool { return ends[n.job] <= starts[j] })
			for _, n := range running {
				other := q.jobs[n.job].ref
				areAlternatives := other.Event == job.ref.Event && max(c.chance, n.chance) != sure
				if !areAlternatives && !q.areOfOneTie(j, n.job) {
					found[n.job], found[j] = q.names[c.person], q.names[c.person]
				}
			}
			needs[c.person] = append(running, need{j, c.chance})
		}
	}
	return found
}
