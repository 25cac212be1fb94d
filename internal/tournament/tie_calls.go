package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// In a sport that has a pad, the hall calls each rubber of a tie by itself. In any other,
// such as chess, all boards start together, and the tie is one match.

// CallsRubbers reports whether a match goes to the courts rubber by rubber.
func (e *Event) CallsRubbers(m *event.Match) bool {
	return len(m.Rubbers) > 0 && e.Rules.Book.Notation.Traits().Pad
}

// MatchOrRubber is like [Event.Match], and also finds a rubber, as a copy with its tie's setting.
func (e *Event) MatchOrRubber(number int) *event.Match {
	if m := e.Match(number); m != nil {
		return m
	}
	if tie, index := e.FindRubber(number); tie != nil {
		return new(wholeRubber(tie, index))
	}
	return nil
}

// wholeRubber has all by which a match gets its format, its turn and its court.
func wholeRubber(tie *event.Match, index int) event.Match {
	rubber := tie.Rubber(index)
	rubber.ID, rubber.Node, rubber.Extra, rubber.Place = tie.ID, tie.Node, tie.Extra, tie.Place
	rubber.Date, rubber.Time, rubber.Court = tie.Date, tie.Time, tie.Court
	if tie.Leg() > 0 { // a rubber is no leg, and has no aggregate
		node := *tie.Node
		node.Leg = 0
		rubber.Node = &node
	}
	return rubber
}

// isDead reports whether a match is a rubber that will not be played, because its tie is won.
func (e *Event) isDead(m *event.Match) bool {
	if m.Parent == 0 {
		return false
	}
	tie, index := e.FindRubber(m.Number)
	return e.StateOf(tie).Dead[index]
}

// lacksPlayers reports whether a team that has a squad has named nobody for a rubber, as far as all can see.
func (e *Event) lacksPlayers(rubber *event.Match) bool {
	for side, team := range rubber.Sides {
		if rubber.Parent != 0 && team != event.Nobody && len(e.Entry(team).Squad) > 0 && len(rubber.Players[side]) == 0 {
			return true
		}
	}
	return false
}

// byRubbers returns the tournament's events, as the planner takes them, with rubbers in place of their ties.
func (t *Tournament) byRubbers(events []*event.Event) []*event.Event {
	events = slices.Clone(events)
	for at, e := range t.Events {
		if !e.IsOfTeams() {
			continue
		}
		split := *events[at]
		split.Matches = nil
		for i := range events[at].Matches {
			split.Matches = append(split.Matches, t.OnCourts(e, &events[at].Matches[i])...)
		}
		events[at] = &split
	}
	return events
}

// OnCourts returns what takes a court for a match: itself, or its rubbers. A dead one is
// left out, unless it is being played.
func (t *Tournament) OnCourts(e *Event, m *event.Match) []event.Match {
	if !e.CallsRubbers(m) {
		return []event.Match{*m}
	}
	var rubbers []event.Match
	var open []int
	atOnce, dead := e.Rules.Book.Tie.AtOnce, e.StateOf(m).Dead
	for i := range m.Rubbers {
		rubber := wholeRubber(m, i)
		call := t.Hall.Call(MatchID{e.ID, rubber.Number})
		if dead[i] && !call.IsOnCourt() {
			continue
		}
		if rubber.IsOpen() && !call.Held && call.Ended.IsZero() {
			open = append(open, len(rubbers))
		}
		rubbers = append(rubbers, rubber)
	}
	// Those in play come first, so that one which was called out of turn counts too.
	isWaiting := func(at int) int { return oneIf(t.Hall.Call(MatchID{e.ID, rubbers[at].Number}).Called.IsZero()) }
	slices.SortStableFunc(open, func(a, b int) int { return isWaiting(a) - isWaiting(b) })
	for turn := atOnce; atOnce > 0 && turn < len(open); turn++ {
		rubbers[open[turn]].Follows = rubbers[open[turn-atOnce]].Number
	}
	return rubbers
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// CallOf is like [Hall.Call]. A tie that goes rubber by rubber is on court from its first call to its result.
func (h *Hall) CallOf(id EventID, m *event.Match) CourtCall {
	whole := h.Call(MatchID{id, m.Number})
	for _, rubber := range m.Rubbers {
		call := h.Call(MatchID{id, rubber.Number})
		if !call.Called.IsZero() && (whole.Called.IsZero() || call.IsOnCourt()) {
			whole.Court, whole.Called, whole.Started = call.Court, call.Called, call.Started
		}
		if m.Result.IsFinal() {
			whole.Ended = latest(whole.Ended, call.Ended)
		}
	}
	return whole
}

// resultOf returns the result that a fact sets, if it is of something that takes a court.
func (d *decision) resultOf(fact Fact) (resultSet, bool) {
	switch f := fact.(type) {
	case resultSet:
		e, m := d.Find(MatchID{f.Event, f.Match})
		return f, m == nil || !e.CallsRubbers(m)
	case rubberSet:
		e, tie := d.Find(MatchID{f.Event, f.Match})
		return resultSet{Event: f.Event, Match: f.Rubber, Result: f.Result, Was: f.Was}, tie != nil && e.CallsRubbers(tie)
	}
	return resultSet{}, false
}
