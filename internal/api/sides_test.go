package api

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestAFinalWhoseSidesWereReplacedNeedsSeen(t *testing.T) {
	whole := newAdmin(t).inNewTournament()
	e := whole.inNewEvent("rules = chess", "Ash", "Birch", "Cedar", "Elm")
	whole.ok("PUT /hall", `{"courts": ["1"]}`)
	e.ok("POST /stages", `{"system": "knockout", "seed": 1}`)
	e.ok("POST /results", `{"results": [{"match": 1, "result": "1-0"}, {"match": 2, "result": "1-0"}]}`)
	e.ok("POST /results?confirmed=true", `{"results": [{"match": 1, "result": "0-1", "seen": `+e.ok("GET /matches/1").get("result_revision")+`}]}`)
	final := e.ok("GET /matches/3")

	const slot = `{"slots": [{"event": 1, "match": 3, "court": "1", "seen": %s}]}`
	whole.refused(http.StatusConflict, "conflict.slot", "POST /slots", fmt.Sprintf(slot, "0"))
	whole.ok("POST /slots", fmt.Sprintf(slot, final.get("slot_revision")))

	const court = `{"court": "1"}`
	for _, write := range [][]string{
		{"PUT /matches/3/priority", court}, {"DELETE /matches/3/priority"}, {"PUT /matches/3/hold"}, {"DELETE /matches/3/hold"},
		{"PUT /matches/3/call", court}, {"POST /matches/3/start", court}, {"DELETE /matches/3/call"}, {"POST /matches/3/end"},
	} {
		e.refused(http.StatusConflict, "conflict.sides", write[0], write[1:]...)
		e.ok(write[0]+"?seen="+final.get("result_revision"), write[1:]...)
	}

	refusal := e.refused(http.StatusConflict, "conflict.result", "POST /results", `{"results": [{"match": 3, "result": "1-0"}]}`)
	if detail := refusal.get("detail"); !strings.Contains(detail, "it is now "+final.get("home.name")) {
		t.Errorf("the refusal does not say who plays: %s", detail)
	}
	e.ok("POST /results", `{"results": [{"match": 3, "result": "1-0", "seen": `+final.get("result_revision")+`}]}`)
}
