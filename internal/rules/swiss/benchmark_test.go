package swiss

import (
	"fmt"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
)

func open(b *testing.B, players int) (*event.Event, Options) {
	e, o, err := Generate(RandomEvent{Seed: 1, Players: players, Rounds: 9, Draws: 25, Forfeits: 2, Byes: 2, Withdrawals: 3, Late: 1})
	if err != nil {
		b.Fatal(err)
	}
	return e, o
}

func BenchmarkPair(b *testing.B) {
	for _, players := range []int{100, 500, 1000, 2000, MaxPlayers} {
		b.Run(fmt.Sprint("players=", players), func(b *testing.B) {
			e, o := open(b, players)
			for o.Round = 1; o.Round <= o.Rounds; o.Round++ {
				b.Run(fmt.Sprint("round=", o.Round), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if _, err := Pair(e, o); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		})
	}
}

// BenchmarkPairTeams pairs the last round of 200 teams, from the event's rows.
func BenchmarkPairTeams(b *testing.B) {
	book := teamChess()
	e, o, err := Generate(RandomEvent{Seed: 1, Players: 200, Rounds: 11, Scale: book.Points, Teams: book, Draws: 25, Forfeits: 2, Byes: 2})
	if err != nil {
		b.Fatal(err)
	}
	o.Round = o.Rounds
	for b.Loop() {
		if _, err := Pair(e, o); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkExplain explains one player after another, in the last round of 2,000.
func BenchmarkExplain(b *testing.B) {
	e, o := open(b, 2000)
	o.Round = o.Rounds
	r, err := Pair(e, o)
	if err != nil {
		b.Fatal(err)
	}
	for i := 0; b.Loop(); i++ {
		r.Explain(e, event.EntryID(1+i*997%len(e.Entries)))
	}
}
