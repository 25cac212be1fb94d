package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/terminal"
)

func (p *planning) text(page *terminal.Page) {
	plan := p.plan
	if len(plan.InPlay) > 0 {
		page.Heading(p.say("plan.in_play"))
		page.Grid(p.slotGrid(plan.InPlay))
	}
	if len(plan.Slots)+len(plan.Left) == 0 {
		page.Gap()
		page.Line(terminal.Plain, p.say("plan.nothing"))
		return
	}
	for slots := plan.Slots; len(slots) > 0; {
		day, count := slots[0].Start.Midnight(), 0
		for count < len(slots) && slots[count].Start.Midnight() == day {
			count++
		}
		page.Heading(p.say("plan.title", "date", day.Date()))
		page.Grid(p.slotGrid(slots[:count]))
		slots = slots[count:]
	}
	if p.explain {
		p.listDelays(page, p.say("plan.gaps"), plan.Gaps)
		p.listDelays(page, p.say("plan.possible_clashes"), plan.Risks)
	}

	page.Gap()
	page.Line(terminal.Plain, p.say("plan.summary", "count", len(plan.Slots)+len(plan.Left), "courts", len(p.hall.Courts),
		"minutes", p.lengthsText(), "rest", p.hall.Rest))
	page.Line(terminal.Plain, p.say("plan.ends", "end", p.moment(plan.End), "bound", p.moment(plan.Bound)))
	if plan.LongestWait > 0 {
		page.Line(terminal.Plain, p.say("plan.waits", "mean", plan.MeanWait, "longest", span(plan.LongestWait)))
	}
}

// slotGrid gives each time once, and leaves out the columns that would be empty.
func (p *planning) slotGrid(slots []courts.Slot) terminal.Grid {
	var rows [][]string
	for i, slot := range slots {
		e, m := p.match(slot.Ref)
		row := []string{m.Time.String(), slot.Court, e.Name, p.round(m), p.side(e, m, event.Home), p.side(e, m, event.Away)}
		if i > 0 && slots[i-1].Start == slot.Start {
			row[0] = ""
		}
		rows = append(rows, row)
	}
	grid := terminal.Grid{Rows: make([][]terminal.Cell, len(rows))}
	for at, column := range []string{"time", "court", "event", "match", "home", "away"} {
		if slices.ContainsFunc(rows, func(row []string) bool { return row[at] != "" }) {
			grid.Columns = append(grid.Columns, terminal.Column{Title: p.say("plan.column." + column)})
			for i, row := range rows {
				grid.Rows[i] = append(grid.Rows[i], terminal.Cell{Text: row[at]})
			}
		}
	}
	return grid
}

func (p *planning) listDelays(page *terminal.Page, heading string, delays []courts.Delay) {
	if len(delays) == 0 {
		return
	}
	grid := terminal.Grid{Columns: make([]terminal.Column, 2)}
	for _, d := range delays {
		grid.Add(p.moment(d.At), p.say("plan.wait."+string(d.Wait.Reason),
			"match", p.title(d.Match), "other", p.title(d.Wait.For), "name", d.Wait.Person, "until", d.Wait.Until.Clock()))
	}
	page.Heading(heading)
	page.Grid(grid)
}

func (p *planning) match(ref courts.Ref) (*event.Event, *event.Match) {
	e := p.plan.Events[ref.Event]
	return e, &e.Matches[ref.Match]
}

// round says where a match stands in its event: "group A, round 2", or a knockout's "QF1".
func (p *planning) round(m *event.Match) string {
	var parts []string
	if m.Group != "" {
		parts = append(parts, p.say("plan.group", "name", m.Group))
	}
	if m.ID != "" {
		parts = append(parts, m.ID)
	} else if m.Round > 0 {
		parts = append(parts, p.say("plan.round", "number", m.Round))
	}
	return strings.Join(parts, ", ")
}

// title names a match in a sentence.
func (p *planning) title(ref courts.Ref) string {
	e, m := p.match(ref)
	sides := p.say("plan.versus", "home", p.side(e, m, event.Home), "away", p.side(e, m, event.Away))
	return strings.TrimSpace(e.Name + " " + cmp.Or(m.ID, sides))
}

func (p *planning) side(e *event.Event, m *event.Match, side event.Side) string {
	return fixtures{app: p.app, event: e}.side(knockout.Side{Entry: m.Sides[side], Feed: m.Feeds[side]})
}

// lengthsText gives "20", or "20 (knockout 35)".
func (p *planning) lengthsText() phrase.Phrase {
	var general int
	var others []phrase.Phrase
	for _, l := range p.lengths {
		if l.of == "" {
			general = l.minutes
		} else {
			others = append(others, phrase.New("plan.length_of", "name", l.of, "minutes", l.minutes))
		}
	}
	return phrase.New("plan.lengths", "minutes", general, "others", others)
}

// moment gives the day too, unless it is that of the only opening.
func (p *planning) moment(t courts.Time) string {
	sessions := p.hall.Sessions
	switch first := sessions[0].Open.Midnight(); {
	case t.Midnight() == first && sessions[len(sessions)-1].Open.Midnight() == first:
		return t.Clock().String()
	case first == 0:
		return p.say("plan.later_day", "time", t.Clock(), "day", int(t/courts.Day)+1)
	}
	return t.Date().String() + " " + t.Clock().String()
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
