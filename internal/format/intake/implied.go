package intake

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// finalRound is what a league calls its last round, and some cups their last group.
const finalRound = "final round"

// impliedStages returns each row's stage, from 1, in a file that states none. Published
// calendars have, in this order: a league or groups, further groups that are drawn from those,
// play-offs for a place in a group, and knockout rounds.
func impliedStages(rows []*fixture) []int {
	stages := make([]int, len(rows))
	labels := map[string]round{}
	var league []*fixture
	grouped := slices.ContainsFunc(rows, func(f *fixture) bool { return f.group != "" })
	const groupPlayOff, knockout = maxRound, maxRound + 1
	for i, f := range rows {
		if _, ok := labels[f.round]; !ok {
			labels[f.round] = readRound(f.round)
		}
		switch label := labels[f.round]; {
		case label.playOff && (f.group != "" || strings.HasPrefix(label.series, "group")):
			stages[i] = groupPlayOff
		case label.knockout && f.group == "" && (grouped || label.series != finalRound):
			stages[i] = knockout
		default:
			league = append(league, f)
		}
	}
	if grouped {
		levels := groupLevels(league, labels)
		for i, f := range rows {
			stages[i] = max(stages[i], levels[groupKey{labels[f.round].series, strings.ToLower(f.group)}])
		}
	} else if len(league) < len(rows) && !losersPlayOn(league) { // the early rounds of a cup
		clear(stages)
	}
	used := slices.Compact(slices.Sorted(slices.Values(stages)))
	for i, stage := range stages {
		at, _ := slices.BinarySearch(used, stage)
		stages[i] = at + 1
	}
	return stages
}

// A groupKey has the series of its rounds, since two stages may both have a group A.
type groupKey struct{ series, name string }

// groupLevels counts the group stages before each group. A group is of a later stage if all its
// entries come from several earlier ones; a slip in one row's group never looks like that.
func groupLevels(rows []*fixture, labels map[string]round) map[groupKey]int {
	levels, last := map[groupKey]int{}, map[string]groupKey{}
	names := map[groupKey][]string{} // two for each match
	var order []groupKey
	for _, f := range rows {
		key := groupKey{labels[f.round].series, strings.ToLower(f.group)}
		if names[key] == nil {
			order = append(order, key)
		}
		names[key] = append(names[key], f.sides[:]...)
	}
	for _, key := range order {
		members := slices.DeleteFunc(names[key], event.IsNobody)
		sources := map[string]bool{}
		level, allPlayed := 0, key.name != ""
		for _, name := range members {
			source, played := last[name]
			sources[source.name] = true
			level, allPlayed = max(level, levels[source]), allPlayed && played
		}
		switch {
		case allPlayed && len(sources) > 1 && len(members) > 2:
			levels[key] = level + 1
		case allPlayed:
			levels[key] = level
		}
		for _, name := range members {
			last[name] = key
		}
	}
	return levels
}

// losersPlayOn reports whether rows have more pairs than a knockout of their entries could.
func losersPlayOn(rows []*fixture) bool {
	pairs, names := map[[2]string]bool{}, map[string]bool{}
	for _, f := range rows {
		home, away := f.sides[event.Home], f.sides[event.Away]
		if !event.IsNobody(home) && !event.IsNobody(away) {
			pairs[[2]string{min(home, away), max(home, away)}], names[home], names[away] = true, true, true
		}
	}
	return len(pairs) > 0 && len(pairs) >= len(names)
}
