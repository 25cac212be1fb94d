package tournament

import (
	"github.com/drawhall/drawhall/internal/event"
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

// Notations are those of some events, by their names.
type Notations map[string]sport.Notation

// Notations returns those of the tournament's events.
func (t *Tournament) Notations() Notations {
	all := Notations{}
	for _, e := range t.Events {
		all[e.Name] = e.Rules.Book.Notation
	}
	return all
}

// Minutes returns a [courts.Hall.Minutes] in which the lengths follow each match's format.
func (all Notations) Minutes(lengths courts.Lengths) func(*event.Event, *event.Match) int {
	return func(e *event.Event, m *event.Match) int {
		minutes := lengths.Minutes(e, m, all[e.Name].Length(e, m))
		if len(m.Rubbers) > 0 && all[e.Name].Traits().Pad { // a plan gives a tie one court, for all its rubbers
			return min(minutes*len(m.Rubbers), courts.Day)
		}
		return minutes
	}
}
