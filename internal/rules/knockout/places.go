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

// A run is how far an entry has come, in the main bracket and after leaving it.
type run struct {
	main, after int
	reached     phrase.Phrase
}

func (r run) compare(other run) int {
	return cmp.Or(cmp.Compare(other.main, r.main), cmp.Compare(other.after, r.after))
}

// Places ranks the bracket's entries. The losers of one round share a place,
// unless the match for third place or the consolation has parted them; so do
// all who are still in.
func (b *Bracket) Places() []Placing {
	runs := b.runs()
	ids := slices.Sorted(maps.Keys(runs))
	slices.SortStableFunc(ids, func(a, b event.EntryID) int { return runs[a].compare(runs[b]) })
	places := make([]Placing, len(ids))
	for i, id := range ids {
		places[i] = Placing{id, i + 1, runs[id].reached}
		if i > 0 && runs[id].compare(runs[ids[i-1]]) == 0 {
			places[i].Rank = places[i-1].Rank
		}
	}
	return places
}

func (b *Bracket) runs() map[event.EntryID]run {
	runs := map[event.EntryID]run{}
	for _, part := range []event.Part{event.MainDraw, event.Consolation, event.ThirdPlace} {
		tree := b.tree(part)
		tree.follow(func(id event.EntryID, depth int, reached phrase.Phrase) {
			r := runs[id]
			if part == event.MainDraw {
				r.main = depth
			} else {
				r.after = depth
			}
			switch {
			case part == event.MainDraw:
				r.reached = reached
			case part == event.Consolation:
				r.reached = phrase.New("knockout.in_consolation", "reached", reached)
			case tree.Final().Winner().Entry == id:
				r.reached = phrase.New("knockout.won_third")
			}
			runs[id] = r
		})
	}
	return runs
}

// follow visits each entry in each round that it has reached, from depth 1. The
// winner, and whoever may yet be, is visited one round beyond the final.
func (t Tree) follow(visit func(id event.EntryID, depth int, reached phrase.Phrase)) {
	for at, round := range t {
		for _, f := range round {
			for _, side := range f.Sides {
				switch {
				case side.Entry == event.Nobody:
				case !f.isDecided():
					visit(side.Entry, len(t)+1, phrase.New("knockout.still_in"))
				case len(round) == 1 && f.Winner() == side:
					visit(side.Entry, len(t)+1, phrase.New("knockout.won"))
				case f.Winner() == side: // the next round says more, unless it was kept as played
					visit(side.Entry, at+1, phrase.New("knockout.passed_over", "round", RoundName(len(round))))
				default:
					visit(side.Entry, at+1, phrase.New("knockout.out", "round", RoundName(len(round))))
				}
			}
		}
	}
}
