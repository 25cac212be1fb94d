package courts

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// takeStock books what is played or in play when the plan begins.
//
// A sheet does not say what is on court. A match without a result is taken to
// be if it is the last one due on its court, and was due less than two match
// lengths ago. Any other that was due is planned again, with a warning.
func (p *planner) takeStock(plan *Plan) error {
	if p.Status != nil {
		plan.InPlay = p.bookCalls(100)
		return nil
	}
	q := p.before
	var due []Slot
	for j, job := range q.jobs {
		m, start := q.match(j), p.start(j)
		switch {
		case !m.Time.Known, p.isFixed(j):
		case isPlayed(m) && p.From == 0 && start >= p.hours[0].Open:
			return q.faultOf(j, "courts.under_way", "time", m.Time)
		case isPlayed(m) && p.From == 0:
			q.Book(job.ref, min(start+p.minutes[j], p.hours[0].Open))
		case isPlayed(m):
			q.Book(job.ref, min(start+p.minutes[j], p.From))
		}
		if m.Time.Known && start < p.From && !p.isFixed(j) && (job.open || isPlayed(m)) {
			due = append(due, Slot{job.ref, start, max(start+p.minutes[j], p.From), m.Court})
		}
	}
	slices.SortStableFunc(due, func(a, b Slot) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Court, b.Court)) })
	lastStart := map[string]Time{}
	for _, slot := range due {
		lastStart[slot.Court] = slot.Start
	}
	for _, slot := range due {
		switch j := q.index(slot.Ref); {
		case !q.jobs[j].open:
		case (slot.Court == "" || slot.Start == lastStart[slot.Court]) && p.From < slot.Start+2*p.minutes[j] && p.canHaveBegun(j):
			p.leaveInPlay(slot)
			plan.InPlay = append(plan.InPlay, slot)
		default:
			plan.Overdue = append(plan.Overdue, q.faultOf(j, "courts.overdue", "time", slot.Start.Clock()))
		}
	}
	return nil
}

// start returns when the sheet says that a match starts. Where only the sheet
// or only the hours have dates, they speak of the same day.
func (p *planner) start(j int) Time {
	m, today := p.before.match(j), cmp.Or(p.From, p.hours[0].Open).Midnight()
	if m.Date.Month == 0 || today == 0 {
		return today + Time(m.Time.Minutes)
	}
	return At(m.Date, m.Time)
}

// canHaveBegun reports whether the sides of a match are named, or at least decided.
func (p *planner) canHaveBegun(j int) bool {
	return !slices.Contains(p.before.match(j).Sides[:], event.Nobody) || p.before.states[j].unbooked == 0
}

func (p *planner) leaveInPlay(slot Slot) {
	p.before.Book(slot.Ref, slot.End)
	court := slices.Index(p.Courts, slot.Court)
	if slot.Court == "" {
		court = slices.Index(p.free, slices.Min(p.free)) // it is on one of them
	}
	if court >= 0 {
		p.free[court] = max(p.free[court], slot.End)
	}
}
