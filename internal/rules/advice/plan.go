package advice

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/notation"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/stages"
)

// Name says what the option is for so many entries.
func (o Option) Name(entries int) phrase.Phrase {
	switch {
	case o.Cycles > 1:
		return phrase.New("advice.double_round_robin")
	case o.System == event.RoundRobin:
		return phrase.New("advice.round_robin")
	case o.System.IsSwiss():
		return phrase.New("pairing.advice", "system", phrase.New("standings.system."+string(o.System)), "count", len(o.Rounds))
	case o.System == event.Silli:
		return phrase.New("advice.silli")
	case o.Groups > 0:
		size := strconv.Itoa(entries / o.Groups)
		if entries%o.Groups > 0 {
			size += fmt.Sprint("-", entries/o.Groups+1)
		}
		return phrase.New("advice.groups", "groups", o.Groups, "size", size, "bracket", o.Groups*o.Advance)
	case o.Consolation:
		return phrase.New("advice.consolation")
	}
	return phrase.New("advice.knockout")
}

// Plan returns what draws the option's first stage.
func (o Option) Plan() stages.Plan {
	switch {
	case o.Groups > 0:
		return stages.Plan{System: stages.Groups, Groups: o.Groups}
	case o.System.IsSwiss():
		return stages.Plan{System: o.System, Setup: pairing.Setup{Rounds: len(o.Rounds)}}
	case o.Consolation:
		return stages.Plan{System: event.Knockout, Consolation: stages.FirstRoundLosers}
	}
	return stages.Plan{System: o.System, Games: o.Games, Calendar: stages.Calendar{Cycles: o.Cycles}}
}

// The largest fields that usually play a single round robin.
const (
	mostInOneGroup = 5 // badminton
	mostInLeague   = 20
)

// Usual returns the index of the option that a sport's organisers would most
// often take: all play all in a small field, and otherwise groups of four or,
// in chess, a Swiss.
func Usual(entries int, sport notation.Sport, options []Option) int {
	return max(0, slices.IndexFunc(options, func(o Option) bool {
		switch {
		case entries <= mostInOneGroup, entries <= mostInLeague && sport != notation.Badminton:
			return o.Cycles == 1
		case sport == notation.Chess:
			return o.System == event.Swiss
		}
		return o.Groups == ceil(entries, 4)
	}))
}

// Start returns a plan of a system with the figures that it cannot do without,
// for an event of so many entries, as its first stage or a later one.
func Start(system event.System, entries int, later bool) stages.Plan {
	plan := stages.Plan{System: system}
	switch system {
	case event.Split:
		return plan
	case event.PlayOff:
		plan.Places[0] = 1
		return plan
	case event.Swiss, event.McMahon:
		plan.Rounds = pairing.UsualRounds(entries)
	case event.Series:
		plan.Games = silliGames
	case event.Silli:
		plan.Games = max(min(silliGames, (entries-1)&^1), 1)
	case stages.Groups:
		plan.Groups = ceil(entries, 4)
	}
	if later {
		plan.Advance, plan.Groups = advancing, min(plan.Groups, 2)
	}
	return plan
}
