package roundrobin_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/drawhall/drawhall/roundrobin"
)

func Example() {
	table, err := roundrobin.New(5, 1, roundrobin.FIDE)
	if err != nil {
		log.Fatal(err)
	}
	for round := 1; round <= table.Rounds(); round++ {
		fmt.Printf("Round %d:", round)
		for p := range table.Round(round) {
			if p.Away == 0 {
				fmt.Printf(" (%d is free)", p.Home)
			} else {
				fmt.Printf(" %d-%d", p.Home, p.Away)
			}
		}
		fmt.Println()
	}
	// Output:
	// Round 1: (1 is free) 2-5 3-4
	// Round 2: (4 is free) 5-3 1-2
	// Round 3: (2 is free) 3-1 4-5
	// Round 4: (5 is free) 1-4 2-3
	// Round 5: (3 is free) 4-2 5-1
}

func ExampleTable_All() {
	clubs := []string{"North", "East", "South", "West"}
	table, err := roundrobin.New(len(clubs), 1, roundrobin.League)
	if err != nil {
		log.Fatal(err)
	}
	for p := range table.All() {
		fmt.Println(p.Round, clubs[p.Home-1], "v", clubs[p.Away-1])
	}
	// Output:
	// 1 North v West
	// 1 East v South
	// 2 North v South
	// 2 West v East
	// 3 East v North
	// 3 South v West
}

// One pairing costs the same in a table of any size.
func ExampleTable_Meeting() {
	table, err := roundrobin.New(1_000_000, 1, roundrobin.FIDE)
	if err != nil {
		log.Fatal(err)
	}
	p, _ := table.Meeting(27, 2026, 1)
	fmt.Printf("%+v\n", p)
	// Output: {Round:2052 Board:499001 Home:27 Away:2026}
}

func ExampleEnvelopes() {
	for _, envelope := range roundrobin.Envelopes(12) {
		fmt.Println(envelope.Name, envelope.Numbers)
	}
	// Output:
	// A [4 5 9 10]
	// B [1 2 7]
	// C [6 8 11]
	// D [3 12]
}

func ExampleVarma() {
	federations := []string{"THA", "LAO", "MAS", "SGP"}
	lots := rand.New(rand.NewPCG(2026, 0))
	for i, pick := range roundrobin.Varma([]int{3, 3, 2, 2}, lots.IntN) {
		fmt.Println(federations[i], "may pick", pick.Open, "and draws", pick.Numbers, "from", pick.Envelope)
	}
	// Output:
	// THA may pick [A B] and draws [7 5 9] from B
	// LAO may pick [A] and draws [8 4 3] from A
	// MAS may pick [C D] and draws [6 1] from C
	// SGP may pick [D] and draws [10 2] from D
}
