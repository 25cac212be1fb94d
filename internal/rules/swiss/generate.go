package swiss

import (
	"fmt"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A RandomEvent describes a random event. The same recipe always gives the same event.
type RandomEvent struct {
	Seed            uint64
	Players, Rounds int
	Scale           rulebook.Scale
	Baku            bool
	Teams           *rulebook.Rulebook // if Players counts teams, which play this rulebook's ties

	// Chances, in per cent.
	Draws, Forfeits   int // for each game
	Byes              int // that a player asks for one, in each round
	Withdrawals, Late int // for each player
}

// Generate plays a random event, in which the higher rating tends to win. It ends
// early if a round has no legal pairing. The options pair its rounds again.
func Generate(spec RandomEvent) (*event.Event, Options, error) {
	if spec.Players < 2 || spec.Rounds < 1 {
		return nil, Options{}, fault.New("dutch.recipe")
	}
	if spec.Players > MaxPlayers || spec.Rounds > maxTurns/spec.Players {
		return nil, Options{}, fault.New("dutch.too_large", "players", MaxPlayers, "turns", maxTurns)
	}
	if spec.Baku && spec.Teams != nil && spec.Teams.RankBy == rulebook.ByGamePoints {
		return nil, Options{}, fault.New("teamswiss.baku_match_points")
	}
	g := generator{RandomEvent: spec, urn: lot.New(spec.Seed), e: &event.Event{Stages: make([]event.Stage, 1)}}
	g.enter()
	o := Options{Rounds: g.Rounds, Scale: orUsual(g.Scale), Initial: event.Side(g.urn.Draw(2)), Teams: g.Teams}
	if g.Baku {
		var err error
		if o.Bonuses, err = Baku(o.field(g.e), event.Nobody, g.Rounds, g.Scale); err != nil {
			return nil, Options{}, err
		}
	}
	for round := 1; round <= g.Rounds; round++ {
		before := len(g.e.Matches)
		g.excuse(round)
		paired, err := Pair(g.e, o)
		if err != nil {
			g.e.Matches = g.e.Matches[:before]
			if slices.Contains(fault.Codes(err), "dutch.withheld") {
				return nil, Options{}, err
			}
			break
		}
		g.e.Matches = slices.Insert(g.e.Matches, before, g.play(paired.Matches())...)
	}
	return g.e, o, nil
}

type generator struct {
	RandomEvent
	urn   *lot.Urn
	e     *event.Event
	stays [][2]int // each player's first and last round
}

func (g *generator) chance(percent int) bool { return g.urn.Draw(100) < percent }

func (g *generator) enter() {
	ratings := make([]int, g.Players)
	for i := range ratings {
		ratings[i] = 1400 + g.urn.Draw(650) + g.urn.Draw(650)
	}
	slices.Sort(ratings)
	for i := range g.Players {
		g.e.Enter(g.entry(i+1, ratings[g.Players-1-i]))
		stay := [2]int{1, g.Rounds}
		if g.chance(g.Late) {
			stay[0] = min(2+g.urn.Draw(2), g.Rounds)
		}
		if g.chance(g.Withdrawals) && stay[0] < g.Rounds {
			stay[1] = stay[0] + g.urn.Draw(g.Rounds-stay[0])
		}
		g.stays = append(g.stays, stay)
	}
}

// entry returns a player, or a team with a player for each board.
func (g *generator) entry(number, rating int) event.Entry {
	person := func(n int) event.Person { return event.Person{ID: event.PersonID(n), Name: fmt.Sprint("Player ", n)} }
	if g.Teams == nil {
		return event.Entry{Name: person(number).Name, People: []event.Person{person(number)}, Number: number, Rating: rating}
	}
	team := event.Entry{Name: fmt.Sprint("Team ", number), Number: number, Rating: rating}
	boards := len(g.Teams.Tie.Rubbers)
	team.People = []event.Person{{ID: event.PersonID(g.Players*boards + number), Name: team.Name}}
	for board := range boards {
		n := (number-1)*boards + board + 1
		team.Squad = append(team.Squad, event.Member{Person: person(n), Number: n, Rating: rating})
	}
	return team
}

// excuse writes the byes of those who miss a round.
func (g *generator) excuse(round int) {
	asked := [...]event.Outcome{event.Draw, event.Draw, event.Draw, event.Draw, event.Loss, event.Loss, event.Win}
	for i, stay := range g.stays {
		worth := event.Loss
		if stay[0] <= round && round <= stay[1] {
			if !g.chance(g.Byes) {
				continue
			}
			worth = asked[g.urn.Draw(len(asked))]
		}
		g.e.Matches = append(g.e.Matches, event.Match{
			Stage: 1, Round: round, Sides: Board{event.EntryID(i + 1)},
			Result: event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{worth}},
		})
	}
}

func (g *generator) play(matches []event.Match) []event.Match {
	for i := range matches {
		switch m := &matches[i]; {
		case m.IsBye():
		case g.Teams != nil:
			g.playTie(m)
		case g.chance(g.Forfeits):
			m.Result = g.forfeit()
		default:
			m.Result = g.game(m)
		}
	}
	return matches
}

// playTie plays every board, or has one team or both forfeit them all.
func (g *generator) playTie(m *event.Match) {
	isForfeit, forfeit := g.chance(g.Forfeits), g.forfeit()
	m.Rubbers = g.Teams.Tie.NewRubbers()
	for i := range m.Rubbers {
		board := &m.Rubbers[i]
		board.Result = forfeit
		if !isForfeit {
			board.Result = g.game(m)
		}
		for side, id := range m.Sides {
			board.Players[side] = []event.PersonID{g.e.Entry(id).Squad[i].ID}
		}
	}
	m.Result = g.Teams.Tie.Decide(m, false).Result
}

func (g *generator) forfeit() event.Result {
	result := event.Result{Kind: event.Forfeit, Outcomes: [2]event.Outcome{event.Loss, event.Loss}}
	if g.chance(90) {
		result.Outcomes[g.urn.Draw(2)] = event.Win
	}
	return result
}

func (g *generator) game(m *event.Match) event.Result {
	lead := g.e.Entry(m.Sides[white]).Rating - g.e.Entry(m.Sides[black]).Rating
	result := event.Result{Kind: event.Played, Outcomes: [2]event.Outcome{event.Loss, event.Win}}
	switch {
	case g.chance(g.Draws):
		result.Outcomes = [2]event.Outcome{event.Draw, event.Draw}
	case g.chance(min(max(50+lead/8, 3), 97)):
		result.Outcomes = [2]event.Outcome{event.Win, event.Loss}
	}
	return result
}
