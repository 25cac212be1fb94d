package standings

import (
	"cmp"
	"fmt"
	"math"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// NothingLost is the figure of a ratio with nothing to divide by. It is above any other.
const NothingLost = 999_999 * event.One

// A Ratio is what an entry has won and lost, of sets or of rallies.
type Ratio struct{ Won, Lost int }

// Compare returns -1, 0 or 1 as r is below, equal to or above other.
func (r Ratio) Compare(other Ratio) int { return cmp.Compare(r.key(), other.key()) }

// key orders ratios exactly: equal fractions divide to the same float, and others
// of up to 26 bits to different ones. Nothing lost is the highest.
func (r Ratio) key() event.Points {
	share := 1.0
	if r.Lost > 0 {
		share = float64(r.Won) / float64(r.Won+r.Lost)
	}
	return event.Points(math.Float64bits(share))
}

// IsShare reports whether a ratio is given as the percentage won.
func IsShare(name rulebook.Name) bool {
	return name == rulebook.SetShare || name == rulebook.RallyShare
}

// figure returns the ratio to three decimals, or the share as a percentage to two.
func (r Ratio) figure(name rulebook.Name) event.Points {
	switch {
	case r == Ratio{}:
		return None
	case IsShare(name):
		return divide(event.Whole(100*r.Won), r.Won+r.Lost, event.Hundredth)
	case r.Lost == 0:
		return NothingLost
	}
	return divide(event.Whole(r.Won), r.Lost, event.Hundredth/10)
}

// add counts a game's sets or rallies, or a tie's rubbers.
func (r *Ratio) add(g *game, c *rulebook.Criterion, format *rulebook.TieFormat) {
	if c.Name == rulebook.RubberRatio {
		r.Won += int(format.GamePoints(&g.Result, g.side) / format.Points.Win)
		r.Lost += int(format.GamePoints(&g.Result, g.side.Other()) / format.Points.Win)
		return
	}
	counts := &g.Result.Score
	if c.Is(rulebook.NeedsRallies) {
		counts = &g.Result.Rallies
	}
	r.Won += counts[g.side]
	r.Lost += counts[g.side.Other()]
}

// ratio returns p's over all its matches or, in a mini-league, over those with the rest of its tie.
func (r *Ranker) ratio(p *player, c *rulebook.Criterion, miniLeague bool) (ratio Ratio) {
	for i := range p.card {
		if g := &p.card[i]; r.met(g, true) && (!miniLeague || g.opponent.rank == p.rank) {
			ratio.add(g, c, r.book.Tie)
		}
	}
	return ratio
}

// FigureText gives a criterion's figure for people to read. None is empty.
func FigureText(c *rulebook.Criterion, figure event.Points) string {
	switch value := float64(figure) / float64(event.One); {
	case figure == None:
		return ""
	case !c.Is(rulebook.Ratio) || c.Is(rulebook.Meeting):
		return figure.String()
	case figure == NothingLost:
		return "∞"
	case IsShare(c.Name):
		return fmt.Sprintf("%.2f%%", value)
	default:
		return fmt.Sprintf("%.3f", value)
	}
}
