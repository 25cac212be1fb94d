package server

import (
	"fmt"
	"html"
	"net/http"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// post sends a form of the cup's chess event as a browser with no script does,
// and checks the answer.
func (c *cup) post(page, fields string, status int, shows ...string) {
	c.t.Helper()
	w := c.answer(c.owner.request(fmt.Sprintf("POST /desk/%s/events/1/%s", c.id, page), "once=1&"+fields))
	if w.Code != status {
		c.t.Fatalf("%s: status %d, want %d", fields, w.Code, status)
	}
	for _, text := range shows {
		if !strings.Contains(html.UnescapeString(w.Body.String()), text) {
			c.t.Errorf("%s: the page lacks %s", fields, text)
		}
	}
}

// row gives the fields of a match that was shown just now.
func (c *cup) row(match int, was string, typed ...string) string {
	revision := must(c.desk.Tournament(c.t.Context(), c.owner.Actor, c.id)).Event(1).Revision(match)
	seen := map[bool]int{true: revision.Slot, false: revision.Result}[strings.Count(was, "|") == 2]
	fields := fmt.Sprintf("was.%d=%s&seen.%[1]d=%[3]d&", match, was, seen)
	for i := 0; i < len(typed); i += 2 {
		fields += fmt.Sprintf("%s.%d=%s&", typed[i], match, typed[i+1])
	}
	return fields
}

func TestResultsWithoutScript(t *testing.T) {
	c := newCup(t)
	const page = "results?stage=1&round=1"
	untouched := c.row(1, "1-0|", "result", "1-0")
	c.post(page, c.row(1, "1-0|", "result", "0"), http.StatusSeeOther)

	// A row that was left alone neither conflicts nor undoes the correction.
	c.post(page, untouched+c.row(2, "|", "result", "5", "ending", "postponed"), http.StatusUnprocessableEntity,
		"not played has no score", `value="5"`, `value="postponed" selected`, `value="0-1"`)
	c.post(page, untouched+c.row(2, "|", "ending", "postponed"), http.StatusSeeOther)
	c.post(page, c.row(1, "0-1|", "result", "")+"was.999=|&result.999=1", http.StatusConflict, "no longer in the draw", "will be cleared")

	e := must(c.desk.Tournament(t.Context(), c.owner.Actor, c.id)).Event(1)
	if got := e.Rules.Book.Notation.Write(e.Match(1).Result) + ", " + e.Rules.Book.Notation.Write(e.Match(2).Result); got != "0-1, postponed" {
		t.Errorf("the results are %s", got)
	}
}

func TestTwoPeopleMoveOneMatch(t *testing.T) {
	c := newCup(t)
	const page = "times?stage=1&round=1"
	late := c.row(1, "||", "court", "Annex")
	c.post(page, c.row(1, "||")+"all_date=2026-03-14", http.StatusSeeOther)
	version := must(c.desk.Tournament(t.Context(), c.owner.Actor, c.id)).Version
	c.post(page, late, http.StatusConflict, "it now has 14 Mar 2026", `value="Annex"`, fmt.Sprintf(`name="seen.1" value="%d"`, version))
}

func TestTheResultsOfASwissWithByesAreShown(t *testing.T) {
	c := newCup(t)
	event := c.undrawn()
	must(c.desk.Do(t.Context(), c.owner.Actor, c.id, tournament.Draw{Event: 4, Plan: system.Plan{System: "swiss"}}))
	w := c.answer(c.owner.request("GET "+event+"/results", ""))
	if rows := strings.Count(w.Body.String(), "data-match="); w.Code != http.StatusOK || rows != 3 {
		t.Errorf("status %d, with %d rows for two games and a bye", w.Code, rows)
	}
}
