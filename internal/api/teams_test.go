package api

import (
	"net/http"
	"testing"
)

func TestATieGoesFromSquadsToTheTable(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = chess\nboards = 2", "Rooks", "Pawns")
	e.ok("PUT /entries/1/squad", `{"players": [{"name": "Spare", "reserve": true}, {"name": "Ruth", "rating": 1900}, {"name": "Ravi"}]}`)
	e.ok("PUT /entries/2/squad", `{"players": [{"name": "Pim"}, {"name": "Pete"}]}`)
	e.ok("GET /entries/1").has("squad.0.name", "Ruth", "squad.0.person", "4", "squad.2.reserve", "true")
	e.ok("POST /stages", `{"system": "round-robin", "in_order": true}`)

	e.refused(http.StatusUnprocessableEntity, "teams.line_up.order", "PUT /line-ups/1/1", `{"players": [[5], [4]]}`)
	e.ok("PUT /line-ups/1/1", `{"players": [[4], [5]]}`)
	e.ok("GET /line-ups/1/1").has("players.1.0", "5")
	e.ok("PUT /line-ups/1/2", `{"players": [[6], [7]]}`)
	e.refused(http.StatusUnprocessableEntity, "tie.by_rubbers", "POST /results", `{"results": [{"match": 1, "result": "1-0"}]}`)
	e.ok("POST /results", `{"results": [{"match": 2, "result": "1-0"}, {"match": 3, "result": "1/2"}]}`)
	e.ok("GET /matches/1").has("result", "1.5-0.5", "game_points.1", "0.5", "rubbers.1.away_players.0", "7", "rubbers.1.reversed", "true")
	e.ok("GET /matches/3").has("tie", "1", "rubber", "2")
	e.ok("GET /standings").has("tables.0.rows.0.name", "Rooks", "tables.0.rows.0.points", "2", "tables.0.rows.0.secondary_points", "1.5")
}

func TestAListOfPlayersEntersTheirTeams(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = chess\nboards = 2", "Team,Name", "Rooks,Ruth", "Rooks,Ravi", "Pawns,Pim")
	e.ok("GET /entries").has("items.#", "2", "items.0.name", "Rooks", "items.0.squad.1.name", "Ravi")
}
