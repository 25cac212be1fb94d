package sport

import (
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// WriteGamePoints writes the score of a tie between teams: "2.5-1.5".
func WriteGamePoints(r *event.Result) string {
	return r.GamePoints[event.Home].String() + "-" + r.GamePoints[event.Away].String()
}

func writeTie(r event.Result) string {
	score := WriteGamePoints(&r)
	if r.Kind != event.Played && r.Outcomes[event.Home] == event.Draw {
		return score // each gave up half of the rubbers
	}
	return withRemarks(r, score)
}

// ReadTie reads the total of a tie between teams, such as "2.5-1.5", "2-2 won:home" or
// "walkover:away". Beside the rubbers of a level tie, "won:home" alone says who went through.
func (n Notation) ReadTie(text string) (event.Result, error) {
	bad := fault.New("teams.bad_total", "text", strings.ToValidUTF8(text[:min(len(text), maxLength/4)], ""))
	if len(text) > maxLength {
		return event.Result{}, bad
	}
	var r event.Result
	score := strings.NewReplacer("–", "-", "−", "-").Replace(strings.ToLower(Digits(text)))
	for side, remark := range [...]string{"won:home", "won:away"} {
		if rest, ok := strings.CutSuffix(score, remark); ok {
			score, r.Decider = rest, event.Outcomes([2]int{1 - side, side})
		}
	}
	home, away, _ := strings.Cut(strings.ReplaceAll(strings.ReplaceAll(score, ":", "-"), " ", ""), "-")
	homePoints, okHome := event.ParsePoints(strings.Replace(home, "1/2", "½", 1))
	awayPoints, okAway := event.ParsePoints(strings.Replace(away, "1/2", "½", 1))
	switch {
	case okHome && okAway && awayPoints >= 0:
		total := event.TieTotal([2]event.Points{homePoints, awayPoints})
		total.Decider = r.Decider
		return total, nil
	case home+away == "" && r.Decider != [2]event.Outcome{}:
		return r, nil
	}
	unplayed, err := Notation{Sport: Chess}.Read(text, false)
	if err != nil || unplayed.Kind == event.Played || unplayed.Kind == event.Awarded {
		return event.Result{}, bad
	}
	return unplayed, nil
}
