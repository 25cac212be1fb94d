package workbook

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/xuri/excelize/v2"
)

// A format is what a cell's style says that its number is.
type format uint8

const (
	asNumber format = iota
	asDate
	asTime
	asDateAndTime
	asHours // which go on past 24
)

// readFormats notes the format of each style that a cell can have.
func (b *Book) readFormats(path string) error {
	const most = 1 << 20
	custom := map[int]format{}
	ofCells, ofBook := false, false
	return b.scan(path, func(t *tag) error {
		switch {
		case string(t.name) == "numFmts":
			ofBook = !t.end
		case string(t.name) == "cellXfs":
			ofCells = !t.end
		case ofBook && t.opens("numFmt") && len(custom) < most:
			id, _ := strconv.Atoi(t.value("numFmtId"))
			custom[id] = customFormat(t.value("formatCode"))
		case ofCells && t.opens("xf") && len(b.formats) < most:
			id, _ := strconv.Atoi(t.value("numFmtId"))
			f, ok := custom[id]
			if !ok {
				f = builtInFormat(id)
			}
			b.formats = append(b.formats, f)
		}
		return nil
	})
}

// builtInFormat follows ECMA-376, part 1, 18.8.30.
func builtInFormat(id int) format {
	within := func(from, to int) bool { return from <= id && id <= to }
	if id == 46 {
		return asHours
	}
	hasTime := within(18, 22) || within(32, 35) || within(45, 47) || within(75, 80)
	hasDate := within(14, 17) || id == 22 || within(27, 31) || id == 36 || within(50, 58) || within(71, 74) || id == 77 || id == 81
	return formatWith(hasDate, hasTime)
}

var literals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|\\.|\[[^\]h]*\]|general`) })

func customFormat(code string) format {
	code = strings.ToLower(code)
	if strings.Contains(code, "[h") {
		return asHours
	}
	code = literals().ReplaceAllString(code, "")
	return formatWith(strings.ContainsAny(code, "dybวป"), strings.ContainsAny(code, "hช"))
}

func formatWith(hasDate, hasTime bool) format {
	switch {
	case hasDate && hasTime:
		return asDateAndTime
	case hasDate:
		return asDate
	case hasTime:
		return asTime
	}
	return asNumber
}

const dateAndTime = "2006-01-02 15:04"

// number returns the text for a stored number.
func (b *Book) number(value string, style int) string {
	const lastDay = 2958465 // 31 December 9999
	n, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return value
	}
	f := asNumber
	if style >= 0 && style < len(b.formats) && n >= 0 && n <= lastDay {
		f = b.formats[style]
	}
	if f == asNumber {
		return plainNumber(n)
	}
	seconds := int64(math.Round(n * 24 * 60 * 60))
	moment, _ := excelize.ExcelDateToTime(n, b.from1904) // it fails only below 0
	switch f {
	case asHours:
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	case asTime:
		return fmt.Sprintf("%02d:%02d", seconds/3600%24, seconds/60%60)
	case asDate:
		return moment.Format(time.DateOnly)
	}
	return moment.Format(dateAndTime)
}

// plainNumber keeps the 15 digits that a spreadsheet shows, so that a sum is 0.3
// and not 0.30000000000000004.
func plainNumber(n float64) string {
	text := strconv.FormatFloat(n, 'G', 15, 64)
	if size := math.Abs(n); size > 1e-20 && size < 1e20 && strings.Contains(text, "E") {
		n, _ = strconv.ParseFloat(text, 64)
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return text
}

// isoDate reads a cell that stores its date as text, as strict workbooks do.
func isoDate(value string) string {
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02 15:04:05", "20060102T150405"} {
		if moment, err := time.Parse(layout, strings.TrimSuffix(value, "Z")); err == nil {
			return strings.TrimSuffix(moment.Format(dateAndTime), " 00:00")
		}
	}
	return value
}
