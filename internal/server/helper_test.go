package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/format/qr"
	"github.com/drawhall/drawhall/internal/lan"
)

func TestAHelperFindsNoSecretThatWouldOutliveThem(t *testing.T) {
	if testing.Short() {
		t.Skip("it visits every page")
	}
	c, ctx := newCup(t), t.Context()
	secrets := []desk.Secret{c.umpire.secret, c.owner.secret, must(c.desk.Accounts.Invite(ctx, c.owner.Actor, c.id, "Late")).Secret}
	code := must(qr.New(lan.ForPhones("http://example.com" + scoring.CourtLink{Secret: c.umpire.secret}.Path()))).Path()
	search := func(v visitor) (found string) {
		c.crawl(v, func(address string, w *httptest.ResponseRecorder) {
			body := w.Body.String()
			if strings.Contains(body, code) {
				found += "a code at " + address + "\n"
			}
			for _, secret := range secrets {
				if strings.Contains(body, string(secret)) {
					found += "a secret at " + address + "\n"
				}
			}
		})
		return found
	}
	if found := search(c.helper); found != "" {
		t.Errorf("a helper finds:\n%s", found)
	}
	// This shows that the search finds what it looks for.
	found := search(c.owner)
	for _, place := range []string{"a code at /desk/ID/pads", "a code at /desk/ID/paper/court-signs", "a secret at /api/v1/tournaments/ID/pads"} {
		if !strings.Contains(found, strings.Replace(place, "ID", string(c.id), 1)+"\n") {
			t.Errorf("not even the owner finds %s", place)
		}
	}
}

func TestAHelperIsToldWhomToAskForTheLinks(t *testing.T) {
	c := newCup(t)
	for _, page := range []string{"/pads", "/pads?court=1", "/paper/court-signs"} {
		w := c.answer(c.helper.request("GET /desk/"+string(c.id)+page, ""))
		if w.Code != http.StatusOK || !strings.Contains(w.Body.String(), "ask Owner") {
			t.Errorf("%s: status %d, and no owner to ask", page, w.Code)
		}
	}
}

func TestARemovedHelperHasNoWayBackAndTheUmpiresScoreOn(t *testing.T) {
	c, ctx := newCup(t), t.Context()
	spare, browser := must(c.desk.Accounts.Invite(ctx, c.owner.Actor, c.id, "Spare")).Secret, c.signIn(c.helper)
	result := func() int {
		r := c.helper.request(c.fill("POST /api/v1/tournaments/{tournament}/events/1/results"), `{"results": [{"match": 2, "result": "1-0"}]}`)
		r.Header.Set("Idempotency-Key", "sent before")
		return c.answer(r).Code
	}
	if status := result(); status != http.StatusOK {
		t.Fatalf("status %d for a helper", status)
	}

	remove := c.fill("POST /desk/{tournament}/helpers/{account}/remove")
	question := c.answer(c.owner.request(remove, ""))
	if !strings.Contains(question.Body.String(), "The unused invitation for Spare ends") || result() != http.StatusOK {
		t.Fatal("the owner is not asked first")
	}
	c.answer(c.owner.request(remove, confirmation(t, question)))

	for what, status := range map[string]int{
		"a token and a receipt": result(),
		"a session":             c.answer(browser.request(c.fill("GET /desk/{tournament}/courts"), "")).Code,
		"an unused invitation":  c.answer(c.helper.request("POST /api/v1/links/"+string(spare), "")).Code,
	} {
		if status != http.StatusNotFound {
			t.Errorf("%s: status %d", what, status)
		}
	}
	if w := c.answer(c.umpire.request("GET /api/v1/pad", "")); w.Code != http.StatusOK {
		t.Errorf("the umpire gets status %d", w.Code)
	}
}
