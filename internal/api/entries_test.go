package api

import "testing"

func TestEntriesComeAndGo(t *testing.T) {
	c := newAdmin(t).inNewTournament()
	e := c.inNewEvent("rules = bwf-21", "A1 / A2", "B1 / B2", "C1 / C2", "D1 / D2", "E1 / E2")
	e.ok("POST /stages", `{"system": "round-robin", "in_order": true, "seed": 1}`)
	c.ok("POST /events", `{"name": "Second", "rules": "rules = bwf-21"}`)

	e.refused(409, "conflict.unconfirmed", "DELETE /entries/5").has("errors.2.code", "tournament.loses_matches")
	e.ok("DELETE /entries/5?confirmed=true")
	e.refused(404, "desk.not_found", "GET /entries/5")
	e.ok("POST /entries/4/move?confirmed=true", `{"event": 2}`).has("entries", "[1]")
	c.ok("GET /events/2/entries/1").has("name", "D1 / D2")
	e.ok("GET /entries").has("items.#", "3")

	match := e.ok("GET /matches?entry=1&open=true").get("items.0.id")
	e.ok("POST /results", `{"results": [{"match": `+match+`, "result": "21-1 21-1"}]}`)
	e.refused(422, "late.has_results", "DELETE /entries/1?confirmed=true")
	e.refused(409, "conflict.unconfirmed", "PUT /entries/1/withdrawal").has("errors.1.code", "tournament.strikes_results")
	e.ok("PUT /entries/1/withdrawal?confirmed=true")
	e.ok("POST /entries/2/substitutions", `{"out": 4, "in": {"name": "A2"}}`)

	sheet := e.ok("GET /export?format=csv").Body.String()
	c.ok("POST /imports?event=Copy&rules=rules%3Dbwf-21", sheet)
	c.ok("GET /events/3/entries").has("items.#", "3")
}
