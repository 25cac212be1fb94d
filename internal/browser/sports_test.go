package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/sport"
)

// ringOfThree draws and publishes a round robin under the rulebook of a sport that has no card.
func ringOfThree(t *testing.T, language *locale.Language, s screen, name string) (b *tab, desk, event, public string) {
	t.Helper()
	b, event = organise(t, language, s, "Sample Sports Day", "Open", "bwf-21")
	desk, _, _ = strings.Cut(event, "/events/")
	played, err := sport.Named(name)
	must(t, err)
	b.visit(event + "/settings")
	b.click(b.say("preset.name.another"))
	b.fill(b.say("rules_page.rulebook"), b.say(played.Traits().Code(sport.Title))+" · ")
	b.click(b.say("organise.save"))
	b.see(b.say("organise.saved"))
	b.visit(event + "/entries")
	b.paste("Anan\nBoon\nChai", 3)
	b.visit(event + "/draw/next?system=round-robin&cycles=1")
	b.click(b.say("planner.publish"))
	return b, desk, event, "/t" + strings.TrimPrefix(event, "/desk")
}

// playRing has Anan beat Boon, Boon beat Chai and Chai beat Anan. Each winner has
// its result as the home side and as the away side.
func (b *tab) playRing(event string, results map[string][2]string) {
	b.t.Helper()
	beats := map[string]string{"Anan": "Boon", "Boon": "Chai", "Chai": "Anan"}
	for round := range 3 {
		b.visit(event + "/results?round=" + string(rune('1'+round)))
		b.playRounds(1, func(home, away string) string {
			if beats[home] == away {
				return results[home][0]
			}
			return results[away][1]
		})
	}
}

func TestTableTennisInItsOwnWords(t *testing.T) {
	t.Parallel()
	for language, screen := range map[*locale.Language]screen{locale.English: laptop, locale.Thai: phone} {
		b, desk, event, public := ringOfThree(t, language, screen, "table-tennis")
		b.visit(desk + "/courts/settings")
		if got := b.value(b.say("schedule.minutes")); got != "25" {
			t.Errorf("a match is planned to take %s minutes", got)
		}
		b.click(language.PlayedOn("table").Say("calling.form.save"))
		b.see(b.say("view.court.table", "name", 1))
		b.miss(b.say("paper.court.court"))

		b.playRing(event, map[string][2]string{"Anan": {"9 -8 5 12", "-9 8 -5 -12"}, "Boon": {"3 3 -9 3", "-3 -3 9 -3"}, "Chai": {"9 9 -9 9", "-9 -9 9 -9"}})
		b.visit(public + "/standings")
		b.wantTexts(".standings .entry .name", "Boon", "Anan", "Chai")
		b.click("Boon")
		b.click(b.say("public.why"))
		b.see("4:4 = 1.000", b.say("criterion.PR.name"))
	}
}

func TestVolleyballSharesThePointsOfFiveSets(t *testing.T) {
	t.Parallel()
	b, _, event, public := ringOfThree(t, locale.English, laptop, "volleyball")
	b.visit(event + "/results")
	b.focusedRow()
	const slip = "25 20 20 25 25 20 20 25 25 19"
	b.keys(slip)
	b.see("Set 5 cannot reach 25-19")
	b.keys(strings.Repeat(kb.Backspace, len(slip)))
	b.playRing(event, map[string][2]string{
		"Anan": {"20 20 20", "-20 -20 -20"}, "Boon": {"3:2 (20, -20, 20, -20, 9)", "2:3 (-20, 20, -20, 20, -9)"}, "Chai": {"20 -20 20 20", "-20 20 -20 -20"},
	})
	b.visit(public + "/standings")
	b.wantTexts(".standings .entry .name", "Chai", "Anan", "Boon")
	b.see("Sets", "Ratio", "1.333")
	b.visit(public + "/about")
	b.see("Matches won", "after a deciding set, 2 and 1")
}

func TestTennisShowsItsTieBreaks(t *testing.T) {
	t.Parallel()
	b, _, event, public := ringOfThree(t, locale.English, phone, "tennis")
	b.playRing(event, map[string][2]string{
		"Anan": {"7-6(5) 7-6(12)", "6-7(5) 6-7(12)"}, "Boon": {"6-4 3-6 [10-7]", "4-6 6-3 [7-10]"}, "Chai": {"6 4 4 6 6 1", "4 6 6 4 1 6"},
	})
	b.visit(public + "/matches")
	if got := strings.Join(b.texts(".score sup"), " "); got != "5 12" {
		t.Errorf("the tie-breaks are shown as %q", got)
	}
	b.visit(public + "/standings")
	b.wantTexts(".standings .entry .name", "Anan", "Chai", "Boon")
}
