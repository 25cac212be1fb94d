// Package knockout draws a bracket, and follows it as the results come in.
//
// A bracket is a graph. Each match has an [event.Node], whose edges lead to the
// winner or loser of an earlier match, and [Read] sends the results along them.
package knockout

import (
	"math/bits"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/parity"
)

// A Side is an entry, or the promise of one. The zero Side is nobody: its
// opponent has a bye.
type Side struct {
	Entry event.EntryID
	Feed  event.Feed
}

// An Entrant is a side that is yet to be drawn.
type Entrant struct {
	Side
	From event.Feed // the place in a table by which it qualifies, if any
	Tier int        // entrants of one tier take their lines by lot

	// Those who share a group or, failing that, a club meet as late as may be.
	Group, Club string

	bye bool
}

// Lines are a bracket from top to bottom. The first meets the second, and so on.
type Lines []Entrant

// Entries returns the entries on the lines, without byes and sides that are not yet known.
func (l Lines) Entries() (ids []event.EntryID) {
	for _, entrant := range l {
		if entrant.Entry != event.Nobody {
			ids = append(ids, entrant.Entry)
		}
	}
	return ids
}

// Size returns the number of lines that a bracket needs for so many entrants.
func Size(entrants int) int { return 1 << bits.Len(uint(max(entrants, 2)-1)) }

// SeedTier returns the tier of the nth seed: 1, 2, 3-4, 5-8 and so on.
func SeedTier(n int) int { return bits.Len(uint(n - 1)) }

// Draw gives two or more entrants their lines. They come strongest first, and
// the byes go to them in that order.
//
// The first takes the top line and the second the bottom line. The next two go
// to the other quarters, the next four to the other eighths, and so on, each on
// the outermost line of its section (BWF General Competition Regulations 12.9).
// The byes, and the members of each group and club, are spread in the same way.
func Draw(entrants []Entrant, urn *lot.Urn) Lines {
	size := Size(len(entrants))
	field := slices.Clone(entrants)
	for i := range size - len(field) {
		field[i].bye = true
	}

	// Beside an odd number of byes a wish may have to be refused, which other
	// lots would have granted. That matters most in a small bracket.
	attempts := min(max(2048/size, 2), 32)
	var best Lines
	var fewest []int
	for range attempts {
		lot.ShuffleEquals(urn, field, func(a, b Entrant) bool { return a.Tier == b.Tier && a.bye == b.bye })
		lines := section(field, size, urn)
		slices.Reverse(lines[size/2:])
		if crowding := lines.crowding(); best == nil || slices.Compare(crowding, fewest) < 0 {
			best, fewest = lines, crowding
		}
		if slices.Max(fewest) == 0 {
			break
		}
	}
	return best
}

// Ranked gives two or more entrants their lines with no lot: the strongest
// meets the weakest, or has a bye, and so on in every round.
func Ranked(entrants []Entrant) Lines {
	ranks := []int{0}
	for len(ranks) < len(entrants) {
		var next []int
		for _, rank := range ranks {
			next = append(next, rank, 2*len(ranks)-1-rank)
		}
		ranks = next
	}
	lines := make(Lines, len(ranks))
	for line, rank := range ranks {
		if rank < len(entrants) {
			lines[line] = entrants[rank]
		}
	}
	return lines
}

// section fills size lines, with the strongest on the first.
func section(field []Entrant, size int, urn *lot.Urn) Lines {
	if size == 2 {
		lines := make(Lines, size)
		copy(lines, field)
		return lines
	}
	halves := [2][]Entrant{make([]Entrant, 0, size/2), make([]Entrant, 0, size/2)}
	sides := halve(field, size-len(field)).Sides(urn.Draw)
	for i, entrant := range field {
		half := sides[i] ^ sides[0]
		halves[half] = append(halves[half], entrant)
	}
	return append(section(halves[0], size/2, urn), section(halves[1], size/2, urn)...)
}

// halve parts neighbours in strength, and then neighbours in each group and club.
func halve(field []Entrant, byes int) parity.Division {
	d := parity.New(len(field))
	for i := 1; i < len(field); i += 2 {
		d.Part(i-1, i)
	}
	if byes%2 == 1 {
		d.Part(byes-1, len(field)-1) // the half with a bye more has an entrant less
	}
	for _, family := range families {
		waiting := map[string]int{}
		for i, entrant := range field {
			name := family(entrant)
			if mate, ok := waiting[name]; ok {
				d.Part(mate, i)
				delete(waiting, name)
			} else if name != "" {
				waiting[name] = i
			}
		}
	}
	return d
}

// families are what a draw keeps apart, the most important first.
var families = [...]func(Entrant) string{
	func(e Entrant) string { return e.Group },
	func(e Entrant) string { return e.Club },
}

// crowding counts, for each kind of family and each round, the members beyond a
// family's even share of a section.
func (l Lines) crowding() []int {
	var crowding []int
	for _, family := range families {
		members := map[string][]int{}
		for line, entrant := range l {
			if name := family(entrant); name != "" {
				members[name] = append(members[name], line)
			}
		}
		for size := 2; size <= len(l); size *= 2 {
			beyond := 0
			for _, lines := range members {
				share := (len(lines)*size + len(l) - 1) / len(l)
				for i := share; i < len(lines); i++ {
					if lines[i]/size == lines[i-share]/size {
						beyond++
					}
				}
			}
			crowding = append(crowding, beyond)
		}
	}
	return crowding
}

// FirstRound returns the matches of the lines, byes included, as a part of a stage's bracket.
func (l Lines) FirstRound(stage int, part event.Part) []event.Match {
	matches := make([]event.Match, len(l)/2)
	for i := range matches {
		m := &matches[i]
		home, away := l[2*i], l[2*i+1]
		if home.Side == (Side{}) {
			home, away = away, home
		}
		seat(m, [2]Side{home.Side, away.Side})
		m.Node = NewNode(part, len(matches), i)
		m.Node.From = [2]event.Feed{home.From, away.From}
		m.ID = m.Node.Name
		m.Stage, m.Round = stage, 1
	}
	return matches
}

// FirstLegs is like [Lines.FirstRound], for a stage that may have two legs. The stronger side is away in the first.
func (l Lines) FirstLegs(number int, stage event.Stage, part event.Part) []event.Match {
	kind := OpeningRound(stage, event.Node{Part: part, Width: len(l) / 2})
	l = slices.Clone(l)
	for pair := range slices.Chunk(l, 2) {
		if kind.Leg == 1 && pair[0].Tier < pair[1].Tier {
			slices.Reverse(pair)
		}
	}
	matches := l.FirstRound(number, part)
	for i := range matches {
		m := &matches[i]
		kind.From = m.Node.From
		m.Node = NodeAt(kind, i)
		m.ID = m.Node.Name
	}
	return matches
}

// ExchangeEdges lets two entries that change lines take their places in a table with them.
func ExchangeEdges(matches []event.Match, a, b event.EntryID) {
	var edges []*event.Feed
	for i := range matches {
		m := &matches[i]
		if m.Node == nil || m.Node.IsFed() {
			continue
		}
		m.Node = new(*m.Node)
		for side, id := range m.Sides {
			if id == a || id == b {
				edges = append(edges, &m.Node.From[side])
			}
		}
	}
	if len(edges) == 2 {
		*edges[0], *edges[1] = *edges[1], *edges[0]
	}
}
