package event

import (
	"cmp"
	"maps"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
)

// An EntryID identifies an entry within its event, from 1.
type EntryID int

// Nobody stands where a match has no entry: a bye, or a side not yet known.
const Nobody EntryID = 0

// An Entry is whoever takes one line of the table: a person, a pair or a team.
type Entry struct {
	ID     EntryID
	Name   string   // as a sheet writes it: "Anan / Boon", "Anan #12"
	People []Person // one, or the two of a pair; a team counts as one
	Squad  []Member // a team's players in order, the reserves last; copies share it

	Number     int // start number, as entered or as drawn for the first stage; 0 if there is none
	Seed       int // 1 is the strongest; 0 if unseeded
	Rating     int // 0 if unrated
	Grade      Grade
	Club       string
	Federation string
	Category   string
	Withdrawn  bool // it plays no more, and is left out of a draw
	Removed    bool // it was deleted on the desk, and only holds its id; it is Withdrawn too

	// Group and Line are its [Position] in the first stage, if the list gives one.
	Group string
	Line  int

	LaterNumbers map[int]int // start numbers by stage, from the second; copies share it

	Place fault.Place // where it was read
}

// NumberIn returns the entry's start number in a stage, or 0.
func (e *Entry) NumberIn(stage int) int {
	if stage > 1 {
		return e.LaterNumbers[stage]
	}
	return e.Number
}

// SetNumberIn gives the entry a start number in a stage or, with 0, none.
func (e *Entry) SetNumberIn(stage, number int) {
	switch {
	case stage <= 1:
		e.Number = number
	case number != e.LaterNumbers[stage]:
		numbers := map[int]int{}
		maps.Copy(numbers, e.LaterNumbers)
		numbers[stage] = number
		e.LaterNumbers = numbers
	}
}

// Affiliation is what a draw keeps apart: the club or, failing that, the
// federation.
func (e *Entry) Affiliation() string { return cmp.Or(e.Club, e.Federation) }

// Affiliations returns both clubs of a pair from two, "North / South", or else the one.
func (e *Entry) Affiliations() []string {
	return strings.SplitN(e.Affiliation(), " / ", max(len(e.People), 1))
}

// A PersonID identifies a person across the events of a tournament, from 1.
type PersonID int

// A Person may be part of entries in several events, and may share a name with
// somebody else.
type Person struct {
	ID     PersonID `json:"id,omitzero"`
	Name   string   `json:"name,omitzero"`
	Tag    string   `json:"tag,omitzero"`   // the organiser's id, which tells namesakes apart: 12 in "Anan #12"
	Title  string   `json:"title,omitzero"` // GM, IM, ...
	FideID string   `json:"fide_id,omitzero"`
	Sex    string   `json:"sex,omitzero"` // "m", "w" or unknown

	// These are private, so JSON never has them.
	Born  Date   `json:"-"` // perhaps the year alone
	Phone string `json:"-"`
}
