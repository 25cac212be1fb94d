package workbook

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/rivo/uniseg"
	"github.com/xuri/excelize/v2"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/records"
)

// A Worksheet is a table with what makes it easy to fill in.
type Worksheet struct {
	Name  string
	Table records.Table

	Bands   []string // columns: the shading alternates wherever one of them changes
	Input   string   // the column to be filled in
	Needs   string   // a row that is empty in this column has nothing to fill in
	Width   int      // the least width of the input column, in characters
	Choices []string // offered in the input column; anything else may be typed too
}

// Write writes the worksheets as one workbook. Whatever is not a number is
// formatted as text, so that no "2-1" becomes a date and no name a formula.
func Write(w io.Writer, worksheets ...Worksheet) error {
	book := excelize.NewFile()
	defer book.Close()
	p := painter{book: book, styles: map[look]int{}}
	p.try(book.SetSheetName(book.GetSheetName(0), worksheets[0].Name))
	p.try(book.SetDocProps(&excelize.DocProperties{Creator: "Drawhall"}))
	for _, ws := range worksheets {
		var rows [][]any
		for row := range ws.Table.Rows {
			rows = append(rows, slices.Clone(row))
			if len(rows) >= grid.MaxRows {
				return fault.New("workbook.too_many_rows", "most", grid.MaxRows)
			}
		}
		p.worksheet(ws, rows)
	}
	if p.err != nil {
		return p.err
	}
	return book.Write(w)
}

// A painter keeps the errors of the many calls that make a workbook.
type painter struct {
	book   *excelize.File
	styles map[look]int
	err    error
}

func (p *painter) try(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *painter) worksheet(ws Worksheet, rows [][]any) {
	_, err := p.book.NewSheet(ws.Name)
	p.try(err)
	p.preparePrinting(ws.Name)
	p.offerChoices(ws, len(rows))
	out, err := p.book.NewStreamWriter(ws.Name)
	p.try(err)
	if p.err != nil {
		return
	}
	header, looks := make([]any, len(ws.Table.Columns)), make([]look, len(ws.Table.Columns))
	for i, column := range slices.Backward(ws.Table.Columns) { // the stream puts each column in front
		var width int
		looks[i], width = measure(column, rows, i)
		if column == ws.Input {
			looks[i], width = look{text: true, input: true}, max(width, ws.Width)
		}
		p.try(out.SetColStyle(i+1, i+1, p.style(look{text: looks[i].text, bare: true})))
		p.try(out.SetColWidth(i+1, i+1, float64(width+3)))
		header[i] = excelize.Cell{Value: event.CleanText(column), StyleID: p.style(look{text: looks[i].text, input: looks[i].input, header: true})}
	}
	p.try(out.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	height := excelize.RowOpts{Height: 21} // with room for Thai's stacked marks
	p.try(out.SetRow("A1", header, height))
	shaded, needed := false, slices.Index(ws.Table.Columns, ws.Needs)
	for r, row := range rows {
		shaded = shaded != (r > 0 && ws.parts(rows[r-1], row))
		cells := make([]any, len(row))
		for i, cell := range row {
			looks[i].shaded, looks[i].idle = shaded, needed >= 0 && row[needed] == nil
			cells[i] = excelize.Cell{Value: value(cell), StyleID: p.style(looks[i])}
		}
		p.try(out.SetRow("A"+strconv.Itoa(r+2), cells, height))
	}
	p.try(out.Flush())
}

// parts reports whether two rows belong to different bands.
func (ws Worksheet) parts(a, b []any) bool {
	return slices.ContainsFunc(ws.Bands, func(column string) bool {
		i := slices.Index(ws.Table.Columns, column)
		return i >= 0 && a[i] != b[i]
	})
}

// value returns a cell as a number, a truth value or text.
func value(cell any) any {
	switch cell := cell.(type) {
	case nil, bool, int, float64:
		return cell
	case string, records.Verbatim:
	default: // such as points, which print as a number
		if number, err := strconv.ParseFloat(fmt.Sprint(cell), 64); err == nil {
			return number
		}
	}
	return event.CleanText(fmt.Sprint(cell))
}

// measure returns the look and the width that a column's cells call for.
func measure(header string, rows [][]any, column int) (l look, width int) {
	const widest = 50
	width = uniseg.StringWidth(header)
	for _, row := range rows {
		if text, ok := value(row[column]).(string); ok {
			l.text, width = true, max(width, uniseg.StringWidth(text)*11/10)
		}
	}
	return l, min(max(width, 5), widest)
}

func (p *painter) offerChoices(ws Worksheet, rows int) {
	column, err := excelize.ColumnNumberToName(slices.Index(ws.Table.Columns, ws.Input) + 1)
	if err != nil || len(ws.Choices) == 0 || rows == 0 {
		return
	}
	list := excelize.NewDataValidation(true)
	list.Sqref = fmt.Sprintf("%s2:%[1]s%d", column, rows+1)
	p.try(errors.Join(list.SetDropList(ws.Choices), p.book.AddDataValidation(ws.Name, list)))
}

// preparePrinting fits the columns on A4, and repeats the header on each page.
func (p *painter) preparePrinting(name string) {
	const a4 = 9
	p.try(p.book.SetSheetProps(name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	p.try(p.book.SetPageLayout(name, &excelize.PageLayoutOptions{Size: new(a4), FitToWidth: new(1), FitToHeight: new(0)}))
	p.try(p.book.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: "'" + name + "'!$1:$1", Scope: name}))
}

// A look is what sets a cell's style apart.
type look struct {
	text, header, input, idle, shaded bool
	bare                              bool // below the table
}

func (p *painter) style(l look) int {
	if id, ok := p.styles[l]; ok {
		return id
	}
	style := &excelize.Style{
		Font:      &excelize.Font{Family: "Tahoma", Size: 10}, // which has Thai, on Windows and macOS
		Alignment: &excelize.Alignment{Horizontal: "center", Vertical: "center"},
	}
	fill := func(colour string) { style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}} }
	if l.text {
		const textFormat = 49 // ECMA-376, part 1, 18.8.30
		style.NumFmt = textFormat
	}
	if l.text && !l.input {
		style.Alignment.Horizontal, style.Alignment.Indent = "left", 1
	}
	if !l.bare {
		style.Border = []excelize.Border{{Type: "bottom", Color: "D0D7DE", Style: 1}}
	}
	switch {
	case l.header:
		style.Font.Bold, style.Font.Color = true, "FFFFFF"
		fill("24405E")
	case l.input && !l.idle:
		fill("FFF9DB")
	case l.shaded:
		fill("EEF2F6")
	}
	id, err := p.book.NewStyle(style)
	p.try(err)
	p.styles[l] = id
	return id
}
