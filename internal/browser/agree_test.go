package browser

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
)

// agreesWithCommandLine checks an event, given as its path on the desk such as
// "/desk/abc/events/1": the tables of each of its stages must be those that the
// command line makes of the exported workbook, before and after a crash. The
// visitor, who owns the event, is left on the standings of its last stage.
func (b *tab) agreesWithCommandLine(event string) {
	b.t.Helper()
	tournament, _, _ := strings.Cut(event, "/events/")
	b.visit(event + "/standings")
	name, stages := b.text("h1"), max(1, len(b.texts(".segments a")))
	b.visit(tournament + "/files")
	workbook := b.download(b.say("files_page.workbook"), "exported.xlsx", name)

	want := make([][]string, stages)
	for i := range want {
		want[i] = b.ranked(b.drawhall("standings", workbook, "--stage", fmt.Sprint(i+1), "--format", "csv"))
	}
	for _, when := range []string{"as played", "after a restart"} {
		for i := range want {
			b.visit(fmt.Sprintf("%s/standings?stage=%d", event, i+1))
			if got := b.places(); len(got) == 0 || !slices.Equal(got, want[i]) {
				b.t.Errorf("stage %d %s: the page has\n%s\nand the command line\n%s", i+1, when, strings.Join(got, "\n"), strings.Join(want[i], "\n"))
			}
		}
		b.restart()
	}
}

// places gives a line for each row of the page's tables: its place, its name
// and, but for a knockout, its points.
func (b *tab) places() (lines []string) {
	b.t.Helper()
	const row = "table.standings tr[id] "
	names, totals := b.texts(row+".name"), b.texts(row+".total")
	for i, place := range b.texts(row + ".place") {
		line := strings.Trim(place, "=-") + " " + names[i]
		if len(totals) > 0 {
			line += " " + strings.Replace(totals[i], "½", ".5", 1)
		}
		lines = append(lines, plain(line))
	}
	return lines
}

// ranked is like places, for the command line's CSV.
func (b *tab) ranked(text string) (lines []string) {
	b.t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
	must(b.t, err)
	for _, row := range rows[1:] {
		cell := func(column string) string { return row[slices.Index(rows[0], column)] }
		line := cell("rank") + " " + cell("name")
		if !slices.Contains(rows[0], "reached") {
			line += " " + cell("points")
		}
		lines = append(lines, plain(line))
	}
	return lines
}

// plain forgives how a page spaces a pair, and how it writes a half and a minus.
func plain(line string) string {
	return strings.NewReplacer(" / ", "/", " /", "/", " .5", " 0.5", "−", "-").Replace(line)
}
