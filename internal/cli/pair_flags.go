package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/sport"
)

func swissFlags(cmd *cobra.Command, setup *pairing.Setup) {
	numberFlag(cmd, &setup.Rounds, "rounds", 1, pairing.MaxRounds)
	choiceFlag(cmd, &setup.FirstColour, "first-colour", event.White, event.Black)
	cmd.Flags().BoolVar(&setup.Baku, "baku", false, "")
}

func gradeFlag(cmd *cobra.Command, grade *event.Grade, name string) {
	cmd.Flags().Func(name, "", func(text string) error {
		var ok bool
		*grade, ok = event.ParseGrade(text)
		if !ok {
			return fault.New("mcmahon.bad_grade", "text", text)
		}
		return nil
	})
}

// requests are the changes to a Swiss's field before its next round.
type requests struct{ absent, withdraw, enter []string }

func requestFlags(cmd *cobra.Command) *requests {
	r := new(requests)
	cmd.Flags().StringArrayVar(&r.absent, "absent", nil, "")
	cmd.Flags().StringArrayVar(&r.withdraw, "withdraw", nil, "")
	return r
}

func (r *requests) any() bool { return len(r.absent)+len(r.withdraw)+len(r.enter) > 0 }

// apply makes the changes, which are about one stage of one event.
func (r *requests) apply(events []*event.Event, stage int) error {
	if r.any() && len(events) > 1 {
		return fault.New("pair.one_event", "count", len(events))
	}
	var faults fault.List
	e := events[0]
	for _, text := range r.enter {
		faults.Take(fault.Place{File: "--enter"}, enterLate(e, text))
	}
	for _, text := range r.absent {
		faults.Take(fault.Place{File: "--absent"}, excuse(e, stage, text))
	}
	for _, text := range r.withdraw {
		entry, err := findEntry(e, stage, text)
		faults.Take(fault.Place{File: "--withdraw"}, err)
		if err == nil {
			entry.Withdrawn = true
		}
	}
	return faults.Err()
}

// enterLate reads "Anan", "Anan=1850" or "Anan=4k".
func enterLate(e *event.Event, text string) error {
	name, strength, hasStrength := strings.Cut(text, "=")
	entry := event.Entry{Name: event.CleanText(strings.TrimSpace(name)), Place: fault.Place{File: "--enter"}}
	entry.People = []event.Person{{Name: entry.Name}}
	entry.Grade, _ = event.ParseGrade(strength)
	entry.Rating, _ = strconv.Atoi(strings.TrimSpace(strength))
	_, contacts := event.CutContacts(entry.Name)
	switch {
	case entry.Name == "" || hasStrength && entry.Grade == 0 && (entry.Rating < 1 || entry.Rating > 4000):
		return fault.New("pair.bad_entry", "text", text)
	case len(contacts) > 0:
		return fault.New("pair.entry_has_contact", "contact", contacts[0])
	case event.IsReserved(entry.Name):
		return fault.New("intake.reserved_name", "name", entry.Name)
	case slices.ContainsFunc(e.Entries, func(other event.Entry) bool { return strings.EqualFold(other.Name, entry.Name) }):
		return fault.New("pair.entered_already", "name", entry.Name)
	}
	e.Enter(entry)
	return nil
}

// excuse reads "Anan", for no points, or "Anan=1/2".
func excuse(e *event.Event, stage int, text string) error {
	name, points, hasPoints := strings.Cut(text, "=")
	if !hasPoints {
		points = "0"
	}
	result, err := sport.Notation{Sport: sport.Chess}.Read(points, true)
	if err != nil || result.Kind != event.GrantedBye || result.Left {
		return fault.New("pair.bad_absence", "text", text)
	}
	entry, err := findEntry(e, stage, name)
	if err != nil {
		return err
	}
	absence := event.Absence{Entry: entry.ID, Stage: stage, Round: e.RoundsPaired(stage) + 1, Worth: result.Outcomes[event.Home]}
	for _, m := range grantedByes(e.Matches, stage, absence.Round) {
		if m.Sides[event.Home] == entry.ID && m.Result.Outcomes[event.Home] != absence.Worth {
			return fault.New("pair.excused_already", "name", entry.Name, "round", m.Round, "place", m.Place)
		}
	}
	e.Constraints.Absences = slices.Insert(e.Constraints.Absences, 0, absence) // the first counts
	return nil
}

func grantedByes(matches []event.Match, stage, round int) (rows []event.Match) {
	for i := range matches {
		if m := &matches[i]; m.Stage == stage && m.Round == round && !m.IsPairing() {
			rows = append(rows, *m)
		}
	}
	return rows
}

// findEntry takes a name, a start number, or a part of one name alone.
func findEntry(e *event.Event, stage int, text string) (*event.Entry, error) {
	text = strings.TrimSpace(text)
	for _, fits := range []func(*event.Entry) bool{
		func(entry *event.Entry) bool { return entry.Name == text },
		func(entry *event.Entry) bool { return text != "0" && strconv.Itoa(entry.NumberIn(stage)) == text },
		func(entry *event.Entry) bool { return strings.EqualFold(entry.Name, text) },
		func(entry *event.Entry) bool {
			return strings.Trim(text, "0123456789") != "" && strings.Contains(strings.ToLower(entry.Name), strings.ToLower(text))
		},
	} {
		var found []event.EntryID
		for i := range e.Entries {
			if fits(&e.Entries[i]) {
				found = append(found, e.Entries[i].ID)
			}
		}
		if len(found) == 1 {
			return e.Entry(found[0]), nil
		} else if len(found) > 1 {
			return nil, fault.New("pair.which_entry", "text", text, "one", e.Entry(found[0]).Name, "another", e.Entry(found[1]).Name)
		}
	}
	return nil, fault.New("settings.no_such_entry", "name", text, "like", "")
}
