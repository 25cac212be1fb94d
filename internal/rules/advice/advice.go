// Package advice compares the systems by which a field could be played.
package advice

import (
	"math/bits"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/pairing"
)

// MaxEntries is the largest field that is advised on.
const MaxEntries = 10_000

// What counts as sensible.
const (
	mostInRoundRobin = 64 // beyond which nobody would think of one
	mostInTwoCycles  = 12
	leastInSwiss     = 10 // in fewer, the last rounds may be impossible to pair
	leastInGroup     = 3
	mostInGroup      = 8
	advancing        = 2 // from each group
	silliGames       = 6 // even, so that an odd field can play them too
)

// An Option is one way to play the field.
type Option struct {
	System      event.System // RoundRobin, Swiss, Silli or Knockout
	Cycles      int          // RoundRobin
	Games       int          // Silli: for each entry
	Groups      int          // Knockout: the groups before it, if any
	Advance     int          // and how many go on from each
	Consolation bool         // Knockout: the losers of the first round play on

	Rounds      []int // the matches of each round, byes not counted
	Least, Most int   // the matches that one entry plays
}

// Options returns the sensible systems for so many entries, from the most matches to the fewest.
func Options(entries int) ([]Option, error) {
	if entries < 2 || entries > MaxEntries {
		return nil, fault.New("advice.entries", "most", MaxEntries)
	}
	var options []Option
	if entries <= mostInTwoCycles {
		options = append(options, roundRobin(entries, 2))
	}
	if entries <= mostInRoundRobin {
		options = append(options, roundRobin(entries, 1))
	}
	if entries > mostInTwoCycles {
		options = append(options, silli(entries))
	}
	if entries >= leastInSwiss {
		options = append(options, Paired(event.Swiss, entries))
	}
	for _, groups := range groupCounts(entries) {
		options = append(options, groupsAndKnockout(entries, groups))
	}
	if entries >= 4 {
		if o, ok := withConsolation(entries); ok {
			options = append(options, o)
		}
		options = append(options, knockout(entries))
	}
	slices.SortStableFunc(options, func(a, b Option) int { return b.Matches() - a.Matches() })
	return options, nil
}

// Matches returns how many are played in all.
func (o Option) Matches() (sum int) {
	for _, matches := range o.Rounds {
		sum += matches
	}
	return sum
}

// Minutes estimates how long the option takes on so many courts, from the
// minutes of a match and of the rest after it. It is the longest of these:
// a run of rounds on full courts, with each other round in one go and a rest.
func (o Option) Minutes(courts, match, rest int) (minutes int) {
	if o.System.IsSwiss() { // no round is known before the last has ended
		return len(o.Rounds)*(ceil(o.Rounds[0], courts)*match+rest) - rest
	}
	for first := range o.Rounds {
		matches := 0
		for more, count := range o.Rounds[first:] {
			matches += count
			minutes = max(minutes, ceil(matches, courts)*match+(len(o.Rounds)-1-more)*(match+rest))
		}
	}
	return minutes
}

func roundRobin(entries, cycles int) Option {
	games := cycles * (entries - 1)
	rounds := slices.Repeat([]int{entries / 2}, cycles*(entries-1+entries%2))
	return Option{System: event.RoundRobin, Cycles: cycles, Rounds: rounds, Least: games, Most: games}
}

// Paired returns the option of a Swiss or a McMahon.
func Paired(system event.System, entries int) Option {
	rounds := pairing.UsualRounds(entries)
	return Option{System: system, Rounds: slices.Repeat([]int{entries / 2}, rounds), Least: rounds - entries%2, Most: rounds}
}

// silli ends, in an odd field, with a round among those who were free.
func silli(entries int) Option {
	rounds := slices.Repeat([]int{entries / 2}, silliGames)
	if entries%2 == 1 {
		rounds = append(rounds, silliGames/2)
	}
	return Option{System: event.Silli, Games: silliGames, Rounds: rounds, Least: silliGames, Most: silliGames}
}

func knockout(entries int) Option {
	var rounds []int
	for left := entries; left > 1; {
		goOn := 1 << (bits.Len(uint(left-1)) - 1)
		rounds, left = append(rounds, left-goOn), goOn
	}
	return Option{System: event.Knockout, Rounds: rounds, Least: 1, Most: len(rounds)}
}

// withConsolation promises a second match only in a full bracket: an entry
// with a bye loses its first match too late for the consolation.
func withConsolation(entries int) (Option, bool) {
	o := knockout(entries)
	losers := o.Rounds[0]
	o.Consolation, o.Rounds = true, alongside(o.Rounds, append([]int{0}, knockout(losers).Rounds...))
	if 2*losers == entries {
		o.Least = 2
	}
	return o, losers > 1
}

// groupCounts returns the numbers of groups that have about four or five
// entries each, or that fill a bracket without byes.
func groupCounts(entries int) []int {
	counts := []int{ceil(entries, 4), ceil(entries, 5)}
	for groups := 2; groups <= entries; groups *= 2 {
		counts = append(counts, groups)
	}
	slices.Sort(counts)
	return slices.DeleteFunc(slices.Compact(counts), func(groups int) bool {
		return groups < 2 || entries/groups < leastInGroup || ceil(entries, groups) > mostInGroup
	})
}

func groupsAndKnockout(entries, groups int) Option {
	var rounds []int
	for group := range groups {
		rounds = alongside(rounds, roundRobin((entries+group)/groups, 1).Rounds)
	}
	o := knockout(groups * advancing)
	o.Groups, o.Advance, o.Rounds = groups, advancing, append(rounds, o.Rounds...)
	o.Least, o.Most = entries/groups-1, ceil(entries, groups)-1+o.Most
	return o
}

// alongside returns the rounds of two competitions that are played at the same time.
func alongside(a, b []int) []int {
	if len(a) < len(b) {
		a, b = b, a
	}
	for i, matches := range b {
		a[i] += matches
	}
	return a
}

func ceil(a, b int) int { return (a + b - 1) / b }
