package knockout

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// shapes grow a bracket's trees from its first round, by the part that it is in.
var shapes = map[event.Part]func(*layout, []*Fixture){
	event.MainDraw:   (*layout).singleElimination,
	event.Winners:    (*layout).doubleElimination,
	event.Qualifying: (*layout).qualifying,
	event.Page:       (*layout).pagePlayOff,
}

func (l *layout) branch(title phrase.Phrase, tree Tree) {
	if tree != nil {
		l.branches = append(l.branches, Branch{inBracket(l.bracket, title), tree})
	}
}

func (l *layout) singleElimination(first []*Fixture) {
	l.main = l.grow(first, 1)
	if l.options.ThirdPlace || l.widthOf(event.ThirdPlace) > 0 {
		l.options.DownTo = max(l.options.DownTo, 3)
	}
	l.playOut(l.main)

	if l.options.Consolation {
		round := l.fedRound(event.Node{Part: event.Consolation}, losersLines(first))
		l.branch(phrase.New("drawn.consolation"), l.grow(round, len(first)+1))
	}
	l.lowerBrackets()
}

// playOut gives the losers of each round a tree for the lower half of the round's places.
func (l *layout) playOut(tree Tree) {
	for _, round := range slices.Backward(tree[:len(tree)-1]) {
		place := round[0].best + len(round)
		if place > l.options.DownTo {
			return
		}
		kind, title := event.Node{Part: event.Placement, Place: place}, phrase.New("knockout.for_place", "place", place)
		if place == 3 {
			kind, title = event.Node{Part: event.ThirdPlace}, phrase.New("drawn.third_place")
		}
		lower := l.grow(l.fedRound(kind, edgesFrom(round, event.LoserOf)), place)
		l.branch(title, lower)
		l.playOut(lower)
	}
}

// losersLines puts the losers of a first round on the lines of a bracket of
// their own, in order and with the byes spread.
func losersLines(round []*Fixture) []event.Feed {
	played := slices.DeleteFunc(slices.Clone(round), func(f *Fixture) bool {
		sides := SidesOf(cmp.Or(f.FirstLeg, f).Row)
		return slices.Contains(sides[:], Side{})
	})
	if len(played) < 2 {
		return nil
	}
	return spread(edgesFrom(played, event.LoserOf), Size(len(played)))
}

func spread(edges []event.Feed, size int) []event.Feed {
	if len(edges) == size || size == 2 {
		return append(slices.Clone(edges), make([]event.Feed, size-len(edges))...)
	}
	half := len(edges) / 2
	return append(spread(edges[:half], size/2), spread(edges[half:], size/2)...)
}

// doubleElimination lets the survivors of the losers' bracket meet, in turn, each
// other and those who drop from the next round of the winners'.
func (l *layout) doubleElimination(first []*Fixture) {
	winners := l.grow(first, 1)
	var losers Tree
	survivors := edgesFrom(first, event.LoserOf)
	play := func(edges []event.Feed, worst int) {
		round := l.fedRound(event.Node{Part: event.Losers, Round: len(losers) + 1}, edges)
		playFor(round, 1, worst)
		losers = append(losers, round)
		survivors = edgesFrom(round, event.WinnerOf)
	}
	for i, round := range winners[1:] {
		play(survivors, 4*len(round))
		var edges []event.Feed
		for at, dropped := range dropOrder(edgesFrom(round, event.LoserOf), i) {
			edges = append(edges, dropped, survivors[at])
		}
		play(edges, 3*len(round))
		playFor(round, 1, 3*len(round))
	}
	l.branch(phrase.New("knockout.losers_bracket"), losers)

	final := l.final(event.Node{Part: event.GrandFinal, Round: 1}, winners.Final().edge(event.WinnerOf), survivors[0])
	l.main = slices.Concat(winners, Tree{{final}})
	if !l.options.OneFinal {
		again := l.final(event.Node{Part: event.GrandFinal, Round: 2}, final.edge(event.WinnerOf), final.edge(event.LoserOf))
		l.main = append(l.main, []*Fixture{again})
	}
}

// dropOrder keeps rematches late. The first to drop are reversed, the next have their
// halves swapped, the next have each half reversed, and the rest drop straight.
func dropOrder(edges []event.Feed, drop int) []event.Feed {
	upper, lower := edges[:len(edges)/2], edges[len(edges)/2:]
	switch drop {
	case 0:
		slices.Reverse(edges)
	case 1:
		return slices.Concat(lower, upper)
	case 2:
		slices.Reverse(upper)
		slices.Reverse(lower)
	}
	return edges
}

// pagePlayOff gives the top two a second chance.
func (l *layout) pagePlayOff(first []*Fixture) {
	if len(first) != 2 {
		l.faults.Add(first[0].Row.Place, "knockout.not_a_page")
		return
	}
	upper, lower := first[:1], first[1:]
	semiFinal := l.fedRound(event.Node{Part: event.Page}, []event.Feed{upper[0].edge(event.LoserOf), lower[0].edge(event.WinnerOf)})
	final := l.final(event.Node{Part: event.MainDraw}, upper[0].edge(event.WinnerOf), semiFinal[0].edge(event.WinnerOf))
	playFor(upper, 1, 3)
	playFor(lower, 1, 4)
	playFor(semiFinal, 1, 3)
	l.main = Tree{upper, {final}}
	l.branch(phrase.New("knockout.second_way"), Tree{lower, semiFinal})
}

func (l *layout) final(kind event.Node, home, away event.Feed) *Fixture {
	round := l.fedRound(kind, []event.Feed{home, away})
	playFor(round, 1, 2)
	return round[0]
}
