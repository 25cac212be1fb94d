package workbook

import (
	"bytes"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
)

// A cell is one that has a value.
type cell struct {
	line, column int32
	shared       int32 // the index of its string from 1, or 0 if it has its own text
	text         string
}

// A reading gathers the cells of some worksheets. Only then is it known which of
// the shared strings are needed.
type reading struct {
	*Book
	strings map[int32]string // those that are needed
	width   int              // of the rows so far, together
	size    int              // of the text so far, in bytes
}

// read fills grids with up to so many rows of their worksheets. Unless that is
// only their head, a further row is an error.
func (b *Book) read(grids []*grid.Grid, rows int) error {
	r := reading{Book: b, strings: map[int32]string{}}
	cells := make([][]cell, len(grids))
	for i, g := range grids {
		path := b.unfinished[g]
		if path == "" {
			continue
		}
		w := worksheetReader{reading: &r, grid: g, rowsLeft: rows, merged: map[[2]int]int{}}
		err := b.scan(path, w.visit)
		switch {
		case err == nil:
			delete(b.unfinished, g)
		case !errors.Is(err, errEnough):
			return err
		case rows > grid.HeadRows:
			return g.TooLarge(w.line)
		}
		*g = grid.Grid{File: g.File, Worksheet: g.Worksheet, Limits: g.Limits, Merged: w.merged}
		cells[i] = w.cells
	}
	if err := r.readStrings(); err != nil {
		return err
	}
	for i, g := range grids {
		if err := r.fill(g, cells[i]); err != nil {
			return err
		}
		cells[i] = nil
	}
	return nil
}

// spend counts text against the limit, since any number of cells may repeat one
// long shared string.
func (r *reading) spend(text string) error {
	const bytesPerCell = 25
	r.size += len(text)
	if most := bytesPerCell * r.limits.Cells; r.size > most {
		return fault.New("workbook.too_much_text", "megabytes", most/1e6)
	}
	return nil
}

func (r *reading) readStrings() error {
	var item richText
	var index int32
	missing, needed := len(r.strings), false
	if missing == 0 {
		return nil
	}
	err := r.scan(r.shared, func(t *tag) error {
		if t.opens("si") {
			index++
			_, needed = r.strings[index]
		}
		if !needed {
			return nil
		}
		if err := r.spend(item.visit(t)); err != nil {
			return err
		}
		if t.closes("si") {
			r.strings[index] = event.CleanText(item.take())
			missing, needed = missing-1, false
		}
		return nil
	})
	if err == nil && missing > 0 {
		return errDamaged
	}
	return err
}

func (r *reading) fill(g *grid.Grid, cells []cell) error {
	var row []string
	for i, c := range cells {
		if c.shared > 0 {
			c.text = r.strings[c.shared]
			if err := r.spend(c.text); err != nil {
				return err
			}
		}
		row = append(row, make([]string, max(int(c.column)-len(row), 0))...)
		row[c.column-1] = c.text
		if i+1 < len(cells) && cells[i+1].line == c.line {
			continue
		}
		if err := g.Add(int(c.line), row); err != nil {
			return err
		}
		row = row[:0]
	}
	return nil
}

// A worksheetReader follows the tags of one worksheet.
type worksheetReader struct {
	*reading
	grid     *grid.Grid
	cells    []cell
	rowsLeft int
	merged   map[[2]int]int // see [grid.Grid]

	line       int
	rowWidth   int    // up to the last cell with a value
	address    []byte // of the row's last cell that stated one
	past       int    // how many cells have begun since that one
	attributes []byte // of the open cell
	value      string
	inline     richText
}

func (w *worksheetReader) visit(t *tag) error {
	switch {
	case t.opens("c"):
		w.past++
		if address := t.attribute("r"); len(address) > 0 {
			w.address, w.past = append(w.address[:0], address...), 0
		}
		w.attributes = append(w.attributes[:0], t.attributes...)
	case t.closes("c"):
		return w.endCell()
	case t.opens("row"):
		w.line++
		if stated := t.attribute("r"); len(stated) > 0 {
			w.line, _ = strconv.Atoi(string(stated))
		}
		w.address, w.past, w.rowWidth = w.address[:0], 0, 0
	case t.opens("mergeCell"):
		from, to, _ := strings.Cut(string(t.attribute("ref")), ":")
		column, first, _ := excelize.CellNameToCoordinates(from)
		_, last, _ := excelize.CellNameToCoordinates(to)
		if last > first && len(w.merged) < len(w.cells) {
			w.merged[[2]int{first, column - 1}] = last
		}
	case t.opens("v"):
		w.value = t.text()
		return w.spend(w.value)
	default:
		return w.spend(w.inline.visit(t))
	}
	return nil
}

func (w *worksheetReader) endCell() error {
	value, inline := w.value, w.inline.take()
	w.value = ""
	if strings.TrimSpace(value) == "" && strings.TrimSpace(inline) == "" {
		return nil
	}
	column := w.column()
	if column < 1 || column > excelize.MaxColumns || w.line < 1 || w.line > excelize.TotalRows {
		return errDamaged
	}
	if w.rowWidth == 0 {
		if w.rowsLeft == 0 {
			return errEnough
		}
		w.rowsLeft--
	}
	w.width += max(column-w.rowWidth, 1)
	w.rowWidth = max(w.rowWidth, column)
	if w.width > w.limits.Cells {
		return w.grid.TooLarge(w.line)
	}
	c := cell{line: int32(w.line), column: int32(column), text: value}
	opening := tag{attributes: w.attributes}
	switch string(opening.attribute("t")) {
	case "s":
		index, err := strconv.ParseUint(strings.TrimSpace(value), 10, 30)
		if err != nil {
			return err
		}
		c.shared, c.text = int32(index)+1, ""
		w.strings[c.shared] = ""
	case "inlineStr":
		c.text += inline
	case "b":
		c.text = strings.ToUpper(strconv.FormatBool(value != "0"))
	case "d":
		c.text = isoDate(value)
	case "", "n":
		style, _ := strconv.Atoi(string(opening.attribute("s")))
		c.text = w.number(value, style)
	}
	w.cells = append(w.cells, c)
	return nil
}

// column returns that of the open cell, from 1. A cell without an address follows
// the one before.
func (w *worksheetReader) column() (column int) {
	for _, letter := range bytes.TrimRight(w.address, "0123456789") {
		column = min(26*column+int(letter&0x1F), excelize.MaxColumns+1)
	}
	return column + w.past
}

// A richText gathers the runs of a string, less their phonetic guides.
type richText struct {
	text     strings.Builder
	phonetic bool
}

// visit returns the text that a tag adds.
func (r *richText) visit(t *tag) (run string) {
	switch {
	case string(t.name) == "rPh":
		r.phonetic = !t.end
	case t.opens("t") && !r.phonetic:
		run = t.text()
		r.text.WriteString(run)
	}
	return run
}

// escape is how a string holds a character that XML cannot (ECMA-376, part 1, 22.9.2.19).
var escape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[[:xdigit:]]{4}_`) })

func (r *richText) take() string {
	text := r.text.String()
	r.text.Reset()
	if !strings.Contains(text, "_x") {
		return text
	}
	return escape().ReplaceAllStringFunc(text, func(escaped string) string {
		code, _ := strconv.ParseUint(escaped[2:6], 16, 16)
		return string(rune(code))
	})
}
