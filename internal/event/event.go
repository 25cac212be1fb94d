// Package event defines the one value that file readers produce and every
// rule takes: a competition's entries, stages, matches and results.
//
// The JSON of these types is part of the desk's stored data: a name or a word in
// it may be added, and never changed.
package event

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
)

// An Event is one competition, such as a class of a badminton day, a chess
// open or a league's season.
type Event struct {
	Name    string // tells it from the other events of its tournament; may be empty
	Details Details
	Entries []Entry // Entries[i] has the id i+1
	Stages  []Stage // Stages[i] is stage i+1
	Matches []Match // in the order written
	Extras  []Match // added by hand. They stand apart, so that no rule counts one by accident

	Adjustments    []Adjustment
	TieBreakValues []TieBreakValue
	Constraints    PairingConstraints

	// Seats says, by stage, how each entry came from the table before. The desk keeps
	// them, and a file has none.
	Seats map[int][]Seat
}

// Details are what a report says of an event. No rule depends on them.
type Details struct {
	Title       string   `json:"title,omitzero"`
	City        string   `json:"city,omitzero"`
	Federation  string   `json:"federation,omitzero"`
	Start       Date     `json:"start,omitzero"`
	End         Date     `json:"end,omitzero"`
	Arbiter     string   `json:"arbiter,omitzero"`
	Deputies    []string `json:"deputies,omitzero"`
	TimeControl string   `json:"time_control,omitzero"`
}

// An Adjustment adds points to an entry's total or, if negative, deducts them.
type Adjustment struct {
	Entry  EntryID   `json:"entry,omitzero"`
	Points Points    `json:"points,omitzero"`
	Round  int       `json:"round,omitzero"` // the round from which it counts; 0 for the whole event
	Reason string    `json:"reason,omitzero"`
	Of     TeamScore `json:"of,omitzero"` // which of a team's two scores; if empty, the one that orders the table
}

// A TieBreakValue is a figure that no result gives, such as an entry's cards or the lot
// that it drew.
type TieBreakValue struct {
	Code  string  `json:"code,omitzero"` // of the tie-break that asks for it
	Entry EntryID `json:"entry,omitzero"`
	Value Points  `json:"value,omitzero"`

	// Stage is the one whose tie a lot or a play-off settles. Without it, that is
	// the first, and a split that carries its table on. Other facts have none.
	Stage int `json:"stage,omitzero"`
}

// Entry returns the entry with the given id, which must not be [Nobody].
func (e *Event) Entry(id EntryID) *Entry { return &e.Entries[id-1] }

// Enter adds an entry and returns the id that it gave it.
func (e *Event) Enter(entry Entry) EntryID {
	entry.ID = EntryID(len(e.Entries) + 1)
	e.Entries = append(e.Entries, entry)
	return entry.ID
}

// Names returns the names of the given entries.
func (e *Event) Names(ids []EntryID) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = e.Entry(id).Name
	}
	return names
}

// Withdrawals returns the entries that have left the event. A file has no other way to
// say so than the result of an entry's last match, so that counts too, outside the desk.
func (e *Event) Withdrawals() map[EntryID]bool {
	last := make([]*Match, len(e.Entries)+1)
	for i := range e.Matches {
		m := &e.Matches[i]
		for _, id := range m.Sides {
			was := last[id]
			if !m.IsBye() && (was == nil || cmp.Or(m.Stage-was.Stage, m.Round-was.Round) >= 0) {
				last[id] = m
			}
		}
	}
	left := map[EntryID]bool{}
	for i := range e.Entries {
		entry := &e.Entries[i]
		if m := last[entry.ID]; entry.Withdrawn || m != nil && m.Number == 0 && m.saysWithdrew(entry.ID) {
			left[entry.ID] = true
		}
	}
	return left
}

// Clone returns a copy whose entries, stages and matches can be added to or
// replaced without changing e.
func (e *Event) Clone() *Event {
	c := *e
	c.Entries = slices.Clone(e.Entries)
	c.Stages = slices.Clone(e.Stages)
	c.Matches = slices.Clone(e.Matches)
	c.Extras = slices.Clone(e.Extras)
	c.Adjustments = slices.Clone(e.Adjustments)
	c.TieBreakValues = slices.Clone(e.TieBreakValues)
	c.Constraints = e.Constraints.clone()
	return &c
}

// AfterRound returns the event as it stood after a round of a stage: later
// matches are not yet played, and later adjustments not yet made.
func (e *Event) AfterRound(stage, round int) (*Event, error) {
	c := e.Clone()
	for i, m := range c.Matches {
		if m.Stage == stage && m.Round == 0 {
			return nil, fault.New("event.no_round").At(m.Place)
		}
		if m.Stage > stage || m.Stage == stage && m.Round > round {
			c.Matches[i].ClearResult()
		}
	}
	if round < LastRound(e.MatchesOf(stage)) { // a decider comes after the last
		c.Extras = slices.DeleteFunc(c.Extras, func(m Match) bool { return m.Stage >= stage })
	}
	c.Adjustments = slices.DeleteFunc(c.Adjustments, func(a Adjustment) bool { return a.Round > round })
	return c, nil
}
