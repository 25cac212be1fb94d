// Package workbook reads and writes xlsx files.
//
// It writes with excelize. It reads by itself, because excelize unpacks a whole
// workbook into memory and decodes every empty cell and every unused string.
package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
)

// The limits of a workbook, beside those of each worksheet's grid.
const (
	MaxUnpacked   = 256 << 20 // bytes
	MaxWorksheets = 256
)

// Is reports whether data is a spreadsheet's own file, of a kind that [Open]
// either reads or knows the mend for.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) || isCompound(data) }

// isCompound recognises the container of an xls file and of an encrypted xlsx.
func isCompound(data []byte) bool { return bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) }

// A Book is a workbook of which only the first rows have been read. A date or a
// time, in whatever format it is shown, reads "2026-03-01 14:30"; a number is in full.
type Book struct {
	Worksheets []*grid.Grid // the visible ones, each with up to [grid.HeadRows] rows

	name       string
	limits     grid.Limits
	parts      map[string]*zip.File  // by their path in lower case
	unfinished map[*grid.Grid]string // the path of each worksheet that has rows left to read
	shared     string                // the path of the shared strings
	formats    []format              // by the index of a cell's style
	from1904   bool
}

// Open reads enough of the named file to tell what each worksheet holds.
func Open(name string, data []byte, limits grid.Limits) (*Book, error) {
	b := &Book{name: name, limits: limits.OrMax(), unfinished: map[*grid.Grid]string{}}
	if err := b.inspect(data); err != nil {
		return nil, b.explain(err)
	}
	if err := b.readContents(); err != nil {
		return nil, b.explain(err)
	}
	if err := b.read(b.Worksheets, grid.HeadRows); err != nil {
		return nil, b.explain(err)
	}
	return b, nil
}

// Finish reads the rest of some of the worksheets. It passes over a nil one.
func (b *Book) Finish(worksheets ...*grid.Grid) error {
	return b.explain(b.read(worksheets, b.limits.Rows))
}

// Read returns all that the visible worksheets of the named file hold.
func Read(name string, data []byte, limits grid.Limits) ([]*grid.Grid, error) {
	b, err := Open(name, data, limits)
	if err != nil {
		return nil, err
	}
	return b.Worksheets, b.Finish(b.Worksheets...)
}

// explain names the file, and calls it damaged unless err is a fault of its own.
func (b *Book) explain(err error) error {
	if err == nil {
		return nil
	}
	f, ok := errors.AsType[fault.Fault](err)
	if !ok {
		f = fault.New("workbook.damaged")
	}
	f.Place.File = b.name
	return f
}

// inspect refuses from the archive's index alone what cannot be read. Package
// zip holds each part to the size that the index states.
func (b *Book) inspect(data []byte) error {
	if isCompound(data) {
		return fault.New("workbook.old_or_locked")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	b.parts = map[string]*zip.File{}
	var size uint64
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, MaxUnpacked+1)
		if size > MaxUnpacked {
			return fault.New("workbook.too_large", "megabytes", MaxUnpacked>>20)
		}
		b.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	isBook := func(part *zip.File) bool { return strings.HasSuffix(strings.ToLower(part.Name), "workbook.xml") }
	if !slices.ContainsFunc(archive.File, isBook) {
		return fault.New("workbook.other_kind")
	}
	return nil
}
