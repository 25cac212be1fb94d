package browser

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

func TestTheKnockoutIsPlannedBeforeItsGroupsEnd(t *testing.T) {
	t.Parallel()
	for _, language := range locale.All {
		t.Run(language.Tag, func(t *testing.T) {
			t.Parallel()
			planTheWholeDay(t, language)
		})
	}
}

func planTheWholeDay(t *testing.T, language *locale.Language) {
	b, event := organise(t, language, laptop, "Club day", "Singles", "bwf-21")
	desk, _, _ := strings.Cut(event, "/events/")
	b.paste("Ash\nBirch\nCedar\nElm\nFir\nHazel", 6)
	b.visit(event + "/draw")
	b.click(b.say("planner.publish"))

	b.visit(desk + "/paper/bracket")
	b.click(b.say("planner.look_ahead"))
	b.click(b.say("outline.keep"))
	b.see(b.say("outline.title"), "SF2")
	b.click(b.say("outline.drop"))
	b.miss(b.say("outline.title"))

	b.visit(desk + "/schedule")
	b.fill(b.say("schedule.day"), "2099-01-10")
	b.click(b.say("schedule.more"))
	b.fill(b.say("schedule.reserve"), "final=9")
	b.click(b.say("schedule.preview"))
	b.see(`"9"`)
	b.fill(b.say("schedule.reserve"), b.say("knockout.final")+"=4")
	b.click(b.say("schedule.preview"))
	b.see(b.say("schedule.keeps_outlines"), "13:30")
	b.click(b.say("schedule.apply"))
	b.see("SF2")

	final := b.say("floor.slot.about", "time", "13:00")
	b.visit(desk + "/paper/order")
	b.see(final)
	if rows := b.texts(".match-list tbody tr"); len(rows) != 9 {
		t.Errorf("the printed order of play has %q", rows)
	}
	b.visit(desk + "/paper/bracket")
	b.see(final)
	player := b.open(language, phone)
	player.visit(strings.Replace(desk, "/desk", "/t", 1) + "/matches")
	player.see(final)
	player.visit(strings.Replace(event, "/desk", "/t", 1) + "/bracket")
	player.see(final)

	b.visit(desk + "/courts")
	b.see(b.say("calling.reserved", "matches", b.say("knockout.final")))
	b.click("Ash")
	b.click(b.say("view.court.court", "name", "1"), b.say("calling.call_to"))
	if reasons := b.texts("#changes li"); len(reasons) < 2 { // it is planned for later, and the hall is closed
		t.Errorf("an early call names %q", reasons)
	}
	b.click(b.say("floor.call_yes"))
	b.visit(desk + "/history")
	b.see(b.say("floor.history.overruled", "reasons", ""), b.say("outline.history.dropped"))
}
