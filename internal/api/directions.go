package api

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
)

// InAbsence is the path of an entry's absence from a round.
type InAbsence struct {
	InEntry
	Round int `path:"round"`
}

func excuse(c *call, in *struct {
	InAbsence
	Body AbsenceFields
}) (done, error) {
	absence := event.Absence{Entry: in.Entry, Round: in.Round}
	if err := absence.Worth.UnmarshalText([]byte(in.Body.Worth)); err != nil {
		return done{}, err
	}
	return c.do(tournament.Excuse{Event: in.Event, Absence: absence})
}

func cancelAbsence(c *call, in *InAbsence) (done, error) {
	return c.do(tournament.Excuse{Event: in.Event, Absence: event.Absence{Entry: in.Entry, Round: in.Round}})
}

type separation struct {
	Entries []event.EntryID `json:"entries"`
}

func keepApart(c *call, in *struct {
	InEvent
	Body separation
}) (done, error) {
	return c.do(tournament.KeepApart{Event: in.Event, Entries: in.Body.Entries})
}

func liftSeparation(c *call, in *struct {
	InEvent
	Entries []int `query:"entries" doc:"Those of the separation, parted by commas."`
}) (done, error) {
	return c.do(tournament.KeepApart{Event: in.Event, Entries: each(in.Entries, func(id int) event.EntryID { return event.EntryID(id) }), Undo: true})
}
