package api

import (
	"net/netip"
	"testing"

	"github.com/drawhall/drawhall/internal/lan"
)

func TestTokensAndSessions(t *testing.T) {
	admin := newAdmin(t)
	made := admin.ok("POST /account/tokens", `{"name": "board"}`)
	board := admin.as(made.get("secret"))
	board.ok("GET /account/tokens").has("items.0.name", "board", "items.0.secret", "")
	board.ok("DELETE /account/tokens/" + made.get("id"))
	board.refused(401, "desk.sign_in", "GET /account")

	board = admin.as(admin.ok("POST /account/tokens", `{"name": "board"}`).get("secret"))
	board.ok("PUT /account/password", `{"current": "correct horse", "password": "a kept horse", "keep_access": true}`).has("ended_sessions", "0")
	board.ok("GET /account")
	admin.ok("PUT /account/password", `{"current": "a kept horse", "password": "another horse"}`).has("ended_sessions", "1", "ended_tokens.0", "board")
	board.refused(401, "desk.sign_in", "GET /account")
	admin.refused(401, "desk.sign_in", "GET /account")
	admin = admin.as(admin.as("").ok("POST /session", `{"name": "admin", "password": "another horse"}`).get("secret"))
	admin.ok("GET /account").has("rank", "admin")
	admin.ok("DELETE /session")
	admin.refused(401, "desk.sign_in", "GET /account")

	const guess = `{"name": "admin", "password": "wrong horse"}`
	for range 10 {
		admin.as("").refused(422, "account.wrong_password", "POST /session", guess)
	}
	if a := admin.as("").refused(429, "desk.too_many_tries", "POST /session", guess); a.Header().Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
}

func TestInvitations(t *testing.T) {
	admin := newAdmin(t)
	c := admin.inNewTournament()
	for _, in := range []client{admin, c} {
		id := in.ok("POST /invitations", `{"name": "a mistake"}`).get("id")
		in.ok("GET /invitations").has("items.0.id", id)
		in.ok("DELETE /invitations/" + id)
	}
	link := "/links/" + c.ok("POST /invitations", `{"name": "court 1"}`).get("secret")
	admin.as("").ok("GET "+link).has("name", "Club day", "rank", "guest")
	joined := admin.as("").ok("POST "+link, `{"name": "Helper", "password": "correct horse"}`)
	helper, id := admin.as(joined.get("secret")), joined.get("account.id")
	helper.refused(404, "desk.link_ended", "POST "+link)
	helper.refused(403, "desk.forbidden", "POST /tournaments", `{"name": "Mine"}`)
	c.ok("GET /members").has("items.1.account", id, "items.1.role", "helper")
	c.ok("DELETE /members/" + id)
	helper.ok("GET /account/tournaments").has("items", "[]")

	helper.ok("POST /links/"+admin.ok("POST /invitations", `{"name": "Helper"}`).get("secret")).has("account.rank", "organiser")
	admin.ok("PUT /accounts/"+id+"/rank", `{"rank": "guest"}`)
	admin.ok("GET /accounts").has("items.1.rank", "guest")
}

func TestTheHallSwitch(t *testing.T) {
	gate, err := lan.Listen(lan.Options{Listen: "127.0.0.1:0", Hall: netip.MustParseAddr("127.0.0.2")})
	if err != nil {
		t.Fatal(err)
	}
	defer gate.Close(t.Context())
	admin := newAdmin(t)
	admin.desk.UseGate(gate)
	admin.ok("PUT /hall", `{"open": false}`)
	admin.ok("GET /hall").has("open", "false", "addresses", "[]")
	if gate.SetOpen(true) != nil || gate.SetOpen(false) != nil {
		t.Skip("this system has one loopback address")
	}
	admin.ok("PUT /hall", `{"open": true}`).has("open", "true", "addresses.#", "1")
}
