package sport

import (
	"cmp"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
)

// Chess is the sport whose result is each side's share of one point. Go is
// written the same way.
var Chess Sport = &chess{Traits{
	Name: "chess", Court: "board",
	Colours: true, Swiss: true, ByePoints: true, Rated: true, FIDE: true,
	Choices: []string{"1-0", "1/2-1/2", "0-1", "+/-", "-/+", "-/-"},
	Minutes: 240, HallMinutes: 30, DrawRate: 0.35,
}}

type chess struct{ traits Traits }

func (c *chess) Traits() *Traits { return &c.traits }

func (*chess) example(badminton.Format) string { return "1-0" }

// writtenPoints is how each outcome is written.
var writtenPoints = [...]string{event.Loss: "0", event.Draw: "1/2", event.Win: "1"}

// readPoints reads one side's share of a game.
func readPoints(text string) (event.Outcome, bool) {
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

func (*chess) read(s statement, _ badminton.Format) (event.Result, error) {
	if s.gaveUp() {
		return s.unplayed()
	}
	white, black, twoSided := strings.Cut(s.score, "-")
	if !twoSided { // only a draw reads the same from both sides
		if outcome, _ := readPoints(white); outcome != event.Draw && !isDraw(white) {
			return event.Result{}, errUnreadable
		}
		white, black = "½", "½"
	}
	home, okHome := readPoints(white)
	away, okAway := readPoints(black)
	if !okHome || !okAway || home+away > event.Win+event.Loss {
		return event.Result{}, errUnreadable
	}
	return event.Result{Kind: s.kind, Outcomes: [2]event.Outcome{home, away}, Unrated: s.unrated}, nil
}

func isDraw(word string) bool {
	return word == "draw" || word == "remis" || word == "ничья" || word == "เสมอ"
}

// readForfeit reads "+/-" and its kin: "+:-", "+ -", "1F-0F", "1-0 ff".
func (*chess) readForfeit(tidied string) (event.Result, bool) {
	var losers [2]bool
	switch strings.ReplaceAll(strings.ReplaceAll(tidied, " ", ""), "/", "-") {
	case "+-", "+--", "1f-0f", "1-0f", "1f-0", "1-0ff", "1-0forfeit":
		losers = [2]bool{false, true}
	case "-+", "--+", "0f-1f", "0-1f", "0f-1", "0-1ff", "0-1forfeit":
		losers = [2]bool{true, false}
	case "--", "---", "0f-0f", "0-0f", "0-0ff", "0-0forfeit":
		losers = [2]bool{true, true}
	default:
		return event.Result{}, false
	}
	return event.Result{Kind: event.Forfeit, Outcomes: outcomes(losers)}, true
}

func (*chess) write(r event.Result) string {
	home, away := r.Outcomes[event.Home], r.Outcomes[event.Away]
	switch r.Kind {
	case event.Forfeit:
		signs := [...]string{event.Loss: "-", event.Win: "+"}
		return signs[home] + "/" + signs[away]
	case event.Played, event.Awarded:
		return withRemarks(r, writtenPoints[home]+"-"+writtenPoints[away])
	}
	return withRemarks(r)
}

// arbiterKeys are the keys of arbiters' programs, each from White's side.
var arbiterKeys = map[string]string{"1": "1-0", "0": "0-1", "5": "1/2-1/2", "+": "+/-"}

func (*chess) spellOut(text string, _ badminton.Format) string { return text }

func (*chess) shorthand(text string, _ badminton.Format) string {
	return cmp.Or(arbiterKeys[Digits(strings.TrimSpace(text))], text)
}

func (*chess) Figures(r *event.Result, side event.Side) []Figure {
	outcome := r.Outcomes[side]
	if !r.IsFinal() || outcome == 0 {
		return nil
	}
	signs := [...]string{event.Loss: "0", event.Draw: "½", event.Win: "1"}
	if r.Kind == event.Forfeit || r.Kind == event.Withdrawal {
		signs = [...]string{event.Loss: "−", event.Draw: "=", event.Win: "+"}
	}
	return []Figure{{Text: signs[outcome], Higher: outcome == event.Win}}
}
