package browser

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

func TestATeamMatchFromSquadsToItsResult(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	b := h.organiser("/events/new")
	b.fill(b.say("organise.event_name"), "Teams")
	b.click(b.say("preset.hint.chess"))
	b.click(b.say("rules_page.more"))
	b.fill(b.say("tie_format.label"), b.say("tie_format.boards", "count", 2))
	b.click(b.say("organise.create_event"))
	event := strings.TrimSuffix(b.path(), "/entries")
	b.paste("Rooks [1]\nPawns", 2)

	b.click(b.say("squad.add"), "Rooks")
	b.fill(b.say("squad.add"), "Name\tRating\nRuth\t1900\nRavi\t2000\nRavi\t1500")
	b.click(b.say("organise.save"))
	b.see("Ravi")
	b.miss(b.say("organise.saved"))
	b.fill(b.say("squad.add"), "Name\tRating\nRuth\t1900\nRavi\t2000\nRosa\t1500")
	b.click(b.say("organise.save"))
	b.fill(b.say("squad.position"), "2") // Ruth's
	b.click(b.say("organise.save"))
	b.click(b.say("squad.of", "team", "Pawns"))
	b.fill(b.say("squad.add"), "Pim\nPete")
	b.click(b.say("organise.save"))
	b.visit(event + "/draw/next?system=knockout")
	b.click(b.say("planner.publish"))

	b.visit(event + "/results")
	b.see(b.say("tie_page.state.line_ups"))
	b.click("Rooks 0–0 Pawns")
	save := func() { b.click(b.say("tie_page.save")) }
	b.fill("Board 1 · Rooks", "2. Ruth")
	b.fill("Board 2 · Rooks", "1. Ravi")
	save()
	b.see("Ravi is above Ruth")
	b.fill("Board 2 · Rooks", "3. Rosa")
	save()
	b.see(b.say("tie_page.sealed"))
	public := h.open(locale.Thai, phone)
	match := "/t/" + string(h.id) + "/events/2/matches/1"
	public.visit(match)
	public.see(public.say("tie_page.hidden"))
	public.miss("Ruth")

	other := b.another()
	other.visit(b.path())
	b.fill("Board 1 · Pawns", "1. Pim")
	b.fill("Board 2 · Pawns", "2. Pete")
	b.fill("Result of Board 1", "1")
	save()
	b.see("Rooks 1–0 Pawns")
	other.fill("Result of Board 2", "0-1") // on a card that knows nothing of that
	other.click(other.say("tie_page.save"))
	other.see("Rooks 1–1 Pawns", other.say("tie_page.level"))
	other.click(other.texts("button[name=whole]")[1])
	other.miss(other.say("tie_page.level"))

	public.visit(match)
	public.see("Ruth", "Pete")
	public.click("Rosa")
	public.see(public.say("tie_page.board", "name", 2), "Pete", "Rooks")
	b.visit(strings.TrimSuffix(event, "/events/2") + "/paper/tie-cards?event=2")
	b.see("Rosa", "1–1")
	b.visit(strings.TrimSuffix(event, "/events/2") + "/paper/line-ups?event=2")
	b.see("Line-up of Pawns against Rooks", "Ravi")
	b.visit(event + "/results/ties/1?lang=th")
	b.see(locale.Thai.Say("tie_page.save"))
}
