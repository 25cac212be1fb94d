package crosstable

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// A word is a run of text in a line, with the screen columns that it spans.
type word struct {
	text     string
	from, to int
}

type line struct {
	number int
	words  []word
}

// maxSpaced is the largest crosstable that is read from spaced text.
const maxSpaced = 200

// FromSpaced makes a grid of crosstables that were pasted with nothing but spaces
// between their cells, or returns nil if text has none. Names hold spaces too and
// cells may be empty, so it tries several cuts and keeps the most symmetric.
func FromSpaced(name, text string) *grid.Grid {
	var lines []line
	number := 0
	for raw := range strings.Lines(text) {
		number++
		if number > 50*maxSpaced || len(raw) > 50*maxSpaced {
			return nil
		}
		if strings.Trim(raw, "-=+─━ \n") != "" {
			lines = append(lines, line{number, splitWords(raw)})
		}
	}
	g := &grid.Grid{File: name}
	found := false
	for at := 0; at < len(lines); at++ {
		header := lines[at]
		starts := numbered(grid.Row{Cells: append([]string{"-"}, texts(header.words)...)})
		n := len(starts)
		rows, fit := n, symmetry
		if chart := chartLines(lines[at+1:]); n >= 2 && chart > 0 {
			rows, fit = chart, answered
		}
		if n < 2 || n > maxSpaced || at+rows >= len(lines) {
			_ = g.Add(header.number, []string{strings.Join(texts(header.words), " ")}) // the limits above are the tighter
			continue
		}
		s := spaced{header, starts[0] - 1, n, lines[at+1 : at+1+rows], fit}
		s.addTo(g)
		at, found = at+rows, true
	}
	if !found {
		return nil
	}
	return g
}

// chartLines returns how many lines belong to the wall chart that they begin, if
// they do: those that open with a number or have a pairing.
func chartLines(lines []line) (n int) {
	paired := false
	for ; n < len(lines) && len(lines[n].words) > 1 && (paired || n < 3); n++ {
		words := texts(lines[n].words)
		has := slices.ContainsFunc(words, isPairing)
		paired = paired || has
		if !has && whole(words[0]) == 0 {
			break
		}
	}
	if !paired {
		return 0
	}
	return n
}

func splitWords(text string) (words []word) {
	column, start := 0, -1
	for i, r := range text + " " {
		switch space := unicode.IsSpace(r); {
		case !space && start < 0:
			start, words = i, append(words, word{from: column})
		case space && start >= 0:
			last := &words[len(words)-1]
			last.text, last.to, start = text[start:i], column, -1
		}
		if !unicode.Is(unicode.Mn, r) {
			column++
		}
	}
	return words
}

func texts(words []word) []string {
	list := make([]string, len(words))
	for i, w := range words {
		list[i] = w.text
	}
	return list
}

// spaced is one table's lines.
type spaced struct {
	header  line
	first   int // the header's word "1"
	columns int
	rows    []line
	fit     func(cells [][]string) int // how good a cut is
}

// A cut parts each row into what stands left of the results, those, and the rest.
type cut struct{ left, cells, right [][]string }

func (c *cut) add(left, cells, right []string) {
	c.left, c.cells, c.right = append(c.left, left), append(c.cells, cells), append(c.right, right)
}

func (s spaced) addTo(g *grid.Grid) {
	const maxTotals = 12
	n, best := s.columns, s.byPosition()
	for totals := range maxTotals {
		for _, diagonal := range []bool{true, false} {
			if c, ok := s.byCount(totals, diagonal); ok && s.fit(c.cells) > s.fit(best.cells) {
				best = c
			}
		}
	}
	words := texts(s.header.words)
	header := []string{string(sheet.Title), string(sheet.Name), string(sheet.Rating), string(sheet.Federation)}
	for i := range n {
		header = append(header, strconv.Itoa(i+1))
	}
	_ = g.Add(s.header.number, append(header, words[s.first+n:]...))
	for i, row := range s.rows {
		_ = g.Add(row.number, slices.Concat(detailCells(best.left[i], words[:s.first]), best.cells[i], best.right[i]))
	}
}

// byPosition gives each word to the number that it stands under.
func (s spaced) byPosition() (c cut) {
	n := s.columns
	heads := s.header.words[s.first : s.first+n]
	middle := func(w word) int { return w.from + w.to } // in half columns
	reach := (middle(heads[n-1]) - middle(heads[0])) / (n - 1) / 2
	for _, row := range s.rows {
		var left, right []string
		cells := make([]string, n)
		for _, w := range row.words {
			j := slices.IndexFunc(heads, func(head word) bool { return middle(w) <= middle(head)+reach })
			switch {
			case j < 0:
				right = append(right, w.text)
			case middle(w) < middle(heads[0])-reach:
				left = append(left, w.text)
			default:
				cells[j] = strings.TrimSpace(cells[j] + " " + w.text)
			}
		}
		c.add(left, cells, right)
	}
	return c
}

// byCount takes a word for each result, counting from the right, past the totals.
func (s spaced) byCount(totals int, diagonal bool) (c cut, ok bool) {
	for i, row := range s.rows {
		words := texts(row.words)
		end := len(words) - totals
		start := end - s.columns
		if !diagonal {
			start++
		}
		if start < 1 || !diagonal && i >= s.columns {
			return c, false
		}
		cells := slices.Clone(words[start:end])
		if !diagonal {
			cells = slices.Insert(cells, i, "")
		}
		c.add(words[:start], cells, words[end:])
	}
	return c, true
}

var leftShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[\d๐-๙][\d๐-๙.)=–-]* )*(?:(W?[GIFC]M) )?(.*?)(?: ([A-Z]{3}))?(?: ([12]\d{3}|0))?(?: ([A-Z]{3}))?$`)
})

// detailCells returns the title, name, rating and federation in the words to the
// left of the results. The last two count only if the header has room for them.
func detailCells(words, headers []string) []string {
	text := strings.Join(words, " ")
	m := leftShape().FindStringSubmatchIndex(text)
	part := func(i int) string { return text[max(m[2*i], 0):max(m[2*i+1], 0)] }
	at := slices.IndexFunc(headers, func(h string) bool { return sheet.Recognise(h) == sheet.Name || sheet.Recognise(h) == sheet.Team })
	if at >= 0 && at == len(headers)-1 {
		return []string{part(1), text[m[4]:], "", ""}
	}
	return []string{part(1), part(2), part(4), part(3) + part(5)}
}
