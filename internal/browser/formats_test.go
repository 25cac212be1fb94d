package browser

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestTheFinalHasItsOwnFormat(t *testing.T) {
	t.Parallel()
	h := startPadHallWith(t, tournament.SetResults{Event: 1, Results: []tournament.NewResult{{Match: 1, Text: "5-1"}, {Match: 2, Text: "5-2"}}},
		tournament.Call{MatchID: tournament.MatchID{Event: 1, Match: 3}, Court: "1"})
	b := h.organiser("/events/1/settings")
	b.fill(b.say("rules_page.for_matches", "row", 1), "Final")
	b.click(b.say("organise.save"))
	b.see("hoose the format of these matches")
	b.fill(b.say("rules_page.their_format", "row", 1), "Best of 3 to 15")
	b.click(b.say("organise.save"))
	b.see(b.say("organise.saved"))
	if got := b.text(".facts"); !strings.Contains(got, "Final") {
		t.Errorf("the rules in force are %s", got)
	}

	h.organiser("/paper/cards").see("Final · F · Best of 3 to 15")
	h.organiser("/events/1/results").see("Final · Best of 3 to 15", "15-12 15-9")
	public := h.open(locale.Thai, phone)
	public.visit("/t/" + string(h.id) + "/events/1/matches")
	public.see(public.say("rules_page.scoring.bwf-15"))

	p := h.scan(1, locale.English)
	p.begin("Ash")
	p.press(times(6, "Ash")...) // one more than ended a semi-final
	board := h.open(locale.English, television)
	board.visit("/t/" + string(h.id) + "/courts/1")
	board.await(".serving .scoreboard-points", "6")
}
