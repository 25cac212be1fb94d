package trf

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// teamsOfOne has four teams after a round, each with one player.
func teamsOfOne() string {
	text := afterOneRound
	for n := 1; n <= 4; n++ {
		text += fmt.Sprintf("310 %3d %-65s%4d\n", n, fmt.Sprint("Team ", n), n)
	}
	return text
}

func readTeamSwiss(text string) (*event.Event, *rulebook.Rulebook, error) {
	read, err := ReadTeams("", text)
	if err != nil {
		return nil, nil, err
	}
	resolved, err := settings.Resolve(nil, read.Settings)
	if err != nil {
		return nil, nil, err
	}
	return read.Event, &resolved.Book, nil
}

func TestTheCodeOfATeamSwissIsReadAndWritten(t *testing.T) {
	for code, want := range map[string]string{
		"FIDE_TEAM":               "FIDE_TEAM_TYPEA_MP_GP",
		"fide_team_baku":          "FIDE_TEAM_TYPEA_MP_GP_BAKU",
		"FIDE_TEAM_MP_GP":         "FIDE_TEAM_MP_GP",
		"FIDE_TEAM_GP":            "FIDE_TEAM_GP",
		"FIDE_TEAM_TYPEB_GP_MP":   "FIDE_TEAM_TYPEB_GP_MP",
		"FIDE_TEAM_TYPEA_MP_BAKU": "FIDE_TEAM_TYPEA_MP_BAKU",
	} {
		text := teamsOfOne() + "192 " + code
		e, book, err := readTeamSwiss(text)
		if err != nil || !IsTeamSwiss(text) {
			t.Fatal(code, err)
		}
		if got := teamType(book, e.Stages[0]); got != want {
			t.Errorf("%s reads as %s, not %s", code, got, want)
		}
	}
}

func TestDirectionsForTeams(t *testing.T) {
	for lines, want := range map[string]string{
		"250  2.0  1.0   1   1    1    2":                      "[{1 1 [1 2] 2}] []",
		"192 FIDE_TEAM_GP_MP\n250  2.0  1.0   1   1    1    2": "[{1 1 [1 2] 1}] []",
		"192 FIDE_TEAM_ROUNDROBIN":                             "[] [trf.other_team_system]",
		"XXZ 2":                                                "[] [trf.unsupported]",
	} {
		e, _, err := readTeamSwiss(teamsOfOne() + lines)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(e.Constraints.Bonuses, fault.Codes(e.Constraints.Refused.Err())); got != want {
			t.Errorf("%q reads as %s, not %s", lines, got, want)
		}
	}
}

// Whatever teams can be paired can be written back, and read with that round.
func FuzzTeamDirections(f *testing.F) {
	for _, lines := range []string{"", "240 H 002    3\n260   2   2    1    4", "352 WB\n362 TW 3.0\n250  2.0        2   2    3    4"} {
		f.Add(teamsOfOne() + "192 FIDE_TEAM\n" + lines)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, book, err := readTeamSwiss(text)
		if err != nil || !IsTeamSwiss(text) || len(e.Entries) > 50 || strings.ContainsAny(text, "\r\x1a\ufeff") { // which decoding sees to
			return
		}
		prepared, err := pairing.Prepare(e, book, 1, "swiss", pairing.Setup{}, lot.New(1))
		if err != nil {
			return
		}
		round, err := pairing.Pair(prepared.Event, book, 1, 0)
		if err != nil || CheckSquads(e, round.Rows()) != nil {
			return
		}
		prepared.Matches = append(prepared.Matches, round.Rows()...)
		amended, _ := Amend(text, &Report{Event: prepared.Event, book: book}, round.Number)
		again, _, err := readTeamSwiss(amended)
		if err != nil || !sameBoards(again, prepared.Event, round.Number) {
			t.Fatalf("%v in\n%s", err, amended)
		}
	})
}
