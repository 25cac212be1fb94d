package cli

import (
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/terminal"
)

// fillIn is the script command "fill SHEET WIN LOSS". In each match that is
// ready, the name that sorts first wins; the results are the home side's.
func fillIn(ts *testscript.TestScript, _ bool, args []string) {
	rows, err := csv.NewReader(strings.NewReader(ts.ReadFile(args[0]))).ReadAll()
	ts.Check(err)
	home := slices.Index(rows[0], "home")
	for _, row := range rows[1:] {
		_, homeWaits := event.ParseFeed(row[home])
		_, awayWaits := event.ParseFeed(row[home+1])
		if homeWaits || awayWaits || row[home+1] == "" || row[home+2] != "" {
			continue
		}
		row[home+2] = args[1]
		if row[home] > row[home+1] {
			row[home+2] = args[2]
		}
	}
	var filled strings.Builder
	ts.Check(csv.NewWriter(&filled).WriteAll(rows))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(filled.String()), 0o644))
}

// Each sheet of the walk-through is what the step before it writes, with the
// results filled in.
func TestTheCupSamplesFollowFromEachOther(t *testing.T) {
	t.Chdir("../../samples/cup")
	for sample, command := range map[string]string{
		"groups.csv":         "teams.csv --system groups --groups 7 --seed 1",
		"last-16.csv":        "--from groups.csv --system knockout --advance 2 --third-place --seed 1",
		"quarter-finals.csv": "--from last-16.csv",
		"semi-finals.csv":    "--from quarter-finals.csv",
		"finals.csv":         "--from semi-finals.csv",
	} {
		var drawn strings.Builder
		Main(strings.Fields("draw --format csv "+command), nil, &drawn, io.Discard)
		filled, err := os.ReadFile(sample)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.EqualFunc(strings.Split(string(filled), "\n"), strings.Split(drawn.String(), "\n"), strings.HasPrefix) {
			t.Errorf("%s is not what this writes: drawhall draw %s", sample, command)
		}
	}
}

func TestABracketLinesUpInThai(t *testing.T) {
	e := &event.Event{Stages: []event.Stage{{System: "knockout"}}}
	var entrants []knockout.Entrant
	for _, name := range []string{"น้ำผึ้ง", "ลิ้นจี่ / ลำไย", "Ash", "ที่หนึ่ง\x1b[2J"} {
		entrants = append(entrants, knockout.Entrant{Side: knockout.Side{Entry: e.Enter(event.Entry{Name: name})}})
	}
	e.Matches = knockout.Ranked(entrants).FirstRound(1, event.MainDraw)
	bracket, err := knockout.Read(e, 1)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	fixtures{app: &app{lang: locale.Thai}, event: e}.bracket(terminal.NewPage(&out, false), bracket)
	edges := map[int]int{}
	for line := range strings.Lines(out.String()) {
		for at, r := range line {
			if strings.ContainsRune("┐┘├│", r) {
				edges[terminal.Width(line[:at])]++
			}
		}
	}
	if len(edges) != 2 || strings.Contains(out.String(), "\x1b") {
		t.Errorf("the lines stand in the columns %v:\n%s", edges, &out)
	}
}

// A heapWatcher discards what is written, and now and then notes the live heap.
type heapWatcher struct{ written, next, most uint64 }

func (w *heapWatcher) Write(p []byte) (int, error) {
	w.written += uint64(len(p))
	if w.written >= w.next {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		w.next, w.most = 2*w.written, max(w.most, stats.HeapAlloc)
	}
	return len(p), nil
}

// BenchmarkTableMemory shows that the live heap does not grow with the table.
func BenchmarkTableMemory(b *testing.B) {
	for _, format := range []string{asText, asCSV, asJSON} {
		for _, entries := range []string{"100", "1000", "3000"} {
			b.Run(fmt.Sprint(format, "/", entries), func(b *testing.B) {
				var w heapWatcher
				for b.Loop() {
					w = heapWatcher{}
					Main([]string{"table", entries, "--format", format}, nil, &w, io.Discard)
				}
				b.ReportMetric(float64(w.most)/1024, "live-KiB")
				b.ReportMetric(float64(w.written)/1024, "output-KiB")
			})
		}
	}
}
