package cli

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/notation"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// records returns all tables as one. A column stands if any row has it, since
// the events of one file may differ in their systems and so in their tie-breaks.
func (v *standingsView) records() records.Table {
	var gathered records.Gatherer
	gathered.Order("event", "group", "rank", "number", "name")
	for _, report := range v.reports {
		for t := range report.Tables {
			table := &report.Tables[t]
			var cross standings.Crosstable
			if v.crosstable {
				cross = report.Crosstable(table, v.book.Notation)
			}
			for i, row := range table.Rows {
				gathered.Next()
				v.identify(&gathered, report, row)
				for at, column := range cross.Columns {
					gathered.Set(column, records.Verbatim(strings.ReplaceAll(cross.Cells[i][at], "½", "0.5")))
				}
				v.measure(&gathered, report, row)
				v.measureOutcome(&gathered, v.outcomes[report], row)
			}
		}
	}
	return gathered.Table()
}

func (v *standingsView) identify(g *records.Gatherer, report *standings.Report, row standings.Row) {
	entry := report.Event.Entry(row.Entry)
	if report.Event.Name != "" {
		g.Set("event", report.Event.Name)
	}
	if row.Group != "" {
		g.Set("group", row.Group)
	}
	if g.Set("rank", nil); row.Rank > 0 {
		g.Set("rank", row.Rank)
	}
	if entry.Number > 0 {
		g.Set("number", entry.Number)
	}
	g.Set("name", entry.Name)
}

func (v *standingsView) measure(g *records.Gatherer, report *standings.Report, row standings.Row) {
	record := row.Record
	g.Set("points", row.Points)
	for i, c := range report.Columns {
		if g.Set(c.Code, nil); row.Figures[i] != standings.None {
			g.Set(c.Code, row.Figures[i])
		}
	}
	g.Set("played", record.Played)
	g.Set("won", record.Won)
	g.Set("drawn", record.Drawn)
	g.Set("lost", record.Lost)
	switch v.book.Notation.Sport {
	case notation.Goals:
		g.Set("goals_for", record.Score[0])
		g.Set("goals_against", record.Score[1])
	case notation.Badminton:
		g.Set("games_for", record.Score[0])
		g.Set("games_against", record.Score[1])
		g.Set("rallies_for", record.Rallies[0])
		g.Set("rallies_against", record.Rallies[1])
	}
	g.Set("decided_by", row.DecidedBy.Code)
	g.Set("awaits", string(row.Awaits))
}

// stageData is what JSON says of the stage that an event's rows are from. Its
// words are English whatever the user's language, as programs expect.
type stageData struct {
	Event     string       `json:"event,omitempty"`
	Stage     int          `json:"stage"`
	System    event.System `json:"system"`
	Inferred  bool         `json:"inferred"`
	TieBreaks []string     `json:"tiebreaks"`
	Notes     []string     `json:"notes,omitempty"`
	Ties      []tieData    `json:"ties,omitempty"`
}

type tieData struct {
	Names []string   `json:"names"`
	Steps []stepData `json:"steps"`
}

type stepData struct {
	Code    string       `json:"code"`
	Verdict string       `json:"verdict"`
	Figures []figureData `json:"figures,omitempty"`
}

type figureData struct {
	Name   string         `json:"name"`
	Values []event.Points `json:"values"`
	Terms  []termData     `json:"terms,omitempty"`
}

type termData struct {
	Round int          `json:"round,omitempty"`
	What  string       `json:"what"`
	Value event.Points `json:"value"`
	Cut   bool         `json:"cut,omitempty"`
}

func (v *standingsView) stagesData() []stageData {
	var stages []stageData
	for _, report := range v.reports {
		stage := stageData{
			Event: report.Event.Name, Stage: report.Stage, System: report.System, Inferred: report.Inferred,
			TieBreaks: rulebook.Codes(report.TieBreaks),
		}
		for _, table := range report.Tables {
			for _, note := range table.Notes {
				stage.Notes = append(stage.Notes, locale.English.Word(note))
			}
			for _, tie := range table.Ties {
				stage.Ties = append(stage.Ties, tieAsData(report.Event, tie))
			}
		}
		stages = append(stages, stage)
	}
	return stages
}

func tieAsData(e *event.Event, tie standings.Tie) tieData {
	data := tieData{Names: e.Names(tie.Entries), Steps: []stepData{}}
	for _, step := range tie.Steps {
		s := stepData{Code: step.Criterion.Code, Verdict: locale.English.Word(step.Verdict)}
		if step.MiniTable != nil {
			for _, row := range step.MiniTable.Rows {
				s.Figures = append(s.Figures, figureData{Name: e.Entry(row.Entry).Name, Values: row.Figures})
			}
		}
		for _, w := range step.Workings {
			figure := figureData{Name: e.Entry(w.Entry).Name}
			figure.Values = slices.DeleteFunc([]event.Points{w.Figure}, func(p event.Points) bool { return p == standings.None })
			for _, line := range w.Lines {
				figure.Terms = append(figure.Terms, termData{line.Round, locale.English.Word(line.What), line.Value, line.Cut})
			}
			s.Figures = append(s.Figures, figure)
		}
		data.Steps = append(data.Steps, s)
	}
	return data
}
