package event

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
)

// A Scope names some of an event's matches by their stage, their bracket and their
// round: "groups", "consolation", "from quarter-finals", "stage 3 final".
// A table is played in one way throughout, so only a bracket's rounds can be named.
type Scope struct {
	Stage    int  // 0 for any
	Groups   bool // all that is not a bracket
	Knockout bool // any bracket
	Part     Part // of a bracket. If a round is named without it, that is of the main draw

	Width int  // the matches of a round, byes included: 4 for the quarter-finals
	Round int  // or the round's number
	From  bool // and all later rounds
}

// lastRounds are those that have a name, by their width.
var lastRounds = map[int]string{1: "final", 2: "semi-finals", 4: "quarter-finals"}

// ParseScope reads what [Scope.String] writes, in any case, with or without hyphens.
func ParseScope(text string) (Scope, error) {
	var s Scope
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(text), "-", " "))
	r := scopeReader(slices.DeleteFunc(words, func(word string) bool { return word == "the" || word == "bracket" }))
	s.Stage = r.numbered("stage")
	s.Groups = r.take("groups")
	s.Knockout = !s.Groups && r.take("knockout")
	for _, part := range Parts {
		if s.Part == "" && !s.Groups && (r.take(string(part)) || part == Consolation && r.take("lower")) {
			s.Part, s.Knockout = part, false
		}
	}
	if !s.Groups {
		s.From = r.take("from")
		s.Width, s.Round = r.round()
	}
	if len(r) > 0 || s == (Scope{}) || s.From && !s.hasRound() {
		return Scope{}, fault.New("stage.unknown_scope", "text", strings.TrimSpace(text), "parts", partNames())
	}
	s.Knockout = s.Knockout && !s.hasRound()
	return s, nil
}

func partNames() string {
	names := make([]string, len(Parts))
	for i, part := range Parts {
		names[i] = string(part)
	}
	return strings.Join(names, ", ")
}

// A scopeReader holds the words that are still to be read.
type scopeReader []string

// take reads a name if it comes next. Its plural does as well as its singular.
func (r *scopeReader) take(name string) bool {
	plain := func(words ...string) string {
		return strings.TrimSuffix(strings.ReplaceAll(strings.Join(words, ""), "-", ""), "s")
	}
	for count := 1; count <= min(len(*r), 2); count++ {
		if plain((*r)[:count]...) == plain(name) {
			*r = (*r)[count:]
			return true
		}
	}
	return false
}

// numbered reads a name and the number after it. If they do not come next, it gives 0.
func (r *scopeReader) numbered(name string) int {
	rest := *r
	if !rest.take(name) || len(rest) == 0 {
		return 0
	}
	number, err := strconv.ParseUint(rest[0], 10, 16)
	if err != nil || number == 0 {
		return 0
	}
	*r = rest[1:]
	return int(number)
}

func (r *scopeReader) round() (width, number int) {
	for width, name := range lastRounds {
		if r.take(name) {
			return width, 0
		}
	}
	rest := *r
	if lines := rest.numbered("round-of"); lines > 1 && bits.OnesCount(uint(lines)) == 1 {
		*r = rest
		return lines / 2, 0
	}
	return 0, r.numbered("round")
}

func (s Scope) hasRound() bool { return s.Width > 0 || s.Round > 0 }

// String gives the scope as a setting has it.
func (s Scope) String() string {
	var words []string
	add := func(applies bool, word string) {
		if applies {
			words = append(words, word)
		}
	}
	add(s.Stage > 0, "stage "+strconv.Itoa(s.Stage))
	add(s.Groups, "groups")
	add(s.Knockout, "knockout")
	add(s.Part != "", string(s.Part))
	add(s.From, "from")
	add(s.Width > 0, cmp.Or(lastRounds[s.Width], "round of "+strconv.Itoa(2*s.Width)))
	add(s.Round > 0, "round "+strconv.Itoa(s.Round))
	return strings.Join(words, " ")
}

// Has reports whether the scope takes in one of an event's matches.
func (s Scope) Has(e *Event, m *Match) bool {
	isBracket := e.Stages[m.Stage-1].Traits().Bracket
	switch {
	case s.Stage > 0 && s.Stage != m.Stage, s.Groups && isBracket, s.Knockout && !isBracket:
		return false
	case s.Part == "" && !s.hasRound():
		return true
	case m.Node == nil:
		return false
	}
	part, width := m.Node.Part, m.Node.Width
	if m.Lower() > 0 {
		part = Consolation
	}
	if main, ok := m.Node.MainWidth(); ok && cmp.Or(s.Part, MainDraw) == MainDraw {
		part, width = MainDraw, main
	}
	if s.Part == "" && s.From && part == ThirdPlace && s.Width != 1 { // it is played after the semi-finals
		part = MainDraw
	}
	switch {
	case part != cmp.Or(s.Part, MainDraw):
		return false
	case s.Width > 0:
		return width == s.Width || s.From && width < s.Width
	}
	return s.Round == 0 || m.Round == s.Round || s.From && m.Round > s.Round
}

// Compare orders scopes from the widest to the narrowest. A part of a bracket is
// narrower than a round, a round than a stage, and a stage than "groups" or "knockout".
func (s Scope) Compare(other Scope) int {
	key := func(s Scope) []int {
		key := []int{0, 0, 0, s.Round, min(s.Stage, 1), 0}
		if s.Part != "" && s.Part != MainDraw {
			key[0] = 1
		}
		if s.hasRound() {
			key[1], key[2] = 2, -cmp.Or(s.Width, math.MaxInt)
		}
		if s.From {
			key[1] = 1
		}
		if s.Part != "" {
			key[5] = 1
		}
		return key
	}
	return slices.Compare(key(s), key(other))
}
