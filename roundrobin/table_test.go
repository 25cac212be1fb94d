package roundrobin_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/drawhall/drawhall/internal/seeded"
	"github.com/drawhall/drawhall/roundrobin"
)

// eachTable visits every small table.
func eachTable(visit func(t roundrobin.Table, entries, cycles int, variant roundrobin.Variant)) {
	for _, variant := range []roundrobin.Variant{roundrobin.FIDE, roundrobin.Plain, roundrobin.League} {
		for entries := 2; entries <= 41; entries++ {
			for cycles := 1; cycles <= 6; cycles++ {
				if t, err := roundrobin.New(entries, cycles, variant); err == nil {
					visit(t, entries, cycles, variant)
				}
			}
		}
	}
}

func TestEachPairMeetsOnceACycleWithColoursReversed(t *testing.T) {
	eachTable(func(table roundrobin.Table, entries, cycles int, variant roundrobin.Variant) {
		name := fmt.Sprint(entries, cycles, variant)
		seated, games := map[[2]int]bool{}, 0
		for p := range table.All() {
			seated[[2]int{p.Round, p.Home}] = true
			if p.Away == 0 {
				continue
			}
			seated[[2]int{p.Round, p.Away}] = true
			games++
			cycle := (p.Round-1)/(table.Rounds()/cycles) + 1
			if found, _ := table.Meeting(p.Away, p.Home, cycle); found != p {
				t.Fatalf("%s: Meeting gives %v for %v", name, found, p)
			}
			if next, ok := table.Meeting(p.Home, p.Away, cycle+1); ok && next.Home != p.Away {
				t.Fatalf("%s: %v is returned as %v", name, p, next)
			}
		}
		if games != cycles*entries*(entries-1)/2 || len(seated) != table.Rounds()*entries {
			t.Errorf("%s: %d games, %d seats taken", name, games, len(seated))
		}
	})
}

func TestColoursAreBalancedAndNeverThreeRunning(t *testing.T) {
	eachTable(func(table roundrobin.Table, entries, cycles int, variant roundrobin.Variant) {
		colours := make([]string, entries+1)
		for p := range table.All() {
			if p.Away != 0 {
				colours[p.Home] += "H"
				colours[p.Away] += "A"
			}
		}
		promised, most := variant != roundrobin.Plain || cycles == 1, 1
		if variant == roundrobin.League && entries%2 == 1 {
			promised, most = false, 2
		}
		for number, own := range colours[1:] {
			wrong := promised && (strings.Contains(own, "HHH") || strings.Contains(own, "AAA"))
			for cycle := range slices.Chunk([]byte(own), entries-1) {
				surplus := 2*strings.Count(string(cycle), "H") - len(cycle)
				wrong = wrong || max(surplus, -surplus) > most
			}
			if wrong {
				t.Errorf("%d entries, %d cycles, variant %d: %d plays %s", entries, cycles, variant, number+1, own)
			}
		}
	})
}

func TestMeetingInvertsAtInHugeTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		variant := roundrobin.Variant(rapid.IntRange(0, 2).Draw(t, "variant"))
		table, _ := roundrobin.New(2*rapid.IntRange(1, 1<<27).Draw(t, "boards"), 2, variant)
		p, _ := table.At(rapid.IntRange(1, table.Rounds()).Draw(t, "round"), rapid.IntRange(1, table.Boards()).Draw(t, "board"))
		if found, ok := table.Meeting(p.Home, p.Away, (p.Round-1)/(table.Rounds()/2)+1); !ok || found != p {
			t.Fatalf("%v is found at %v", p, found)
		}
	})
}

func TestOutOfRange(t *testing.T) {
	for _, c := range []struct {
		entries, cycles int
		variant         roundrobin.Variant
		want            error
	}{
		{1, 1, roundrobin.FIDE, roundrobin.ErrEntries},
		{math.MaxInt, 1, roundrobin.FIDE, roundrobin.ErrEntries},
		{4, 0, roundrobin.FIDE, roundrobin.ErrCycles},
		{4, math.MaxInt, roundrobin.Plain, roundrobin.ErrCycles},
		{4, 3, roundrobin.League, roundrobin.ErrCycles},
		{4, 1, 3, roundrobin.ErrVariant},
	} {
		table, err := roundrobin.New(c.entries, c.cycles, c.variant)
		if !errors.Is(err, c.want) || len(slices.Collect(table.All())) > 0 {
			t.Errorf("%v gives %v, %v", c, table, err)
		}
	}
	table, _ := roundrobin.New(5, 1, roundrobin.FIDE)
	for _, at := range [][2]int{{0, 1}, {6, 1}, {1, 0}, {1, 4}} {
		if p, ok := table.At(at[0], at[1]); ok {
			t.Errorf("At%v gives %v", at, p)
		}
	}
	for _, of := range [][3]int{{1, 1, 1}, {0, 1, 1}, {1, 6, 1}, {1, 2, 0}, {1, 2, 2}} {
		if p, ok := table.Meeting(of[0], of[1], of[2]); ok {
			t.Errorf("Meeting%v gives %v", of, p)
		}
	}
}

func BenchmarkMeeting(b *testing.B) {
	for _, entries := range []int{10, 1_000_000} {
		b.Run(fmt.Sprint(entries), func(b *testing.B) {
			b.ReportAllocs()
			table, _ := roundrobin.New(entries, 2, roundrobin.FIDE)
			for b.Loop() {
				table.Meeting(3, entries-1, 2)
			}
		})
	}
}
