package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/locale"
)

func TestADoubleEliminationFromDrawToGrandFinal(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample Cup", "Singles", "bwf-21")
	b.paste("Ash\nBirch\nCedar\nElm", 4)
	b.visit(event + "/draw?system=double-elimination&order=in-order")
	b.see("Losers' bracket", "Second final, if needed")
	b.click(b.say("planner.publish"))
	results := event + "/results?round=all"
	b.score(results, "Ash Elm", "Birch Cedar")
	b.score(results, "Ash Birch", "Elm Cedar")
	b.score(results, "Birch Elm")
	b.visit(strings.Replace(event, "/desk/", "/t/", 1) + "/outlook?for=2")
	b.see("Birch can finish from place 1 to 2", "Grand final")
}

func TestASecondLegAsksForItsShootOut(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, phone, "Sample Cup", "Clubs", "fifa")
	b.paste("Ash\nBirch\nCedar\nElm", 4)
	b.visit(event + "/draw?system=knockout&order=in-order")
	b.click(b.say("planner.more"))
	b.choose("legs", "2")
	b.click(b.say("planner.publish"))
	leg := func(home, away string) string { return b.say("tournament.match", "id", "", "home", home, "away", away) }
	b.visit(event + "/results?round=all")
	b.fill(leg("Ash", "Elm"), "2 1")
	b.fill(leg("Elm", "Ash"), "1 0")
	b.click(b.say("results.save"))
	b.see("level on aggregate")
	b.fill(leg("Elm", "Ash"), "1 0 3 4")
	b.click(b.say("results.save"))
	b.visit(strings.Replace(event, "/desk/", "/t/", 1) + "/matches")
	b.see("Aggregate 2-2 · Ash goes through")
}

func TestEachShapeOfBracketOnAPhoneATVAndPaper(t *testing.T) {
	t.Parallel()
	h := startHall(t, "--demo")
	public := h.add(demo.Brackets())
	b, _ := h.sample(locale.English, phone, "Sample Brackets")
	for i, want := range []string{"Losers' round 2", "Semi-finals for place 5", "Away goals", "3 v 4 match"} {
		b.visit(fmt.Sprint(public, "/events/", i+1, "/bracket"))
		b.see(want)
		b.capture(fmt.Sprint("phone ", i+1))
	}
	b.visit(public + "/events/2/outlook?for=1")
	b.see("and can meet")

	for number := 1; number <= 4; number++ {
		language := locale.All[number%len(locale.All)]
		query, what := fmt.Sprint("?event=", number, "&lang=", language.Tag), fmt.Sprint(language.Tag, " event ", number)
		b.emulate(screen{"full HD", 1920, 1080}, "light")
		b.do(chromedp.Navigate(b.url(public + "/tv" + query + "&seconds=600")))
		b.readWhole(what+" on a TV", ".bracket", 18)
		b.capture(what + " tv")

		b.emulate(laptop, "light")
		b.do(chromedp.Navigate(b.url("/desk" + strings.TrimPrefix(public, "/t") + "/paper/bracket" + query)))
		b.do(chromedp.Evaluate[chromedp.Void](`document.fonts.ready.then(() => {})`, chromedp.EvalAwaitPromise))
		b.asPrinted()
		b.readWhole(what+" on paper", ".sheet", 8.5)
		b.capture(what + " paper")
		if pages, sheets := len(b.print(what)), len(b.texts(".sheet")); pages != sheets {
			t.Errorf("%s prints %d sheets on %d pages", what, sheets, pages)
		}
	}
}
