package api

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestTwoPadsScoreAMatch(t *testing.T) {
	admin := newAdmin(t)
	c := admin.inNewTournament()
	e := c.inNewEvent("rules = bwf-21", "A1 / A2", "B1 / B2")
	e.ok("POST /stages", `{"system": "round-robin"}`)
	owner, _ := c.accounts.Authenticate(t.Context(), desk.Secret(strings.TrimPrefix(c.headers[1], "Bearer ")))
	hall := tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"A/1"}}}
	if _, err := c.desk.Do(t.Context(), owner, desk.TournamentID(c.ok("GET ").get("id")), hall); err != nil {
		t.Fatal(err)
	}

	pad := admin.as(c.ok("GET /pads").has("items.0.court", "A/1").get("items.0.secret"))
	offer := pad.ok("GET /pad").has("court", "A/1", "offer.format.cap", "30", "offer.players.1.#", "2", "offer.called", "false")
	put := func(sheet string, from int, taps string) answer {
		t.Helper()
		return pad.ok("PUT /pad/scoresheets/0123456789abcdef"+sheet, fmt.Sprintf(`{"fixture": %s, "from": %d, "taps": [%s]}`, offer.get("offer.fixture"), from, taps))
	}
	e.refused(404, "desk.not_found", "GET /matches/1/rallies")
	put("a", 0, `{"kind": "start"}, {"kind": "rally", "side": 1}`).has("state", "scoring", "stored", "2")
	pad.ok("GET /pad").has("offer.called", "true", "offer.held", "true", "offer.games", "[[0,1]]")

	put("b", 0, "").has("state", "asking")
	c.ok("POST /scoresheets/" + c.ok("GET /questions").has("items.#", "1").get("items.0.id") + "/accept")
	put("b", 0, "").has("state", "scoring", "stored", "2", "taps.1.side", "1")
	put("a", 2, `{"kind": "rally"}`).has("state", "aside", "reason", "held")
	c.ok("GET /questions").has("items.0.stray", "1", "items.0.games", "[[1,1]]")
	c.ok("POST /scoresheets/0123456789abcdefa/decline?seen=3")
	c.ok("GET /questions").has("items", "[]")

	put("b", 2, `{"kind": "shuttle"}, {"kind": "retire", "side": 1}, {"kind": "confirm"}`).has("state", "recorded")
	e.ok("GET /matches/1").has("status", "retired", "winner", "home")
	e.ok("GET /matches/1/rallies").has("shuttles", "1", "actions.#", "2", "actions.0.score", "[0,1]", "actions.1.tap.kind", "retire")
	e.ok("GET /matches/1/scoresheets").has("items.0.reason", "declined", "items.1.taps.#", "5")
	c.ok("GET /history").has("items.0.court", "A/1", "items.0.author", "")
	pad.ok("GET /pad").has("offer", "")

	c.ok("DELETE /pads/A%2F1")
	pad.refused(401, "pads.link_ended", "PUT /pad/scoresheets/0", "{")
	c.ok("GET /pads").has("items.0.secret", "")
	c.ok("POST /pads/A%2F1")
	admin.as(c.ok("GET /pads").get("items.0.secret")).ok("GET /pad")
	admin.refused(401, "pads.link_ended", "GET /pad")
}
