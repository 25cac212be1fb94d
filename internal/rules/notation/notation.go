// Package notation reads results as people type them, and writes them in one
// form that reads back the same.
package notation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// A Sport is a family of results.
type Sport string

// The sports.
const (
	Chess     Sport = "chess"
	Goals     Sport = "goals"
	Badminton Sport = "badminton"
)

// A Notation is a way of writing results. Notations are comparable.
type Notation struct {
	Sport   Sport
	Scoring badminton.Format // Badminton: what each result is checked against

	Knockout badminton.Format // Badminton: takes the place of Scoring in a knockout, if set
}

// In returns the notation of a stage played by the given system.
func (n Notation) In(system event.System) Notation {
	if system.Traits().Bracket {
		n.Scoring = cmp.Or(n.Knockout, n.Scoring)
	}
	return n
}

// longest is far more than nine games and a remark take.
const longest = 200

// Read returns the result that text states, home side first. bye says that the
// row has no opponent. The error is a [fault.Fault] with no place.
func (n Notation) Read(text string, bye bool) (event.Result, error) {
	if len(text) > longest {
		return event.Result{}, n.unknown(strings.ToValidUTF8(text[:longest/4], "") + "…")
	}
	tidied := tidy(text)
	if kind, ok := n.state(tidied); ok && (kind == event.Pending || !bye) {
		return event.Result{Kind: kind}, nil
	}
	if bye {
		return n.readBye(text, tidied)
	}
	if losers, ok := chessForfeit(tidied); ok && n.Sport == Chess {
		return event.Result{Kind: event.Forfeit, Outcomes: outcomes(losers)}, nil
	}
	s, ok := parse(tidied)
	switch {
	case isBye(tidied):
		return event.Result{}, fault.New("notation.bye_with_opponent")
	case !ok || s.unrated && n.Sport != Chess:
		return event.Result{}, n.unknown(text)
	case s.gaveUp() && s.losers == [2]bool{}:
		return event.Result{}, fault.New("notation.which_side", "text", text)
	}
	s.text = text
	r, err := n.score(s)
	if err == nil {
		err = s.decide(&r)
	}
	if err != nil {
		return event.Result{}, err
	}
	return r, nil
}

// state recognises the words for a match that has no result yet.
func (n Notation) state(text string) (event.Kind, bool) {
	switch text {
	case "", "-", "*", "?", "v", "vs", "vs.", "tbd", "tba", "n/a", "na":
		return event.Pending, true
	case "---": // "-:-", which in chess is a double forfeit
		return event.Pending, n.Sport != Chess
	case "postponed", "pp", "p-p", "ppd", "ppd.", "เลื่อน", "перенесен", "перенесён", "verlegt":
		return event.Postponed, true
	case "adjourned", "adj", "adj.", "suspended", "พักเกม", "отложена", "hängepartie":
		return event.Adjourned, true
	}
	return 0, false
}

func isBye(tidied string) bool { return tidied == "bye" || tidied == "บาย" }

// left is the result of the round from which an entry of a Swiss is gone.
const left = "withdrew"

// grantedByes are the rounds sat out in a sport whose results are not points.
var grantedByes = [...]string{event.Loss: "absent", event.Draw: "half bye", event.Win: "full bye"}

func (n Notation) readBye(text, tidied string) (event.Result, error) {
	if isBye(tidied) {
		return event.Result{Kind: event.Bye, Outcomes: [2]event.Outcome{event.Win}}, nil
	}
	if slices.Contains([]string{left, "withdrawn", "ถอนตัว"}, tidied) {
		return event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{event.Loss}, Left: true}, nil
	}
	if outcome, ok := chessPoint(tidied); ok && n.Sport == Chess {
		return event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{outcome}}, nil
	}
	if at := slices.Index(grantedByes[:], tidied); at > 0 {
		return event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{event.Outcome(at)}}, nil
	}
	if n.Sport != Chess {
		return event.Result{}, fault.New("notation.no_opponent", "text", text)
	}
	return event.Result{}, fault.New("notation.no_opponent_chess", "text", text)
}

func (n Notation) score(s statement) (event.Result, error) {
	switch {
	case n.Sport == Badminton:
		return n.readBadminton(s)
	case s.gaveUp() && (s.score != "" || s.kind == event.Retired):
		return event.Result{}, n.unknown(s.text)
	case n.Sport == Chess:
		return n.readChess(s)
	}
	return n.readGoals(s)
}

func (n Notation) unknown(text string) error {
	return fault.New("notation.unknown", "text", text, "forms", phrase.New("notation.forms."+string(n.Sport)))
}

// Write returns the text that [Notation.Read] reads back as r.
func (n Notation) Write(r event.Result) string {
	switch r.Kind {
	case event.Pending:
		return ""
	case event.Postponed:
		return "postponed"
	case event.Adjourned:
		return "adjourned"
	case event.Bye:
		return "bye"
	case event.GrantedBye:
		if r.Left {
			return left
		}
		if n.Sport != Chess && n.Sport != "" {
			return grantedByes[r.Outcomes[event.Home]]
		}
		return chessPoints[r.Outcomes[event.Home]]
	}
	var words []string
	switch played := r.Kind == event.Played || r.Kind == event.Awarded; {
	case n.Sport == Chess && r.Kind == event.Forfeit:
		return writeChessForfeit(r)
	case n.Sport == Badminton:
		for _, game := range r.Games {
			words = append(words, writeScore(game))
		}
	case played && n.Sport == Chess:
		words = append(words, chessPoints[r.Outcomes[event.Home]]+"-"+chessPoints[r.Outcomes[event.Away]])
	case played:
		words = append(words, writeScore(r.Score))
	}
	return strings.Join(append(words, remarks(r)...), " ")
}

// MarshalText gives the sport and, for badminton, the formats: "badminton: 2x21; bwf-21".
func (n Notation) MarshalText() ([]byte, error) {
	text := string(n.Sport)
	if n.Sport == Badminton {
		text += ": " + n.Scoring.String()
	}
	if n.Knockout != (badminton.Format{}) {
		text += "; " + n.Knockout.String()
	}
	return []byte(text), nil
}

// UnmarshalText reads what [Notation.MarshalText] writes.
func (n *Notation) UnmarshalText(text []byte) (err error) {
	sport, formats, _ := strings.Cut(string(text), ": ")
	if *n = (Notation{Sport: Sport(sport)}); n.Sport == Chess || n.Sport == Goals {
		return nil
	}
	scoring, knockout, differs := strings.Cut(formats, "; ")
	n.Sport = Badminton
	if n.Scoring, err = badminton.ParseFormat(scoring); err == nil && differs {
		n.Knockout, err = badminton.ParseFormat(knockout)
	}
	return err
}
