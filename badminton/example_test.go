package badminton_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/drawhall/drawhall/badminton"
)

// The first rallies of a doubles match, with who serves after each.
func Example() {
	names := [2][2]string{{"Anan", "Boon"}, {"Chai", "Dao"}}
	name := func(p badminton.Player) string { return names[p.Side][p.Slot] }

	m, err := badminton.Doubles(badminton.BWF21())
	if err != nil {
		log.Fatal(err)
	}
	for _, action := range []badminton.Action{
		{Kind: badminton.Serve, Side: badminton.Home, Slot: 0, Receiver: 0},
		{Kind: badminton.Rally, Side: badminton.Home},
		{Kind: badminton.Rally, Side: badminton.Away},
		{Kind: badminton.Red, Side: badminton.Away, Slot: 1},
	} {
		if m, err = m.Apply(action); err != nil {
			log.Fatal(err)
		}
		fmt.Println(m.Score(), name(m.Server()), "to", name(m.Receiver()))
	}
	// Output:
	// 0-0 Anan to Chai
	// 1-0 Anan to Dao
	// 1-1 Dao to Anan
	// 2-1 Boon to Chai
}

// Applying an action leaves the earlier state as it was, so undo needs no method.
func ExampleMatch_Apply() {
	before, _ := badminton.Singles(badminton.BWF15())
	after, _ := before.Apply(badminton.Action{Kind: badminton.Rally, Side: badminton.Away})
	fmt.Println(before.Score(), after.Score())

	_, err := after.Apply(badminton.Action{Kind: badminton.Walkover, Side: badminton.Home})
	fmt.Println(err)
	// Output:
	// 0-0 0-1
	// play has begun
}

func ExampleParseFormat() {
	for _, text := range []string{"best of 3 to 21, cap 30", "1x31, start 5-0", "to 25, no cap", "best of 3 to 15"} {
		if f, err := badminton.ParseFormat(text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(f)
		}
	}
	// Output:
	// bwf-21
	// 1x31, start 5-0
	// 1 game to 25, no cap, interval 13, ends 13
	// badminton: say "cap N", "no cap", "set to N" or "no setting"
}

func ExampleFormat_Check() {
	result := []badminton.Score{{21, 19}, {21, 20}}
	fmt.Println(badminton.BWF15().Check(result))

	err := badminton.BWF21().Check(result)
	fmt.Println(err)
	if e, ok := errors.AsType[*badminton.ResultError](err); ok && e.Reason == badminton.ErrGameShort {
		fmt.Println("it takes", e.Limit)
	}
	// Output:
	// <nil>
	// badminton: game 2, 21-20: the game is not over
	// it takes 22
}

func ExampleFormat_Concede() {
	fmt.Println(badminton.BWF21().Concede([]badminton.Score{{22, 20}, {15, 11}}, badminton.Home))
	// Output: [22-20 15-21 0-21]
}
