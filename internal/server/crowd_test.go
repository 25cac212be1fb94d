package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/workqueue"
)

var (
	// These cost a stranger's request next to nothing, or are shared in another way.
	outsideTheQueues = regexp.MustCompile(`^GET /(healthz|readyz|assets/.*|api/v1/openapi.json|sign-in|(setup|join)/.*|pad.*|.*/live)$`)
	boardRoute       = regexp.MustCompile(`^GET /t/\{tournament\}/(tv|courts.*)$`)
)

// A closed queue refuses all that needs it, as a full one does.
func TestWhateverAStrangerAsksForGoesThroughAQueue(t *testing.T) {
	c := newCup(t)
	c.publish()
	check := func(boardsClosed bool) {
		for _, route := range routes() {
			need := needOf(route)
			if !strings.HasPrefix(route, "GET ") || need != nothing && need != toRead {
				continue
			}
			request := c.fill(example(route))
			queued := !outsideTheQueues.MatchString(route) && (boardsClosed || !boardRoute.MatchString(route))
			w := c.answer(visitor{}.request(request, ""))
			if refused := w.Code == http.StatusServiceUnavailable && w.Header().Get("Retry-After") != ""; refused != queued {
				t.Errorf("%s: status %d, but queued is %v", route, w.Code, queued)
			}
			if w := c.answer(c.helper.request(request, "")); w.Code == http.StatusServiceUnavailable && !describesTheAPI(route) {
				t.Errorf("%s: a helper waits with the crowd", route)
			}
		}
	}
	c.desk.Crowd().Reads.Close()
	check(false)
	c.desk.Crowd().Boards.Close()
	must(c.desk.Do(t.Context(), c.owner.Actor, c.id, tournament.Describe{Name: "Renamed"}))
	check(true)
	if w := c.answer(c.rival.request(c.fill("GET /t/{tournament}"), "")); w.Code != http.StatusServiceUnavailable {
		t.Errorf("an account with no role passes the queue: status %d", w.Code)
	}
}

// occupy holds every worker of the readers' queue until the test ends.
func (c *cup) occupy() {
	var holders sync.WaitGroup
	begun, released := make(chan struct{}), make(chan struct{})
	hold := http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		select {
		case begun <- struct{}{}:
		case <-released:
		}
		<-released
	})
	for key := range 256 { // more than any machine has workers
		holders.Go(func() {
			_ = c.desk.Crowd().Reads.Serve(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/", nil), hold, workqueue.Request{Key: key})
		})
	}
	<-begun
	c.t.Cleanup(func() {
		close(released)
		holders.Wait()
	})
}

func TestWritesPadsAndBoardsPassACrowd(t *testing.T) {
	c := newCup(t)
	c.publish()
	c.occupy()
	for _, r := range []*http.Request{
		c.helper.request(c.fill("POST /api/v1/tournaments/{tournament}/events/1/results"), `{"results": [{"match": 2, "result": "1-0"}]}`),
		c.umpire.request("GET /api/v1/pad", ""),
		visitor{}.request(c.fill("GET /t/{tournament}/tv"), ""),
		visitor{}.request(c.fill("GET /t/{tournament}/courts"), ""),
	} {
		if w := c.answer(r); w.Code != http.StatusOK {
			t.Errorf("%s: status %d: %.200s", r.URL, w.Code, w.Body)
		}
	}
}

// Once the queue is closed, only what it has kept is answered.
func TestAnAnswerIsKeptUntilItsVersionEnds(t *testing.T) {
	addresses := []string{
		"/t/{tournament}/events/3/pairings", "/t/{tournament}/events/3/download?format=xlsx", "/t/{tournament}/events/3/matches.ics",
		"/api/v1/tournaments/{tournament}/events/3/standings?explain=true", "/api/v1/tournaments/{tournament}/events/3/export",
	}
	statuses := func(c *cup) (all []int) {
		for _, address := range addresses {
			all = append(all, c.answer(visitor{}.request("GET "+c.fill(address), "")).Code)
		}
		return all
	}
	for {
		c := newCup(t)
		c.publish()
		minute := time.Now().Minute()
		statuses(c)
		c.desk.Crowd().Reads.Close()
		c.tap(badminton.Rally, 1)
		kept := statuses(c)
		must(c.desk.Do(t.Context(), c.owner.Actor, c.id, tournament.Describe{Name: "Renamed"}))
		stale := statuses(c)
		if time.Now().Minute() != minute { // which ends a version too
			continue
		}
		if fmt.Sprint(kept, stale) != "[200 200 200 200 200] [503 503 503 503 503]" {
			t.Errorf("after a rally %v, and after a change %v", kept, stale)
		}
		return
	}
}

func TestASharedAnswerIsNeverOutOfDate(t *testing.T) {
	c := newCup(t)
	c.publish()
	shows := func(address, text string) {
		t.Helper()
		if page := c.answer(visitor{}.request("GET "+c.fill(address), "")).Body.String(); !strings.Contains(page, text) {
			t.Errorf("%s lacks %s:\n%s", address, text, page)
		}
	}
	for score := 1; score <= 3; score++ {
		shows("/t/{tournament}/events/2/matches", fmt.Sprintf(`"running">%d<`, score))
		shows("/t/{tournament}/courts", fmt.Sprintf(`"scoreboard-points">%d<`, score))
		c.tap(badminton.Rally, 1)
	}
	for _, name := range []string{"First name", "Second name"} {
		must(c.desk.Do(t.Context(), c.owner.Actor, c.id, tournament.Describe{Name: name}))
		for _, address := range []string{"/", "/t/{tournament}", "/api/v1/tournaments", "/api/v1/tournaments/{tournament}"} {
			shows(address, name)
		}
	}
	must(c.desk.Do(t.Context(), c.owner.Actor, c.id, tournament.Publish{}))
	for _, address := range []string{"/t/{tournament}", "/api/v1/tournaments/{tournament}"} {
		if status := c.answer(visitor{}.request("GET "+c.fill(address), "")).Code; status != http.StatusNotFound {
			t.Errorf("%s has status %d once it is private", address, status)
		}
	}
}

func TestASharedPageHasNothingOfAnotherVisitor(t *testing.T) {
	c := newCup(t)
	c.publish()
	request := func(v visitor) *http.Request { return v.request(c.fill("GET /t/{tournament}/events/1/entries"), "") }
	withNotice, inThai := request(visitor{}), request(visitor{})
	withNotice.AddCookie(&http.Cookie{Name: "drawhall_notice", Value: url.QueryEscape("Signed out")})
	inThai.Header.Set("Accept-Language", "th")
	for own, r := range map[string]*http.Request{
		"Owner": request(c.owner), "Rival": request(c.rival), "Signed out": withNotice, `<html lang="th"`: inThai,
	} {
		if !strings.Contains(c.answer(r).Body.String(), own) {
			t.Errorf("the visitor's own page lacks %s", own)
		}
		if w := c.answer(request(visitor{})); strings.Contains(w.Body.String(), own) || w.Header().Get("Set-Cookie") != "" {
			t.Errorf("the next visitor gets %s, with %v", own, w.Header())
		}
	}
}

func TestAPageFollowsOnlyTheCourtsThatItShows(t *testing.T) {
	c := newCup(t)
	c.publish()
	follows := func(page, want string) {
		t.Helper()
		body := c.answer(visitor{}.request("GET "+c.fill("/t/{tournament}"+page), "")).Body.String()
		if got := regexp.MustCompile(`data-stream=".*?feed=(\w+)`).FindStringSubmatch(body)[1]; got != want {
			t.Errorf("%s follows %s, want %s", page, got, want)
		}
	}
	follows("/events/1/standings", "journal")
	follows("/matches", "card")
	c.plantMarkers() // for a match of other people
	must(c.desk.Do(t.Context(), c.owner.ConfirmingAnything(), c.id, tournament.Call{MatchID: tournament.MatchID{Event: 5, Match: 1}, Court: "1"}))
	follows("/matches", "cards")
	follows("/events/2/matches", "card")
}
