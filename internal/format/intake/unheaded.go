package intake

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// tableLayout tells a table whose headers are unknown, or that has none, from a
// plain list, whose names may hold a comma and be followed by contacts.
func tableLayout(text string, m *ColumnMap) (grid.Layout, bool) {
	for layout, head := range grid.Heads(text) {
		parted, columned := 0, 0
		for _, row := range head.Rows {
			cells := row.Filled()
			if len(cells) < 2 || chatTime().MatchString(strings.Join(cells, ", ")) {
				continue
			}
			parted++
			cells = slices.DeleteFunc(cells, isContact)
			if len(cells) > 2 || len(cells) == 2 && (layout != ',' || slices.ContainsFunc(cells, isFigure)) {
				columned++
			}
		}
		if layout == grid.Aligned || 2*parted <= len(head.Rows) {
			continue
		}
		if 2*columned > len(head.Rows) || len(m.choices()) > 0 || unknownHeader(head, m) >= 0 || sortsIntoFew(text, head) {
			return layout, true
		}
	}
	return 0, false
}

// sortsIntoFew reports whether what follows a bare comma recurs as clubs and sizes do.
// Given names do not, and a typist puts a space before them.
func sortsIntoFew(text string, head *grid.Grid) bool {
	cells := firstCells(head.Rows[1:], 1, grid.HeadRows) // the first row may be a header
	isInitial := func(cell string) bool { return utf8.RuneCountInString(cell) == 1 }
	kinds := len(slices.Compact(slices.Sorted(slices.Values(cells))))
	return len(cells) > 0 && 2*kinds <= len(cells) && !most(cells, isInitial) && !strings.Contains(text, ", ")
}

func isFigure(cell string) bool {
	_, ok := count(cell)
	return ok || isGrade(cell) || isMoment(cell)
}

// moment is how a form stamps a response: "1/5/2027 10:00:12", "2027/01/05 1:00:12 PM GMT+7".
var moment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+[-/.]\d+[-/.]\d+[, T]+\d+:\d\d`) })

func isMoment(cell string) bool { return moment().MatchString(cell) }

// unknownHeader returns the first row of several cells if, for all its unknown
// words, it must be a header. Otherwise it returns -1.
func unknownHeader(g *grid.Grid, m *ColumnMap) int {
	at := slices.IndexFunc(g.Rows, func(row grid.Row) bool { return len(row.Filled()) > 1 })
	if at < 0 {
		return -1
	}
	row := g.Rows[at]
	if slices.ContainsFunc(m.choices(), func(c Choice) bool { return !isFigure(c.Key) && c.findHeader(row) >= 0 }) {
		return at
	}
	for i, cell := range row.Cells {
		heading := sheet.ReadHeading(cell)
		isKnown := heading.Column == sheet.Name && heading.Fit == sheet.Guessed ||
			heading.Fit != sheet.Guessed && (heading.Column == sheet.Timestamp || heading.Column == sheet.Phone)
		isQuestion := strings.HasSuffix(cell, "?") && strings.Contains(cell, " ")
		headsMoments := cell != "" && !isMoment(cell) && most(firstCells(g.Rows[at+1:], i, grid.HeadRows), isMoment)
		if isKnown || isQuestion || headsMoments {
			return at
		}
	}
	return -1
}

// readUnheaded reads a table with no header row. Where no preview shows a guess,
// the user must say what its columns hold, unless they are names, grades of Go and clubs.
func readUnheaded(g *grid.Grid, opts Options, r *report) []entrant {
	h := readHeader(grid.Row{Cells: make([]string, width(g.Rows))})
	h.guess(g.Rows, opts.preview && !opts.NoPairs)
	filled := h.uses(g.Rows, entryMeanings)
	isCertain := h.has(sheet.Grade) && !slices.ContainsFunc(filled, func(use ColumnUse) bool {
		isClub := use.Meaning == sheet.Club && h.at(sheet.Club) > h.at(sheet.Grade) // before the grade it may be a given name
		return use.Dropped || !isClub && !slices.Contains([]sheet.Column{"", sheet.Name, sheet.Grade}, use.Meaning)
	})
	switch {
	case opts.preview || isCertain:
	case len(opts.Columns.choices()) > 0:
		clear(h.columns)
	default:
		row := g.Rows[slices.IndexFunc(g.Rows, hasColumns)]
		r.faults.Add(g.Place(row.Line, 0), "intake.list_has_columns", "text", excerpt(strings.Join(row.Filled(), " | ")))
		return nil
	}
	return unmark(readEntrants(g, h, g.Rows, opts, r), r)
}

func width(rows []grid.Row) (cells int) {
	for _, row := range rows {
		cells = max(cells, len(row.Cells))
	}
	return cells
}

// guess gives each column the likeliest meaning that is still free.
func (h header) guess(rows []grid.Row, mayBePairs bool) {
	rows = rows[:min(len(rows), grid.HeadRows)]
	for i := range h.columns {
		cells := firstCells(rows, i, len(rows))
		for _, meaning := range likelyMeanings(cells, mayBePairs && len(cells) == len(rows)) {
			if !h.has(meaning) || meaning == sheet.Phone {
				h.columns[i] = meaning
				break
			}
		}
		if h.columns[i] == sheet.Name && (strings.Contains(cells[0], "/") || most(cells, pairWord().MatchString)) {
			mayBePairs = false
		}
	}
}

// likelyMeanings judges a column by its cells. Partners all differ, while clubs recur.
func likelyMeanings(cells []string, mayBePartners bool) []sheet.Column {
	const longestFideID = 8 // of those that look like a phone number
	if len(cells) == 0 {
		return nil
	}
	first := cells[0]
	hasLetters := strings.ContainsFunc(strings.Join(cells, ""), unicode.IsLetter)
	switch {
	case isMoment(first):
		return []sheet.Column{sheet.Timestamp}
	case isContact(first) && (len(first) > longestFideID || strings.Contains(first, "-")):
		return []sheet.Column{sheet.Phone}
	case most(cells, isGrade):
		return []sheet.Column{sheet.Grade}
	case most(cells, isChessTitle):
		return []sheet.Column{sheet.Title}
	case hasLetters && mayBePartners && allDiffer(cells):
		return []sheet.Column{sheet.Name, sheet.Partner, sheet.Club}
	case hasLetters:
		return []sheet.Column{sheet.Name, sheet.Club}
	case len(first) == 4 && strings.ContainsAny(first[:1], "12"):
		return []sheet.Column{sheet.Rating}
	case len(first) >= 9 && strings.ContainsAny(first[:1], "0+"):
		return []sheet.Column{sheet.Phone}
	case sheet.Fold(first) == "1" && allDiffer(cells):
		return []sheet.Column{sheet.Line}
	}
	return nil
}

func allDiffer(texts []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(texts)))) == len(texts)
}
