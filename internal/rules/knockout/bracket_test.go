package knockout_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/knockout/link"
	_ "github.com/drawhall/drawhall/internal/seeded"
)

var results = map[string]event.Result{
	">": {Kind: event.Played, Outcomes: [2]event.Outcome{event.Win, event.Loss}},
	"<": {Kind: event.Played, Outcomes: [2]event.Outcome{event.Loss, event.Win}},
	"=": {Kind: event.Played, Outcomes: [2]event.Outcome{event.Draw, event.Draw}},
	"d": {Kind: event.Played, Outcomes: [2]event.Outcome{event.Draw, event.Draw}, Decider: [2]event.Outcome{event.Loss, event.Win}},
	"x": {Kind: event.Forfeit, Outcomes: [2]event.Outcome{event.Loss, event.Loss}},
	"w": {Kind: event.Withdrawal, Outcomes: [2]event.Outcome{event.Win, event.Loss}},
}

// sheet reads rows such as "A>B", "SF1:C-D" or the bye "E-.". A is entry 1.
func sheet(stage event.Stage, rows string) *event.Event {
	e := &event.Event{Stages: []event.Stage{stage}}
	for i, row := range strings.Fields(rows) {
		id, row := strings.TrimSuffix(row[:len(row)-3], ":"), row[len(row)-3:]
		m := event.Match{ID: id, Stage: 1, Result: results[row[1:2]], Place: fault.Place{Line: i + 1}}
		for side, letter := range []byte{row[0], row[2]} {
			for letter != '.' && len(e.Entries) <= int(letter-'A') {
				e.Enter(event.Entry{Name: string(rune('A' + len(e.Entries)))})
			}
			if letter != '.' {
				m.Sides[side] = event.EntryID(letter - 'A' + 1)
			}
		}
		e.Matches = append(e.Matches, m)
	}
	link.Stage(e, 1)
	return e
}

// drawn returns a knockout of so many entries, with its first round.
func drawn(size int, stage event.Stage, urn *lot.Urn) *event.Event {
	e := &event.Event{Stages: []event.Stage{stage}}
	field := make([]knockout.Entrant, size)
	for i := range field {
		field[i].Entry = e.Enter(event.Entry{})
	}
	e.Matches = knockout.Draw(field, urn).FirstLegs(1, stage, knockout.OpeningOf(stage))
	return e
}

func show(matches []event.Match) string {
	var rows []string
	for _, m := range matches {
		var sides [2]string
		for i, side := range knockout.SidesOf(&m) {
			sides[i] = [...]string{".", "+", "~"}[side.Feed.Kind] + side.Feed.Match
			if side.Entry != event.Nobody {
				sides[i] = string(rune('A' + side.Entry - 1))
			}
		}
		rows = append(rows, m.ID+":"+sides[0]+"-"+sides[1])
	}
	return strings.Join(rows, " ")
}

func TestAdvance(t *testing.T) {
	third, losers := event.Stage{ThirdPlace: true}, event.Stage{Consolation: true}
	for _, c := range []struct {
		name, rows string
		stage      event.Stage
		ahead      bool
		added      string
	}{
		{"only known sides", "A>B C<D E>F G-H", event.Stage{}, false, "SF1:A-D"},
		{"ahead", "A-. B-C D-E F-.", third, true, "SF1:A-+QF2 SF2:+QF3-F 3RD:~SF1-~SF2 F:+SF1-+SF2"},
		{"sorted by ids", "QF4:G>H QF2:C>D QF1:A>B QF3:E>F", event.Stage{}, false, "SF1:A-C SF2:E-G"},
		{"a calendar by date", "A>B C>D E>F G>H A>E C<G", event.Stage{}, false, "F:A-G"},
		{"own ids", "m1:A>B m2:C-D", event.Stage{}, true, "F:A-+m2"},
		{"a decider", "AdB C>D", third, false, "3RD:A-D F:B-C"},
		{"both forfeit", "AxB C>D E>F G>H E>G", event.Stage{}, false, "F:C-E"},
		{"who withdrew plays no more", "AwB C>D", third, false, "F:A-C"},
		{"consolation", "A-. B>C D>E F>G", losers, true, "SF1:A-B SF2:D-F C-SF2:E-G C-F:C-+C-SF2 F:+SF1-+SF2"},
	} {
		e := sheet(c.stage, c.rows)
		b, err := knockout.Read(e, 1)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := show(b.Advance(c.ahead)[len(e.Matches):]); got != c.added {
			t.Errorf("%s: adds %s, want %s", c.name, got, c.added)
		}
	}
}

func TestFaults(t *testing.T) {
	for rows, want := range map[string]string{
		"A-B C-D E-F":                "knockout.not_a_bracket",
		"QF1:A-B QF2:C-D QF4:E-F":    "knockout.missing",
		"R1073741824-1:A-B":          "knockout.missing",
		"SF1:A-B SF2:A-C":            "knockout.twice",
		"SF1:A-B SF1:C-D SF2:E-F":    "knockout.place_taken",
		"F:A-B 3RD:C-D":              "knockout.no_place",
		"A>B C>D A-E":                "knockout.no_place",
		"A=B C>D":                    "knockout.level",
		"SF1:A<B SF2:C>D F:A-C":      "knockout.disagrees",
		"SF1:A-B SF2:C>D F:A-C":      "knockout.disagrees",
		"SF1:A>B SF2:C>D F:C-A":      "",
		"A>B C>D B>D A>C":            "",
		"A-B C-D A-C B-D A-D B-C":    "knockout.place_taken",
		"sf1:A>B sf2:C>D 3rd:B-D":    "",
		"C-F:C-D F:A-B":              "",
		"C-SF1:C-D F:A-B":            "knockout.missing",
		"SF1:A>B SF2:C>D A>C F:A>C ": "knockout.place_taken",
	} {
		b, err := knockout.Read(sheet(event.Stage{}, rows), 1)
		if err == nil {
			err = append(b.Level(), b.Disagreements()...).Err()
		}
		if got := strings.Join(slices.Compact(fault.Codes(err)), " "); got != want {
			t.Errorf("%s: got %q, want %q", rows, got, want)
		}
	}
}

func TestPlaces(t *testing.T) {
	for _, c := range []struct {
		stage      event.Stage
		rows, want string
	}{
		{event.Stage{}, "A-. B>C D>E F-. A>B D<F A<F", "F1 A2 B3 D3 C5 E5"},
		{event.Stage{}, "A-. B>C D-E F-.", "A1 B1 D1 E1 F1 C6"},
		{event.Stage{}, "A>B C>D A>C B<D", "A1 C2 D3 B4"},
		{event.Stage{ThirdPlace: true}, "AwB C>D A>C", "A1 C2 D3 B4"},
		{event.Stage{Consolation: true}, "A-. B>C D>E F>G C-SF2:E<G C-F:C<G", "A1 B1 D1 F1 G5 C6 E7"},
	} {
		e := sheet(c.stage, c.rows)
		b, err := knockout.Read(e, 1)
		if err != nil {
			t.Fatalf("%s: %v", c.rows, err)
		}
		var got []string
		for _, p := range b.Places() {
			got = append(got, fmt.Sprint(e.Entry(p.Entry).Name, p.Rank))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: the places are %v, want %s", c.rows, got, c.want)
		}
	}
}

// Whatever the results, the order of the rows, and whether the matches are
// written ahead, a knockout comes to an end with every entry placed.
func TestAnyKnockoutFinishes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, urn := rapid.IntRange(2, 40).Draw(t, "size"), lot.New(rapid.Uint64().Draw(t, "seed"))
		stage := event.Stage{System: "knockout", ThirdPlace: rapid.Bool().Draw(t, "third"), Consolation: rapid.Bool().Draw(t, "losers")}
		e := drawn(size, stage, urn)
		if rapid.Bool().Draw(t, "ahead") {
			e, _ = knockout.Ahead(e)
		}
		for range 8 {
			for i := range e.Matches {
				if m := &e.Matches[i]; m.IsOpen() && !slices.Contains(m.Sides[:], event.Nobody) {
					m.Result = results[rapid.SampledFrom([]string{">", "<", ">", "<", "d", "x", "w"}).Draw(t, "result")]
				}
			}
			lot.Shuffle(urn, e.Matches)
			b, err := knockout.Read(e, 1)
			if err != nil || len(b.Disagreements()) > 0 || len(b.Places()) != size {
				t.Fatalf("%v in %s", err, show(e.Matches))
			}
			if b.IsFinished() {
				return
			}
			e = e.WithStage(1, stage, b.Advance(false))
		}
		t.Fatalf("no end to %s", show(e.Matches))
	})
}

// leadsTo follows an edge by the rules alone. It gives Nobody for a side that is
// not known yet, or never will be.
func leadsTo(edge event.Feed, byName map[string]*knockout.Fixture) event.EntryID {
	f := byName[edge.Match]
	if f == nil {
		return event.Nobody
	}
	if f.IsBye() && edge.Kind == event.WinnerOf {
		return max(f.Sides[event.Home].Entry, f.Sides[event.Away].Entry)
	}
	if f.Row == nil || f.IsBye() {
		return event.Nobody
	}
	winner, won := f.Row.Result.Winner()
	switch {
	case won && edge.Kind == event.WinnerOf:
		return f.Row.Sides[winner]
	case won && f.Row.Result.Kind != event.Withdrawal:
		return f.Row.Sides[winner.Other()]
	}
	return event.Nobody
}

// After any results and corrections, in any order, each side is whom its edge leads to.
// Only a match that was played may differ, and then it is reported.
func TestEverySideFollowsItsEdge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stage := event.Stage{System: "knockout", ThirdPlace: rapid.Bool().Draw(t, "third"), Consolation: rapid.Bool().Draw(t, "losers")}
		e := drawn(rapid.IntRange(2, 20).Draw(t, "size"), stage, lot.New(rapid.Uint64().Draw(t, "seed")))
		for range 60 {
			m := &e.Matches[rapid.IntRange(0, len(e.Matches)-1).Draw(t, "match")]
			if !slices.Contains(m.Sides[:], event.Nobody) {
				m.Result = results[rapid.SampledFrom([]string{">", "<", ">", "<", "d", "x", "w", "-"}).Draw(t, "result")]
			}
			var err error
			e.Matches, err = knockout.Refill(e, 1)
			if err != nil {
				t.Fatal(err)
			}
			checkEdges(t, e)
		}
	})
}

func checkEdges(t *rapid.T, e *event.Event) {
	b, err := knockout.Read(e, 1)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]*knockout.Fixture{}
	for _, f := range b.Fixtures() {
		byName[f.Node.Name] = f
	}
	differing := 0
	for _, m := range e.Matches {
		if m.Round == 1 {
			continue
		}
		due := [2]event.EntryID{leadsTo(m.Node.From[0], byName), leadsTo(m.Node.From[1], byName)}
		if m.Sides != due && !m.Result.IsFinal() {
			t.Fatalf("the edges of %s lead to %v in %s", m.ID, due, show(e.Matches))
		}
		for _, id := range m.Sides {
			if !slices.Contains(due[:], id) {
				differing++
			}
		}
	}
	if reported := len(b.Disagreements()); reported != differing {
		t.Fatalf("%d sides differ from their edges, and %d are reported, in %s", differing, reported, show(e.Matches))
	}
}

func TestRefillKeepsTheRowsOfAHandMadeSheet(t *testing.T) {
	matches, err := knockout.Refill(sheet(event.Stage{}, "m1:A<B m2:C>D m3:A-D m4:B-C"), 1)
	if got := show(matches); err != nil || got != "m1:A-B m2:C-D m3:A-D m4:B-C" {
		t.Errorf("got %s, %v", got, err)
	}
}
