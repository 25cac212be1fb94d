package knockout

import (
	"cmp"
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// A Placing is where an entry stands, and how it came there.
type Placing struct {
	Entry   event.EntryID
	Rank    int
	Reached phrase.Phrase
}

// A run is how far a side has come. Sides are ranked by it.
type run struct {
	lower     int      // all of one bracket stand above all of the next
	place     int      // the best that is still open or, once it is out, the last that its round's losers share
	leftEarly bool     // it could have played on, and so stands below those who did
	next      *Fixture // that it has yet to play
	reached   phrase.Phrase
}

func (r run) compare(other run) int {
	switch {
	case r.lower != other.lower:
		return cmp.Compare(r.lower, other.lower)
	case r.place != other.place || r.leftEarly == other.leftEarly:
		return cmp.Compare(r.place, other.place)
	case r.leftEarly:
		return 1
	}
	return -1
}

// Places ranks the bracket's entries. The losers of one round share a place, unless
// further matches have parted them; so do all who still play for the same one.
func (b *Bracket) Places() []Placing {
	runs := b.runs()
	sides := slices.DeleteFunc(slices.Collect(maps.Keys(runs)), func(side Side) bool { return side.Entry == event.Nobody })
	slices.SortFunc(sides, func(a, b Side) int { return cmp.Or(runs[a].compare(runs[b]), cmp.Compare(a.Entry, b.Entry)) })
	places := make([]Placing, len(sides))
	for i, side := range sides {
		places[i] = Placing{side.Entry, i + 1, runs[side].reached}
		if i > 0 && runs[side].compare(runs[sides[i-1]]) == 0 {
			places[i].Rank = places[i-1].Rank
		}
	}
	return places
}

// runs follows each entry to its last fixture, and likewise the winner and the loser of each open one.
func (b *Bracket) runs() map[Side]run {
	fixtures := b.Fixtures()
	leadsOn := make(map[event.Feed]bool, 2*len(fixtures))
	for _, f := range fixtures {
		leadsOn[f.Node.From[event.Home]], leadsOn[f.Node.From[event.Away]] = true, true
	}
	runs := make(map[Side]run, len(fixtures))
	for _, f := range fixtures {
		if f.Node.Leg == 1 {
			continue
		}
		winner, loser := f.outcome()
		sides := f.Sides[:]
		if !f.isDecided() {
			sides = []Side{f.Sides[event.Home], f.Sides[event.Away], winner, loser}
		}
		for i, side := range sides {
			before, hasPlayed := runs[side]
			if side == (Side{}) || hasPlayed && before.place < f.best { // it was kept as played, further up
				continue
			}
			var r run
			switch {
			case i < len(f.Sides) && !f.isDecided():
				r = run{place: f.best, next: f, reached: f.stillIn()}
			case side != winner:
				r = run{place: f.worst, leftEarly: leadsOn[f.edge(event.LoserOf)], reached: phrase.New("knockout.out", "round", roundName(f.Node))}
			case leadsOn[f.edge(event.WinnerOf)]: // the next round says more, unless it was kept as played
				r = run{place: f.worst, reached: phrase.New("knockout.passed_over", "round", roundName(f.Node))}
			default:
				r = run{place: f.best, reached: f.won()}
			}
			r.lower = f.Node.Lower()
			r.reached = f.explain(r, before)
			runs[side] = r
		}
	}
	return runs
}

func (f *Fixture) stillIn() phrase.Phrase {
	switch f.Node.Part {
	case event.Placement:
		return phrase.New("knockout.plays_for", "place", f.best)
	case event.Losers:
		return phrase.New("knockout.one_loss")
	}
	return phrase.New("knockout.still_in")
}

func (f *Fixture) won() phrase.Phrase {
	switch f.Node.Part {
	case event.Qualifying:
		return phrase.New("knockout.qualified")
	case event.ThirdPlace:
		return phrase.New("knockout.won_third")
	case event.Placement:
		return phrase.New("knockout.won_place", "place", f.best)
	}
	return phrase.New("knockout.won")
}

// explain words a run that ends in f, unless the run before says more.
func (f *Fixture) explain(r, before run) phrase.Phrase {
	switch part := f.Node.Part; {
	case part == event.Consolation:
		return phrase.New("knockout.in_consolation", "reached", r.reached)
	case part == event.Placement && f.IsBye(), part == event.ThirdPlace && (r.next != nil || r.place != f.best):
		return before.reached
	}
	return inBracket(f.Node.Bracket, r.reached)
}
