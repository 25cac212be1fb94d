package stages

import (
	"cmp"
	"errors"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/roundrobin"
)

// Two kinds of round robin that a plan may ask for by name.
const (
	Groups          event.System = "groups"
	MatchTournament event.System = "match-tournament" // four cycles, unless told otherwise
)

// A Plan says what to draw. The zero value draws a round robin for a new
// event, and takes any other a step on. Each system reads only its own fields.
type Plan struct {
	System event.System `json:"system,omitzero"`
	Calendar
	pairing.Setup

	InOrder bool `json:"in_order,omitzero"` // the entries keep the order given, and no lot is drawn
	Varma   bool `json:"varma,omitzero"`    // round robin: clubmates do not meet late

	Groups    int `json:"groups,omitzero"`
	GroupSize int `json:"group_size,omitzero"` // the largest, if Groups is not given

	Advance    int `json:"advance,omitzero"`     // how many go on from each group of the stage before
	Best       int `json:"best,omitzero"`        // and how many of those in the next place
	AfterRound int `json:"after_round,omitzero"` // draw a projection, on the table after this round

	SeparateClubs bool        `json:"separate_clubs,omitzero"` // knockout; groups always do
	ThirdPlace    bool        `json:"third_place,omitzero"`
	Consolation   Consolation `json:"consolation,omitzero"`
	Ahead         bool        `json:"ahead,omitzero"` // also make the matches whose sides are not yet known

	LowerByTable bool `json:"lower_by_table,omitzero"` // split; where the line runs, the rulebook says

	Games        int  `json:"games,omitzero"` // of a match or a play-off of two; in a Silli, for each entry
	UntilDecided bool `json:"until_decided,omitzero"`

	Places [2]int `json:"places,omitzero"` // play-off: the first and the last; or one, for all on its points
	Group  string `json:"group,omitzero"`
	Mixed  bool   `json:"mixed,omitzero"`
}

// Consolation says who plays on in a second bracket.
type Consolation string

// The choices of Consolation.
const (
	FirstRoundLosers Consolation = "first-round"
	GroupLosers      Consolation = "groups"
)

// A Calendar says which table a round robin follows.
type Calendar struct {
	Cycles     int     `json:"cycles,omitzero"`
	Variant    Variant `json:"variant,omitzero"`
	NoExchange bool    `json:"no_exchange,omitzero"` // of the last two rounds of a cycle
}

// A Variant names a table. The zero value means FIDE.
type Variant string

// The variants.
const (
	FIDE   Variant = "fide"
	League Variant = "league"
)

// Table returns the calendar's table for so many entries.
func (c Calendar) Table(entries int) (roundrobin.Table, error) {
	variant := roundrobin.FIDE
	switch {
	case c.Variant == League:
		variant = roundrobin.League
	case c.Variant != FIDE && c.Variant != "":
		return roundrobin.Table{}, fault.New("draw.unknown", "text", c.Variant)
	case c.NoExchange:
		variant = roundrobin.Plain
	}
	table, err := roundrobin.New(entries, cmp.Or(c.Cycles, 1), variant)
	switch {
	case err == nil:
		return table, nil
	case entries < 2:
		return table, fault.New("draw.too_few", "count", entries)
	case errors.Is(err, roundrobin.ErrCycles) && c.Variant == League:
		return table, fault.New("draw.league_cycles")
	}
	return table, fault.New("draw.table_too_large")
}

// Warnings says what is amiss with the calendar's table for so many entries.
func (c Calendar) Warnings(entries int) fault.List {
	if c.Variant == League && entries%2 == 1 && entries > 3 {
		return fault.List{fault.New("draw.league_odd")}
	}
	return nil
}

func (p *Plan) check() error {
	switch {
	case min(p.Cycles, p.Groups, p.GroupSize, p.Advance, p.Best, p.AfterRound, p.Games, p.Places[0], p.Places[1]) < 0:
		return fault.New("draw.negative")
	case p.Consolation != "" && p.Consolation != FirstRoundLosers && p.Consolation != GroupLosers:
		return fault.New("draw.unknown", "text", p.Consolation)
	}
	return nil
}
