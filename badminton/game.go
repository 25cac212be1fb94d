package badminton

// game is the rules of one game. The scorer and the checker of written
// results both rest on its method toWin, so they cannot disagree.
type game struct {
	target, cap          int
	setting              Setting
	interval, changeEnds int
	start                Score
}

// toWin returns the points that win against an opponent who has these.
func (g game) toWin(against int) int {
	switch {
	case against < g.target-1 || g.setting == NoSetting:
		return g.target
	case g.setting == ToCap || g.cap > 0 && against >= g.cap-2:
		return g.cap
	}
	return against + 2
}

// wonBy reports whether side has won the game at this score.
func (g game) wonBy(side Side, score Score) bool {
	return score[side] >= g.toWin(score[side.Other()])
}

// reached reports whether a side has come to a mid-game mark, if there is one.
// A handicap moves the mark as far as it moves the side's halfway point.
func (g game) reached(mark int, score Score) bool {
	for side, points := range score {
		if mark > 0 && points >= mark+halfway(g.target+g.start[side])-halfway(g.target) {
			return true
		}
	}
	return false
}

func (g game) flaw() Reason {
	switch {
	case g.target < 1 || g.target > MaxPoints:
		return ErrTarget
	case !g.validCap():
		return ErrCap
	case min(g.interval, g.changeEnds) < 0 || max(g.interval, g.changeEnds) >= g.target:
		return ErrMidGame
	case min(g.start[Home], g.start[Away]) < -MaxPoints || max(g.start[Home], g.start[Away]) >= g.target:
		return ErrStart
	}
	return ""
}

func (g game) validCap() bool {
	if g.cap == 0 {
		return g.setting == NoSetting || g.setting == TwoClear
	}
	return (g.setting == TwoClear || g.setting == ToCap) && g.target < g.cap && g.cap <= MaxPoints
}

// halfway returns half of the points, rounded up.
func halfway(points int) int { return (points + 1) >> 1 }
