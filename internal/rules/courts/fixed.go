package courts

import "slices"

// commitments are what the matches of fixed events keep from a plan.
type commitments struct {
	ofCourt [][]commitment // by court
	ofJob   [][]commitment // by job: when its players are needed elsewhere, or rest
}

type commitment struct {
	from, to Time
	match    Ref
	person   string
}

func (p *planner) isFixed(j int) bool { return slices.Contains(p.Fixed, p.before.jobs[j].ref.Event) }

// findCommitments lists them. A player who only may get to a fixed match is
// kept free for it on the same terms as in [Queue.Wait].
func (p *planner) findCommitments() {
	q := p.before
	r := &commitments{make([][]commitment, len(p.Courts)), make([][]commitment, len(q.jobs))}
	type need struct {
		commitment
		chance chance
	}
	needs := make([][]need, len(q.names))
	for j, job := range q.jobs {
		m, start := q.match(j), p.start(j)
		end := start + p.minutes[j]
		if !p.isFixed(j) || !m.Time.Known || q.states[j].booked || !job.open && !isPlayed(m) {
			continue
		}
		if !job.open && p.From != 0 {
			start, end = min(start, p.From), min(end, p.From)
		}
		p.committed = r
		if court := slices.Index(p.Courts, m.Court); court >= 0 {
			r.ofCourt[court] = append(r.ofCourt[court], commitment{start, end, job.ref, ""})
		}
		for _, c := range job.claims {
			needs[c.person] = append(needs[c.person], need{commitment{start, end, job.ref, q.names[c.person]}, c.chance})
		}
	}
	for _, j := range p.todo {
		for _, c := range q.jobs[j].claims {
			for _, n := range needs[c.person] {
				rest := q.restBetween(c.chance, n.chance, p.Cautious)
				r.ofJob[j] = append(r.ofJob[j], commitment{n.from - rest, n.to + rest, n.match, n.person})
			}
		}
	}
}

// courtFor returns a free court that a match can have from now until end, or
// -1 and the commitment that lapses first.
func (r *commitments) courtFor(j int, now, end Time, isOpenToIt func(court int) bool) (int, Wait) {
	inTheWay := func(all []commitment) Wait {
		for _, each := range all {
			if each.from < end && now < each.to {
				return Wait{Reserved, each.match, each.person, each.to}
			}
		}
		return Wait{}
	}
	soonest := inTheWay(r.ofJob[j])
	if soonest.Reason != "" {
		return -1, soonest
	}
	for court := range r.ofCourt {
		if !isOpenToIt(court) {
			continue
		}
		wait := inTheWay(r.ofCourt[court])
		if wait.Reason == "" {
			return court, wait
		}
		if soonest.Reason == "" || wait.Until < soonest.Until {
			soonest = wait
		}
	}
	return -1, soonest
}
