// Package records writes rows of data for programs and spreadsheets.
package records

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"
)

// A Table is rows under named columns. Rows are written as they are yielded,
// so a table need not fit in memory.
//
// A cell is nil (empty), a bool, a number, a [Verbatim], or a string, which is
// taken to be a user's text.
type Table struct {
	Columns []string
	Rows    iter.Seq[[]any]
	Fields  []Field // what JSON holds beside the rows
}

// A Field is a named value that describes a whole table, such as its seed.
type Field struct {
	Name  string
	Value any
}

// Verbatim is text in Drawhall's own notation, such as the result "+/-", which
// is written without a guard.
type Verbatim string

// WriteCSV writes t with a header row.
func WriteCSV(w io.Writer, t Table) error {
	out := csv.NewWriter(w)
	record := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		record[i] = Guard(column)
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for row := range t.Rows {
		for i, cell := range row {
			switch cell := cell.(type) {
			case nil:
				record[i] = ""
			case string:
				record[i] = Guard(cell)
			case fmt.Stringer:
				record[i] = cell.String()
			default:
				record[i] = fmt.Sprint(cell)
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// Guard puts an apostrophe before text that a spreadsheet would run as a
// formula. [Unguard] restores any text.
func Guard(text string) string {
	if isFormula(text) {
		return "'" + text
	}
	return text
}

// Unguard undoes [Guard].
func Unguard(text string) string {
	if isFormula(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

// isFormula looks past apostrophes, so that "'=A" gains one and loses it again.
func isFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "'"), "=+-@") == 0
}

// WriteJSON writes t as one object: its fields, then "rows", an object a line.
func WriteJSON(w io.Writer, t Table) error {
	out := jsonWriter{w: w}
	out.text("{\n")
	for _, field := range t.Fields {
		out.text("  ")
		out.member(field.Name, field.Value)
		out.text(",\n")
	}
	out.text(`  "rows": [`)
	separator := ""
	for row := range t.Rows {
		out.text(separator + "\n    {")
		for i, cell := range row {
			if i > 0 {
				out.text(", ")
			}
			out.member(t.Columns[i], cell)
		}
		out.text("}")
		if out.err != nil {
			break
		}
		separator = ","
	}
	out.text("\n  ]\n}\n")
	return out.err
}

// A jsonWriter keeps members in their order, and stops at its first error.
type jsonWriter struct {
	w   io.Writer
	err error
}

func (j *jsonWriter) text(s string) {
	if j.err == nil {
		_, j.err = io.WriteString(j.w, s)
	}
}

func (j *jsonWriter) member(name string, value any) {
	j.value(name)
	j.text(": ")
	j.value(value)
}

func (j *jsonWriter) value(v any) {
	data, err := json.Marshal(v)
	if j.err == nil {
		j.err = err
	}
	j.text(string(data))
}
