package browser

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/drawhall/drawhall/internal/locale"
)

// Cedar leads Elm by half a point. If Cedar draws and Elm wins, Sonneborn-Berger
// as it stands favours Cedar, but not if Ash loses.
func TestAdviceFollowsTheLastRound(t *testing.T) {
	t.Parallel()
	desk, event := organise(t, locale.English, laptop, "Sample Cup", "Reserves", "chess")
	tournament, _, _ := strings.Cut(event, "/events/")
	sheet, err := filepath.Abs("../../samples/last-round.csv")
	must(t, err)
	desk.visit(tournament + "/files")
	desk.attach(desk.say("import.file"), sheet)
	desk.click(desk.say("import.preview"))
	desk.click(desk.say("import.take", "count", 1))
	desk.visit(tournament)
	desk.click(desk.say("organise.publish"))
	public := "/t" + strings.TrimPrefix(tournament, "/desk")

	cedar := desk.open(locale.English, phone)
	cedar.visit(public + "/events/2/standings")
	cedar.click("Cedar")
	cedar.see("What do I need?", "A win is enough.", "A draw is enough unless")
	if advice := cedar.text(".advice"); !strings.Contains(advice, "Elm") || !strings.Contains(advice, "Ash") {
		t.Errorf("the advice leaves out a game that matters: %s", advice)
	}

	fan := desk.open(locale.Thai, laptop)
	fan.visit(public + "/events/2/outlook")
	fan.click("Elm")
	fan.click(fan.say("prospects.witness", "place", 1))
	fan.see(fan.say("whatif.supposed", "count", 3))
	if first := fan.texts(".standings .entry:has(.badge) .name"); len(first) != 1 || first[0] != "Elm" {
		t.Errorf("Elm's witness makes %v champion", first)
	}
	fan.click(fan.say("whatif.clear"))
	fan.click("½–½", "Maple")
	fan.click("1–0", "Elm")
	fan.miss(fan.say("outlook.verdict.champion"))
	shared := fan.value(fan.say("whatif.link"))
	fan.visit(strings.TrimPrefix(shared, fan.url("")))
	fan.see(fan.say("whatif.supposed", "count", 2))

	// The real game of Ash and Larch is drawn, and both open pages follow.
	desk.visit(tournament + "/events/2/results")
	desk.focusedRow()
	desk.keys(kb.ArrowDown + kb.ArrowDown + "5")
	desk.click("Save the results")
	cedar.see("A win or a draw is enough.")
	fan.see(fan.say("outlook.verdict.champion"))
	fan.wantTexts(".standings .entry:has(.badge) .name", "Cedar")
}

func TestAScoreIsSupposedByHand(t *testing.T) {
	t.Parallel()
	b := startHall(t, "--demo").open(locale.Thai, phone)
	b.visit("/")
	b.click("League")
	b.click(b.texts(".tile h2")[0])
	b.click(b.say("public.tab.outlook"))
	b.click(b.texts(".ranges .name")[5])
	b.click(b.say("public.tab.what-if"))
	score := b.say("whatif.score", "match", strings.Join(b.texts(".supposition > p > span")[:2], " – "))
	b.fill(score, "nine")
	b.click(b.say("whatif.see_table"))
	if fault := b.text(".supposition .field-faults"); !strings.Contains(fault, "nine") || len(b.texts(".standings")) == 0 {
		t.Errorf("a score that cannot be read gives %q", fault)
	}
	b.fill(score, "0-77")
	b.click(b.say("whatif.see_table"))
	b.wantTexts(".endings [aria-current]", b.say("whatif.away"))

	// A choice for another match takes a typed score along.
	b.fill(score, "5-5")
	b.click(b.say("whatif.home"), b.texts(".supposition > p > span")[2:4]...)
	b.wantTexts(".endings [aria-current]", b.say("whatif.draw"), b.say("whatif.home"))

	b.fill(score, "2-0")
	b.keys(kb.Enter)
	b.wantTexts(".endings [aria-current]", b.say("whatif.home"), b.say("whatif.home"))
}

func TestTheLineOfTheDrawReachesThePlayers(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample Cup", "Open", "chess")
	b.paste("Alder\nBirch\nCedar\nElm\nFir\nGorse\nHazel\nIvy\n", 8)
	b.click("Make the draw")
	b.click("2 groups of 4, knockout of 4")
	if through := b.value("Places that go through"); through != "2" {
		t.Errorf("the advice lets %q go through", through)
	}
	b.click("Publish the draw")
	b.visit("/t" + strings.TrimPrefix(event, "/desk") + "/standings")
	b.see("The top 2 of each group go through.")
	b.click("Cedar")
	b.see("What Cedar needs to finish in the top 2")
}
