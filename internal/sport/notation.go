package sport

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// A Notation is a sport with the formats that its results are checked against.
// The zero Notation names no sport: it has no traits,
// and reads and writes as chess does.
type Notation struct {
	Sport Sport

	// Only a sport in sets has formats.
	Scoring badminton.Format
	others  *[]ScopedFormat // take its place in some matches; never changed

	secondLeg bool // so a decider may follow any score
}

var noTraits Traits

// Traits returns what the notation's sport can do.
func (n Notation) Traits() *Traits {
	if n.Sport == nil {
		return &noTraits
	}
	return n.Sport.Traits()
}

func (n Notation) sport() Sport { return cmp.Or(n.Sport, Chess) }

// CanDraw reports whether a match that is played out can end level.
func (n Notation) CanDraw() bool {
	if n.Traits().Sets {
		return n.Scoring.Games%2 == 0
	}
	return !n.Traits().NoDraws
}

// Example returns a possible result, to show how one is typed.
func (n Notation) Example() string { return n.sport().example(n.Scoring) }

// Shorthand spells out what is quick to type on a number pad: "21 18 21 15",
// "2.1", or in chess one key. It leaves any other text as it is.
//
// This is for somebody who sees at once how it was understood. In a file, "1" or
// "2 1" may well mean something else, so [Notation.Read] does not know it.
func (n Notation) Shorthand(text string) string {
	text = n.sport().shorthand(text, n.Scoring)
	if n.secondLeg && n.Traits().Goals {
		return withShootOut(text)
	}
	return text
}

// maxLength is far more than nine sets and a remark take.
const maxLength = 200

// errUnreadable says that a text is in none of the sport's forms.
var errUnreadable = errors.New("not a result")

// Read returns the result that text states, home side first. bye says that the
// row has no opponent. The error is a [fault.Fault] with no place.
func (n Notation) Read(text string, bye bool) (event.Result, error) {
	if len(text) > maxLength {
		return event.Result{}, n.unknown(strings.ToValidUTF8(text[:maxLength/4], "") + "…")
	}
	r, err := n.read(text, bye)
	switch {
	case errors.Is(err, errUnreadable):
		return event.Result{}, n.unknown(text)
	case err != nil:
		return event.Result{}, err
	}
	return r, nil
}

func (n Notation) read(text string, bye bool) (event.Result, error) {
	tidied := tidy(n.sport().spellOut(text, n.Scoring))
	forfeit, isForfeit := event.Result{}, false
	if reader, ok := n.sport().(forfeitReader); ok {
		forfeit, isForfeit = reader.readForfeit(tidied)
	}
	kind, isOpen := readOpen(tidied)
	switch {
	case isOpen && !isForfeit && (kind == event.Pending || !bye): // "-:-" is either
		return event.Result{Kind: kind}, nil
	case bye:
		return n.readBye(text, tidied)
	case isForfeit:
		return forfeit, nil
	case isBye(tidied):
		return event.Result{}, fault.New("notation.bye_with_opponent")
	}

	s, ok := parse(tidied)
	s.text, s.secondLeg = text, n.secondLeg
	switch {
	case !ok || s.unrated && !n.sport().Traits().Rated:
		return event.Result{}, errUnreadable
	case s.gaveUp() && s.losers == [2]bool{}:
		return event.Result{}, fault.New("notation.which_side", "text", text)
	}
	r, err := n.sport().read(s, n.Scoring)
	if err != nil {
		return r, err
	}
	return s.withDecider(r)
}

// A forfeitReader is a sport with signs of its own for a forfeit.
type forfeitReader interface {
	readForfeit(tidied string) (event.Result, bool)
}

// readOpen recognises the words for a match that has no result yet.
func readOpen(tidied string) (event.Kind, bool) {
	switch tidied {
	case "", "-", "---", "*", "?", "...", "…", "v", "vs", "vs.", "tbd", "tba", "n/a", "na":
		return event.Pending, true
	case "postponed", "pp", "p-p", "ppd", "ppd.", "เลื่อน", "перенесен", "перенесён", "verlegt":
		return event.Postponed, true
	case "adjourned", "adj", "adj.", "suspended", "พักเกม", "отложена", "hängepartie":
		return event.Adjourned, true
	}
	return 0, false
}

func isBye(tidied string) bool { return tidied == "bye" || tidied == "บาย" }

// withdrew is the result of the round from which an entry of a Swiss is gone.
const withdrew = "withdrew"

// grantedByes are the rounds sat out, in a sport that does not write their points.
var grantedByes = [...]string{event.Loss: "absent", event.Draw: "half bye", event.Win: "full bye"}

func (n Notation) readBye(text, tidied string) (event.Result, error) {
	inPoints := n.sport().Traits().ByePoints
	points, isPoints := readPoints(tidied)
	granted := slices.Index(grantedByes[:], tidied)
	switch {
	case isBye(tidied):
		return event.Result{Kind: event.Bye, Outcomes: [2]event.Outcome{event.Win}}, nil
	case slices.Contains([]string{withdrew, "withdrawn", "ถอนตัว"}, tidied):
		return event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{event.Loss}, Left: true}, nil
	case inPoints && isPoints:
		return event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{points}}, nil
	case granted > 0:
		return event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{event.Outcome(granted)}}, nil
	case inPoints:
		return event.Result{}, fault.New("notation.no_opponent_chess", "text", text)
	}
	return event.Result{}, fault.New("notation.no_opponent", "text", text)
}

func (n Notation) unknown(text string) error {
	forms := phrase.New(n.sport().Traits().Code(ResultForms))
	return fault.New("notation.unknown", "text", text, "forms", forms)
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
		return n.writeGrantedBye(r)
	}
	if r.OfTie {
		return writeTie(r)
	}
	return n.sport().write(r)
}

func (n Notation) writeGrantedBye(r event.Result) string {
	switch {
	case r.Left:
		return withdrew
	case n.sport().Traits().ByePoints:
		return writtenPoints[r.Outcomes[event.Home]]
	}
	return grantedByes[r.Outcomes[event.Home]]
}

// MarshalText gives the sport and any formats: "badminton: 2x21; bwf-21; final: 5x11".
// A further format that names no matches is that of the knockout.
func (n Notation) MarshalText() ([]byte, error) {
	text := n.Traits().Name
	if n.Traits().Sets {
		text += ": " + n.Scoring.String()
	}
	for _, other := range n.Others() {
		text += "; " + strings.TrimPrefix(other.String(), knockoutPrefix)
	}
	return []byte(text), nil
}

// UnmarshalText reads what [Notation.MarshalText] writes. An unknown sport is an error.
func (n *Notation) UnmarshalText(text []byte) error {
	name, formats, _ := strings.Cut(string(text), ": ")
	sport, err := Named(name)
	if err != nil {
		return err
	}
	*n = Notation{Sport: sport}
	if !sport.Traits().Sets {
		return nil
	}
	texts := strings.Split(formats, "; ")
	n.Scoring, err = badminton.ParseFormat(texts[0])
	if err != nil {
		return err
	}
	for _, text := range texts[1:] {
		if !strings.Contains(text, ": ") {
			text = knockoutPrefix + text
		}
		if err := n.AddFormat(text); err != nil {
			return err
		}
	}
	return nil
}
