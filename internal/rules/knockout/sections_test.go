package knockout

import (
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
)

func feedersIn(tree Tree) map[*Fixture][]*Fixture {
	feeders := map[*Fixture][]*Fixture{}
	for round := 1; round < len(tree); round++ {
		for i, f := range tree[round] {
			feeders[f] = tree[round-1][2*i : 2*i+2]
		}
	}
	return feeders
}

func TestSectionsHoldEveryFixtureBelowItsFeeders(t *testing.T) {
	for rounds := 1; rounds <= 10; rounds++ {
		rows := Ranked(field(1<<rounds, 0)).FirstRound(1, event.MainDraw)
		b, err := Read(&event.Event{Stages: make([]event.Stage, 1), Matches: rows}, 1)
		if err != nil {
			t.Fatal(err)
		}
		tree := b.Main
		feeders := feedersIn(tree)
		for most := 1; most <= 5; most++ {
			sections, seen := tree.Sections(most, 1<<(most-1)), map[*Fixture]bool{}
			for _, section := range sections {
				if len(section) > most || len(section[len(section)-1]) != 1 {
					t.Fatalf("%d rounds by %d: a section has %d rounds and %d ends", rounds, most, len(section), len(section[len(section)-1]))
				}
				for _, f := range slices.Concat(section...) {
					seen[f] = true
				}
				for f, own := range feedersIn(section) {
					if !slices.Equal(own, feeders[f]) {
						t.Fatalf("%d rounds by %d: %s does not follow its feeders", rounds, most, f.ID)
					}
				}
			}
			if len(seen) != 1<<rounds-1 || sections[len(sections)-1].Final() != tree.Final() {
				t.Errorf("%d rounds by %d: %d fixtures are shown, and the last is %s", rounds, most, len(seen), sections[len(sections)-1].Final().ID)
			}
		}
	}
}
