package season

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
)

var (
	until      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i) (?:to|-) | ?(?:ถึง|[–—]|\.\.+) ?`) })
	roundsList = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\d\d?(?: ?(?:-|–|to|ถึง) ?\d\d?)?(?: ?, ?\d\d?(?: ?(?:-|–|to|ถึง) ?\d\d?)?)*$`)
	})
	anyYear = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d.*\d|\d\d\d\d`) })
)

// margin is how many days before the first round and after the last still belong to the season.
const margin = 31

func isRounds(text string) bool      { return roundsList().MatchString(text) }
func looksLikeDate(text string) bool { return anyYear().MatchString(text) }

// A day counts from 1970.
type day int

func dayOf(d event.Date) day {
	return day(time.Date(d.Year, time.Month(d.Month), d.Day, 0, 0, 0, 0, time.UTC).Unix() / 86400)
}

func (d day) date() event.Date {
	t := time.Unix(int64(d)*86400, 0).UTC()
	return event.Date{Year: t.Year(), Month: int(t.Month()), Day: t.Day()}
}

// settleOrder learns from all dates of a file whether the day or the month comes first.
func (r *reader) settleOrder(list []Statement) {
	var texts []string
	var places []fault.Place
	for _, s := range list {
		for _, text := range items(until().ReplaceAllString(strings.Join(s.texts(), ","), ",")) {
			texts, places = append(texts, text), append(places, s.Place)
		}
	}
	if order, doubt := dates.Settle(texts); r.order == "" {
		r.order = order
		if doubt >= 0 {
			r.faults.Add(places[doubt], "plan.date_order", "text", texts[doubt])
		}
	}
}

// spans reads a list of dates and of ranges of dates, and of months if they are allowed.
func (r *reader) spans(text string, withMonths bool) (spans [][2]day) {
	for list := items(text); len(list) > 0; {
		span, used := r.firstSpan(list)
		if used == 0 && withMonths {
			if months, used := r.firstMonths(list); used > 0 {
				spans, list = append(spans, months...), list[used:]
				continue
			}
		}
		if used == 0 {
			r.fail(fault.New("common.not_a_date", "text", list[0]))
			return nil
		}
		if span[1] < span[0] {
			r.fail(fault.New("season.backwards", "text", list[0]))
			return nil
		}
		spans, list = append(spans, span), list[used:]
	}
	return spans
}

// firstSpan takes as many items as it needs, since "Saturday, March 6, 2027" has commas.
func (r *reader) firstSpan(list []string) (span [2]day, used int) {
	for used = 1; used <= min(len(list), 5); used++ {
		ends := until().Split(strings.Join(list[:used], ", "), 2)
		first, _, okFirst := dates.Parse(ends[0], r.order)
		last, _, okLast := dates.Parse(ends[len(ends)-1], r.order)
		if okFirst && okLast && first.Month > 0 && last.Month > 0 {
			return [2]day{dayOf(first), dayOf(last)}, used
		}
	}
	return span, 0
}

// roundDates adds the dates of rounds. A range has one every week.
func (r *reader) roundDates(s Statement) {
	for _, span := range r.spans(strings.Join(s.texts(), ","), false) {
		switch last := len(r.Dates) - 1; {
		case (span[1]-span[0])%7 != 0:
			r.fail(fault.New("season.not_weekly", "first", span[0].date(), "last", span[1].date()))
		case last >= 0 && span[0] <= dayOf(r.Dates[last]):
			r.fail(fault.New("season.not_rising", "date", span[0].date(), "before", r.Dates[last]))
		}
		for d := span[0]; d <= span[1] && len(r.Dates) < 1000; d += 7 {
			r.Dates = append(r.Dates, d.date())
		}
	}
}

// between returns the rounds from one day to another.
func (r *reader) between(first, last day) (set calendar.Set) {
	for round, date := range r.Dates {
		if d := dayOf(date); first <= d && d <= last {
			set |= calendar.SetOf(round)
		}
	}
	return set
}

func (d *draft) when(p Part) {
	switch {
	case p.Label == rounds && (d.shape.Before || d.shape.After):
		d.fail(fault.New("season.cup_date", "text", p.Text))
	case p.Label == rounds:
		d.roundNumbers(p.Text)
	case len(d.Dates) == 0:
		d.fail(fault.New("season.no_dates", "text", p.Text))
	default:
		for _, span := range d.spans(p.Text, true) {
			d.span(span)
		}
		if len(d.When) == 0 || !isRounds(d.When[0]) {
			return
		}
	}
	d.When = []string{wishes.Spans(d.Rounds)} // one text cannot hold both rounds and dates
	d.Periods = nil
}

func (d *draft) roundNumbers(text string) {
	for item := range strings.SplitSeq(text, ",") {
		ends := strings.SplitN(until().ReplaceAllString(item, "-"), "-", 2)
		first, err := hall.ReadNumber(ends[0], 1, d.League.Rounds())
		last, errLast := hall.ReadNumber(ends[len(ends)-1], first, d.League.Rounds())
		if err != nil || errLast != nil {
			d.fail(fault.New("season.no_such_round", "text", strings.TrimSpace(item), "rounds", d.League.Rounds()))
			return
		}
		d.Rounds |= calendar.Below(last) &^ calendar.Below(first-1)
	}
}

func (d *draft) span(span [2]day) {
	start, end := d.Dates[0], d.Dates[len(d.Dates)-1]
	if at := slices.IndexFunc(span[:], func(x day) bool { return x < dayOf(start)-margin || x > dayOf(end)+margin }); at >= 0 {
		d.fail(fault.New("season.outside", "date", span[at].date(), "first", start, "last", end))
		return
	}
	earlier, later := d.between(dayOf(start), span[0]-1), d.between(span[1]+1, dayOf(end))
	var found calendar.Set
	if d.shape.Before && earlier != 0 {
		found |= calendar.SetOf(earlier.Last())
	}
	if d.shape.After && later != 0 {
		found |= calendar.SetOf(later.First())
	}
	if !d.shape.Before && !d.shape.After {
		found = d.between(span[0], span[1])
	}
	d.When = append(d.When, span[0].date().String())
	if span[1] > span[0] {
		d.When[len(d.When)-1] += " – " + span[1].date().String()
	}
	d.Periods = append(d.Periods, wishes.Period{First: span[0].date(), Last: span[1].date()})
	d.Rounds |= found
	switch {
	case found != 0:
	case earlier == 0 || later == 0:
		d.fail(fault.New("season.outside", "date", span[0].date(), "first", start, "last", end))
	default:
		d.fail(fault.New("season.no_round_then", "date", span[0].date(), "before", d.Dates[earlier.Last()], "after", d.Dates[later.First()]))
	}
}
