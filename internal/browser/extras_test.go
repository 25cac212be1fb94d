package browser

import (
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestExtraMatchesGoThroughTheHall(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	p := h.scan(1, locale.English)
	win := func(name string) {
		p.press(times(5, name)...)
		p.key("confirm")
		p.learns("result_recorded")
	}
	add := func(kind, home, away string) *tab {
		b := h.organiser("/events/1/results")
		b.click(b.say("extra.offer"))
		b.click(b.say("extra.about." + kind))
		b.fill(b.say("extra.home"), home)
		b.fill(b.say("extra.away"), away)
		b.click(b.say("extra.add"))
		return b
	}
	call := func(match int) {
		h.atDesk(func(d *services.Set, owner desk.Actor) {
			_, err := d.Do(t.Context(), owner.ConfirmingAnything(), h.id, tournament.Call{MatchID: tournament.MatchID{Event: 1, Match: match}, Court: "1"})
			must(t, err)
		})
		p.reopen()
	}
	p.begin("Ash")
	win("Ash")
	loser := h.organiser("/events/1/results?match=1").text(".result-away")

	b := add("decider", "Ash", loser)
	b.see("are not in one table")
	b = add("friendly", loser, "Ash")
	b.see(b.say("extra.added"), b.say("extra.does_not_count"))
	h.organiser("/courts").see("riendly")
	h.organiser("/paper/cards").see("riendly")
	call(4)
	p.see("riendly")
	p.begin(loser) // until then, the board keeps the last result
	board := h.open(locale.Thai, television)
	board.visit("/t/" + string(h.id) + "/courts/1")
	board.see(board.say("extra.kind.friendly"))
	win(loser)

	b = add("replay", "Ash", loser)
	b.see("is played again")
	b.click(b.say("extra.replay_yes"))
	b.see(b.say("extra.call_off"))
	call(1)
	p.begin(loser)
	win(loser)
	public := h.open(locale.Thai, phone)
	public.visit("/t/" + string(h.id) + "/events/1/matches")
	public.see(public.say("extra.kind.replay"), public.say("extra.kind.annulled"), public.say("extra.kind.friendly"))
	h.organiser("/events/1/results?round=all").see("Annulled", "Friendly", "Replay")
	h.organiser("/events/1/results?match=3").await(".result-home", loser)

	b = h.organiser("/events/1/extras")
	b.click(b.say("extra.call_off"))
	b.click(b.say("extra.remove_yes"))
	b.click(b.say("extra.remove"))
	b.click(b.say("extra.remove_yes"))
	b.miss(b.say("extra.does_not_count"))
	h.organiser("/events/1/results?match=3").await(".result-home", "Ash")
}
