// Package prospects turns an outlook's answers into rows for programs, and reads
// what-ifs.
package prospects

import (
	"math"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/outlook"
)

// Answers are an outlook, and what has been asked of it.
type Answers struct {
	*outlook.Outlook
	Tables   []outlook.Table
	Forecast *outlook.Forecast // may be nil
}

// A basis is what the answers about a stage rest on.
type basis struct {
	Event       string    `json:"event,omitzero"`
	Stage       int       `json:"stage"`
	Assumptions []string  `json:"assumptions"`
	Forecast    *sampling `json:"forecast,omitzero"`
}

type sampling struct {
	Model outlook.Model `json:"model"`
	Runs  int           `json:"runs"`
	Seed  uint64        `json:"seed"`
	Error share         `json:"error"`
	Notes []string      `json:"notes"`
}

func bases(all []Answers, word func(phrase.Phrase) string) records.Field {
	bases := make([]basis, len(all))
	for i, a := range all {
		bases[i] = basis{Event: a.Report.Event.Name, Stage: a.Report.Stage, Assumptions: words(a.Assumptions, word)}
		if f := a.Forecast; f != nil {
			bases[i].Forecast = &sampling{f.Model, f.Runs, f.Seed, shareOf(f.Error), words(f.Notes, word)}
		}
	}
	return records.Field{Name: "stages", Value: bases}
}

func words(phrases []phrase.Phrase, word func(phrase.Phrase) string) (texts []string) {
	for _, p := range phrases {
		texts = append(texts, word(p))
	}
	return texts
}

// A share is a number from 0 to 1, with six decimals at most.
type share float64

// shareOf never rounds to 0 or 1.
func shareOf(exact float64) share {
	const unit = 1e6
	if exact == 0 || exact == 1 {
		return share(exact)
	}
	return share(min(max(math.Round(exact*unit), 1), unit-1) / unit)
}

func (s share) String() string { return strconv.FormatFloat(float64(s), 'f', -1, 64) }

// Places returns a row for each entry. A limit that is not proved is left empty,
// so that no program takes it for exact; its range is always given.
func Places(all []Answers, word func(phrase.Phrase) string) records.Table {
	columns := []string{"event", "group", "name", "best", "worst", "proved", "verdict", "rank", "points", "best_from", "best_to", "worst_from", "worst_to", "final"}
	named, grouped, chances := false, false, 0
	for _, a := range all {
		for _, table := range a.Tables {
			named, grouped = named || a.Report.Event.Name != "", grouped || table.Group != ""
			if a.Forecast != nil {
				chances = max(chances, table.Last())
			}
		}
	}
	for place := range chances {
		columns = append(columns, "chance_"+strconv.Itoa(place+1))
	}
	return records.Table{Columns: leading(columns, named, grouped), Fields: []records.Field{bases(all, word)}, Rows: func(yield func([]any) bool) {
		for _, a := range all {
			for t, table := range a.Tables {
				for seat := range table.Prospects {
					if !yield(leading(a.row(t, seat, chances), named, grouped)) {
						return
					}
				}
			}
		}
	}}
}

// leading keeps the first two cells, of the event and the group, only if they are wanted.
func leading[T any](cells []T, event, group bool) []T {
	if !group {
		cells = slices.Delete(cells, 1, 2)
	}
	if !event {
		cells = cells[1:]
	}
	return cells
}

func (a *Answers) row(table, seat, chances int) []any {
	e, p, standing := a.Report.Event, &a.Tables[table].Prospects[seat], &a.Report.Tables[table].Rows[seat]
	row := []any{e.Name, a.Tables[table].Group, e.Entry(p.Entry).Name, exact(p.Best), exact(p.Worst),
		p.Proved(), string(p.Verdict), standing.Rank, standing.Points}
	for _, limit := range [...]outlook.Limit{p.Best, p.Worst} {
		from, to := limit.Range()
		row = append(row, from, to)
	}
	row = append(row, a.Final)
	for place := 1; place <= chances; place++ {
		row = append(row, shareOf(a.Forecast.Chance(p.Entry, place, place).Share))
	}
	return row
}

func exact(limit outlook.Limit) any {
	if !limit.Proved() {
		return nil
	}
	return limit.Reached
}
