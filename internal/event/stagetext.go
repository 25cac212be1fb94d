package event

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
)

// String gives the stage's system and options as a sheet's system cell holds
// them: "knockout, third-place" or "match, until-decided=6". The name is not
// part of it, and a stage whose system is unstated gives nothing.
func (s Stage) String() string {
	if s.System == Unstated {
		return ""
	}
	words := []string{string(s.System)}
	for _, o := range s.options() {
		switch {
		case o.flag != nil && *o.flag:
			words = append(words, o.word)
		case o.number != nil && *o.number != 0:
			words = append(words, o.word+"="+strconv.Itoa(*o.number))
		case o.text != nil && *o.text != "":
			words = append(words, quote(o.word+"="+*o.text))
		case o.grade != nil && *o.grade != 0:
			words = append(words, o.word+"="+o.grade.String())
		case o.colour != nil && *o.colour != "":
			words = append(words, o.word+"="+string(*o.colour))
		}
	}
	return strings.Join(words, ", ")
}

// ParseStage reads what [Stage.String] writes.
func ParseStage(text string) (Stage, error) {
	if strings.TrimSpace(text) == "" {
		return Stage{}, nil
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.TrimLeadingSpace, reader.LazyQuotes = true, true
	lines, err := reader.ReadAll()
	if err != nil || len(lines) != 1 {
		lines = [][]string{{text}}
	}
	s := Stage{System: System(fold(lines[0][0]))}
	if !s.System.IsKnown() {
		names := make([]string, len(systems))
		for i, name := range systems {
			names[i] = string(name)
		}
		return Stage{}, fault.New("stage.unknown_system", "text", lines[0][0], "systems", strings.Join(names, ", "))
	}
	for _, word := range lines[0][1:] {
		if !slices.ContainsFunc(s.options(), func(o option) bool { return o.read(word) }) {
			return Stage{}, fault.New("stage.unknown_option", "text", word, "system", s.System)
		}
	}
	return s, nil
}

// An option is a word of the system cell, with the one field that it sets.
type option struct {
	word   string
	flag   *bool
	number *int
	text   *string
	grade  *Grade
	colour *Colour
}

// options lists those that the stage's system has.
func (s *Stage) options() []option {
	options := []option{
		{word: "third-place", flag: &s.ThirdPlace},
		{word: "consolation", flag: &s.Consolation},
		{word: "places", number: &s.DownTo},
		{word: "legs", number: &s.Legs},
		{word: "away-goals", flag: &s.AwayGoals},
		{word: "one-final", flag: &s.OneFinal},
		{word: "brackets", number: &s.Brackets},
		{word: "qualifiers", number: &s.Qualifiers},
		{word: "rounds", number: &s.Rounds},
		{word: "first-colour", colour: &s.FirstColour},
		{word: "accelerated", number: &s.Accelerated},
		{word: "bar", grade: &s.Bar},
		{word: "floor", grade: &s.Floor},
		{word: "no-handicap", flag: &s.NoHandicap},
		{word: "until-decided", number: &s.Games},
		{word: "mixed", flag: &s.Mixed},
		{word: "team1", text: &s.Teams[Home]},
		{word: "team2", text: &s.Teams[Away]},
	}
	kept := traits[s.System].Keeps // none for a system that a damaged file has made up
	options = slices.DeleteFunc(options, func(o option) bool { return !slices.Contains(kept, o.word) })
	return append(options,
		option{word: "through", number: &s.Lines.Advance},
		option{word: "through-best", number: &s.Lines.Best},
		option{word: "promoted", number: &s.Lines.Promoted},
		option{word: "relegated", number: &s.Lines.Relegated},
		option{word: "projection", number: &s.Projection},
	)
}

// read sets the option if text is its word, with a value where it takes one.
func (o option) read(text string) bool {
	word, value, hasValue := strings.Cut(text, "=")
	value = strings.TrimSpace(value)
	switch {
	case fold(word) != o.word || hasValue == (o.flag != nil):
		return false
	case o.flag != nil:
		*o.flag = true
	case o.text != nil:
		*o.text = value
	case o.grade != nil:
		return o.grade.UnmarshalText([]byte(value)) == nil
	case o.colour != nil:
		*o.colour = Colour(fold(value))
		return slices.Contains(Colours[:], *o.colour)
	default:
		n, err := strconv.ParseUint(value, 10, 16)
		*o.number = int(n)
		return err == nil && n > 0
	}
	return true
}

// fold lets "Third place" stand for "third-place".
func fold(word string) string { return strings.Join(strings.Fields(strings.ToLower(word)), "-") }

// quote protects commas and quotation marks as CSV does.
func quote(word string) string {
	if !strings.ContainsAny(word, ",\"\n") {
		return word
	}
	return `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
}
