package cli

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/hall"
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
	for _, line := range plan.Summary() {
		page.Line(terminal.Plain, p.lang.Word(line))
	}
}

// slotGrid gives each time once, and leaves out the columns that would be empty. A time
// is not firm while a side is unknown.
func (p *planning) slotGrid(slots []courts.Slot) terminal.Grid {
	var rows [][]string
	above := ""
	for _, slot := range slots {
		e, m := p.plan.Match(slot.Ref)
		when := m.Time.String()
		if slices.Contains(m.Sides[:], event.Nobody) {
			when = p.say("floor.slot.about", "time", when)
		}
		row := []string{when, slot.Court, e.Name, p.lang.Word(hall.Round(m)), p.side(e, m, event.Home), p.side(e, m, event.Away)}
		if when == above {
			row[0] = ""
		}
		above = when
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
		grid.Add(p.lang.Word(p.plan.Moment(d.At)), p.lang.Word(p.plan.Why(d)))
	}
	page.Heading(heading)
	page.Grid(grid)
}

func (p *planning) side(e *event.Event, m *event.Match, side event.Side) string {
	return fixtures{app: p.app, event: e}.side(knockout.Side{Entry: m.Sides[side], Feed: m.Feeds[side]})
}
