package swiss

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/teamswiss"
)

// pairTeams pairs a field of teams by C.04.6. It is known to have a legal pairing.
func (r *Round) pairTeams(e *event.Event) {
	f := r.field
	teams := make([]teamswiss.Team, len(f.present))
	for i, x := range f.present {
		teams[i] = f.team(e, x)
	}
	r.teams, _ = teamswiss.Pair(teams, teamswiss.Options{Round: f.Round, Rounds: f.Rounds, Initial: f.Initial, Wishes: f.Teams.Tie.ColourWishes})
	r.Boards = append(r.Boards, r.teams.Matches...)
}

// team returns what C.04.6 reads of an entry's history.
func (f *field) team(e *event.Event, x *player) teamswiss.Team {
	team := teamswiss.Team{
		ID: x.id, Name: e.Entry(x.id).Name, Number: x.number + 1, Odd: x.odd,
		Score: x.score, Bonus: x.score - x.points,
		Colours: x.colours, Opponents: make([]event.EntryID, len(x.turns)), NoBye: x.barredIn > 0,
	}
	for i, t := range x.turns {
		team.Secondary += t.secondary
		if t.opponent != nil {
			team.Opponents[i] = t.opponent.id
		}
	}
	for _, a := range e.AdjustmentsIn(f.Stage) {
		if a.Entry == x.id && a.Round < f.Round && !f.Counts(a) {
			team.Secondary += a.Points
		}
	}
	if f.Teams.Tie.SecondaryScore == rulebook.Unused {
		team.Secondary = 0
	}
	// Unlike a player, a team does not float by a bye.
	team.Floated = x.floats[0] != 0 && x.turns[len(x.turns)-1].opponent != nil
	for _, y := range f.present {
		if !x.mayMeet(y) && x.metIn(y) == 0 {
			team.Apart = append(team.Apart, y.id)
		}
	}
	return team
}

// secondaryPoints returns what a result adds to the score that teams are not paired on.
func secondaryPoints(book *rulebook.Rulebook, result *event.Result, side event.Side) event.Points {
	if book.RankBy == rulebook.ByGamePoints {
		return book.MatchPoints(result, side)
	}
	return book.Tie.GamePoints(result, side)
}
