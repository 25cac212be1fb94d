package cli

import (
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/terminal"
)

// position says what is looked at. After a what-if, or on request, that is the
// whole table.
func (l *outlookRun) position(page *terminal.Page, s *sight) {
	view := &standingsView{app: l.app, loaded: l.loaded, options: standings.Options{AfterRound: l.options.AfterRound}}
	if len(s.supposed) == 0 && !l.options.Explain && len(l.show) == 0 {
		view.preamble(page, s.Report)
		return
	}
	l.supposing(page, s)
	view.ranked = []ranking.Standings{{Outcome: &system.Outcome{Report: s.Report}, Book: l.book}}
	view.text(page)
}

func (l *outlookRun) supposing(page *terminal.Page, s *sight) {
	if len(s.supposed) > 0 {
		page.Heading(l.say("outlook.supposing"))
		page.Grid(l.results(s, s.supposed))
	}
}

func (l *outlookRun) results(s *sight, results []outlook.Supposition) terminal.Grid {
	grid := terminal.Grid{Indent: 2, Columns: make([]terminal.Column, 4)}
	for _, r := range results {
		m, round := &s.Report.Event.Matches[r.Match], ""
		if m.Round > 0 {
			round = l.say("explain.round", "round", m.Round)
		}
		names := s.Report.Event.Names(m.Sides[:])
		grid.Add(round, names[event.Home], names[event.Away], l.book.Notation.Write(r.Result))
	}
	return grid
}

func (l *outlookRun) placesText(page *terminal.Page, s *sight) {
	for t, table := range s.Tables {
		page.Gap()
		if table.Group != "" {
			page.Heading(l.groupTitle(table.Group))
		}
		g := &tableGrid{rows: s.Report.Tables[t].Rows[:len(table.Prospects)]}
		g.Rows = make([][]terminal.Cell, len(g.rows))
		column := func(title string, text func(p *outlook.Prospect) string) {
			g.add(terminal.Column{Title: title, Right: true}, func(i int) terminal.Cell { return terminal.Cell{Text: text(&table.Prospects[i])} })
		}
		g.figures(ranking.Column{Title: l.say("standings.column.rank"), Cell: ranking.Rank})
		g.words(l.say("standings.column.name"), l.rowNames(s.Report.Event))
		if s.RanksByWins() {
			g.figures(ranking.Column{Title: l.say("standings.column.won"), Cell: func(row standings.Row) string { return row.SortKey.String() }})
		}
		g.figures(ranking.Column{Title: l.say("outlook.column.points"), Cell: func(row standings.Row) string { return row.Points.String() }})
		column(l.say("outlook.column.left"), func(p *outlook.Prospect) string { return strconv.Itoa(p.Left) })
		column(l.say("outlook.column.best"), func(p *outlook.Prospect) string { return p.Best.String() })
		column(l.say("outlook.column.worst"), func(p *outlook.Prospect) string { return p.Worst.String() })
		for _, band := range l.bands(s, table) {
			column(l.lang.Word(band.Phrase()), func(p *outlook.Prospect) string {
				if band.From == table.First && s.OnlyLater(p, band.To) {
					return l.say("outlook.not_yet")
				}
				return s.Forecast.Chance(p.Entry, band.From, band.To).String()
			})
		}
		if slices.ContainsFunc(table.Prospects, func(p outlook.Prospect) bool { return p.Verdict != "" }) {
			g.add(terminal.Column{Title: l.say("outlook.column.decided")}, func(i int) terminal.Cell {
				return terminal.Cell{Text: l.lang.Word(table.Prospects[i].Verdict.Phrase()), Style: terminal.Bold}
			})
		}
		page.Grid(g.Grid)
	}
}

// bands returns the places whose chances a table shows: each, if there is room.
func (l *outlookRun) bands(s *sight, table outlook.Table) (bands []outlook.Band) {
	const widest = 8
	if s.Forecast == nil || len(table.Prospects) == 0 {
		return nil
	}
	if len(table.Prospects) <= widest {
		for place := table.First; place <= table.Last(); place++ {
			bands = append(bands, outlook.Band{From: place, To: place})
		}
	}
	for _, band := range append(s.Bands(table), outlook.Band{From: table.First, To: l.top}) {
		if band.From <= band.To && !slices.Contains(bands, band) {
			bands = append(bands, band)
		}
	}
	return bands
}

func (l *outlookRun) needsText(page *terminal.Page, needs *outlook.Needs, p outlook.Prospect) {
	page.Heading(l.lang.Word(needs.Goal))
	for _, sentence := range needs.Sentences {
		page.Paragraph(2, l.lang.Word(sentence.Says))
		for _, c := range sentence.Cases {
			page.Paragraph(4, "- "+l.lang.Word(c))
		}
	}
	page.Gap()
	page.Paragraph(0, l.say("outlook.limits", "best", p.Best, "worst", p.Worst))
}

// notes says what the answers rest on, and what would make them better.
func (l *outlookRun) notes(page *terminal.Page, s *sight) {
	page.Gap()
	if count := outlook.Unproved(s.Tables); count > 0 {
		page.Paragraph(0, l.say("outlook.unproved", "count", count)+" "+l.say("outlook.more_time"))
	}
	for i, assumption := range s.Assumptions {
		page.Paragraph(0, l.lang.Word(assumption))
		if i == 0 && s.Cycles > 0 { // the first tells of the missing fixtures
			page.Paragraph(0, l.say("outlook.offer_complete", "cycles", s.Cycles, "more", s.Cycles+1))
		}
	}
	if s.Forecast != nil {
		page.Gap()
		for _, note := range s.Forecast.Notes {
			page.Paragraph(0, l.lang.Word(note))
		}
	}
}

// printWitness writes the sheet on which an entry has its best or worst place.
func (l *outlookRun) printWitness(s *sight, p outlook.Prospect) error {
	limit := p.Best
	if l.witness == "worst" {
		limit = p.Worst
	}
	e := s.Witness(limit)
	says := l.say("outlook.witness."+l.witness, "name", e.Entry(p.Entry).Name, "place", limit.Reached)
	if !limit.Proved() {
		says += " " + l.say("outlook.witness_unproved", "limit", limit) + " " + l.say("outlook.more_time")
	}
	if l.out.format() != asText {
		l.inform(says)
	}
	stated := settings.WithClaims(l.settingsFor(l.out), e)
	return l.out.printSheet([]*event.Event{e}, l.book.Notation, stated, func(page *terminal.Page) {
		page.Paragraph(0, says)
		page.Gap()
		page.Grid(l.results(s, slices.Concat(s.supposed, s.Suppositions(limit))))
	})
}
