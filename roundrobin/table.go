package roundrobin

import (
	"errors"
	"iter"
	"math"
)

// A Variant is a way of ordering a table's rounds. In each of them every pair
// meets once a cycle, with the colours reversed from one cycle to the next.
// Within a cycle an entry's home and away games differ by one at most, except
// as noted for [League].
type Variant int

const (
	// FIDE is the Berger table in which the last two rounds change places in
	// every cycle but the last. Nobody has one colour in three games running,
	// even with a free round between them. Four entries over three or more
	// cycles need the exchange in the even cycles instead, and get it there.
	FIDE Variant = iota

	// Plain is the Berger table as printed, in every cycle. Where two cycles
	// join, an entry may have one colour three times running.
	Plain

	// League is the calendar of a football league, for one or two cycles. The
	// last number meets 1, 2, 3 and so on in order, and the second cycle
	// returns the first round last. In an even field nobody is at home, or
	// away, three times running. It does not suit an odd field so well: there
	// that can happen around a free round, and within a cycle home and away
	// games may differ by two.
	League
)

// The errors of [New].
var (
	ErrEntries = errors.New("roundrobin: number of entries out of range")
	ErrCycles  = errors.New("roundrobin: number of cycles out of range")
	ErrVariant = errors.New("roundrobin: unknown variant")
)

// A Table is the schedule of a round robin. The zero Table has no rounds.
type Table struct {
	entries, cycles int
	variant         Variant
}

// A Pairing is one game of a table.
type Pairing struct {
	Round, Board int
	Home         int // has White
	Away         int // 0 if Home has a free round
}

// New returns the table in which two or more entries meet each other once in
// each of one or more cycles. Its rounds must number fewer than 2³⁰.
func New(entries, cycles int, variant Variant) (Table, error) {
	const most = math.MaxInt32 / 2 // so that the sum of two numbers fits any int
	t := Table{entries, cycles, variant}
	switch {
	case variant < FIDE || variant > League:
		return Table{}, ErrVariant
	case entries < 2 || entries >= most:
		return Table{}, ErrEntries
	case cycles < 1 || cycles > most/t.cycleLength() || variant == League && cycles > 2:
		return Table{}, ErrCycles
	}
	return t, nil
}

// Rounds returns the number of rounds in all cycles together.
func (t Table) Rounds() int { return t.cycles * t.cycleLength() }

// Boards returns the number of pairings in a round, a free round included.
func (t Table) Boards() int { return (t.entries + 1) / 2 }

// All yields every pairing, round by round and board by board.
func (t Table) All() iter.Seq[Pairing] {
	return func(yield func(Pairing) bool) {
		for round := range t.Rounds() {
			for p := range t.Round(round + 1) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// Round yields the pairings of one round, board by board. It yields nothing if
// the table has no such round.
func (t Table) Round(round int) iter.Seq[Pairing] {
	return func(yield func(Pairing) bool) {
		for board := 1; ; board++ {
			if p, ok := t.At(round, board); !ok || !yield(p) {
				return
			}
		}
	}
}

// At returns the pairing on a board in a round, and whether there is one.
func (t Table) At(round, board int) (Pairing, bool) {
	if round < 1 || round > t.Rounds() || board < 1 || board > t.Boards() {
		return Pairing{}, false
	}
	cycle, position := (round-1)/t.cycleLength()+1, (round-1)%t.cycleLength()+1
	printed := t.printedRound(cycle, position)
	home, away := t.berger(printed, board)
	home, away = t.renumber(printed, home), t.renumber(printed, away)
	if cycle%2 == 0 {
		home, away = away, home
	}
	if max(home, away) > t.entries {
		home, away = min(home, away), 0
	}
	return Pairing{round, board, home, away}, true
}

// Meeting returns the pairing in which entries a and b meet in a cycle, and
// whether there is one.
func (t Table) Meeting(a, b, cycle int) (Pairing, bool) {
	if a == b || min(a, b) < 1 || max(a, b) > t.entries || cycle < 1 || cycle > t.cycles {
		return Pairing{}, false
	}
	printed, _ := t.locate(a, b) // tells round 1, which is never renumbered, from the others
	printed, board := t.locate(t.renumber(printed, a), t.renumber(printed, b))
	return t.At((cycle-1)*t.cycleLength()+t.position(cycle, printed), board)
}
