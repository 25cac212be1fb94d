package api

import (
	"net/http"
	"testing"
)

func TestADrawInPublic(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = bwf-21", "Ash", "Birch", "Cedar")
	e.ok("PUT /entries/3", `{"line": 1}`)
	e.ok("POST /public-draw", `{"system": "round-robin"}`)
	e.ok("DELETE /public-draw?confirmed=true")
	e.ok("POST /public-draw", `{"system": "knockout"}`)
	e.ok("GET /public-draw").has("lines", "4", "drawn.0.entry", "3", "left.#", "2")
	e.ok("POST /public-draw/positions", `{"entry": 1, "line": 2}`)
	e.ok("DELETE /public-draw/positions/1")
	e.ok("POST /public-draw/positions", `{"entry": 1, "line": 4}`)
	e.refused(http.StatusUnprocessableEntity, "bowl.line_taken", "POST /public-draw/positions", `{"entry": 2, "line": 4}`)
	e.refused(http.StatusUnprocessableEntity, "bowl.not_whole", "POST /public-draw/finish")
	e.ok("POST /public-draw/positions", `{"entry": 2, "line": 3}`)
	e.ok("POST /public-draw/finish")
	e.ok("GET /matches").has("items.0.home.name", "Cedar", "items.1.home.name", "Birch", "items.1.away.name", "Ash")
}

func TestExtraMatches(t *testing.T) {
	c := newAdmin(t).inNewTournament()
	e := c.inNewEvent("rules = bwf-21\nscoring-for = final: 1x21", "Ash", "Birch")
	e.ok("POST /stages", `{"system": "knockout", "in_order": true}`)
	e.playOpen("21-15")
	e.refused(http.StatusConflict, "conflict.unconfirmed", "POST /matches", `{"kind": "replay", "home": 1, "away": 2}`)
	e.ok("POST /matches?confirmed=true", `{"kind": "replay", "home": 1, "away": 2}`)
	e.ok("POST /matches", `{"kind": "friendly", "home": 2, "away": 1}`)
	want := []string{"items.0.extra", "replay", "items.1.extra", "annulled", "items.1.result", "21-15", "items.2.extra", "friendly"}
	e.ok("GET /matches").has(want...)

	e.ok("DELETE /matches/2?confirmed=true")
	e.ok("GET /matches").has("items.#", "2", "items.0.result", "21-15", "items.0.extra", "")
}
