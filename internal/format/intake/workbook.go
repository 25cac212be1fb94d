package intake

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/format/workbook"
)

// A book is the worksheets of a workbook, by what their names say they hold.
type book struct {
	*workbook.Book
	name              string
	others            []*grid.Grid // not empty
	entries, settings *grid.Grid
}

func openBook(name string, data []byte, limits Limits) (*book, error) {
	opened, err := workbook.Open(name, data, limits.Limits)
	if err != nil {
		return nil, err
	}
	b := &book{Book: opened, name: name}
	for _, g := range b.Worksheets {
		switch {
		case len(g.Rows) == 0:
		case isOneOf(g.Worksheet, sheet.Fold(sheet.SettingsWorksheet)+" ตั้งค่า การตั้งค่า настройки einstellungen"):
			b.settings = g
		case isOneOf(g.Worksheet, sheet.Fold(sheet.EntriesWorksheet)+" รายชื่อ ผู้สมัคร участники teilnehmer") && !holdsMatches(g):
			b.entries = g
		default:
			b.others = append(b.others, g)
		}
	}
	return b, nil
}

func holdsMatches(g *grid.Grid) bool {
	_, score := bestRow(g, matchesLikeness)
	return score >= wholeCrosstable
}

// choose returns the worksheet that is named or else the only one that fits. If
// none does, it returns the first, for its reader to say what is wrong.
func (b *book) choose(named string, fits func(*grid.Grid) bool) (*grid.Grid, error) {
	place, all := fault.Place{File: b.name}, b.others
	if b.entries != nil {
		all = append(slices.Clip(all), b.entries)
	}
	if len(all) == 0 {
		return nil, fault.New("intake.empty").At(place)
	}
	if named != "" {
		fits = func(g *grid.Grid) bool { return strings.EqualFold(g.Worksheet, named) }
	}
	switch fitting := slices.DeleteFunc(slices.Clone(all), func(g *grid.Grid) bool { return !fits(g) }); {
	case len(fitting) > 1:
		return nil, fault.New("intake.which_worksheet", "names", worksheetNames(fitting)).At(place)
	case len(fitting) == 1:
		return fitting[0], nil
	case named != "":
		return nil, fault.New("intake.no_worksheet", "name", named, "names", worksheetNames(all)).At(place)
	}
	return all[0], nil
}

func worksheetNames(grids []*grid.Grid) []string {
	names := make([]string, len(grids))
	for i, g := range grids {
		names[i] = `"` + g.Worksheet + `"`
	}
	return names
}

// entriesWorksheets returns the worksheets that hold entries, and a warning that
// names them if there was a choice.
func entriesWorksheets(name string, data []byte, opts Options) (grids []*grid.Grid, warnings fault.List, err error) {
	b, err := openBook(name, data, opts.Limits)
	if err != nil {
		return nil, nil, err
	}
	lists := slices.DeleteFunc(slices.Clone(b.others), holdsMatches)
	grids = slices.DeleteFunc(slices.Clone(lists), func(g *grid.Grid) bool { return !headsNames(g) })
	switch {
	case b.entries != nil:
		grids = []*grid.Grid{b.entries}
	case len(grids) == 0:
		grids = lists
	}
	if opts.Worksheet != "" || len(grids) == 0 {
		g, err := b.choose(opts.Worksheet, holdsMatches)
		if err != nil {
			return nil, nil, err
		}
		return []*grid.Grid{g}, nil, b.Finish(g)
	}
	place := fault.Place{File: name}
	if len(grids) > 1 {
		warnings.Add(place, worksheetsJoined, "names", worksheetNames(grids))
	}
	if left := slices.DeleteFunc(slices.Clone(lists), func(g *grid.Grid) bool { return slices.Contains(grids, g) }); len(left) > 0 {
		warnings.Add(place, "intake.worksheets_left", "names", worksheetNames(left))
	}
	return grids, warnings, b.Finish(grids...)
}

const worksheetsJoined = "intake.worksheets_joined"

// headsNames reports whether a worksheet has a header over names, in a table or alone.
func headsNames(g *grid.Grid) bool {
	_, score := bestRow(g, entriesLikeness)
	return score > 0 || slices.ContainsFunc(g.Rows[:min(len(g.Rows), 3)], func(row grid.Row) bool { return isNameHeader(row.Filled()[0]) })
}

func openWorkbook(name string, data []byte, opts Options) (*File, error) {
	b, err := openBook(name, data, opts.Limits)
	if err != nil {
		return nil, err
	}
	g, err := b.choose(opts.Worksheet, holdsMatches)
	if err != nil {
		return nil, err
	}
	if err := b.Finish(g, b.entries, b.settings); err != nil {
		return nil, err
	}
	f, err := openGrid(g, opts)
	if err != nil {
		return nil, err
	}
	if b.settings != nil {
		f.Settings = append(f.Settings, readSettings(b.settings)...)
	}
	if b.entries != nil {
		if _, score := bestRow(b.entries, entriesLikeness); score > 0 {
			r := report{limits: opts.Limits}
			opts.Teams = f.GuessedTie != nil || settings.HasTie(f.Settings)
			opts.NoPairs = true // the names must stay as the sheet has them
			f.entries = readEntries([]*grid.Grid{b.entries}, opts, &r)
			f.faults, f.warnings = r.faults, append(f.warnings, r.warnings...)
			f.tookContact = r.tookContact
		}
	}
	return f, nil
}

// readSettings reads rows of a key and its value, or of "key = value".
func readSettings(g *grid.Grid) (lines []settings.Line) {
	for i, row := range g.Rows {
		cells := row.Filled()
		if key, value, ok := strings.Cut(cells[0], "="); ok && len(cells) == 1 {
			cells = []string{strings.TrimSpace(key), strings.TrimSpace(value)}
		}
		isHeader := i < 2 && len(cells) > 1 && isOneOf(cells[1], "value ค่า значение wert")
		if len(cells) > 1 && !isHeader && !strings.HasPrefix(cells[0], "#") {
			lines = append(lines, settings.Line{Key: strings.ToLower(cells[0]), Value: cells[1], Place: g.Place(row.Line, slices.Index(row.Cells, cells[1]))})
		}
	}
	return lines
}
