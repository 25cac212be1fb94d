package rulebook

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// MaxRubbers bounds the rubbers or boards of a tie.
const MaxRubbers = 100

// A TieFormat says how two teams meet. What the tie itself is worth, its match
// points, is the rulebook's [Scale].
type TieFormat struct {
	Name    string   `json:"name,omitzero"` // if it is a built-in one
	Rubbers []Rubber `json:"rubbers"`       // in the order of play

	// How often one player may play in a tie; 0 for no limit.
	MaxSingles int `json:"max_singles,omitzero"`
	MaxDoubles int `json:"max_doubles,omitzero"`
	MaxRubbers int `json:"max_rubbers,omitzero"`

	Order  Order `json:"order,omitzero"`
	Stop   Stop  `json:"stop,omitzero"`
	AtOnce int   `json:"at_once,omitzero"` // how many rubbers may be in play together; 0 for all

	Points       Scale         `json:"points"`                  // the game points for a rubber
	Bye          *event.Points `json:"bye,omitzero"`            // the game points for an allocated bye; if nil, those of a drawn tie
	PerGamePoint event.Points  `json:"per_game_point,omitzero"` // the match points that each game point adds

	// A team Swiss reads these (FIDE C.04.6).
	ColourWishes   ColourWishes `json:"colour_wishes,omitzero"`
	SecondaryScore SecondaryUse `json:"secondary_score,omitzero"`
}

// A Rubber is one match of a tie's format, or one board.
type Rubber struct {
	Name string `json:"name"`

	// Positions has, for each side, one position for singles and two for doubles. A
	// player keeps one position, from 1, for the whole tie. [Anybody] is no position.
	// Both are empty if the format does not say who plays.
	Positions [2][]int `json:"positions,omitzero"`

	Sex      Sex  `json:"sex,omitzero"`
	Reversed bool `json:"reversed,omitzero"` // the away team has White
}

// Anybody stands in a rubber for any player of the squad.
const Anybody = 0

// Sex says who may play a rubber. The zero value lets anybody.
type Sex string

// The choices of [Sex].
const (
	Men   Sex = "men"
	Women Sex = "women"
	Mixed Sex = "mixed" // a man and a woman
)

// Order says how a team fills its positions.
type Order string

// The choices of [Order].
const (
	FreeOrder  Order = "free"
	SquadOrder Order = "squad" // a player who is higher in the squad takes the lower position
)

// Stop says where a tie ends as soon as it is won.
type Stop string

// The choices of [Stop].
const (
	StopNever       Stop = "never"
	StopInKnockouts Stop = "knockout"
	StopAlways      Stop = "always"
)

// ColourWishes says which colour preferences teams have. The zero value is type A.
type ColourWishes string

// The choices of [ColourWishes].
const (
	TypeA    ColourWishes = "type-a" // only after two matches too many, or running, with one colour
	TypeB    ColourWishes = "type-b" // those are strong, and most other teams have a mild one
	NoWishes ColourWishes = "none"
)

// SecondaryUse says whether the score that teams are not ranked by helps to give
// them their colours. With the zero value it does.
type SecondaryUse string

// The choices of [SecondaryUse].
const (
	ForColours SecondaryUse = "colours"
	Unused     SecondaryUse = "unused"
)

// StopsIn reports whether a tie ends once it is won, in a stage played by the given system.
func (f *TieFormat) StopsIn(system event.System) bool {
	return f.Stop == StopAlways || f.Stop == StopInKnockouts && system.Traits().Bracket
}

// NamesPlayers reports whether the format says who plays any rubber. One that was guessed from a sheet does not.
func (f *TieFormat) NamesPlayers() bool {
	return slices.ContainsFunc(f.Rubbers, func(r Rubber) bool { return r.Positions[event.Home] != nil })
}

// Index returns the place of the rubber with a name, in whatever case, or -1.
func (f *TieFormat) Index(name string) int {
	return slices.IndexFunc(f.Rubbers, func(r Rubber) bool { return strings.EqualFold(r.Name, name) })
}

// WithRubbers returns e with rubbers in each tie that is still to be played. An event of players stays as it is.
func (b *Rulebook) WithRubbers(e *event.Event) *event.Event {
	if b.Tie == nil {
		return e
	}
	e = e.Clone()
	for i := range e.Matches {
		if m := &e.Matches[i]; m.IsOpen() && len(m.Rubbers) == 0 {
			m.Rubbers = b.Tie.NewRubbers()
		}
	}
	return e
}

// NewRubbers returns the children of a tie that is not yet played.
func (f *TieFormat) NewRubbers() []event.Match {
	rubbers := make([]event.Match, len(f.Rubbers))
	for i, r := range f.Rubbers {
		rubbers[i] = event.Match{Name: r.Name, Reversed: r.Reversed}
	}
	return rubbers
}

// Sweep returns the game points for winning every rubber.
func (f *TieFormat) Sweep() event.Points { return f.Points.Win * event.Points(len(f.Rubbers)) }

// A TieState is what follows from the rubbers of a tie.
type TieState struct {
	Result     event.Result    // not final while a rubber is still to be played
	GamePoints [2]event.Points // so far
	Dead       []bool          // by rubber: it will not be played, because the tie is won
}

// Decide works out a tie from its rubbers. stops says that it ends once it is won.
// A level tie keeps the decider that it has. A tie without rubbers, such as a
// bye, keeps its whole result.
func (f *TieFormat) Decide(tie *event.Match, stops bool) TieState {
	if len(tie.Rubbers) == 0 {
		return TieState{Result: tie.Result, GamePoints: tie.Result.GamePoints}
	}
	sum := event.Result{OfTie: true}
	open := 0
	for i := range tie.Rubbers {
		result := &tie.Rubbers[i].Result
		if !result.IsFinal() {
			open++
			continue
		}
		sum.Kind = tieKind(sum.Kind, result.Kind)
		for side := range sum.GamePoints {
			sum.GamePoints[side] += f.Points.Of(result, event.Side(side))
			sum.Score[side] += result.Score[side]
			sum.Rallies[side] += result.Rallies[side]
		}
	}
	stops = stops && tie.Leg() == 0 && f.IsWon(sum.GamePoints, open) // over two legs, every rubber counts

	state := TieState{GamePoints: sum.GamePoints, Dead: make([]bool, len(tie.Rubbers))}
	for i := range tie.Rubbers {
		kind := tie.Rubbers[i].Result.Kind
		if stops && kind < event.Adjourned {
			state.Dead[i] = true
			open--
		} else if kind < event.Played {
			state.Result.Kind = max(state.Result.Kind, kind)
		}
	}
	if open > 0 {
		return state
	}
	sum.Outcomes = event.TieTotal(sum.GamePoints).Outcomes
	switch {
	case sum.Kind != event.Played && sum.GamePoints == [2]event.Points{}:
		sum.Outcomes = [2]event.Outcome{event.Loss, event.Loss}
	case sum.Outcomes[event.Home] == event.Draw || tie.Leg() == 2:
		sum.Decider = tie.Result.Decider
	}
	state.Result = sum
	return state
}

// IsWon reports whether a tie's leader cannot be caught in the rubbers that are left.
func (f *TieFormat) IsWon(score [2]event.Points, left int) bool {
	lead := score[event.Home] - score[event.Away]
	return max(lead, -lead) > event.Points(left)*f.Points.Win
}

// CheckTotal refuses game points that the rubbers of one tie cannot give.
func (f *TieFormat) CheckTotal(result *event.Result) error {
	points := result.GamePoints
	most := max(f.Points.Win+f.Points.Loss, 2*f.Points.Draw) * event.Points(len(f.Rubbers))
	if points[event.Home]+points[event.Away] > most || max(points[event.Home], points[event.Away]) > f.Sweep() {
		return fault.New("teams.total_too_high", "home", points[event.Home], "away", points[event.Away], "rubbers", len(f.Rubbers))
	}
	return nil
}

// tieKind returns the kind of a tie after one more rubber. It is played if any rubber was.
func tieKind(tie, rubber event.Kind) event.Kind {
	if tie == event.Played || rubber != event.Forfeit && rubber != event.Withdrawal {
		return event.Played
	}
	return max(tie, rubber)
}

// GamePoints returns the game points that a tie gives one side. A win that has no
// rubbers, such as a full-point bye, counts as all of them, and such a draw as half.
func (f *TieFormat) GamePoints(result *event.Result, side event.Side) event.Points {
	switch outcome := result.Outcomes[side]; {
	case !result.IsFinal():
		return 0
	case result.OfTie:
		return result.GamePoints[side]
	case result.Kind == event.Bye && f.Bye != nil:
		return *f.Bye
	case result.Kind == event.Bye, outcome == event.Draw:
		return f.Drawn()
	case outcome == event.Win:
		return f.Sweep()
	}
	return 0
}

// Drawn returns the game points for drawing every rubber.
func (f *TieFormat) Drawn() event.Points { return f.Points.Draw * event.Points(len(f.Rubbers)) }

// MatchPoints returns what a result gives one side: of a tie, its match points.
func (b *Rulebook) MatchPoints(result *event.Result, side event.Side) event.Points {
	points := b.Points.Of(result, side)
	if b.Tie != nil {
		points += b.Tie.PerGamePoint.Times(b.Tie.GamePoints(result, side))
	}
	return points
}

// Primary returns the score that orders a table of teams.
func (b *Rulebook) Primary() event.TeamScore {
	if b.RankBy == ByGamePoints {
		return event.GamePoints
	}
	return event.MatchPoints
}

// BySecondary returns a rulebook for teams with its two scores changed round.
func (b *Rulebook) BySecondary() *Rulebook {
	other := *b
	other.RankBy = ByGamePoints
	if b.RankBy == ByGamePoints {
		other.RankBy = ByPoints
	}
	return &other
}

// CanDraw reports whether a match, or a tie between teams, can end level.
func (b *Rulebook) CanDraw() bool {
	return b.Notation.CanDraw() || b.Tie != nil && len(b.Tie.Rubbers)%2 == 0
}

// PrimaryPoints returns what a result adds to one side's points in the table.
func (b *Rulebook) PrimaryPoints(result *event.Result, side event.Side) event.Points {
	if b.RankBy == ByGamePoints {
		return b.Tie.GamePoints(result, side)
	}
	return b.MatchPoints(result, side)
}
