package advice

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
)

// maxInLongBracket is the largest field for which losers play on, or rounds have two legs.
const maxInLongBracket = 256

// otherBrackets returns those beyond a plain knockout that suit so many entries.
func otherBrackets(entries int) []Option {
	if entries < bracket.PageSize || entries > maxInLongBracket {
		return nil
	}
	plain := system.Plan{System: bracket.Name}
	options := []Option{
		counted(phrase.New("advice.double_elimination"), system.Plan{System: bracket.DoubleName}, entries),
		counted(phrase.New("advice.all_places"), plain.With(bracket.DownTo, system.AllPlaces), entries),
		counted(phrase.New("advice.two_legs"), plain.With(bracket.Legs, 2), entries),
	}
	if entries > bracket.PageSize && entries <= maxInTwoCycles {
		table := roundRobin(entries, 1)
		page := counted(phrase.New("advice.page"), system.Plan{System: bracket.PageName}, bracket.PageSize)
		page.Plans = slices.Concat(table.Plans, page.Plans)
		page.Rounds = slices.Concat(table.Rounds, page.Rounds)
		page.Least, page.Most = table.Least, table.Most+page.Most
		options = append(options, page)
	}
	return options
}

// counted draws a bracket to count its matches, since its byes reach far beyond the first round.
// A second final counts, as it does in a plan.
func counted(name phrase.Phrase, plan system.Plan, entries int) Option {
	e := new(event.Event)
	for range entries {
		e.Enter(event.Entry{})
	}
	o := Option{Name: name, Plans: []system.Plan{plan}, Rare: true, Least: entries}
	draw, err := stages.Next(e, nil, plan.With(system.Ahead, true), lot.New(1))
	if err != nil {
		panic(err) // any field of these sizes can be drawn
	}
	matches := slices.DeleteFunc(draw.Matches, func(m event.Match) bool { return m.IsBye() })
	slices.SortStableFunc(matches, func(a, b event.Match) int { return a.Round - b.Round })

	played := map[knockout.Side][2]int{} // the fewest and the most, by each side's latest match
	for i, m := range matches {
		if i == 0 || m.Round != matches[i-1].Round {
			o.Rounds = append(o.Rounds, 0)
		}
		o.Rounds[len(o.Rounds)-1]++
		sides := knockout.SidesOf(&m)
		home, away := played[sides[event.Home]], played[sides[event.Away]]
		after := [2]int{min(home[0], away[0]) + 1, max(home[1], away[1]) + 1}
		if m.Leg() == 1 {
			played[sides[event.Home]], played[sides[event.Away]] = after, after
			continue
		}
		delete(played, sides[event.Home])
		delete(played, sides[event.Away])
		played[knockout.Side{Feed: event.Feed{Kind: event.WinnerOf, Match: m.ID}}] = after
		played[knockout.Side{Feed: event.Feed{Kind: event.LoserOf, Match: m.ID}}] = after
	}
	for _, count := range played {
		o.Least, o.Most = min(o.Least, count[0]), max(o.Most, count[1])
	}
	return o
}
