package teamswiss

import (
	"cmp"
	"slices"
)

// chooseBye returns the team that has the bye, or nil in an even field.
func chooseBye(teams []*team) *team {
	if len(teams)%2 == 0 {
		return nil
	}
	queue := byeQueue(teams)
	return queue[slices.IndexFunc(queue, func(x *team) bool { return !x.NoBye && pairable(without(teams, x)) })]
}

// byeQueue puts the lowest score first, then the most matches played, then the highest number.
func byeQueue(teams []*team) []*team {
	return slices.SortedFunc(slices.Values(teams), func(x, y *team) int {
		return cmp.Or(cmp.Compare(x.Score, y.Score), len(y.Colours)-len(x.Colours), byNumber(y, x))
	})
}
