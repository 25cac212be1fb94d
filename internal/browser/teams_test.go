package browser

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestATeamMatchFromSquadsToItsResult(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	b := h.organiser("/events/new")
	b.fill(b.say("organise.event_name"), "Teams")
	b.click(b.say("preset.hint.chess"))
	b.fill(b.say("rules_page.settings"), "") // they came from the event before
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

func TestRubbersGoThroughTheQueueAndThePads(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	h.atDesk(func(d *services.Set, owner desk.Actor) {
		rules, err := desk.ReadRules("rules = bwf-21\nscoring = 1 game to 5, no setting, no interval, no ends\n" +
			"rubbers = S1: A v A, S2: B v B, D: ?? v ??\nstop = always\nat-once = 1")
		must(t, err)
		enter := tournament.Enter{Event: 2}
		for i, names := range [][]string{{"North", "Nok", "Nan"}, {"South", "Som", "Sai"}} {
			squad := []event.Member{{Person: event.Person{Name: names[1]}}, {Person: event.Person{Name: names[2]}}}
			enter.Entries = append(enter.Entries, event.Entry{People: []event.Person{{Name: names[0]}}, Seed: i + 1, Squad: squad})
		}
		_, err = d.Do(t.Context(), owner.ConfirmingAnything(), h.id, tournament.AddEvent{Name: "Teams", Rules: rules}, enter,
			tournament.RemoveEvent{Event: 1}, tournament.Draw{Event: 2, Plan: system.Plan{System: "knockout"}},
			tournament.SetLineUp{Event: 2, Match: 1, Team: 1, LineUp: event.LineUp{{6}, {7}, {6, 7}}})
		must(t, err)
	})
	b := h.organiser("/courts")
	b.see("aits for a line-up")
	courts := b.path()
	b.visit(strings.TrimSuffix(courts, "/courts") + "/events/2/results/ties/1")
	b.fill("S1 · South", "1. Som")
	b.fill("S2 · South", "2. Sai")
	b.fill("D · South", "1. Som")
	b.fill("D · South · ", "2. Sai")
	b.click(b.say("tie_page.save"))
	b.visit(courts)
	b.see("Comes after rubber S1", "D · North 0–0 South")
	b.click(b.say("calling.call"), "Nok")

	p := h.scan(1, locale.English)
	p.begin("Nok")
	p.press(times(5, "Nok")...)
	p.key("confirm")
	p.learns("result_recorded")
	b.visit(courts)
	b.click(b.say("calling.call"), "Nan")
	p.reopen()
	p.begin("Nan")
	p.press(times(2, "Nan")...)
	board := h.open(locale.English, television)
	board.visit("/t/" + string(h.id) + "/courts/1")
	board.await(".serving .scoreboard-points", "2")
	board.see("S2 · North 1–0 South", "Nan", "Sai")
	board.screenshot("rubber-on-a-board")
	p.press(times(3, "Nan")...)
	p.key("confirm")
	p.learns("result_recorded")

	b.visit(courts)
	b.miss("D · North")
	b.visit("/t/" + string(h.id) + "/events/2/matches/1")
	b.see(b.say("tie_page.dead"))
	b.visit("/t/" + string(h.id) + "/events/2/standings")
	b.see("North")
}

func TestATeamTableExplainsItsPlaces(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	const sheet = `round,home,away,rubber,home_players,away_players,result
1,Rooks,Pawns,1,Ruth,Pim,1-0
1,Rooks,Pawns,2,Ravi,Pete,1-0
2,Pawns,Kings,1,Pim,Kit,1-0
2,Pawns,Kings,2,Pete,Kai,1/2-1/2
3,Kings,Rooks,1,Kit,Ruth,1-0
3,Kings,Rooks,2,Kai,Ravi,1/2-1/2
`
	h.atDesk(func(d *services.Set, owner desk.Actor) {
		league, _, err := desk.Upload{Name: "League.csv", Data: []byte(sheet), Settings: "rules = chess"}.Read()
		must(t, err)
		_, err = d.Do(t.Context(), owner, h.id, league)
		must(t, err)
	})
	b := h.open(locale.English, laptop)
	b.visit("/t/" + string(h.id) + "/events/2/standings")
	b.wantTexts(".standings tbody .name", "Rooks", "Kings", "Pawns")
	b.click("why Rooks has")
	b.click(b.say("tie_page.averages"))
	b.see("game points", "1½/2")
	b.screenshot("team-table")
	b.visit("/t/" + string(h.id) + "/events/2/crosstable")
	b.see("1½")
	h.organiser("/events/2/results?round=all").see("Rooks 2–0 Pawns")
}
