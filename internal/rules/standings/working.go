package standings

import (
	"fmt"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// longSeason is the number of matches beyond which goals and wins are given as
// totals, as a league table has them, and not match by match.
const longSeason = 10

// working shows how p's figure comes about.
func (r *Ranker) working(p *player, c *rulebook.Criterion) Working {
	r, p = r.on(p, c)
	read := r.termsWorking
	if c.Is(rulebook.Ratio) {
		read = r.ratioWorking
	}
	w := read(p, c)
	w.Text = FigureText(c, w.Figure)
	return w
}

// ratioWorking has no lines, since a ratio is not the sum of those of its matches.
func (r *Ranker) ratioWorking(p *player, c *rulebook.Criterion) Working {
	ratio := r.ratio(p, c, false)
	return Working{Entry: p.ID, Figure: ratio.figure(c.Name), Total: phrase.New("explain.won_lost", "won", ratio.Won, "lost", ratio.Lost)}
}

// boardsWorking has a line for each board. Its figure is all that is compared, in order.
func (r *Ranker) boardsWorking(p *player, c *rulebook.Criterion) Working {
	w := Working{Entry: p.ID, Figure: key(c, p.keys[0])}
	texts := make([]string, len(p.keys))
	for i, figure := range p.keys {
		texts[i] = key(c, figure).String()
	}
	w.Text = texts[0]
	if len(texts) > 1 {
		w.Total = phrase.New("teams.explain.then", "figures", strings.Join(texts[1:], ", "))
	}
	for i, points := range r.boardPoints(nil, p, c.Is(rulebook.Meeting)) {
		line := Line{What: phrase.New("teams.explain.board", "board", r.book.Tie.Rubbers[i].Name), Value: points}
		if c.Name == rulebook.BoardCount {
			line.Sum, line.Value = fmt.Sprintf("%d × %v", i+1, points), event.Points(i+1)*points
		}
		w.Lines = append(w.Lines, line)
	}
	return w
}

// termsWorking reads the terms of p's figure back as lines.
func (r *Ranker) termsWorking(p *player, c *rulebook.Criterion) Working {
	w := Working{Entry: p.ID, Figure: r.figure(p, c)}
	w.Total = r.total(p, c, w.Figure)
	ownRecord := c.Is(rulebook.PerMatchSum)
	if ownRecord && p.finished > longSeason && r.book.Notation.Traits().HasScore() {
		return w
	}
	for i := range r.terms {
		if t := &r.terms[i]; !ownRecord || t.base != 0 || c.Is(rulebook.NeedsScores|rulebook.NeedsRallies|rulebook.NeedsTeams) {
			w.Lines = append(w.Lines, r.line(p, t, c))
		}
	}
	if r.perMatch && !c.Is(rulebook.Mean|rulebook.Outside) {
		w.Total = phrase.New("explain.per_match", "sum", w.Figure, "count", p.finished)
		w.Figure = r.shown(p, w.Figure)
	}
	return w
}

// total says how the terms, which must be p's, give its figure.
func (r *Ranker) total(p *player, c *rulebook.Criterion, figure event.Points) phrase.Phrase {
	sum, n := r.sumAndCount()
	switch record := p.record(); {
	case figure == None && !c.Is(rulebook.Outside):
		return phrase.New("explain.no_games")
	case c.Name == rulebook.Difference:
		return phrase.New("explain.for_against", "for", record.Score[0], "against", record.Score[1])
	case c.Name == rulebook.RallyDifference:
		return phrase.New("explain.for_against", "for", record.Rallies[0], "against", record.Rallies[1])
	case c.Name == rulebook.RubberDifference:
		return phrase.New("explain.for_against", "for", record.GamePoints[0], "against", record.GamePoints[1])
	case c.Name == rulebook.Combined:
		return phrase.New("teams.explain.combined", "secondary", p.twin.points(), "buchholz", sum, "divisor", r.normaliser())
	case c.Is(rulebook.NeedsTeams) && c.Is(rulebook.PerMatchSum) && figure != sum:
		return phrase.New("teams.explain.with_adjustments", "points", signed(figure-sum))
	case c.Name == rulebook.RoundedOff:
		carried, _ := r.book.Split.Carry.Of(p.reasons.beforeSplit)
		return phrase.New("explain.halved", "before", p.reasons.beforeSplit, "carried", carried)
	case c.Name == rulebook.Performance:
		return phrase.New("explain.performance", "average", r.mean(event.One), "score", r.ratedScore(), "games", n,
			"percent", r.percentage(), "difference", signed(event.Whole(difference(r.percentage()))))
	case c.Name == rulebook.Perfect:
		rating := int(figure / event.One)
		return phrase.New("explain.perfect", "score", r.ratedScore(), "rating", rating, "expected", r.expectedScore(rating))
	case c.Is(rulebook.Mean) && n > 0:
		return phrase.New("explain.mean", "sum", sum, "games", n)
	}
	return phrase.Phrase{}
}

func (r *Ranker) line(p *player, t *term, c *rulebook.Criterion) Line {
	line := Line{Round: t.round, Value: t.value(), Cut: t.cut, What: phrase.New("explain.running_score")}
	note := func(code string, args ...any) { line.Notes = append(line.Notes, phrase.New(code, args...)) }
	g := t.game
	if g != nil {
		line.What = g.describe()
		if g.Round == 0 && g.Match != &absence {
			line.Round = 0
		}
	}
	switch c.Name {
	case rulebook.SonnebornBerger, rulebook.SimplifiedBerger,
		rulebook.BergerMatchMatch, rulebook.BergerMatchGame, rulebook.BergerGameMatch, rulebook.BergerGameGame:
		line.Sum = fmt.Sprintf("%v × %v", t.base, t.factor)
		fallthrough
	case rulebook.Buchholz, rulebook.ForeBuchholz, rulebook.Combined:
		switch {
		case t.dummy && t.base < p.earned && c.Name != rulebook.ForeBuchholz && g.opponent != nil:
			note("explain.dummy_capped_by_opponent", "own", p.earned, "name", g.opponent.Name)
		case t.dummy && t.base < p.earned && c.Name != rulebook.ForeBuchholz:
			note("explain.dummy_capped_by_draws", "own", p.earned)
		case t.dummy:
			note("explain.dummy")
		case t.base != g.opponent.earned && c.Name == rulebook.ForeBuchholz:
			note("explain.foreseen", "real", g.opponent.earned)
		case t.base != g.opponent.earned:
			note("explain.adjusted", "real", g.opponent.earned)
		}
	case rulebook.Koya:
		note("explain.opponent_has", "points", g.opponent.earned)
	case rulebook.RubberDifference:
		line.Sum = fmt.Sprintf("%v − %v", r.book.Tie.GamePoints(&g.Result, g.side), r.book.Tie.GamePoints(&g.Result, g.side.Other()))
	case rulebook.Difference:
		line.Sum = fmt.Sprintf("%d − %d", g.Result.Score[g.side], g.Result.Score[g.side.Other()])
	case rulebook.RallyDifference:
		line.Sum = fmt.Sprintf("%d − %d", g.Result.Rallies[g.side], g.Result.Rallies[g.side.Other()])
	}
	switch {
	case t.cut && t.dummy && g.voluntary() && !c.CutBye:
		note("explain.cut_unplayed")
	case t.cut:
		note("explain.cut")
	}
	return line
}

// describe words a game from its player's side: "beat Petrov".
func (g *game) describe() phrase.Phrase {
	outcome := [...]string{"open", "loss", "draw", "win"}[g.outcome]
	switch {
	case g.Result.Kind == event.Bye:
		return phrase.New("explain.allocated_bye")
	case g.opponent == nil:
		return phrase.New("explain.bye." + outcome)
	case g.forfeited() && g.outcome != event.Draw:
		return phrase.New("explain.forfeit."+outcome, "name", g.opponent.Name)
	}
	return phrase.New("explain.game."+outcome, "name", g.opponent.Name)
}

func signed(p event.Points) string {
	if p > 0 {
		return "+" + p.String()
	}
	return p.String()
}
