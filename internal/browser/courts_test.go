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

// courtsScreen signs in to the demo, and opens the courts of the tournament at a public path.
func (h *hall) courtsScreen(language *locale.Language, s screen, public string) *tab {
	h.t.Helper()
	b := h.open(language, s)
	b.visit(h.link("/join/"))
	b.click(b.say("offer.demo.button"))
	b.visit(strings.Replace(public, "/t", "/desk", 1) + "/courts")
	return b
}

func TestTheDeskRunsTheCourts(t *testing.T) {
	t.Parallel()
	h := startHall(t, "--demo")
	public := h.add(demo.Badminton(time.Now(), 16, 12, 5, 12))
	b := h.courtsScreen(locale.English, laptop, public)
	b.see("In play", "min left", "Free")
	offered := b.onCourt("6")

	player := h.open(locale.English, phone)
	player.visit(public + "/matches")
	player.see("About ")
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

func TestTheCourtsScreenFollowsAPadAndKeepsWhatIsTyped(t *testing.T) {
	t.Parallel()
	a := startArena(t)
	a.flags = append(a.flags, "--demo") // for its link
	a.restart()
	b := a.courtsScreen(locale.English, laptop, a.path)
	b.fill("Result of", "21-3 2", "Court 2")
	a.score(strings.Repeat("h", 21) + "aah")
	b.await("#court-1 .score > :not(i)", "21 1 0 2")
	b.await("#court-1 .floor-pad", "Pad in touch")
	a.score(strings.Repeat("h", 20) + "c")
	b.see("21–0 21–2")
	if typed := evaluate[string](b, `document.querySelector("#court-2 [type=text]").value`); typed != "21-3 2" {
		t.Errorf("what was being typed is now %q", typed)
	}
}

func TestANoShowOnAPhone(t *testing.T) {
	t.Parallel()
	h := startHall(t, "--demo")
	b := h.courtsScreen(locale.Thai, phone, h.add(demo.Badminton(time.Now().Add(-15*time.Minute), 8, 12, 12)))
	b.see(b.say("calling.absent"))
	sides := b.onCourt("5")
	b.click(sides[1], b.say("calling.absent"))
	b.see(b.say("view.kind.forfeit"), b.say("calling.call"))

	b.click(b.say("calling.settings"))
	b.fill(b.say("schedule.courts"), "3")
	b.fill(b.say("calling.form.zone"), "Bangkok")
	b.click(b.say("calling.form.save"))
	b.see(b.say("courts.bad_zone", "text", "Bangkok"))
	b.fill(b.say("calling.form.zone"), "Pacific/Chatham")
	b.click(b.say("calling.form.save"))
	b.see(b.say("courts.court_in_use", "court", "4"))
	b.fill(b.say("schedule.courts"), "1-6, ยิม")
	b.click(b.say("calling.form.save"))
	b.see("ยิม", "คนละเขตเวลา")
}
