package tournament

import (
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/sport"
)

// CourtWord returns the word for where matches are played, if all events agree on one.
func (t *Tournament) CourtWord() string {
	word := sport.Court
	for i, e := range t.Events {
		own := e.Rules.Book.Notation.Traits().Court
		if i > 0 && own != word {
			return sport.Court
		}
		word = own
	}
	return word
}

// UsualLengths returns how long the matches take by their sports: the first event's
// length for all, and its own for each event that differs.
func (t *Tournament) UsualLengths() (lengths courts.Lengths) {
	for i, e := range t.Events {
		minutes := e.Rules.Book.Notation.Traits().HallMinutes
		if i == 0 {
			lengths = courts.Lengths{{Minutes: minutes}}
		} else if minutes != lengths.General() {
			lengths = append(lengths, courts.Length{Of: e.Name, Minutes: minutes})
		}
	}
	return lengths
}
