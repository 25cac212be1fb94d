package notation

import (
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// chessPoints is how each outcome is written.
var chessPoints = [...]string{event.Loss: "0", event.Draw: "1/2", event.Win: "1"}

// chessPoint reads one side's share of a game.
func chessPoint(text string) (event.Outcome, bool) {
	switch strings.Replace(text, ",", ".", 1) {
	case "1", "1.0", "1.00":
		return event.Win, true
	case "½", "=", "0.5", ".5", "0.50":
		return event.Draw, true
	case "0", "0.0", "0.00":
		return event.Loss, true
	}
	return 0, false
}

func (n Notation) readChess(s statement) (event.Result, error) {
	if s.gaveUp() {
		return s.givenUp(), nil
	}
	white, black, twoSided := strings.Cut(s.score, "-")
	if !twoSided { // only a draw reads the same from both sides
		if outcome, _ := chessPoint(white); outcome != event.Draw && !isDraw(white) {
			return event.Result{}, n.unknown(s.text)
		}
		white, black = "½", "½"
	}
	home, okHome := chessPoint(white)
	away, okAway := chessPoint(black)
	if !okHome || !okAway || home+away > event.Win+event.Loss {
		return event.Result{}, n.unknown(s.text)
	}
	return event.Result{Kind: s.kind, Outcomes: [2]event.Outcome{home, away}, Unrated: s.unrated}, nil
}

func isDraw(word string) bool {
	return word == "draw" || word == "remis" || word == "ничья" || word == "เสมอ"
}

// chessForfeit reads "+/-" and its kin: "+:-", "+ -", "1F-0F", "1-0 ff".
func chessForfeit(text string) (losers [2]bool, ok bool) {
	switch strings.ReplaceAll(strings.ReplaceAll(text, " ", ""), "/", "-") {
	case "+-", "+--", "1f-0f", "1-0f", "1f-0", "1-0ff", "1-0forfeit":
		return [2]bool{false, true}, true
	case "-+", "--+", "0f-1f", "0-1f", "0f-1", "0-1ff", "0-1forfeit":
		return [2]bool{true, false}, true
	case "--", "---", "0f-0f", "0-0f", "0-0ff", "0-0forfeit":
		return [2]bool{true, true}, true
	}
	return losers, false
}

func writeChessForfeit(r event.Result) string {
	marks := map[event.Outcome]string{event.Win: "+", event.Loss: "-"}
	return marks[r.Outcomes[event.Home]] + "/" + marks[r.Outcomes[event.Away]]
}
