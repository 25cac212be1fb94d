package intake

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/sport"
)

// entriesHeader reads a row as the header of an entries file, by its words alone.
func entriesHeader(row grid.Row) header {
	h := readHeader(row)
	if h.has(sheet.Result) {
		return h
	}
	// "Player 1" and "Player 2" are a pair. Beside a name, "Home" and "Away" are a team's colours.
	named := h.has(sheet.Name)
	for i, column := range h.columns {
		switch {
		case named && !strings.ContainsAny(h.Cell(i), "12"):
		case column == sheet.Home:
			h.columns[i], h.headings[i].Rank = sheet.Name, sheet.NumberedRank
		case column == sheet.Away:
			h.columns[i], h.headings[i].Rank = sheet.Partner, sheet.NumberedRank
		}
	}
	return h
}

// headsMatches tells a sheet, even one with no results yet, from a list of pairs.
func headsMatches(row grid.Row) bool {
	h := sheetHeader(row)
	return h.has(sheet.Home) && h.has(sheet.Away) && (h.hasResults() || h.has(sheet.Round))
}

// nameColumn returns the first column that names an entry, or -1.
func (h header) nameColumn() int {
	for _, column := range []sheet.Column{sheet.Name, sheet.GivenName, sheet.Surname, sheet.Team} {
		if h.has(column) {
			return h.at(column)
		}
	}
	return -1
}

// entriesLikeness judges a row that has at least two cells.
// A header alone in its row heads a plain list, whose names may hold commas.
func entriesLikeness(row grid.Row) int {
	const titleLines = 5 // further down, "Player, Gary" is more likely a name
	if len(row.Filled()) < 2 {
		return 0
	}
	h := entriesHeader(row)
	listed := 0 // a row of entries may compose "Club 1" and "มือ S"
	for _, heading := range h.headings {
		if heading.Fit == sheet.Listed {
			listed++
		}
	}
	switch named := h.nameColumn() >= 0; {
	case named && len(h.columns)-len(h.all("")) > 1:
		return wholeHeader
	case listed > 1:
		return min(listed, 9)
	case named && row.Line <= titleLines && h.headings[h.nameColumn()].Rank < sheet.NumberedRank:
		return 10
	}
	return 0
}

// settle decides what each column of an entries file holds: by its header, then
// by its cells, then by what the user says. It reports whatever it had to decide,
// and returns the meanings that a column can have.
func (h header) settle(g *grid.Grid, body []grid.Row, opts Options, r *report) (meanings []sheet.Column) {
	meanings = entryMeanings
	if opts.Teams {
		meanings = squadMeanings
	}
	h.weigh(body)
	h.shareRepeats()
	h.choose(opts.Columns, meanings)
	for _, column := range entryMeanings {
		h.keepBest(g, body, column, r)
	}
	if !opts.Teams || !h.findSquads() {
		h.takeTeams()
	}
	h.findEvents(body)
	h.fallBack(sheet.Category, sheet.Class)
	for i, column := range h.columns {
		heading := h.headings[i]
		isGuess := heading.Column != "" && heading.Fit == sheet.Guessed ||
			slices.Contains(openToGuess, column) && heading.Column != column && heading.Column != sheet.Rank && h.Cell(i) != ""
		if isGuess && !h.chosen[i] && slices.Contains(entryMeanings, column) && !sheet.IsPrivate(string(column)) {
			r.warnings.Add(g.Place(h.Line, i), "intake.column_guessed", "header", excerpt(h.Cell(i)), "column", column)
		}
	}
	return meanings
}

// takeTeams lets a team be an entry's name or, beside a name, its club.
func (h header) takeTeams() {
	if !h.has(sheet.GivenName) && !h.has(sheet.Surname) {
		h.fallBack(sheet.Name, sheet.Team)
	}
	h.fallBack(sheet.Club, sheet.Team)
}

// openToGuess are the meanings that cells may give to a header such as "Class" or "Level".
var openToGuess = []sheet.Column{sheet.Event, sheet.Category, sheet.Grade}

// weigh takes a guess at a header where the cells bear it out, and lets cells
// speak for a column that has no header.
func (h header) weigh(body []grid.Row) {
	for i, heading := range h.headings {
		if heading.Fit == sheet.Guessed && heading.Column != "" {
			h.columns[i] = heading.Column
		}
	}
	for i, column := range h.columns {
		heading, cells := h.headings[i], firstCells(body, i, grid.HeadRows)
		isPlain := heading.Fit == sheet.Listed && heading.Rank == 0
		isWeak := heading.Fit == sheet.Guessed || heading.Rank < 0
		switch {
		case column == sheet.Grade && len(cells) > 0 && !slices.ContainsFunc(cells, isGrade): // a school's
			h.columns[i] = ""
		case headsLines(h.Cell(i), cells):
			h.columns[i] = sheet.DrawLine
		case (column == "" || column == sheet.Rank || column == sheet.Rating) && !h.has(sheet.Grade) && most(cells, isGrade):
			h.columns[i] = sheet.Grade
		case h.Cell(i) == "" && !h.has(sheet.Title) && most(cells, isChessTitle):
			h.columns[i] = sheet.Title
		case column == sheet.FideID && sheet.Fold(h.Cell(i)) == "fide" && most(cells, isRating):
			h.columns[i] = sheet.Rating
		case isPlain:
		case most(cells, isYesOrNo), // "Do you want a partner?"
			column == sheet.Rating && most(cells, isNoRating),
			column == sheet.Name && isWeak && h.has(sheet.GivenName),
			column == sheet.Partner && isWeak && h.has(sheet.GivenName.OfPartner()):
			h.columns[i] = ""
		}
	}
}

// most reports whether more than half of the cells are of a kind.
func most(cells []string, is func(string) bool) bool {
	count := 0
	for _, cell := range cells {
		if is(cell) {
			count++
		}
	}
	return 2*count > len(cells)
}

func isGrade(cell string) bool {
	_, ok := event.ParseGrade(sport.Digits(cell))
	return ok
}

func isChessTitle(cell string) bool {
	return isOneOf(cell, "gm im fm cm nm wgm wim wfm wcm agm aim afm acm")
}

func isYesOrNo(cell string) bool {
	return isOneOf(cell, "yes no true false ใช่ ไม่ ไม่ใช่ มี ไม่มี да нет ja nein")
}

func isRating(cell string) bool {
	n, ok := readNumber(cell)
	return ok && 1000 <= n && n < 3000
}

func hasRating(cell string) bool {
	n, _ := readNumber(cell)
	return n > 0
}

func isNoRating(cell string) bool {
	_, ok := readNumber(cell)
	return !ok
}

// shareRepeats gives the partner a header that stands a second time: "Name, Club, Name, Club".
func (h header) shareRepeats() {
	seen := map[string]bool{}
	for i, column := range h.columns {
		words := sheet.Fold(h.Cell(i))
		if words != "" && seen[words] && column.OfPartner() != "" {
			h.columns[i] = column.OfPartner()
		}
		seen[words] = true
	}
}

// mustAsk are the columns that decide a draw. Of two equal ones, neither is taken.
var mustAsk = []sheet.Column{sheet.Name, sheet.Partner, sheet.Event, sheet.Seed, sheet.Rating, sheet.Club, sheet.Group, sheet.DrawLine}

// keepBest leaves a meaning to the best of the columns that have it.
func (h header) keepBest(g *grid.Grid, body []grid.Row, column sheet.Column, r *report) {
	found := h.all(column)
	if len(found) < 2 || mayRecur(column) || column == sheet.Event && h.chosen[found[0]] { // a user may join "ชายคู่" and "BG"
		return
	}
	merits := make([][]int, len(h.columns))
	for _, i := range found {
		merits[i] = h.merit(body, i)
		h.columns[i] = ""
	}
	slices.SortStableFunc(found, func(a, b int) int { return slices.Compare(merits[b], merits[a]) })
	best, next := found[0], found[1]
	args := []any{"first", excerpt(h.label(best)), "second", excerpt(h.label(next)), "column", column}
	switch isTie := slices.Equal(merits[best], merits[next]); {
	case h.chosen[next], isTie && merits[best][0] > 0 && slices.Contains(mustAsk, column):
		r.faults.Add(g.Place(h.Line, next), "intake.which_column", args...)
		return
	case column == sheet.Rating:
		unrated := 0
		for _, row := range body {
			if !hasRating(row.Cell(best)) && hasRating(row.Cell(next)) {
				unrated++
			}
		}
		r.warnings.Add(g.Place(h.Line, best), "intake.rating_chosen", append(args, "unrated", unrated)...)
	}
	h.columns[best] = column
}

// merit orders the columns of one meaning: that it holds something, how its header
// ranks, and that the header is the one which Drawhall writes.
func (h header) merit(body []grid.Row, i int) []int {
	merit := []int{0, h.headings[i].Rank, 0}
	if slices.ContainsFunc(body, func(row grid.Row) bool { return !event.IsBlank(row.Cell(i)) && row.Cell(i) != "0" }) {
		merit[0] = 1
	}
	if strings.EqualFold(h.Cell(i), string(h.columns[i])) {
		merit[2] = 1
	}
	return merit
}

// findEvents lets a class name the event where nothing else does. Beside ratings
// it is a prize's category, and a school's classes are too small to be events.
func (h header) findEvents(body []grid.Row) {
	for _, i := range h.all(sheet.Category) {
		if h.has(sheet.Partner) && !h.chosen[i] && strings.HasSuffix(h.Cell(i), "?") { // a form asks what a pair enters
			h.columns[i] = sheet.Class
		}
	}
	for _, i := range slices.Concat(h.all(sheet.Class), h.all(sheet.Division)) {
		cells := firstCells(body, i, len(body))
		slices.Sort(cells)
		classes := len(slices.Compact(cells))
		areEvents := h.has(sheet.Partner) || !h.has(sheet.Rating) && 2*classes <= len(body)
		if areEvents && classes > 0 && !h.has(sheet.Event) && (h.columns[i] == sheet.Class || classes > 1) {
			h.columns[i] = sheet.Event
		}
	}
}
