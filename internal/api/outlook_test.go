package api

import (
	"net/url"
	"strconv"
	"testing"
)

func TestTheOutlookFollowsResultsAndSuppositions(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = chess", "Ash", "Birch", "Cedar", "Elm")
	e.refused(422, "standings.no_matches", "GET /outlook")
	e.ok("POST /stages", `{"system": "round-robin", "in_order": true}`)
	e.ok("GET /outlook").has("final", "true", "prospects.0.best.reached", "1", "prospects.0.worst.bound", "4", "prospects.0.verdict", "")

	// Ash beats Elm and Birch, and the other games are drawn. Cedar and Ash have still to meet.
	e.ok("POST /results", `{"results": [{"match": 1, "result": "1-0"}, {"match": 2, "result": "1/2"}, {"match": 3, "result": "1/2"}, {"match": 4, "result": "1-0"}]}`)
	e.ok("GET /outlook/needs/1").has("top", "1", "match", "6", "proved", "true", "results.1.own", "draw", "results.1.enough", "always")
	e.ok("GET /outlook?if=6:0-1").has("prospects.0.name", "Ash", "prospects.0.verdict", "champion")
	e.ok("GET /outlook/forecast?if=6:0-1").has("entries.0.from", "1", "entries.0.chances", "[1]")

	worst := e.ok("GET /outlook?witness=1").has("prospects.0.worst.reached", "2", "prospects.0.worst.witness.#", "2")
	query := url.Values{}
	for i := range 2 {
		query.Add("if", worst.get("prospects.0.worst.witness."+strconv.Itoa(i)))
	}
	e.ok("GET /outlook?"+query.Encode()).has("prospects.1.name", "Ash", "prospects.1.best.bound", "2")

	e.refused(422, "whatif.unreadable", "GET /outlook?if=six")
	e.refused(422, "whatif.unreadable", "GET /outlook?if=6:1-0&if=6:0-1")
	e.refused(409, "conflict.no_such_match", "GET /outlook?if=7:1-0")
	e.refused(422, "outlook.not_in_table", "GET /outlook/needs/9")
}

func TestTheOutlookKnowsTheLinesOfTheDraw(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = chess", "Ash", "Birch", "Cedar", "Elm")
	e.refused(422, "draw.lines_too_many", "POST /stages", `{"system": "round-robin", "promoted": 3, "relegated": 2}`)
	e.ok("POST /stages", `{"system": "round-robin", "in_order": true, "promoted": 2, "relegated": 1}`)
	e.ok("GET /standings").has("lines.promoted", "2", "lines.relegated", "1")
	e.ok("GET /outlook/needs/1").has("top", "2")
	e.ok("GET /outlook?if=1:1-0&if=2:1-0&if=3:0-1&if=4:1-0&if=5:1-0&if=6:0-1").
		has("prospects.0.verdict", "champion", "prospects.1.verdict", "promoted", "prospects.2.verdict", "safe", "prospects.3.verdict", "relegated")
}

func TestStandingsCanWaitForARoundToBegin(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = chess", "Ash", "Birch", "Cedar")
	e.ok("POST /stages", `{"system": "swiss", "rounds": 2, "in_order": true}`)
	e.ok("GET /standings").has("tables.0.rows.0.points", "1")
	e.ok("GET /standings?begun=true").has("tables.0.rows.0.points", "0")
}

func TestAForecastSaysWhatLaterRoundsMayBring(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = chess", "Ash", "Birch", "Cedar", "Elm")
	e.ok("POST /stages", `{"system": "swiss", "rounds": 3, "in_order": true}`)
	e.ok("GET /outlook/forecast?if=1:1-0&if=2:1-0").has("final", "false", "entries.3.from", "3", "entries.3.best_later", "1")
}

func TestTwoLegsAndTheOutlookOfABracket(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = uefa", "Ash", "Birch", "Cedar", "Elm")
	e.refused(422, "draw.away_goals_need_legs", "POST /stages", `{"system": "knockout", "away_goals": true}`)
	e.ok("POST /stages", `{"system": "knockout", "in_order": true, "legs": 2, "down_to": 4}`)
	e.ok("POST /results", `{"results": [{"match": 1, "result": "2-1"}, {"match": 3, "result": "1-0 (3-4 pens)"}]}`)
	e.ok("GET /matches/3").has("leg", "2", "winner", "home", "aggregate", "[2,2]", "through", "away")
	e.ok("GET /outlook").has("prospects.0.name", "Ash", "prospects.0.worst.bound", "2", "prospects.3.name", "Elm", "prospects.3.best.bound", "3")
	e.ok("GET /outlook/opponents/1").has("meetings.#", "1", "meetings.0.round", "final", "meetings.0.opponents.1.name", "Cedar")
	e.refused(404, "outlook.bracket.not_in", "GET /outlook/opponents/9")
	e.refused(422, "outlook.knockout", "GET /outlook?if=2:1-0")
}
