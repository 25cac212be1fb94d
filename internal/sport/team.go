package sport

import "github.com/drawhall/drawhall/internal/event"

// writeTie writes the result of a tie between teams as its game points: "2.5-1.5".
func writeTie(r event.Result) string {
	score := r.GamePoints[event.Home].String() + "-" + r.GamePoints[event.Away].String()
	if r.Kind != event.Played && r.Outcomes[event.Home] == event.Draw {
		return score // each gave up half of the rubbers
	}
	return withRemarks(r, score)
}
