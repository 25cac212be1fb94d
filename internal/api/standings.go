package api

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

func standingsRoutes() []route {
	return []route{
		{"GET " + eventPath + "/standings", "getStandings", readers, "Read a stage's tables, and the reason for each place", answers(getStandings)},
		{"POST " + eventPath + "/adjustments", "adjust", owner, "Deduct or add points, with a reason", answers(adjust(false))},
		{"POST " + eventPath + "/adjustments/undo", "undoAdjustment", owner,
			"Remove an adjustment. The body is the adjustment, as its event lists it.", answers(adjust(true))},
		{"POST " + eventPath + "/facts", "setFacts", owner, "Supply lots, cards or another fact that a tie-break asks for", answers(setFacts)},
		{"POST " + eventPath + "/lots", "drawLots", owner, "Order tied entries by lot. The seed goes on record.", answers(drawLots)},
	}
}

type standingsView struct {
	Stage     int      `json:"stage"`
	System    string   `json:"system"`
	TieBreaks []string `json:"tiebreaks" doc:"Their codes, in order."`
	Lines     lines    `json:"lines,omitzero" doc:"What follows from a place, by the rules or else by the draw."`
	Tables    []table  `json:"tables" doc:"One for each group or half; none before the draw."`
	Teams     []team   `json:"teams,omitzero" doc:"The two sides of a match or a Scheveningen."`
	Warnings  []remark `json:"warnings"`
}

type lines struct {
	Advance   int `json:"advance,omitzero" doc:"So many go on from each table."`
	Best      int `json:"best,omitzero" doc:"And so many of those in the next place."`
	Promoted  int `json:"promoted,omitzero"`
	Relegated int `json:"relegated,omitzero"`
}

type team struct {
	Name    string          `json:"name"`
	Entries []event.EntryID `json:"entries"`
	Points  event.Points    `json:"points"`
}

type table struct {
	Group    string   `json:"group,omitzero"`
	Finished bool     `json:"finished"`
	Rows     []row    `json:"rows"`
	Notes    []string `json:"notes"`
	Ties     []tie    `json:"ties,omitzero" doc:"With explain: how entries that are level on points were ordered."`
}

type row struct {
	Entry     event.EntryID `json:"entry"`
	Name      string        `json:"name"`
	Category  string        `json:"category,omitzero"`
	Rank      int           `json:"rank,omitzero" doc:"None if its results are struck out."`
	Shared    bool          `json:"shared"`
	Withdrawn bool          `json:"withdrawn,omitzero"`
	Points    event.Points  `json:"points"`
	Played    int           `json:"played"`
	Won       int           `json:"won"`
	Drawn     int           `json:"drawn"`
	Lost      int           `json:"lost"`
	Score     *[2]int       `json:"score,omitzero" doc:"Goals or games, for and against."`
	Rallies   *[2]int       `json:"rallies,omitzero" doc:"Badminton: for and against."`

	Secondary *event.Points `json:"secondary_points,omitzero" doc:"Of a team: its game points or, if those order the table, its match points."`

	Figures   map[string]event.Points `json:"figures" doc:"By the code of each tie-break that has a value here."`
	DecidedBy string                  `json:"decided_by,omitzero" doc:"The tie-break that last told it from an entry on the same points."`
	Awaits    string                  `json:"awaits,omitzero" doc:"The fact that would settle a shared rank."`
	Reached   string                  `json:"reached,omitzero" doc:"In a knockout: how far it has come, in words."`
	Cross     map[string]string       `json:"cross,omitzero" doc:"With crosstable: its cells, by column."`
}

func getStandings(c *call, in *struct {
	InEvent
	Stage      int  `query:"stage" minimum:"1" doc:"By default the one being played."`
	AfterRound int  `query:"after_round" minimum:"1"`
	Across     int  `query:"across" minimum:"1" doc:"Compare the entries that took this place in their groups."`
	Explain    bool `query:"explain"`
	Crosstable bool `query:"crosstable"`
	Begun      bool `query:"begun" doc:"As on the pages: a round of a Swiss, with its byes, counts only once one of its games is played."`
}) (standingsView, error) {
	view := standingsView{TieBreaks: []string{}, Tables: []table{}, Warnings: []remark{}}
	e, err := c.view.FindEvent(in.Event)
	if err != nil || len(e.Stages) == 0 {
		return view, err
	}
	rank := stages.Rank
	if in.Begun {
		rank = report.Standings
	}
	o, err := rank(e.Event, &e.Rules.Book, standings.Options{
		Stage: in.Stage, AfterRound: in.AfterRound, Across: in.Across, Show: e.Rules.Show, Explain: in.Explain,
	})
	if err != nil {
		return view, err
	}
	view.Stage, view.System, view.Warnings = o.Stage, string(o.System), c.remarks(o.Warnings)
	view.TieBreaks = append(view.TieBreaks, rulebook.Codes(o.TieBreaks)...)
	if o.Traits().HasTable() {
		view.Lines = lines(e.Rules.Book.LinesOf(o.Event, o.Stage))
	}
	for i := range o.Tables {
		view.Tables = append(view.Tables, c.tableOf(o, &o.Tables[i], e.Rules.Book.Notation, in.Crosstable && in.Across == 0))
	}
	if o.Contest != nil {
		for _, s := range o.Contest.Sides {
			view.Teams = append(view.Teams, team{s.Name, s.Entries, s.Points})
		}
	}
	return view, nil
}

func (c *call) tableOf(o *system.Outcome, t *standings.Table, n sport.Notation, withCrosstable bool) table {
	view := table{Group: t.Group, Finished: t.Finished, Notes: each(t.Notes, c.language.Word)}
	view.Rows = each(t.Rows, func(r standings.Row) row { return c.rowOf(o, r, n.Traits()) })
	for _, t := range t.Ties {
		view.Ties = append(view.Ties, c.tieOf(t))
	}
	if withCrosstable {
		cross := o.Crosstable(t, n)
		for i, cells := range cross.Cells {
			view.Rows[i].Cross = map[string]string{}
			for at, column := range cross.Columns {
				view.Rows[i].Cross[column] = cells[at]
			}
		}
	}
	return view
}

func (c *call) rowOf(o *system.Outcome, r standings.Row, traits *sport.Traits) row {
	entry, record := o.Event.Entry(r.Entry), r.Record
	view := row{
		Entry: r.Entry, Name: entry.Name, Category: entry.Category, Rank: r.Rank, Shared: r.Shared, Withdrawn: entry.Withdrawn, Points: r.Points,
		Played: record.Played, Won: record.Won, Drawn: record.Drawn, Lost: record.Lost,
		Figures: map[string]event.Points{}, DecidedBy: r.DecidedBy.Code, Awaits: string(r.Awaits), Reached: c.language.Word(o.Reached[r.Entry]),
	}
	for i, column := range o.Columns {
		if r.Figures[i] != standings.None {
			view.Figures[column.Code] = r.Figures[i]
		}
	}
	if o.Tie != nil {
		view.Secondary = &r.Secondary
	}
	if traits.HasScore() {
		view.Score = &record.Score
	}
	if traits.Sets {
		view.Rallies = &record.Rallies
	}
	return view
}
