package browser

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/xuri/excelize/v2"

	"github.com/drawhall/drawhall/internal/locale"
)

// organise sets a new desk up, and starts a tournament whose first event has a
// preset's rules. The visitor is left where that event asks for its entries.
func organise(t *testing.T, language *locale.Language, s screen, tournament, event, preset string) (b *tab, eventPath string) {
	t.Helper()
	h := startHall(t)
	b = h.open(language, s)
	b.visit(h.link("/setup/"))
	b.chooseAccount("Organiser", "correct horse", "offer.admin.button")
	b.fill(b.say("organise.tournament_name"), tournament)
	b.fill(b.say("organise.first_event_name"), event)
	b.click(b.say("preset.name." + preset))
	b.click(b.say("organise.create"))
	return b, strings.TrimSuffix(b.path(), "/entries")
}

// paste enters a list that has so many entries and no problem.
func (b *tab) paste(list string, entries int) {
	b.t.Helper()
	b.fill(b.say("list.paste"), list)
	b.click(b.say("list.check"))
	b.click(b.say("list.take", "count", entries))
	b.see(b.say("entry.added", "count", entries))
}

// choose sets an option of a draw, and waits until the preview has followed.
func (b *tab) choose(option, value string) {
	b.t.Helper()
	b.fill(b.say("planner.option."+option), value)
	b.caughtUp()
}

func (b *tab) caughtUp() {
	b.t.Helper()
	b.do(chromedp.WaitReady(chromedp.CSS("#preview:not([inert])")))
}

func (b *tab) wantTexts(selector string, want ...string) {
	b.t.Helper()
	if got := b.texts(selector); !slices.Equal(got, want) {
		b.t.Errorf("%s has %q, not %q", selector, got, want)
	}
}

func TestFromAnEmptyDeskToAPublishedDrawWithoutScript(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Club night", "", "bwf-21")
	_, err := chromedp.Call(b.ctx, network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: []*network.BlockPattern{{URLPattern: "*://*:*/*.js", Block: true}}})
	must(t, err)
	b.visit(event + "/draw")
	b.see("Nothing to draw yet")
	b.click("Add the entries")
	b.paste("1. Ash/Birch\n2. Cedar/Elm\n3. Fir/Hazel\n4. Larch/Maple\n5. Oak/Pine\n6. Rowan/Teak\n7. Willow/Yew", 7)
	b.click("Make the draw")
	b.see("2 groups of 3-4, knockout of 4 Suggested", "Group B")
	b.fill("Times they meet", "2")
	b.click("Update the preview")
	previewed := b.texts(".drawn-list li")
	b.click("Publish the draw")
	b.see("The draw is published.", "0 of 18 matches played", "Nothing exchanged by hand")
	b.wantTexts(".drawn-list li", previewed...)

	player := b.open(locale.Thai, phone)
	_, id, _ := strings.Cut(b.value("The public link"), "/t/")
	player.visit("/t/" + id + "/events/1")
	player.see("Willow")

	b.click("Next stage")
	b.see("Projection", "Runner-up of B")
	b.miss("Publish the draw")
	b.click("Club night")
	b.see("7 pairs · Badminton · Best of 3 to 21")
	b.click("Make private")
	player.visit("/t/" + id)
	player.see(player.say("web.failure.not_found"))
}

func TestAListIsPreviewedRowByRow(t *testing.T) {
	t.Parallel()
	const long = "สมาชิกชมรมแบดมินตันตัวอย่างประจำอำเภอ Samplesamplesamplesamplesample"
	b, event := organise(t, locale.English, laptop, long, "Doubles", "2x21")
	b.click("Check the list")
	b.see("Paste the names here")

	// With no header, the columns are guessed and can be told.
	b.fill("Paste", "Ash\tNorth\t0810000001\nBirch\tSouth\t0810000002\n"+long+"\tEast\t")
	b.click("Check the list")
	b.see("Ash / North")
	b.fill("Column 2", "Club")
	b.wantTexts(".entry-name", "Ash", "Birch", long)
	b.click("Add 3 entries")
	b.see("0810000002")

	// A list for several events, which has grown and has mistakes.
	b.click("Paste or upload a list")
	b.fill("Paste", "event,name,seed,sex\nDoubles,Ash,,\nDoubles,Cedar,top,\nDoubles,Birch / Elm,,\nDoubles,Fir,1,?\nMixed,Ash / Yew,,\nVeterans,Oak,,")
	b.click("Check the list")
	b.see("Ash Already entered", `Cedar "top" under seed`, "Birch / Elm Birch is already in this event", "Also in Doubles: Ash", "There are 2 problems")
	b.fill("Goes into", "Leave out", "Veterans", "Oak")
	b.click("Add only the 2 without a problem")
	b.wantTexts(".progress-row h3", "Doubles", "Mixed")

	// A file whose letters could be those of several encodings.
	b.visit(event + "/entries/list")
	b.attach("Or choose a file", b.write("old.csv", []byte("name\n\xC1\xD2\xC3\xD2\n")))
	b.see("มารา")
	b.click(b.say("reading.title"))
	b.fill("Encoding", "Western")
	b.see("ÁÒÃÒ")
	b.fill("Encoding", "Thai")
	b.click("Add one entry")

	// A workbook with two lists.
	book := excelize.NewFile()
	_, err := book.NewSheet("Late")
	must(t, errors.Join(err, book.SetCellValue("Sheet1", "A1", "Pine"), book.SetCellValue("Late", "A1", "Teak")))
	data, err := book.WriteToBuffer()
	must(t, err)
	b.click("Paste or upload a list")
	b.attach("Or choose a file", b.write("lists.xlsx", data.Bytes()))
	b.fill("Worksheet", "Late")
	b.click("Add one entry")
	b.wantTexts(".entry-name", "Ash", "Birch", long, "Fir", "มารา", "Teak")
}

func TestEntriesChangeBeforeAndAfterTheDraw(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.Thai, phone, "ตัวอย่าง", "ชายคู่", "bwf-15")
	b.paste("เอ / บี\nซี / ดี\nอี / เอฟ", 3)
	b.click(b.say("entry.by_hand"))
	b.fill(b.say("entry.field.of_name"), "จี")
	b.fill(b.say("entry.field.of_partner"), "เอ")
	b.fill(b.say("entry.field.of_phone"), "0810000009")
	b.click(b.say("entry.add_one"))
	b.see(b.say("tournament.person_twice", "name", "เอ", "other", "เอ / บี"))
	b.fill(b.say("entry.field.of_partner"), "เอช")
	b.click(b.say("entry.add_one"))
	b.see("0810000009")

	b.click("ซี / ดี") // on a phone the name stands in for the Edit link
	b.fill(b.say("entry.field.of_partner"), "บี")
	b.click(b.say("organise.save"))
	b.wantTexts("[name=partner_name] + .field-faults", b.say("tournament.name_taken", "name", "บี"))
	b.fill(b.say("entry.field.of_partner"), "ดาว")
	b.fill(b.say("entry.field.of_seed"), "๑")
	b.click(b.say("organise.save"))
	b.click("อี / เอฟ")
	b.click(b.say("entry.withdraw"))
	b.see(b.say("entry.out_of_draw"))

	b.click(b.say("progress.draw"))
	b.click(b.say("planner.publish"))
	b.see(b.say("progress.played", "played", 0, "all", 3))

	b.visit(event + "/entries/3")
	b.click(b.say("entry.bring_back"))
	b.click("เอ / บี")
	b.fill(b.say("entry.out"), "บี")
	b.fill(b.say("entry.in"), "ฝน")
	b.click(b.say("entry.substitute_now"))
	b.click(b.say("entry.add_list"))
	b.see(b.say("entry.late"))
	b.paste("ไอ / เจ", 1)
	b.wantTexts(".entry-name", "เอ / ฝน", "ซี / ดาว", "อี / เอฟ", "จี / เอช", "ไอ / เจ")
	b.click("จี / เอช")
	b.click(b.say("entry.withdraw"))
	b.click(b.say("confirm.withdraw_yes"))
	b.visit(event + "/draw")
	b.see(b.say("progress.played", "played", 0, "all", 6)) // the four that were called off do not count
}

func TestEverySystemIsPreviewed(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Chess day", "Open", "chess")
	b.paste("name,club\nAsh,North\nBirch,North\nCedar,North\nElm,South\nFir,South\nOak,South", 6)
	b.click("Make the draw")
	b.click("The hours are for 4 courts")
	b.fill("Courts or boards", "1")
	b.click("Estimate again")
	b.see("Round robin Suggested 15 5 5 7:30")

	for _, test := range [][2]string{
		{"Scheveningen", "South"},
		{"Match", "A match is between two entries"},
		{"Partial round robin", "Start numbers"},
		{"Match tournament", "Start numbers"},
		{"Groups", "Group B"},
		{"Knockout", "Semi-finals"},
	} {
		if len(b.texts("#systems .pills a")) == 0 || !strings.Contains(b.text("#systems"), "Scheveningen") {
			b.click("All systems")
		}
		b.click(test[0], "Match tournament", "Scheveningen")
		if got := b.text("#preview > *"); !strings.Contains(got, test[1]) {
			t.Errorf("%s shows %q", test[0], got)
		}
	}
	b.click("Play for third place")
	b.caughtUp()
	b.choose("consolation", "first round")
	b.see("Third place", "Consolation bracket")

	// The same seed gives the same draw, and an exchange is on record.
	b.click("Round robin", "Suggested")
	b.click("Seed and more")
	b.choose("seed", "42")
	drawn := b.text(".drawn-list")
	b.click("Draw again")
	b.miss("Seed 42 ")
	b.visit(event + "/draw/next?system=round-robin&seed=42")
	b.wantTexts(".drawn-list", drawn)
	b.choose("order", "In the order given")
	b.click("Exchange two entries")
	b.fill("Let this entry", "Ash")
	b.fill("Change places with", "Oak")
	b.click("Exchange them")

	// Meanwhile the event changes, so what was previewed is not published.
	b.click("Also open the tournament")
	colleague := b.open(locale.English, phone)
	colleague.visit(event + "/entries/2")
	colleague.fill(b.say("account.name"), "Organiser")
	colleague.fill(b.say("account.password"), "correct horse")
	colleague.keys("\r")
	colleague.click("Withdraw")
	b.click("Publish the draw")
	b.see("The event has changed since this preview")
	b.click("Publish the draw")
	b.see("Players will see it once", "Seed 42 · In the order given · Exchanged by hand: Ash with Oak.")
	b.wantTexts(".drawn-list .name", "Oak", "Cedar", "Elm", "Fir", "Ash")
	b.click("Take the draw back")
	b.click("Take it back")
	b.see("How will the 5 entries play?")
}

func TestSettingsAreChangedAndEverythingIsRemoved(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Spring cup", "Doubles", "2x21")
	b.click("Settings")
	b.see("Two games to 21", "Knockout Best of 3 to 21", "Win 3, draw 1, loss 0")
	b.click("Points, tie-breaks")
	b.fill("Points", "2-1-0")
	b.fill("Tie-breaks", "PD, LUCK")
	b.fill("Other settings", "\nunfinished = never")
	b.click("Save")
	b.see(`"LUCK" is not a tie-break`, `Line 2: "never"`)
	b.fill("Tie-breaks", "PF, LOTS")
	b.fill("Other settings", "unfinished = strike-out")
	b.click("Save")
	b.see("Win 2, draw 1, loss 0", "Points scored PF")

	b.click("Spring cup")
	b.click("Add an event")
	if got := b.value("Other settings"); got != "unfinished = strike-out\n" {
		t.Errorf("a second event starts with %q", got)
	}
	b.fill("Name of the event", "doubles")
	b.click("Another sport or rulebook")
	b.fill("Rulebook", "La Liga")
	b.fill("Tie-breaks", "")
	b.click("Add it, and its entries")
	b.see("There is already an event")
	b.fill("Name of the event", "Five-a-side")
	b.click("Add it, and its entries")
	b.see("Football · La Liga")

	b.visit(event + "/settings")
	b.click("Remove this event")
	b.click("Remove it for good")
	b.wantTexts(".progress-row h3", "Five-a-side")

	b.click("Settings")
	b.fill("Place", "Sample Hall")
	b.fill("First day", "2027-03-14")
	b.fill("Last day", "2027-03-13")
	b.click("Save")
	b.see("The last day is before the first")
	b.fill("Last day", "2027-03-15")
	b.click("Save")
	b.see("14–15 Mar 2027", "Sample Hall")
	b.click("My desk")
	b.click("Spring cup")
	b.click("Settings")
	b.click("Delete this tournament")
	b.click("I want to erase")
	b.click("Delete it for good")
	b.see("Spring cup is deleted.", "New tournament")
}

func TestAListFromAChatKeepsItsNumbersPrivate(t *testing.T) {
	t.Parallel()
	for _, language := range []*locale.Language{locale.Thai, locale.English} {
		b, event := organise(t, language, laptop, "Sample", "Doubles", "2x21")
		b.fill(b.say("list.paste"), "1. สมชาย 089 555 0101 / Boon boon@example.org\n2. Dao Sample 0895550102\n3. Bye")
		b.click(b.say("list.check"))
		b.see(b.say("intake.contact_taken", "contact", "089 555 0101"))
		b.wantTexts("td.nowrap", "089 555 0101 / boon@example.org", "0895550102", "")
		b.click(b.say("list.take_sound", "count", 2))
		b.wantTexts(".entry-name", "สมชาย / Boon", "Dao Sample")

		b.visit(event + "/entries/new")
		b.fill(b.say("entry.field.of_name"), "Ek 0895550103")
		b.click(b.say("entry.add_one"))
		b.see(b.say("tournament.public_contact", "contact", "0895550103"))
	}
}
