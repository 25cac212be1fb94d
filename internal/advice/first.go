package advice

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/system/split"
	"github.com/drawhall/drawhall/internal/system/swiss"
)

// The largest fields that usually play a single round robin.
const (
	maxInOneGroup = 5
	maxInLeague   = 20
)

// First returns the options for the first stage of a field, and the index of the usual one.
// A field in which everybody has a grade plays Go, and so a McMahon.
func First(field []*event.Entry, traits *sport.Traits) (options []Option, usual int) {
	options, err := Options(len(field))
	if err != nil {
		return nil, 0
	}
	options = slices.DeleteFunc(options, func(o Option) bool { return o.Rare })
	if !slices.ContainsFunc(field, func(entry *event.Entry) bool { return entry.Grade == 0 }) {
		return slices.Insert(options, 0, paired(swiss.McMahonName, len(field))), 0
	}
	return options, usualOption(len(field), traits, options)
}

// Listed returns the option that obeys the groups or the lines of a list of entries, if it has any.
func Listed(e *event.Event) (Option, bool) {
	plan := stages.AsListed(e, system.Plan{})
	entries := 0
	for i := range e.Entries {
		if !e.Entries[i].Withdrawn {
			entries++
		}
	}
	if plan.System == event.Unstated || entries < 2 {
		return Option{}, false
	}
	o := knockoutOf(entries)
	if groups := plan.Count(roundrobin.GroupCount); groups > 0 {
		o = groupsAndKnockout(entries, groups)
	}
	o.Name = phrase.New("bowl.as_listed", "groups", plan.Count(roundrobin.GroupCount))
	return o, true
}

// usualOption is the one that a sport's organisers would most often take: all play all
// in a small field, and otherwise groups of four or, in chess, a Swiss.
func usualOption(entries int, traits *sport.Traits, options []Option) int {
	return max(0, slices.IndexFunc(options, func(o Option) bool {
		switch {
		case entries <= maxInOneGroup, entries <= maxInLeague && !traits.SmallGroups:
			return o.Plan().Count(system.Cycles) == 1
		case traits.Swiss:
			return o.Plan().Has(swiss.Rounds)
		}
		return o.Plan().Count(roundrobin.GroupCount) == ceil(entries, 4)
	}))
}

// IsAlike reports whether two plans are the same piece of advice, whatever their finer options.
func IsAlike(a, b system.Plan) bool {
	shape := func(p system.Plan) [10]any {
		return [...]any{
			p.System, max(p.Count(system.Cycles), 1), p.Count(roundrobin.GroupCount), p.Count(system.Games),
			p.Count(system.Advance), p.Count(system.Best), p.Text(bracket.Consolation) == bracket.FirstRoundLosers, p.Count(split.Upper),
			bracket.CountOf(p), p.Count(bracket.Qualifiers),
		}
	}
	return shape(a) == shape(b)
}
