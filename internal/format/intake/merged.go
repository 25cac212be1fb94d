package intake

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// fillDown completes a column in which a value stands only at the head of its
// rows, as merged cells leave it. Blanks that cannot mean that stay blank: those
// after a value that is repeated, in another stage, or that would give an entry
// two matches in a round.
func fillDown(list []fixture, field func(*fixture) *string) []fixture {
	if len(list) < 2 || *field(&list[0]) == "" || *field(&list[1]) != "" {
		return list
	}
	filled := slices.Clone(list)
	for i := 1; i < len(filled); i++ {
		above, own := &filled[i-1], &filled[i]
		if *field(own) != "" && *field(own) == *field(above) {
			return list
		}
		if own.stage == "" || own.stage == above.stage {
			*field(own) = cmp.Or(*field(own), *field(above))
		}
	}
	if _, twice := firstClash(filled, mainRound); twice != "" && list[1].round != filled[1].round {
		return list
	}
	return filled
}

// fillDates gives the rows under a date that date, where merged cells have been saved as text:
// no date is repeated in the row below it. A blank may also be a match that is not planned yet,
// so it needs a time, or the round of the row above in a list with several such dates.
func fillDates(list []fixture) {
	heads := 0
	for i := 1; i < len(list); i++ {
		switch above, own := list[i-1].date, list[i].date; {
		case list[0].date == "" || own != "" && own == above:
			return
		case own == "" && above != "":
			heads++
		}
	}
	for i := 1; i < len(list); i++ {
		above, own := &list[i-1], &list[i]
		if own.event == above.event && (own.time != "" || heads > 1 && own.round == above.round) {
			own.date = cmp.Or(own.date, above.date)
		}
	}
}

// firstClash returns the first row, and the name in it, that has an entry for the
// second time in a round.
func firstClash(rows []fixture, round func(label string) string) (fixture, string) {
	seen := map[[4]string]bool{}
	for _, f := range rows {
		when := round(f.round)
		for _, name := range f.sides {
			key := [4]string{f.event, f.stage, when, name}
			if seen[key] && f.round != "" && !event.IsNobody(name) {
				return f, name
			}
			seen[key] = true
		}
	}
	return fixture{}, ""
}

// mainRound is the same for "3", "3.2" and "Round 3".
func mainRound(label string) string {
	return fmt.Sprint(readRound(label))
}
