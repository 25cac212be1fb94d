package standings_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/infer"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A scene is an event in shorthand.
//
// Its matches are separated by semicolons, each "[ROUND] HOME AWAY [RESULT]",
// with "-" for no opponent. "@STAGE [SYSTEM]" and "#GROUP" hold for the matches
// that follow. Its settings are separated by semicolons too.
type scene struct {
	settings, matches string
	level             string // entries that get a bonus which puts them level at the top
	options           standings.Options
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func must[T any](value T, err error) func(failer) T {
	return func(t failer) T {
		t.Helper()
		if err != nil {
			t.Fatalf("%v", err)
		}
		return value
	}
}

func (s scene) build(t failer) (*event.Event, *settings.Settings) {
	t.Helper()
	lines := must(settings.Parse("settings", strings.ReplaceAll(s.settings, ";", "\n")))(t)
	resolved := must(settings.Resolve(nil, lines))(t)
	e := &event.Event{Stages: make([]event.Stage, 1)}
	enter := func(name string) event.EntryID {
		if at := slices.IndexFunc(e.Entries, func(entry event.Entry) bool { return entry.Name == name }); at >= 0 || name == "-" {
			return event.EntryID(at + 1)
		}
		n := len(e.Entries) + 1
		return e.Enter(event.Entry{Name: name, Number: n, Rating: 1500 + 100*n})
	}
	group := ""
	for text := range strings.SplitSeq(s.matches, ";") {
		switch words := strings.Fields(text); words[0][0] {
		case '#':
			group = words[0][1:]
		case '@':
			e.Stages, group = append(e.Stages, must(event.ParseStage(strings.Join(words[1:], " ")))(t)), ""
		default:
			m := event.Match{Stage: len(e.Stages), Group: group}
			if round, err := strconv.Atoi(words[0]); err == nil {
				m.Round, words = round, words[1:]
			}
			m.Sides = [2]event.EntryID{enter(words[0]), enter(words[1])}
			m.Result = must(resolved.Book.Notation.Read(strings.Join(words[2:], " "), m.IsBye()))(t)
			e.Matches = append(e.Matches, m)
		}
	}
	for name := range strings.FieldsSeq(s.level) {
		id, bonus := enter(name), event.Whole(100)
		for _, m := range e.MatchesOf(1) {
			if side := slices.Index(m.Sides[:], id); side >= 0 {
				bonus -= resolved.Book.Points.Of(&m.Result, event.Side(side))
			}
		}
		e.Adjustments = append(e.Adjustments, event.Adjustment{Entry: id, Points: bonus})
	}
	if err := resolved.Apply([]*event.Event{e}, nil); err != nil {
		t.Fatalf("%v", err)
	}
	infer.Systems(e, &resolved.Book)
	return e, resolved
}

func (s scene) try(t failer) (*standings.Report, error) {
	t.Helper()
	e, resolved := s.build(t)
	s.options.Show, s.options.Explain = resolved.Show, true
	return standings.Rank(e, &resolved.Book, s.options)
}

func (s scene) rank(t failer) *standings.Report {
	t.Helper()
	return must(s.try(t))(t)
}

// order gives a report as "A B=C | D (E)": tables between bars, shared places
// joined, and entries that are struck out in brackets.
func order(report *standings.Report) string {
	var tables []string
	for _, table := range report.Tables {
		text := ""
		for i, row := range table.Rows {
			switch name := report.Event.Entry(row.Entry).Name; {
			case row.Rank == 0:
				text += " (" + name + ")"
			case i > 0 && row.Rank == table.Rows[i-1].Rank:
				text += "=" + name
			default:
				text += " " + name
			}
		}
		tables = append(tables, strings.TrimSpace(text))
	}
	return strings.Join(tables, " | ")
}

// figures gives an entry's points and figures as "2.5 SB=3.25".
func figures(report *standings.Report, name string) string {
	row := rowOf(report, name)
	text := row.Points.String()
	for i, c := range report.Columns {
		if row.Figures[i] == standings.None {
			text += fmt.Sprintf(" %s=none", c.Code)
		} else if !c.Is(rulebook.Outside) {
			text += fmt.Sprintf(" %s=%v", c.Code, row.Figures[i])
		}
	}
	return text
}

func rowOf(report *standings.Report, name string) standings.Row {
	for _, table := range report.Tables {
		for _, row := range table.Rows {
			if report.Event.Entry(row.Entry).Name == name {
				return row
			}
		}
	}
	panic("no row for " + name)
}

type orderTest struct {
	name string
	scene
	want string
}

func testOrders(t *testing.T, tests []orderTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := order(test.rank(t)); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}
