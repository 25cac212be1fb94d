package knockout

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
)

// field returns the entries 1 to size, of which the first are seeds.
func field(size, seeds int) []Entrant {
	entrants := make([]Entrant, size)
	for i := range entrants {
		entrants[i] = Entrant{Side: Side{Entry: event.EntryID(i + 1)}, Tier: 99}
		if i < seeds {
			entrants[i].Tier = SeedTier(i + 1)
		}
	}
	return entrants
}

func (l Lines) lineOf(id int) int {
	return slices.IndexFunc(l, func(e Entrant) bool { return e.Entry == event.EntryID(id) })
}

// spreadOf returns by how much the sections of a size differ in the lines that count.
func (l Lines) spreadOf(size int, counts func(Entrant) bool) int {
	var sums []int
	for section := range slices.Chunk(l, size) {
		sums = append(sums, len(slices.DeleteFunc(slices.Clone(section), func(e Entrant) bool { return !counts(e) })))
	}
	return slices.Max(sums) - slices.Min(sums)
}

func TestSeedsTakeTheBWFLines(t *testing.T) {
	for size, tiers := range map[int][][]int{
		16: {{1}, {16}, {5, 12}},
		32: {{1}, {32}, {9, 24}, {5, 13, 20, 28}},
		64: {{1}, {64}, {17, 48}, {9, 25, 40, 56}, {5, 13, 21, 29, 36, 44, 52, 60}},
	} {
		for seed := range uint64(20) {
			lines := Draw(field(size-int(seed)%7, size/4), lot.New(seed))
			for n := 1; n <= size/4; n++ {
				if line := lines.lineOf(n) + 1; !slices.Contains(tiers[SeedTier(n)], line) {
					t.Errorf("draw of %d: seed %d is on line %d", size, n, line)
				}
			}
		}
	}
}

func TestDrawSpreadsSeedsByesAndClubs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(2, 130).Draw(t, "size")
		seeds, clubs := rapid.IntRange(0, size).Draw(t, "seeds"), rapid.IntRange(1, 12).Draw(t, "clubs")
		entrants := field(size, seeds)
		for i := range entrants {
			entrants[i].Club = fmt.Sprint(rapid.IntRange(1, clubs).Draw(t, "club"))
		}
		lines := Draw(entrants, lot.New(rapid.Uint64().Draw(t, "seed")))

		byes := len(lines) - size
		for n := 1; n <= size; n++ {
			line := lines.lineOf(n)
			if line < 0 {
				t.Fatalf("entry %d is not drawn", n)
			}
			if hasBye := lines[line^1].Entry == event.Nobody; n <= seeds && hasBye != (n <= byes) {
				t.Fatalf("with %d byes, seed %d has one: %v", byes, n, hasBye)
			}
		}
		for section := 2; section < len(lines); section *= 2 {
			top := event.EntryID(min(seeds, len(lines)/section))
			if lines.spreadOf(section, func(e Entrant) bool { return e.Entry == event.Nobody }) > 1 ||
				lines.spreadOf(section, func(e Entrant) bool { return e.Entry != event.Nobody && e.Entry <= top }) > 1 {
				t.Fatalf("byes or seeds crowd in a section of %d: %v", section, lines)
			}
			// An even spread of clubs is certain only where no byes are in the way.
			for club := 1; club <= clubs; club++ {
				if spread := lines.spreadOf(section, func(e Entrant) bool { return e.Club == fmt.Sprint(club) }); spread > 1 && byes == 0 || spread > 3 {
					t.Fatalf("club %d is spread by %d over sections of %d", club, spread, section)
				}
			}
		}
	})
}

func TestLotsAreEven(t *testing.T) {
	const draws = 6000
	urn := lot.New(1)
	var fifthSeed, unseeded [32]int
	for range draws {
		lines := Draw(field(32, 8), urn)
		fifthSeed[lines.lineOf(5)]++
		unseeded[lines.lineOf(9)]++
	}
	for lines, counts := range map[int][32]int{4: fifthSeed, 24: unseeded} {
		taken := slices.DeleteFunc(counts[:], func(n int) bool { return n == 0 })
		if mean := draws / lines; len(taken) != lines || slices.Min(taken) < mean-65-mean/20 || slices.Max(taken) > mean+65+mean/20 {
			t.Errorf("of %d lines, each is taken %v times", lines, taken)
		}
	}
}

func TestRankedPairsStrongestWithWeakest(t *testing.T) {
	var got []event.EntryID
	for _, line := range Ranked(field(6, 0)) {
		got = append(got, line.Entry)
	}
	if want := []event.EntryID{1, 0, 4, 5, 2, 0, 3, 6}; !slices.Equal(got, want) {
		t.Errorf("the lines are %v, want %v", got, want)
	}
}
