package tournament

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// A table is a tournament under test. It keeps a journal, and checks after each
// command that the journal alone gives the same state.
type table struct {
	failer
	*Tournament
	journal [][]byte
	last    *Decision
	now     time.Time

	inspection *Inspection // whatever a command yields must pass it unchanged
}

func rules(name string) Rules { return Rules{Settings: "rules = " + name, Book: *settings.Book(name)} }

// open returns a tournament with one event of the given entries.
func open(t failer, book string, names ...string) *table {
	x := &table{failer: t, Tournament: new(Tournament), now: time.Date(2026, 3, 1, 9, 0, 0, 0, time.FixedZone("ICT", 7*60*60))}
	x.do(Describe{Name: "Sample"})
	x.do(AddEvent{Name: "Open", Rules: rules(book)})
	x.do(Enter{Event: 1, Entries: entries(names...)})
	return x
}

// entries reads names such as "A" and "A #2 / B".
func entries(names ...string) (list []event.Entry) {
	for _, name := range names {
		var entry event.Entry
		for person := range strings.SplitSeq(name, " / ") {
			name, tag, _ := strings.Cut(person, " #")
			entry.People = append(entry.People, event.Person{Name: name, Tag: tag})
		}
		list = append(list, entry)
	}
	return list
}

func (x *table) try(c Command) error {
	x.Helper()
	return x.tryAs("", c)
}

func (x *table) tryAs(confirmed Confirmation, c Command) error {
	x.Helper()
	before := snapshot(x.Tournament)
	decision, err := x.DecideAt(c, x.now)
	if err == nil {
		err = decision.Effect.Check(confirmed)
	}
	if !reflect.DeepEqual(snapshot(x.Tournament), before) {
		x.Fatalf("%T changed the tournament that it was checked against", c)
	}
	for _, f := range fault.Of(err) {
		x.checkWorded(locale.Thai.Fault(f))
		if f.Phrase.Code == "common.unexpected" {
			x.Fatalf("%+v: %v", c, err)
		}
	}
	if err != nil {
		return err
	}
	x.last = decision
	if len(decision.Facts) == 0 {
		return nil
	}
	data, _ := Encode(decision.Facts)
	facts, err := Decode(data)
	if err != nil {
		x.Fatalf("%s: %v", data, err)
	}
	replayed, err := x.Replay(facts)
	if err != nil || !reflect.DeepEqual(snapshot(replayed), snapshot(decision.After)) {
		x.Fatalf("%s\nreplays as %+v, %v\nnot %+v", data, snapshot(replayed), err, snapshot(decision.After))
	}
	if x.inspection == nil {
		x.inspection = Inspect()
	}
	again, _ := Decode(data)
	cleaned, err := x.inspection.Add(again)
	if written, _ := Encode(cleaned); err != nil || string(written) != string(data) {
		x.Fatalf("%s\nwould be opened as %s, %v", data, written, err)
	}
	if _, err := x.inspection.Finish(); err != nil {
		x.Fatalf("after %s\nthe tournament could not be opened: %v", data, err)
	}
	x.Tournament, x.journal = replayed, append(x.journal, data)
	for _, fact := range facts {
		x.checkWorded(locale.English.Word(x.Describe(fact)))
	}
	return nil
}

func (x *table) checkWorded(text string) {
	for _, sign := range []string{"<no value>", "tournament.s", "tournament.n", "history.", "conflict."} {
		if strings.Contains(text, sign) {
			x.Fatalf("not worded: %s", text)
		}
	}
}

// snapshot copies all that a tournament holds, with an emptied list as none.
func snapshot(t *Tournament) (parts []any) {
	if t == nil {
		return nil
	}
	parts = []any{t.Name, t.Details, t.Published, copied(t.People), t.Version, fmt.Sprint(t.Hall)}
	for _, e := range t.Events {
		parts = append(parts, e.PublicDraw, copied(e.Extras), fmt.Sprint(e.sealed))
		parts = append(parts, e.ID, e.Name, e.Details, e.Rules, e.Version, copied(e.Entries), copied(e.Stages),
			copied(e.Matches), copied(e.Adjustments), copied(e.TieBreakValues), copied(e.Draws), e.Kept, copied(e.revisions), fmt.Sprint(e.Constraints, e.Seats, len(e.pairings), e.corrections))
	}
	return parts
}

func copied[T any](list []T) []T { return append([]T(nil), list...) }

func (x *table) do(c Command) {
	x.Helper()
	if err := x.try(c); err != nil {
		x.Fatalf("%T: %v", c, err)
	}
}

// confirm is do, whatever the effect.
func (x *table) confirm(c Command) {
	x.Helper()
	if err := x.tryAs(AnyEffect, c); err != nil {
		x.Fatalf("%T: %v", c, err)
	}
}

// refuses checks a command's faults, each given as its code after its place, if any.
func (x *table) refuses(c Command, want ...string) {
	x.Helper()
	var got []string
	for _, f := range fault.Of(x.try(c)) {
		got = append(got, strings.TrimPrefix(f.Place.String()+" "+f.Phrase.Code, " "))
	}
	if !slices.Equal(got, want) {
		x.Fatalf("%T: got %q, want %q", c, got, want)
	}
}

func (x *table) e() *Event { return x.Event(1) }

func (x *table) draw(plan system.Plan) {
	x.Helper()
	x.do(Draw{Event: 1, Plan: plan, Seed: 1})
}

// find returns the last match between two entries, and whether the first is at home.
func (x *table) find(a, b string) (m event.Match, atHome bool) {
	x.Helper()
	for _, m := range slices.Backward(x.e().Matches) {
		if !slices.Contains(m.Sides[:], event.Nobody) {
			if names := x.e().Names(m.Sides[:]); slices.Contains(names, a) && slices.Contains(names, b) {
				return m, names[0] == a
			}
		}
	}
	x.Fatalf("%s does not meet %s", a, b)
	return m, false
}

// beats returns the command by which a beats b 1-0, in full knowledge of the match.
func (x *table) beats(a, b string) SetResults {
	x.Helper()
	m, atHome := x.find(a, b)
	text := map[bool]string{true: "1-0", false: "0-1"}[atHome]
	return SetResults{Event: 1, Results: []NewResult{{m.Number, text, x.e().Revision(m.Number).Result}}}
}

// playOut lets the entry with the lower id win every open match.
func (x *table) playOut() {
	x.Helper()
	for {
		at := slices.IndexFunc(x.e().Matches, func(m event.Match) bool { return m.IsOpen() && !slices.Contains(m.Sides[:], event.Nobody) })
		if at < 0 {
			return
		}
		m := x.e().Matches[at]
		text := map[bool]string{true: "1-0", false: "0-1"}[m.Sides[0] < m.Sides[1]]
		x.confirm(SetResults{Event: 1, Results: []NewResult{{m.Number, text, x.e().Revision(m.Number).Result}}})
	}
}

func (x *table) ranks(want string) {
	x.Helper()
	outcome, err := stages.Rank(x.e().Event, &x.e().Rules.Book, standings.Options{})
	if err != nil {
		x.Fatalf("%v", err)
	}
	var got []string
	for _, table := range outcome.Tables {
		for _, row := range table.Rows {
			got = append(got, fmt.Sprintf("%d:%s", row.Rank, x.e().Entry(row.Entry).Name))
		}
	}
	if strings.Join(got, " ") != want {
		x.Fatalf("got %s, want %s", strings.Join(got, " "), want)
	}
}
