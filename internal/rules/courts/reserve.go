package courts

import "slices"

// reservations are what the matches of fixed events keep from a plan.
type reservations struct {
	ofCourt [][]reservation // by court
	ofJob   [][]reservation // by job: when its players are needed elsewhere, or rest
}

type reservation struct {
	from, to Time
	match    Ref
	person   string
}

func (p *planner) isFixed(j int) bool { return slices.Contains(p.Fixed, p.before.jobs[j].ref.Event) }

// reserve finds the reservations. A player who only may get to a fixed match is
// kept free for it on the same terms as in [Queue.Wait].
func (p *planner) reserve() {
	q := p.before
	r := &reservations{make([][]reservation, len(p.Courts)), make([][]reservation, len(q.jobs))}
	type need struct {
		reservation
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
		p.reserved = r
		if court := slices.Index(p.Courts, m.Court); court >= 0 {
			r.ofCourt[court] = append(r.ofCourt[court], reservation{start, end, job.ref, ""})
		}
		for _, c := range job.claims {
			needs[c.person] = append(needs[c.person], need{reservation{start - q.rest, end + q.rest, job.ref, q.names[c.person]}, c.chance})
		}
	}
	for _, j := range p.todo {
		for _, c := range q.jobs[j].claims {
			for _, n := range needs[c.person] {
				if p.Cautious || !isFarFetched(c.chance, n.chance) {
					r.ofJob[j] = append(r.ofJob[j], n.reservation)
				}
			}
		}
	}
}

// courtFor returns a free court that a match can have from now until end, or
// -1 and the reservation that lapses first.
func (r *reservations) courtFor(j int, now, end Time, free []Time) (int, Wait) {
	inTheWay := func(all []reservation) Wait {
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
	for court, t := range free {
		if t > now {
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
