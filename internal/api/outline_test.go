package api

import (
	"net/http"
	"testing"
)

func TestPlanningTheWholeDay(t *testing.T) {
	c := newAdmin(t).inNewTournament()
	e := c.inNewEvent("rules = bwf-21", "Ash", "Birch", "Cedar", "Elm")
	e.ok("POST /stages", `{"system": "groups", "groups": 2, "through": 2, "seed": 1}`)
	e.ok("GET /outline").has("matches.#", "0")
	e.refused(http.StatusUnprocessableEntity, "outline.only_knockout", "PUT /outline", `{"system": "round-robin", "advance": 2}`)
	e.ok("PUT /outline", `{"system": "knockout", "advance": 1}`)
	e.ok("DELETE /outline")
	e.ok("GET /outline").has("matches.#", "0")
	e.ok("PUT /outline", `{"system": "knockout", "advance": 2, "third_place": true, "in_order": true, "seed": 4}`)

	plan := c.ok("POST /slots/preview", `{"courts": "2", "hours": ["2026-03-14 10-18"], "minutes": ["20"], "rest": "10", "reserve": ["final=2"]}`)
	plan.has("slots.#", "2", "outlined.#", "4", "summary.1", "Play ends at 11:20; no plan can end before 11:20.")
	c.ok("POST /slots", `{"slots": `+plan.get("slots")+`, "outlined": `+plan.get("outlined")+`}`)
	c.refused(http.StatusConflict, "conflict.no_such_match", "POST /slots", `{"slots": [], "outlined": [{"event": 1, "label": "QF1"}]}`)
	outline := e.ok("GET /outline").has("matches.0.home.from", "winner of group B", "matches.0.time", "10:30")

	e.playOpen("21-15 21-19")
	next := e.ok("GET /progress").has("next", "stage", "choices.0.draw", outline.get("draw"), "choices.0.usual", "true")
	e.ok("POST /stages", next.get("choices.0.draw"))
	e.ok("GET /matches").has("items.#", "6", "items.2.time", "10:30", "items.5.label", "F", "items.5.time", "11:00", "items.5.court", "2")
	e.ok("GET /outline").has("matches.#", "0")
}

func TestReservingCourts(t *testing.T) {
	c := newAdmin(t).inNewTournament()
	e := c.inNewEvent("rules = bwf-21", "Ash", "Birch")
	e.ok("POST /stages", `{"system": "knockout"}`)
	c.refused(http.StatusUnprocessableEntity, "plan.unknown_reserved", "PUT /hall", `{"courts": ["1"], "reserved": [{"of": "Golf", "courts": ["1"]}]}`)
	c.ok("PUT /hall", `{"courts": ["1", "2"], "reserved": [{"of": "Badminton", "round": "Finals", "courts": ["2"]}]}`)
	c.ok("GET /hall").has("reserved.0.of", "badminton", "reserved.0.round", "final")
	c.ok("GET /queue").has("items.0.estimate.court", "2")
	e.refused(http.StatusConflict, "conflict.unconfirmed", "PUT /matches/1/call", `{"court": "1"}`)
}
