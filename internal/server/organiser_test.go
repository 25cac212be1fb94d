package server

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/tournament"
)

// undrawn gives the cup a third event, whose entries are still to be drawn.
func (c *cup) undrawn() (path string) {
	must(c.desk.Do(c.t.Context(), c.owner.Actor, c.id, tournament.AddEvent{Name: "Undrawn", Rules: must(desk.ReadRules("rules = chess"))}))
	path = "/desk/" + string(c.id) + "/events/4"
	if w := c.answer(c.owner.request("POST "+path+"/entries/list", "take=5/0&list=A%0AB%0AC%0AD%0AE")); w.Code != http.StatusSeeOther {
		c.t.Fatalf("entering a list: status %d", w.Code)
	}
	return path
}

func TestNoAddressBreaksThePreviewOfADraw(t *testing.T) {
	c := newCup(t)
	for _, event := range []string{c.undrawn(), c.fill("/desk/{tournament}/events/1"), c.fill("/desk/{tournament}/events/2")} {
		for _, system := range append(stages.Names(), "", "swiss") {
			for _, query := range []string{
				"", "advance=2&games=2&groups=2&split=2&first=1&exchange=1-2&order=varma", "advance=2&games=2&groups=2&exchange=9-x&one=1",
				"advance=1&best=9&consolation=groups&third-place=on&last=9&group=Z", "cycles=2000000000&games=2000000000&advance=2&seed=-1&courts=0",
				"advance=-1&courts=x&variant=x&consolation=x",
			} {
				route := "GET " + event + "/draw/next?system=" + string(system) + "&" + query
				if w := c.answer(c.owner.request(route, "")); w.Code != http.StatusOK || strings.Contains(w.Body.String(), "planner.") {
					t.Errorf("%s: status %d, or a message is missing", route, w.Code)
				}
			}
		}
	}
}

func TestAListIsTakenOnlyAsItWasPreviewed(t *testing.T) {
	c := newCup(t)
	event := c.undrawn()
	for _, test := range []struct {
		list, take      string
		status, entries int
	}{
		{"F\nG", "", http.StatusOK, 5},
		{"F\nG\nG", "2/0", http.StatusOK, 5},
		{"F\nG", "2/0", http.StatusSeeOther, 7},
		{"F\nG", "2/0", http.StatusSeeOther, 7},
	} {
		w := c.answer(c.owner.request("POST "+event+"/entries/list", url.Values{"list": {test.list}, "take": {test.take}}.Encode()))
		if got := len(must(c.desk.Tournament(t.Context(), c.owner.Actor, c.id)).Event(4).Entries); w.Code != test.status || got != test.entries {
			t.Errorf("%+v: status %d, with %d entries", test, w.Code, got)
		}
	}
}
