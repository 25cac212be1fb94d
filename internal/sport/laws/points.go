package laws

import (
	"strconv"

	"github.com/drawhall/drawhall/badminton"
)

// Points returns what a scoreboard shows of a game of tennis in play, if there is one.
func Points(m badminton.Match) (shown [2]string, ok bool) {
	if m.Laws().Service != badminton.ByGames || m.Over() {
		return shown, false
	}
	points := m.Points()
	for side, own := range points {
		switch {
		case m.IsTieBreak():
			shown[side] = strconv.Itoa(own)
		case own > 3 && own > points[1-side]:
			shown[side] = "AD"
		default:
			shown[side] = [...]string{"0", "15", "30", "40"}[min(own, 3)]
		}
	}
	return shown, true
}
