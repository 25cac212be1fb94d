package intake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// fields returns the cells of f in the order of [sheet.Columns].
func (f *fixture) fields() [len(sheet.Columns)]*string {
	return [...]*string{
		&f.event, &f.stage, &f.system, &f.group, &f.round, &f.id, &f.date, &f.time, &f.court,
		&f.sides[event.Home], &f.sides[event.Away], &f.rubber, &f.players[event.Home], &f.players[event.Away], &f.result,
		&f.feeds[event.Home], &f.feeds[event.Away], &f.colours,
		&f.numbers[event.Home], &f.numbers[event.Away], &f.grades[event.Home], &f.grades[event.Away], &f.handicap, &f.extra,
	}
}

// sheetHeader reads a row as the header of a sheet.
func sheetHeader(row grid.Row) header {
	h := readHeader(row)
	h.pairUp(sheet.Home, sheet.Away, sheet.Name, sheet.Team)
	h.findRubbers()
	// Older files of football-data.co.uk. Alone, "HT" is the half-time score.
	if at := slices.Index(h.Cells, "HT"); at >= 0 && h.Cell(at+1) == "AT" && !h.has(sheet.Home) {
		h.columns[at], h.columns[at+1] = sheet.Home, sheet.Away
	}
	h.pairUp(sheet.HomeScore, sheet.AwayScore, sheet.Score, sheet.Result)
	h.fallBack(sheet.Result, sheet.Score)
	if !h.hasResults() {
		h.pairUp(sheet.HomeScore, sheet.AwayScore, sheet.Points)
		h.fallBack(sheet.Result, sheet.Points)
	}
	h.fallBack(sheet.Court, sheet.Venue)
	return h
}

func (h header) hasResults() bool {
	return h.has(sheet.Result) || h.has(sheet.Game) || h.has(sheet.HomeScore) && h.has(sheet.AwayScore)
}

// needed counts the three things that a sheet needs: both sides and a result.
func (h header) needed() (count int) {
	for _, has := range [...]bool{h.has(sheet.Home), h.has(sheet.Away), h.hasResults()} {
		if has {
			count++
		}
	}
	return count
}

// sheetLikeness counts the columns that a sheet needs, and then the others.
func sheetLikeness(row grid.Row) int {
	if isUpperHeader(row) {
		return 0
	}
	needed := sheetHeader(row).needed()
	if needed == 3 {
		return wholeHeader
	}
	return 10*needed + min(knownHeaders(row), 9)
}

// isUpperHeader recognises the first of a wall chart's two header lines, which says "Round" over each number.
func isUpperHeader(row grid.Row) bool {
	cells := row.Filled()
	n := len(cells)
	return n > 2 && cells[n-1] == cells[n-2] && sheet.Recognise(cells[n-1]) == sheet.Round
}

// openSheet reads a grid with a row for each match.
func openSheet(g *grid.Grid, opts Options) (*File, error) {
	at, score := bestRow(g, sheetLikeness)
	if other := unknownHeader(g, opts.Columns); score == 0 && other >= 0 {
		at = other
	}
	h := sheetHeader(g.Rows[at])
	h.choose(opts.Columns, matchMeanings)
	defer opts.Columns.noteSheet(h, g.Rows[at+1:]) // as it is when all is settled
	switch needed := h.needed(); {
	case needed == 0:
		return nil, fault.New("intake.unknown_kind").At(g.Place(h.Line, 0))
	case h.hasResults() && needed < 3:
		return nil, h.missing(g, sheet.Home, sheet.Away)
	case needed < 3 && (!opts.Fixtures || !h.has(sheet.Home) || !h.has(sheet.Away)):
		return nil, h.missing(g, sheet.Home, sheet.Away, sheet.Result)
	}
	var r report
	body := slices.DeleteFunc(slices.Clone(g.Rows[at+1:]), h.repeats)
	h.prefer(g, &r, sheet.Home, sheet.Away, sheet.Result, sheet.Round, sheet.Event, sheet.Stage, sheet.Group)
	for _, i := range h.all(sheet.Division) {
		if !h.has(sheet.Event) && varies(body, i) {
			h.columns[i] = sheet.Event
		}
	}
	if err := r.faults.Err(); err != nil {
		return nil, err
	}
	for _, column := range []sheet.Column{sheet.Event, sheet.Stage, sheet.Group, sheet.Round, sheet.Date, sheet.Time, sheet.Court} {
		g.Unmerge(body, h.at(column))
	}
	list := &fixtures{file: g.File, order: opts.DateOrder, rows: newRowReader(g, h, body).read(g.Rows[:at], body, &r)}
	list.details.Title = titleAbove(g, at)
	f := &File{source: list}
	if slices.ContainsFunc(list.rows, func(row fixture) bool { return row.rubber != "" }) {
		list.rows = gatherTies(list.rows, &r)
		f.GuessedTie = guessTie(list.rows)
	}
	f.report = r
	return f, nil
}

// varies reports whether a column has two different cells.
func varies(rows []grid.Row, column int) bool {
	first := ""
	return slices.ContainsFunc(rows, func(row grid.Row) bool {
		first = cmp.Or(first, row.Cell(column))
		return row.Cell(column) != "" && row.Cell(column) != first && len(row.Filled()) > 1
	})
}

// A rowReader turns the rows under a sheet's header into fixtures.
type rowReader struct {
	grid   *grid.Grid
	header header
	fields [len(sheet.Columns)]int // the column of each
	scores []int                   // the two columns of a score, if it has two
	games  []int
	own    []string // the header of each column whose cells become notes
}

func newRowReader(g *grid.Grid, h header, body []grid.Row) *rowReader {
	width := len(h.Cells)
	for _, row := range body {
		width = max(width, len(row.Cells))
	}
	rr := &rowReader{grid: g, header: h, games: h.all(sheet.Game), own: h.ownHeaders(width)}
	for i, column := range sheet.Columns {
		rr.fields[i] = h.at(column)
		if (column == sheet.HomePlayers || column == sheet.AwayPlayers) && !h.has(sheet.Rubber) {
			rr.fields[i] = -1
		}
	}
	if result := h.at(sheet.Result); h.has(sheet.HomeScore) && h.has(sheet.AwayScore) {
		rr.scores = []int{h.at(sheet.HomeScore), h.at(sheet.AwayScore)}
	} else if result >= 0 && h.Cell(result+1) == "" && holdsCounts(body, result) {
		// One header over two cells, or over three with a dash in the middle.
		if holdsCounts(body, result+1) {
			rr.scores = []int{result, result + 1}
		} else if h.Cell(result+2) == "" && holdsCounts(body, result+2) {
			rr.scores, rr.own[result+1] = []int{result, result + 2}, ""
		}
	}
	for _, used := range slices.Concat(rr.fields[:], rr.scores, rr.games) {
		if used >= 0 {
			rr.own[used] = ""
		}
	}
	return rr
}

// holdsCounts reports whether a column is in use and has only one side's scores.
func holdsCounts(rows []grid.Row, column int) bool {
	used := false
	for _, row := range rows {
		cell := row.Cell(column)
		if _, ok := event.ParsePoints(cell); !ok && cell != "" {
			return false
		}
		used = used || cell != ""
	}
	return used
}

func (rr *rowReader) read(above, body []grid.Row, r *report) []fixture {
	named, withByes := map[string]bool{}, rr.isFirstRound(body)
	for _, row := range body {
		if len(row.Filled()) > 1 || withByes {
			named[row.Cell(rr.header.at(sheet.Home))], named[row.Cell(rr.header.at(sheet.Away))] = true, true
		}
	}
	list := make([]fixture, 0, len(body))
	last := firstHeadings(above, body)
	for _, row := range body {
		f, filled := rr.fixture(row), row.Filled()
		lone := len(filled) == 1 && (!named[filled[0]] || f.sides == [2]string{})
		switch {
		case lone && last.take(filled[0]):
		case f.rubber != "" && f.sides == [2]string{}: // of the tie above
			list = append(list, f)
		case strings.HasPrefix(row.Cell(0), "#") && (lone || rr.grid.Worksheet == "" && len(row.Cells) < len(rr.header.Filled())):
		case lone && filled[0] == f.round, f.sides == [2]string{} && f.result == "" && !lone: // a row made ready
		case lone, isTotal(&f, filled[0]):
			r.warnings.Add(f.place, "intake.row_skipped", "text", excerpt(filled[0]))
		default:
			f.round, f.group = cmp.Or(f.round, last.round), cmp.Or(f.group, last.group)
			list = append(list, f)
		}
	}
	list = fillDown(list, func(f *fixture) *string { return &f.event })
	list = fillDown(list, func(f *fixture) *string { return &f.group })
	list = fillDown(list, func(f *fixture) *string { return &f.round })
	takeKickOffs(list, r)
	fillDates(list)
	return list
}

// isTotal tells a row of totals from the bye of an event that has such a name.
func isTotal(f *fixture, first string) bool {
	isBye := first == f.event && f.sides[event.Home] != ""
	return f.sides[event.Away] == "" && !isBye && isOneOf(first, totalWords)
}

const totalWords = "total totals sum รวม итого всего summe gesamt"

func (rr *rowReader) fixture(row grid.Row) fixture {
	h := rr.header
	f := fixture{
		place:       rr.grid.Place(row.Line, h.at(sheet.Home)),
		resultPlace: rr.grid.Place(row.Line, max(h.at(sheet.Result), h.at(sheet.HomeScore), h.at(sheet.Game))),
	}
	for i, field := range f.fields() {
		*field = row.Cell(rr.fields[i])
	}
	var games []string
	for _, column := range rr.games {
		if game := row.Cell(column); strings.Trim(game, "-") != "" {
			games = append(games, game)
		}
	}
	switch {
	case len(games) > 0 && strings.Contains(f.result, "retired"):
		f.result = strings.Join(append(games, f.result), " ")
	case len(games) > 0:
		f.result = strings.Join(games, " ")
	case rr.scores != nil:
		f.result = twoColumns(f.result, row.Cell(rr.scores[event.Home]), row.Cell(rr.scores[event.Away]))
	}
	for i, cell := range row.Cells {
		if cell != "" && rr.own[i] != "" {
			f.notes = append(f.notes, event.Note{Header: rr.own[i], Text: cell})
		}
	}
	return f
}

// twoColumns joins a score, unless the row has a result that says more than who
// won, as "H" or a team's name does.
func twoColumns(result, home, away string) string {
	count := func(cell string) string { return strings.TrimSuffix(cell, ".0") }
	switch {
	case home+away == "":
		return result
	case result != home && strings.ContainsAny(result, "-–:"):
		return result
	case away == "" || home == away && (len(home) > 4 || isOneOf(home, "na")): // a word, or the points of a bye
		return home
	}
	return count(home) + "-" + count(away)
}
