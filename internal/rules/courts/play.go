package courts

import "slices"

// A day is how one order of the matches turns out.
type day struct {
	end     Time
	waits   int // how often somebody comes back on court
	waited  int // for how long in all, beyond their rest
	longest int
	tedium  int // like waited, with long waits counting for more
}

// play runs the hall: whenever a court is free, it goes to the first match in
// order that need not wait. If plan is not nil, the slots and gaps go into it.
func (p *planner) play(order []int, plan *Plan) day {
	p.queue.copyFrom(p.before)
	free, waiting, sessions := slices.Clone(p.free), slices.Clone(order), p.hours
	d := day{end: max(p.hours[0].Open, slices.Max(free))}

	for now := sessions[0].Open; len(waiting) > 0 && now != never; {
		soonest, closes := never, never
		if len(sessions) > 1 {
			soonest, closes = sessions[1].Open, sessions[0].Close
		}
		var gap Delay
		waiting, gap = p.fill(now, closes, waiting, free, &d, plan)
		if gap.Wait.Reason != "" {
			soonest = min(soonest, gap.Wait.Until)
			if plan != nil {
				plan.Gaps = append(plan.Gaps, gap)
			}
		}
		for _, t := range free {
			if t > now {
				soonest = min(soonest, t)
			}
		}
		now = soonest
		if len(sessions) > 1 && now >= closes { // nothing starts in a break
			now = max(now, sessions[1].Open)
		}
		if len(sessions) > 1 && now >= sessions[1].Open {
			sessions = sessions[1:]
		}
	}
	return d
}

// fill starts matches on the courts that are free now, and returns those that
// still wait. If a court stays empty, the gap has the wait that ends first.
func (p *planner) fill(now, closes Time, waiting []int, free []Time, d *day, plan *Plan) ([]int, Delay) {
	q, gap, kept := &p.queue, Delay{At: now, Wait: Wait{Until: never}}, waiting[:0]
	anyFree := func() bool { return slices.Min(free) <= now }
	hasCourt := anyFree()
	for i, j := range waiting {
		if !hasCourt {
			return append(kept, waiting[i:]...), Delay{}
		}
		p.looks++
		ref, end := q.jobs[j].ref, now+p.minutes[j]
		if end > closes && !p.runsOver || q.states[j].unbooked > 0 {
			kept = append(kept, j)
			continue
		}
		court, wait := -1, q.Wait(ref, now)
		if wait.Reason == "" {
			court, wait = p.courtFor(j, now, free)
		}
		if court < 0 {
			kept = append(kept, j)
			if wait.Reason != "" && wait.Until < gap.Wait.Until {
				gap.Match, gap.Wait = ref, wait
			}
			continue
		}
		p.countWaits(j, now, d)
		if plan != nil {
			plan.Slots = append(plan.Slots, Slot{ref, now, end, p.Courts[court]})
			if risk := q.wait(ref, now, true); risk.Reason != "" {
				plan.Risks = append(plan.Risks, Delay{now, ref, risk})
			}
		}
		q.Book(ref, end)
		free[court], d.end = end, max(d.end, end)
		hasCourt = anyFree()
	}
	if !hasCourt {
		return kept, Delay{}
	}
	return kept, gap
}

// courtFor returns the free court that a match takes now. If none will do, it
// returns -1, and a wait unless the match only needs its own court to be free.
func (p *planner) courtFor(j int, now Time, free []Time) (int, Wait) {
	isOpenToIt := func(court int) bool { return free[court] <= now && p.mayTake(&p.queue, j, court, now) }
	if p.committed != nil {
		return p.committed.courtFor(j, now, now+p.minutes[j], isOpenToIt)
	}
	if p.wishes != nil {
		switch w := p.wishes[j]; {
		case w.only && free[w.court] > now:
			return -1, Wait{}
		case w.only, w.court >= 0 && isOpenToIt(w.court):
			return w.court, Wait{}
		}
	}
	for court := range free {
		if isOpenToIt(court) {
			return court, Wait{}
		}
	}
	return -1, Wait{}
}

// countWaits adds for how long each side of a match that starts now has waited
// for it, while the hall was open.
func (p *planner) countWaits(j int, now Time, d *day) {
	q := &p.queue
	job := &q.jobs[j]
	for _, id := range q.match(j).Sides {
		last := q.states[j].fed
		if people := q.members[job.ref.Event][id]; len(people) > 0 {
			last = 0
			if t := q.turnOf(claim{people[0], sure}, job.ref.Event); t != nil {
				last = t.end
			}
		}
		if last > 0 {
			wait := p.hours.elapsed(now) - p.hours.elapsed(last+q.rest)
			d.waits, d.waited, d.longest = d.waits+1, d.waited+wait, max(d.longest, wait)
			d.tedium += wait + wait*wait/longWait
		}
	}
}
