package server

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/tournament"
)

var confirmedField = regexp.MustCompile(`name="confirmed" value="(\w+)"`)

// confirmation returns the field with which a page confirms what it shows.
func confirmation(t *testing.T, w *httptest.ResponseRecorder) string {
	t.Helper()
	found := confirmedField.FindStringSubmatch(w.Body.String())
	if found == nil {
		t.Fatalf("status %d, and nothing to confirm", w.Code)
	}
	return "confirmed=" + found[1]
}

func (c *cup) do(commands ...tournament.Command) {
	must(c.desk.Do(c.t.Context(), c.owner.ConfirmingAnything(), c.id, commands...))
}

func (c *cup) decideMatch2(event tournament.EventID, text string) {
	c.do(tournament.SetResults{Event: event, Results: []tournament.NewResult{{Match: 2, Text: text}}})
}

func TestAPageAsksAgainWhenTheEffectHasChanged(t *testing.T) {
	anotherResult := func(c *cup) { c.decideMatch2(1, "1-0") }
	for _, test := range []struct {
		path, form string
		change     func(*cup)
	}{
		{"/events/1/draw/take-back", "stage=1", anotherResult},
		{"/events/1/remove", "", anotherResult},
		{"/delete", "sure=on", anotherResult},
		{"/courts", "deed=take-back&event=2&match=2", func(c *cup) {
			c.do(tournament.TakeBackCall{MatchID: tournament.MatchID{Event: 2, Match: 2}})
		}},
		{"/pads/renew", "court=1", func(c *cup) {
			must(0, c.desk.Scoring.RenewCourtLink(c.t.Context(), c.owner.ConfirmingAnything(), c.id, "1"))
		}},
		{"/scoresheets/" + straySheet + "/accept", "", func(c *cup) { c.decideMatch2(2, "21-0 21-0") }},
		{"/scoresheets/" + heldSheet + "/decline", "", func(c *cup) { c.decideMatch2(2, "21-0 21-0") }},
	} {
		t.Run(test.path, func(t *testing.T) {
			c := newCup(t)
			must(0, c.desk.Scoring.RenewCourtLink(t.Context(), c.owner.Actor, c.id, "1"))
			post := func(confirmed string) *httptest.ResponseRecorder {
				return c.answer(c.owner.request("POST /desk/"+string(c.id)+test.path, test.form+"&"+confirmed))
			}
			first := confirmation(t, post(""))
			test.change(c)
			before := c.state()
			w := post(first)
			if w.Code != http.StatusConflict || !strings.Contains(w.Body.String(), "This has changed since") || c.state() != before {
				t.Fatalf("status %d, and it is not asked again", w.Code)
			}
			c.do(tournament.Describe{Name: "Renamed"})
			if w := post(confirmation(t, w)); w.Code != http.StatusSeeOther {
				t.Errorf("status %d after an unrelated change", w.Code)
			}
		})
	}
}

func TestTheAPIConfirmsOneEffectOrAny(t *testing.T) {
	c := newCup(t)
	remove := func(address string, status int) (problem struct{ Code, Detail, Effect string }) {
		t.Helper()
		w := c.answer(c.owner.request("DELETE /api/v1/tournaments/"+string(c.id)+address, ""))
		if w.Code != status {
			t.Fatalf("%s: status %d, %s", address, w.Code, w.Body)
		}
		must(0, json.Unmarshal(w.Body.Bytes(), &problem))
		return problem
	}
	first := remove("/events/1", http.StatusConflict)
	c.decideMatch2(1, "1-0")
	remove("/events/1?confirmed=true&effect="+first.Effect, http.StatusConflict)
	second := remove("/events/1?effect="+first.Effect, http.StatusConflict)
	if second.Code != tournament.Unconfirmed || !strings.Contains(second.Detail, "has changed") || strings.Contains(first.Detail, "has changed") {
		t.Errorf("%+v, and then %+v", first, second)
	}
	c.decideMatch2(3, "1-0")
	remove("/events/1?effect="+second.Effect, http.StatusOK)
	remove("/events/3?confirmed=true", http.StatusOK)
}
