package wishes

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/calendar"
)

// A Redating is what a round's new date does to its matches.
type Redating struct {
	From    event.Date    // the day that the round had, if any
	Moving  []event.Match // those on that day or on none, with the free rounds
	Staying []event.Match // those that have a day of their own
}

// Redate returns what becomes of a round's matches when its date goes from old, which
// may be unknown, to another. A match that has begun or ended is in neither list.
func Redate(round []event.Match, old, date event.Date) Redating {
	r := Redating{From: dayOfRound(round, old, date)}
	for _, m := range round {
		switch {
		case hasBegun(&m), m.Date == date:
		case m.Date == r.From, !m.Date.IsDay():
			r.Moving = append(r.Moving, m)
		case !m.IsBye():
			r.Staying = append(r.Staying, m)
		}
	}
	return r
}

func hasBegun(m *event.Match) bool {
	return m.Result.Kind != event.Pending && m.Result.Kind != event.Postponed
}

// dayOfRound returns the first of the likely days that has a match, or else the day that has most.
func dayOfRound(round []event.Match, likely ...event.Date) (day event.Date) {
	count := map[event.Date]int{}
	for _, m := range round {
		if m.IsBye() || !m.Date.IsDay() {
			continue
		}
		count[m.Date]++
		if count[m.Date] > count[day] {
			day = m.Date
		}
	}
	if at := slices.IndexFunc(likely, func(d event.Date) bool { return count[d] > 0 }); at >= 0 {
		return likely[at]
	}
	return day
}

// FollowDates moves the matches of each round that has none on its date. It is for a
// sheet that was made when the league had other dates, and returns how many have moved.
func (f *Fixtures) FollowDates() (moved int) {
	for round, date := range f.league.Dates {
		games := slices.DeleteFunc(slices.Clone(f.Games), func(g calendar.Game) bool { return g.Round != round })
		var matches []event.Match
		for _, g := range games {
			matches = append(matches, *f.matches[f.key(g)])
		}
		r := Redate(matches, event.Date{}, date)
		for _, g := range games {
			m := *f.matches[f.key(g)]
			if slices.ContainsFunc(r.Moving, func(other event.Match) bool { return other.Sides == m.Sides }) {
				m.Date, m.Result = date, event.Result{}
				f.matches[f.key(g)] = &m
				delete(f.league.ownDates, g)
				moved++
			}
		}
		for club := range f.league.Clubs {
			if free := f.free[[2]int{club, round}]; free != nil && free.Date == r.From {
				redated := *free
				redated.Date = date
				f.free[[2]int{club, round}] = &redated
			}
		}
	}
	return moved
}
