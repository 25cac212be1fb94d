package intake

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/format/trf"
	"github.com/drawhall/drawhall/internal/sport"
)

// Whatever is written reads back as the same sheet, awkward names included.
func TestRoundTrip(t *testing.T) {
	names := []string{"=1+1", "+North", "-South", "@East", "'=West", `Sam "S", Jr`, "น้ำฝน", "A / B", "Anan #1", "Anan #2", "007", "2-1", "a|b;c", "#1 Fans", "Total"}
	results := map[string][]string{
		"chess":     {"", "1-0", "1/2-1/2", "+/-", "-/-", "0-1 unrated", "adjourned", "1/2-1/2 won:home"},
		"goals":     {"", "2-1", "1-1 (4-3 pens)", "postponed", "3-0 awarded", "walkover:home"},
		"badminton": {"", "21-1 21-2", "6-13 retired:home", "withdrew:away"},
	}
	rapid.Check(t, func(t *rapid.T) {
		sport := rapid.SampledFrom([]string{"chess", "goals", "badminton"}).Draw(t, "sport")
		n, e := notations[sport], &event.Event{Name: "Open", Stages: []event.Stage{{}, {Name: "Final", System: "knockout", ThirdPlace: true}}}
		for i, name := range names {
			e.Enter(event.Entry{Name: name, Number: i + 1})
		}
		for i := range rapid.IntRange(2, 8).Draw(t, "rows") {
			pair := rapid.SliceOfNDistinct(rapid.IntRange(1, len(names)), 2, 2, rapid.ID).Draw(t, "pair")
			m := event.Match{Stage: min(i+1, 2), Round: i + 1, Sides: [2]event.EntryID{event.EntryID(pair[0]), event.EntryID(pair[1])}}
			m.Result, _ = n.Read(rapid.SampledFrom(results[sport]).Draw(t, "result"), false)
			m.Date, m.Time = event.Date{Year: 2026, Month: 3, Day: i + 1}, event.Clock{Minutes: 60 * i, Known: true}
			m.Notes = []event.Note{{Header: "=umpire", Text: rapid.SampledFrom(names).Draw(t, "note")}}
			e.Matches = append(e.Matches, m)
		}
		events := []*event.Event{e}
		var asJSON, asXLSX bytes.Buffer
		want := csvOf(sheet.Table(events, n))
		if records.WriteJSON(&asJSON, sheet.Table(events, n)) != nil || sheet.WriteXLSX(&asXLSX, events, n, nil) != nil {
			t.Fatal("cannot write")
		}
		for _, data := range []string{want, asJSON.String(), asXLSX.String()} {
			if got := csvOf(sheet.Table(read(t, data, n), n)); got != want {
				t.Fatalf("wrote\n%sand read\n%s", want, got)
			}
		}
	})
}

// seed adds the cases of some archives in testdata.
func seed(f *testing.F, archives ...string) {
	for _, name := range archives {
		_, inputs := cases(f, filepath.Join("testdata", name+".txtar"))
		for _, input := range inputs {
			f.Add(input.Data)
		}
	}
}

// fuzzOpen holds that no file panics, and that the sheet of one that is read
// can itself be read, with the same entries and results.
func fuzzOpen(t *testing.T, data []byte) {
	file, err := Open("f", data, Options{})
	if err != nil {
		return
	}
	for _, n := range notations {
		file.Tally(n)
		events, _, err := file.Events(n)
		if _, isTRF := file.source.(*trfFile); err != nil || isTRF || results(events, n) == "" {
			continue
		}
		written := csvOf(sheet.Table(events, n))
		if got, want := results(read(t, written, n), n), results(events, n); got != want {
			t.Errorf("%s reads back as\n%s\nnot\n%s", written, got, want)
		}
	}
}

func results(events []*event.Event, n sport.Notation) string {
	var out strings.Builder
	for _, e := range events {
		for _, m := range e.Matches {
			if m.Result.IsFinal() && !m.IsBye() {
				fmt.Fprintln(&out, e.Names(m.Sides[:]), n.Write(m.Result))
			}
		}
	}
	return out.String()
}

func FuzzSheet(f *testing.F)      { seed(f, "sheets"); f.Fuzz(fuzzOpen) }
func FuzzCrosstable(f *testing.F) { seed(f, "crosstables"); f.Fuzz(fuzzOpen) }

// FuzzWebPage puts its bytes into a table, where most of the reader is.
func FuzzWebPage(f *testing.F) {
	f.Add([]byte("<tr><td rowspan=2>North<td colspan=2>South<tr><td><div>East</div><div class=cw>2</div><td>1-0<table><pre>"))
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzzOpen(t, append([]byte("<table><tr><th>home<th>away<th>result"), data...))
	})
}

// FuzzFootballText puts its bytes under a title and a group.
func FuzzFootballText(f *testing.F) {
	f.Add([]byte("(1) Sat 10 June 1990 20.00  North 5-4pen 3-3aet (1-1) South @ Park\nGroup-1 Play-off\n[17.06.]\nSouth v North 1-0"))
	f.Fuzz(func(t *testing.T, data []byte) { fuzzOpen(t, append([]byte("= Cup 1990\nGroup A\n"), data...)) })
}

// FuzzWallChart puts its cells into a chart, with separators and with spaces.
func FuzzWallChart(f *testing.F) {
	for _, cells := range [][3]string{{"2w1", "1b0", "-1"}, {"W 2", "L 1", "H"}, {"2:D", "1:D", "0:W"}, {"+B2", "-W1", "=BYE"}, {"1 2f", "0 1f", "½ BYE"}} {
		f.Add(cells[0], cells[1], cells[2])
	}
	f.Fuzz(func(t *testing.T, north, south, east string) {
		fuzzOpen(t, fmt.Appendf(nil, "No;Name;1;2\n1;North;%s\n2;South;%s\n3;East;%s\n", north, south, east))
		fuzzOpen(t, fmt.Appendf(nil, "No  Name   1     2\n1   North  %s\n2   South  %s\n3   East   %s\n", north, south, east))
	})
}

// FuzzChess reads PGN and TRF, and writes whatever it can as a TRF, which must
// read back and be written the same again.
func FuzzChess(f *testing.F) {
	seed(f, "chess")
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzzOpen(t, data)
		report, err := trf.Read("f", strings.ToValidUTF8(string(data), ""))
		if err != nil {
			return
		}
		var first, second strings.Builder
		if trf.Write(&first, report) != nil {
			return
		}
		again, err := trf.Read("f", strings.ReplaceAll(first.String(), "\r", ""))
		if err != nil {
			t.Fatalf("%v in\n%s", err, &first)
		}
		if err := trf.Write(&second, again); err != nil || first.String() != second.String() {
			t.Errorf("%v: wrote\n%q, then\n%q", err, &first, &second)
		}
	})
}

func FuzzEntries(f *testing.F) { seed(f, "entries"); f.Fuzz(fuzzEntries) }

// fuzzEntries holds that every entry of a list can stand on a sheet.
func fuzzEntries(t *testing.T, data []byte) {
	events, _, err := ReadEntries("f", data, Options{})
	if err != nil || trf.Is(string(data)) {
		return
	}
	e, n := events[0].Clone(), notations["chess"]
	if len(e.Entries) < 2 {
		return
	}
	for _, entry := range e.Entries[1:] {
		result, _ := n.Read("1-0", false)
		e.Matches = append(e.Matches, event.Match{Sides: [2]event.EntryID{1, entry.ID}, Result: result})
	}
	want := []*event.Event{e}
	if got := read(t, csvOf(sheet.Table(want, n)), n); results(got, n) != results(want, n) {
		t.Errorf("got\n%swant\n%s", results(got, n), results(want, n))
	}
}

// swiss returns the TRF of nine rounds in which every player has a game.
func swiss(players int) []byte {
	var out bytes.Buffer
	for i := range players {
		name := fmt.Sprintf("Sample%c%c%c, Player", 'a'+i%26, 'a'+i/26%26, 'a'+i/676)
		fmt.Fprintf(&out, "001%5d      %-33s %4d THA %11d 1990/03/14  4.5 %4d", i+1, name, 2700-i/10, 900000+i, 1)
		for round := range 9 {
			half := players / 2
			opponent, colour := half+(i+round)%half, 'w'
			if i >= half {
				opponent, colour = (i-round)%half, 'b'
			}
			fmt.Fprintf(&out, " %5d %c =", opponent+1, colour)
		}
		out.WriteString("\r\n")
	}
	return out.Bytes()
}

func BenchmarkRead(b *testing.B) {
	n := notations["chess"]
	for _, players := range []int{1000, 10_000} {
		asTRF := string(swiss(players))
		asCSV := csvOf(sheet.Table(read(b, asTRF, n), n))
		for _, file := range [][2]string{{"trf", asTRF}, {"csv", asCSV}} {
			b.Run(fmt.Sprintf("%s/%d", file[0], players), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					read(b, file[1], n)
				}
			})
		}
	}
}
