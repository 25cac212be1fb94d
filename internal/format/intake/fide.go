package intake

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// FIDE's rating lists have fixed columns, each of which begins under its header.
// In the list of one speed, the month heads the rating: "JAN27".
var (
	fideHeader = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^ID Number {2,}Name {2,}.*Fed .*$`) })
	fidePlayer = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\d[\d ]{13} \S.{59} [A-Z]{3} [MF]\b`) })
	fideLabel  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`ID Number|\S+`) })
	fideMonth  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z]{3}\d\d$`) })
)

// fideColumns are those that all the lists begin with, for lines copied without their header.
const fideColumns = "ID Number      Name                                                         Fed Sex Tit  WTit OTit           FOA SRtng Rest"

// fideGrid cuts lines of FIDE's rating list into a grid. It returns nil for any other text.
func fideGrid(name, text string, limits grid.Limits) (*grid.Grid, error) {
	start := strings.ReplaceAll(text[:min(len(text), 2048)], "\u00a0", " ") // as copied from a web page
	header := fideHeader().FindString(start)
	if header == "" && !fidePlayer().MatchString(start) {
		return nil, nil
	}
	if header == "" {
		header = fideColumns
	}
	var starts []int
	for _, span := range fideLabel().FindAllStringIndex(header, -1) {
		starts = append(starts, span[0])
	}
	labels := fideLabel().FindAllString(header, -1)
	labels[0] = string(sheet.FideID)
	if month := slices.IndexFunc(labels, fideMonth().MatchString); month >= 0 {
		labels[month] = string(sheet.Rating)
	}
	g := &grid.Grid{File: name, Limits: limits}
	err := g.Add(1, labels)
	number := 0
	for line := range strings.Lines(text) {
		number++
		// Any other line is a title, or the header again.
		if err == nil && '0' <= line[0] && line[0] <= '9' {
			err = g.Add(number, cutAt(line, starts))
		}
	}
	return g, err
}

// cutAt cuts a line into cells that begin at some of its characters.
func cutAt(line string, starts []int) []string {
	runes := []rune(line)
	cells := make([]string, len(starts))
	for i, start := range slices.Backward(starts) {
		start = min(start, len(runes))
		cells[i], runes = string(runes[start:]), runes[:start]
	}
	return cells
}
