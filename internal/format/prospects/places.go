// Package prospects puts an outlook's answers into the shapes that programs
// read, the same on the command line and in the API, and reads what-ifs.
package prospects

import (
	"math"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/outlook"
)

// Basis is what the answers about a stage rest on.
type Basis struct {
	Event       string   `json:"event,omitzero"`
	Stage       int      `json:"stage"`
	Final       bool     `json:"final" doc:"False if fixtures are unknown, so that the places are not final ones."`
	Assumptions []string `json:"assumptions"`
}

// BasisOf returns an outlook's basis.
func BasisOf(o *outlook.Outlook, word func(phrase.Phrase) string) Basis {
	return Basis{o.Report.Event.Name, o.Report.Stage, o.Final, words(o.Assumptions, word)}
}

func words(phrases []phrase.Phrase, word func(phrase.Phrase) string) []string {
	texts := make([]string, len(phrases))
	for i, p := range phrases {
		texts[i] = word(p)
	}
	return texts
}

// Places are the prospects of a stage's entries.
type Places struct {
	Basis
	Forecast *Sampling  `json:"forecast,omitzero"`
	Rows     []Prospect `json:"rows"`
}

// Sampling says how the chances were found.
type Sampling struct {
	Model outlook.Model `json:"model"`
	Runs  int           `json:"runs"`
	Seed  uint64        `json:"seed"`
	Error float64       `json:"error" doc:"In 19 forecasts of 20, a chance is within this of the model's own."`
	Notes []string      `json:"notes"`
}

// A Prospect is where an entry can still finish.
type Prospect struct {
	Group      string          `json:"group,omitzero"`
	Rank       int             `json:"rank" doc:"In the table as it stands."`
	Name       string          `json:"name"`
	Points     event.Points    `json:"points"`
	Best       *int            `json:"best" doc:"Null unless it is proved."`
	Worst      *int            `json:"worst" doc:"Null unless it is proved."`
	Proved     bool            `json:"proved"`
	BestRange  [2]int          `json:"best_range" doc:"The best place is between these."`
	WorstRange [2]int          `json:"worst_range" doc:"The worst place is between these."`
	Verdict    outlook.Verdict `json:"verdict,omitzero"`
	Chances    []float64       `json:"chances,omitzero" doc:"Of each place from the first. 0 and 1 are proved."`
}

// PlacesOf joins an outlook's tables and, unless it is nil, their forecast.
func PlacesOf(o *outlook.Outlook, tables []outlook.Table, f *outlook.Forecast, word func(phrase.Phrase) string) Places {
	places := Places{Basis: BasisOf(o, word), Rows: []Prospect{}}
	if f != nil {
		places.Forecast = &Sampling{f.Model, f.Runs, f.Seed, rounded(f.Error), words(f.Notes, word)}
	}
	for t, table := range tables {
		for i, p := range table.Prospects {
			standing := o.Report.Tables[t].Rows[i]
			row := Prospect{Group: table.Group, Rank: standing.Rank, Name: o.Report.Event.Entry(p.Entry).Name, Points: standing.Points, Proved: p.Proved(), Verdict: p.Verdict}
			row.Best, row.BestRange = limit(p.Best)
			row.Worst, row.WorstRange = limit(p.Worst)
			for place := 1; f != nil && place <= table.Last(); place++ {
				row.Chances = append(row.Chances, rounded(f.Chance(p.Entry, place, place).Share))
			}
			places.Rows = append(places.Rows, row)
		}
	}
	return places
}

func limit(l outlook.Limit) (exact *int, between [2]int) {
	if between[0], between[1] = l.Range(); l.Proved() {
		exact = &l.Reached
	}
	return exact, between
}

// rounded keeps six decimals, and never rounds to 0 or 1.
func rounded(share float64) float64 {
	const unit = 1e6
	if share == 0 || share == 1 {
		return share
	}
	return min(max(math.Round(share*unit), 1), unit-1) / unit
}

// PlaceRecords returns a row for each entry of some stages.
func PlaceRecords(stages []Places) records.Table {
	named, grouped, chances := false, false, 0
	for _, s := range stages {
		for _, p := range s.Rows {
			named, grouped, chances = named || s.Event != "", grouped || p.Group != "", max(chances, len(p.Chances))
		}
	}
	table := records.Table{Columns: []string{
		"name", "best", "worst", "proved", "verdict", "rank", "points", "best_from", "best_to", "worst_from", "worst_to", "final",
	}}
	if grouped {
		table.Columns = append(table.Columns, "group")
	}
	if named {
		table.Columns = append(table.Columns, "event")
	}
	for place := range chances {
		table.Columns = append(table.Columns, "chance_"+strconv.Itoa(place+1))
	}
	table.Rows = func(yield func([]any) bool) {
		for _, s := range stages {
			for _, p := range s.Rows {
				row := []any{p.Name, cell(p.Best), cell(p.Worst), p.Proved, string(p.Verdict), p.Rank, p.Points, p.BestRange[0], p.BestRange[1], p.WorstRange[0], p.WorstRange[1], s.Final}
				if grouped {
					row = append(row, p.Group)
				}
				if named {
					row = append(row, s.Event)
				}
				for _, chance := range slices.Concat(p.Chances, make([]float64, chances-len(p.Chances))) {
					row = append(row, records.Verbatim(strconv.FormatFloat(chance, 'f', -1, 64)))
				}
				if !yield(row) {
					return
				}
			}
		}
	}
	return table
}

func cell[T any](value *T) any {
	if value == nil {
		return nil
	}
	return *value
}
