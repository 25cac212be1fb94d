package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/prospects"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/terminal"
)

// runBrackets answers if all that is asked about is played in a bracket, and reports whether it is.
func (l *outlookRun) runBrackets() (done bool, err error) {
	if len(l.whatIfs) > 0 || l.top > 0 || l.witness != "" || l.simulation.Model != "" {
		return false, nil // the outlook of a table says that a bracket has none of these
	}
	events, entry := l.events, event.Nobody
	if l.entry != "" {
		var e *event.Event
		e, entry, err = settings.Find(l.events, l.entry)
		if err != nil {
			return false, atFlag("--for", err)
		}
		events = []*event.Event{e}
	}
	var ranked []*system.Outcome
	for _, e := range events {
		o, err := stages.RankBracket(e, l.book, standings.Options{Stage: l.options.Stage, AfterRound: l.options.AfterRound})
		if err != nil || o == nil {
			return false, l.within(err).Err()
		}
		ranked = append(ranked, o)
	}
	for _, o := range ranked {
		l.warn(l.within(o.Warnings.Err()))
	}
	if entry != event.Nobody {
		return true, l.printOpponents(ranked[0], entry)
	}
	return true, l.printBrackets(ranked, prospects.BracketPlaces(ranked, locale.English.Word), l.openPlaces)
}

func (l *outlookRun) printBrackets(ranked []*system.Outcome, table records.Table, text func(*terminal.Page, *system.Outcome)) error {
	table.Fields = append([]records.Field{{Name: "rules", Value: l.book.Name}}, table.Fields...)
	view := &standingsView{app: l.app, loaded: l.loaded, options: standings.Options{AfterRound: l.options.AfterRound}}
	return l.out.print(table, func(page *terminal.Page) {
		for _, o := range ranked {
			view.preamble(page, o.Report)
			page.Gap()
			text(page, o)
			page.Gap()
			page.Paragraph(0, l.say("outlook.bracket.assumption"))
		}
	})
}

func (l *outlookRun) openPlaces(page *terminal.Page, o *system.Outcome) {
	grid := terminal.Grid{Columns: []terminal.Column{
		{Title: l.say("standings.column.name")},
		{Title: l.say("outlook.column.best"), Right: true}, {Title: l.say("outlook.column.worst"), Right: true}, {},
	}}
	for _, p := range o.Bracket.Outlook().Prospects() {
		grid.Add(o.Event.Entry(p.Entry).Name, strconv.Itoa(p.Best), strconv.Itoa(p.Worst), l.lang.Word(p.Reached))
	}
	page.Grid(grid)
}

func (l *outlookRun) printOpponents(o *system.Outcome, entry event.EntryID) error {
	outlook := o.Bracket.Outlook()
	all := outlook.Prospects()
	at := slices.IndexFunc(all, func(p knockout.Prospect) bool { return p.Entry == entry })
	if at < 0 {
		return atFlag("--for", fault.New("outlook.bracket.not_in"))
	}
	meetings := outlook.Meetings(entry)
	text := func(page *terminal.Page, o *system.Outcome) {
		page.Heading(l.lang.Word(all[at].Describe(o.Event)))
		f := fixtures{app: l.app, event: o.Event}
		for _, m := range meetings {
			names := make([]string, len(m.Opponents))
			for i, side := range m.Opponents {
				names[i] = f.side(side)
			}
			page.Paragraph(2, strings.ToLower(l.lang.Word(m.Round))+": "+strings.Join(names, ", "))
		}
	}
	return l.printBrackets([]*system.Outcome{o}, prospects.Opponents(o.Event, all[at], meetings, locale.English.Word), text)
}
