package scoresheet

import (
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/sport/laws"
)

// Rules are all that a pad must know to score a match. They are comparable.
type Rules struct {
	Sport  sport.Sport // nil under badminton's laws
	Format badminton.Format
}

// ofGoals is the format of a match that no score ends.
var ofGoals = badminton.Format{Games: 1, Target: badminton.MaxPoints}

// RulesOf returns the rules of the matches that a notation is for, if its sport has a pad.
func RulesOf(n sport.Notation) (_ Rules, ok bool) {
	switch traits := n.Traits(); {
	case !traits.Pad:
		return Rules{}, false
	case traits.IsBWF():
		return Rules{Format: n.Scoring}, true
	case traits.Goals:
		return Rules{n.Sport, ofGoals}, true
	}
	return Rules{n.Sport, n.Scoring}, true
}

// Statement gives the rules as they are stored: a format, after its sport if that has
// laws of its own, as in "tennis: best of 3 to 6, cap 7".
func (r Rules) Statement() string {
	if r.Sport == nil {
		return r.Format.String()
	}
	return r.Sport.Traits().Name + ": " + r.Format.String()
}

// ParseRules reads a [Rules.Statement].
func ParseRules(statement string) (r Rules, err error) {
	if name, format, ok := strings.Cut(statement, ": "); ok {
		r.Sport, err = sport.Named(name)
		if err != nil {
			return Rules{}, err
		}
		if traits := r.Sport.Traits(); !traits.Pad || traits.IsBWF() {
			return Rules{}, fault.New("laws.laws")
		}
		statement = format
	}
	r.Format, err = badminton.ParseFormat(statement)
	return r, laws.Fault(err)
}

// Blank returns the sheet of a match of singles or doubles that has yet to begin.
func (r Rules) Blank(doubles bool) (Sheet, error) {
	var sportsLaws badminton.Laws
	if r.Sport != nil {
		sportsLaws = r.Sport.Traits().Laws
	}
	m, err := badminton.Open(r.Format, sportsLaws, doubles)
	return New(m), laws.Fault(err)
}

// Scoring spells valid rules out for a pad.
func (r Rules) Scoring() laws.Scoring {
	blank, _ := r.Blank(false)
	scoring := laws.ScoringOf(blank.Match().Format())
	scoring.Laws = blank.Match().Laws()
	if r.Sport != nil {
		scoring.Set = r.Sport.Traits().Set
	}
	return scoring
}
