package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/locale"
)

// addEvent makes an event of a rulebook, enters two sides, and draws their final.
func (b *tab) addEvent(desk, title, name, settings, entries string) {
	b.t.Helper()
	b.visit(desk + "/events/new")
	b.fill(b.say("organise.event_name"), name)
	b.click(b.say("preset.name.another"))
	b.fill(b.say("rules_page.rulebook"), title+" · ")
	b.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`document.querySelector("textarea").value = %q; undefined`, settings)))
	b.click(b.say("organise.create_event"))
	b.drawKnockout(entries)
}

func (b *tab) drawKnockout(entries string) {
	b.t.Helper()
	event := strings.TrimSuffix(b.path(), "/entries")
	b.paste(strings.Replace(entries, "\n", " [1]\n", 1), 2) // the seed is the home side
	b.visit(event + "/draw/next?system=knockout")
	b.click(b.say("planner.publish"))
}

// atCourt opens the pad of one of the links that the organiser's page lists.
func (b *tab) atCourt(links []string, court int, language *locale.Language) *courtPad {
	p := &courtPad{}
	p.tab = b.open(language, phone)
	p.do(chromedp.Navigate(links[court]))
	return p
}

func TestASportsDayRunsFromEntriesToFinalPlaces(t *testing.T) {
	t.Parallel()
	b, football := organise(t, locale.English, laptop, "Sample Sports Day", "Football", "fifa")
	desk, _, _ := strings.Cut(football, "/events/")
	public := "/t" + strings.TrimPrefix(desk, "/desk")
	b.drawKnockout("Red House\nBlue House")
	b.addEvent(desk, "Volleyball", "Volleyball", "scoring = best of 3 to 3, no cap", "Green House\nGold House")
	b.addEvent(desk, "Sepak takraw", "Takraw", "scoring = 1 game to 3, set to 5", "Pink House\nGrey House")
	b.addEvent(desk, "Table tennis", "Table tennis", "scoring = 1 game to 5, no cap", "Anan / Boon\nChai / Dao")

	b.visit(desk + "/courts/settings")
	b.fill(b.say("schedule.courts"), "Field, Net, Yard, Table")
	b.fill(b.say("schedule.reserve"), "Table tennis = Table\nTakraw = Yard\nVolleyball = Net\nFootball = Field")
	b.click(b.say("calling.form.save"))
	b.click(b.say("calling.call_ready", "count", 4))
	b.screenshot("courts")
	b.visit(desk + "/pads")
	links := b.texts(".pad-address")
	board := b.open(locale.English, television)
	board.visit(public + "/courts")

	field := b.atCourt(links, 0, locale.English)
	field.learns("start")
	field.key("start", "play")
	field.press("Blue House", "Red House", "Red House", "Red House", "−1")
	field.shows(padPoints, "2 | 1")
	field.look("goals")

	net := b.atCourt(links, 1, locale.Thai)
	net.begin("Green House")
	net.press("Gold House", "Gold House")
	net.shows(".player.serves b", "Gold House")
	net.look("volleyball")

	yard := b.atCourt(links, 2, locale.Thai)
	yard.begin("Pink House")
	yard.press("Pink House")
	yard.shows(".player.serves b", "Grey House")

	table := b.atCourt(links, 3, locale.English)
	table.learns("start")
	table.press(table.say("umpire.start"), "Anan", "Anan", "Chai", table.say("umpire.play"), "Anan", "Anan")
	table.shows(".player.serves b, .player.receives b", "Boon | Chai")
	table.look("table-tennis")
	board.watches("Net", "0-2")
	board.screenshot("board")

	field.key("finish", "confirm")
	net.press("Gold House", net.say("umpire.play"), "Gold House", "Gold House", "Gold House", net.say("umpire.confirm"))
	yard.press("Pink House", yard.say("umpire.play"), "Pink House")
	yard.key("confirm")
	table.press("Anan", table.say("umpire.play"), "Anan", "Anan", table.say("umpire.confirm"))
	for i, pad := range []*courtPad{field, net, yard, table} {
		pad.learns("result_recorded")
		b.visit(fmt.Sprint(desk, "/events/", i+1, "/draw"))
		b.see(b.say("draw.champion", "name", []string{"Red House", "Gold House", "Pink House", "Anan / Boon"}[i]))
		b.visit(fmt.Sprint(desk, "/paper/scoresheets?event=", i+1))
		if pages := b.print(fmt.Sprint("scoresheet-", i+1)); pages != "-" {
			t.Errorf("the scoresheet of event %d has the pages %q", i+1, pages)
		}
	}
	if crossed := b.texts(".tally .setting"); !slices.Equal(crossed, []string{"1", "2", "3", "4", "5"}) {
		t.Errorf("5-0 has crossed off %q", crossed)
	}
}

func TestAPadShowsTheAggregateAndTheDeskTypesTheShootOut(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample Cup", "Clubs", "fifa")
	desk, _, _ := strings.Cut(event, "/events/")
	b.paste("Ash\nBirch\nCedar\nElm", 4)
	b.visit(event + "/draw?system=knockout&order=in-order")
	b.click(b.say("planner.more"))
	b.choose("legs", "2")
	b.click(b.say("planner.publish"))
	leg := func(home, away string) string { return b.say("tournament.match", "id", "", "home", home, "away", away) }
	b.visit(event + "/results?round=all")
	b.fill(leg("Ash", "Elm"), "2 1")
	b.fill(leg("Birch", "Cedar"), "1 0")
	b.fill(leg("Cedar", "Birch"), "0 0")
	b.click(b.say("results.save"))
	b.visit(desk + "/courts/settings")
	b.fill("Pitches", "Field")
	b.click(b.say("calling.form.save"))
	b.visit(desk + "/pads")

	field := b.atCourt(b.texts(".pad-address"), 0, locale.English)
	field.learns("start")
	field.key("start", "play")
	field.press("Elm")
	field.shows(".speech p", "Aggregate 2–2")
	field.look("second-leg")
	b.visit(strings.Replace(event, "/desk/", "/t/", 1) + "/bracket")
	b.await(".running", "1 0")
	field.key("finish")
	field.shows(".result > p", "Aggregate 2–2 · "+field.say("umpire.level"))
	field.look("level")
	field.key("confirm")

	b.visit(desk + "/courts")
	b.await(".pad-question .button-primary", b.say("pads.type_shoot_out"))
	b.click(b.say("pads.type_shoot_out"))
	b.fill(leg("Elm", "Ash"), "1 0 3 4")
	b.click(b.say("results.save"))
	field.learns("result_recorded")
	b.visit(strings.Replace(event, "/desk/", "/t/", 1) + "/matches")
	b.see("Aggregate 2-2 · Ash goes through")
}

func TestAFriendlyMatchOfTennis(t *testing.T) {
	t.Parallel()
	u := &umpire{tab: startHall(t).open(locale.English, phone)}
	u.do(chromedp.Navigate(u.url("/pad")))
	u.click(u.say("umpire.singles"))
	u.fill(u.say("umpire.format"), "Tennis")
	u.key("start")
	u.press("A1", "A1", u.say("umpire.play"), "A1", "A1", "A1", "B1", "B1", "B1", "B1")
	u.shows(padPoints, "40 | AD")
	u.look("tennis")
	u.press("B1", u.say("umpire.play"))
	u.shows(".player.serves b", "B1")
}
