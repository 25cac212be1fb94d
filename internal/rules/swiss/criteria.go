package swiss

import (
	"cmp"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/matching"
)

// A criterion is one of art. 2, by its number.
type criterion int

// These decide which candidates there are.
const (
	byeAllowed criterion = 2
	completion criterion = 4
	byeLowest  criterion = 5
)

// Each of these counts something of which there should be little.
const (
	floaterCount   criterion = iota + 6 // players who move down
	floaterScores                       // the same, for each score
	nextBracket                         // both again, in the next bracket
	byeUnplayed                         // unplayed rounds of the player with the bye
	wideDifference                      // topscorers and their opponents who end beyond ±2
	thirdRunning                        // the same, with one colour three times running
	deniedColour                        // players who do not get their colour
	deniedStrong                        // the same, with a strong preference
	downAgain                           // residents who float down, and did last round
	upAgain                             // opponents of moved-down players who floated up last round
	_                                   // C16 and C17: the same for two rounds ago
	_
	downGap // C18 and C19: their gaps in score
	upGap   // C20 and C21: the same for two rounds ago
)

// ago turns a criterion on last round's floats into that for a round further back.
func (c criterion) ago(rounds int) criterion { return c + criterion(2*rounds) }

// A count is one number by which candidates are compared. A criterion that
// compares scores from the highest down has a count for each score.
type count struct {
	criterion criterion
	score     event.Points
}

// anyScore stands in a count that is not of one score, and so comes first.
const anyScore event.Points = math.MaxInt64

// A tier is a count, and a bound on it.
type tier struct {
	count
	most int
}

// tiers returns the counts that can differ in the bracket, the strongest first.
func (b *bracket) tiers() []tier {
	most := map[count]int{{nextBracket, anyScore}: b.next, {floaterCount, anyScore}: b.size}
	var due [absolute + 1]int
	var floated [2][upfloat + 1]int // residents, by the rounds ago
	topscorers, unplayed := false, 0
	for v, x := range b.players[:b.size] {
		due[x.preference.strength]++
		topscorers, unplayed = topscorers || x.topscorer, max(unplayed, x.unplayed())
		for ago, mark := range x.floats {
			if v >= b.movers {
				floated[ago][mark]++
			} else if mark == downfloat {
				most[count{downGap.ago(ago), x.score}]++
			}
		}
	}
	for ago, marks := range floated {
		most[count{downAgain.ago(ago), anyScore}] = marks[downfloat]
		most[count{upAgain.ago(ago), anyScore}] = min(marks[upfloat], b.movers)
	}
	for _, x := range b.players[:b.movers] {
		most[count{floaterScores, x.score}]++
		most[count{nextBracket, x.score}]++
		for ago, marks := range floated {
			most[count{upGap.ago(ago), x.score}] += min(marks[upfloat], 1)
		}
	}
	most[count{nextBracket, b.score}] = b.size - b.movers
	if b.hasBye() {
		most[count{byeUnplayed, anyScore}] = unplayed
	}
	if topscorers {
		most[count{wideDifference, anyScore}], most[count{thirdRunning, anyScore}] = due[absolute]/2, due[absolute]/2
	}
	most[count{deniedColour, anyScore}], most[count{deniedStrong, anyScore}] = (b.size-due[0])/2, min(due[strong], b.size/2)

	var tiers []tier
	for c, n := range most {
		if n > 0 {
			tiers = append(tiers, tier{c, n})
		}
	}
	slices.SortFunc(tiers, func(s, t tier) int {
		return cmp.Or(cmp.Compare(s.criterion, t.criterion), cmp.Compare(t.score, s.score))
	})
	return tiers
}

// minimise keeps the candidates that are best on some tiers. As many tiers as fit
// in one number are minimised at once, as its digits.
func (b *bracket) minimise(list *matching.Shortlist, horizon int, tiers []tier) {
	for len(tiers) > 0 {
		fit := 0
		for room := int64(matching.MaxTotal); fit < len(tiers) && room > int64(tiers[fit].most); fit++ {
			room /= int64(tiers[fit].most + 1)
		}
		prices, price := map[count]int64{}, int64(1)
		for _, t := range slices.Backward(tiers[:fit]) {
			prices[t.count], price = price, price*int64(t.most+1)
		}
		list.Minimise(b.cost(prices, horizon))
		tiers = tiers[fit:]
	}
}

// cost returns what an edge adds to the counts, each at its price.
func (b *bracket) cost(prices map[count]int64, horizon int) func(v, w int) int64 {
	price := func(c criterion) int64 { return prices[count{c, anyScore}] }
	// down is the cost of leaving this bracket, and out that of leaving the next too.
	down, out := make([]int64, b.below()+1), make([]int64, b.below()+1)
	for v, x := range b.players[:horizon] {
		out[v] = price(nextBracket)
		if v < b.size {
			down[v] = b.floatCost(prices, x)
			out[v] += down[v] + prices[count{nextBracket, x.score}]
		}
	}
	players, size, bye := b.players, b.size, b.bye()
	denied, deniedIfStrong := price(deniedColour), price(deniedStrong)
	return func(v, w int) (cost int64) {
		switch {
		case w == bye:
			return out[v] + price(byeUnplayed)*int64(players[v].unplayed())
		case w >= horizon || !b.meet(players[v], players[w]):
			return out[v] + out[w]
		case w >= size:
			return down[v]
		}
		x, y := players[v], players[w]
		if x.preference.against(y.preference) {
			cost = denied
			switch min(x.preference.strength, y.preference.strength) {
			case strong:
				cost += deniedIfStrong
			case absolute:
				cost += clashCost(prices, x, y)
			}
		}
		if v < b.movers {
			cost += upfloatCost(prices, x, y)
		}
		return cost
	}
}

// floatCost is for a player who moves down. Among the moved-down players who are
// paired, C7 fixes how many have each score. So their gaps (C18, C20) differ only
// by those who move on, whose gaps are the largest.
func (b *bracket) floatCost(prices map[count]int64, x *player) int64 {
	cost := prices[count{floaterCount, anyScore}] + prices[count{floaterScores, x.score}]
	for ago, mark := range x.floats {
		if mark == downfloat && x.score == b.score {
			cost += prices[count{downAgain.ago(ago), anyScore}]
		} else if mark == downfloat {
			cost += prices[count{downGap.ago(ago), x.score}]
		}
	}
	return cost
}

// upfloatCost is for a resident y who meets a moved-down player.
func upfloatCost(prices map[count]int64, mover, y *player) (cost int64) {
	for ago, mark := range y.floats {
		if mark == upfloat {
			cost += prices[count{upAgain.ago(ago), anyScore}] + prices[count{upGap.ago(ago), mover.score}]
		}
	}
	return cost
}

// clashCost is for two players with the same absolute preference, of whom one is
// therefore a topscorer.
func clashCost(prices map[count]int64, x, y *player) (cost int64) {
	denied, colour := x, x.preference.colour().Other()
	if got, _ := allocate(x, y, white); got != colour {
		denied = y
	}
	if abs(denied.differenceWith(colour)) > 2 {
		cost = prices[count{wideDifference, anyScore}]
	}
	if denied.hadTwice(colour) {
		cost += prices[count{thirdRunning, anyScore}]
	}
	return cost
}
