package crosstable

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
)

// The cell of a wall chart holds the opponent's number, the result and perhaps the
// colour. Programs differ in their order, and each chart keeps to one.
var notations = sync.OnceValue(func() (list []*regexp.Regexp) {
	parts := strings.NewReplacer("O", `(?P<opponent>[1-9]\d{0,3})`, "C", `(?P<colour>[wbsfбч])`, "R", `(?P<sign>[10]f|[10½+wdlxf-])`)
	for _, order := range []string{
		`O ?C ?R?`,           // 12w1: Swiss-Manager
		`O[: ]R?`,            // 12:W: Swiss Perfect
		`R ?C? ?O`,           // W 12: US Chess. +W12 and 1 12: Vega
		`R ?O ?(?:\(?C\)?)?`, // W12 (b)
		`O ?R/?C?`,           // 12+/w: Go
	} {
		list = append(list, regexp.MustCompile("^"+parts.Replace(order)+"$"))
	}
	return list
})

// A pairing is one side's cell of a game.
type pairing struct {
	opponent int          // 0 if the cell is no game
	colour   event.Colour // if it is stated
	sign     string       // empty if there is no result yet
	forfeit  bool         // as a mark in the colour's place says
}

var chartSpellings = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("1/2", "½", "0.5", "½", "0,5", "½", "=", "½", "1.0", "1", "0.0", "0", "–", "-", "—", "-", "−", "-")
})

func tidy(cell string) string { return chartSpellings().Replace(strings.ToLower(sport.Digits(cell))) }

func readPairing(notation *regexp.Regexp, cell string) (p pairing) {
	const longest = 20
	if len(cell) > longest {
		return p
	}
	cell = tidy(cell)
	m := notation.FindStringSubmatch(cell)
	if m == nil || strings.Trim(cell, "0123456789") == "" { // "14" is not a win against 4
		return p
	}
	for i, name := range notation.SubexpNames() {
		switch {
		case name == "opponent":
			p.opponent, _ = strconv.Atoi(m[i])
		case name == "sign":
			p.sign = m[i]
		case name != "colour" || m[i] == "":
		case m[i] == "f":
			p.forfeit = true
		case m[i] == "w" || m[i] == "б":
			p.colour = event.White
		default:
			p.colour = event.Black
		}
	}
	return p
}

// isPairing reports whether a cell can only be a wall chart's. "1 3", "+1" and "2:1" may
// as well be results in a round robin.
func isPairing(cell string) bool {
	if strings.Trim(tidy(cell), "013½+- ") == "" || !strings.ContainsFunc(cell, func(r rune) bool { return r < '0' || r > ':' }) {
		return false
	}
	for _, notation := range notations() {
		if p := readPairing(notation, cell); p.opponent > 0 && (p.sign != "" || p.colour != "") {
			return true
		}
	}
	return false
}

// result returns the game from the cell's side. Plus and minus are forfeits, unless the
// chart has no other signs for a win and a loss.
func (p pairing) result(plusIsPlayed bool) event.Result {
	game := event.Result{Kind: event.Played}
	switch p.sign {
	case "":
		return event.Result{}
	case "1", "w", "+", "x", "1f":
		game.Outcomes[event.Home] = event.Win
	case "½", "d":
		game.Outcomes[event.Home] = event.Draw
	default:
		game.Outcomes[event.Home] = event.Loss
	}
	if p.forfeit || strings.ContainsAny(p.sign, "xf") || strings.ContainsAny(p.sign, "+-") && !plusIsPlayed {
		game.Kind = event.Forfeit
	}
	return game
}

// readBye reads a round without an opponent: its points or its letter, perhaps with
// dashes, the word "bye" or the opponent 0. A chart does not tell a granted point
// from the allocated bye.
func readBye(cell string) (event.Result, bool) {
	text := tidy(cell)
	if worth := event.ByeWorth(text); worth == event.Draw {
		return grantedBye(worth), true
	}
	text = strings.NewReplacer("0:", "", "bye", "", " ", "").Replace(text)
	sign := strings.Trim(text, "-:.")
	if whole(sign) == 0 && len(sign) > 1 { // "W 0", "0+"
		sign = strings.Trim(sign, "0")
	}
	switch sign {
	case "":
		if text == "" && strings.Contains(tidy(cell), "bye") {
			return allocatedBye, true
		}
		return event.Result{}, true
	case "x": // US Chess's win by forfeit, and otherwise a filler
		return allocatedBye, strings.Contains(cell, "X")
	case "1", "+", "w", "b", "1f":
		return allocatedBye, true
	case "½", "d", "h":
		return grantedBye(event.Draw), true
	case "0", "l", "u", "z", "f":
		return grantedBye(event.Loss), true
	}
	return event.Result{}, false
}

var allocatedBye = event.Result{Kind: event.Bye, Outcomes: [2]event.Outcome{event.Win}}

func grantedBye(worth event.Outcome) event.Result {
	return event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{worth}}
}
