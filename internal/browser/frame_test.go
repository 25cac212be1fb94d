package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/locale"
)

func TestLanguageFollowsTheBrowserUntilItIsSwitched(t *testing.T) {
	t.Parallel()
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

func TestInspectionFindsWhatItLooksFor(t *testing.T) {
	t.Parallel()
	b := startHall(t).open(locale.English, laptop)
	b.visit("/")
	b.do(chromedp.Evaluate[chromedp.Void](`
		document.querySelector(".content").insertAdjacentHTML("beforeend",
			'<p style="color: red">web.no_such_code, see --fact</p><canvas width="500"></canvas><input><p class="nowrap">' + "wide ".repeat(20));
		console.error("on purpose");
		window.surveyed = false`))
	found := strings.Join(b.problems(), "\n")
	for _, want := range []string{"on purpose", "Content Security Policy", "web.no_such_code", "--fact", "wider than a phone", "label: "} {
		if !strings.Contains(found, want) {
			t.Errorf("%q is not among:\n%s", want, found)
		}
	}
}
