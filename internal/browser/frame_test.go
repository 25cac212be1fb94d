package browser

import (
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

func TestLanguageFollowsTheBrowserUntilItIsSwitched(t *testing.T) {
	h := startHall(t)
	b := h.open(locale.Thai, phone)
	b.visit("/")
	b.see(b.say("web.no_tournaments"))
	b.click("English")
	b.miss(b.say("web.no_tournaments"))

	h.restart()
	b.visit("/nowhere")
	b.see("There is no such page")
	b.click("See the tournaments")
	if b.path() != "/" {
		t.Errorf("came to %s", b.path())
	}
}
