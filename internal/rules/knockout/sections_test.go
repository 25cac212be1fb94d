package knockout

import (
	"slices"
	"testing"
)

func TestSectionsHoldEveryFixtureBelowItsFeeders(t *testing.T) {
	for rounds := 1; rounds <= 10; rounds++ {
		tree := builder{fixtures: map[string]*Fixture{}}.tree(make([]Side, 1<<rounds), 1, false)
		feeders := map[*Fixture][]*Fixture{}
		for round := 1; round < rounds; round++ {
			for i, f := range tree[round] {
				feeders[f] = tree[round-1][2*i : 2*i+2]
			}
		}
		for most := 1; most <= 5; most++ {
			sections, seen := tree.Sections(most), map[*Fixture]bool{}
			for _, section := range sections {
				if len(section) > most || len(section[len(section)-1]) != 1 {
					t.Fatalf("%d rounds by %d: a section has %d rounds and %d ends", rounds, most, len(section), len(section[len(section)-1]))
				}
				for round := range section {
					for i, f := range section[round] {
						if seen[f] = true; round > 0 && !slices.Equal(section[round-1][2*i:2*i+2], feeders[f]) {
							t.Fatalf("%d rounds by %d: %s does not follow its feeders", rounds, most, f.ID)
						}
					}
				}
			}
			if len(seen) != 1<<rounds-1 || sections[len(sections)-1].Final() != tree.Final() {
				t.Errorf("%d rounds by %d: %d fixtures are shown, and the last is %s", rounds, most, len(seen), sections[len(sections)-1].Final().ID)
			}
		}
	}
}
