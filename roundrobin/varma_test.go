package roundrobin_test

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/roundrobin"
)

// lateGames counts the games among numbers in the last three rounds.
func lateGames(entries int, numbers []int) (games int) {
	table, _ := roundrobin.New(entries, 1, roundrobin.FIDE)
	for i, a := range numbers {
		for _, b := range numbers[:i] {
			if p, _ := table.Meeting(a, b, 1); p.Round > table.Rounds()-3 {
				games++
			}
		}
	}
	return games
}

func isWholeField(entries int, numbers []int) bool {
	slices.Sort(numbers)
	return len(numbers) == entries && len(slices.Compact(numbers)) == entries && numbers[0] == 1 && numbers[entries-1] == entries
}

func TestEnvelopesKeepTheirPromise(t *testing.T) {
	for entries := 1; entries <= 120; entries++ {
		var all []int
		for _, envelope := range roundrobin.Envelopes(entries) {
			all = append(all, envelope.Numbers...)
			if lateGames(entries, envelope.Numbers) > 0 {
				t.Errorf("%d entries: %v meet late", entries, envelope)
			}
		}
		if !isWholeField(entries, all) {
			t.Errorf("%d entries: the envelopes hold %v", entries, all)
		}
	}
}

// eachField visits every division of a field into federations, largest first.
func eachField(entries int, sizes []int, visit func([]int)) {
	if entries == 0 {
		visit(sizes)
	}
	for size := 1; size <= entries && (len(sizes) == 0 || size <= sizes[len(sizes)-1]); size++ {
		eachField(entries-size, append(sizes, size), visit)
	}
}

// fewestLate finds by brute force the fewest late games among any so many numbers.
func fewestLate(entries int) []int {
	fewest := slices.Repeat([]int{entries * entries}, entries+1)
	for set := range uint(1) << entries {
		var numbers []int
		for rest := set; rest != 0; rest &= rest - 1 {
			numbers = append(numbers, bits.TrailingZeros(rest)+1)
		}
		fewest[len(numbers)] = min(fewest[len(numbers)], lateGames(entries, numbers))
	}
	return fewest
}

// fewestLateByRule is what brute force finds from five entries on. Everybody has
// three late rounds, so each number beyond half the field brings three games.
func fewestLateByRule(entries int) []int {
	fewest := make([]int, entries+1)
	for size := (entries + 1) / 2; size <= entries; size++ {
		fewest[size] = max(3*(size-(entries+1)/2), 1)
	}
	return fewest
}

func TestVarmaIsBestForEveryField(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for entries := 2; entries <= 24; entries++ {
		fewest := fewestLateByRule(entries)
		if entries < 5 {
			fewest = fewestLate(entries)
		} else if entries <= 14 && !slices.Equal(fewest, fewestLate(entries)) {
			t.Fatalf("%d entries: the rule gives %v, brute force %v", entries, fewest, fewestLate(entries))
		}
		eachField(entries, nil, func(sizes []int) {
			var all []int
			for i, pick := range roundrobin.Varma(sizes, random.IntN) {
				all = append(all, pick.Numbers...)
				late := lateGames(entries, pick.Numbers)
				if len(pick.Numbers) != sizes[i] || pick.Late != late || late != fewest[sizes[i]] {
					t.Fatalf("%v: federation %d has %+v and %d late games", sizes, i, pick, late)
				}
			}
			if !isWholeField(entries, all) {
				t.Fatalf("%v: the numbers are %v", sizes, all)
			}
		})
	}
}

func TestVarmaKeepsLargeTightFieldsApart(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, sizes := range [][]int{{99, 99, 2}, {99, 99, 1}, {99, 98, 3}, {67, 67, 66}, {2, 99, 0, 50, 49}} {
		entries := 0
		for _, size := range sizes {
			entries += size
		}
		for _, pick := range roundrobin.Varma(sizes, random.IntN) {
			if late := lateGames(entries, pick.Numbers); late > 0 {
				t.Errorf("%v: %d late games", sizes, late)
			}
		}
	}
}

func TestAnEarlyPickNeverBlocksALaterOne(t *testing.T) {
	// The envelopes for 16 hold 6, 5, 3 and 2. Four from A would leave no room
	// for the last three.
	picks := roundrobin.Varma([]int{4, 3, 3, 3, 2, 1}, func(int) int { return 0 })
	if !slices.Equal(picks[0].Open, []string{"B"}) {
		t.Errorf("the first federation may pick %v", picks[0].Open)
	}
}

func TestVarmaLotsAreEven(t *testing.T) {
	const entries, draws = 10, 10000
	random := rand.New(rand.NewPCG(5, 6))
	var counts [entries][entries]int
	for range draws {
		for player, pick := range roundrobin.Varma(slices.Repeat([]int{1}, entries), random.IntN) {
			counts[player][pick.Numbers[0]-1]++
		}
	}
	for player, own := range counts {
		if slices.Min(own[:]) < 880 || slices.Max(own[:]) > 1120 { // four standard deviations
			t.Errorf("player %d draws the numbers %v times", player, own)
		}
	}
}
