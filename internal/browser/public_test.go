package browser

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/locale"
)

func TestAPlayerFindsTheNextMatchAndTheReasonForAPlace(t *testing.T) {
	t.Parallel()
	b := startHall(t, "--demo").open(locale.Thai, phone)
	b.visit("/")
	b.click("แบดมินตันตัวอย่าง")
	b.click(b.say("public.tab.people"))
	b.click(b.say("public.tab.events"))
	b.fill(b.say("public.search_label"), "ลิง")
	b.keys("\r")
	b.see("ลิงขาว", "ลิงฟ้า")

	b.fill(b.say("public.search_label"), "ลิงขา") // the list follows the typing
	b.see(b.say("public.found", "count", 1))
	b.click("ลิงขาว")
	if next := b.text(".next-match"); !strings.Contains(next, "คอร์ต") || !strings.Contains(next, " น.") {
		t.Errorf("the next match has no court or time: %s", next)
	}

	b.click(b.say("public.why"))
	b.see(b.say("view.why_here"), b.say("view.tally"))
	here := b.path()
	open := func() int { return len(b.texts(".explanation")) }
	b.click("ทำไม", "กลุ่ม A")
	if !eventually(func() bool { return open() == 2 }) || b.path() != here {
		t.Errorf("%d explanations are open, at %s", open(), b.path())
	}
	b.click("ทำไม", "กลุ่ม A")
	if open() != 1 {
		t.Errorf("%d explanations are open after one was closed", open())
	}
}

// The page opens with a stream that carries no rallies, and must change to its court's.
func TestAPlayersPageFollowsAMatchFromBeforeItsCall(t *testing.T) {
	t.Parallel()
	h := startPadHallWith(t)
	player := h.open(locale.English, phone)
	player.visit("/t/" + string(h.id) + "/people")
	player.click("Ash")
	const stream = `document.getElementById("live").dataset.stream`
	before := evaluate[string](player, stream)
	evaluate[bool](player, "window.untouched = true")

	h.organiser("/courts").click("Call this match", "Ash")
	player.see("Called now", "Court 1")
	if after := evaluate[string](player, stream); after == before {
		t.Fatalf("the stream is still %s", after)
	}
	// The page also fetches itself once a minute, which would hide a stream that is silent.
	player.do(chromedp.Evaluate[chromedp.Void](`window.liveFetch = fetch; window.fetch = () => Promise.reject(new Error("held"))`))

	pad := h.scan(1, locale.English)
	pad.begin("Ash")
	pad.press("Ash")
	player.await(".running", "1 0")
	pad.press("Elm", "Ash")
	player.await(".running", "2 1")

	player.do(chromedp.Evaluate[chromedp.Void](`window.fetch = window.liveFetch`))
	pad.press("Ash", "Ash", "Ash")
	pad.key("confirm")
	pad.learns("result_recorded")
	player.await(".won .score > b, .lost .score > span", "5 1")
	if !evaluate[bool](player, "window.untouched === true") {
		t.Error("the page was loaded again")
	}
	player.inspect()
}

func TestAPlaceOpensWithoutScript(t *testing.T) {
	t.Parallel()
	h := startHall(t)
	league := h.add(demo.Awkward(time.Now())) + "/events/2"
	b := h.open(locale.English, laptop)
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(t, err)
	// The usual verbs wait by a timer of the page's, which now never fires.
	b.do(chromedp.Navigate(h.url(league)), chromedp.Click(chromedp.CSS("#place-2-1 .place")), chromedp.WaitVisible(chromedp.CSS(".explanation")))
	if why := b.text(".explanation"); !strings.Contains(why, "late accounts") || !strings.HasSuffix(b.path(), "?why=1") {
		t.Errorf("%s explains: %s", b.path(), why)
	}
}

func TestAPublicDownloadGivesTheSameTable(t *testing.T) {
	t.Parallel()
	h := startHall(t)
	b := h.open(locale.English, laptop)
	b.visit(h.add(demo.Awkward(time.Now())) + "/events/1/standings")
	names := b.texts(".standings .name")
	b.click("Rules and files")
	table := h.drawhall("standings", b.download("Excel workbook", "cup.xlsx"), "--format", "csv")
	if first := strings.Split(table, "\n")[1]; len(names) != 27 || !strings.Contains(first, names[0]) {
		t.Errorf("the page has %v, and the workbook gives:\n%s", names, table)
	}
	entries, err := os.ReadFile(b.download("Entries as CSV", "entries.csv"))
	must(t, err)
	if !strings.Contains(string(entries), "Émile") || strings.Contains(string(entries), "0800000001") {
		t.Errorf("the public's list of entries:\n%s", entries)
	}
}

// Visiting is all that this does, since every page is inspected.
func TestEveryPublicPageWithLongNamesAndWithNothing(t *testing.T) {
	t.Parallel()
	h := startHall(t)
	tournament := h.add(demo.Awkward(time.Now()))
	pages := []string{"", "/matches", "/matches?show=results", "/people", "/people?q=nobody", "/people/1", "/people/55"}
	for event, tabs := range [][]string{
		{"bracket?entry=1", "standings?why=1", "standings?stage=1&why=1", "standings?stage=1&across=2", "matches?stage=1", "crosstable", "chart", "entries", "about"},
		{"standings?why=1", "matches", "crosstable", "chart?entry=1"},
		{"standings?why=1", "standings?women=1", "matches", "crosstable", "chart", "entries", "about"},
		{"standings?why=1", "matches"},
		{"standings", "crosstable", "chart"},
		{"bracket", "entries"},
		{"entries"},
	} {
		for _, tab := range tabs {
			pages = append(pages, fmt.Sprintf("/events/%d/%s", event+1, tab))
		}
	}
	tabs := []*tab{h.open(locale.Thai, phone), h.open(locale.English, laptop)}
	tabs[0].visit("/")
	for i, page := range pages {
		tabs[i%2].visit(tournament + page)
	}
}
