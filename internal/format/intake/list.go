package intake

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/sport"
)

// listMark is the number or bullet before a name: "1.", "2)", "๓.", "-".
var listMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[\d๐-๙]+ ?[.)]|[\d๐-๙]+(?: -)? |[-*•] |•) ?`)
})

// A message that is copied from a chat begins with its time, and then its sender:
// "[10:32] Win: ", "1/2/27, 10:32 - Win: ".
var (
	chatTime = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\[[^\]]*\d:\d\d[^\]]*\]|\d[\d/.]+,? \d?\d:\d\d(?: ?[AaPp][Mm])? -) *`)
	})
	chatSender = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^:]{1,60}:(?: +|$)`) })
)

// listGrid cuts a plain list into a grid. Only tabs part its cells, since a name
// may hold a comma.
func listGrid(name, text string, limits grid.Limits) (*grid.Grid, error) {
	if strings.Contains(text, "\t") {
		return grid.Read(name, text, '\t', limits)
	}
	g, err := grid.Read(name, text, grid.Lines, limits)
	for _, row := range g.Rows {
		line := strings.Trim(row.Cells[0], ",; ") // the empty columns of a spreadsheet
		row.Cells[0] = line
		if !strings.HasPrefix(line, `"`) {
			continue
		}
		if quoted, err := grid.Read(name, line, ',', limits); err == nil && len(quoted.Rows) == 1 && len(quoted.Rows[0].Cells) == 1 {
			row.Cells[0] = quoted.Rows[0].Cells[0]
		}
	}
	return g, err
}

// readList reads a grid without headers: a name a row, perhaps with its number.
func readList(g *grid.Grid, r *report) []entrant {
	if r.stopAt(checkList(g, g.Rows, r.limits)) {
		return nil
	}
	var list []entrant
	for _, row := range g.Rows {
		cells := listCells(row)
		if len(cells) == 0 {
			continue
		}
		switch place := g.Place(row.Line, slices.Index(row.Cells, cells[0])); {
		case strings.HasPrefix(cells[0], "# "):
		case len(list) < 3 && isNameHeader(cells[0]):
			list = dropTitle(list, len(list), r)
		default:
			if e := readLine(cells[0], place, r); e.name != "" && !isCount(cells[0]) {
				list = append(list, e)
			} else {
				r.warnings.Add(place, "intake.row_skipped", "text", excerpt(cells[0]))
			}
		}
	}
	list = unmark(list, r)
	if len(g.Rows) > 0 && g.Rows[0].Cell(0) == string(sheet.Name) { // as Drawhall writes it, with nothing but names
		return list
	}
	return cutGrades(cutSeeds(list))
}

// listCells returns the cells of a row, less its number in the list.
func listCells(row grid.Row) []string {
	cells := row.Filled()
	if len(cells) > 1 && listMark().FindString(cells[0]+" ") == cells[0]+" " {
		return cells[1:]
	}
	return cells
}

func hasColumns(row grid.Row) bool {
	cells := listCells(row)
	return len(cells) > 1 && !strings.HasPrefix(cells[0], "# ")
}

// gradedName is a name and what may be a grade of Go: "Anan 3d", "Boon (4 kyu)".
var gradedName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(.*?[^ ,(-])[ ,(-]+([\d๐-๙]{1,2}[ -]?[\pL\pM]+)\)?$`)
})

// cutGrades takes grades off the names if most have one. Otherwise "Class 5D" is a name.
func cutGrades(list []entrant) []entrant {
	cut, graded := slices.Clone(list), 0
	for i := range cut {
		match := gradedName().FindStringSubmatch(cut[i].name)
		if match != nil && isGrade(match[2]) {
			cut[i].name = match[1]
			cut[i].entry.Grade, _ = event.ParseGrade(sport.Digits(match[2]))
			graded++
		}
	}
	names := make([]string, len(cut))
	for i, e := range cut {
		names[i] = e.name
	}
	if 2*graded <= len(list) || !allDiffer(names) {
		return list
	}
	return cut
}

// readLine takes the contacts out first. Otherwise a phone number would be taken
// for the list's own number, or "Jay LINE:" for a sender.
func readLine(line string, place fault.Place, r *report) entrant {
	sent := chatTime().FindString(line)
	e := entrant{name: line[len(sent):], place: place}
	e.keepPrivate(r)
	if sent != "" {
		e.name = chatSender().ReplaceAllString(e.name, "")
	}
	return e
}

func dropTitle(list []entrant, lines int, r *report) []entrant {
	for _, title := range list[:lines] {
		r.warnings.Add(title.place, "intake.row_skipped", "text", excerpt(title.name))
	}
	return list[lines:]
}

// isNameHeader knows "Players" and "Your full name", and leaves "The Players" to be a team.
func isNameHeader(cell string) bool {
	h := sheet.ReadHeading(cell)
	if h.Fit == sheet.Listed {
		return h.Column == sheet.Name || h.Column == sheet.Team
	}
	return h.Fit == sheet.Composed && h.Column == sheet.Name && sheet.Mentions(cell, sheet.Name)
}

// unmark strips the marks of a numbered or bulleted list. Most lines must have
// one, and numbers must begin at 1, so that "1. FC Köln" and "1860 München" keep
// theirs. What stands above the first mark is the list's title.
func unmark(list []entrant, r *report) []entrant {
	marked, numbers := 0, map[string]bool{}
	first := slices.IndexFunc(list, func(e entrant) bool { return listMark().MatchString(e.name) })
	for _, e := range list {
		if mark := listMark().FindString(e.name); mark != "" {
			marked, numbers[sheet.Fold(mark)] = marked+1, true
		}
	}
	counted := len(numbers) > 1 && (numbers["1"] || numbers["01"] || numbers["๑"])
	if 2*marked <= len(list) || !counted && !numbers[""] {
		return list
	}
	list = dropTitle(list, first, r)
	for i := range list {
		e := &list[i]
		if isContact(e.name) { // which is a fault already
			continue
		}
		e.name = listMark().ReplaceAllString(e.name, "")
		if e.name == "" && len(e.contacts) > 0 {
			r.faults.Add(e.place, "intake.only_contact", "text", e.contacts[0])
		}
	}
	return slices.DeleteFunc(list, func(e entrant) bool { return e.name == "" })
}

var countLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:totals?|รวม(?:ทั้งหมด|ทั้งสิ้น)?|итого|всего|summe|gesamt)(?: \pL+)?(?: ?[:=] ?[\d๐-๙]+(?: ?[\pL\pM]+)?| ?[\d๐-๙]+ ?(?:คน|คู่|ทีม|players|pairs|teams|entries))$`)
})

// isCount knows the line under a list that counts it: "Total: 3", "รวม 12 คู่". "Total 90" may be a team.
func isCount(text string) bool { return countLine().MatchString(text) }
