package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/locale"
)

func TestTheDeskAndAPadAgreeThroughCorrections(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	p := h.scan(1, locale.English)
	p.begin("Ash")
	p.press("Ash", "Ash", "Elm")
	p.learns("sent")

	b := h.organiser("/events/1/results")
	b.see("Court 1", "Court 2", "The pad has 2-1")
	b.wantTexts(".result-court .badge", "In play", "Called")
	b.screenshot("on-court")
	b.fill("Ash v Elm", "2-5")
	b.click(b.say("results.save"))
	b.see("An umpire's pad has SF1, Ash v Elm at 2-1")
	b.click(b.say("confirm.yes"))
	b.see("A pad had 2-1")
	p.learns("aside.result")
	p.see("The desk: 2-5, won by Elm", "This pad: 2-1")
	p.fits("overruled")

	// The pad was right.
	b.click("A pad had 2-1")
	b.click(b.say("pads.accept.aside"))
	b.click(b.say("confirm.accept_yes"))
	p.learns("game", "number", 1)
	p.press("Ash", "Ash", "Ash")
	b.see(b.say("calling.unconfirmed"))
	b.screenshot("unconfirmed")
	p.key("confirm")
	p.learns("result_recorded")

	h.organiser("/events/1/results")
	b.fill("Ash v Elm", "4-5")
	b.click(b.say("results.save"))
	b.click(b.say("confirm.yes"))
	p.learns("desk_has", "result", "4-5, won by Elm")
	p.miss(p.say("umpire.result_recorded"))
	p.fits("corrected")
}

func TestWhatIsTypedOnACardOutlastsASaveAndAnOutage(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	b := h.organiser("/courts")
	b.fill("Cedar v Birch", "5-3")
	b.fill("Ash v Elm", "5-1")
	h.stop()
	b.click(b.say("calling.save"), "Ash")
	b.see(b.say("web.unreachable"))
	b.screenshot("unreachable")
	h.start()
	b.click(b.say("calling.save"), "Ash")
	b.miss(b.say("web.unreachable"))
	if got := b.value("Cedar v Birch"); got != "5-3" || !strings.Contains(b.text(".floor-last"), "Ash v Elm") {
		t.Errorf("the other card holds %q, beside %q", got, b.text(".floor-last"))
	}
}

// A browser trusts loopback as it does https.
func TestASecurePadSurvivesAReloadWithTheServerDown(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	p := &courtPad{}
	p.tab = h.open(locale.English, phone)
	p.do(chromedp.Navigate("http://" + h.address() + h.links[0].Path()))
	p.begin("Ash")
	_, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](`navigator.serviceWorker.ready.then(() => true)`, chromedp.EvalAwaitPromise))
	must(t, err)
	h.stop()
	p.press("Ash", "Elm", "Ash")
	p.do(chromedp.Reload())
	p.learns("score_on_offline")
	p.shows(padPoints, "2 | 1")
	h.start()
	p.learns("sent")
}
