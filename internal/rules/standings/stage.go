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

// currentStage returns the last stage that has begun or may begin, or the last
// such with groups. A play-off is shown in the table that it orders.
func currentStage(e *event.Event, withGroups bool) int {
	for stage := len(e.Stages); stage > 1; stage-- {
		system, matches := e.Stages[stage-1].System, matchesOf(e, stage)
		switch {
		case system == event.PlayOff || len(matches) == 0:
		case withGroups && (system == event.Knockout || len(e.Groups(stage)) < 2):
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
		if e.Stages[stage-1].System != event.PlayOff && lastRound(matchesOf(e, stage)) >= round {
			return stage
		}
	}
	return currentStage(e, false)
}

// stageBefore returns the stage whose table a later one continues or orders.
func stageBefore(e *event.Event, stage int) int {
	for stage--; stage > 1 && e.Stages[stage-1].System == event.PlayOff; {
		stage--
	}
	return stage
}

func lastRound(matches []event.Match) int {
	last := 0
	for i := range matches {
		last = max(last, matches[i].Round)
	}
	return last
}
