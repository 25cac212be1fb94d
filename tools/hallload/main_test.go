package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/cli"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

func TestMain(m *testing.M) {
	beBareIfAsked()
	if len(os.Args) > 1 && os.Args[1] == "serve" { // which spares the test a build
		os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	m.Run()
}

func TestASmallHall(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it reads the server's memory from /proc")
	}
	t.Run("SQLite", func(t *testing.T) { runSmallHall(t, options{}) })
	t.Run("pages", func(t *testing.T) { runSmallHall(t, options{pages: true}) })
	t.Run("PostgreSQL", func(t *testing.T) { runSmallHall(t, options{data: pgtest.Database(t)}) })
}

func runSmallHall(t *testing.T, o options) {
	t.Parallel()
	var out bytes.Buffer
	o.format, o.spectators, o.seconds, o.binary = "json", 63, 2, os.Args[0]
	if err := run(t.Context(), o, &out); err != nil {
		t.Fatal(err)
	}
	var got map[string]float64
	if err := json.Unmarshal(out.Bytes(), &got); err != nil || len(got) != 5 ||
		got["spectators"] != 63 || got["stale"] != 0 || got["p99_ms"] <= 0 || got["bare_p99_ms"] <= 0 || got["server_rss_mb"] < 5 {
		t.Errorf("%s: %v", out.Bytes(), err)
	}
}

func TestTheMix(t *testing.T) {
	follow := map[int]int{}
	for n := range 10_000 {
		follow[followed(n)]++
	}
	if len(follow) != courts+1 || follow[overview] != 2000 || follow[0] != 2000 {
		t.Errorf("the spectators follow %v", follow)
	}
}

func TestMergedLostAndWrongScoresAllCount(t *testing.T) {
	sheet, _ := scoresheet.Rules{Format: badminton.BWF21()}.Blank(true)
	rally := scoresheet.Tap{Action: badminton.Action{Kind: badminton.Rally}}
	sheet, _ = sheet.Apply(scoresheet.Tap{Action: badminton.Action{Kind: scoresheet.Start}}, rally, rally)
	u := &umpire{sheet: sheet, tapped: []time.Duration{0, -time.Hour, 0}}

	var crowd []spectator
	stale := 0
	for _, score := range []string{`{"taps":3,"games":[[2,0]]}`, `{"taps":3,"games":[[1,1]]}`, `{"taps":2,"games":[[1,0]]}`} {
		s := &listener{lines: bufio.NewScanner(strings.NewReader(`data: {"court":"0","score":` + score + "}\n"))}
		s.watch(t.Context())
		if !s.isCurrent(truth{umpires: []*umpire{u}}) {
			stale++
		}
		crowd = append(crowd, s)
	}
	o := tally(crowd, []*umpire{u}, 5*time.Hour)
	var hours []int
	for _, delay := range o.delays {
		hours = append(hours, int(delay.Hours()))
	}
	if stale != 2 || !slices.Equal(hours, []int{0, 0, 1, 1, 1, 5}) || o.millis(99) != 5*3600*1000 {
		t.Errorf("%d stale, with delays of %v hours", stale, hours)
	}
}

func TestABrowserIsStaleWithAnOldScoreOrAnOldPage(t *testing.T) {
	sheet, _ := scoresheet.Rules{Format: badminton.BWF21()}.Blank(true)
	rally := scoresheet.Tap{Action: badminton.Action{Kind: badminton.Rally}}
	sheet, _ = sheet.Apply(scoresheet.Tap{Action: badminton.Action{Kind: scoresheet.Start}}, rally, rally)
	end := truth{umpires: []*umpire{{sheet: sheet}}, version: 7}
	for _, c := range []struct {
		version, points string
		want            bool
	}{{"7", "2", true}, {"7", "1", false}, {"6", "2", false}} {
		b := &browser{page: &page{version: c.version}, scoreParts: map[string]scorePart{"court-0": {}}}
		b.place([]byte(`<div data-part="court-0"><h2>Court 9</h2><p>3 Oaks</p><b>` + c.points + `</b><b>0</b></div>`))
		if b.isCurrent(end) != c.want {
			t.Errorf("at version %s with %s points, current is %v", c.version, c.points, !c.want)
		}
	}
}
