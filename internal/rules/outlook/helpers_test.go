package outlook_test

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/roundrobin"
)

var background = context.Background()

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

// A scene is an event in shorthand. Its settings are separated by semicolons, and
// so are its matches, each "ROUND HOME AWAY [RESULT]", with "-" for no opponent.
// "#GROUP" holds for the matches that follow.
type scene struct{ settings, matches string }

func (s scene) build(t failer) (*event.Event, *rulebook.Rulebook) {
	t.Helper()
	resolved := must(settings.Resolve(nil, must(settings.Parse("settings", strings.ReplaceAll(s.settings, ";", "\n")))(t)))(t)
	e, group := &event.Event{Stages: make([]event.Stage, 1)}, ""
	enter := func(name string) event.EntryID {
		if id := idOf(e, name); id != event.Nobody || name == "-" {
			return id
		}
		n := len(e.Entries) + 1
		return e.Enter(event.Entry{Name: name, Number: n, Rating: 1500 + 100*(n%4)})
	}
	for text := range strings.SplitSeq(s.matches, ";") {
		words := strings.Fields(text)
		if words[0][0] == '#' {
			group = words[0][1:]
			continue
		}
		m := event.Match{Stage: 1, Group: group, Sides: [2]event.EntryID{enter(words[1]), enter(words[2])}}
		must(fmt.Sscan(words[0], &m.Round))(t)
		m.Result = must(resolved.Book.Notation.Read(strings.Join(words[3:], " "), m.IsBye()))(t)
		e.Matches = append(e.Matches, m)
	}
	must(0, resolved.Apply([]*event.Event{e}, nil))(t)
	return e, &resolved.Book
}

func (s scene) look(t failer, opts outlook.Options) *outlook.Outlook {
	t.Helper()
	e, book := s.build(t)
	return must(outlook.New(e, book, opts))(t)
}

func idOf(e *event.Event, name string) event.EntryID {
	return event.EntryID(1 + slices.IndexFunc(e.Entries, func(entry event.Entry) bool { return entry.Name == name }))
}

// season is a round robin of E1, E2, ..., who differ in strength, with its last
// rounds still to play.
func season(rules string, size, cycles, left int, seed uint64) scene {
	results := [3][]string{{"1-0", "2-0", "2-1", "3-1"}, {"0-0", "1-1"}, {"0-1", "0-2", "1-2", "1-3"}}
	switch {
	case strings.Contains(rules, "chess"):
		results = [3][]string{{"1-0"}, {"1/2-1/2"}, {"0-1"}}
	case strings.Contains(rules, "bwf"):
		results = [3][]string{{"21-15 21-17", "21-9 21-19"}, {"21-18 16-21 21-19", "21-18 16-21 14-21"}, {"12-21 19-21", "17-21 18-21"}}
	}
	table, _ := roundrobin.New(size, cycles, roundrobin.FIDE)
	urn, strength := lot.New(seed), make([]int, size+1)
	for i := range strength {
		strength[i] = urn.Draw(30)
	}
	var matches []string
	for p := range table.All() {
		if p.Away == 0 {
			continue
		}
		text := fmt.Sprintf("%d E%d E%d ", p.Round, p.Home, p.Away)
		kind := results[min(max(urn.Draw(100)-strength[p.Home]+strength[p.Away]-12, 0)/26, 2)]
		if result := kind[urn.Draw(len(kind))]; p.Round <= table.Rounds()-left {
			text += result
		}
		matches = append(matches, text)
	}
	return scene{"rules=" + rules, strings.Join(matches, ";")}
}

// limits gives tables as "A 1 2 champion, B 2 2 | C 1 1".
func limits(o *outlook.Outlook, tables []outlook.Table) string {
	var texts []string
	for _, table := range tables {
		var rows []string
		for _, p := range table.Prospects {
			rows = append(rows, strings.TrimSpace(fmt.Sprintf("%s %v %v %s", o.Report.Event.Entry(p.Entry).Name, p.Best, p.Worst, p.Verdict)))
		}
		texts = append(texts, strings.Join(rows, ", "))
	}
	return strings.Join(texts, " | ")
}

func told(l *locale.Language, needs *outlook.Needs) string {
	var texts []string
	for _, s := range needs.Sentences {
		texts = append(texts, l.Word(s.Says))
		for _, c := range s.Cases {
			texts = append(texts, "["+l.Word(c)+"]")
		}
	}
	return strings.Join(texts, " ")
}
