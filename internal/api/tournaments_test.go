package api

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

// playOpen gives every match that can be played to its home side, once.
func (c client) playOpen(result string) {
	c.t.Helper()
	open, results := c.ok("GET /matches?open=true&limit=200"), []string{}
	for i := 0; open.get(fmt.Sprint("items.", i)) != ""; i++ {
		if m := fmt.Sprint("items.", i); open.get(m+".home.entry") != "" && open.get(m+".away.entry") != "" {
			results = append(results, fmt.Sprintf(`{"match": %s, "result": %q}`, open.get(m+".id"), result))
		}
	}
	c.ok("POST /results", `{"results": [`+strings.Join(results, ",")+`]}`)
}

func TestBadmintonFromAListToAChampion(t *testing.T) {
	admin := newAdmin(t)
	admin.ok("GET /rulebooks?limit=200").has("items.0.name", "1x11", "items.0.sport", "badminton")
	admin.ok("GET /advice?entries=8").has("options.0.stages.0.system", "round-robin")
	c := admin.inNewTournament()
	e := c.inNewEvent("rules = bwf-21", "A1 / A2", "B1 / B2", "C1 / C2", "D1 / D2")
	e.ok("GET /standings").has("tables", "[]")
	e.ok("PUT /entries/1", `{"seed": 1, "club": "North"}`)
	e.ok("POST /entries/1/substitutions", `{"out": 2, "in": {"name": "A3", "phone": "081"}}`)
	e.ok("GET /entries/1").has("name", "A1 / A3", "seed", "1", "people", "[1,9]")
	e.refused(422, "tournament.person_twice", "POST /entries", `{"entries": [{"people": [{"name": "New"}]}, {"people": [{"name": "B1"}]}]}`).
		has("errors.0.line", "2", "errors.0.field", "name")
	e.ok("POST /entries/preview", "B1 / B2\nE1/E2\nC1 / E3\n").
		has("events.0.known.0", "B1 / B2", "events.0.entries.#", "1", "events.0.entries.0.people.1.name", "E2", "errors.0.line", "3")
	e.ok("GET /entries").has("items.#", "4")

	preview := e.ok("POST /stages/preview", `{"system": "groups", "groups": 2}`).has("lists.#", "2", "waiting", "[]")
	e.ok("POST /stages", preview.get("draw"))
	e.ok("GET /matches/1").has("home", preview.get("matches.0.home"), "away", preview.get("matches.0.away"), "status", "pending")
	e.ok("GET ").has("stages.0.draw.seed", preview.get("draw.seed"))
	const knockout = `{"system": "knockout", "advance": 2, "seed": 1}`
	e.ok("POST /stages/preview", knockout).has("waiting.0.code", "draw.unfinished", "matches.2.home.from", "winner of SF1")

	e.ok("GET /progress").has("next", "results", "played", "0", "choices.0.draw", `{"advance":2,"system":"knockout"}`, "choices.0.usual", "true")
	e.ok("GET /advice").has("options.0.draw", `{"advance":2,"system":"knockout"}`, "options.0.due", "true")
	e.refused(422, "api.not_for_system", "POST /stages/preview", `{"system": "knockout", "advance": 2, "varma": true}`).has("errors.0.field", "varma")

	plan := c.ok("POST /slots/preview", `{"courts": "1", "hours": ["2026-03-14 10-12"], "minutes": ["20"]}`).has("slots.#", "2")
	c.ok("POST /slots", `{"slots": `+plan.get("slots")+`}`)
	e.ok("GET /matches/"+plan.get("slots.1.match")).has("time", "10:20", "court", "1")
	c.ok("POST /slots", `{"slots": [{"event": 1, "match": 1, "date": "2026-03-14", "time": "09:30", "court": "3"}]}`)
	c.refused(422, "common.not_a_time", "POST /slots", `{"slots": [{"event": 1, "match": 2, "time": "late"}]}`).has("errors.0.line", "2")
	e.playOpen("21-15 21-19")
	match := e.ok("GET /matches/1").has("winner", "home", "score", "[2,0]", "games.1", "[21,19]", "time", "09:30")
	e.ok("POST /stages", knockout)

	const upset = `{"results": [{"match": 1, "result": "15-21 19-21"%s}]}`
	e.refused(409, "conflict.result", "POST /results", fmt.Sprintf(upset, ""))
	e.refused(409, "conflict.unconfirmed", "POST /results", fmt.Sprintf(upset, `, "seen": `+match.get("result_revision"))).has("errors.1.code", "tournament.takes_seat", "keep", "")
	e.ok("DELETE /stages/2")
	e.ok("POST /results", fmt.Sprintf(upset, `, "seen": `+match.get("result_revision")))
	e.ok("POST /stages", knockout)
	e.playOpen("21-0 21-0")
	e.playOpen("21-0 21-0")
	e.ok("GET /standings").has("system", "knockout", "tables.0.rows.0.name", e.ok("GET /matches?stage=2&round=2").get("items.0.home.name"))

	champion := e.ok("GET /standings").get("tables.0.rows.0.name")
	reversal := `{"results": [{"match": 1, "result": "21-1 21-1", "seen": ` + e.ok("GET /matches/1").get("result_revision") + `}]}`
	e.refused(409, "conflict.unconfirmed", "POST /results", reversal).has("keep", "Save, and keep later matches as played")
	e.ok("POST /results?confirmed=true&keep=true", reversal)
	e.ok("GET /standings").has("tables.0.rows.0.name", champion, "warnings.0.code", "draw.seat_kept")
	carried := e.ok("POST /stages/carry-through?confirmed=true")
	e.ok("GET /matches?stage=2&round=2").has("items.0.status", "pending")
	undo := "POST /history/" + carried.get("version") + "/undo"
	c.ok(undo + "?effect=" + c.refused(409, "conflict.unconfirmed", undo).get("effect"))
	e.ok("GET /standings").has("tables.0.rows.0.name", champion, "warnings.0.code", "draw.seat_kept")

	e.refused(409, "conflict.unconfirmed", "DELETE ")
	e.ok("DELETE ?confirmed=true")
	c.ok("GET /events").has("items", "[]")
}

const threeLevel = "round,home,away,result\n1,North,South,1-0\n2,South,East,2-0\n3,East,North,3-0\n"

func TestALeagueIsImportedExplainedAndMoved(t *testing.T) {
	admin := newAdmin(t)
	c := admin.inNewTournament()
	const query = "?event=League&rules=rules%3Dfifa-2022"
	c.ok("POST /imports/preview"+query, threeLevel+"4,North,North,1-0\n").has("errors.0.line", "5")
	c.ok("POST /imports/preview"+query, threeLevel).has("errors", "[]", "events.0.matches", "3")
	e := c.in("/events/" + c.ok("POST /imports"+query, threeLevel).get("event"))
	e.ok("GET /standings?explain=true&crosstable=true").has(
		"tables.0.rows.0.name", "East", "tables.0.rows.0.figures.GD", "1", "tables.0.rows.2.decided_by", "GD",
		"tables.0.ties.0.steps.0.code", "GD", "tables.0.ties.0.entries.#", "3", "tables.0.rows.0.cross.2", "0-2")

	const deduction = `{"entry": 3, "points": -0.5, "reason": "late"}`
	e.ok("POST /adjustments", deduction)
	e.ok("GET /standings").has("tables.0.rows.2.points", "2.5")
	e.ok("POST /adjustments/undo", deduction)
	e.ok("POST /facts", `{"code": "LOTS", "values": [{"entry": 1, "value": 2}]}`)
	e.ok("PUT ", `{"name": "Division", "rules": "rules = premier-league"}`)
	e.ok("PUT /entries/2/withdrawal")
	e.ok("GET /entries/2").has("withdrawn", "true")
	e.ok("DELETE /entries/2/withdrawal")
	e.refused(404, "desk.not_found", "PUT /entries/9/withdrawal")
	e.ok("GET ").has("adjustments", "[]", "facts.0.value", "2", "name", "Division")

	c.ok("PUT ", `{"name": "ลีก", "start": "2026-03-14"}`)
	c.ok("PUT /people/1", `{"name": "Northport", "phone": "081", "born": "1990"}`)
	c.ok("GET /people?name=PORT").has("items.#", "1", "items.0.entries.0.entry", "1")
	if sheet := e.ok("GET /export?format=csv"); !strings.Contains(sheet.Body.String(), "Northport,South,1-0") ||
		!strings.Contains(sheet.Header().Get("Content-Disposition"), url.PathEscape("ลีก")) {
		t.Errorf("exported %v %s", sheet.Header(), sheet.Body)
	}

	moved := admin.in("/tournaments/" + admin.ok("POST /archives", c.ok("GET /archive").Body.String()).get("tournament"))
	moved.ok("GET /history").has("items.0.what", c.ok("GET /history").get("items.0.what"), "items.0.author", "Admin")
	moved.ok("GET /people/1").has("phone", "081", "born", "1990")
	moved.ok("PUT /publication")
	admin.as("").ok("GET /tournaments").has("items.#", "1", "items.0.role", "public")
	moved.as("").ok("GET ").has("name", "ลีก", "start", "2026-03-14")
	moved.ok("DELETE /publication")
	moved.as("").refused(404, "desk.not_found", "GET ")
}

func TestChessTiesShowTheirWorking(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = chess\ntiebreaks = DE, SB", "Ash", "Birch", "Cedar")
	e.ok("POST /stages", `{"system": "round-robin", "in_order": true}`)
	e.playOpen("1/2-1/2")
	e.ok("GET /standings?explain=true").has("tables.0.rows.2.shared", "true", "tables.0.rows.0.score", "",
		"tables.0.ties.0.steps.0.workings.0.values", "[1]", "tables.0.ties.0.steps.1.workings.0.terms.0.value", "0.5")
	e.ok("POST /stages", `{"system": "play-off", "places": [1, 3]}`)
	e.ok("POST /lots?confirmed=true", `{"entries": [1, 2, 3]}`)
	e.ok("GET ").has("stages.1.draw.places", "[1,3]", "facts.#", "3")
}
