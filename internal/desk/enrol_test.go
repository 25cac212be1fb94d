package desk_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestEnrolJudgesEachRow(t *testing.T) {
	for _, test := range []struct {
		name, list        string
		into              []tournament.EventID
		rows, events      string
		entries, problems int
	}{
		{"a list that has grown", "Ash\nBirch\nFir", nil, "Ash known; Birch known; Fir", "Open 5", 1, 0},
		{
			"faults of the reader and of the rules", "name,rating\nFir,high\nOak,9000\nAsh / Yew,\nPine,\nPine,", nil,
			"Fir [intake.not_a_number]; Oak [tournament.out_of_range]; Ash / Yew [tournament.person_twice]; Pine", "Open 5", 1, 4,
		},
		{"several events", "event,name\nopen,Fir\nBlitz,Ash\nBlitz,Fir", nil, "Fir; Ash in Open; Fir in Open", "Open 5, Blitz 2", 3, 0},
		{"an event left out", "event,name\nA,Fir\nB,Oak", []tournament.EventID{desk.LeaveOut, 1}, "Fir; Oak", "Open 5", 1, 0},
		{"an event that is gone", "Fir", []tournament.EventID{7}, "Fir", "Open 4", 0, 1},
		{"two on a line", "home,away,result\nFir,Ash,1-0", nil, "Fir; Ash known", "Open 5", 1, 0},
	} {
		d := desktest.New(t)
		owner := d.Actor("owner", desk.Organiser)
		v := d.Look(owner, d.Club(owner))
		found := desk.FindEntries(v.Event(1), "list", []byte(test.list), intake.Options{})
		enrolment, err := v.Enrol(v.Event(1), found, test.into, "")
		desktest.WantCodes(t, err)
		_, err = d.Do(t.Context(), owner, v.ID, enrolment.Commands...)
		desktest.WantCodes(t, err)

		var rows, events []string
		for _, part := range enrolment.Parts {
			for _, row := range part.Rows {
				rows = append(rows, verdict(row))
			}
		}
		for _, e := range d.Look(owner, v.ID).Events {
			events = append(events, fmt.Sprint(e.Name, " ", len(e.Entries)))
		}
		entries, problems := enrolment.Count()
		if strings.Join(rows, "; ") != test.rows || strings.Join(events, ", ") != test.events || entries != test.entries || problems != test.problems {
			t.Errorf("%s: got %q and %q, with %d entries and %d problems", test.name, rows, events, entries, problems)
		}
	}
}

func verdict(row desk.Row) string {
	switch {
	case row.Known:
		return row.Name + " known"
	case len(row.Faults) > 0:
		return fmt.Sprint(row.Name, " ", fault.Codes(row.Faults))
	case len(row.Elsewhere) > 0:
		return row.Name + " in " + row.Elsewhere[0].Event.Name
	}
	return row.Name
}
