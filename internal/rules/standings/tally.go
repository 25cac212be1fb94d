package standings

import (
	"strings"

	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/sport"
)

// tally lists all that gave or took p's points. The sum of a line is the score
// of its match.
func (k *ranking) tally(r *Ranker, p *player) *Working {
	w := &Working{Entry: p.ID, Figure: r.shown(p, p.points())}
	w.Text = w.Figure.String()
	if k.Traits().Graded {
		w.Lines = append(w.Lines, Line{What: phrase.New("mcmahon.start", "grade", p.Grade), Value: p.start})
	}
	for i := range p.card {
		if g := &p.card[i]; g.final {
			w.Lines = append(w.Lines, Line{Round: g.Round, What: g.describe(), Sum: g.scoreText(k.book.Notation.Traits()), Value: g.points})
			if g.Match == &absence {
				w.Lines[len(w.Lines)-1].Round = g.round
			}
		}
	}
	lostAtSplit := p.bonus
	for _, a := range k.Event.AdjustmentsIn(k.Stage) {
		if a.Entry == p.ID && !r.isOther(a.Of) {
			w.Lines = append(w.Lines, Line{Round: a.Round, What: phrase.New("explain.adjustment", "reason", a.Reason), Value: a.Points})
			lostAtSplit -= a.Points
		}
	}
	if before := p.reasons.beforeSplit; lostAtSplit != 0 {
		halved := phrase.New("explain.halved", "before", before, "carried", before+lostAtSplit)
		w.Lines = append(w.Lines, Line{What: phrase.New("explain.at_split", "halved", halved), Value: lostAtSplit})
	}
	if r.perMatch {
		w.Total = phrase.New("explain.per_match", "sum", p.points(), "count", p.finished)
	}
	return w
}

// scoreText gives the goals or the games as g's player tells them.
func (g *game) scoreText(traits *sport.Traits) string {
	result := g.Result.From(g.side)
	if result.OfTie {
		return sport.WriteGamePoints(&result)
	}
	if traits.Goals && g.opponent != nil {
		result.Games = [][2]int{result.Score}
	}
	scores := make([]string, len(result.Games))
	for i := range scores {
		scores[i] = sport.WriteSet(&result, i)
	}
	return strings.Join(scores, " ")
}
