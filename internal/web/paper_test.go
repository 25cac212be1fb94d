package web

import (
	"html"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/webtest"
)

// asOwner returns a page of the desk, as the tournament's owner gets it.
func (s *publicSite) asOwner(path string) string {
	s.t.Helper()
	_, link, err := s.Accounts.StartDemo(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	session := webtest.Ask(s, "/join/"+string(link), "go=on").Header().Get("Set-Cookie")
	w := webtest.Ask(s, path, "", "Cookie", session)
	webtest.WantPage(s.t, w, http.StatusOK)
	return w.Body.String()
}

// printed returns the words on the sheets of a print job.
func (s *publicSite) printed(job string) string {
	s.t.Helper()
	_, sheets, _ := strings.Cut(s.asOwner(site.DeskPath(s.id, "paper")+"/"+job), `class="sheets"`)
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString("<"+sheets, " "))), " ")
}

func TestACardAndAScoresheetGiveTheCourtThatTheMatchIsOn(t *testing.T) {
	sample := demo.LongNames(sampleDay)
	s := newPublicSite(t, sample)
	at := slices.IndexFunc(sample.Event(2).Matches, func(m event.Match) bool { return m.Court == "2" })
	match := tournament.MatchID{Event: 2, Match: sample.Event(2).Matches[at].Number}
	check := func(court string) {
		t.Helper()
		for _, kind := range []string{"cards", "scoresheets"} {
			words := s.printed(kind + "?event=" + strconv.Itoa(int(match.Event)) + "&match=" + strconv.Itoa(match.Match))
			if !strings.Contains(words, "Court "+court+" ") {
				t.Errorf("the %s do not give court %s: %s", kind, court, words)
			}
		}
	}
	check("2")
	s.change(tournament.Call{MatchID: match, Court: "6"})
	check("6")
}

func TestAGroupSheetLeavesItsTotalsOpenUntilPlayBegins(t *testing.T) {
	s := newPublicSite(t, demo.LongNames(sampleDay))
	totals := regexp.MustCompile(` \d+ -?\d+ -?\d+ =?\d `)
	if words := s.printed("groups?event=2"); totals.MatchString(strings.ReplaceAll(words, " 1 2 3 4 ", " ")) || !strings.HasPrefix(words, "Group A ") {
		t.Errorf("before play: %s", words)
	}
	if words := s.printed("groups?event=1"); !totals.MatchString(strings.ReplaceAll(words, " 1 2 3 4 ", " ")) {
		t.Errorf("after play: %s", words)
	}
}

func TestAPrintedBracketKeepsItsGamesApart(t *testing.T) {
	words := newPublicSite(t, demo.LongNames(sampleDay)).printed("bracket")
	if !regexp.MustCompile(`R16-1 · \d+–\d+, \d+–\d+`).MatchString(words) {
		t.Error(words)
	}
}

func TestANewTournamentIsOfferedGamesTo15First(t *testing.T) {
	s := newPublicSite(t, demo.LongNames(sampleDay))
	cards := regexp.MustCompile(`name="rules" value="([\w-]+)"( checked)?`)
	for path, want := range map[string]string{
		"/desk/new":                             "bwf-15 checked, bwf-21",
		site.DeskEventPath(s.id, 1, "settings"): "bwf-15, bwf-21 checked",
	} {
		found := cards.FindAllStringSubmatch(s.asOwner(path), 2)
		if len(found) < 2 || found[0][1]+found[0][2]+", "+found[1][1]+found[1][2] != want {
			t.Errorf("%s offers %q, want %s", path, found, want)
		}
	}
}
