package browser

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

// Ash leads Birch by half a point. If Ash draws and Birch wins, Sonneborn-Berger
// as it stands favours Ash, but a win by Cedar turns it.
func TestAdviceFollowsTheLastRound(t *testing.T) {
	desk, event := organise(t, locale.English, laptop, "Sample Cup", "Reserves", "chess")
	tournament, _, _ := strings.Cut(event, "/events/")
	sheet, err := filepath.Abs("testdata/last-round.csv")
	must(t, err)
	desk.visit(tournament + "/files")
	desk.attach(desk.say("import.file"), sheet)
	desk.click(desk.say("import.preview"))
	desk.click(desk.say("import.take", "count", 1))
	desk.visit(tournament)
	desk.click(desk.say("organise.publish"))
	public := "/t" + strings.TrimPrefix(tournament, "/desk")

	ash := desk.open(locale.English, phone)
	ash.visit(public + "/events/2/standings")
	ash.click("Ash")
	ash.see("What do I need?", "A win is enough.", "A draw is enough unless")
	if advice := ash.text(".advice"); !strings.Contains(advice, "Birch") || !strings.Contains(advice, "Maple") {
		t.Errorf("the advice leaves out a game that matters: %s", advice)
	}

	fan := desk.open(locale.Thai, laptop)
	fan.visit(public + "/events/2/outlook")
	fan.click("Birch")
	fan.click(fan.say("prospects.witness", "place", 1))
	fan.see(fan.say("whatif.supposed", "count", 3))
	if first := fan.texts(".standings .entry:has(.badge) .name"); len(first) != 1 || first[0] != "Birch" {
		t.Errorf("Birch's witness makes %v champion", first)
	}
	fan.click(fan.say("whatif.clear"))
	fan.click("½–½", "Larch")
	fan.click("0–1", "Birch")
	fan.miss(fan.say("outlook.verdict.champion"))
	shared := fan.value(fan.say("whatif.link"))
	if shared != fan.url(fan.path()) {
		t.Errorf("the link to %s is %s", fan.path(), shared)
	}

	// The real game of Cedar and Maple is drawn, and both open pages follow.
	desk.visit(tournament + "/events/2/results")
	desk.focusedRow()
	desk.keys("5")
	desk.click("Save the results")
	ash.see("A win or a draw is enough.")
	fan.see(fan.say("outlook.verdict.champion"))
	fan.wantTexts(".standings .entry:has(.badge) .name", "Ash")
}

func TestAScoreIsSupposedByHand(t *testing.T) {
	b := startHall(t, "--demo").open(locale.Thai, phone)
	b.visit("/")
	b.click("League")
	b.click(b.texts(".tile h2")[0])
	b.click(b.say("public.tab.outlook"))
	b.click(b.texts(".ranges .name")[5])
	b.click(b.say("public.tab.what-if"))
	b.click(b.say("whatif.home"))
	score := b.say("whatif.score", "match", strings.Join(b.texts(".supposition > p > span")[:2], " – "))
	b.fill(score, "nine")
	b.click(b.say("whatif.apply"))
	if fault := b.text(".supposition .field-faults"); !strings.Contains(fault, "nine") || len(b.texts(".standings")) == 0 {
		t.Errorf("a score that cannot be read gives %q", fault)
	}
	b.fill(score, "0-77")
	b.click(b.say("whatif.apply"))
	b.wantTexts(".endings [aria-current]", b.say("whatif.away"))
}
