package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/terminal"
)

// round writes the rows of a Swiss's round by board, with the scores before it.
func (f fixtures) round(page *terminal.Page, book *rulebook.Rulebook, round *pairing.Round, rows []event.Match) {
	scores, sides := pairing.Scores(f.event, book, round.Stage, round.Number), [2]string{"home", "away"}
	if f.notation.Traits().Colours || f.notation.Sport == nil {
		sides = [2]string{"white", "black"}
	}
	column := func(name string, right bool) terminal.Column {
		return terminal.Column{Title: f.say("pairing.column." + name), Right: right, Decimal: right}
	}
	grid := terminal.Grid{Indent: 2, Columns: []terminal.Column{column("board", true)}}
	for _, side := range sides {
		grid.Columns = append(grid.Columns, column("number", true), column(side, false), column("score", true))
	}
	if slices.ContainsFunc(rows, func(m event.Match) bool { return m.Handicap > 0 }) {
		grid.Columns = append(grid.Columns, column("handicap", true))
	}
	seat := func(id event.EntryID) []string {
		entry := f.event.Entry(id)
		if f.event.Stages[round.Stage-1].Traits().Graded {
			return []string{strconv.Itoa(entry.NumberIn(round.Stage)), entry.Name + " " + entry.Grade.String(), scores[id].String()}
		}
		return []string{strconv.Itoa(entry.NumberIn(round.Stage)), entry.Name, scores[id].String()}
	}
	for i, m := range rows {
		if m.IsBye() {
			grid.Add(slices.Concat([]string{""}, seat(m.Sides[event.Home]), []string{"", f.lang.Word(pairing.DescribeBye(&m.Result))})...)
			continue
		}
		row := slices.Concat([]string{strconv.Itoa(i + 1)}, seat(m.Sides[event.Home]), seat(m.Sides[event.Away]))
		if m.Handicap > 0 {
			row = append(row, strconv.Itoa(m.Handicap))
		}
		grid.Add(row...)
	}
	page.Heading(f.lang.Word(pairing.Title(f.event, book, round.Stage, round.Number)))
	page.Grid(grid)
}

// seat gives the cells of one side of a board for programs.
func (p *pairer) seat(id event.EntryID) (number, name any) {
	if id == event.Nobody {
		return nil, nil
	}
	return p.event.Entry(id).NumberIn(p.stage), p.event.Entry(id).Name
}

func (p *pairer) boards() records.Table {
	columns := []string{"white", "black", "board", "white_name", "black_name"}
	if p.event.Stages[p.stage-1].Traits().Graded {
		columns = append(columns, "handicap")
	}
	var rows [][]any
	for i, m := range p.round.Rows()[:len(p.round.Boards)] {
		row := []any{nil, nil, i + 1, nil, nil, m.Handicap}
		row[0], row[3] = p.seat(m.Sides[event.Home])
		row[1], row[4] = p.seat(m.Sides[event.Away])
		if m.IsBye() {
			row[2], row[5] = nil, nil
		}
		rows = append(rows, row[:len(columns)])
	}
	return records.Table{Columns: columns, Rows: slices.Values(rows), Fields: p.fields()}
}

// writePairs writes the number of boards, and then each, with 0 for nobody.
func (p *pairer) writePairs(w io.Writer) error {
	text := fmt.Appendln(nil, len(p.round.Boards))
	for _, board := range p.round.Boards {
		var numbers [2]int
		for side, id := range board {
			if id != event.Nobody {
				numbers[side] = p.event.Entry(id).NumberIn(p.stage)
			}
		}
		text = fmt.Appendln(text, numbers[event.Home], numbers[event.Away])
	}
	_, err := w.Write(text)
	return err
}

// printReasons explains the pairings of those named by --explain.
func (p *pairer) printReasons() error {
	var entries []*event.Entry
	var reasons [][]phrase.Phrase
	var rows [][]any
	for _, text := range p.explain {
		entry, err := findEntry(p.event, p.stage, text)
		if err != nil {
			return fault.Of(err)[0].At(fault.Place{File: "--explain"})
		}
		entries, reasons = append(entries, entry), append(reasons, p.round.Explain(entry.ID))
		for _, reason := range reasons[len(reasons)-1] {
			rows = append(rows, []any{entry.NumberIn(p.stage), entry.Name, reason.Code, locale.English.Word(reason)})
		}
	}
	data := records.Table{Columns: []string{"number", "name", "code", "reason"}, Rows: slices.Values(rows), Fields: p.fields()}
	return p.out.print(data, func(page *terminal.Page) {
		for i, entry := range entries {
			page.Heading(p.say("pairing.why", "name", entry.Name, "round", p.round.Number))
			for _, reason := range reasons[i] {
				page.Paragraph(2, p.lang.Word(reason))
			}
		}
	})
}
