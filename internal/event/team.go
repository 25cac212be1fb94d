package event

import (
	"cmp"
	"slices"
	"strings"
)

// A Member is one player of a team's squad.
type Member struct {
	Person `json:"person"`

	Number     int    `json:"number,omitzero"` // the player's own start number, as in a TRF
	Rating     int    `json:"rating,omitzero"`
	Federation string `json:"federation,omitzero"`
	Reserve    bool   `json:"reserve,omitzero"`
}

// SquadIndex returns where a person stands in a team's squad, or -1.
func (e *Entry) SquadIndex(id PersonID) int {
	return slices.IndexFunc(e.Squad, func(m Member) bool { return m.ID == id })
}

// PlayerNames returns the names of some of a team's players. Only namesakes carry their id.
func (e *Entry) PlayerNames(ids []PersonID) (names []string) {
	for _, m := range e.Members(ids) {
		isNamesake := func(other Member) bool { return other.ID != m.ID && other.NameKey() == m.NameKey() }
		if m.Tag != "" && slices.ContainsFunc(e.Squad, isNamesake) || m.Name == "" {
			m.Name = strings.TrimSpace(m.Tagged())
		}
		names = append(names, m.Name)
	}
	return names
}

// Members returns those of some players who are in a team's squad.
func (e *Entry) Members(ids []PersonID) (members []Member) {
	for _, id := range ids {
		if at := e.SquadIndex(id); at >= 0 {
			members = append(members, e.Squad[at])
		}
	}
	return members
}

// A TeamScore is one of the two scores that a team has.
type TeamScore string

// The scores, by FIDE's codes.
const (
	MatchPoints TeamScore = "MP" // for its ties
	GamePoints  TeamScore = "GP" // for its rubbers or boards
)

// TieTotal returns the result of a tie of which only the game points are known.
func TieTotal(points [2]Points) Result {
	outcomes := Outcomes([2]int{cmp.Compare(points[Home], points[Away]), 0})
	return Result{Kind: Played, Outcomes: outcomes, OfTie: true, GamePoints: points, TotalOnly: true}
}

// A LineUp names one team's players for each rubber of a tie. A rubber with
// nobody is one that the team leaves empty.
type LineUp [][]PersonID

// LineUp returns the players that one side of a tie has named.
func (m *Match) LineUp(side Side) LineUp {
	lineUp := make(LineUp, len(m.Rubbers))
	for i := range m.Rubbers {
		lineUp[i] = m.Rubbers[i].Players[side]
	}
	return lineUp
}

// HasBegun reports whether any rubber of a tie has a result, or is adjourned.
func (m *Match) HasBegun() bool {
	return slices.ContainsFunc(m.Rubbers, func(r Match) bool { return r.Result.Kind >= Adjourned })
}

// Rubber returns a tie's rubber as a whole match, with its parent and with the
// tie's stage, round, group and sides. Those are stored only once, in the tie.
func (m *Match) Rubber(index int) Match {
	rubber := m.Rubbers[index]
	rubber.Parent = m.Number
	rubber.Stage, rubber.Round, rubber.Group = m.Stage, m.Round, m.Group
	rubber.Sides, rubber.Feeds = m.Sides, m.Feeds
	return rubber
}

// EditRubber returns a rubber that can be changed without changing any copy of the tie.
func (m *Match) EditRubber(index int) *Match {
	m.Rubbers = slices.Clone(m.Rubbers)
	return &m.Rubbers[index]
}

// ClearResult makes a match unplayed, with any rubbers that it has.
func (m *Match) ClearResult() {
	m.Result = Result{}
	m.Rubbers = slices.Clone(m.Rubbers)
	for i := range m.Rubbers {
		m.Rubbers[i].Result = Result{}
	}
}

// PlayersOf returns who is named for one side of a whole rubber, as [Match.Rubber] gives it.
func (e *Event) PlayersOf(rubber *Match, side Side) (players []Person) {
	for _, id := range rubber.Players[side] {
		team := e.Entry(rubber.Sides[side])
		players = append(players, team.Squad[team.SquadIndex(id)].Person)
	}
	return players
}

// PeopleOn returns who plays on a side that is known: a rubber's players if they are named, else the entry's people.
func (e *Event) PeopleOn(m *Match, side Side) []Person {
	if len(m.Players[side]) > 0 {
		return e.PlayersOf(m, side)
	}
	return e.Entry(m.Sides[side]).People
}
