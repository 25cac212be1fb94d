package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// changesCard reports whether the change has altered a tie's line-ups or the results of its rubbers.
func (u eventUndoing) changesCard(was, then *event.Match) bool {
	if len(was.Rubbers) == 0 {
		return false
	}
	return then == nil || !sameJSON(was.Rubbers, then.Rubbers) || !sameJSON(u.was.givenLineUps(was), u.then.givenLineUps(then))
}

// restoreCard puts back the line-ups and the rubbers that the change has altered, and leaves the others.
func (u eventUndoing) restoreCard(was *event.Match, now event.Match) {
	id, then := u.was.ID, u.then.sameMatch(was)
	if len(was.Rubbers) != len(now.Rubbers) {
		if isEntered(was) {
			u.faults.Add(fault.Place{}, "tie.other_format", "match", u.was.Label(was), "count", len(was.Rubbers))
		}
		return
	}
	isWhole := then == nil || len(then.Rubbers) != len(was.Rubbers)
	for side, lineUp := range u.was.givenLineUps(was) {
		side := event.Side(side)
		if isWhole && lineUp == nil || !isWhole && sameLineUp(lineUp, u.then.GivenLineUp(then, side)) {
			continue
		}
		if !u.now().canField(now.Sides[side], lineUp) {
			u.faults.Take(fault.Place{}, errBuiltOn)
			return
		}
		u.setLineUp(id, now.Number, side, lineUp)
	}
	for i := range was.Rubbers {
		result := was.Rubbers[i].Result
		isConceded := result.Kind == event.Withdrawal && slices.ContainsFunc(was.Sides[:], u.was.hasWithdrawn)
		if isConceded || isWhole && result.Kind == event.Pending || !isWhole && sameJSON(result, then.Rubbers[i].Result) {
			continue
		}
		rubber := *was
		rubber.Result = result
		u.setRubber(id, now.Number, i, u.resultUnderPresentRules(&rubber))
	}
	decider := now.Result.Decider
	if isWhole || was.Result.Decider != then.Result.Decider {
		decider = was.Result.Decider
	}
	u.settleTie(id, now.Number, decider)
}
