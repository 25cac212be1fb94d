// Package jsonrows reads JSON that holds a list of objects as a grid, with their
// keys for a header. It knows Drawhall's own JSON, a bare list such as that of
// fixturedownload.com, and the files of openfootball.
package jsonrows

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
)

// Is reports whether text opens as an object, or as a list of objects or names.
func Is(text string) bool {
	text = strings.TrimSpace(text)
	inner := strings.TrimSpace(text[min(1, len(text)):])
	return strings.HasPrefix(text, "{") && strings.IndexAny(inner, "\"}") == 0 ||
		strings.HasPrefix(text, "[") && strings.IndexAny(inner, "{\"]") == 0
}

// A member is a key of an object with its value.
type member struct {
	key   string
	value json.RawMessage
	start int // of the value, in the file
}

type reader struct {
	grid    *grid.Grid
	text    string
	columns map[string]int
	header  []string

	offset, line int // how far lines have been counted
}

// Read returns the rows of the named file, and the name that it gives itself.
func Read(name, text string, limits grid.Limits) (g *grid.Grid, title string, err error) {
	r := reader{grid: &grid.Grid{File: name, Limits: limits.OrMax(), Rows: make([]grid.Row, 1)}, text: text, columns: map[string]int{}, line: 1}
	decoder := json.NewDecoder(strings.NewReader(text))
	for { // more than once for JSON Lines
		var whole member
		if err := decoder.Decode(&whole.value); err == io.EOF {
			break
		} else if err != nil {
			at := len(strings.TrimSpace(text))
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				at = min(int(syntax.Offset), at)
			}
			return nil, "", fault.New("jsonrows.malformed").At(fault.Place{File: name, Line: 1 + strings.Count(text[:at], "\n")})
		}
		whole.start = int(decoder.InputOffset()) - len(whole.value)
		if err := r.walk(whole, "", 0); err != nil {
			return nil, "", err
		}
		title = textOf(find(split(whole, grid.MaxColumns), "name"))
	}
	r.grid.Rows[0] = (grid.Row{Line: 1, Cells: r.header})
	if len(r.grid.Rows) == 1 {
		r.grid.Rows = nil
	}
	return r.grid, title, nil
}

// split returns the members of a valid object, or the items of a list. It stops
// once there are more than most.
func split(m member, most int) (members []member) {
	decoder := json.NewDecoder(bytes.NewReader(m.value))
	opening, _ := decoder.Token()
	_, nests := opening.(json.Delim)
	for nests && decoder.More() && len(members) <= most {
		var next member
		if opening == json.Delim('{') {
			key, _ := decoder.Token()
			next.key, _ = key.(string)
		}
		if decoder.Decode(&next.value) != nil {
			break
		}
		next.start = m.start + int(decoder.InputOffset()) - len(next.value)
		members = append(members, next)
	}
	return members
}

func find(members []member, key string) member {
	if at := slices.IndexFunc(members, func(m member) bool { return m.key == key }); at >= 0 {
		return members[at]
	}
	return member{}
}

// walk adds the rows in m. Older openfootball files list their matches within
// each round, whose name is handed down.
func (r *reader) walk(m member, round string, depth int) error {
	const deepest = 6
	members := split(m, r.grid.Limits.Rows)
	if len(members) > r.grid.Limits.Rows {
		return r.grid.TooLarge(0)
	}
	if m.value[0] == '"' {
		members = []member{{key: "name", value: m.value}}
	}
	lists := slices.DeleteFunc(slices.Clone(members), func(inner member) bool {
		return m.value[0] != '[' && (inner.value[0] != '[' || !slices.Contains([]string{"rows", "matches", "rounds", "entries", "games", "data"}, inner.key))
	})
	if len(lists) == 0 || depth == deepest {
		return r.row(m.start, members, round)
	}
	if depth > 0 && m.value[0] == '{' {
		round = textOf(find(members, "name"))
	}
	for _, list := range lists {
		if err := r.walk(list, round, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) row(start int, members []member, round string) error {
	var cells []string
	set := func(key, text string) {
		at, ok := r.columns[key]
		if !ok && len(r.header) <= grid.MaxColumns {
			at, r.columns[key], r.header = len(r.header), len(r.header), append(r.header, event.CleanText(key))
		} else if !ok {
			at = len(r.header)
		}
		cells = append(cells, make([]string, max(at+1-len(cells), 0))...)
		cells[at] = text
	}
	if round != "" {
		set("round", round)
	}
	isFootball := find(members, "team1").value != nil
	for _, m := range members {
		if !isFootball || m.key != "stage" && !strings.HasPrefix(m.key, "score") {
			set(m.key, textOf(m))
		}
	}
	// Its stages are parts of one table, such as the halves of a split.
	if stage := textOf(find(members, "stage")); isFootball && stage != "" {
		set("round", strings.TrimSuffix(stage+", "+cmp.Or(textOf(find(members, "round")), round), ", "))
	}
	if isFootball && find(members, "result").value == nil {
		set("result", footballResult(members))
	}
	r.line, r.offset = r.line+strings.Count(r.text[r.offset:start], "\n"), start
	r.grid.Rows[0].Cells = r.header
	return r.grid.Add(r.line, cells)
}

// textOf returns a value as a cell. Of an object, such as a team, that is its name.
func textOf(m member) string {
	switch {
	case m.value == nil || m.value[0] == 'n' || m.value[0] == '[':
		return ""
	case m.value[0] == '{':
		m = find(split(m, grid.MaxColumns), "name")
		if m.value == nil || m.value[0] != '"' {
			return ""
		}
	case m.value[0] != '"':
		return string(m.value)
	}
	var text string
	_ = json.Unmarshal(m.value, &text) // it is a valid string
	return text
}
