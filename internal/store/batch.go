package store

import (
	"fmt"
	"strings"
)

// One INSERT takes so many rows, or stops at so many bytes.
const batchRows, batchBytes = 32, 1 << 20

// A batch gathers rows for one INSERT, to spare the trips to a database server.
type batch struct {
	to      *Tx
	table   string
	columns []string
	values  []any
	bytes   int
}

func (b *batch) add(row ...any) error {
	b.values = append(b.values, row...)
	for _, value := range row {
		text, _ := value.(string)
		b.bytes += len(text)
	}
	if len(b.values) < batchRows*len(b.columns) && b.bytes < batchBytes {
		return nil
	}
	return b.flush()
}

func (b *batch) flush() error {
	if len(b.values) == 0 {
		return nil
	}
	var query strings.Builder
	query.WriteString(`INSERT INTO ` + quoted(b.table))
	for i, column := range b.columns {
		query.WriteString(separator(i == 0, ` (`) + quoted(column))
	}
	_, numbered := b.to.dialect.(*postgres)
	query.WriteString(`) VALUES (`)
	for i := range b.values {
		if i > 0 {
			query.WriteString(separator(i%len(b.columns) == 0, `), (`))
		}
		if numbered {
			fmt.Fprintf(&query, `$%d`, i+1)
		} else {
			query.WriteString(`?`) // SQLite takes $1 for a name, and looks each up among all the others
		}
	}
	err := b.to.exec(query.String()+`)`, b.values...)
	b.values, b.bytes = b.values[:0], 0
	return err
}

func separator(special bool, text string) string {
	if special {
		return text
	}
	return ", "
}
