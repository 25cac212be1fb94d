// Package season reads a league's clubs, round dates and wishes from a short
// text or a spreadsheet, and turns its calendar into a sheet and back.
package season

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/charset"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/workbook"
)

// The limits of a file.
const (
	MaxBytes      = 2 << 20
	maxStatements = 2000
	maxPart       = 4000 // bytes
)

// A Statement is a line of a text, a row of a spreadsheet or a filled form.
// Its key is a kind of wish, or title, clubs, group, dates, format or table.
type Statement struct {
	Key   string
	Parts []Part
	Place fault.Place
}

// A Part is what stands between two semicolons, in a cell or in a field.
type Part struct {
	Label Label
	Text  string
}

// Statements cuts a file up. The warnings name the columns that are not read.
func Statements(name string, data []byte, encoding string) (list []Statement, warnings fault.List, err error) {
	grids, err := gridsOf(name, data, encoding)
	if err != nil {
		return nil, nil, err
	}
	for _, g := range grids {
		c := cutter{Grid: g, list: list, warnings: warnings}
		if key, _ := keys.find(g.Worksheet); key == keyClubs || key == keyDates {
			c.open = key
		}
		for _, row := range g.Rows {
			if len(c.list) > maxStatements || slices.ContainsFunc(row.Cells, func(cell string) bool { return len(cell) > maxPart }) {
				return nil, nil, fault.New("season.too_long", "lines", maxStatements, "bytes", maxPart).At(g.Place(row.Line, 0))
			}
			c.row(row)
		}
		list, warnings = c.list, c.warnings
	}
	return list, warnings, nil
}

// gridsOf reads a text in the layout in which most of its first rows make sense.
func gridsOf(name string, data []byte, encoding string) ([]*grid.Grid, error) {
	if len(data) > MaxBytes {
		return nil, fault.New("common.file_too_large", "megabytes", MaxBytes>>20).At(fault.Place{File: name})
	}
	limits := grid.Limits{Cells: MaxBytes}
	if workbook.Is(data) {
		return workbook.Read(name, data, limits)
	}
	text, err := charset.Decode(name, data, encoding)
	if err != nil {
		return nil, err
	}
	lines, err := grid.Read(name, text, grid.Lines, limits)
	if err != nil {
		return nil, err
	}
	best, most := grid.Lines, sense(lines)
	for layout, head := range grid.Heads(text) {
		if n := sense(head); n > most {
			best, most = layout, n
		}
	}
	g, err := grid.Read(name, text, best, limits)
	return []*grid.Grid{g}, err
}

// sense counts the first rows that have a known key. One with its colon must have
// the row to itself, or a text's commas would pass for those of a table.
func sense(g *grid.Grid) (rows int) {
	for _, row := range g.Rows[:min(len(g.Rows), grid.HeadRows)] {
		cells := row.Filled()
		if slices.ContainsFunc(cells[:min(len(cells), 12)], func(cell string) bool {
			key, _, hasColon := strings.Cut(cell, ":")
			return isKey(key) && !strings.ContainsAny(key, "\",;|") && (!hasColon || len(cells) == 1)
		}) {
			rows++
		}
	}
	return rows
}

func isKey(text string) bool {
	_, isSetting := keys.find(text)
	_, isWish := kinds.find(text)
	_, isGroup := groupName(text)
	return isSetting || isWish || isGroup
}

// groupName reads the key "group North".
func groupName(key string) (name string, ok bool) {
	name, ok = cutLead(key, keyGroup)
	if !ok {
		name, ok = cutLead(key, "กลุ่ม")
	}
	return name, ok && !strings.ContainsAny(name, ",;")
}

// A cutter turns the rows of one grid into statements.
type cutter struct {
	*grid.Grid
	list     []Statement
	warnings fault.List

	begun  bool    // a row has been understood, so no title can follow
	open   string  // the key of the list that a row without a key adds to
	header []Label // by column
}

func (c *cutter) row(row grid.Row) {
	cells, place := row.Filled(), c.Place(row.Line, 0)
	add := func(key string, parts ...Part) { c.list = append(c.list, Statement{key, parts, place}) }
	key, rest, hasColon := strings.Cut(cells[0], ":")
	switch {
	case strings.HasPrefix(cells[0], "#") && (cells[0] != "#" || len(cells) == 1): // alone in a cell, it heads a column
		return
	case c.readHeader(row):
	case slices.Contains(c.header, wish) && (!isKey(key) || !hasColon && len(cells) > 1):
		add(row.Cell(slices.Index(c.header, wish)), c.labelled(row)...)
	case c.beginsStatement(cells):
		parts := loose(append([]string{rest}, cells[1:]...))
		c.open, _ = keys.find(key)
		if c.open != keyClubs && c.open != keyDates {
			c.open = ""
		}
		if !slices.Contains(c.header, wish) {
			c.header = nil
		}
		add(key, parts...)
	case c.open != "" && len(c.header) > 1:
		c.listRow(row, add)
	case c.open != "":
		add(c.open, loose(cells)...)
	case !c.begun && len(cells) == 1:
		add(keyTitle, Part{Text: cells[0]})
		return
	default:
		add(key, loose(cells[1:])...)
	}
	c.begun = true
}

// beginsStatement tells a row with a key, perhaps a mistyped one, from an item
// of the open list. A club may be called Free or Away.
func (c *cutter) beginsStatement(cells []string) bool {
	key, _, hasColon := strings.Cut(cells[0], ":")
	switch _, isSetting := keys.find(key); {
	case c.open == keyDates:
		return isKey(key) || !strings.ContainsFunc(key, unicode.IsDigit) && len(c.header) < 2
	case c.open == keyClubs && !hasColon:
		return isSetting || isKey(key) && (strings.Contains(key, " ") || len(cells) > 1 && len(c.header) < 2)
	}
	return hasColon || isKey(key)
}

// readHeader reports whether a row heads a table of wishes, clubs or dates.
func (c *cutter) readHeader(row grid.Row) bool {
	labels, unknown := make([]Label, len(row.Cells)), []int(nil)
	for i, cell := range row.Cells {
		labels[i], _ = headers.find(cell)
		if labels[i] == "" && cell != "" {
			unknown = append(unknown, i)
		}
	}
	known := len(row.Filled()) - len(unknown)
	switch has := func(l Label) bool { return slices.Contains(labels, l) }; {
	case has(wish) && known > 1:
		c.open = ""
	case known <= len(unknown) || len(row.Filled()) == 1 && isKey(row.Filled()[0]):
		return false
	case has(Clubs):
		c.open = keyClubs
	case has(days):
		c.open = keyDates
	default:
		return false
	}
	for _, i := range unknown {
		c.warnings.Add(c.Place(row.Line, i), "season.column", "name", row.Cells[i])
	}
	c.header = labels
	return true
}

// labelled returns the cells of a wish. One under no header is a part like any in a text.
func (c *cutter) labelled(row grid.Row) (parts []Part) {
	for i, cell := range row.Cells {
		switch {
		case cell == "":
		case i >= len(c.header):
			parts = append(parts, Part{Text: cell})
		case c.header[i] == group:
			parts = append(parts, Part{Clubs, cell})
		case c.header[i] != wish && c.header[i] != "":
			parts = append(parts, Part{c.header[i], cell})
		}
	}
	return parts
}

// listRow reads a date, or a club and its groups.
func (c *cutter) listRow(row grid.Row, add func(string, ...Part)) {
	if c.open == keyDates {
		add(keyDates, Part{Text: cmp.Or(row.Cell(slices.Index(c.header, days)), row.Filled()[0])})
		return
	}
	club := Part{Text: row.Cell(slices.Index(c.header, Clubs))}
	add(keyClubs, club)
	for i, label := range c.header {
		for _, name := range items(row.Cell(i)) {
			if label == group {
				add(keyGroup, Part{Text: name}, club)
			}
		}
	}
}

// loose cuts texts at their semicolons. What follows " # " is a note.
func loose(texts []string) (parts []Part) {
	for _, text := range texts {
		text, note, _ := strings.Cut(" "+text, " # ")
		for piece := range strings.SplitSeq(text, ";") {
			piece = strings.TrimSpace(piece)
			if piece != "" {
				parts = append(parts, Part{Text: piece})
			}
		}
		if note != "" {
			parts = append(parts, Part{Note, note})
		}
	}
	return parts
}

// items cuts a text at its commas.
func items(text string) (list []string) {
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			list = append(list, item)
		}
	}
	return list
}
