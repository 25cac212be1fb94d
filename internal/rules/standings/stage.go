package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

func matchesOf(e *event.Event, stages ...int) []event.Match {
	if len(e.Stages) == 1 {
		return e.Matches
	}
	return slices.DeleteFunc(slices.Clone(e.Matches), func(m event.Match) bool { return !slices.Contains(stages, m.Stage) })
}

// StageOf returns the stage that [Rank] would rank.
func StageOf(e *event.Event, opts Options) int {
	switch {
	case opts.Stage != 0:
		return opts.Stage
	case opts.AfterRound > 0:
		return stageOfRound(e, opts.AfterRound)
	}
	return currentStage(e, opts.Across > 0)
}

// currentStage returns the last stage that has begun or may begin, or the last
// such with groups. A play-off is shown in the table that it orders.
func currentStage(e *event.Event, withGroups bool) int {
	for stage := len(e.Stages); stage > 1; stage-- {
		traits, matches := e.Stages[stage-1].Traits(), matchesOf(e, stage)
		switch {
		case traits.SettlesTie || len(matches) == 0:
		case e.Stages[stage-1].KnockoutRounds && !traits.Bracket: // as with two legs: their points mean nothing
		case withGroups && (traits.Bracket || len(e.Groups(stage)) < 2):
		case slices.ContainsFunc(matches, isPlayed) || finished(matchesOf(e, stage-1)):
			return stage
		}
	}
	return 1
}

func isPlayed(m event.Match) bool { return !m.IsBye() && m.Result.IsFinal() }

// stageOfRound returns the first stage that reaches a round. Rounds may begin
// again in each stage, or count on as they do after a split.
func stageOfRound(e *event.Event, round int) int {
	for stage := 1; stage < len(e.Stages); stage++ {
		if !e.Stages[stage-1].Traits().SettlesTie && event.LastRound(matchesOf(e, stage)) >= round {
			return stage
		}
	}
	return currentStage(e, false)
}
