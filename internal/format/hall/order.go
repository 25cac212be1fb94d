package hall

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// An Order is an order of play, with the hall that it was made for.
type Order struct {
	*courts.Plan
	Hall     *Hall
	Warnings fault.List
	Unseen   []string // the events that will go on with matches that the plan could not have
}

// Plan is like [courts.Hall.Plan]. Its warnings say what the organiser
// should know before pinning the plan up.
func (h *Hall) Plan(events []*event.Event) (*Order, error) {
	plan, err := h.Hall.Plan(events)
	if err != nil {
		return nil, err
	}
	o := &Order{Plan: plan, Hall: h}
	if closing := h.Sessions[len(h.Sessions)-1].Close; plan.Overrun > 0 && len(plan.Slots)+len(plan.Left) > 0 {
		o.Warnings.Add(fault.Place{}, "plan.overrun", "late", span(plan.Overrun), "closing", closing.Clock(),
			"least", span(int(max(0, plan.Bound-closing))))
	}
	if len(plan.Left) > 0 {
		o.Warnings.Add(fault.Place{}, "plan.left", "count", len(plan.Left))
	}
	if len(plan.Risks) > 0 {
		o.Warnings.Add(fault.Place{}, "plan.risks", "count", len(plan.Risks))
	}
	return o, nil
}

// Match returns a match as it is planned, and its event.
func (o *Order) Match(ref courts.Ref) (*event.Event, *event.Match) {
	e := o.Events[ref.Event]
	return e, &e.Matches[ref.Match]
}

// Summary says what was planned, when play ends, and how long players wait.
func (o *Order) Summary() []phrase.Phrase {
	lines := []phrase.Phrase{
		phrase.New("plan.summary", "count", len(o.Slots)+len(o.Left), "courts", len(o.Hall.Courts), "minutes", o.lengths(), "rest", o.Hall.Rest),
		phrase.New("plan.ends", "end", o.Moment(o.End), "bound", o.Moment(o.Bound)),
	}
	if len(o.Unseen) > 0 {
		lines = append(lines, phrase.New("plan.unseen", "events", o.Unseen))
	}
	if o.LongestWait > 0 {
		lines = append(lines, phrase.New("plan.waits", "mean", o.MeanWait, "longest", span(o.LongestWait)))
	}
	return lines
}

// lengths gives "20", or "20 (knockout 35)", and what other formats take.
func (o *Order) lengths() phrase.Phrase {
	var others []phrase.Phrase
	for _, l := range o.Hall.Lengths {
		if l.Of != "" {
			others = append(others, phrase.New("plan.length_of", "name", l.Of, "minutes", l.Minutes))
		}
	}
	told := map[string]bool{}
	for _, slot := range o.Slots {
		e, m := o.Match(slot.Ref)
		minutes := o.Hall.Minutes(e, m)
		if minutes == o.Hall.Lengths.Minutes(e, m, 1) {
			continue
		}
		length := phrase.New("plan.length_of", "name", o.Hall.notations[e.Name].For(e, m).Scoring.String()+":", "minutes", minutes)
		if !told[length.String()] {
			others, told[length.String()] = append(others, length), true
		}
	}
	return phrase.New("plan.lengths", "minutes", o.Hall.Lengths.General(), "others", others)
}

// Moment words a time. It gives the day too, unless that is the hall's only one.
func (o *Order) Moment(t courts.Time) phrase.Phrase {
	date := t.Date()
	switch first, last := o.Hall.days(); {
	case t.Midnight() == first && last == first:
		date = event.Date{}
	case first == 0:
		return phrase.New("plan.later_day", "time", t.Clock(), "day", int(t/courts.Day)+1)
	}
	return phrase.New("plan.moment", "date", date, "time", t.Clock())
}

// Why words one of the plan's gaps or risks.
func (o *Order) Why(d courts.Delay) phrase.Phrase {
	return phrase.New("plan.wait."+string(d.Wait.Reason), "match", Title(o.Match(d.Match)), "other", Title(o.Match(d.Wait.For)),
		"name", d.Wait.Person, "until", d.Wait.Until.Clock())
}

// Title names a match among those of several events.
func Title(e *event.Event, m *event.Match) phrase.Phrase {
	side := func(s event.Side) any {
		if m.Sides[s] == event.Nobody {
			return knockout.Awaited(m.Feeds[s])
		}
		return e.Entry(m.Sides[s]).Name
	}
	return phrase.New("plan.match", "event", e.Name, "id", m.ID, "home", side(event.Home), "away", side(event.Away))
}

// Round says where a match stands in its event: "group A, round 2", or a knockout's "QF1".
func Round(m *event.Match) phrase.Phrase {
	if m.Extra != "" {
		return m.Extra.Title()
	}
	if m.Group == "" && m.ID == "" && m.Round == 0 {
		return phrase.Phrase{}
	}
	return phrase.New("plan.round", "group", m.Group, "id", m.ID, "round", m.Round)
}

// span words a number of minutes. Of none it says nothing.
func span(minutes int) phrase.Phrase {
	switch {
	case minutes == 0:
		return phrase.Phrase{}
	case minutes < 60:
		return phrase.New("plan.span.minutes", "minutes", minutes)
	case minutes%60 == 0:
		return phrase.New("plan.span.hours", "hours", minutes/60)
	}
	return phrase.New("plan.span.both", "hours", minutes/60, "minutes", minutes%60)
}
