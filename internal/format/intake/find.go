package intake

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/sport"
)

// Found is what [FindEntries] has understood.
type Found struct {
	Events           []*event.Event // with only their entries
	Faults, Warnings fault.List
	Columns          []Unheaded // if the table has no header row
}

// An Unheaded is a column of a table that has no header row.
type Unheaded struct {
	Sample  string       // its first cell that is not empty
	Meaning sheet.Column // empty if it is left out
}

// maxUnheaded bounds the columns that somebody is asked about.
const maxUnheaded = 16

// FindEntries is [ReadEntries] for a user who sees a preview. It takes the
// entries of any file, whatever its results, and reads a table with no header
// row by the given meanings of its columns or, without any, by a guess.
func FindEntries(name string, data []byte, opts Options, n sport.Notation, meanings []sheet.Column) Found {
	opts.Limits.everyFault = true
	g, err := entriesGrid(name, data, opts)
	if err != nil {
		return Found{Faults: fault.Of(err)}
	}
	if g == nil {
		return foundInMatches(name, data, opts, sport.Notation{Sport: sport.Chess})
	}
	var found Found
	r := report{limits: opts.Limits}
	list, pairs := entrantsOf(g, opts, &r), n.Traits().Pairs
	switch codes := fault.Codes(r.faults.Err()); {
	case slices.Contains(codes, "intake.sheet_not_entries"):
		return foundInMatches(name, data, opts, n)
	case slices.Contains(codes, "intake.list_has_columns"):
		r, found.Columns = report{limits: opts.Limits}, unheaded(g, meanings, pairs)
		list = readUnheaded(g, found.Columns, opts, &r)
	}
	for i := range list {
		list[i].tightPair = pairs && list[i].partner == ""
		list[i].needsWholePair = true
	}
	for _, rows := range groupBy(list, func(e *entrant) string { return strings.ToLower(e.event) }) {
		completePairs(rows, &r)
	}
	found.Events = enrol(list, &r)
	found.Warnings, err = r.close()
	found.Faults = fault.Of(err)
	return found
}

// foundInMatches passes over what is wrong with the matches, which are not taken.
func foundInMatches(name string, data []byte, opts Options, n sport.Notation) Found {
	events, warnings, err := entriesOfMatches(name, data, opts, n)
	if !slices.ContainsFunc(events, func(e *event.Event) bool { return len(e.Entries) > 0 }) {
		return Found{Faults: fault.Of(cmp.Or[error](err, fault.New("intake.no_entries")))}
	}
	warnings = slices.DeleteFunc(warnings, func(f fault.Fault) bool {
		return f.Phrase.Code != "intake.two_spellings" && f.Phrase.Code != contactTaken
	})
	return Found{Events: events, Warnings: warnings}
}

func readUnheaded(g *grid.Grid, columns []Unheaded, opts Options, r *report) []entrant {
	head := grid.Row{Cells: make([]string, width(g))}
	for i, column := range columns {
		head.Cells[i] = string(column.Meaning)
	}
	g.Rows = slices.Insert(g.Rows, 0, head)
	return unmark(readEntrants(g, 0, opts, r), r)
}

func width(g *grid.Grid) (cells int) {
	for _, row := range g.Rows {
		cells = max(cells, len(row.Cells))
	}
	return cells
}

func unheaded(g *grid.Grid, meanings []sheet.Column, pairs bool) []Unheaded {
	columns := make([]Unheaded, min(width(g), maxUnheaded))
	taken := map[sheet.Column]bool{}
	for i := range columns {
		var cells []string
		for _, row := range g.Rows {
			if cell := row.Cell(i); cell != "" {
				cells = append(cells, cell)
			}
		}
		columns[i].Sample = excerpt(cmp.Or(cells...))
		if len(meanings) == len(columns) {
			columns[i].Meaning = meanings[i]
			continue
		}
		for _, meaning := range likelyMeanings(cells, pairs && len(cells) == len(g.Rows)) {
			if !taken[meaning] || meaning == sheet.Phone {
				columns[i].Meaning, taken[meaning] = meaning, true
				break
			}
		}
		pairs = pairs && (columns[i].Meaning != sheet.Name || !strings.Contains(cells[0], "/"))
	}
	return columns
}

// likelyMeanings judges a column by its cells. Partners all differ, while clubs recur.
func likelyMeanings(cells []string, mayBePartners bool) []sheet.Column {
	const longestFideID = 8 // of those that look like a phone number
	if len(cells) > 0 && isContact(cells[0]) && (len(cells[0]) > longestFideID || strings.Contains(cells[0], "-")) {
		return []sheet.Column{sheet.Phone}
	}
	all := strings.Join(cells, "")
	if strings.ContainsFunc(all, unicode.IsLetter) {
		if mayBePartners && len(slices.Compact(slices.Sorted(slices.Values(cells)))) == len(cells) {
			return []sheet.Column{sheet.Name, sheet.Partner, sheet.Club}
		}
		return []sheet.Column{sheet.Name, sheet.Club}
	}
	switch first := cmp.Or(cells...); {
	case len(first) == 4 && strings.ContainsAny(first[:1], "12"):
		return []sheet.Column{sheet.Rating}
	case len(first) >= 9 && strings.ContainsAny(first[:1], "0+"):
		return []sheet.Column{sheet.Phone}
	}
	return nil
}
