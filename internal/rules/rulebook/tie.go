package rulebook

import "github.com/drawhall/drawhall/internal/event"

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
	ColourWishes   ColourWishes   `json:"colour_wishes,omitzero"`
	SecondaryScore SecondaryScore `json:"secondary_score,omitzero"`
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

// IsDoubles reports whether pairs play the rubber.
func (r *Rubber) IsDoubles() bool { return len(r.Positions[event.Home]) == 2 }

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

// SecondaryScore says whether the score that teams are not ranked by helps to give
// them their colours. With the zero value it does.
type SecondaryScore string

// The choices of [SecondaryScore].
const (
	ForColours SecondaryScore = "colours"
	Unused     SecondaryScore = "unused"
)

// StopsIn reports whether a tie ends once it is won, in a stage played by the given system.
func (f *TieFormat) StopsIn(system event.System) bool {
	return f.Stop == StopAlways || f.Stop == StopInKnockouts && system.Traits().Bracket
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
	lead := sum.GamePoints[event.Home] - sum.GamePoints[event.Away]
	isWon := max(lead, -lead) > event.Points(open)*f.Points.Win

	state := TieState{GamePoints: sum.GamePoints, Dead: make([]bool, len(tie.Rubbers))}
	for i := range tie.Rubbers {
		kind := tie.Rubbers[i].Result.Kind
		if stops && isWon && kind < event.Adjourned {
			state.Dead[i] = true
			open--
		} else if kind < event.Played {
			state.Result.Kind = max(state.Result.Kind, kind)
		}
	}
	if open > 0 {
		return state
	}
	sum.Outcomes = event.Outcomes([2]int{int(lead), 0})
	switch {
	case sum.Kind != event.Played && sum.GamePoints == [2]event.Points{}:
		sum.Outcomes = [2]event.Outcome{event.Loss, event.Loss}
	case lead == 0:
		sum.Decider = tie.Result.Decider
	}
	state.Result = sum
	return state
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

// PrimaryPoints returns what a result adds to one side's points in the table.
func (b *Rulebook) PrimaryPoints(result *event.Result, side event.Side) event.Points {
	if b.RankBy == ByGamePoints {
		return b.Tie.GamePoints(result, side)
	}
	return b.MatchPoints(result, side)
}
