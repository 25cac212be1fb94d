package swiss

import (
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// events says how many events to generate: a few, or as many as SWISS_EVENTS asks for.
func events(few uint64) uint64 {
	if many, err := strconv.ParseUint(os.Getenv("SWISS_EVENTS"), 10, 64); err == nil {
		return many
	}
	return few
}

// positions yields a random event with the options for each of its rounds, and for
// the one that could not be paired. Some are also paired under random bans, which
// make floats and exchanges common, and as though they were the last.
func positions(t *testing.T, seed uint64, fewest, most int) iter.Seq2[*event.Event, Options] {
	u := lot.New(seed)
	pick := func(choices ...int) int { return choices[u.Draw(len(choices))] }
	spec := RandomEvent{
		Seed: seed, Players: fewest + u.Draw(most-fewest+1), Rounds: 5 + u.Draw(7),
		Draws: pick(0, 10, 30, 60), Forfeits: pick(0, 3, 15), Byes: pick(0, 3, 12), Withdrawals: pick(0, 10), Late: pick(0, 10),
	}
	switch u.Draw(6) {
	case 0:
		spec.Baku = true
	case 1:
		spec.Scale = rulebook.Scale{Win: 3 * event.One, Draw: event.One, ForfeitWin: 3 * event.One, Bye: 3 * event.One}
	case 2:
		spec.Scale = rulebook.Scale{Win: event.One, Draw: event.Half, ForfeitWin: event.One, Bye: event.Half}
	}
	e, o, err := Generate(spec)
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	return func(yield func(*event.Event, Options) bool) {
		for o.Round = 1; o.Round <= o.Rounds && (o.Round == 1 || Published(e, 1, o.Round-1) != nil); o.Round++ {
			if !yield(e, o) {
				return
			}
			if u.Draw(3) > 0 {
				continue
			}
			harder, clubs := o, 2+u.Draw(4)
			harder.Rounds, harder.Apart = pick(o.Round, o.Rounds), make([]Apart, clubs)
			for _, entry := range e.Entries {
				if club := u.Draw(clubs + 1); club < clubs {
					harder.Apart[club].Entries = append(harder.Apart[club].Entries, entry.ID)
				}
			}
			if !yield(e, harder) {
				return
			}
		}
	}
}

// agree compares the engine with a reference, and reports whether there is a pairing.
func agree(t *testing.T, seed uint64, e *event.Event, o Options, reference func(*field) ([]Board, bool)) bool {
	f, err := readField(e, o)
	if err != nil {
		t.Fatalf("seed %d, round %d: %v", seed, o.Round, err)
	}
	want, possible := reference(f)
	got, err := Pair(e, o)
	switch {
	case len(f.present) < 2:
	case possible && (err != nil || !slices.Equal(got.Boards, want)):
		t.Fatalf("seed %d, round %d: got %v (%v), want %v", seed, o.Round, got, err, want)
	case !possible && (err == nil || !strings.HasPrefix(fault.Codes(err)[0], "dutch.impossible")):
		t.Fatalf("seed %d, round %d: got %v (%v), but there is no legal pairing", seed, o.Round, got, err)
	}
	return possible
}

func TestEqualsTheLiteralReading(t *testing.T) {
	rounds := map[bool]int{}
	for seed := range events(60) {
		for e, o := range positions(t, seed, 4, 14) {
			if !tooLongToList(e, o) {
				rounds[agree(t, seed, e, o, func(f *field) ([]Board, bool) { return newLiteral(f).pair() })]++
			}
		}
	}
	t.Logf("%d rounds paired, %d impossible", rounds[true], rounds[false])
	if rounds[false] == 0 {
		t.Error("no field was exhausted")
	}
}

// tooLongToList reports whether a round has a bracket of more than eight players.
func tooLongToList(e *event.Event, o Options) bool {
	r, err := Pair(e, o)
	return err == nil && slices.ContainsFunc(r.steps, func(s step) bool { return r.field.bracket(s).size > 8 })
}

func TestEqualsThePlainEngine(t *testing.T) {
	rounds := map[bool]int{}
	for seed := range events(40) {
		fewest, most := 6, 60
		switch {
		case seed%500 == 499:
			fewest, most = 300, 500
		case seed%20 == 19:
			fewest, most = 61, 200
		}
		for e, o := range positions(t, seed, fewest, most) {
			rounds[agree(t, seed, e, o, pairPlainly)]++
		}
	}
	t.Logf("%d rounds paired, %d impossible", rounds[true], rounds[false])
}

// For every game that a bracket could have had, the reason against it must be the
// first criterion on which the best candidate with that game is worse.
func TestReasonsEqualTheLiteralReading(t *testing.T) {
	seen := map[criterion]int{}
	for seed := range events(60) {
		for e, o := range positions(t, seed, 7, 14) {
			o.Rounds = o.Round + int(seed%2) // half of them with topscorers
			if r, err := Pair(e, o); err == nil && !tooLongToList(e, o) {
				for _, s := range r.steps {
					compareReasons(t, seed, r.field, s, seen)
				}
			}
		}
	}
	t.Log(seen)
	for c := completion; c <= upGap.ago(1); c++ {
		if seen[c] == 0 {
			t.Errorf("C%d never decided", c)
		}
	}
}

func compareReasons(t *testing.T, seed uint64, f *field, s step, seen map[criterion]int) {
	l, b := newLiteral(f), f.bracket(s)
	all := l.list(s.movers, l.present[s.from:])
	chosen := firstBest(all, anyCandidate).marks
	compare := func(b *bracket, p partners, given trial, wanted func(candidate) bool) {
		got, want := b.object(p, given).criterion, int(completion)
		if best := firstBest(all, wanted).marks; best != nil {
			want, _ = best.differ(chosen)
		} else if got == byeAllowed {
			return // a finer word for the same
		}
		seen[got]++
		if int(got) != want {
			t.Fatalf("seed %d, round %d, player %d: got C%d, want C%d", seed, f.Round, given.who.id, got, want)
		}
	}
	for v, x := range b.players[:b.size] {
		compare(b, s.partners, trial{who: x, floats: true}, func(c candidate) bool { return slices.Contains(c.floaters, x) })
		for w := max(v+1, b.movers); w < b.size; w++ {
			y := b.players[w]
			if !legal(x, y) {
				continue
			}
			games := []game{{x, y}}
			hasGames := func(c candidate) bool {
				return !slices.ContainsFunc(games, func(g game) bool { return !slices.Contains(c.games, g) })
			}
			compare(b, s.partners, trial{who: x, meets: y}, hasGames)
			if min(s.partners[v], s.partners[w]) < v {
				continue
			}
			for u, partner := range s.partners[:v] { // and again, with the higher games kept
				if u < partner && partner < b.size {
					games = append(games, game{b.players[u], b.players[partner]})
				}
			}
			rest, q := b.after(s.partners, v)
			compare(rest, q, trial{who: x, meets: y}, hasGames)
		}
	}
}
