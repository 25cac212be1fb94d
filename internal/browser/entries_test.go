package browser

import (
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/locale"
)

func TestEntriesComeAndGoInARoundRobin(t *testing.T) {
	t.Parallel()
	for language, s := range map[*locale.Language]screen{locale.English: laptop, locale.Thai: phone} {
		b, event := organise(t, language, s, "Club day", "", "chess")
		b.paste("event,name\nRapid,Ash\nRapid,Birch\nRapid,Cedar\nRapid,Elm\nRapid,Fir\nRapid,Oak\nBlitz,Yew", 7)
		b.miss(b.say("organise.first_event"))
		b.visit(event + "/draw/next?system=round-robin")
		b.click(b.say("planner.publish"))
		b.see(b.say("progress.played", "played", 0, "all", 15))

		b.visit(event + "/entries/1")
		b.click(b.say("entry.withdraw"))
		b.see(b.say("tournament.plays_no_more", "name", "Ash"))
		b.screenshot("withdraw")
		b.click(b.say("confirm.withdraw_yes"))
		b.click(b.say("entry.add_list"))
		b.paste("Pine", 1)
		b.click("Ash")
		b.click(b.say("entry.bring_back"))
		b.visit(event + "/draw")
		b.see(b.say("progress.played", "played", 0, "all", 21))

		b.visit(event + "/entries/2")
		b.fill(b.say("entry.move_to"), "Blitz")
		b.click(b.say("entry.move"))
		b.click(b.say("confirm.yes"))
		b.click("Cedar")
		b.click(b.say("entry.remove"))
		b.click(b.say("confirm.remove_entry_yes"))
		b.wantTexts(".entry-name", "Ash", "Elm", "Fir", "Oak", "Pine")
		b.visit(event + "/draw")
		b.see(b.say("progress.played", "played", 0, "all", 10))
		b.visit(strings.TrimSuffix(event, "1") + "2/entries")
		b.wantTexts(".entry-name", "Yew", "Birch")
	}
}

func TestAWalkoverOffersToWithdrawThePair(t *testing.T) {
	t.Parallel()
	h := startHall(t, "--demo")
	public := h.add(demo.Badminton(time.Now(), 16, 12, 5, 12))
	b := h.courtsScreen(locale.English, laptop, public)
	courts := b.path()
	b.visit(strings.TrimSuffix(courts, "courts") + "events/2/results")
	b.focusedRow()
	b.keys("walkover:home")
	b.click(b.say("results.save"))
	b.see("so its results are struck out")
	b.visit(courts)
	b.see("so its results are struck out")
	b.screenshot("offer")
	b.click(b.text(".notice .button-danger"))
	b.see("will not be played, and count for nobody")
	b.click(b.say("confirm.withdraw_yes"))
	b.miss("so its results are struck out")
	if b.path() != courts {
		t.Errorf("it leads to %s", b.path())
	}
}
