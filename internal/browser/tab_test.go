package browser

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/locale"
)

const axePath = "../../frontend/node_modules/axe-core/axe.min.js"

// chromiumPath prefers the build without windows, which takes a third less time.
func chromiumPath() (string, error) {
	shell, _ := exec.LookPath("chromium-headless-shell")
	return exec.LookPath(cmp.Or(os.Getenv("DRAWHALL_CHROMIUM"), shell, "chromium"))
}

func needChromium(t *testing.T) {
	t.Helper()
	_, noChromium := chromiumPath()
	_, noAxe := os.Stat(axePath)
	switch missing := cmp.Or(noChromium, noAxe); {
	case missing != nil && os.Getenv("CI") != "":
		t.Fatal(missing)
	case missing != nil:
		t.Skipf(`needs Chromium, and "npm ci" in frontend: %v`, missing)
	case testing.Short():
		t.Skip("a browser is not short")
	}
}

var closeChromium = func() {}

// chromium is the one browser that all tests share. It can resolve no name but hall.test.
var chromium = sync.OnceValues(func() (context.Context, error) {
	path, _ := chromiumPath()
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-back-forward-cache", true),
		chromedp.Flag("host-resolver-rules", "MAP hall.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)...)
	ctx, cancel := chromedp.NewContext(allocator)
	closeChromium = func() { cancel(); release() }
	return ctx, chromedp.Do(ctx)
})

// A tab is one person's browser, with cookies of its own.
type tab struct {
	*hall
	ctx      context.Context
	language *locale.Language
	screen   screen

	loading    atomic.Bool
	mu         sync.Mutex
	complaints []string // from the console, since the last inspection
	shots      int
}

// A screen is the size of a window, in CSS pixels.
type screen struct {
	name          string
	width, height int64
}

var (
	phone  = screen{"phone", 390, 844}
	laptop = screen{"laptop", 1366, 768}
)

// open gives a new visitor a browser that prefers a language.
func (h *hall) open(language *locale.Language, s screen) *tab {
	h.t.Helper()
	return h.openIn(chromedp.WithNewBrowserContext(), language, s)
}

// another opens a second tab in the same visitor's browser.
func (b *tab) another() *tab {
	b.t.Helper()
	return b.openIn(chromedp.WithExistingBrowserContext(chromedp.FromContext(b.ctx).BrowserContextID), b.language, b.screen)
}

func (h *hall) openIn(browser chromedp.ContextOption, language *locale.Language, s screen) *tab {
	h.t.Helper()
	shared, err := chromium()
	must(h.t, err)
	ctx, cancel := chromedp.NewContext(shared, browser)
	h.t.Cleanup(cancel)
	b := &tab{hall: h, ctx: ctx, language: language.OnPage(), screen: s}
	must(h.t, chromedp.Listen(ctx, b.hear))
	_, err = chromedp.Call(ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Drawhall's tests", AcceptLanguage: language.Tag})
	must(h.t, err)
	b.emulate(s, "light")
	return b
}

func (b *tab) emulate(s screen, scheme string) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(s.width, s.height))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	must(b.t, err)
}

var refusalStatus = regexp.MustCompile(`status of (4|503)`)

// hear follows loading, collects errors, and says yes to every question.
func (b *tab) hear(event any) {
	switch event := event.(type) {
	case *page.EventFrameRequestedNavigation, *page.EventFrameStartedLoading:
		b.loading.Store(true)
	case *page.EventFrameStoppedLoading, *page.EventNavigatedWithinDocument:
		b.loading.Store(false)
	case *page.EventJavascriptDialogOpening:
		go chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) //nolint:errcheck // the step that waits for it fails
	case *runtime.EventExceptionThrown:
		b.complain(event.ExceptionDetails.Text + " " + cmp.Or(event.ExceptionDetails.Exception, &runtime.RemoteObject{}).Description)
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" && len(event.Args) > 0 {
			b.complain(string(event.Args[0].Value) + event.Args[0].Description)
		}
	case *log.EventEntryAdded:
		// A refusal's status is logged too, but is the page's way of answering.
		refusal := refusalStatus.MatchString(event.Entry.Text) && !strings.Contains(event.Entry.URL, "/assets/")
		// A stream breaks, and a form is not sent, whenever the server is stopped, and the page says so itself.
		broken := event.Entry.Source == "network" && (strings.Contains(event.Entry.URL, "/live?") || strings.HasSuffix(event.Entry.URL, "/healthz"))
		if event.Entry.Level == "error" && !refusal && !broken {
			b.complain(event.Entry.Text + " " + event.Entry.URL)
		}
	}
}

func (b *tab) complain(text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.complaints = append(b.complaints, text)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, steps...))
}

//go:embed testdata/verbs.js
var verbs string

// ask calls a function of testdata/verbs.js in the page.
func ask[T any](b *tab, verb string, args ...any) T {
	b.t.Helper()
	encoded, err := json.Marshal(append([]any{}, args...))
	must(b.t, err)
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](fmt.Sprintf("(%s).%s(...%s)", verbs, verb, encoded), chromedp.EvalAwaitPromise))
	if err != nil {
		shown, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText`))
		b.t.Fatalf("%s %s: %v\non %s", verb, encoded, err, shown)
	}
	return result
}
