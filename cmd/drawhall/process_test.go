//go:build linux

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/drawhall/drawhall/internal/lot"
)

// BenchmarkProcess times commands as whole processes, start-up included.
func BenchmarkProcess(b *testing.B) {
	dir := b.TempDir()
	binary := filepath.Join(dir, "drawhall")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	run := func(name string, args ...string) {
		b.Run(name, func(b *testing.B) {
			var kilobytes int64
			for b.Loop() {
				cmd := exec.Command(binary, args...)
				if err := cmd.Run(); err != nil {
					b.Fatal(err)
				}
				kilobytes = max(kilobytes, int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)) //nolint:unconvert // int32 on some processors
			}
			b.ReportMetric(float64(kilobytes)/1024, "peak-MB")
		})
	}
	run("table-27", "table", "27")
	for _, players := range []int{1000, 10000 - 2} { // a TRF numbers up to 9,999
		path := filepath.Join(dir, "swiss.trf")
		if err := os.WriteFile(path, []byte(swiss(players, 9)), 0o600); err != nil {
			b.Fatal(err)
		}
		run(fmt.Sprint("standings-", players), "standings", path,
			"--tiebreaks", "BH/C1,BH,SB,DE", "--show", "WIN,WON,BPG,BWG,PS,REP,FB,AOB,ARO,TPR,PTP,APRO,APPO")
	}
}

// swiss returns the TRF of an event in which equal scores meet by lot.
func swiss(players, rounds int) string {
	urn, halves, cards := lot.New(1), make([]int, players), make([]string, players)
	order := make([]int, players)
	for i := range order {
		order[i] = i
	}
	for range rounds {
		lot.Shuffle(urn, order)
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(halves[b], halves[a]) })
		for pair := range slices.Chunk(order, 2) {
			white := urn.Draw(3)
			for side, got := range [2]int{white, 2 - white} {
				halves[pair[side]] += got
				cards[pair[side]] += fmt.Sprintf("  %4d %c %c", pair[1-side]+1, "wb"[side], "0=1"[got])
			}
		}
	}
	var trf strings.Builder
	for i, card := range cards {
		fmt.Fprintf(&trf, "001 %4d      %-33s %4d%28s%4.1f     %s\n", i+1, fmt.Sprint("Player ", i+1), 2700-1400*i/players, "", float64(halves[i])/2, card)
	}
	return trf.String()
}
