package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

// asPad calls the API with a court's secret, and returns the fields of the answer.
func (h *hall) asPad(secret, method, address, body string) (fields map[string]json.RawMessage) {
	h.t.Helper()
	r, err := http.NewRequest(method, "http://"+h.address()+"/api/v1/pad"+address, strings.NewReader(body))
	must(h.t, err)
	r.Header.Set("Authorization", "Bearer "+secret)
	answer, err := http.DefaultClient.Do(r)
	must(h.t, err)
	defer answer.Body.Close()
	must(h.t, json.NewDecoder(answer.Body).Decode(&fields))
	return fields
}

func TestTheDeskDecidesBetweenPads(t *testing.T) {
	t.Parallel()
	h := startHall(t, "--demo")
	b, tournament := h.sample(locale.English, laptop, "Sample Badminton Day")
	b.visit(tournament + "/pads")
	secret := path.Base(strings.TrimSuffix(b.texts(".pad-address")[0], "?openExternalBrowser=1"))
	var offer struct{ Fixture json.RawMessage }
	must(t, json.Unmarshal(h.asPad(secret, "GET", "", "")["offer"], &offer))
	send := func(sheet, taps, want string) {
		t.Helper()
		answer := h.asPad(secret, "PUT", "/scoresheets/0123456789-"+sheet, fmt.Sprintf(`{"fixture": %s, "taps": [%s]}`, offer.Fixture, taps))
		if got := string(answer["state"]) + string(answer["code"]); got != `"`+want+`"` {
			t.Fatalf("the pad is told %s, want %s", got, want)
		}
	}
	const retired = `{"kind": "start"}, {"kind": "rally"}, {"kind": "retire", "side": 1}, {"kind": "confirm"}`
	send("asking", "", "asking")
	send("offline", retired, "aside")

	b.visit(tournament + "/courts")
	b.see(b.say("pads.state.asking"), b.say("pads.stray", "count", 4))
	b.click(b.say("pads.accept.asking"))
	send("asking", "", "scoring")
	b.click(b.say("pads.see_taps"))
	b.see(b.say("pads.not_counted"))
	b.click(b.say("pads.accept.aside"))
	b.see("will no longer count")
	b.click(b.say("confirm.accept_yes"))
	b.miss(b.say("pads.questions"))
	send("offline", retired, "recorded")

	b.visit(tournament + "/pads?court=1")
	b.click(b.say("pads.link.revoke"))
	b.see(b.say("pads.ends_link", "court", "1"))
	b.click(b.say("confirm.end_link_yes"))
	b.see(b.say("pads.no_link"))
	send("offline", retired, "pads.link_ended")
}
