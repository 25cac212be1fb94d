package browser

import (
	"strings"
	"testing"
	"time"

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
		b.click(b.say("confirm.yes"))
		b.see(b.say("confirm.changed"), b.say("tournament.loses_results", "count", 5))
		b.screenshot("asked-again")
		b.click(b.say("confirm.no"))
		b.click(b.say("planner.take_back"))
		b.click(b.say("planner.take_back_now"))
		b.see(b.say("tournament.loses_results", "count", 5))

		other.typeResult(strings.TrimSuffix(event, "1")+"2/results", "21 5 21 6") // another event
		other.see(other.say("results.saved", "count", 1))
		b.click(b.say("confirm.yes"))
		b.see(b.say("planner.taken_back"))

		b.visit(strings.TrimSuffix(event, "events/1") + "settings")
		name := b.value(b.say("organise.tournament_name"))
		b.click(b.say("organise.delete"))
		b.click(b.say("organise.delete_sure", "name", name))
		b.screenshot("delete")
		other.typeResult(strings.TrimSuffix(event, "1")+"2/results", "21 7 21 8")
		b.click(b.say("organise.delete_now"))
		b.see(b.say("confirm.changed"))
		b.click(b.say("confirm.yes"))
		b.see(b.say("organise.deleted", "name", name))
	}
}

func TestAResultTypedForAFinalWhoseSidesHaveChangedIsNotSaved(t *testing.T) {
	t.Parallel()
	b, event := semiFinals(t, locale.English, laptop)
	b.typeResult(event+"/results", "21 5 21 6\r21 5 21 6")
	b.visit(event + "/results")

	other := b.another()
	other.visit(event + "/results?stage=2&round=2")
	other.fill(other.texts(".result-home")[0], "5-21 6-21")
	other.click("Save the results")
	other.click(other.say("confirm.yes"))

	b.focusedRow()
	b.keys("21 9 21 9")
	b.click("Save the results")
	b.see("Who plays this match has changed; it is now F, " + other.texts(".result-away")[0])
	b.screenshot("other-sides")
}
