package event

import "cmp"

// A Stage is a part of an event that is played by one system.
type Stage struct {
	Name   string `json:"name,omitzero"` // what the sheet calls it, if not its number
	System System `json:"system,omitzero"`

	ThirdPlace  bool `json:"third_place,omitzero"` // Knockout: the losers of the semi-finals meet
	Consolation bool `json:"consolation,omitzero"` // Knockout: the losers of the first round play on among themselves
	Games       int  `json:"games,omitzero"`       // Series: how many at most, if each is written only when it is needed
	Mixed       bool `json:"mixed,omitzero"`       // PlayOff: if it ends level, Sonneborn-Berger in the stage before decides
	Projection  int  `json:"projection,omitzero"`  // the round on whose table the stage was drawn, if that is not the last

	Teams [2]string `json:"teams,omitzero"` // Scheveningen: first the team that is at home in round 1

	Rounds      int    `json:"rounds,omitzero"`       // Swiss, McMahon: how many are announced
	FirstColour Colour `json:"first_colour,omitzero"` // Swiss: that of the top seed in round 1
	Accelerated int    `json:"accelerated,omitzero"`  // Swiss: the last start number of Baku's group A
	Bar         Grade  `json:"bar,omitzero"`          // McMahon: higher grades start on its score
	Floor       Grade  `json:"floor,omitzero"`        // McMahon: lower grades start on its score
	NoHandicap  bool   `json:"no_handicap,omitzero"`  // McMahon: all games are even
}

// Start returns the score on which an entry begins the stage: in a McMahon that
// of its grade, between the floor and the bar.
func (s Stage) Start(entry *Entry) Points {
	if s.System != McMahon {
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

// A System is a way of deciding who meets whom. Its value is the word for it
// in flags and on a sheet.
type System string

// The systems. Groups are a round robin whose matches name their group.
const (
	Unstated     System = "" // to be inferred from the matches
	RoundRobin   System = "round-robin"
	Swiss        System = "swiss"
	McMahon      System = "mcmahon" // a Swiss in which each starts on the score of a grade
	Knockout     System = "knockout"
	Split        System = "split"        // a league's halves, which carry their points over
	Series       System = "match"        // two entries, several games
	Scheveningen System = "scheveningen" // each of one team meets each of the other
	Silli        System = "silli"        // a partial round robin
	PlayOff      System = "play-off"     // orders a tie of the stage before, and changes no points
)

// IsSwiss reports whether each round is paired from the results before it.
func (s System) IsSwiss() bool { return s == Swiss || s == McMahon }

// A Group is a set of entries that share a table, with their matches. A stage
// without groups is one group with no name.
type Group struct {
	Name    string
	Entries []EntryID // in order of appearance
	Matches []Match   // not to be changed: they may be the event's own
}

// Groups returns the groups of a stage in order of appearance. An entry with
// no match at all belongs to an event's only stage, if that has no groups.
func (e *Event) Groups(stage int) []Group {
	var groups []Group
	rows := map[string][]int{}
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == stage {
			if rows[m.Group] == nil {
				groups = append(groups, Group{Name: m.Group})
			}
			rows[m.Group] = append(rows[m.Group], i)
		}
	}
	joined := make([]*Group, len(e.Entries)+1)
	for i := range groups {
		g := &groups[i]
		join := func(id EntryID) {
			if id != Nobody && joined[id] != g {
				joined[id], g.Entries = g, append(g.Entries, id)
			}
		}
		g.Matches = e.rows(rows[g.Name])
		for at := range g.Matches {
			join(g.Matches[at].Sides[Home])
			join(g.Matches[at].Sides[Away])
		}
		if len(e.Stages) <= 1 && len(groups) == 1 && g.Name == "" {
			for j := range e.Entries {
				if !e.Entries[j].Withdrawn {
					join(e.Entries[j].ID)
				}
			}
		}
	}
	return groups
}

// rows returns the matches at some rising indexes, without a copy if it can.
func (e *Event) rows(indexes []int) []Match {
	if first, end := indexes[0], indexes[len(indexes)-1]+1; end-first == len(indexes) {
		return e.Matches[first:end:end]
	}
	matches := make([]Match, len(indexes))
	for i, at := range indexes {
		matches[i] = e.Matches[at]
	}
	return matches
}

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
	var matches []Match
	for _, m := range e.Matches {
		if m.Stage == stage {
			matches = append(matches, m)
		}
	}
	return matches
}
