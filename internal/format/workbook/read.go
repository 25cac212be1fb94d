// Package workbook reads and writes xlsx files.
package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
)

// The limits of a workbook, beside those of each worksheet's grid.
const (
	MaxUnpacked   = 256 << 20 // bytes
	MaxWorksheets = 256
)

// Is reports whether data is a spreadsheet's own file, of a kind that [Read]
// either reads or knows the mend for.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) || isCompound(data) }

// isCompound recognises the container of an xls file and of an encrypted xlsx.
func isCompound(data []byte) bool { return bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) }

// Read returns the visible worksheets of the named file. A date or a time, in
// whatever format it is shown, reads "2026-03-01 14:30"; a number is in full.
func Read(name string, data []byte) (grids []*grid.Grid, err error) {
	place := fault.Place{File: name}
	if err := inspect(data); err != nil {
		return nil, fault.Of(err)[0].At(place)
	}
	damaged := fault.New("workbook.damaged").At(place)
	defer func() {
		if recover() != nil { // excelize trusts the indexes within a file
			grids, err = nil, damaged
		}
	}()
	// With equal limits nothing is unpacked to a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: MaxUnpacked, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil || len(book.GetSheetList()) == 0 {
		return nil, damaged
	}
	defer book.Close()
	if len(book.GetSheetList()) > MaxWorksheets {
		return nil, fault.New("workbook.too_many_worksheets", "most", MaxWorksheets).At(place)
	}
	simplifyFormats(book)
	spent := 0
	for _, worksheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(worksheet); !visible {
			continue
		}
		g := &grid.Grid{File: name, Worksheet: worksheet, Spent: spent}
		if err := fill(g, book); err != nil {
			if _, ok := errors.AsType[fault.Fault](err); ok {
				return nil, err
			}
			return nil, damaged
		}
		grids, spent = append(grids, g), g.Spent
	}
	return grids, nil
}

// inspect refuses from the archive's index alone what cannot be read. Package
// zip holds each part to the size that the index states.
func inspect(data []byte) error {
	if isCompound(data) {
		return fault.New("workbook.old_or_locked")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return fault.New("workbook.damaged")
	}
	var size uint64
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, MaxUnpacked+1); size > MaxUnpacked {
			return fault.New("workbook.too_large", "megabytes", MaxUnpacked>>20)
		}
	}
	isBook := func(part *zip.File) bool { return strings.HasSuffix(strings.ToLower(part.Name), "workbook.xml") }
	if !slices.ContainsFunc(archive.File, isBook) {
		return fault.New("workbook.other_kind")
	}
	return nil
}

func fill(g *grid.Grid, book *excelize.File) error {
	rows, err := book.Rows(g.Worksheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err == nil {
			err = g.Add(line, cells)
		}
		if err != nil {
			return err
		}
	}
	return rows.Error()
}

// Built-in number formats (ECMA-376, part 1, 18.8.30).
const (
	dateFormat     = 14
	timeFormat     = 20
	dateTimeFormat = 22
	hoursFormat    = 46 // which go on past 24
	textFormat     = 49
	noFormat       = 163 // unassigned, so that the value comes as it is stored
)

// simplifyFormats leaves a few number formats in the book's styles. Only its style
// says that a number is a date, and this way the rows can still be streamed.
func simplifyFormats(book *excelize.File) {
	styles := book.Styles
	if styles == nil || styles.CellXfs == nil {
		return
	}
	custom := map[int]string{}
	if styles.NumFmts != nil {
		for _, format := range styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = format.FormatCode
		}
		styles.NumFmts = nil
	}
	for i, style := range styles.CellXfs.Xf {
		if style.NumFmtID != nil {
			styles.CellXfs.Xf[i].NumFmtID = new(simpleFormat(*style.NumFmtID, custom))
		}
	}
}

var literals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|\\.|\[[^\]h]*\]|general`) })

func simpleFormat(id int, custom map[int]string) int {
	within := func(from, to int) bool { return from <= id && id <= to }
	hasTime := within(18, 22) || within(32, 35) || within(45, 47) || within(75, 80)
	hasDate := within(14, 17) || id == 22 || within(27, 31) || id == 36 || within(50, 58) || within(71, 74) || id == 77 || id == 81
	if code, ok := custom[id]; ok {
		code = literals().ReplaceAllString(strings.ToLower(code), "")
		hasDate, hasTime = strings.ContainsAny(code, "dybวป"), strings.ContainsAny(code, "hช")
	}
	switch {
	case id == hoursFormat || strings.Contains(strings.ToLower(custom[id]), "[h"):
		return hoursFormat
	case hasDate && hasTime:
		return dateTimeFormat
	case hasDate:
		return dateFormat
	case hasTime:
		return timeFormat
	}
	return noFormat
}
