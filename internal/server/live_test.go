package server

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/live"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A watcher reads a stream over a real connection.
type watcher struct {
	t *testing.T
	*http.Response
	lines *bufio.Scanner
}

func (c *cup) watch(t *testing.T, v visitor, address string) *watcher {
	server := httptest.NewServer(c)
	t.Cleanup(server.Close)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	r := must(http.NewRequestWithContext(ctx, http.MethodGet, server.URL+c.fill(address), nil))
	r.Header = v.request("GET "+c.fill(address), "").Header
	answer := must(server.Client().Do(r))
	t.Cleanup(func() { answer.Body.Close() })
	return &watcher{t, answer, bufio.NewScanner(answer.Body)}
}

// until reads on to the line that has a text, and returns it.
func (w *watcher) until(text string) string {
	w.t.Helper()
	for w.lines.Scan() {
		if strings.Contains(w.lines.Text(), text) {
			return w.lines.Text()
		}
	}
	w.t.Fatalf("%s ended (status %d, %v) without %s", w.Request.URL, w.StatusCode, w.lines.Err(), text)
	return ""
}

// rest reads on to the end, which the server must make.
func (w *watcher) rest() (text string) {
	w.t.Helper()
	for w.lines.Scan() {
		text += w.lines.Text()
	}
	if w.lines.Err() != nil {
		w.t.Fatalf("%s did not end: %v", w.Request.URL, w.lines.Err())
	}
	return text
}

// tap adds to the sheet that the cup's umpire holds, for the home side.
func (c *cup) tap(kind badminton.Kind, times int) {
	ctx := c.t.Context()
	pad := must(c.desk.Scoring.Pad(ctx, c.umpire.secret))
	batch := scoring.Batch{Sheet: heldSheet, Fixture: *pad.Offer, From: pad.Holder.Taps()}
	for range times {
		batch.Taps = append(batch.Taps, scoresheet.Tap{Action: badminton.Action{Kind: kind}, At: time.Now()})
	}
	must(c.desk.Scoring.Score(ctx, c.umpire.secret, batch))
}

var (
	courtStream = "/api/v1/tournaments/{tournament}/courts/" + url.PathEscape(hostile) + "/live"
	everyStream = []string{
		courtStream, "/api/v1/tournaments/{tournament}/live", "/t/{tournament}/live?in=en&feed=cards", "/t/{tournament}/live?in=th&feed=courts",
		"/t/{tournament}/live?in=en&feed=card&court=" + url.QueryEscape(hostile),
		"/t/{tournament}/live?in=en&feed=tv", "/t/{tournament}/live?in=en&feed=court&court=" + url.QueryEscape(hostile),
	}
)

func TestStreamsFollowAMatchToItsResult(t *testing.T) {
	c := newCup(t)
	c.publish()
	court, overview, board := c.watch(t, visitor{}, everyStream[0]), c.watch(t, visitor{}, everyStream[1]), c.watch(t, visitor{}, everyStream[5])
	overview.until(`{"court":"1","status":"free"}`)
	for _, step := range []struct {
		kind         badminton.Kind
		times        int
		data, markup string
	}{
		{badminton.Rally, 0, `"score":{"taps":1,"games":[[1,0]],"server":"home","serving_person":1}`, `"scoreboard-points">1<`},
		{badminton.Rally, 10, `"rest_until"`, "Interval"},
		{badminton.Rally, 9, `"game_point":["home"]}`, "Game point"},
		{badminton.Rally, 1, `"games":[[21,0],[0,0]]`, `"scoreboard-points">21<`},
		{badminton.Rally, 20, `"match_point":["home"]`, "Match point"},
		{badminton.Rally, 1, `"winner":"home"`, "Finished"},
		{scoresheet.Confirm, 1, `"result":"21-0 21-0"`, ""},
	} {
		c.tap(step.kind, step.times)
		court.until(step.data)
		overview.until(step.data)
		if line := board.until(step.markup); strings.Contains(line, hostile) || strings.Contains(line, heldSheet) {
			t.Errorf("the board is sent %s", line)
		}
	}
	page := c.answer(visitor{}.request(c.fill("GET /t/{tournament}/events/2/matches/2"), "")).Body.String()
	if charts := strings.Count(page, `class="rally-plot"`); charts != 2 || strings.Contains(page, hostile) {
		t.Errorf("the match's page has %d charts:\n%s", charts, page)
	}
}

func TestAStreamEndsWithTheRightToIt(t *testing.T) {
	c := newCup(t)
	ctx := t.Context()
	watchAll := func(v visitor) (all []*watcher) {
		for _, address := range everyStream {
			w := c.watch(t, v, address)
			w.until("data: ")
			all = append(all, w)
		}
		return all
	}
	secrets := 0
	endAll := func(all []*watcher) {
		t.Helper()
		secrets++
		must(c.desk.Do(ctx, c.owner.Actor, c.id, tournament.Describe{Name: fmt.Sprint("Secret ", secrets)}))
		for _, w := range all {
			if rest := w.rest(); strings.Contains(rest, fmt.Sprint("Secret ", secrets)) {
				t.Errorf("%s goes on: %s", w.Request.URL, rest)
			}
		}
	}
	c.publish()
	public := watchAll(visitor{})
	must(c.desk.Do(ctx, c.owner.Actor, c.id, tournament.Publish{}))
	endAll(public)
	for _, address := range everyStream {
		if w := c.watch(t, c.rival, address); w.StatusCode != http.StatusNotFound {
			t.Errorf("%s answers a stranger with status %d", address, w.StatusCode)
		}
	}

	helper, owner := watchAll(c.helper), watchAll(c.owner)
	must(0, c.desk.Accounts.RemoveHelper(ctx, c.owner.ConfirmingAnything(), c.id, c.helper.Account.ID))
	endAll(helper)
	owner[3].until(fmt.Sprint("Secret ", secrets))

	must(0, c.desk.Delete(ctx, c.owner.ConfirmingAnything(), c.id))
	for _, w := range owner {
		w.rest()
	}
}

// Nothing changes here after the right is lost, and the next thing that a stream
// would send is a heartbeat.
func TestRevokingEndsAStreamAtOnce(t *testing.T) {
	c := newCup(t)
	ctx, owner := t.Context(), c.owner.Actor
	const forStaff = "/t/{tournament}/live?in=en&feed=rallies"
	ends := func(v visitor, addresses []string, revoke func() error) {
		t.Helper()
		var all []*watcher
		for _, address := range addresses {
			all = append(all, c.watch(t, v, address))
			all[len(all)-1].until("data: ")
		}
		must(0, revoke())
		late := time.AfterFunc(live.Heartbeat/2, func() { t.Errorf("the streams of %s wait for their heartbeat", v.Account.Name) })
		defer late.Stop()
		for _, w := range all {
			w.rest()
		}
	}
	for _, addresses := range [][]string{append(everyStream, forStaff), {forStaff}} {
		other := c.watch(t, c.owner, everyStream[3])
		token, session := must(c.desk.Accounts.AddToken(ctx, owner, "lost")), c.signIn(c.owner)
		helper := c.invite(c.owner, c.id, fmt.Sprint("Helper ", c.published))
		ends(visitor{owner, token.Secret}, addresses, func() error { return c.desk.Accounts.RevokeToken(ctx, owner, token.ID) })
		ends(session, addresses, func() error { return c.desk.Accounts.SignOut(ctx, session.secret) })
		ends(helper, addresses, func() error {
			return c.desk.Accounts.RemoveHelper(ctx, owner.ConfirmingAnything(), c.id, helper.Account.ID)
		})
		name := fmt.Sprint("Still here ", c.published)
		must(c.desk.Do(ctx, owner, c.id, tournament.Describe{Name: name}))
		other.until(name)
		c.publish()
	}
	ends(c.owner, []string{forStaff}, func() error {
		_, _, err := c.desk.Accounts.ChangePassword(ctx, owner, account.PasswordChange{Current: password, New: "another " + password})
		return err
	})
}

// A pad holds no stream: it asks each time, so its link ends with its next request.
func TestARevokedLinkEndsAPadInMidMatch(t *testing.T) {
	c := newCup(t)
	for _, address := range everyStream {
		if w := c.watch(t, c.umpire, address); w.StatusCode == http.StatusOK {
			t.Errorf("a court's link opens %s", address)
		}
	}
	c.tap(badminton.Rally, 1)
	must(0, c.desk.Scoring.RenewCourtLink(t.Context(), c.owner.ConfirmingAnything(), c.id, hostile))
	for _, route := range routes() {
		if needOf(route) != aCourtLink {
			continue
		}
		if problem := c.try(c.umpire, route, http.StatusUnauthorized); problem != "" {
			t.Errorf("%s: %s", route, problem)
		}
	}
}

func TestPastTheLimitOnlySpectatorsAreRefused(t *testing.T) {
	c := newCup(t)
	c.publish()
	c.desk.Live().SetLimit(1)
	first := c.watch(t, visitor{}, courtStream)
	for _, address := range everyStream {
		if w := c.watch(t, visitor{}, address); w.StatusCode != http.StatusServiceUnavailable || w.Header.Get("Retry-After") == "" || !w.Close {
			t.Errorf("%s: status %d with %v", address, w.StatusCode, w.Header)
		}
	}
	c.watch(t, visitor{}, courtStream).until(`"code":"live.full"`)
	c.watch(t, c.helper, "/t/{tournament}/live?in=en&feed=rallies").until("event: version")
	c.tap(badminton.Rally, 1)
	first.until(`"taps":2`)
}
