// Package ranking lays standings out: the columns that each sport's readers
// expect, and the rows that programs get. The terminal, the pages and the API
// share it, so that their tables agree.
package ranking

import (
	"strconv"

	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
)

// Standings are the outcome of a stage, with the rulebook that gave it.
type Standings struct {
	*system.Outcome
	Book *rulebook.Rulebook
}

// Words put a phrase into a language, as locale's Language.Word does.
type Words func(phrase.Phrase) string

func (w Words) say(code string, args ...any) string { return w(phrase.New(code, args...)) }

// Rank gives "3", "=3" for a shared place, or "-" for a row that is struck out.
func Rank(row standings.Row) string {
	switch {
	case row.Rank == 0:
		return "-"
	case row.Shared:
		return "=" + strconv.Itoa(row.Rank)
	}
	return strconv.Itoa(row.Rank)
}

// GroupTitle gives "Group A", "Upper half", or a longer name as it stands.
func GroupTitle(group string, words Words) string {
	switch {
	case group == standings.Upper || group == standings.Lower:
		return words.say("standings.half." + group)
	case group != "" && len([]rune(group)) <= 2:
		return words.say("standings.group", "name", group)
	}
	return group
}

// DecidedBy names what told a row from the others on its points, if anything
// did. Chess players know their tie-breaks by code.
func (s Standings) DecidedBy(row standings.Row, words Words) string {
	switch {
	case row.Shared || row.DecidedBy.Name == "":
		return ""
	case s.Book.Notation.Traits().FIDE && row.DecidedBy.Name == rulebook.SecondaryScore:
		return string(s.nameOf(row.DecidedBy))
	case s.Book.Notation.Traits().FIDE && !row.DecidedBy.Is(rulebook.Outside):
		return row.DecidedBy.Code
	}
	return words(standings.Title(&row.DecidedBy, s.Book))
}
