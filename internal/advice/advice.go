// Package advice compares the systems by which a field could be played.
package advice

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/system/silli"
	"github.com/drawhall/drawhall/internal/system/swiss"
)

// MaxEntries is the largest field that is advised on.
const MaxEntries = 10_000

// What counts as sensible.
const (
	maxInRoundRobin = 64 // beyond which nobody would think of one
	maxInTwoCycles  = 12
	minInSwiss      = 10 // in fewer, the last rounds may be impossible to pair
	minInGroup      = 3
	maxInGroup      = 8
)

// An Option is one way to play the field.
type Option struct {
	Name  phrase.Phrase
	Plans []system.Plan // that draw its stages, in turn

	Rounds      []int // the matches of each round, byes not counted
	Least, Most int   // the matches that one entry plays
	Rare        bool  // it is not among a first-time organiser's choices
}

// Plan returns what draws the option's first stage.
func (o Option) Plan() system.Plan { return o.Plans[0] }

// Options returns the sensible systems for so many entries, from the most matches to the fewest.
func Options(entries int) ([]Option, error) {
	if entries < 2 || entries > MaxEntries {
		return nil, fault.New("advice.entries", "most", MaxEntries)
	}
	var options []Option
	if entries <= maxInTwoCycles {
		options = append(options, roundRobin(entries, 2))
	}
	if entries <= maxInRoundRobin {
		options = append(options, roundRobin(entries, 1))
	}
	if entries > maxInTwoCycles {
		options = append(options, partial(entries))
	}
	if entries >= minInSwiss {
		options = append(options, paired(swiss.Name, entries))
	}
	for _, groups := range groupCounts(entries) {
		options = append(options, groupsAndKnockout(entries, groups))
	}
	if entries >= 4 {
		if o, ok := withConsolation(entries); ok {
			options = append(options, o)
		}
		options = append(options, knockoutOf(entries))
	}
	options = append(options, otherBrackets(entries)...)
	if o, ok := withQualifying(entries); ok {
		options = append(options, o)
	}
	if o, ok := withLowerBracket(entries); ok {
		options = append(options, o)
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
	if stages.Declared(o.Plan().System).PairsRounds { // no round is known before the last has ended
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
	name := phrase.New("advice.round_robin")
	if cycles > 1 {
		name = phrase.New("advice.double_round_robin")
	}
	plan := system.Plan{System: roundrobin.Name}.With(system.Cycles, cycles)
	return Option{Name: name, Plans: []system.Plan{plan}, Rounds: rounds, Least: games, Most: games}
}

// paired returns the option of a Swiss or a McMahon.
func paired(name event.System, entries int) Option {
	rounds := pairing.UsualRounds(entries)
	return Option{
		Name:   phrase.New("pairing.advice", "system", phrase.New("standings.system."+string(name)), "count", rounds),
		Plans:  []system.Plan{system.Plan{System: name}.With(swiss.Rounds, rounds)},
		Rounds: slices.Repeat([]int{entries / 2}, rounds),
		Least:  rounds - entries%2,
		Most:   rounds,
	}
}

// partial is a Silli. In an odd field it ends with a round among those who were free.
func partial(entries int) Option {
	const games = silli.UsualGames
	rounds := slices.Repeat([]int{entries / 2}, games)
	if entries%2 == 1 {
		rounds = append(rounds, games/2)
	}
	plan := system.Plan{System: silli.Name}.With(system.Games, games)
	return Option{Name: phrase.New("advice.silli"), Plans: []system.Plan{plan}, Rounds: rounds, Least: games, Most: games}
}

func knockoutOf(entries int) Option {
	var rounds []int
	for left := entries; left > 1; {
		goOn := 1 << (bits.Len(uint(left-1)) - 1)
		rounds, left = append(rounds, left-goOn), goOn
	}
	return Option{Name: phrase.New("advice.knockout"), Plans: []system.Plan{{System: bracket.Name}}, Rounds: rounds, Least: 1, Most: len(rounds)}
}

// withConsolation promises a second match only in a full bracket: an entry
// with a bye loses its first match too late for the consolation.
func withConsolation(entries int) (Option, bool) {
	o := knockoutOf(entries)
	losers := o.Rounds[0]
	o.Name = phrase.New("advice.consolation")
	o.Plans[0] = o.Plans[0].With(bracket.Consolation, bracket.FirstRoundLosers)
	o.Rounds = alongside(o.Rounds, append([]int{0}, knockoutOf(losers).Rounds...))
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
		return groups < 2 || entries/groups < minInGroup || ceil(entries, groups) > maxInGroup
	})
}

func groupsAndKnockout(entries, groups int) Option {
	var rounds []int
	for group := range groups {
		rounds = alongside(rounds, roundRobin((entries+group)/groups, 1).Rounds)
	}
	size := strconv.Itoa(entries / groups)
	if entries%groups > 0 {
		size += "-" + strconv.Itoa(entries/groups+1)
	}
	o := knockoutOf(groups * system.UsualAdvance)
	o.Name = phrase.New("advice.groups", "groups", groups, "size", size, "bracket", groups*system.UsualAdvance)
	o.Plans = []system.Plan{
		system.Plan{System: roundrobin.GroupsName}.With(roundrobin.GroupCount, groups).With(system.Through, system.UsualAdvance),
		knockoutOfTop(system.UsualAdvance),
	}
	o.Rounds = append(rounds, o.Rounds...)
	o.Least, o.Most = entries/groups-1, ceil(entries, groups)-1+o.Most
	return o
}

// withLowerBracket has groups of about four, and a second bracket for all who are not in their top two.
func withLowerBracket(entries int) (Option, bool) {
	groups := ceil(entries, 4)
	rest := entries - groups*system.UsualAdvance
	if groups < 2 || entries/groups < minInGroup {
		return Option{}, false
	}
	o, upper, lower := groupsAndKnockout(entries, groups), knockoutOf(groups*system.UsualAdvance), knockoutOf(rest)
	o.Name = phrase.New("advice.two_brackets", "groups", groups)
	o.Plans[1] = o.Plans[1].With(bracket.Brackets, 2)
	inGroups := len(o.Rounds) - len(upper.Rounds)
	o.Rounds = append(o.Rounds[:inGroups], alongside(upper.Rounds, lower.Rounds)...)
	o.Least++
	o.Rare = true // the choice comes when the groups have ended
	return o, true
}

func knockoutOfTop(advance int) system.Plan {
	return system.Plan{System: bracket.Name}.With(system.Advance, advance)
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
