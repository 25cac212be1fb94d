package api

import (
	"net/http"
	"testing"
)

func TestAQualifyingDrawFeedsAMainDraw(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = bwf-21", "Ash", "Birch", "Cedar", "Elm", "Fir", "Oak")
	e.refused(http.StatusUnprocessableEntity, "draw.bad_qualifiers", "POST /stages", `{"system": "knockout", "qualifiers": 3}`)
	const draw = `{"system": "knockout", "qualifiers": 2, "direct": 2, "in_order": true}`
	e.ok("POST /stages/preview", draw).has("direct.#", "2", "direct.1", "2", "matches.1.label", "Q2")
	e.ok("POST /stages", draw)
	e.playOpen("21-15 21-19")
	e.ok("GET /standings").has("tables.0.rows.0.reached", "enters at the next stage", "tables.0.rows.2.reached", "qualified")
	next := e.ok("GET /progress").has("next", "stage", "choices.0.usual", "true")
	e.ok("POST /stages", next.get("choices.0.draw"))
	e.ok("GET /standings").has("stage", "2", "tables.0.rows.3.rank", "1", "tables.0.rows.5.reached", "lost in the final qualifying round")
}

func TestEachMatchNamesItsBracket(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = bwf-21", "Ash", "Birch", "Cedar", "Elm")
	e.ok("POST /stages", `{"system": "groups", "groups": 2}`)
	e.playOpen("21-15 21-19")
	e.ok("POST /stages", `{"system": "knockout", "advance": 1, "brackets": 2}`)
	e.ok("GET /matches").has("items.2.label", "F", "items.2.bracket", "1", "items.3.label", "C-F", "items.3.bracket", "2")
	e.playOpen("21-15 21-19")
	e.ok("GET /standings").has("tables.0.rows.2.rank", "3", "tables.0.rows.2.reached", "Lower bracket: winner")
}
