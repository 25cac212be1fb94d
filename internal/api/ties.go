package api

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

type tie struct {
	Entries []event.EntryID `json:"entries"`
	Text    string          `json:"text"`
	Steps   []tieStep       `json:"steps" doc:"Each tie-break that was tried, on those still level."`
}

type tieStep struct {
	Code     string    `json:"code"`
	Title    string    `json:"title"`
	Rules    []string  `json:"rules" doc:"What is compared."`
	Columns  []string  `json:"columns,omitzero" doc:"Of a table of the matches among them: what each value of a working is."`
	Workings []working `json:"workings"`
	Verdict  string    `json:"verdict"`
}

type working struct {
	Entry  event.EntryID  `json:"entry"`
	Values []event.Points `json:"values" doc:"Its figure, if it has one, or one for each column."`
	Terms  []term         `json:"terms,omitzero"`
	Total  string         `json:"total,omitzero" doc:"How the terms give the figure."`
}

type term struct {
	Round int          `json:"round,omitzero"`
	What  string       `json:"what"`
	Sum   string       `json:"sum,omitzero" doc:"Such as 4.5 × 0.5."`
	Value event.Points `json:"value"`
	Cut   bool         `json:"cut" doc:"It is left out of the figure."`
	Notes []string     `json:"notes"`
}

func (c *call) tieOf(t standings.Tie) tie {
	return tie{t.Entries, c.language.Word(t.Says), each(t.Steps, c.stepOf)}
}

func (c *call) stepOf(s standings.Step) tieStep {
	word := c.language.Word
	step := tieStep{Code: s.Criterion.Code, Title: word(s.Title), Rules: each(s.Rules, word), Verdict: word(s.Verdict)}
	step.Workings = each(s.Workings, func(w standings.Working) working {
		view := working{Entry: w.Entry, Values: []event.Points{}, Total: word(w.Total)}
		if w.Figure != standings.None {
			view.Values = append(view.Values, w.Figure)
		}
		for _, line := range w.Lines {
			view.Terms = append(view.Terms, term{line.Round, word(line.What), line.Sum, line.Value, line.Cut, each(line.Notes, word)})
		}
		return view
	})
	if s.MiniTable != nil {
		step.Columns = each(s.MiniTable.Columns, word)
		step.Workings = each(s.MiniTable.Rows, func(r standings.MiniRow) working { return working{Entry: r.Entry, Values: r.Figures} })
	}
	return step
}
