package settings

import (
	"embed"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

//go:embed rulebooks
var rulebooks embed.FS

// Default is the rulebook of a file that names none, if its results fit.
const Default = "chess"

// Names returns the names of the built-in rulebooks, sport by sport. Each named
// badminton format is one.
func Names() []string {
	return slices.Concat([]string{"chess", "go"}, badminton.FormatNames(), []string{
		"fifa", "fifa-2022", "uefa", "premier-league", "la-liga", "serie-a", "scotland", "austria", "russia-2011",
		"table-tennis", "table-tennis-7", "volleyball", "beach-volleyball", "takraw", "tennis", "padel",
		"pickleball", "pickleball-15", "pickleball-21", "squash", "squash-3", "futsal", "basketball",
	})
}

// Builtin returns the text of a built-in rulebook.
func Builtin(name string) (text string, ok bool) {
	name = strings.ToLower(name)
	if !slices.Contains(Names(), name) {
		return "", false
	}
	data, err := rulebooks.ReadFile("rulebooks/" + Family(name) + ".rules")
	return strings.ReplaceAll(string(data), "{format}", name), err == nil
}

// Family returns the name of the text that a built-in rulebook is made from.
// Badminton formats share two: one for matches that may end level, and BWF's.
func Family(name string) string {
	format, err := badminton.ParseFormat(name)
	switch {
	case err != nil:
		return name
	case format.Games%2 == 0:
		return "two-games"
	}
	return "bwf"
}

// Book returns one of the built-in rulebooks, as it stands. It panics on any
// other name.
func Book(name string) *rulebook.Rulebook {
	s, err := Resolve(nil, []Line{{Key: "rules", Value: name}})
	if err != nil {
		panic(err)
	}
	return &s.Book
}
