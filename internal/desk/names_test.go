package desk_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/intake"
	_ "github.com/drawhall/drawhall/internal/seeded"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// awkward is what a reader might take for something else, alone or joined.
var awkward = []string{
	"Bye", "(bye)", "บาย", "-", "—", "TBD", "N.N.", "N", "n/a", "Winner of SF1", "winner of", "best 3rd", "A1", "1A", "Round 1", "Group A",
	"7", "007", "1.0", "1e3", "TRUE", "1-0", "2:1", "1/2", "21-19", "2026-03-01", "089 555", "0101", "0895550101", "a@example.org",
	"name", "home", "result", "Total", "Sum", "รวม", "a / b", "a/b", "a/l", "/", "#", "#2", "# x", "1.", "2)", "•",
	"=", "=1+1", "=1:x", "+", "@", "'", "'=", `"`, `""`, ",", ";", "|", "\\", "*", "`", "{", "[White \"x\"]", "<b>", "&amp;", "_x0041_", "_x005F_", "sep=;",
	" ", "\t", "\n", "\u00A0", "\u00AD", "\u200B", "\u200D", "\u202E", "\uFEFF", "\uFFFF", "\x1b[1m", "\xff", "🏸",
	"Ash", "ash", "ASH", "José", "Jose\u0301", "น้ำ", "น\u0E4D\u0E49า", "แดง", "เเดง", strings.Repeat("ก", 120),
}

func drawText(t *rapid.T, label string) string {
	parts := rapid.SliceOfN(rapid.SampledFrom(awkward), 1, 3).Draw(t, label)
	return strings.Join(parts, rapid.SampledFrom([]string{"", " "}).Draw(t, "between"))
}

// drawCommand enters, renames or substitutes somebody, who is often a namesake.
func drawCommand(t *rapid.T, state *tournament.Tournament, pairs bool) tournament.Command {
	person := func() event.Person {
		p := event.Person{Name: drawText(t, "name")}
		if len(state.People) > 0 && rapid.IntRange(0, 3).Draw(t, "namesake") == 3 {
			p.Name = rapid.SampledFrom(state.People).Draw(t, "of").Name
		}
		if rapid.IntRange(0, 2).Draw(t, "tagged") == 2 {
			p.Tag = drawText(t, "tag")
		}
		return p
	}
	people := []event.Person{person()}
	first := state.Event(1).Entry(1).People[0].ID
	switch kind := rapid.IntRange(0, 5).Draw(t, "kind"); {
	case kind == 5:
		people[0].ID = rapid.SampledFrom(state.People).Draw(t, "renamed").ID
		return tournament.ChangePerson{Person: people[0]}
	case kind == 4:
		return tournament.Substitute{Event: 1, Entry: 1, Out: first, In: people[0]}
	case kind >= 2 && pairs:
		people = append(people, person())
	}
	return tournament.Enter{Event: 1, Entries: []event.Entry{{People: people}}}
}

// drawTournament returns those of some commands that the desk accepts, and a draw.
func drawTournament(t *rapid.T, book string) (accepted []tournament.Command) {
	state := new(tournament.Tournament)
	try := func(c tournament.Command) {
		if decision, err := state.Decide(c); err == nil {
			state, accepted = decision.After, append(accepted, c)
		}
	}
	rules, _ := desk.ReadRules("rules = " + book)
	try(tournament.AddEvent{Name: rapid.SampledFrom([]string{"Open", "Total", "# 1", "=U12"}).Draw(t, "event"), Rules: rules})
	try(tournament.Enter{Event: 1, Entries: []event.Entry{{People: []event.Person{{Name: "Elm"}}}, {People: []event.Person{{Name: "Fir"}}}}})
	for range rapid.IntRange(1, 12).Draw(t, "commands") {
		try(drawCommand(t, state, book != "chess"))
	}
	last := event.EntryID(len(state.Event(1).Entries))
	try(tournament.KeepApart{Event: 1, Entries: []event.EntryID{1, last}})
	try(tournament.Draw{Event: 1, Plan: system.Plan{System: "round-robin", Options: system.Options{"in-order": true}}})
	try(tournament.Adjust{Event: 1, Adjustment: event.Adjustment{Entry: last, Points: event.One}})
	return accepted
}

// namesOf lists the people of each entry, as a format of so many characters has them.
func namesOf(e *tournament.Event, width int) (names []string) {
	for _, entry := range e.Entries {
		line := ""
		for _, p := range entry.People {
			name := []rune(p.Name)
			line += "\t" + strings.TrimSpace(string(name[:min(len(name), width)]))
		}
		names = append(names, line)
	}
	slices.Sort(names)
	return names
}

// readBack returns the event that an export gives in an empty tournament.
func readBack(t *rapid.T, e *tournament.Event, format desk.Format, data []byte) *tournament.Event {
	commands := []tournament.Command{tournament.AddEvent{Name: e.Name, Rules: e.Rules}}
	if format == desk.EntriesCSV {
		found := desk.FindEntries(e, "f", data, intake.Options{})
		if len(found.Faults) > 0 || len(found.Events) != 1 {
			t.Fatalf("%v in\n%s", found.Faults, data)
		}
		commands = append(commands, tournament.Enter{Event: 1, Entries: found.Events[0].Entries})
	} else {
		command, _, err := desk.Upload{Name: "f", Data: data, Settings: e.Rules.Settings}.Read()
		if err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		commands[0] = command
	}
	state := &tournament.Tournament{Name: "Sample"}
	for _, c := range commands {
		decision, err := state.Decide(c)
		if err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		state = decision.After
	}
	return state.Event(1)
}

func TestAcceptedNamesSurviveEveryFile(t *testing.T) {
	d, ctx := desktest.NewOnFile(t), t.Context()
	owner := d.Actor("owner", desk.Organiser)
	rapid.Check(t, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		book := rapid.SampledFrom([]string{"chess", "bwf-21", "fifa"}).Draw(t, "rules")
		made, err := d.Create(ctx, owner, tournament.Describe{Name: "Sample"}, drawTournament(t, book)...)
		must(err)
		e := d.Look(owner, made.Tournament).Event(1)

		for _, format := range []desk.Format{desk.CSV, desk.JSON, desk.XLSX, desk.EntriesCSV, desk.TRF} {
			width := tournament.MaxText
			if format == desk.TRF {
				width = 33
			}
			if format == desk.TRF && book != "chess" {
				continue
			}
			file, err := d.Export(ctx, owner, made.Tournament, 1, format, true)
			must(err)
			back := readBack(t, e, format, file.Data)
			if got, want := namesOf(back, width), namesOf(e, width); !slices.Equal(got, want) {
				t.Fatalf("%s: got %q, want %q", format, got, want)
			}
			if format != desk.EntriesCSV && format != desk.TRF && len(back.Matches) != len(e.Matches) {
				t.Fatalf("%s: got %d matches of %d", format, len(back.Matches), len(e.Matches))
			}
		}

		file, err := backup.Archive(ctx, d.Desk, owner, made.Tournament)
		must(err)
		opened, err := backup.ImportArchive(ctx, d.Desk, owner, bytes.NewReader(file.Data))
		must(err)
		if got, want := namesOf(d.Look(owner, opened.Tournament).Event(1), tournament.MaxText), namesOf(e, tournament.MaxText); !slices.Equal(got, want) {
			t.Fatalf("the tournament's file: got %q, want %q", got, want)
		}
	})
}
