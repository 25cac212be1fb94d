package web

import (
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/webtest"
)

// newEventSite publishes one event of the players P1, P2 and so on, which is not drawn yet.
func newEventSite(t *testing.T, settings string, players int, grades ...string) *publicSite {
	s := &publicSite{Server: New(webtest.EmptyDesk(t), slog.New(slog.NewTextHandler(t.Output(), nil))), t: t}
	rules, err := desk.ReadRules(settings)
	if err != nil {
		t.Fatal(err)
	}
	entries := make([]event.Entry, players)
	for i := range entries {
		entries[i].People = []event.Person{{Name: fmt.Sprint("P", i+1)}}
	}
	for i, grade := range grades {
		entries[i].Grade, _ = event.ParseGrade(grade)
	}
	s.owner, _, err = s.Accounts.StartDemo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	done, err := s.Desk.Create(t.Context(), s.owner, tournament.Describe{Name: "Sample"}, tournament.Publish{Published: true},
		tournament.AddEvent{Name: "Open", Rules: rules}, tournament.Enter{Event: 1, Entries: entries})
	if err != nil {
		t.Fatal(err)
	}
	s.id = done.Tournament
	return s
}

func (s *publicSite) event() *tournament.Event {
	s.t.Helper()
	v, err := s.Desk.Tournament(s.t.Context(), s.owner, s.id)
	if err != nil {
		s.t.Fatal(err)
	}
	return v.Event(1)
}

func (s *publicSite) draw(name event.System, options system.Options) {
	s.t.Helper()
	s.change(tournament.Draw{Event: 1, Plan: system.Plan{System: name, Options: options}})
}

func (s *publicSite) enter(match int, text string) {
	s.t.Helper()
	result := tournament.NewResult{Match: match, Text: text, Seen: s.event().Revision(match).Result}
	s.change(tournament.SetResults{Event: 1, Results: []tournament.NewResult{result}})
}

// playTo lets the lower number win each open match up to a round.
func (s *publicSite) playTo(round int) {
	s.t.Helper()
	for _, m := range s.event().Matches {
		switch {
		case !m.IsOpen() || m.Round > round:
		case m.Sides[event.Home] < m.Sides[event.Away]:
			s.enter(m.Number, "1-0")
		default:
			s.enter(m.Number, "0-1")
		}
	}
}

func (s *publicSite) lacks(below, text string) {
	s.t.Helper()
	if words := s.read(below); strings.Contains(words, text) {
		s.t.Errorf("%s has %q:\n%s", below, text, words)
	}
}

func (s *publicSite) choices() []report.Choice {
	e := s.event()
	return report.Of(e.Event, &e.Rules.Book).Choices()
}

func TestTheAdvisedGroupsKeepTheirLine(t *testing.T) {
	s := newEventSite(t, "rules = chess", 8)
	choices := s.choices()
	groups := choices[slices.IndexFunc(choices, func(c report.Choice) bool { return c.Plan.System == "groups" })]
	s.draw(groups.Plan.System, groups.Plan.Options)
	s.playTo(2)
	s.shows("/events/1/standings", "The top 2 of each group go through.")
	s.shows("/events/1/outlook?for=1", "What P1 needs to finish in the top 2", "Top 2")
	s.playTo(3)
	s.shows("/events/1/outlook", "The outlook is for a table")

	// The organiser takes the winners after all.
	s.draw("knockout", system.Options{"advance": 1})
	s.lacks("/events/1/standings?stage=1", "hrough")
}

func TestTheNextStageFollowsTheLine(t *testing.T) {
	s := newEventSite(t, "rules = chess", 8)
	s.draw("groups", system.Options{"groups": 2, "through": 3})
	s.playTo(3)
	if first := s.choices()[0]; !first.Usual || first.Plan.Count(system.Advance) != 3 {
		t.Errorf("the first choice is %+v", first)
	}
	s.draw("knockout", nil)
	s.shows("/events/1/bracket", "Quarter-finals", "Bye")
}

func TestALeagueAsksAboutTheNearestLine(t *testing.T) {
	s := newEventSite(t, "rules = premier-league", 6)
	s.draw("round-robin", system.Options{"in-order": true, "promoted": 2, "relegated": 1})
	s.playTo(4)
	s.shows("/events/1/standings", "The top 2 are promoted.", "The last is relegated.")
	s.shows("/events/1/outlook?for=2", "What P2 needs to finish in the top 2")
	s.shows("/events/1/outlook?for=6", "What P6 needs to finish in the top 5")
}

func TestAnyPlaceCanBeAskedAbout(t *testing.T) {
	s := newEventSite(t, "rules = chess", 4)
	s.draw("round-robin", system.Options{"in-order": true})
	s.playTo(2) // P1 is sure of the top 2
	s.shows("/events/1/outlook?for=1&top=3", "What P1 needs to finish in the top 3", "Top 3")
	s.shows("/events/1/outlook?for=4&top=2", "What P4 needs to finish in the top 2")
	s.shows("/events/1/outlook?top=2", "Top 2")
}

func TestAByeCountsOnceItsRoundHasBegun(t *testing.T) {
	s := newEventSite(t, "rules = chess", 5)
	s.draw("swiss", system.Options{"rounds": 3, "in-order": true})
	s.lacks("", "Leading")
	s.shows("/people/5", "No match to play", "Round 1 · Bye", "Round 1 P5 1 Bye")
	s.lacks("/people/5", "Place 1")
	s.shows("/events/1/standings", "Round 1 and its byes count once")
	s.shows("/events/1/outlook", "P1", "P4", "P5")

	s.playTo(1)
	s.shows("", "Leading")
	table := func() string {
		_, rows, _ := strings.Cut(s.read("/events/1/standings"), "Rank Name")
		return strings.Replace(rows, "Round 2 and its byes count once one of its games has been played. ", "", 1)
	}
	before := table()
	s.change(tournament.PairRound{Event: 1, Round: 2})
	if after := table(); after != before {
		t.Errorf("pairing a round changed the table from\n%s\nto\n%s", before, after)
	}
	s.shows("/events/1/pairings", "Round 2")
	s.playTo(2)
	s.lacks("/events/1/standings", "count once")
}

func TestAPlayersPageHasFreeRoundsAndByesOfABracket(t *testing.T) {
	s := newEventSite(t, "rules = chess", 3)
	s.draw("round-robin", system.Options{"in-order": true})
	s.shows("/people/1", "Round 1 P1 Free", "Round 2")
	s.playTo(3)
	s.draw("knockout", system.Options{"advance": 3})
	s.shows("/people/1", "Round 3", "Semi-finals P1 Bye", "Final")
}

func TestAWhatIfOutlivesItsMatches(t *testing.T) {
	s := newEventSite(t, "rules = premier-league", 4)
	s.draw("round-robin", system.Options{"in-order": true})
	const link = "/events/1/what-if?m1=0-7&m1=1-0&m6=9-0" // P1 v P4, and P3 v P1
	s.shows(link, "2 results are supposed", "1 P3", "+9", "2 P4", "+7")
	s.playTo(1)
	s.shows(link, "Played since", "Supposed: 0-7. Real: 1-0.", "1 result is supposed")
	s.playTo(3)
	s.shows(link, "Played since", "Supposed: 9-0. Real: 0-1.", "2 results are supposed", "See the real table", "1 P3")
}

func TestASwissOutlookRulesOutOnlyWhatIsImpossible(t *testing.T) {
	for rounds, want := range map[int]string{3: "Impossible", 5: "Not yet"} {
		s := newEventSite(t, "rules = chess", 8)
		s.draw("swiss", system.Options{"rounds": rounds, "in-order": true})
		for round := 1; round <= 2; round++ {
			s.playTo(round)
			s.change(tournament.PairRound{Event: 1})
		}
		_, last, _ := strings.Cut(s.read("/events/1/outlook"), " P8 ")
		if _, chance, _ := strings.Cut(last, " "); !strings.HasPrefix(chance, want) {
			t.Errorf("with no point after 2 of %d rounds: %s", rounds, last)
		}
	}
}

func TestAnAdjournedGameIsNotTheNext(t *testing.T) {
	s := newEventSite(t, "rules = chess", 4)
	s.draw("swiss", system.Options{"rounds": 3, "in-order": true})
	s.enter(1, "adjourned")
	s.enter(2, "1-0")
	s.shows("/people/1", "Adjourned, to be finished", "Round 1")
	s.lacks("/people/1", "Next match")
	s.change(tournament.PairRound{Event: 1})
	s.shows("/people/1", "Next match", "Round 2", "Round 1 Adjourned")
	s.shows("/matches", "Round 2", "Round 2", "Round 1")
}

func TestAPlayerSeesTheHandicap(t *testing.T) {
	s := newEventSite(t, "rules = go", 2, "1k", "6k")
	s.draw("mcmahon", system.Options{"rounds": 1, "bar": "1d"})
	s.shows("/people/2", "Next match", "Black · Handicap: 4 stones", "Round 1 · Handicap: 4 stones")
	s.lacks("", "Leading")
}

func TestALongTieSaysALevelFigureOnce(t *testing.T) {
	s := newEventSite(t, "rules = chess", 24)
	s.draw("swiss", system.Options{"rounds": 5, "in-order": true})
	s.playTo(1)
	const page = "/events/1/standings?why=2"
	s.shows(page, "Buchholz", "Beat P14", "All 12 have 0, so this separates nobody.", "Wins", "All 12 have 1,")
	s.lacks(page, "Beat P13")
	s.lacks(page, "nearest")
}

func TestEveryTableMarksWhoHasWithdrawn(t *testing.T) {
	s := newEventSite(t, "rules = chess", 6)
	s.draw("swiss", system.Options{"rounds": 3, "in-order": true})
	s.playTo(1)
	s.change(tournament.Withdraw{Event: 1, Entry: 2}, tournament.PairRound{Event: 1})
	for _, page := range []string{"/events/1/standings", "/events/1/crosstable", "/events/1/outlook"} {
		s.shows(page, "P2 withdrawn")
	}
	entries := webtest.Ask(s, site.PublicPath(s.id)+"/events/1/download?format=entries.csv", "")
	webtest.WantPage(t, entries, http.StatusOK, "name,withdrawn", "P2,true")
}

func TestTwoLegsAreToldInGoals(t *testing.T) {
	for _, test := range []struct{ first, second, want string }{
		{"1-0", "3-1", "P2 beat P1 3-2 on aggregate (3-3 on points)."},
		{"1-0", "1-0", "P1 and P2 drew 1-1 on aggregate (3-3 on points)."},
		{"2-0", "", "P1 leads P2 2-0 on aggregate (3-0 on points), with 1 to play."},
	} {
		s := newEventSite(t, "rules = premier-league", 2)
		s.draw("match", system.Options{"games": 2, "in-order": true})
		s.enter(1, test.first)
		s.enter(2, test.second)
		s.shows("/events/1/standings", test.want)
	}
}
