package prospects

import (
	"slices"

	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/outlook"
)

// Needs are what an entry needs for a place.
type Needs struct {
	Basis
	Name      string     `json:"name"`
	Top       int        `json:"top"`
	Proved    bool       `json:"proved"`
	Sentences []Sentence `json:"sentences"`
	Rows      []Own      `json:"rows"`
}

// A Sentence may end in a list of cases, of which any one will do.
type Sentence struct {
	Text  string   `json:"text"`
	Cases []string `json:"cases,omitzero"`
}

// Own is what follows from one result of the entry's next match. The counts are
// of the combinations of all other results, and null if those are too many.
type Own struct {
	Own     string         `json:"own" doc:"win, draw or loss; in badminton the games. Empty if the entry has no match left."`
	Yes     *int64         `json:"yes"`
	Tied    *int64         `json:"tied" doc:"In a tie across the line that the rules leave open."`
	No      *int64         `json:"no"`
	Margins *int64         `json:"margins" doc:"Where the goals or points scored decide."`
	Enough  outlook.Enough `json:"enough" enum:"always,sometimes,never,unproved"`
}

// NeedsOf words an outlook's needs.
func NeedsOf(o *outlook.Outlook, n *outlook.Needs, word func(phrase.Phrase) string) Needs {
	needs := Needs{Basis: BasisOf(o, word), Name: o.Report.Event.Entry(n.Entry).Name, Top: n.Top, Proved: n.Proved}
	for _, s := range n.Sentences {
		sentence := Sentence{Text: word(s.Says)}
		if len(s.Cases) > 0 {
			sentence.Cases = words(s.Cases, word)
		}
		needs.Sentences = append(needs.Sentences, sentence)
	}
	for _, row := range n.Rows {
		own := Own{Own: row.Own, Enough: row.Enough}
		if c := row.Counts; c != nil {
			own.Yes, own.Tied, own.No, own.Margins = &c.Yes, &c.Tied, &c.No, &c.Margins
		}
		needs.Rows = append(needs.Rows, own)
	}
	return needs
}

// Records returns a row for each result of the entry's next match.
func (n Needs) Records() records.Table {
	var rows [][]any
	for _, row := range n.Rows {
		rows = append(rows, []any{records.Verbatim(row.Own), cell(row.Yes), cell(row.Tied), cell(row.No), cell(row.Margins), string(row.Enough), n.Final})
	}
	return records.Table{Columns: []string{"own", "yes", "tied", "no", "margins", "enough", "final"}, Rows: slices.Values(rows)}
}
