package knockout

import (
	"cmp"
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// An Outlook says what can still happen in a bracket, if all that is left of it is played.
//
// A side that is not known yet, such as the winner of QF1, is followed like an entry. So each
// open fixture takes two sides in and sends two out, and a side that no fixture takes has its place.
type Outlook struct {
	bracket *Bracket
	runs    map[Side]run
	sources map[Side]*Fixture // of the winners and losers to come
	places  map[Side][2]int   // the best and the worst
}

// Outlook returns the bracket's. Any number of goroutines may ask it.
func (b *Bracket) Outlook() *Outlook {
	o := &Outlook{bracket: b, runs: b.runs(), sources: map[Side]*Fixture{}, places: map[Side][2]int{}}
	placed := slices.DeleteFunc(slices.Collect(maps.Keys(o.runs)), func(side Side) bool { return o.runs[side].next != nil })
	slices.SortFunc(placed, func(a, b Side) int { return o.runs[a].compare(o.runs[b]) })
	direct := len(b.event.DirectEntries(b.stage)) // they stand level with the qualifiers, and above all others
	for from, to := 0, 0; from < len(placed); from = to {
		for to < len(placed) && o.runs[placed[to]].compare(o.runs[placed[from]]) == 0 {
			to++
		}
		best := from + 1
		if from > 0 {
			best += direct
		}
		for _, side := range placed[from:to] {
			o.places[side] = [2]int{best, to + direct}
		}
	}
	for _, f := range slices.Backward(b.Fixtures()) {
		if f.isDecided() || f.Node.Leg == 1 {
			continue
		}
		winner, loser := f.outcome()
		o.sources[winner], o.sources[loser] = f, f
		for _, side := range f.Sides {
			if o.runs[side].next == f {
				won, lost := o.places[winner], o.places[loser]
				o.places[side] = [2]int{min(won[0], lost[0]), max(won[1], lost[1])}
			}
		}
	}
	return o
}

// A Prospect is the range of places that is open to an entry. A shared place counts
// for it in Best, and against it in Worst.
type Prospect struct {
	Placing
	Best, Worst int
	IsPlaying   bool // it has a match to come
}

// Describe says which places are open to the entry, and leads on to its meetings.
func (p Prospect) Describe(e *event.Event) phrase.Phrase {
	name := e.Entry(p.Entry).Name
	switch {
	case p.IsPlaying:
		return phrase.New("outlook.bracket.open", "name", name, "best", p.Best, "worst", p.Worst)
	case p.Best < p.Worst:
		return phrase.New("outlook.bracket.shares", "name", name, "best", p.Best, "worst", p.Worst)
	}
	return phrase.New("outlook.bracket.takes", "name", name, "place", p.Best)
}

// Prospects returns those of the bracket's entries, the best first.
func (o *Outlook) Prospects() []Prospect {
	var all []Prospect
	for _, p := range o.bracket.Places() {
		side := Side{Entry: p.Entry}
		all = append(all, Prospect{p, o.places[side][0], o.places[side][1], o.runs[side].next != nil})
	}
	slices.SortStableFunc(all, func(a, b Prospect) int { return cmp.Or(a.Best-b.Best, a.Worst-b.Worst) })
	return all
}

// A Meeting is a round that an entry may still play in, with all whom it could meet there.
type Meeting struct {
	Round     phrase.Phrase
	Opponents []Side // entries, or places in a table that is not final
}

// enoughMeetings is what six rounds have where every place is played out. Each further round doubles them.
const enoughMeetings = 63

// Meetings returns an entry's, in the order of play. A second final only repeats the first, and is left out until it is due.
func (o *Outlook) Meetings(id event.EntryID) []Meeting {
	own := Side{Entry: id}
	cameAs := map[*Fixture]Side{} // one way for the entry into each fixture that it can reach
	if next := o.runs[own].next; next != nil {
		cameAs[next] = own
	}
	var meetings []Meeting
	for i, round := range o.bracket.Rounds {
		if len(meetings) >= enoughMeetings && round[0].Round > o.bracket.Rounds[i-1][0].Round {
			break
		}
		opponents := map[Side]bool{}
		for _, f := range round {
			if _, canReach := cameAs[f]; !canReach {
				continue
			}
			o.findOpponents(f, cameAs, opponents)
			winner, loser := f.outcome()
			for _, side := range []Side{winner, loser} {
				if next := o.runs[side].next; next != nil && next.Round > f.Round && next.Node.Name != SecondFinal {
					cameAs[next] = side
				}
			}
		}
		if len(opponents) > 0 {
			meetings = append(meetings, Meeting{tieTitle(round[0].Node), slices.SortedFunc(maps.Keys(opponents), compareSides)})
		}
	}
	return meetings
}

// findOpponents adds those who can be in a fixture together with the entry. Two who meet on the
// way must leave that match by different edges, so this is a flow of two: it looks backwards
// from the fixture along the edges that the entry's path leaves free, and forwards along that path.
func (o *Outlook) findOpponents(target *Fixture, cameAs map[*Fixture]Side, opponents map[Side]bool) {
	onPath := map[Side]bool{}
	after := map[*Fixture]*Fixture{}
	for f := target; f != nil; f = o.sources[cameAs[f]] {
		onPath[cameAs[f]] = true
		after[o.sources[cameAs[f]]] = f
	}
	seen := map[*Fixture]bool{nil: true}
	var visit func(f *Fixture)
	visit = func(f *Fixture) {
		if seen[f] {
			return
		}
		seen[f] = true
		visit(after[f])
		for _, side := range f.Sides {
			switch from := o.sources[side]; {
			case onPath[side]:
			case from == nil:
				opponents[side] = true
			default:
				visit(from)
			}
		}
	}
	visit(target)
}

func compareSides(a, b Side) int {
	return cmp.Or(cmp.Compare(a.Entry, b.Entry), a.Feed.Place-b.Feed.Place, a.Feed.Rank-b.Feed.Rank,
		cmp.Compare(a.Feed.Group, b.Feed.Group), cmp.Compare(a.Feed.Match, b.Feed.Match), cmp.Compare(a.Feed.Kind, b.Feed.Kind))
}
