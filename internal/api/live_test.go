package api

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/tournament"
)

// eventsOf reads a stream as the list that the document says it is. A recorder
// takes no deadline, so its stream ends after the first state.
func eventsOf(stream string) (events []any) {
	for _, match := range regexp.MustCompile(`event: (.*)\ndata: (.*)\n\n`).FindAllStringSubmatch(stream, -1) {
		var data any
		_ = json.Unmarshal([]byte(match[2]), &data) // nil does not fit the document
		events = append(events, map[string]any{"event": match[1], "data": data})
	}
	return events
}

func TestAStreamBeginsWithTheWholeState(t *testing.T) {
	c := newAdmin(t).inNewTournament()
	c.ok("GET /live").has("#", "1", "0.data.courts", "[]")
	c.inNewEvent("rules = bwf-21", "Ash", "Birch", "Cedar").ok("POST /stages", `{"system": "round-robin", "seed": 1}`)
	actor, err := c.accounts.Authenticate(t.Context(), desk.Secret(c.headers[1][len("Bearer "):]))
	if err == nil {
		hall := tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"A/1", "B"}}}
		_, err = c.desk.Do(t.Context(), actor, desk.TournamentID(c.ok("GET ").get("id")), hall, tournament.CallReady{})
	}
	if err != nil {
		t.Fatal(err)
	}
	c.ok("GET /live").has("#", "3", "0.event", "hall", "0.data.next.#", "2", "1.data.status", "called", "2.data", `{"court":"B","status":"free"}`)
	c.ok("GET /courts/A%2F1/live").has("#", "1", "0.event", "court", "0.data.match.event_name", "Open")
	c.refused(404, "desk.not_found", "GET /courts/C/live")
}
