package browser

import (
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/locale"
)

// onCourt returns the names on the card of a court, counted from 1.
func (b *tab) onCourt(number string) []string {
	b.t.Helper()
	return b.texts("#court-" + number + " .side .name")
}

func TestTheDeskRunsTheCourts(t *testing.T) {
	h := startHall(t, "--demo")
	b, tournament := h.sample(locale.English, laptop, "Sample Badminton Day")
	b.click("Courts")
	b.see("In play", "min left", "Free")
	offered := b.onCourt("6")

	player := h.open(locale.English, phone)
	player.visit(strings.Replace(tournament, "/desk", "/t", 1) + "/people")
	player.click(strings.Fields(offered[0])[0])
	player.see("Any minute now")
	b.click("Call this match")
	player.see("Called now", "Court 6")

	b.fill("Result of", "21-15 21-20", "Court 6")
	b.click("Save", "Court 6")
	if got := b.value("Result of"); got != "21-15 21-20" || !strings.Contains(b.text(".floor-refusal"), "21-20") {
		t.Errorf("a refused result comes back as %q, under %q", got, b.text(".floor-refusal"))
	}
	b.fill("Result of", "21-15 21-18", "Dismiss")
	b.click("Save", "Dismiss")
	b.see("Last: ", "21–15 21–18")

	b.click("Close court")
	b.see("Closed")
	b.click("More", "min left")
	held := b.onCourt("5")
	b.click("Hold", "min left")
	if aside := b.text("#aside"); !strings.Contains(aside, held[0]) || !strings.Contains(aside, "On hold") {
		t.Errorf("%q is not among %q", held, aside)
	}

	// The timer fills the court, and the screen follows with no touch.
	b.click("Call automatically")
	b.see("min left")
	b.click("History")
	b.see("called to court 5", "put on hold", "Court 6 closed")
}

func TestANoShowOnAPhone(t *testing.T) {
	h := startHall(t, "--demo")
	path := h.add(demo.Badminton(time.Now().Add(-15*time.Minute), 8, 12, 12))
	b, _ := h.sample(locale.Thai, phone, "Sample Badminton Day")
	b.visit(strings.Replace(path, "/t", "/desk", 1) + "/courts")
	b.see(b.say("calling.absent"))
	sides := b.onCourt("5")
	b.click(sides[1], b.say("calling.absent"))
	b.see(b.say("view.kind.forfeit"), b.say("calling.call_ready", "count", 2))

	b.click(b.say("calling.settings"))
	b.fill(b.say("schedule.courts"), "3")
	b.fill(b.say("calling.form.zone"), "Bangkok")
	b.click(b.say("calling.form.save"))
	b.see(b.say("floor.bad_zone", "text", "Bangkok"))
	b.fill(b.say("calling.form.zone"), "Pacific/Chatham")
	b.click(b.say("calling.form.save"))
	b.see(b.say("floor.court_in_use", "court", "4"))
	b.fill(b.say("schedule.courts"), "1-6, ยิม")
	b.click(b.say("calling.form.save"))
	b.see("ยิม", "คนละเขตเวลา")
}
