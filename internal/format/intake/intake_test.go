package intake

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	_ "github.com/drawhall/drawhall/internal/seeded"
	"github.com/drawhall/drawhall/internal/sport"
)

var update = flag.Bool("update", false, "rewrite what the cases in testdata read as")

var notations = map[string]sport.Notation{
	"chess":     {Sport: sport.Chess},
	"goals":     {Sport: sport.Goals},
	"badminton": settings.Book("bwf-21").Notation,
}

const readAs = " reads as"

// cases returns the files of an archive, without what they read as.
func cases(tb testing.TB, path string) (*txtar.Archive, []txtar.File) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return archive, slices.DeleteFunc(slices.Clone(archive.Files), func(f txtar.File) bool { return strings.HasSuffix(f.Name, readAs) })
}

func TestFiles(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, inputs := cases(t, path)
		var files []txtar.File
		for _, input := range inputs {
			kind, _, _ := strings.Cut(input.Name, "/")
			got := txtar.File{Name: input.Name + readAs, Data: []byte(show(kind, input.Data))}
			files = append(files, input, got)
			if !*update && !slices.ContainsFunc(archive.Files, func(f txtar.File) bool { return f.Name == got.Name && string(f.Data) == string(got.Data) }) {
				t.Errorf("%s: %s\n%s", path, got.Name, got.Data)
			}
		}
		archive.Files = files
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// show says all that is read from data.
func show(kind string, data []byte) string {
	var (
		out      strings.Builder
		events   []*event.Event
		warnings fault.List
		file     *File
		err      error
	)
	if kind == "entries" {
		events, warnings, err = ReadEntries("f", data, Options{})
	} else if file, err = Open("f", data, Options{}); err == nil {
		events, warnings, err = file.Events(notations[kind])
	}
	for _, w := range warnings {
		fmt.Fprintln(&out, "warning", w)
	}
	if err != nil {
		return out.String() + err.Error() + "\n"
	}
	if file != nil {
		for _, line := range file.Settings {
			fmt.Fprintln(&out, line.Key, "=", line.Value)
		}
		out.WriteString(csvOf(sheet.Table(events, notations[kind])))
	}
	if file == nil || slices.ContainsFunc(events, sheet.HasDetails) {
		out.WriteString(csvOf(sheet.Entries(events)))
	}
	for _, e := range events {
		for _, a := range e.Adjustments {
			fmt.Fprintln(&out, "adjust", e.Entry(a.Entry).Name, a.Points, "in round", a.Round)
		}
		if slices.ContainsFunc(e.Matches, func(m event.Match) bool {
			return slices.ContainsFunc(m.Notes, func(n event.Note) bool { return n.Header == "round" })
		}) {
			out.WriteString("rounds")
			for _, m := range e.Matches {
				fmt.Fprint(&out, " ", m.Round)
			}
			out.WriteString("\n")
		}
	}
	return out.String()
}

func csvOf(table records.Table) string {
	var out strings.Builder
	_ = records.WriteCSV(&out, table)
	return out.String()
}

func read(tb rapid.TB, data string, n sport.Notation) []*event.Event {
	tb.Helper()
	file, err := Open("f", []byte(data), Options{})
	if err != nil {
		tb.Fatalf("%v in %q", err, data)
	}
	events, _, err := file.Events(n)
	if err != nil {
		tb.Fatalf("%v in %q", err, data)
	}
	return events
}

func TestTallySeesPastASlip(t *testing.T) {
	file, _ := Open("f", []byte("home,away,result\nA,B,1-0\nA,C,½\nB,C,1-O\nC,D,\nD,,0-1\n"), Options{})
	for sport, want := range map[string]int{"chess": 3, "goals": 2, "badminton": 0} {
		if fitting, written := file.Tally(notations[sport]); fitting != want || written != 4 || file.Fits(notations[sport]) {
			t.Errorf("%s reads %d of %d", sport, fitting, written)
		}
	}
}

func TestAPersonHasOneIDInAllEvents(t *testing.T) {
	events := read(t, "event,home,away,result\nMD,Anan/Boon,Anan #2 / Chai,\nXD,Dao / Anan,Chai / Ek,\n", notations["badminton"])
	var ids []event.PersonID
	for _, e := range events {
		for _, entry := range e.Entries {
			ids = append(ids, entry.People[0].ID, entry.People[1].ID)
		}
	}
	if want := []event.PersonID{1, 2, 3, 4, 5, 1, 4, 6}; !slices.Equal(ids, want) {
		t.Errorf("got %v, want %v", ids, want)
	}
}

func TestDescribe(t *testing.T) {
	events := read(t, "event,home,away,result\nMS,Anan #2,Boon,\nMD,Boon / Anan #1,Chai / Dao,\n", notations["badminton"])
	entries, _, _ := ReadEntries("e", []byte("event,id,name,partner,rating\nms,2,Anan,,1500\nms,3,Boon,,1400\nmd,1,Anan,Boon,1300\n"), Options{})
	warnings := Describe(events, entries)
	want := "event,name,id,rating\nMS,Anan #2,2,1500\nMS,Boon,3,1400\nMD,Boon / Anan #1,3,1300\nMD,Chai / Dao,,\n"
	if got := csvOf(sheet.Entries(events)); got != want || len(warnings) != 1 || !strings.Contains(warnings.Error(), "Chai / Dao") {
		t.Errorf("got\n%s%v", got, warnings)
	}
}

func TestHeadersSettleTheEncoding(t *testing.T) {
	// Without its header, "name" in Thai, the one name could be Cyrillic too.
	events, _, err := ReadEntries("f", []byte("\xAA\xD7\xE8\xCD\n\xC1\xD2\xC3\xD2\n"), Options{})
	if err != nil || events[0].Entries[0].Name != "มารา" {
		t.Errorf("got %v, %v", events, err)
	}
}

func TestLimits(t *testing.T) {
	numbers := ""
	for n := 1; n <= 501; n++ {
		numbers += fmt.Sprint(",", n)
	}
	for code, data := range map[string]string{
		"grid.too_large":       "home,away,result\nA,B,1-0" + strings.Repeat(",x", 2000),
		"intake.long_name":     "home,away,result\nA," + strings.Repeat("ก", 201) + ",1-0",
		"crosstable.too_large": "name" + numbers + "\nA",
		"trf.too_large":        fmt.Sprintf("%-89s", "001    1      A") + strings.Repeat("  0000 - Z", 1000),
	} {
		if got := show("chess", []byte(data)); !strings.Contains(got, code) {
			t.Errorf("got %.200s, want %s", got, code)
		}
	}
}
