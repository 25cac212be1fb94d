package settings

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
)

// Settings is what all the layers together say.
type Settings struct {
	Book    rulebook.Rulebook // its Notation is zero if no layer names a rulebook or a sport
	Show    []rulebook.Criterion
	Entries Line // names the entries file, if its value is not empty

	system event.System
	claims []claim
}

// An Opener returns the lines of the user's own rulebook that a "rules" line names.
type Opener func(Line) ([]Line, error)

// deepest bounds a chain of rulebooks that build on each other, so that a
// circle ends.
const deepest = 8

// Resolve lays the layers over each other, the last on top. The built-in
// rulebook named last lies beneath them all, so that naming it never undoes a
// setting. A user's own rulebook lies just beneath the layer that names it.
func Resolve(open Opener, layers ...[]Line) (*Settings, error) {
	stack, name, err := expand(open, layers, 0)
	if err != nil {
		return nil, err
	}
	s := &Settings{Book: rulebook.Rulebook{Name: name, Edition: 2026}}
	isTeams := slices.ContainsFunc(stack, HasTie)
	if isTeams {
		stack = withTeams(stack)
	}
	var faults fault.List
	for _, layer := range stack {
		faults.Take(fault.Place{}, s.apply(layer))
		if isTeams {
			s.tie() // what lies over the built-in rulebook is for teams
		}
	}
	if len(faults) > 0 {
		return nil, faults
	}
	return s, s.check()
}

// expand returns the layers with their rulebooks, and the name of the one that
// counts. The first layer returned is the built-in rulebook, or empty.
func expand(open Opener, layers [][]Line, depth int) (stack [][]Line, name string, err error) {
	stack = append([][]Line{nil}, layers...)
	for at := len(stack) - 1; at > 0; at-- {
		i := slices.IndexFunc(stack[at], func(l Line) bool { return fold(l.Key) == "rules" })
		if i < 0 {
			continue
		}
		rules := stack[at][i]
		if text, ok := Builtin(rules.Value); ok {
			stack[0], err = Parse(rules.Value, text)
			return stack, strings.ToLower(rules.Value), err
		}
		if depth == deepest {
			return nil, "", fault.New("settings.circle", "name", rules.Value).At(rules.Place)
		}
		own, err := open(rules)
		if err != nil {
			return nil, "", err
		}
		below, _, err := expand(open, [][]Line{own}, depth+1)
		if err != nil {
			return nil, "", err
		}
		return slices.Concat(below[:1], stack[1:at], below[1:], stack[at:]), rules.Value, nil
	}
	return stack, "", nil
}

func (s *Settings) apply(layer []Line) error {
	var faults fault.List
	keys := Keys()
	for _, key := range keys {
		given := false
		for _, line := range layer {
			switch {
			case fold(line.Key) != key.Name:
				continue
			case given && !key.Repeats:
				faults.Add(line.Place, "settings.twice", "key", key.Name)
			default:
				line.Value = plainSpaces(line.Value)
				faults.Take(line.Place, key.set(s, line))
			}
			given = true
		}
	}
	var known []string
	for _, key := range keys {
		known = append(known, key.Name)
	}
	for _, line := range layer {
		if !slices.Contains(known, fold(line.Key)) {
			faults.Add(line.Place, "settings.unknown_key", "key", line.Key, "known", strings.Join(known, ", "))
		}
	}
	slices.SortStableFunc(faults, func(a, b fault.Fault) int { return a.Place.Line - b.Place.Line })
	return faults.Err()
}

// check refuses a rulebook that leaves out what nothing could stand in for.
func (s *Settings) check() error {
	var faults fault.List
	book, place := &s.Book, fault.Place{File: s.Book.Name}
	n := book.Notation
	if n.Sport == nil && book.Name != "" {
		faults.Add(place, "settings.lacks", "example", "results = goals")
	}
	if (n.Sport != nil || book.Name != "") && book.Points.Win == 0 {
		faults.Add(place, "settings.lacks", "example", "points = 3-1-0")
	}
	switch hasScoring := n.Scoring != (badminton.Format{}); {
	case n.Traits().Sets && !hasScoring:
		faults.Add(place, "settings.lacks", "example", "scoring = bwf-21")
	case n.Sport != nil && !n.Traits().Sets && n != sport.Notation{Sport: n.Sport}:
		faults.Add(place, "settings.scoring_without_badminton")
	}
	if p := book.Points; p.CloseWin > 0 && (!n.Traits().Sets || p.CloseWin > p.Win || p.CloseLoss < p.Loss) {
		faults.Add(place, "settings.bad_deciding_set")
	}
	if book.Tie == nil && book.RankBy == rulebook.ByGamePoints || book.Tie != nil && len(book.Tie.Rubbers) == 0 {
		faults.Add(place, "settings.lacks", "example", "boards = 4")
	}
	if book.Tie != nil && book.Tie.Points.Win == 0 {
		faults.Add(place, "settings.lacks", "example", "game-points = 1-0.5-0")
	}
	if book.Split.After > 0 && book.Split.Upper == 0 {
		faults.Add(fault.Place{}, "standings.split_unknown")
	}
	return faults.Err()
}

// Flatten returns the layers as one, such as a worksheet can hold.
func Flatten(layers ...[]Line) []Line {
	var flat []Line
	for _, key := range Keys() {
		var lines []Line
		for _, line := range slices.Concat(layers...) {
			if fold(line.Key) == key.Name {
				lines = slices.DeleteFunc(lines, func(l Line) bool { return !key.Repeats || line.restates(l) })
				lines = append(lines, Line{key.Name, line.Value, line.Place})
			}
		}
		flat = append(flat, lines...)
	}
	return flat
}
