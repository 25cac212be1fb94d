package scoring

import (
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A Fixture is a match as a pad was offered it. With it, taps can be replayed
// whatever has become of the match since.
type Fixture struct {
	tournament.MatchID
	Entries [2]event.EntryID
	scoresheet.Rules
	Doubles bool
}

// fixtureOf returns a match as a pad would score it, if its sport has a pad
// and its sides are known.
func fixtureOf(v *desk.View, id tournament.MatchID) (_ Fixture, ok bool) {
	e, m := v.Find(id)
	if m == nil || e.IsOfTeams() && m.Parent == 0 || slices.Contains(m.Sides[:], event.Nobody) {
		return Fixture{}, false
	}
	rules, ok := scoresheet.RulesOf(e.Notation(m))
	doubles := len(e.PeopleOn(m, event.Home)) == 2 && len(e.PeopleOn(m, event.Away)) == 2
	return Fixture{id, m.Sides, rules, doubles && e.Notation(m).Traits().Pairs}, ok
}

func (f Fixture) fits(v *desk.View) bool {
	now, ok := fixtureOf(v, f.MatchID)
	return ok && now == f
}

// calledTo returns the court to which a match was called, if it was.
func calledTo(v *desk.View, id tournament.MatchID) string {
	if call := v.Hall.Call(id); !call.Called.IsZero() {
		return call.Court
	}
	return ""
}

// Players names a fixture's players by side and slot: "?" where it has none.
func (f Fixture) Players(v *desk.View) (players [2][]string) {
	e, m := v.Event(f.Event), new(event.Match)
	if _, found := v.Find(f.MatchID); found != nil && found.Sides == f.Entries {
		m = found
	}
	for side, id := range f.Entries {
		switch {
		case len(m.Players[side]) > 0:
			players[side] = []string{"?", "?"}
			for slot, p := range e.PlayersOf(m, event.Side(side)) {
				players[side][slot] = p.Name
			}
		case e == nil || !e.HasEntry(id):
			players[side] = []string{"?", "?"}
		case f.Doubles && len(e.Entry(id).People) == 2:
			players[side] = []string{e.Entry(id).People[0].Name, e.Entry(id).People[1].Name}
		default:
			players[side] = []string{e.Entry(id).Name, "?"}
		}
		if !f.Doubles {
			players[side] = players[side][:1]
		}
	}
	return players
}
