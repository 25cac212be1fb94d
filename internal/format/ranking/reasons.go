package ranking

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// Reasons are what JSON says of the stage that an event's rows are from.
type Reasons struct {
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

// Reasons returns how the standings came about, for programs.
func (s Standings) Reasons(english Words) Reasons {
	reasons := Reasons{Event: s.Event.Name, Stage: s.Stage, System: s.System, Inferred: s.Inferred, TieBreaks: rulebook.Codes(s.TieBreaks)}
	for _, table := range s.Tables {
		for _, note := range table.Notes {
			reasons.Notes = append(reasons.Notes, english(note))
		}
		for _, tie := range table.Ties {
			reasons.Ties = append(reasons.Ties, tieAsData(s.Event, tie, english))
		}
	}
	return reasons
}

func tieAsData(e *event.Event, tie standings.Tie, english Words) tieData {
	data := tieData{Names: e.Names(tie.Entries), Steps: []stepData{}}
	for _, step := range tie.Steps {
		s := stepData{Code: step.Criterion.Code, Verdict: english(step.Verdict)}
		if step.MiniTable != nil {
			for _, row := range step.MiniTable.Rows {
				s.Figures = append(s.Figures, figureData{Name: e.Entry(row.Entry).Name, Values: row.Figures})
			}
		}
		for _, w := range step.Workings {
			figure := figureData{Name: e.Entry(w.Entry).Name}
			figure.Values = slices.DeleteFunc([]event.Points{w.Figure}, func(p event.Points) bool { return p == standings.None })
			for _, line := range w.Lines {
				figure.Terms = append(figure.Terms, termData{line.Round, english(line.What), line.Value, line.Cut})
			}
			s.Figures = append(s.Figures, figure)
		}
		data.Steps = append(data.Steps, s)
	}
	return data
}
