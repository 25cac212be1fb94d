package prospects

import (
	"slices"

	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/outlook"
)

type sentence struct {
	Text  string   `json:"text"`
	Cases []string `json:"cases,omitzero"`
}

// Needs returns a row for each result of an entry's next match. Its counts are
// empty if the other matches are too many.
func Needs(o *outlook.Outlook, needs *outlook.Needs, word func(phrase.Phrase) string) records.Table {
	var sentences []sentence
	for _, s := range needs.Sentences {
		sentences = append(sentences, sentence{word(s.Says), words(s.Cases, word)})
	}
	var rows [][]any
	for _, row := range needs.Rows {
		counts := make([]any, 4)
		if c := row.Counts; c != nil {
			counts = []any{c.Yes, c.Tied, c.No, c.Margins}
		}
		rows = append(rows, slices.Concat([]any{records.Verbatim(row.Own)}, counts, []any{string(row.Enough), o.Final}))
	}
	return records.Table{
		Columns: []string{"own", "yes", "tied", "no", "margins", "enough", "final"},
		Rows:    slices.Values(rows),
		Fields: []records.Field{
			bases([]Answers{{Outlook: o}}, word),
			{Name: "name", Value: o.Report.Event.Entry(needs.Entry).Name},
			{Name: "top", Value: needs.Top},
			{Name: "sentences", Value: sentences},
		},
	}
}
