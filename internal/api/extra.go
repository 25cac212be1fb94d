package api

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
)

type newExtraMatch struct {
	Kind  event.Extra   `json:"kind" enum:"friendly,decider,replay"`
	Home  event.EntryID `json:"home"`
	Away  event.EntryID `json:"away"`
	Round int           `json:"round,omitzero" doc:"Of the match to replay; by default the last between the two that has a result."`
	First string        `json:"first,omitzero" doc:"The result of its first playing, home first, if that is not entered: a knockout takes none that is level."`
}

func addExtraMatch(c *call, in *struct {
	InEvent
	Confirmable
	Body newExtraMatch
}) (done, error) {
	m := in.Body
	return c.do(tournament.AddExtra{Event: in.Event, Kind: m.Kind, Sides: [2]event.EntryID{m.Home, m.Away}, Round: m.Round, First: m.First})
}

func removeExtraMatch(c *call, in *struct {
	InMatch
	Confirmable
}) (done, error) {
	return c.do(tournament.RemoveExtra{Event: in.Event, Match: in.Match})
}
