package outlook

import (
	"cmp"
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// readTieEndings makes an ending of each score that a tie between teams can have. If those are
// too many, the endings are its outcomes, and nothing is known of the tie-breaks.
func (o *Outlook) readTieEndings() error {
	scores := o.tieScores()
	if len(scores) > maxEndings {
		if o.book.RankBy == rulebook.ByGamePoints || o.book.Tie.PerGamePoint > 0 {
			return fault.New("outlook.format_too_long")
		}
		narrowest := (len(scores)+1)/2 - len(scores)%2 - 1
		scores = scores[narrowest : len(scores)-narrowest]
		o.pointsOnly, o.scope, o.outcomesOnly = true, ownGames, true
	}
	for _, score := range scores {
		o.endings = append(o.endings, ending{bare: event.TieTotal(score)})
	}
	if o.RanksByWins() {
		return nil
	}
	best := &o.endings[0].bare
	o.scale.Win, o.scale.Loss = o.points(best, event.Home), o.points(best, event.Away)
	o.scale.Draw = o.points(&o.endings[len(o.endings)/2].bare, event.Home)
	for i := range o.endings { // a tie that stops once it is won may give its winner more if it goes on longer
		points := o.points(&o.endings[i].bare, event.Home)
		o.scale.Win, o.scale.Loss = max(o.scale.Win, points), min(o.scale.Loss, points)
	}
	o.scale.Bye = o.points(&event.Result{Kind: event.Bye, Outcomes: [2]event.Outcome{event.Win}}, event.Home)
	o.byScore = o.book.RankBy == rulebook.ByGamePoints || o.book.Tie.PerGamePoint > 0
	return nil
}

// rubberScores returns the game points that one rubber can give each side.
func (o *Outlook) rubberScores() [][2]event.Points {
	s := &o.book.Tie.Points
	scores := [][2]event.Points{{s.Win, s.Loss}, {s.Loss, s.Win}}
	if o.book.Notation.CanDraw() {
		scores = append(scores, [2]event.Points{s.Draw, s.Draw})
	}
	return scores
}

// hasEnded reports whether a tie is over with a score, after so many rubbers.
func (o *Outlook) hasEnded(score [2]event.Points, played int) bool {
	format := o.book.Tie
	left := len(format.Rubbers) - played
	return left == 0 || format.StopsIn(o.Report.System) && format.IsWon(score, left)
}

// tieScores returns the scores at which a tie can end, the best for the home side first.
func (o *Outlook) tieScores() [][2]event.Points {
	final, running := map[[2]event.Points]bool{}, map[[2]event.Points]bool{{}: true}
	for played := 1; len(running) > 0; played++ {
		next := map[[2]event.Points]bool{}
		for before := range running {
			for _, gain := range o.rubberScores() {
				score := [2]event.Points{before[event.Home] + gain[event.Home], before[event.Away] + gain[event.Away]}
				if o.hasEnded(score, played) {
					final[score] = true
				} else {
					next[score] = true
				}
			}
		}
		running = next
	}
	return slices.SortedFunc(maps.Keys(final), func(a, b [2]event.Points) int {
		lead := a[event.Home] - a[event.Away]
		byTotal := cmp.Compare(b[event.Home], a[event.Home]) * cmp.Compare(lead, 0) // so that the list mirrors itself
		return cmp.Or(cmp.Compare(b[event.Home]-b[event.Away], lead), byTotal, cmp.Compare(a[event.Home], b[event.Home]))
	})
}

// playTie plays a tie between equal teams.
func (o *Outlook) playTie(random *lot.Stream) event.Result {
	gains := o.rubberScores()
	var score [2]event.Points
	for played := 0; !o.hasEnded(score, played); played++ {
		gain := gains[random.Draw(2)]
		if len(gains) > 2 && float64(random.Draw(1000)) < 1000*o.book.Notation.Traits().DrawRate {
			gain = gains[2]
		}
		score = [2]event.Points{score[event.Home] + gain[event.Home], score[event.Away] + gain[event.Away]}
	}
	return event.TieTotal(score)
}

// assumeOfTies says what the answers for teams leave out.
func (o *Outlook) assumeOfTies() {
	const inRubbers = rulebook.ByBoard | rulebook.NeedsScores | rulebook.NeedsRallies
	looksIntoRubbers := func(c rulebook.Criterion) bool {
		return c.Is(inRubbers) || slices.ContainsFunc(c.Figures, func(f rulebook.Criterion) bool { return f.Is(inRubbers) })
	}
	hasBegun := func(match int) bool { return o.Report.Event.Matches[match].HasBegun() }
	if slices.ContainsFunc(o.Open(), hasBegun) {
		o.note("teams.outlook.begun")
	}
	if o.outcomesOnly {
		o.note("teams.outlook.outcomes_only")
	} else if !o.pointsOnly && slices.ContainsFunc(o.Report.TieBreaks, looksIntoRubbers) {
		o.note("teams.outlook.totals_only")
	}
}
