package browser

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/locale"
)

// Selectors of the pad. The court's places are far left, far right, near left, near right.
const (
	padPoints = ".points strong"
	padPlaces = ".court > div > div"
	padCalls  = ".speech q"
)

// friendly opens the free pad from the front page, and fills in its form.
func (h *hall) friendly(language *locale.Language, names ...string) *umpire {
	u := &umpire{tab: h.open(language, phone)}
	u.visit("/")
	u.click(u.say("umpire_page.score_friendly"))
	for i, name := range names {
		u.fill(u.say("umpire.player", "label", []string{"A1", "A2", "B1", "B2"}[i]), name)
	}
	return u
}

// wait moves the phone's clock on.
func (u *umpire) wait(d time.Duration) {
	u.run(`{ const before = Date.now; Date.now = () => before() + ` + strconv.Itoa(int(d.Milliseconds())) + `; dispatchEvent(new Event("visibilitychange")) }`)
}

func times(n int, texts ...string) []string { return slices.Repeat(texts, n) }

func TestAFriendlyDoublesMatch(t *testing.T) {
	t.Parallel()
	u := startHall(t).friendly(locale.English, "Anan", "Boon", "Chai", "<b>Dao")
	u.fill("Scoring", "Other rules")
	u.fill("Your rules", "best of 3 to 5")
	u.key("start")
	u.see("The scoring does not say how a close game ends")
	u.look("form")
	u.fill("Your rules", "best of 3 to 5, cap 7")
	u.key("start")
	u.see("Who is on your left?")
	u.look("toss")
	u.key("toss_by_lot")
	u.see("won the toss")
	u.press("Chai", "Anan")
	u.see("Who receives from Anan?")
	u.press("Chai")
	u.shows(padPlaces, "<b>Dao | Anan serves | Chai receives | Boon")

	u.wait(91 * time.Second)
	u.shows(padCalls, "Ready to play.")
	u.look("warm-up")
	u.key("play")
	u.shows(padCalls, "Ladies and gentlemen, on my right, Anan and Boon; and on my left, Chai and <b>Dao. Anan to serve to Chai. Love all; play.")

	u.press("Anan")
	u.pressAfter(200*time.Millisecond, "Anan")
	u.shows(padPoints, "0 | 1")
	u.shows(padPlaces, "<b>Dao receives | Boon | Chai | Anan serves")
	u.press("Chai")
	u.shows(padCalls, "Service over. 1 all.")
	u.fits("rally")
	u.key("undo", "let", "shuttle", "shuttle", "undo")
	u.shows(padCalls, "Let. 1-love.")

	u.key("more")
	u.look("menu")
	u.key("menu.yellow")
	u.press("Dao")
	u.key("more", "menu.yellow")
	u.shows(".answers button", "Anan | Boon") // a side is warned once
	u.key("back", "more", "menu.red")
	u.press("Chai")
	u.shows(padCalls, "Chai, fault for misconduct. 2-love.")

	u.press("Anan")
	u.shows(padCalls, "3-love. Interval.")
	u.wait(41 * time.Second)
	u.shows(padCalls, "20 seconds. 20 seconds.")
	u.key("play", "more", "menu.suspend")
	u.shows(padPoints, "")
	u.key("play")
	u.press("Anan")
	u.shows(".points button", "0 Chai <b>Dao | Game point 4 Anan Boon")
	u.look("game-point")
	u.press("Anan")
	u.shows(".answers button", "Anan | Boon") // the winners serve
	u.fits("between-games")
	u.press("Boon", "Dao")
	u.key("play")
	u.shows(padCalls, "Boon to serve to <b>Dao. Second game. Love all; play.")

	u.do(chromedp.Reload())
	u.shows(padPlaces, "Anan | <b>Dao receives | Boon serves | Chai")
	u.press("Chai")
	u.key("more", "menu.retire")
	u.press("Boon")
	u.shows(padCalls, "Boon retired. Match won by Chai and <b>Dao, 0-5, 1-0.")
	u.look("over")
	u.key("confirm")
	u.shows(".result tr", "Anan Boon Retired 5 0 | Chai <b>Dao Won 0 1")
	u.see("1 shuttle")
	u.key("new_match")
	if got := u.value("Player B1"); got != "Chai" {
		t.Errorf("the next match has %q", got)
	}
}

func TestLongThaiNamesFitSmallPhones(t *testing.T) {
	t.Parallel()
	names := []string{"ทรัพย์สิรี ตั้งเจริญรุ่งเรืองกิจ", "ปิ่นปินัทธ์ ศรีสวัสดิ์วงศ์ใหญ่", "ณัฏฐ์ฐิติวัฒน์ อัศวเมธีพิพัฒน์กุล", "Maximiliana Featherstonehaugh"}
	u := startHall(t).friendly(locale.Thai, names...)
	u.fill(u.say("umpire.format"), u.say("rules_page.scoring.3x11"))
	u.fits("form")
	u.key("start", "toss_by_lot")
	u.fits("toss")
	u.press(names[0])
	u.fits("server")
	u.press(names[1], names[2])
	u.key("play")
	u.fits("opening")
	u.press(times(6, names[0])...)
	u.look("interval")
	u.key("play")
	u.press(times(5, names[0])...)
	u.fits("between-games")
	u.key("more", "menu.black")
	u.press(names[3])
	u.fits("over")
	u.key("more")
	u.press("English", "Back")
	u.see("Match won by")
}

func TestTwoTabsAreOnePad(t *testing.T) {
	t.Parallel()
	first := startHall(t).friendly(locale.English)
	first.press("Singles")
	first.key("start")
	first.press("A1", "B1")
	first.key("play")
	first.shows(padPlaces, " | B1 serves | A1 receives | ")

	second := &umpire{tab: first.another()}
	second.visit("/pad")
	second.press("A1")
	first.see("1-love")
	first.press("B1")
	second.see("1 all")
	second.shows(padPoints, "1 | 1")
}

func TestAFullStorageIsSaidAndLosesNothing(t *testing.T) {
	t.Parallel()
	u := startHall(t).friendly(locale.English)
	u.key("start")
	u.press("A1", "A1", "B1")
	u.key("play")
	u.run(`for (let size = 1 << 22, n = 0; size > 0; ) try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 }`)
	u.press("A1", "A1")
	u.see(u.say("umpire.no_storage"))
	u.shows(padPoints, "2 | 0")
	u.fits("no-storage")

	u.run(`Object.keys(localStorage).filter((key) => key >= 0).forEach((key) => localStorage.removeItem(key))`)
	u.press("B1")
	u.miss(u.say("umpire.no_storage"))
	u.do(chromedp.Reload())
	u.shows(padPoints, "2 | 1")
}

func TestThePadWorksWhereStorageIsRefused(t *testing.T) {
	t.Parallel()
	u := startHall(t).friendly(locale.English)
	u.run(`Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })`)
	u.key("start")
	u.press("A1", "A1", "B1")
	u.key("play")
	u.press("B1")
	u.shows(padPoints, "0 | 1")
	u.see(u.say("umpire.no_storage"))

	// Plain http has no wake lock, so a stream must be playing.
	awake, err := chromedp.Run(u.ctx, chromedp.Evaluate[bool](`(({ paused, videoWidth }) => !isSecureContext && !paused && videoWidth > 0)(document.querySelector("video"))`))
	must(t, err)
	if !awake {
		t.Error("nothing keeps the screen on")
	}
}
