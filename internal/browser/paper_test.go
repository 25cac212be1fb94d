package browser

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/locale"
)

var pdfPage = regexp.MustCompile(`/MediaBox \[0 0 (\d+)[.\d]* (\d+)[.\d]*\]`)

// print returns the pages that the browser would print: "|" for A4 upright, and
// "-" for A4 on its side. It saves the PDF if DRAWHALL_SHOTS names a folder.
func (b *tab) print(name string) (pages string) {
	b.t.Helper()
	pdf, err := chromedp.Call(b.ctx, page.PrintToPDF, page.PrintToPDFParams{PreferCSSPageSize: new(true)})
	must(b.t, err)
	if folder := os.Getenv("DRAWHALL_SHOTS"); folder != "" {
		must(b.t, os.MkdirAll(filepath.Join(folder, b.t.Name()), 0o750))
		file := notForFileNames.ReplaceAllString(name, "-") + ".pdf"
		must(b.t, os.WriteFile(filepath.Join(folder, b.t.Name(), file), pdf.Data, 0o600))
	}
	for _, size := range pdfPage.FindAllSubmatch(pdf.Data, -1) {
		switch string(size[1][:2]) + "x" + string(size[2][:2]) { // in tens of points
		case "59x84":
			pages += "|"
		case "84x59":
			pages += "-"
		default:
			b.t.Errorf("%s has a page of %s", name, size[0])
		}
	}
	return pages
}

func TestPaperFillsItsPagesAndNoMore(t *testing.T) {
	t.Parallel()
	h := startHall(t, "--demo")
	awkward := "/desk" + strings.TrimPrefix(h.add(demo.Awkward(time.Now())), "/t")
	b, day := h.sample(locale.Thai, laptop, "แบดมินตันตัวอย่าง")
	b.click(b.say("organise.tab.paper"))
	b.click(b.say("paper.pairings.title"))
	b.do(chromedp.Evaluate[chromedp.Void](`void (window.print = () => { window.printed = true; })`))
	b.click(b.say("paper.print"))
	if !evaluate[bool](b, `window.printed === true`) {
		t.Error("the button did not open the print dialog")
	}
	b.visit(awkward + "/paper/pairings?event=3")
	b.see(b.say("paper.pairings.scan"))
	b.visit(awkward + "/paper/bracket")
	for _, job := range []struct{ tournament, paper, pages string }{
		{day, "blank-scoresheet", `-`},
		{day, "scoresheets?event=3&round=1", `--`},
		{day, "cards?event=1&stage=1&round=3", `\|`},
		{day, "groups", `\|{4}`},
		{day, "order", `\|{2,5}`},
		{day, "sign", `\|`},
		{day, "court-signs", `\|{6}`},
		{awkward, "bracket", `--`},
		{awkward, "cards?event=1&stage=1&round=1", `\|\|`},
		{awkward, "pairings?event=3", `\|\|?`},
		{awkward, "pairings?event=3&by=name", `\|{3}`},
		{awkward, "standings?event=3", `\|\|`},
		{awkward, "crosstables?event=2&stage=1", `--?`},
	} {
		for _, language := range locale.All {
			address, err := url.Parse(b.url(job.tournament + "/paper/" + job.paper))
			must(t, err)
			address.RawQuery += "&lang=" + language.Tag
			b.do(chromedp.Navigate(address.String())) // not inspected, which for so many cells is slow
			if pages := b.print(language.Tag + " " + job.paper); !regexp.MustCompile(`^` + job.pages + `$`).MatchString(pages) {
				t.Errorf("%s in %s prints as %s", job.paper, language.Tag, pages)
			}
		}
	}
}
