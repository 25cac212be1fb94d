package tournament

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/system"
)

func march(day int) event.Date { return event.Date{Year: 2027, Month: 3, Day: 1}.AddDays(day - 1) }

// weekly is a single round robin with a round every week from a day of March.
func weekly(first, rounds int) Season {
	s := Season{Format: calendar.Single}
	for round := range rounds {
		s.Dates = append(s.Dates, march(first+7*round))
	}
	return s
}

func (x *table) wantDays(stage int, want string) {
	x.Helper()
	var days []string
	for _, m := range x.e().MatchesOf(stage) {
		days = append(days, fmt.Sprint(m.Date.DaysAfter(march(0))))
	}
	if got := strings.Join(days, " "); got != want {
		x.Fatalf("the matches are on the days %s, not %s", got, want)
	}
}

func TestMatchesFollowTheSeasonsDates(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D")
	x.do(SetSeason{1, weekly(6, 3)})
	x.draw(roundRobin)
	x.wantDays(1, "6 6 13 13 20 20")
	evening := event.Clock{Minutes: 19 * 60, Known: true}
	x.do(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "1-0"}, {Match: 2, Text: "postponed"}}})
	x.do(Schedule{[]Slot{{Event: 1, Match: 3, Date: march(16)}, {Event: 1, Match: 5, Date: march(20), Time: evening, Court: "Park"}}})

	later := SetSeason{1, weekly(8, 3)}
	x.refuses(later, Unconfirmed, "league.round_moves", "league.round_moves", "league.match_stays", "league.round_moves")
	x.confirm(later)
	x.wantDays(1, "6 8 16 15 22 22")
	if m := x.e().Match(5); m.Time != evening || m.Court != "Park" || x.e().Match(2).Result.Kind != event.Pending {
		t.Errorf("the matches are %+v", x.e().Matches)
	}

	later.Season.Zone = "Asia/Bangkok"
	x.do(later)
	if x.e().Revision(5).Slot != x.Version || x.e().Revision(6).Slot == x.Version {
		t.Error("another zone must revise the matches that have a time, and no others")
	}
	x.do(SetSeason{1, Season{Format: calendar.Single}})
	x.wantDays(1, "6 8 16 15 22 22")
}

func TestTwoMatchesOnOneDayAreAskedAbout(t *testing.T) {
	x := open(t, "uefa", "A", "B", "C", "D")
	x.do(SetSeason{1, weekly(6, 3)})
	x.draw(roundRobin)
	x.refuses(AskAndSchedule{[]Slot{{Event: 1, Match: 1, Date: march(13)}}}, Unconfirmed, "tournament.twice_a_day", "tournament.twice_a_day")
	x.do(AskAndSchedule{[]Slot{{Event: 1, Match: 1, Date: march(14)}}})
	x.wantDays(1, "14 6 13 13 20 20")
}

func TestOnlyAnotherDateEndsAPostponement(t *testing.T) {
	x := open(t, "chess", "A", "B")
	x.draw(roundRobin)
	x.do(Schedule{[]Slot{{Event: 1, Match: 1, Date: march(6)}}})
	x.do(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "postponed"}}})
	for _, step := range []struct {
		date event.Date
		want event.Kind
	}{{march(6), event.Postponed}, {event.Date{}, event.Postponed}, {march(9), event.Pending}} {
		x.do(Schedule{[]Slot{{Event: 1, Match: 1, Date: step.date, Court: "Park"}}})
		if got := x.e().Match(1).Result.Kind; got != step.want {
			t.Errorf("on %q the match is %v, not %v", step.date, got, step.want)
		}
	}
}

// beforeASplit is a league that is played out, with the clubs in the order of their ids.
func beforeASplit(t *testing.T, clubs int) *table {
	x := open(t, "chess", strings.Split("ABCDEFGHIJKL"[:clubs], "")...)
	x.do(SetSeason{1, weekly(6, clubs-1)})
	x.draw(roundRobin)
	x.playOut()
	return x
}

func splitAt(upper, cycles int) system.Plan {
	return system.Plan{System: "split", Options: system.Options{"split": upper, "cycles": cycles}}
}

func TestASplitHasDatesThatCanChange(t *testing.T) {
	x := beforeASplit(t, 6) // whose last round is on day 34
	x.do(Schedule{[]Slot{{Event: 1, Match: 1, Date: march(42)}}})
	x.draw(splitAt(2, 1))
	x.wantDays(2, "48 48 48 55 55 62 62")
	season := x.e().Season
	season.SplitDates = []event.Date{march(48), march(51), march(62)}
	x.confirm(SetSeason{1, season})
	x.wantDays(2, "48 48 48 51 51 62 62")
}

func TestASplitKeepsSharedGrounds(t *testing.T) {
	for _, c := range []struct{ clubs, upper, cycles int }{{8, 4, 1}, {8, 4, 2}, {10, 5, 2}, {10, 6, 1}, {12, 6, 2}} {
		x := beforeASplit(t, c.clubs)
		for _, pair := range calendar.Below(c.clubs).Pairs() {
			clubs := []event.EntryID{event.EntryID(pair.Home + 1), event.EntryID(pair.Away + 1)}
			wished, _ := x.Decide(SetWishes{Event: 1, Wishes: []Wish{{Kind: wishes.SharedGround, Clubs: clubs}}})
			preview, err := wished.After.Preview(Draw{Event: 1, Plan: splitAt(c.upper, c.cycles), Seed: 1})
			if err != nil {
				t.Fatal(err)
			}
			hosts := map[event.Date]bool{}
			for _, m := range preview.Matches {
				if m.IsBye() || !slices.Contains(clubs, m.Sides[event.Home]) {
					continue
				}
				if hosts[m.Date] {
					t.Errorf("%+v: %v are both at home on %s", c, clubs, m.Date)
				}
				hosts[m.Date] = true
			}
		}
	}
}

func TestASplitSaysWhenAGroundCannotBeShared(t *testing.T) {
	x := beforeASplit(t, 4)
	x.do(SetWishes{Event: 1, Wishes: []Wish{{Kind: wishes.SharedGround, Clubs: []event.EntryID{1, 2, 3, 4}}}})
	preview, err := x.Preview(Draw{Event: 1, Plan: splitAt(2, 1), Seed: 1})
	if err != nil || !slices.Contains(fault.Codes(preview.Warnings.Err()), "league.split_crowded") {
		t.Errorf("got %+v, %v", preview, err)
	}
}
