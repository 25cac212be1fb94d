package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A scope is whose games can change a tied entry's figures.
type scope int

const (
	ownGames scope = iota
	opponentsGames
	allGames
)

func scopeOf(c *rulebook.Criterion) scope {
	switch c.Name {
	case rulebook.Progressive, rulebook.PairingNumber, rulebook.Rating, rulebook.RoundedOff, rulebook.AverageRating, rulebook.Performance, rulebook.Perfect:
		return ownGames
	case rulebook.Buchholz, rulebook.ForeBuchholz, rulebook.OpponentsScores, rulebook.SonnebornBerger, rulebook.SimplifiedBerger, rulebook.Koya,
		rulebook.BergerMatchMatch, rulebook.BergerMatchGame, rulebook.BergerGameMatch, rulebook.BergerGameGame, rulebook.Combined:
		return opponentsGames
	}
	if c.Is(rulebook.PerMatchSum | rulebook.Ratio | rulebook.Meeting | rulebook.Outside | rulebook.ByBoard) {
		return ownGames
	}
	return allGames
}

// readRules finds what a result can be, and which of it the tie-breaks look at.
func (o *Outlook) readRules() (err error) {
	scored := func(c rulebook.Criterion) bool { return c.Name == rulebook.RalliesWon }
	ratio := func(c rulebook.Criterion) bool { return c.Is(rulebook.Ratio) && c.Is(rulebook.NeedsRallies) }
	scoredMatters := false
	for _, c := range o.Report.TieBreaks {
		if !o.pointsOnly {
			o.tallied = o.tallied || c.Is(standings.Tallies(o.book.Notation.Traits()))
			o.scope = max(o.scope, scopeOf(&c))
			o.ratios = o.ratios || ratio(c)
			scoredMatters = scoredMatters || scored(c) || slices.ContainsFunc(c.Figures, scored)
		}
	}
	if o.book.Tie != nil {
		o.tallied, o.ratios = false, false // the table leaves open what goes beyond a tie's total
		err = o.readTieEndings()
	} else {
		o.byScore = o.scale.CloseWin > 0
		o.endings, err = endingsOf(o.book.Notation, scoredMatters || o.ratios)
	}
	scale := &o.scale
	o.reach = [][2]reach{{{scale.Loss, scale.Win}, {scale.Loss, scale.Win}}}
	for i := range o.endings {
		home, away := o.points(&o.endings[i].bare, event.Home), o.points(&o.endings[i].bare, event.Away)
		o.reach = append(o.reach, [2]reach{{home, home}, {away, away}})
	}
	return err
}

// points returns what a result adds to the figure that orders a table first.
func (o *Outlook) points(result *event.Result, side event.Side) event.Points {
	if o.book.Tie != nil && !o.RanksByWins() {
		return o.book.PrimaryPoints(result, side)
	}
	return o.scale.Of(result, side)
}
