package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// An umpire is a visitor with the pad open.
type umpire struct {
	*tab
	thumb time.Time // when the last tap seems to have come
	looks int
}

// press taps a button by its text, as click does, and seemingly a second after
// the last, so that the test need not wait out the guard against double taps.
func (u *umpire) press(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		u.pressAfter(time.Second, text)
	}
}

func (u *umpire) pressAfter(pause time.Duration, text string) {
	u.t.Helper()
	if u.thumb.IsZero() {
		u.thumb = time.Now().Add(time.Hour)
	}
	u.thumb = u.thumb.Add(pause)
	at := ask[[2]float64](u.tab, "locate", text, nil)
	for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		_, err := chromedp.Call(u.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: kind, X: at[0], Y: at[1], Button: "left", ClickCount: 1, Timestamp: input.TimeSinceEpoch(u.thumb.UnixMilli()) / 1000,
		})
		must(u.t, err)
	}
}

// key presses the buttons that have the pad's messages, named without "umpire.".
func (u *umpire) key(codes ...string) {
	u.t.Helper()
	for _, code := range codes {
		u.press(u.say("umpire." + code))
	}
}

// shows fails unless the elements of a selector have these texts, with " | " between them.
func (u *umpire) shows(selector, want string) {
	u.t.Helper()
	if got := strings.Join(u.texts(selector), " | "); got != want {
		u.t.Fatalf("%s shows %q, not %q, on\n%s", selector, got, want, u.text("body"))
	}
}

func (u *umpire) run(script string) {
	u.t.Helper()
	u.do(chromedp.Evaluate[chromedp.Void](script + "; undefined"))
}

// padScreens are what a browser's own bars leave of phones.
var padScreens = []screen{{"small", 320, 480}, {"phone", 390, 740}, {"sideways", 667, 320}}

// look inspects the pad as it is now, as if it were a new page, and tries it on phones.
func (u *umpire) look(name string) {
	u.t.Helper()
	u.run(`window.surveyed = false`)
	for _, complaint := range u.takeComplaints() {
		if !strings.Contains(complaint, "Failed to load resource") { // the network is cut on purpose
			u.t.Error(complaint)
		}
	}
	u.inspect()
	u.fits(name)
}

// fits fails if a match needs scrolling on any phone.
func (u *umpire) fits(name string) {
	u.t.Helper()
	defer u.emulate(u.screen, "light")
	u.looks++
	for i, s := range padScreens {
		u.emulate(s, []string{"light", "dark"}[(i+u.looks)%2])
		excess, err := chromedp.Run(u.ctx, chromedp.Evaluate[int](`Math.max(0,
			...[...document.querySelectorAll("main")].map((e) => e.scrollWidth - e.clientWidth),
			...[...document.querySelectorAll("#match, .view, .points button")].map((e) => e.scrollHeight - e.clientHeight))`))
		must(u.t, err)
		if excess > 0 {
			u.t.Errorf("%s is %d px too large for a %s screen", name, excess, s.name)
		}
		if folder := os.Getenv("DRAWHALL_SHOTS"); folder != "" {
			image, err := chromedp.Run(u.ctx, chromedp.FullScreenshot(100))
			must(u.t, err)
			must(u.t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("pad-%s-%02d-%s-%s.png", u.language.Tag, u.looks, name, s.name)), image, 0o600))
		}
	}
}
