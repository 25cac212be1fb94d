package api

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// searched waits for a search to end by itself.
func (c client) searched(terms string) answer {
	c.ok("POST /calendar/search", terms)
	for {
		if a := c.ok("GET /calendar/search"); a.get("running") == "false" {
			return a
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func TestALeagueIsPlannedPublishedAndPlannedAgain(t *testing.T) {
	tournament := newAdmin(t).inNewTournament()
	c := tournament.inNewEvent("rules = premier-league", "Ash", "Birch", "Cedar", "Dale", "Elm")
	want := func(a answer, path, value string) {
		t.Helper()
		if got := a.get(path); got != value {
			t.Fatalf("%s is %s, not %s", path, got, value)
		}
	}
	diary := func() (text string, uids []string) {
		text = tournament.ok("GET /people/1/matches.ics").Body.String()
		return text, slices.Sorted(slices.Values(regexp.MustCompile(`UID:\S+`).FindAllString(text, -1)))
	}
	c.ok("PUT /calendar/season", `{"format": "phased", "dates": ["2027-03-06 to 2027-05-08"], "zone": "Asia/Bangkok"}`)
	want(c.send("POST /calendar/wishes", `{"kind": "away", "clubs": [1], "when": "2029-03-06"}`), "code", "season.outside")
	c.ok("POST /calendar/wishes", `{"kind": "match-in", "clubs": [2, 1], "ordered": true, "when": "2027-03-06"}`)
	c.ok("POST /calendar/wishes", `{"kind": "at-home", "clubs": [1], "when": "1"}`)

	found := c.searched(`{"seconds": 1}`)
	want(found, "report.status", "impossible")
	want(found, "conflicts.0.wishes", "[1,2]")
	want(c.send("POST /calendar"), "code", "conflict.unconfirmed")
	c.ok("PUT /calendar/wishes/2", `{"kind": "at-home", "clubs": [1], "when": "10"}`)
	want(c.send("POST /calendar"), "code", "conflict.calendar_stale")
	want(c.searched(`{"seconds": 1}`), "report.status", "met")
	c.ok("POST /calendar")
	want(c.ok("GET /calendar"), "report.status", "met")
	_, before := diary()

	c.ok("POST /results", `{"results": [{"match": 1, "result": "2-1"}]}`)
	first := c.ok("GET /matches/1").Body.String()
	c.ok("PUT /calendar/wishes/2", `{"kind": "away", "clubs": [1], "when": "10"}`)
	want(c.ok("GET /calendar"), "report.status", "unmet")
	want(c.searched(`{"seconds": 1, "keep": 1}`), "report.status", "met")
	c.ok("POST /calendar")
	want(c.ok("GET /calendar"), "report.status", "met")
	if now := c.ok("GET /matches/1").Body.String(); now != first {
		t.Errorf("a played match went from %s to %s", first, now)
	}

	c.ok("DELETE /calendar/wishes/2")
	want(c.ok("GET /calendar"), "wishes.#", "1")
	if entries := strings.Count(c.ok("GET /matches.ics").Body.String(), "BEGIN:VEVENT"); entries != 20 {
		t.Errorf("the event has %d entries", entries)
	}

	number := before[0][strings.LastIndex(before[0], "-")+1 : strings.Index(before[0], "@")]
	tournament.ok("POST /slots", `{"slots": [{"event": 1, "match": `+number+`, "date": "2027-06-01", "time": "18:00"}]}`)
	if text, after := diary(); len(before) != 8 || !slices.Equal(before, after) || !strings.Contains(text, "DTSTART:20270601T110000Z") {
		t.Errorf("the entries %v became\n%s", before, text)
	}
}

func TestALeagueChangesItsDatesAndSplits(t *testing.T) {
	tournament := newAdmin(t).inNewTournament()
	c := tournament.inNewEvent("rules = chess", "Ash", "Birch", "Cedar", "Dale")
	want := func(a answer, path, value string) {
		t.Helper()
		if got := a.get(path); got != value {
			t.Fatalf("%s is %s, not %s, in %s", path, got, value, a.Body)
		}
	}
	c.ok("PUT /calendar/season", `{"format": "single", "dates": ["2028-01-22 to 2028-02-05"]}`)
	c.ok("POST /calendar/wishes", `{"kind": "match-in", "clubs": [1, 2], "when": "February"}`)
	c.ok("POST /calendar/wishes", `{"kind": "share-a-ground", "clubs": [1, 3]}`)
	c.searched(`{"seconds": 1}`)
	c.ok("POST /calendar")
	want(c.ok("GET /calendar"), "report.status", "met")

	c.ok("PUT /calendar/season", `{"format": "single", "dates": ["2028-01-08 to 2028-01-22"]}`)
	want(c.ok("GET /matches/6"), "date", "2028-01-22")
	want(c.ok("GET /calendar"), "report.status", "unmet") // no round is in February now
	want(c.send("PUT /calendar/season", `{"format": "single", "dates": ["2028-01-22 to 2028-02-05"], "split_dates": ["2028-02-01"]}`), "code", "season.not_rising")
	c.ok("PUT /calendar/season", `{"format": "single", "dates": ["2028-01-22 to 2028-02-05"], "split_dates": ["2028-04-01"]}`)
	tournament.ok("POST /slots", `{"slots": [{"event": 1, "match": 5, "date": "2028-03-01"}, {"event": 1, "match": 6, "date": "2028-03-01"}]}`)
	want(c.ok("GET /calendar"), "report.status", "unmet")
	c.ok("DELETE /calendar/wishes/1")

	for match := range 6 {
		c.ok("POST /results", fmt.Sprintf(`{"results": [{"match": %d, "result": "1-0"}]}`, match+1))
	}
	c.ok("POST /lots", `{"entries": [1, 2, 3, 4]}`)
	c.ok("POST /stages", `{"system": "split", "split": 2}`)
	want(c.ok("GET /matches/7"), "date", "2028-04-01")
	want(c.ok("GET /calendar"), "report.status", "met")
}

func TestASearchCanBeStoppedAndRunsAlone(t *testing.T) {
	tournament := newAdmin(t).inNewTournament()
	c := tournament.in("/events/" + tournament.ok("POST /events", `{"name": "League", "rules": "rules = chess"}`).get("event"))
	c.ok("POST /calendar/imports", "clubs: Ash, Birch, Cedar, Dale\nfew breaks: 0; weight 1") // never without cost
	other := tournament.inNewEvent("rules = chess", "Elm", "Fir")
	c.ok("POST /calendar/search", `{"seconds": 600}`)
	if code := other.send("POST /calendar/search", `{"seconds": 1}`).get("code"); code != "conflict.searching" {
		t.Errorf("a second search gives %q", code)
	}
	c.ok("DELETE /calendar/search")
	if a := c.ok("GET /calendar/search"); a.get("running") != "false" || a.get("matches.11.round") != "6" {
		t.Errorf("a stopped search is %s", a.Body)
	}
	c.ok("POST /calendar/search", `{"seconds": 600}`) // closing the desk must end it
}
