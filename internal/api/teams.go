package api

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
)

func teamRoutes() []route {
	const lineUp = eventPath + "/line-ups/{match}/{entry}"
	return []route{
		{"PUT " + eventPath + "/entries/{entry}/squad", "setSquad", owner,
			"Replace a team's players. People are recognised by name and tag. Whoever is in a line-up must stay.", answers(setSquad)},
		{"GET " + lineUp, "getLineUp", helpers, "Read a team's line-up for a tie, even while it is hidden from others", answers(getLineUp)},
		{"PUT " + lineUp, "setLineUp", helpers, "Name a team's players for a tie. The tie's rubbers show them once " +
			"both line-ups are in, or the tie is over.", answers(setLineUp)},
	}
}

// MemberFields are what a squad says of a player, apart from who it is.
type MemberFields struct {
	Number     int    `json:"number,omitzero" doc:"The player's own start number."`
	Rating     int    `json:"rating,omitzero"`
	Federation string `json:"federation,omitzero"`
	Reserve    bool   `json:"reserve,omitzero"`
}

type squadMember struct {
	Person event.PersonID `json:"person"`
	Name   string         `json:"name"`
	MemberFields
}

func squadMemberOf(m event.Member) squadMember {
	return squadMember{m.ID, m.Tagged(), MemberFields{m.Number, m.Rating, m.Federation, m.Reserve}}
}

type newSquadMember struct {
	PersonFields
	MemberFields
}

func newSquadOf(squad []event.Member) (players []newSquadMember) {
	for _, m := range squad {
		players = append(players, newSquadMember{personFieldsOf(m.Person), squadMemberOf(m).MemberFields})
	}
	return players
}

func (p newSquadMember) member(c *call, line int) event.Member {
	return event.Member{Person: p.person(c, line), Number: p.Number, Rating: p.Rating, Federation: p.Federation, Reserve: p.Reserve}
}

type newSquad struct {
	Players []newSquadMember `json:"players" doc:"In the squad's order. Reserves are put last."`
}

func setSquad(c *call, in *struct {
	InEntry
	Body newSquad
}) (done, error) {
	command := tournament.SetSquad{Event: in.Event, Entry: in.Entry}
	for i, p := range in.Body.Players {
		command.Squad = append(command.Squad, p.member(c, i+1))
	}
	return c.do(command)
}

// InLineUp is the path of one team's line-up for a tie.
type InLineUp struct {
	InMatch
	Entry event.EntryID `path:"entry"`
}

type lineUpBody struct {
	Players [][]event.PersonID `json:"players" doc:"For each rubber in order, the ids of its one or two players, or none. An empty list is no line-up."`
}

func getLineUp(c *call, in *InLineUp) (lineUpBody, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil || e.Match(in.Match) == nil {
		return lineUpBody{}, errNotFound
	}
	tie, body := e.Match(in.Match), lineUpBody{Players: [][]event.PersonID{}}
	if side := slices.Index(tie.Sides[:], in.Entry); side >= 0 {
		for _, players := range e.GivenLineUp(tie, event.Side(side)) {
			body.Players = append(body.Players, append([]event.PersonID{}, players...))
		}
	}
	return body, nil
}

func setLineUp(c *call, in *struct {
	InLineUp
	Body lineUpBody
}) (done, error) {
	return c.do(tournament.SetLineUp{Event: in.Event, Match: in.Match, Team: in.Entry, LineUp: in.Body.Players})
}

type rubberView struct {
	ID          int              `json:"id" doc:"Post its result as that of a match with this id."`
	Name        string           `json:"name"`
	HomePlayers []event.PersonID `json:"home_players,omitzero"`
	AwayPlayers []event.PersonID `json:"away_players,omitzero"`
	Reversed    bool             `json:"reversed,omitzero" doc:"In chess, the away team has White."`
	Result      string           `json:"result,omitzero" doc:"As on a sheet, the home team first."`
	Dead        bool             `json:"dead,omitzero" doc:"It will not be played, because the tie is won."`

	ResultRevision int `json:"result_revision" doc:"Send it as seen with a result or a call."`
}

// TieFields are those of a match between teams.
type TieFields struct {
	GamePoints   []event.Points `json:"game_points,omitzero" doc:"What its rubbers have given each team so far."`
	NeedsDecider bool           `json:"needs_decider,omitzero" doc:"It has ended level, and waits for the result won:home or won:away."`
	Rubbers      []rubberView   `json:"rubbers,omitzero" doc:"Of a tie between teams, whose own result follows from theirs."`
}

func tieFieldsOf(e *tournament.Event, tie *event.Match) TieFields {
	if len(tie.Rubbers) == 0 {
		return TieFields{}
	}
	state := e.StateOf(tie)
	fields := TieFields{GamePoints: state.GamePoints[:], NeedsDecider: state.NeedsDecider}
	for i, r := range tie.Rubbers {
		fields.Rubbers = append(fields.Rubbers, rubberView{
			ID: r.Number, Name: r.Name, HomePlayers: r.Players[event.Home], AwayPlayers: r.Players[event.Away], Reversed: r.Reversed,
			Result: e.Notation(tie).Write(r.Result), Dead: state.Dead[i], ResultRevision: e.Revision(r.Number).Result,
		})
	}
	return fields
}
