package api

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/tournament"
)

func matchRoutes() []route {
	return []route{
		{"GET " + eventPath + "/matches", "listMatches", readers, "List an event's fixtures and results", answers(listMatches)},
		{"GET " + eventPath + "/matches/{match}", "getMatch", readers, "Read a match", answers(getMatch)},
		{"POST " + eventPath + "/matches", "addExtraMatch", owner, "Add a friendly, a decider or a replay. A replay opens the match of the " +
			"draw again, and keeps its first result as an extra match that is annulled.", answers(addExtraMatch)},
		{"DELETE " + eventPath + "/matches/{match}", "removeExtraMatch", owner,
			"Remove an extra match. Removing an annulled one calls its replay off.", answers(removeExtraMatch)},
		{"POST " + eventPath + "/results", "setResults", helpers, "Enter or correct results. Winners move on by themselves. If somebody " +
			"else has changed one of the matches, nothing is stored, and the problem is 'conflict.result'.", answers(setResults)},
		{"POST /tournaments/{tournament}/slots", "setSlots", owner, "Replace the date, time and court of matches, in any events", answers(setSlots)},
		{"POST /tournaments/{tournament}/slots/preview", "planSlots", owner, "Plan the order of play. Nothing is changed: " +
			"post the slots of the answer, with its outlined ones.", answers(planSlots).keyless()},
	}
}

// A Fixture is who meets whom.
type Fixture struct {
	Label string `json:"label,omitzero" doc:"What a sheet calls it, such as QF1."`
	Stage int    `json:"stage"`
	Round int    `json:"round,omitzero"`
	Group string `json:"group,omitzero"`
	Home  side   `json:"home" doc:"In chess, White."`
	Away  *side  `json:"away,omitzero" doc:"None in a bye or a free round."`

	Bracket  int         `json:"bracket,omitzero" doc:"If the stage has several: 1 is the upper bracket, 2 the first lower one, and so on."`
	Leg      int         `json:"leg,omitzero" doc:"1 or 2, in a tie of two legs."`
	Tie      int         `json:"tie,omitzero" doc:"Of a rubber: the id of its tie."`
	Rubber   string      `json:"rubber,omitzero" doc:"Of a rubber: its name."`
	Handicap int         `json:"handicap,omitzero" doc:"McMahon: the stones that the away side is given."`
	Extra    event.Extra `json:"extra,omitzero" doc:"friendly, decider or annulled, for a match that no draw has made; replay, for one that is played again."`
}

type side struct {
	Entry event.EntryID `json:"entry,omitzero" doc:"None while it is not known."`
	Name  string        `json:"name,omitzero"`
	From  string        `json:"from,omitzero" doc:"As on a sheet, in any language: winner of QF1, runner-up of group A."`
}

func fixtureOf(e *event.Event, m *event.Match) Fixture {
	var sides [2]side
	for i, id := range m.Sides {
		sides[i] = (side{Entry: id, From: sheet.WriteFeed(m.Feeds[i])})
		if id != event.Nobody {
			sides[i].Name = e.Entry(id).Name
		}
	}
	f := Fixture{Label: m.ID, Stage: m.Stage, Round: m.Round, Group: m.Group, Leg: m.Leg(), Handicap: m.Handicap, Home: sides[event.Home]}
	f.Extra, f.Tie, f.Rubber = e.ExtraOf(m), m.Parent, m.Name
	if m.Node != nil {
		f.Bracket = m.Node.Bracket
	}
	if !m.IsBye() {
		f.Away = &sides[event.Away]
	}
	return f
}

type matchView struct {
	ID int `json:"id" doc:"Within its event, and never used again."`
	Fixture
	Slot
	Status string   `json:"status" doc:"pending, postponed, adjourned, played, awarded, retired, forfeit, withdrawal, bye or granted-bye."`
	Result string   `json:"result,omitzero" doc:"As on a sheet, home side first."`
	Winner string   `json:"winner,omitzero" doc:"home or away."`
	Score  *[2]int  `json:"score,omitzero" doc:"Goals, or the sets won."`
	Games  [][2]int `json:"games,omitzero" doc:"The score of each set or game. A match tie-break is a set of 1-0."`

	TieBreaks [][2]int `json:"tie_breaks,omitzero" doc:"Tennis and padel: for each set, the points of its tie-break, or 0-0."`

	Aggregate *[2]int `json:"aggregate,omitzero" doc:"Of a second leg: the goals of both legs so far, its own home side first."`
	Through   string  `json:"through,omitzero" doc:"Of a second leg: home or away, whichever has won the tie."`

	TieFields

	ResultRevision int `json:"result_revision" doc:"Send it as seen with a result or a call."`
	SlotRevision   int `json:"slot_revision" doc:"Send it as seen with a new slot."`
}

func matchOf(e *tournament.Event, m *event.Match) matchView {
	status, _ := m.Result.Kind.MarshalText()
	n, revision := e.Notation(m), e.Revision(m.Number)
	view := matchView{
		ID: m.Number, Fixture: fixtureOf(e.Event, m), Slot: Slot{m.Date.String(), m.Time.String(), m.Court},
		Status: string(status), Result: n.Write(m.Result), Games: m.Result.Games, TieBreaks: m.Result.TieBreaks,
		ResultRevision: revision.Result, SlotRevision: revision.Slot, TieFields: tieFieldsOf(e, m),
	}
	if winner, ok := m.Result.Winner(); ok && !m.IsBye() {
		view.Winner = [...]string{"home", "away"}[winner]
	}
	if m.Result.IsFinal() && !m.IsBye() && n.Traits().HasScore() {
		view.Score = &m.Result.Score
	}
	if tie := knockout.TieOf(e.Event, m); tie != nil {
		if n.Traits().Goals && tie.Legs[0].IsFinal() {
			view.Aggregate = &tie.Aggregate
		}
		if winner, ok := tie.Result.Winner(); ok {
			view.Through = [...]string{"home", "away"}[winner]
		}
	}
	return view
}

func listMatches(c *call, in *struct {
	InEvent
	Stage int           `query:"stage"`
	Round int           `query:"round"`
	Entry event.EntryID `query:"entry" doc:"Only the matches of this entry."`
	Open  bool          `query:"open" doc:"Only those that wait for a result."`
	Paging
}) (page[matchView], error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil {
		return page[matchView]{}, err
	}
	var found []*event.Match
	matches := e.AllMatches()
	for i := range matches {
		if m := &matches[i]; (in.Stage == 0 || m.Stage == in.Stage) && (in.Round == 0 || m.Round == in.Round) &&
			(in.Entry == 0 || slices.Contains(m.Sides[:], in.Entry)) && (!in.Open || m.IsOpen()) {
			found = append(found, m)
		}
	}
	return pageOf(found, in.Paging, func(m *event.Match) string { return numbered(m.Number) }, func(m *event.Match) matchView { return matchOf(e, m) })
}

func getMatch(c *call, in *InMatch) (matchView, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil || e.MatchOrRubber(in.Match) == nil {
		return matchView{}, errNotFound
	}
	return matchOf(e, e.MatchOrRubber(in.Match)), nil
}

type newResult struct {
	Match  int    `json:"match"`
	Result string `json:"result" doc:"As on a sheet: 21-15 18-21 21-9, 1-0, 2-2, postponed. Empty opens the match again."`
	Seen   int    `json:"seen,omitzero" doc:"The match's result_revision as you saw it. Without it, the match must have no result yet, and no side of it may have been replaced."`
}

type newResults struct {
	Results []newResult `json:"results"`
}

func setResults(c *call, in *struct {
	InEvent
	Confirmable
	Body newResults
}) (done, error) {
	results := each(in.Body.Results, func(r newResult) tournament.NewResult {
		return tournament.NewResult{Match: r.Match, Text: r.Result, Seen: r.Seen}
	})
	return c.do(tournament.SetResults{Event: in.Event, Results: results})
}
