package season

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/rules/wishes"
)

// sixRounds are played each Saturday from 6 March 2027. The home club stands first.
var sixRounds = []string{"AB CD", "CA DB", "AD BC", "BA DC", "AC BD", "DA CB"}

// fixturesWith returns a league with one wish, and its matches, of which some are moved: "AB 2027-05-01".
func fixturesWith(t *testing.T, wish string, moves ...string) (*wishes.League, *wishes.Fixtures) {
	t.Helper()
	l, err := read("clubs: A, B, C, D\ndates: 2027-03-06 to 2027-04-10\n" + wish)
	if err != nil {
		t.Fatal(err)
	}
	e := new(event.Event)
	for round, pairs := range sixRounds {
		for pair := range strings.FieldsSeq(pairs) {
			m := event.Match{Stage: 1, Round: round + 1, Date: l.Dates[round]}
			m.Sides = [2]event.EntryID{event.EntryID(pair[0] - 'A' + 1), event.EntryID(pair[1] - 'A' + 1)}
			for _, move := range moves {
				if day, isMoved := strings.CutPrefix(move, pair+" "); isMoved {
					m.Date, _, _ = dates.Parse(day, "")
				}
			}
			e.Matches = append(e.Matches, m)
		}
	}
	fixtures, err := wishes.FixturesOf(l, e, []event.EntryID{1, 2, 3, 4})
	if err != nil {
		t.Fatal(err)
	}
	return l, fixtures
}

func TestAWishIsJudgedByTheDatesThatMatchesHave(t *testing.T) {
	for _, c := range []struct {
		wish, move    string
		before, after string // the rounds in which it is missed
	}{
		{"not at home: A; 2027-04-08 to 2027-04-30", "AB 2027-04-20", "", "1"},
		{"not at home: A; 2027-03-06", "AB 2027-03-09", "1", ""},
		{"not at home: A; round 1", "AB 2027-03-09", "1", "1"},
		{"not away: A; 2027-03-14 to 2027-03-21", "CA 2027-03-17", "", "2"},
		{"at home: A; 2027-03-06", "AB 2027-04-20", "", "1"},
		{"away: A; 2027-03-06", "CD 2027-04-20", "1", "1"},
		{"share a ground: A, D", "DB 2027-03-06", "", "1-2"},
		{"share a ground: A, D", "DB 2027-03-07", "", ""},
		{"share a ground: A, C; round 1", "CD 2027-03-07", "1", ""},
		{"home games a round: A, D; at most 1", "DB 2027-03-07", "", "1-2"},
		{"match in: A v B; March", "AB 2027-04-20", "", "1-4"},
		{"match not in: A, B; April", "BA 2027-04-20", "", "4"},
		{"home after: A; 2027-03-16", "CA 2027-03-18", "", "2"},
		{"home before: A; 2027-03-16", "CA 2027-04-20", "2", ""},
		{"away around: A; 2027-03-24", "CD 2027-04-20", "3", "3"},
		{"home games running: A; at most 1", "CA 2027-04-20", "", "3"},
		{"gap before return: at least 2", "AB 2027-03-25", "", ""},
	} {
		for want, moves := range map[*string][]string{&c.before: nil, &c.after: {c.move}} {
			l, fixtures := fixturesWith(t, c.wish, moves...)
			judged := l.Judge(fixtures.Games)
			got := wishes.Spans(judged.Verdicts(0)[0].Missed)
			if got != *want || (judged.Status() == wishes.Met) != (got == "") {
				t.Errorf("%s, with %v: %s, and missed in %q, not %q", c.wish, moves, judged.Status(), got, *want)
			}
		}
	}
}

func TestASheetFollowsTheNewDatesOfItsRounds(t *testing.T) {
	l, fixtures := fixturesWith(t, "", "CA 2027-03-10", "DB 2027-03-10", "AD 2027-04-20")
	moved := fixtures.FollowDates()
	e := Event(l.Judge(fixtures.Games), fixtures, nil)
	got := fmt.Sprint(moved, e.Matches[2].Date, e.Matches[3].Date, e.Matches[4].Date)
	if want := "2 2027-03-13 2027-03-13 2027-04-20"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
