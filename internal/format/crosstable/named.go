package crosstable

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// fewest is the smallest such table. Two names may stand like this on a sheet without headers.
const fewest = 3

// NumberColumns finds each table whose columns are headed by the names of its
// rows or by codes for them, in their order, and heads them 1 to N instead. It
// reports whether there was one.
func NumberColumns(g *grid.Grid) (found bool) {
	for at := 0; at < len(g.Rows) && (found || at < grid.HeadRows); at++ {
		header := g.Rows[at]
		names, first, n := namedColumns(header, g.Rows[at+1:])
		if n < fewest {
			continue
		}
		header.Cells[names], found = string(sheet.Name), true
		for i := range n {
			header.Cells[first+i] = strconv.Itoa(i + 1)
		}
		at += n // the first row's results would pass for codes of the rows below it
	}
	return found
}

// namedColumns returns the column of the names in rows, and the run of n headers
// to its right that repeats them, in full or as codes.
func namedColumns(header grid.Row, rows []grid.Row) (names, first, n int) {
	const leftmost = 4 // a place, a number and a title may come before the name
	const between = 12 // and a rating, a club or totals after it
	for names = 0; names < min(leftmost, len(header.Cells)) && len(rows) > 0; names++ {
		if !strings.ContainsFunc(rows[0].Cell(names), unicode.IsLetter) {
			continue
		}
		for first = names + 1; first < min(names+between, len(header.Cells)); first++ {
			n = countNamed(header, rows, names, first)
			if n >= fewest {
				return names, first, n
			}
		}
	}
	return 0, 0, 0
}

// countNamed returns how many headers from first on stand for the rows. A code need not be
// made of its name's letters, so the diagonal must hold no result, and either have
// a mark throughout or most codes fit.
func countNamed(header grid.Row, rows []grid.Row, names, first int) (n int) {
	const longestCode = 5
	exact, shortened, onDiagonal, marked := 0, 0, false, true
	for ; n < len(rows); n++ {
		row, code := rows[n], header.Cell(first+n)
		name := row.Cell(names)
		isShort := isShortFor(code, name)
		mayBeCode := code != "" && utf8.RuneCountInString(code) <= longestCode && sheet.Recognise(code) == "" && len(row.Filled()) > 1
		if name == "" || !isShort && !mayBeCode {
			break
		}
		if code == name {
			exact++
		}
		if isShort {
			shortened++
		}
		marked = marked && row.Cell(first+n) != "" && row.Cell(first+n) == rows[0].Cell(first)
		lacksDiagonal := len(row.Cells) == len(header.Cells)-1
		onDiagonal = onDiagonal || !lacksDiagonal && row.Cell(first+n) != name && strings.ContainsAny(row.Cell(first+n), "0123456789½")
	}
	if exact < n && (onDiagonal || 2*shortened <= n && !marked) {
		return 0
	}
	return n
}

// isShortFor reports whether the letters of a code stand in a name in their order, from
// the start of one of its words: "MUN" in "Manchester United".
func isShortFor(code, name string) bool {
	letters := sheet.Fold(code)
	first, _ := utf8.DecodeRuneInString(letters)
	opens := slices.ContainsFunc(strings.Fields(name), func(word string) bool { return strings.HasPrefix(sheet.Fold(word), string(first)) })
	for _, r := range sheet.Fold(name) {
		letters = strings.TrimPrefix(letters, string(r))
	}
	return code == name || opens && letters == ""
}
