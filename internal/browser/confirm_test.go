package browser

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/locale"
)

// semiFinals opens a knockout whose semi-finals are to be played, and returns its event's path.
func semiFinals(t *testing.T, language *locale.Language, s screen) (b *tab, event string) {
	h := startHall(t, "--demo")
	tournament := "/desk" + strings.TrimPrefix(h.add(demo.Badminton(time.Now(), 16, 12, 5, 12)), "/t")
	b, _ = h.sample(language, s, "Sample Badminton Day")
	return b, tournament + "/events/1"
}

// typeResult fills the first empty row of a page of results, or else the first, and saves it.
func (b *tab) typeResult(page, result string) {
	b.t.Helper()
	b.visit(page)
	b.focusedRow()
	b.keys(result)
	b.click(b.say("results.save"))
}

func TestAQuestionIsAskedAgainWhenAnotherTabChangesItsEffect(t *testing.T) {
	t.Parallel()
	for language, s := range map[*locale.Language]screen{locale.English: laptop, locale.Thai: phone} {
		b, event := semiFinals(t, language, s)
		b.visit(event + "/draw")
		b.click(b.say("planner.take_back"))
		b.click(b.say("planner.take_back_now"))
		b.see(b.say("tournament.loses_results", "count", 4))
		b.miss(b.say("confirm.changed"))

		other := b.another()
		other.typeResult(event+"/results", "21 5 21 6")
		other.see(other.say("results.saved", "count", 1))
		b.click(b.say("confirm.take_back_yes"))
		b.see(b.say("confirm.changed"), b.say("tournament.loses_results", "count", 5))
		b.screenshot("asked-again")
		b.click(b.say("confirm.no"))
		b.click(b.say("planner.take_back"))
		b.click(b.say("planner.take_back_now"))
		b.see(b.say("tournament.loses_results", "count", 5))

		other.typeResult(strings.TrimSuffix(event, "1")+"2/results", "21 5 21 6") // another event
		other.see(other.say("results.saved", "count", 1))
		b.click(b.say("confirm.take_back_yes"))
		b.see(b.say("planner.taken_back"))

		b.visit(strings.TrimSuffix(event, "events/1") + "settings")
		name := b.value(b.say("organise.tournament_name"))
		b.click(b.say("organise.delete"))
		b.click(b.say("organise.delete_sure", "name", name))
		b.screenshot("delete")
		other.typeResult(strings.TrimSuffix(event, "1")+"2/results", "21 7 21 8")
		b.click(b.say("organise.delete_now"))
		b.see(b.say("confirm.changed"), b.say("confirm.delete", "name", name))
		b.wantTexts(".button-destroy", b.say("confirm.delete_yes"))
		b.click(b.say("confirm.delete_yes"))
		b.see(b.say("organise.deleted", "name", name))
	}
}

func TestAResultTypedForAFinalWhoseSidesHaveChangedIsNotSaved(t *testing.T) {
	t.Parallel()
	for _, language := range []*locale.Language{locale.English, locale.Thai} {
		b, event := semiFinals(t, language, phone)
		b.typeResult(event+"/results", "21 5 21 6\r21 5 21 6")
		b.visit(event + "/results")
		home, away := b.text(".result-home"), b.text(".result-away")
		typedFor := b.say("results.typed_for", "sides", b.say("tournament.match", "id", "", "home", home, "away", away))

		other := b.another()
		other.visit(event + "/results?stage=2&round=2")
		other.fill(other.texts(".result-home")[0], "5-21 6-21")
		other.click(other.say("results.save"))
		other.click(other.say("confirm.yes"))
		newcomer := other.texts(".result-away")[0]

		b.focusedRow()
		b.keys("21 9 21 9")
		b.see(typedFor)
		b.click(b.say("results.save"))
		b.see(typedFor, newcomer, b.say("results.drop_mine"))
		b.miss(b.say("results.won", "name", newcomer))
		const uncovered = `[...document.querySelectorAll(".choice")].pop().getBoundingClientRect().bottom <= document.querySelector(".save-bar").getBoundingClientRect().top`
		if ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](uncovered)); !ok {
			t.Errorf("the bar covers an answer (%v)", err)
		}
		b.screenshot("other-sides")

		b.visit(event + "/results?stage=2&round=2")
		b.visit(event + "/results?stage=2&round=3")
		b.see(typedFor, b.say("results.unsaved")+" 1")
		b.click(b.say("results.save"))
		b.click(b.say("results.use_for_new"))
		b.click(b.say("results.save"))
		b.see(b.say("results.won", "name", newcomer), "21–9 21–9")
		b.miss(b.say("results.unsaved"))
	}
}

func TestARemovedHelperIsToldThatNothingWasSaved(t *testing.T) {
	t.Parallel()
	h := startHall(t, "--demo")
	owner, tournament := h.sample(locale.English, laptop, "Sample Chess Masters")
	owner.visit(tournament + "/helpers")
	owner.fill(owner.say("members.for_whom"), "Umpire")
	owner.click(owner.say("members.make_link"))
	_, secret, _ := strings.Cut(owner.value(owner.say("members.link")), "/join/")
	helper := h.open(locale.Thai, phone)
	helper.visit("/join/" + secret)
	helper.chooseAccount("Umpire", "a long password", "offer.guest.button")
	helper.visit(tournament + "/events/1/results")

	owner.visit(tournament + "/helpers")
	owner.click(owner.say("members.remove"))
	owner.see(owner.say("members.removed"))
	helper.focusedRow()
	helper.keys("1")
	helper.click(helper.say("results.save"))
	helper.see(helper.say("web.failure.unsaved_forbidden"))
	if typed := helper.value(helper.say("web.failure.typed")); !strings.Contains(typed, ": 1") {
		t.Errorf("what was typed is shown as %q", typed)
	}
	helper.screenshot("removed")
}
