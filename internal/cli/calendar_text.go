package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/terminal"
)

// A calendarView writes how a calendar meets its wishes.
type calendarView struct {
	*app
	*wishes.Calendar
}

func (v calendarView) report(page *terminal.Page) {
	if v.Title != "" {
		page.Heading(v.Title)
	}
	v.numbers(page)
	v.venues(page)
	v.general(page)
	for club := range v.Clubs {
		v.club(page, club)
	}
	page.Gap()
	for _, flaw := range v.DescribeFlaws() {
		page.Paragraph(0, v.lang.Word(flaw))
	}
	for _, line := range v.Summary() {
		page.Paragraph(0, v.lang.Word(line))
	}
}

func (v calendarView) numbers(page *terminal.Page) {
	if v.Numbers == nil {
		return
	}
	grid := terminal.Grid{Indent: 2, Columns: []terminal.Column{{Right: true}, {}}}
	for i, club := range v.Numbers {
		grid.Add(strconv.Itoa(i+1), v.Clubs[club])
	}
	page.Heading(v.say("drawn.numbers"))
	page.Grid(grid)
}

// venues is the home-and-away grid, three cells of the terminal to a round.
func (v calendarView) venues(page *terminal.Page) {
	letters := map[calendar.Venue]string{calendar.Home: v.say("calendar.home"), calendar.Away: v.say("calendar.away"), 0: "-"}
	rounds, marked := "", false
	for round := range v.Rounds() {
		rounds += fmt.Sprintf("%-3d", round+1)
	}
	grid := terminal.Grid{Indent: 2, Columns: []terminal.Column{{}, {Title: rounds}}}
	for club, name := range v.Clubs {
		row := ""
		for _, cell := range v.Season(club) {
			mark := " "
			if cell.BreaksMust() {
				mark = "!"
			} else if len(cell.Unmet) > 0 {
				mark = "*"
			}
			row, marked = row+letters[cell.Venue]+mark+" ", marked || mark != " "
		}
		grid.Add(name, row)
	}
	page.Heading(v.say("calendar.venues"))
	page.Grid(grid)
	if marked {
		page.Line(terminal.Dim, "  "+v.say("calendar.marks"))
	}
}

// general lists the wishes of all clubs once. Under a club they stand only if it misses them.
func (v calendarView) general(page *terminal.Page) {
	var verdicts []wishes.Verdict
	for i := range v.Wishes {
		if w := &v.Wishes[i]; v.IsGeneral(w) {
			verdicts = append(verdicts, wishes.Verdict{Wish: w, By: len(v.Misses[i])})
		}
	}
	v.verdicts(page, v.say("calendar.all_clubs"), verdicts)
}

func (v calendarView) club(page *terminal.Page, club int) {
	v.verdicts(page, v.Clubs[club], slices.DeleteFunc(v.Verdicts(club), func(each wishes.Verdict) bool {
		return each.By == 0 && v.IsGeneral(each.Wish)
	}))
}

func (v calendarView) verdicts(page *terminal.Page, heading string, verdicts []wishes.Verdict) {
	if len(verdicts) == 0 {
		return
	}
	met, unmet := terminal.Cell{Text: v.say("calendar.met"), Style: terminal.Green}, terminal.Cell{Text: v.say("calendar.unmet"), Style: terminal.Bold}
	grid := terminal.Grid{Indent: 2, Columns: []terminal.Column{{Width: terminal.Width(unmet.Text)}, {Width: 9}, {}}}
	for _, each := range verdicts {
		status, text := met, v.lang.Word(v.Describe(each.Wish))
		if each.Note != "" {
			text += " (" + strings.TrimSpace(each.Note) + ")"
		}
		if each.By > 0 {
			status = unmet
		}
		if each.Missed != 0 {
			text += ": " + v.lang.Word(each.DescribeMissed())
		}
		grid.Rows = append(grid.Rows, []terminal.Cell{status, {Text: v.lang.Word(each.DescribeWeight())}, {Text: text}})
	}
	page.Heading(heading)
	page.Grid(grid)
}
