package event

import (
	"cmp"
	"reflect"
	"slices"
)

// A Stage is a part of an event that is played by one system.
type Stage struct {
	Name   string `json:"name,omitzero"` // what the sheet calls it, if not its number
	System System `json:"system,omitzero"`
	Basis  Basis  `json:"-"` // the desk states every system

	// KnockoutRounds says that a file calls its rounds finals or play-offs, whether or not they make a bracket.
	KnockoutRounds bool `json:"-"`

	ThirdPlace  bool `json:"third_place,omitzero"` // Knockout: the losers of the semi-finals meet
	Consolation bool `json:"consolation,omitzero"` // Knockout: the losers of the first round play on among themselves
	Games       int  `json:"games,omitzero"`       // Series: how many at most, if each is written only when it is needed
	Mixed       bool `json:"mixed,omitzero"`       // PlayOff: if it ends level, Sonneborn-Berger in the stage before decides
	Projection  int  `json:"projection,omitzero"`  // the round on whose table the stage was drawn, if that is not the last

	DownTo    int  `json:"down_to,omitzero"`    // Knockout: the last place that is played out
	Legs      int  `json:"legs,omitzero"`       // Knockout: 2 if each round before a final has two
	AwayGoals bool `json:"away_goals,omitzero"` // Knockout: they decide a tie that is level on aggregate
	OneFinal  bool `json:"one_final,omitzero"`  // double elimination: the first final decides, whoever wins it

	Lines Lines `json:"lines,omitzero"` // as they were stated at the draw

	Brackets   int       `json:"brackets,omitzero"`   // Knockout: how many, if it has an upper and lower ones of one shape
	Qualifiers int       `json:"qualifiers,omitzero"` // Knockout: it is a qualifying draw, and ends when so many are left
	Direct     []EntryID `json:"direct,omitzero"`     // they skip it and enter the next, the strongest first; never changed

	Teams [2]string `json:"teams,omitzero"` // Scheveningen: first the team that is at home in round 1

	Rounds      int    `json:"rounds,omitzero"`       // Swiss, McMahon: how many are announced
	FirstColour Colour `json:"first_colour,omitzero"` // Swiss: that of the top seed in round 1
	Accelerated int    `json:"accelerated,omitzero"`  // Swiss: the last start number of Baku's group A
	Bar         Grade  `json:"bar,omitzero"`          // McMahon: higher grades start on its score
	Floor       Grade  `json:"floor,omitzero"`        // McMahon: lower grades start on its score
	NoHandicap  bool   `json:"no_handicap,omitzero"`  // McMahon: all games are even
}

// A Basis says how the system of a stage is known.
type Basis uint8

// The bases. A sheet that is written again states only a system that it stated before.
const (
	Stated  Basis = iota // by a draw, a file or a setting
	Evident              // the file has a whole round robin
	Guessed              // from the shape of the file's pairings
)

// IsStated reports whether a draw, a file or a setting has named the stage's system.
func (s Stage) IsStated() bool { return s.System != Unstated && s.Basis == Stated }

// Equal reports whether two stages are alike in everything.
func (s Stage) Equal(other Stage) bool { return reflect.DeepEqual(s, other) }

// LeadsOn reports whether the stage was drawn to lead to another, and so has no champion.
func (s Stage) LeadsOn() bool { return s.Qualifiers > 0 || len(s.Direct) > 0 }

// Traits returns those of the stage's system.
func (s Stage) Traits() Traits { return s.System.Traits() }

// Start returns the score on which an entry begins the stage: in a McMahon that
// of its grade, between the floor and the bar.
func (s Stage) Start(entry *Entry) Points {
	if !s.Traits().Graded {
		return 0
	}
	floor := cmp.Or(s.Floor, LowestGrade)
	return Whole(max(min(cmp.Or(entry.Grade, floor), cmp.Or(s.Bar, HighestGrade)), floor).Steps())
}

// A Colour is the word for a side of a board. The zero value is not drawn yet.
type Colour string

// The colours.
const (
	White Colour = "white"
	Black Colour = "black"
)

// Colours are those of the sides.
var Colours = [2]Colour{Home: White, Away: Black}

// WithStage returns a copy of e in which a stage, an old one or the next, has
// the given matches. They take the rows of its old matches, in order, and the
// rest follow all other rows.
func (e *Event) WithStage(number int, stage Stage, matches []Match) *Event {
	c := e.Clone()
	for len(c.Stages) < number {
		c.Stages = append(c.Stages, Stage{})
	}
	c.Stages[number-1] = stage
	c.Matches = c.Matches[:0]
	for _, m := range e.Matches {
		if m.Stage != number {
			c.Matches = append(c.Matches, m)
		} else if len(matches) > 0 {
			c.Matches, matches = append(c.Matches, matches[0]), matches[1:]
		}
	}
	c.Matches = append(c.Matches, matches...)
	return c
}

// MatchesOf returns a copy of the matches of a stage.
func (e *Event) MatchesOf(stage int) []Match {
	count := 0
	for i := range e.Matches {
		if e.Matches[i].Stage == stage {
			count++
		}
	}
	matches := slices.Grow([]Match(nil), count)
	for i := range e.Matches {
		if e.Matches[i].Stage == stage {
			matches = append(matches, e.Matches[i])
		}
	}
	return matches
}

// TableBefore returns the stage whose table a later one is drawn from, continues or
// orders: the last before it that is no play-off.
func (e *Event) TableBefore(later int) int {
	stage := later - 1
	for stage > 1 && e.Stages[stage-1].Traits().SettlesTie {
		stage--
	}
	return stage
}

// DirectEntries returns those who skip a stage, but for any who have withdrawn.
func (e *Event) DirectEntries(stage int) []EntryID {
	return slices.DeleteFunc(slices.Clone(e.Stages[stage-1].Direct), func(id EntryID) bool { return e.Entry(id).Withdrawn })
}

// LastTable returns the stage that the event's next would be drawn from, or 0 if it has none.
func (e *Event) LastTable() int { return e.TableBefore(len(e.Stages) + 1) }

// LastSwiss returns the last stage that is paired round by round or, if none is, the first.
func (e *Event) LastSwiss() int {
	stage := len(e.Stages)
	for stage > 1 && !e.Stages[stage-1].Traits().PairsRounds {
		stage--
	}
	return max(stage, 1)
}

// SetStartList numbers entries from 1 in a stage.
func (e *Event) SetStartList(stage int, ids []EntryID) {
	for i, id := range ids {
		e.Entry(id).SetNumberIn(stage, i+1)
	}
}

// AdjustmentsIn returns those that count in a stage. They belong to the first, and to
// a split that carries its points on.
func (e *Event) AdjustmentsIn(stage int) []Adjustment {
	if stage > 1 && !e.Stages[stage-1].Traits().CarriesTable {
		return nil
	}
	return e.Adjustments
}

// LastRound returns the highest round among matches, or 0.
func LastRound(matches []Match) (last int) {
	for i := range matches {
		last = max(last, matches[i].Round)
	}
	return last
}
