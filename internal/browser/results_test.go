package browser

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/locale"
)

// sample signs in to the demo, and returns the path of a tournament on the desk.
func (h *hall) sample(language *locale.Language, s screen, name string) (b *tab, path string) {
	h.t.Helper()
	b = h.open(language, s)
	b.visit(h.link("/join/"))
	b.click(b.say("offer.demo.button"))
	b.visit("/desk")
	b.click(name)
	return b, b.path()
}

// focusedRow returns the text of the row of results in which the keys go.
func (b *tab) focusedRow() string {
	b.t.Helper()
	b.do(chromedp.WaitReady(chromedp.CSS(".result-row:focus-within")))
	return b.text(".result-row:focus-within :is(.result-home, .result-away)")
}

func TestARoundIsTypedWithoutTheMouse(t *testing.T) {
	t.Parallel()
	b, tournament := startHall(t, "--demo").sample(locale.English, laptop, "Sample Chess Masters")
	b.visit(tournament + "/events/1/results")
	white, black := b.texts(".result-home"), b.texts(".result-away")
	if got := b.focusedRow(); got != white[0]+"\n"+black[0] {
		t.Fatalf("typing starts in %q", got)
	}
	b.keys("1\r0\r2-2\r" + kb.ArrowDown + "5")
	b.see(white[0]+" won", black[1]+" won", `"2-2" is not a result`, "Not saved yet: 4")
	b.screenshot("typed")

	b.visit(b.path()) // what is typed outlives a reload
	b.see(white[0]+" won", "Not saved yet: 4")
	b.fill("How it ended", "Walkover given by "+black[3], white[3])
	b.click("Save the results")
	if got := b.focusedRow(); got != white[2]+"\n"+black[2] {
		t.Fatalf("after a refusal, typing goes on in %q", got)
	}
	b.keys(kb.ArrowUp + kb.ArrowDown + "1/2\r")
	b.see("5 results are saved.")
	b.wantTexts(".result-reading", white[0]+" won · 1–0", black[1]+" won · 0–1", "Drawn · ½–½", white[3]+" won · +/− · Walkover", "Drawn · ½–½")

	b.keys("\r") // on to the last round
	b.focusedRow()
	b.keys("1\r1\r1\r1\r1\r")
	b.see(b.say("progress.standings"))
	b.fill("Find a name", "birch ALDER")
	b.keys("\r")
	if rows := b.texts(".result-row"); len(rows) != 1 || !strings.Contains(rows[0], "Alder") {
		t.Errorf("found %q", rows)
	}

	b.visit(tournament + "/history")
	b.see("walkover given by " + black[3])
	b.miss("Entered Willow")
	b.click("7 more")
	b.see("Entered Willow")
	b.agreesWithCommandLine(tournament + "/events/1")
}

func TestTwoPeopleEnterOneRound(t *testing.T) {
	t.Parallel()
	h := startHall(t, "--demo")
	tournament := "/desk" + strings.TrimPrefix(h.add(demo.Badminton(time.Now(), 16, 12, 5, 12)), "/t") // with both semi-finals to play
	owner, _ := h.sample(locale.English, laptop, "Sample Badminton Day")
	owner.visit(tournament + "/helpers")
	owner.fill(owner.say("members.for_whom"), "Umpire")
	owner.click(owner.say("members.make_link"))
	_, secret, _ := strings.Cut(owner.value(owner.say("members.link")), "/join/")

	helper := h.open(locale.Thai, phone)
	helper.visit("/join/" + secret)
	helper.chooseAccount("Umpire", "a long password", "offer.guest.button")

	final := tournament + "/events/1/results"
	owner.visit(final)
	helper.visit(final)
	pairs := owner.texts(".result-home")
	helper.focusedRow()
	helper.keys("21 18 21 15")
	helper.click(helper.say("results.save"))
	helper.see(helper.say("results.saved", "count", 1))
	helper.miss(helper.say("times.title"))

	owner.focusedRow()
	owner.keys("18 21 15 21\r21 5 21 6\r")
	owner.see("Somebody else has changed", "21-18 21-15", "18-21 15-21")
	owner.click("Keep theirs")
	owner.click("Save the results")
	owner.see("One result is saved.", "21–18 21–15", "21–5 21–6")

	// The helper's page is now behind, and corrects only the other match.
	helper.focusedRow()
	helper.keys("21 5 3 9")
	helper.fill(helper.say("results.ending_of", "match", ""), helper.say("notation.ending.retired", "name", pairs[1]), strings.Fields(pairs[1])[0])
	helper.click(helper.say("results.save"))
	helper.click(helper.say("results.use_mine"))
	helper.click(helper.say("results.save"))

	// That turns the match round, and so changes who plays the final.
	helper.see(helper.say("confirm.title"), "(F) แทน "+pairs[1])
	owner.visit(final + "?stage=2&round=2")
	owner.see("21–5 21–6")
	helper.click(helper.say("confirm.yes"))
	helper.see(helper.say("results.saved", "count", 1), helper.say("view.kind.retired"))
	owner.visit(final + "?stage=2&round=3")
	owner.see(pairs[0])
	owner.miss(pairs[1])
}

func TestADayIsPlannedAndMoved(t *testing.T) {
	t.Parallel()
	b, tournament := startHall(t, "--demo").sample(locale.Thai, laptop, "Sample Badminton Day")
	b.visit(tournament + "/schedule")
	b.click(b.say("schedule.plan_again"))
	b.fill(b.say("schedule.courts"), "A, B, A")
	b.click(b.say("schedule.preview"))
	b.see(b.say("plan.court_twice", "name", "A"))
	b.fill(b.say("schedule.courts"), "1-5, C") // the first five have matches on them
	b.fill(b.say("schedule.hours"), "9-21")
	b.fill(b.say("schedule.from"), "20:00")
	b.click(b.say("schedule.preview"))
	b.see("เวลาไม่พอ", b.say("schedule.previewed"))

	b.fill(b.say("schedule.from"), "18:00")
	b.click(b.say("schedule.apply"))
	b.see(b.say("schedule.changed"))
	b.click(b.say("schedule.apply"))
	b.see("18:00 น.", "คอร์ต C")
	b.miss(b.say("schedule.previewed"), "09:00 น.")
	b.click(b.say("schedule.whole_day"))
	b.see("09:00 น.")

	b.visit(tournament + "/events/3/times?round=5")
	b.fill(b.say("times.date"), "2031-05-04")
	b.fill(b.say("times.court"), "ยิมเนเซียม")
	b.click(b.say("times.save"))
	b.see(b.say("times.saved", "count", 2))
	b.visit(tournament + "/schedule")
	b.click("4 พ.ค.")
	if got := b.texts(".booking"); len(got) != 2 || !strings.Contains(got[0], "ยิมเนเซียม") {
		t.Errorf("the second day has %q", got)
	}
}
