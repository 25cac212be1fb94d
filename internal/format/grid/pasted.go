package grid

import (
	"regexp"
	"strings"
	"sync"
)

var (
	markdownLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`) })
	wideGap      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` {2,}|\s*\t\s*`) })
)

// isRule reports whether a line only draws a border or a code fence.
func isRule(line string) bool {
	return strings.Trim(line, "|+-=:`─━═┌┬┐├┼┤└┴┘│ \t") == ""
}

func markdownCells(line string) []string {
	if isRule(line) {
		return nil
	}
	const bar = "\x00" // stands for an escaped bar, and cannot be in text
	line = strings.ReplaceAll(strings.ReplaceAll(line, `\|`, bar), "│", "|")
	cells := strings.SplitN(line, "|", maxRaw+1)
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		for _, emphasis := range []string{"**", "__", "*", "`"} {
			inner, opens := strings.CutPrefix(cell, emphasis)
			if inner, closes := strings.CutSuffix(inner, emphasis); opens && closes && inner != "" {
				cell = inner
			}
		}
		if strings.Contains(cell, "](") {
			cell = markdownLink().ReplaceAllString(cell, "$1")
		}
		cell = strings.ReplaceAll(cell, bar, "|")
		if strings.HasPrefix(cell, `"`) && closingQuote(cell) == len(cell)-1 {
			cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
		}
		cells[i] = strings.ReplaceAll(cell, `\*`, "*")
	}
	return cells
}

func alignedCells(line string) []string {
	if isRule(line) {
		return nil
	}
	return wideGap().Split(strings.TrimSpace(line), maxRaw+1)
}
