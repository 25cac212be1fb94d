package teamswiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/rules/matching"
)

// A bracket is a scoregroup with its upfloaters. All of them are paired in it.
type bracket struct {
	residents  []*team
	lower      []*team // all that were unpaired below them, by rank
	upfloaters []*team

	teams []*team // residents and upfloaters, by number
	mates []int   // places in teams
}

// newBracket pairs the highest of some ranked teams, which must be pairable.
func newBracket(unpaired []*team) *bracket {
	b := &bracket{residents: topGroup(unpaired)}
	b.lower = unpaired[len(b.residents):]
	b.upfloaters = b.chooseUpfloaters()
	b.teams = slices.Concat(b.residents, b.upfloaters)
	slices.SortFunc(b.teams, byNumber)
	list, _ := b.best((*team).mayMeet)
	b.takeFirst(list)
	b.mates = b.matesIn(list)
	return b
}

// pairCriteria are those of [bracket.flaws], the weightiest first.
var pairCriteria = [...]objection{sameWish, sameStrongWish, floatsAgain}

// flaws says what a pair adds to the counts of C8, C9 and C10.
func (b *bracket) flaws(x, y *team) [len(pairCriteria)]int64 {
	same := x.wish.clashes(y.wish)
	floats := x.Score > y.Score && x.spared || y.Score > x.Score && y.spared
	// In type A all wishes are strong, and C9 repeats C8.
	return [...]int64{count(same), count(same && x.wish.strength == strong && y.wish.strength == strong), count(floats)}
}

// best lists the pairings with the fewest flaws, and reports whether there is any.
func (b *bracket) best(mayMeet func(x, y *team) bool) (*matching.Shortlist, bool) {
	list, ok := matching.NewShortlist(len(b.teams), func(v, w int) bool { return mayMeet(b.teams[v], b.teams[w]) })
	if !ok {
		return nil, false
	}
	base := int64(len(b.teams)/2 + 1)
	list.Minimise(func(v, w int) (cost int64) {
		for _, flaw := range b.flaws(b.teams[v], b.teams[w]) {
			cost = cost*base + flaw
		}
		return cost
	})
	return list, true
}

// takeFirst keeps the pairing with the first identifier: the lower numbers of its
// pairs in rising order, and then their opponents' in that order.
func (b *bracket) takeFirst(list *matching.Shortlist) {
	var tops []int
	for v := 0; len(tops) < len(b.teams)/2; v++ {
		if list.Favour(v, func(mate int) bool { return mate > v }) {
			tops = append(tops, v)
		}
	}
	for _, v := range tops {
		list.Settle(v, v+1)
	}
}

func (b *bracket) matesIn(list *matching.Shortlist) []int {
	mates := make([]int, len(b.teams))
	for v := range mates {
		mates[v] = list.Mate(v)
	}
	return mates
}
