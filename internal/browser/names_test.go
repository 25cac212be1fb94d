package browser

import (
	_ "embed"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/locale"
)

//go:embed testdata/illegible.js
var illegible string

// readWhole fails for any text within what a selector matches that is cut or overlaps
// another, and for a name that breaks inside a word or has fewer pixels than the smallest.
func (b *tab) readWhole(what, selector string, smallest float64) {
	b.t.Helper()
	script := fmt.Sprintf("(%s)(%q, %v)", illegible, selector, smallest)
	faults, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](script, chromedp.EvalAwaitPromise))
	must(b.t, err)
	if b.text(selector) == "" {
		b.t.Errorf("%s has no text at %s", what, selector)
	}
	if len(faults) > 0 {
		b.t.Errorf("%s has %d faults, such as\n%s", what, len(faults), strings.Join(faults[:min(len(faults), 4)], "\n"))
	}
}

// capture saves the screen as it is, if DRAWHALL_SHOTS names a folder.
func (b *tab) capture(name string) {
	b.t.Helper()
	if os.Getenv("DRAWHALL_SHOTS") == "" {
		return
	}
	folder := filepath.Join(os.Getenv("DRAWHALL_SHOTS"), b.t.Name())
	must(b.t, os.MkdirAll(folder, 0o750))
	image, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	must(b.t, err)
	must(b.t, os.WriteFile(filepath.Join(folder, notForFileNames.ReplaceAllString(name, "-")+".png"), image, 0o600))
}

// asPrinted lays the open sheets out for print, at the width between their page's margins.
func (b *tab) asPrinted() {
	b.t.Helper()
	width := int64(703) // 186 mm
	if evaluate[bool](b, `document.querySelector(".sideways") !== null`) {
		width = 1032 // 273 mm
	}
	b.do(chromedp.EmulateViewport(width, 700))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	must(b.t, err)
}

func TestPaperCutsNoName(t *testing.T) {
	t.Parallel()
	h := startHall(t, "--demo")
	long := "/desk" + strings.TrimPrefix(h.add(demo.LongNames(time.Now())), "/t") + "/paper"
	awkward := "/desk" + strings.TrimPrefix(h.add(demo.Awkward(time.Now())), "/t") + "/paper"
	b, _ := h.sample(locale.Thai, laptop, "แบดมินตันตัวอย่าง")
	b.visit(long)
	jobs := evaluate[[]string](b, `[...document.querySelectorAll(".row-link")].map((link) => link.pathname + "?event=1&stage=2&round=1")`)
	if len(jobs) < 11 {
		t.Fatalf("the only papers are %v", jobs)
	}
	jobs = append(jobs, long+"/groups?event=2", long+"/pairings?event=2", long+"/cards?event=1&stage=2&round=3")
	for _, job := range []string{
		"bracket?", "groups?", "cards?event=1&stage=1&round=1", "scoresheets?event=1&stage=2&round=2", "sign?",
		"pairings?event=3", "standings?event=2&stage=1", "crosstables?event=2&stage=1",
	} {
		jobs = append(jobs, awkward+"/"+job)
	}
	for _, job := range jobs {
		_, kind, _ := strings.Cut(job, "/paper/")
		smallest := 8.5 // pixels, which is 6.4 points
		if strings.HasPrefix(job, awkward) {
			kind, smallest = "awkward "+kind, 4.5 // with a name of 67 characters
		}
		for _, language := range locale.All {
			b.emulate(laptop, "light")
			b.do(chromedp.Navigate(b.url(job + "&lang=" + language.Tag)))
			b.do(chromedp.Evaluate[chromedp.Void](`document.fonts.ready.then(() => {})`, chromedp.EvalAwaitPromise))
			b.asPrinted()
			what := language.Tag + " " + kind
			b.readWhole(what, ".sheet", smallest)
			pages, sheets := len(b.print(what)), len(b.texts(".sheet"))
			if runsOn := len(b.texts(".sheet table")) > 0; pages < sheets || pages > sheets && !runsOn {
				t.Errorf("%s prints %d sheets on %d pages", what, sheets, pages)
			}
		}
	}
}

// A row of columns is broken up as a run of pages is, and its pieces can be counted.
func TestEveryPageOfALongSheetHasItsHeading(t *testing.T) {
	t.Parallel()
	h := startHall(t, "--demo")
	b, day := h.sample(locale.English, laptop, "แบดมินตันตัวอย่าง")
	b.do(chromedp.Navigate(b.url(day + "/paper/order")))
	b.asPrinted()
	pieces := evaluate[[2]int](b, `
		document.querySelector(".sheets").style.cssText = "height: 272mm; columns: 186mm; column-fill: auto";
		[".sheet", ".sheet-heading"].map((selector) => document.querySelector(selector).getClientRects().length)`)
	if pieces[0] < 2 || pieces[1] != pieces[0] {
		t.Errorf("%d pages have %d headings", pieces[0], pieces[1])
	}
}

func TestThePadClipsNoThaiMark(t *testing.T) {
	t.Parallel()
	h := startHall(t)
	for _, language := range locale.All {
		u := h.friendly(language, "ปิ่น", "น้ำผึ้ง", "กุ๊กกิ๊ก", "ฐิฏฐู")
		look := func(name string) {
			defer u.emulate(u.screen, "light")
			for _, s := range padScreens {
				u.emulate(s, "light")
				u.readWhole(language.Tag+" "+name+" "+s.name, "header, .player, .dock", 0)
				u.capture(language.Tag + " " + name + " " + s.name)
			}
		}
		u.key("start")
		look("toss")
		u.press("ปิ่น", "น้ำผึ้ง")
		look("receiver")
		u.press("กุ๊กกิ๊ก")
		u.key("play")
		look("rally")
	}
}

func TestBoardsShowLongNamesWhole(t *testing.T) {
	t.Parallel()
	a := startArenaOf(t, demo.LongNames(time.Now()))
	a.score(strings.Repeat("h", 21) + strings.Repeat("a", 21) + "hah") // a third game leaves the least room
	b := a.open(locale.English, television)
	fullHD, upright := screen{"full HD", 1920, 1080}, screen{"upright", 1080, 1920}
	const texts = ".board-heading, .scoreboard, .board-foot, .up-next li:first-child, .bracket, .slide-table"
	for _, try := range []struct {
		board    string
		screen   screen
		smallest float64
	}{
		{"courts", fullHD, 22},
		{"courts", upright, 22},
		{"courts", screen{"small phone", 320, 568}, 10},
		{"courts/1", fullHD, 60},
		{"courts/1", upright, 50},
		{"courts/6", television, 0},
		{"tv?event=1&seconds=600", fullHD, 18},
		{"tv?event=1&seconds=600&tall=1", upright, 18},
		{"tv?event=2&courts=1&seconds=600", fullHD, 22},
		{"courts/1/overlay", fullHD, 18},
	} {
		for _, language := range locale.All {
			b.emulate(try.screen, "light")
			address, err := url.Parse(b.url(a.path + "/" + try.board))
			must(t, err)
			address.RawQuery += "&lang=" + language.Tag
			b.do(chromedp.Navigate(address.String()))
			what := language.Tag + " " + try.board + " " + try.screen.name
			b.readWhole(what, texts, try.smallest)
			b.capture(what)
		}
	}

	// A rally replaces its court's part of the page, which is then fitted again.
	b.emulate(fullHD, "light")
	b.do(chromedp.Navigate(b.url(a.path + "/courts")))
	a.score("h")
	b.await(".scoreboard-points", "3 1")
	b.readWhole("the courts after a rally", texts, 22)
}
