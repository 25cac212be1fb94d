package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// An origin is what it takes to make a table's ranker again.
type origin struct {
	event   *event.Event
	book    *rulebook.Rulebook
	system  event.System
	group   event.Group
	facts   []event.TieBreakValue
	carried [][3]event.Points // each entry's bonus, what a split rounded off, and a team's other bonus
	first   int
}

func (k *ranking) originOf(r *Ranker, first int) origin {
	o := origin{k.Event, k.book, k.System, event.Group{Entries: ids(r.field), Matches: r.matches},
		k.TieBreakValues(), make([][3]event.Points, len(r.field)), first}
	for i, p := range r.field {
		o.carried[i] = [3]event.Points{p.bonus, p.roundedOff}
		if p.twin != nil {
			o.carried[i][2] = p.twin.bonus
		}
	}
	return o
}

// Ranker returns a new ranker that orders the table as it will be ordered once
// its matches are played, play-offs aside. An entry's seat in it is the index of
// its row. The table must be that of a group or of a split's half.
func (t *Table) Ranker() *Ranker {
	o := t.origin
	o.group.Matches = slices.Clone(o.group.Matches)
	r := newRanker(o.event, o.book, o.system, o.group)
	r.supply(o.facts)
	for i, p := range r.field {
		p.bonus, p.roundedOff = o.carried[i][0], o.carried[i][1]
		if p.twin != nil {
			p.twin.bonus = o.carried[i][2]
		}
	}
	r.first, r.field = o.first, r.field[:0]
	for _, row := range t.Rows[:ranked(*t)] {
		r.field = append(r.field, r.player(row.Entry))
		r.player(row.Entry).seat = len(r.field)
	}
	r.order = slices.Clone(r.field)
	if o.book.HeadToHead == rulebook.WhenComplete {
		r.meetings = expectedMeetings(o.group)
	}
	return r
}

// Open returns the numbers, for [Ranker.Set], of the matches between its entries
// that had no result when it was made, in the event's order.
func (r *Ranker) Open() (open []int) {
	for i, sides := range r.games {
		if g := sides[event.Home]; g != nil && g.open && slices.Contains(r.field, g.opponent) {
			open = append(open, i)
		}
	}
	return open
}

// Set replaces the result of the i'th match.
func (r *Ranker) Set(i int, result *event.Result) {
	r.set(i, result)
	if r.twin != nil {
		r.twin.set(i, result)
	}
}

func (r *Ranker) set(i int, result *event.Result) {
	r.matches[i].Result, r.known = *result, 0
	home, away := r.games[i][event.Home], r.games[i][event.Away]
	if away == nil || !away.final || !result.IsFinal() {
		for _, g := range r.games[i] {
			if g != nil {
				r.score(g)
			}
		}
		r.stale = true
		return
	}
	// One result for another changes nothing in the tally but two scores.
	for _, pair := range [...][2]*game{{home, away}, {away, home}} {
		g, p := pair[0], pair[1].opponent
		points := r.book.PrimaryPoints(result, g.side)
		p.earned += points - g.points
		p.wins -= g.wins()
		g.outcome, g.points = result.Outcomes[g.side], points
		p.wins += g.wins()
	}
}

// Order stores in ranks the rank of the entry in each seat. Entries that nothing
// separates share the better one. After a first call that has met each
// tie-break, it allocates nothing.
func (r *Ranker) Order(ranks []int) {
	if r.stale {
		r.tally()
	}
	r.rank(r.order, r.first)
	for seat, p := range r.field {
		ranks[seat] = p.rank
	}
}

// A focus is the one entry whose place is asked for.
type focus struct {
	*player
	level   tie // with it on points
	referee Referee
	unknown rulebook.Trait // of the figures that go to the referee
	lead    Lead
	probe   event.Match
}

// concerns reports whether a tie needs settling.
func (f *focus) concerns(t tie) bool { return f.player == nil || f.rank == t[0].rank }

// Place returns the ranks that the entry in a seat shares: both are the same
// unless the rules leave its tie open. It is much quicker than [Ranker.Order],
// since it settles no other tie. The referee may be nil.
func (r *Ranker) Place(seat int, referee Referee) (best, worst int) {
	if r.stale {
		r.tally()
	}
	f, rank := &r.focus, r.first
	f.player, f.level = r.field[seat], f.level[:0]
	f.appoint(referee, r.book)
	own := r.sortKey(f.player)
	for _, p := range r.field {
		p.rank = 0
		if key := r.sortKey(p); key > own {
			rank++
		} else if key == own {
			f.level = append(f.level, p)
		}
	}
	for _, p := range f.level {
		p.rank = rank
	}
	if len(f.level) > 1 {
		r.settle(f.level, r.criteria, 0)
	}
	best, worst = f.rank, f.rank-1
	for _, p := range f.level {
		if p.rank == best {
			worst++
		}
	}
	f.player, f.unknown = nil, 0
	return best, worst
}
