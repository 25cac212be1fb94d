package api

import "testing"

func TestASwissRoundByRound(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = chess", "A", "B", "C", "D", "E", "F")
	e.ok("PUT /entries/6/absences/1", `{"worth": "draw"}`)
	e.ok("POST /stages", `{"system": "swiss", "rounds": 3, "first_colour": "white"}`)
	e.ok("GET /rounds/1").has("boards.0.home.name", "A", "boards.0.away.name", "C", "boards.2.result", "bye", "boards.3.result", "1/2")
	e.refused(404, "desk.not_found", "GET /rounds/2")
	e.playOpen("1-0")

	e.ok("PUT /entries/2/absences/3", `{"worth": "loss"}`)
	e.ok("POST /separations", `{"entries": [4, 1]}`)
	e.ok("PUT /rounds", `{"rounds": 4}`)
	e.ok("GET /rounds").has("rounds", "4", "paired", "1", "absences.0.round", "3", "separations", "[[1,4]]")
	e.ok("DELETE /entries/2/absences/3")
	e.ok("DELETE /separations?entries=1,4")
	e.ok("GET /rounds").has("absences", "[]", "separations", "[]")

	preview := e.ok("POST /rounds/preview?explain=1", `{}`).has("warnings", "[]", "boards.0.scores", "[1,1]", "reasons.0.code", "dutch.why.score")
	e.ok("POST /rounds", preview.get("pairing"))
	e.refused(409, "conflict.event_changed", "POST /rounds", preview.get("pairing"))
	e.ok("GET /rounds/2").has("boards.0.home", preview.get("boards.0.home"))
	e.ok("POST /rounds/2/exchanges?confirmed=true", `{"exchange": [1, 2]}`)
	e.ok("GET /rounds/2/entries/1").has("reasons.0.code", "pairing.by_hand")
	e.ok("DELETE /rounds/2")
	e.refused(422, "tournament.round_has_results", "DELETE /rounds/1")
}

func TestAMcMahonGivesHandicaps(t *testing.T) {
	e := newAdmin(t).inNewTournament().inNewEvent("rules = chess", "A", "B", "C", "D")
	e.refused(422, "mcmahon.bad_grade", "PUT /entries/1", `{"grade": "strong"}`)
	for entry, grade := range map[string]string{"1": "3d", "2": "1d", "3": "4k", "4": "9k"} {
		e.ok("PUT /entries/"+entry, `{"grade": "`+grade+`"}`)
	}
	e.ok("POST /stages", `{"system": "mcmahon", "rounds": 2, "bar": "1d"}`)
	e.ok("GET /rounds/1").has("boards.0.scores", "[0,0]", "boards.1.home.name", "C", "boards.1.handicap", "4")
	e.playOpen("1-0")
	e.ok("GET /standings").has("system", "mcmahon", "tables.0.rows.2.points", "-3", "tables.0.rows.2.figures.SOS", "-9")
}
