package crosstable

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/format/grid"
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
		if strings.Trim(raw, "-=+─━| \n") != "" {
			lines = append(lines, line{number, splitWords(raw)})
		}
	}
	g := &grid.Grid{File: name}
	found := false
	for at := 0; at < len(lines); at++ {
		header := lines[at]
		starts := numbered(grid.Row{Cells: append([]string{"-"}, texts(header.words)...)})
		n := len(starts)
		var s spaced
		if 2 <= n && n <= maxSpaced {
			s = spaced{header: header, first: starts[0] - 1, columns: n}
			s.takeRows(lines[at+1:])
		}
		if s.rows == nil {
			_ = g.Add(header.number, []string{strings.Join(texts(header.words), " ")}) // the limits above are the tighter
			continue
		}
		s.addTo(g)
		at, found = at+len(s.rows), true
	}
	if !found {
		return nil
	}
	return g
}

// takeRows takes a line for each column or, of a wall chart, the lines that open with a
// number or have a pairing. It takes none if there are too few.
func (s *spaced) takeRows(lines []line) {
	// More rows than columns are no round robin, whatever their cells are.
	paired := len(lines) > s.columns && len(lines[s.columns].words) > 2 && whole(lines[s.columns].words[0].text) == s.columns+1
	n := 0
	for ; n < len(lines) && len(lines[n].words) > 1 && (paired || n < 3); n++ {
		has := hasPairing(lines[n])
		paired = paired || has
		if !has && whole(lines[n].words[0].text) == 0 {
			break
		}
	}
	switch {
	case paired && n > 0:
		s.rows, s.fit = lines[:n], answered
	case len(lines) >= s.columns:
		s.rows, s.fit = lines[:s.columns], symmetry
	}
}

// hasPairing wants two of them, or one that is more than "+5", which may be a goal difference.
func hasPairing(l line) bool {
	for _, words := range [][]word{l.words, phrases(l.words)} {
		anywhere := slices.DeleteFunc(texts(words), func(text string) bool { return !isPairing(text) })
		if len(anywhere) > 1 || len(anywhere) == 1 && strings.Trim(anywhere[0], "+-–−=0123456789") != "" {
			return true
		}
	}
	return false
}

// phrases joins the words that a single space parts, for cells such as "1 12".
func phrases(words []word) (joined []word) {
	for i, w := range words {
		if i == 0 || w.from > words[i-1].to+1 {
			joined = append(joined, w)
			continue
		}
		last := &joined[len(joined)-1]
		last.text, last.to = last.text+" "+w.text, w.to
	}
	return joined
}

func splitWords(text string) (words []word) {
	column, start := 0, -1
	for i, r := range text + " " {
		switch space := unicode.IsSpace(r) || r == '|'; {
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
type cut struct {
	left         [][]word
	cells, right [][]string
}

func (c *cut) add(left []word, cells, right []string) {
	c.left, c.cells, c.right = append(c.left, left), append(c.cells, cells), append(c.right, right)
}

func (s spaced) bestCut() cut {
	const maxTotals = 12
	best := s.byPosition()
	top := s.fit(best.cells)
	for _, join := range []func([]word) []word{slices.Clone[[]word], phrases} {
		for totals := range maxTotals {
			for _, diagonal := range []bool{true, false} {
				c, ok := s.byCount(join, totals, diagonal)
				if !ok {
					continue
				}
				if fit := s.fit(c.cells); fit > top {
					best, top = c, fit
				}
			}
		}
	}
	return best
}

func (s spaced) addTo(g *grid.Grid) {
	best, words := s.bestCut(), s.header.words
	details := detailsOf(words[:s.first])
	header := details.header()
	for i := range s.columns {
		header = append(header, strconv.Itoa(i+1))
	}
	_ = g.Add(s.header.number, append(header, texts(words[s.first+s.columns:])...))
	for i, row := range s.rows {
		_ = g.Add(row.number, slices.Concat(details.cells(best.left[i]), best.cells[i], best.right[i]))
	}
}

// byPosition gives each word to the number that it stands under.
func (s spaced) byPosition() (c cut) {
	n := s.columns
	heads := s.header.words[s.first : s.first+n]
	middle := func(w word) int { return w.from + w.to } // in half columns
	reach := (middle(heads[n-1]) - middle(heads[0])) / (n - 1) / 2
	for _, row := range s.rows {
		left, cells := 0, make([]string, n)
		var right []string
		for _, w := range row.words {
			j := slices.IndexFunc(heads, func(head word) bool { return middle(w) <= middle(head)+reach })
			switch {
			case j < 0:
				right = append(right, w.text)
			case middle(w) < middle(heads[0])-reach:
				left++
			default:
				cells[j] = strings.TrimSpace(cells[j] + " " + w.text)
			}
		}
		c.add(row.words[:left], cells, right)
	}
	return c
}

// byCount takes a word for each result, counting from the right, past the totals.
func (s spaced) byCount(join func([]word) []word, totals int, diagonal bool) (c cut, ok bool) {
	for i, row := range s.rows {
		words := join(row.words)
		end := len(words) - totals
		start := end - s.columns
		if !diagonal {
			start++
		}
		if start < 1 || !diagonal && i >= s.columns {
			return c, false
		}
		cells := texts(words[start:end])
		if !diagonal {
			cells = slices.Insert(cells, i, "")
		}
		left := slices.IndexFunc(row.words, func(w word) bool { return w.from == words[start].from })
		c.add(row.words[:left], cells, texts(words[end:]))
	}
	return c, true
}
