package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

// playRounds types the rounds of a stage from the first that is open, by the
// keyboard alone. The result of each match is a function of its two names.
func (b *tab) playRounds(rounds int, result func(home, away string) string) {
	b.t.Helper()
	for round := range rounds {
		if round > 0 {
			b.keys("\r") // the link to the next round has the focus
		}
		b.focusedRow()
		const row = ".result-row[data-match] "
		homes, aways, keys := b.texts(row+".result-home"), b.texts(row+".result-away"), ""
		for i := range homes {
			keys += result(homes[i], aways[i]) + "\r"
		}
		b.keys(keys)
		b.see(b.say("results.saved", "count", len(homes)))
	}
}

func (b *tab) deduct(name, points, reason string) {
	b.t.Helper()
	b.click(b.say("adjust.open"))
	b.fill(b.say("adjust.entry"), name)
	b.fill(b.say("adjust.points"), points)
	b.fill(b.say("adjust.reason"), reason)
	b.click(b.say("adjust.save"))
}

func (b *tab) wantPlaces(want string) {
	b.t.Helper()
	if got := strings.Join(b.places(), ", "); got != want {
		b.t.Errorf("the table has\n%s, not\n%s", got, want)
	}
}

func TestAShootOutOnANumberPadAndLotsWithoutCards(t *testing.T) {
	t.Parallel()
	for language, screen := range map[*locale.Language]screen{locale.English: laptop, locale.Thai: phone} {
		b, event := organise(t, language, screen, "Sample Cup", "Group", "premier-league")
		b.visit(event + "/settings")
		b.click(b.say("rules_page.more"))
		b.fill(b.say("rules_page.tiebreaks"), "CARDS")
		b.click(b.say("organise.save"))
		b.visit(event + "/entries")
		b.paste("Ashford\nBirchford", 2)
		b.visit(event + "/draw/next?system=round-robin&cycles=1")
		b.click(b.say("planner.publish"))

		b.visit(event + "/results")
		b.focusedRow()
		saveStands := func() float64 {
			return evaluate[float64](b, `document.querySelector(".save-bar button").getBoundingClientRect().top`)
		}
		before := saveStands()
		b.keys("1.1.4")
		if !eventually(func() bool { return len(b.texts(".result-row .field-faults")) == 1 }) || saveStands() != before {
			t.Errorf("with a fault in a row, Save went from %v to %v", before, saveStands())
		}
		b.keys(".3")
		b.see("1-1 (4-3")
		b.click(b.say("results.save"))
		b.see(b.say("results.saved", "count", 1))

		b.visit(event + "/standings")
		b.click(b.say("facts.draw_instead"))
		b.see(b.say("facts.drawn"))
		b.miss(b.say("facts.tie", "rank", 1))
	}
}

func TestALeagueWithADeductionAndASplit(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample League", "Division 1", "premier-league")
	b.click("Settings")
	b.click("Another sport or rulebook")
	b.fill("Rulebook", "Austrian Bundesliga")
	b.click("Points, tie-breaks")
	b.fill("Other settings", "split = 3")
	b.click("Save")
	b.click("Results")
	b.see("There are no matches yet")
	b.click("Entries")
	b.paste("Ashford\nBirchford\nCedarford\nDaleford\nElmford\nFirford", 6)
	b.click("Make the draw")
	b.click("Round robin")
	b.choose("cycles", "1")
	b.click("Publish the draw")

	// The club that comes first in the alphabet always wins.
	byAlphabet := func(home, away string) string { return fmt.Sprint('G'-home[0], " ", 'G'-away[0]) }
	b.click("Results", "Standings")
	b.playRounds(5, byAlphabet)
	b.see(b.say("progress.stage_over"))
	b.click(b.say("progress.standings"))
	b.wantPlaces("1 Ashford 15, 2 Birchford 12, 3 Cedarford 9, 4 Daleford 6, 5 Elmford 3, 6 Firford 0")

	b.deduct("Cedarford", "-4", "an ineligible player")
	b.see("Give a number above 0")
	b.fill("How many points", "4")
	b.click("Change the points")
	b.see("Points deducted from Cedarford: 4 (an ineligible player).")
	b.wantPlaces("1 Ashford 15, 2 Birchford 12, 3 Daleford 6, 4 Cedarford 5, 5 Elmford 3, 6 Firford 0")

	b.click(b.say("progress.next_stage"))
	b.see("Split: the upper 3 and the lower 3")
	b.choose("cycles", "1")
	b.click("Publish the draw")
	b.click("Results", "Standings")
	b.playRounds(3, byAlphabet)
	b.click(b.say("progress.standings"))
	const final = "1 Ashford 13, 2 Birchford 9, 3 Daleford 3, 4 Cedarford 8, 5 Elmford 4, 6 Firford 0"
	b.wantPlaces(final)

	// Without the deduction another club would have been in the upper half.
	b.click("Undo")
	b.see(b.say("confirm.title"), "Cedarford takes the place of Daleford in stage 2")
	b.click("Leave it as it was")
	b.wantPlaces(final)

	// After the split a deduction counts in full.
	b.deduct("Birchford", "1", "a late kick-off")
	b.wantPlaces(strings.Replace(final, "Birchford 9", "Birchford 8", 1))

	b.visit(event + "/results?q=ashford+firford")
	b.fill("Ashford", "0 0")
	b.keys("\r")
	b.see("The points of Ashford in stage 2 go from 13 to 12.")
	b.click("Confirm and save")
	b.agreesWithCommandLine(event)
	b.wantPlaces("1 Ashford 12, 2 Birchford 8, 3 Daleford 3, 4 Cedarford 8, 5 Elmford 4, 6 Firford 0")
}
