package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

const twelveTrees = "Ash\nBirch\nCedar\nElm\nFir\nHazel\nLarch\nMaple\nOak\nPine\nTeak\nYew"

// firstNameWins gives each match of a page of results to the side that is first in the alphabet.
func (b *tab) firstNameWins(page string) {
	b.t.Helper()
	b.visit(page)
	homes, aways := b.texts(".result-home"), b.texts(".result-away")
	var results []string
	for i := range homes {
		results = append(results, min(homes[i], aways[i])+" "+max(homes[i], aways[i]))
	}
	b.score(page, results...)
}

// publicPath returns the tournament's, given the desk's path of an event.
func publicPath(event string) string { return "/t/" + strings.Split(event, "/")[2] }

func TestAnUpperAndALowerBracketEachHaveAWinner(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.Thai, phone, "Sample Cup", "Singles", "bwf-21")
	b.paste(twelveTrees, 12)
	b.visit(event + "/draw")
	b.miss(b.say("advice.two_brackets", "groups", 3), b.say("planner.option.brackets"))
	b.click(b.say("planner.publish"))
	b.firstNameWins(event + "/results?round=all")

	upper, lower := b.language.Word(knockout.BracketName(1)), b.language.Word(knockout.BracketName(2))
	b.visit(event + "/draw/next")
	b.click(b.say("sequel.two_brackets", "lower", 6))
	b.click(b.say("planner.option.third-place"))
	b.caughtUp()
	b.see("C-3RD")
	b.screenshot("preview")
	b.click(b.say("planner.publish"))
	public := publicPath(event)
	b.visit(public + "/events/1/standings")
	b.see(b.say("view.goes_to_upper"))
	for round := 1; round <= 8; round++ { // each bracket has four
		b.firstNameWins(fmt.Sprint(event, "/results?stage=2&round=", round))
	}

	b.visit(public + "/events/1/bracket")
	winners := b.texts(".champion")
	if len(winners) != 2 || !strings.Contains(winners[0], "Ash") || !strings.Contains(winners[1], b.say("knockout.winner_of", "bracket", lower)) {
		t.Errorf("the winners are %q", winners)
	}
	b.screenshot("bracket")
	b.visit(public + "/events/1/standings")
	b.see(b.say("knockout.in_bracket", "bracket", lower, "what", b.say("knockout.won_third")))
	b.screenshot("places")

	b.visit(strings.Split(event, "/events/")[0] + "/paper/bracket")
	b.see(upper, lower, "C-3RD")
	if pages := b.print("brackets"); pages != "--" {
		t.Errorf("the brackets take the pages %q", pages)
	}
	tv := b.open(locale.English, television)
	tv.visit(public + "/tv?seconds=3")
	tv.see("Lower bracket winner")
	tv.screenshot("lower")
}

func TestSeedsEnterAfterAQualifyingDraw(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample Cup", "Singles", "bwf-21")
	b.paste(strings.NewReplacer("Ash", "Ash [1]", "Birch", "Birch [2]").Replace(twelveTrees), 12)
	b.visit(event + "/draw/next?system=knockout")
	b.click(b.say("planner.more"))
	b.choose("direct", "2")
	b.see("say how many qualify")
	b.choose("qualifiers", "2")
	if direct := strings.Join(b.texts(".direct-entries .name"), " "); direct != "Ash Birch" {
		t.Errorf("%s enter directly", direct)
	}
	b.screenshot("preview")
	b.click(b.say("planner.publish"))

	b.click(b.say("planner.look_ahead"))
	b.see("Winner of Q1", "Winner of Q2")
	b.click(b.say("outline.keep"))
	b.screenshot("outline")
	b.visit(strings.Split(event, "/events/")[0] + "/paper/bracket")
	if pages := b.print("qualifying"); pages != "-" {
		t.Errorf("the qualifying takes the pages %q", pages)
	}
	b.visit(strings.Split(event, "/events/")[0] + "/paper/bracket?stage=2")
	b.see("Ash", "Winner of Q1")
	for round := 1; round <= 3; round++ {
		b.firstNameWins(fmt.Sprint(event, "/results?stage=1&round=", round))
	}

	public := publicPath(event)
	visitor := b.open(locale.Thai, phone)
	visitor.visit(public + "/events/1/bracket?stage=1")
	visitor.see(visitor.say("knockout.last_qualifying"), visitor.say("knockout.direct_entries"))
	visitor.miss(visitor.say("view.champion"))
	visitor.screenshot("qualifying")
	tv := b.open(locale.English, television)
	tv.visit(public + "/tv?seconds=3")
	tv.see("Final qualifying round")
	tv.screenshot("qualifying-tv")

	b.visit(event + "/draw")
	b.click(b.say("progress.next_stage"))
	b.click(b.say("planner.publish"))
	for round := 1; round <= 2; round++ {
		b.firstNameWins(fmt.Sprint(event, "/results?stage=2&round=", round))
	}
	b.visit(public + "/events/1/standings")
	b.see("Lost in the final qualifying round")
	if first := b.texts("tbody tr")[0]; !strings.Contains(first, "Ash") {
		t.Errorf("the first row is %q", first)
	}
	b.screenshot("places")
}
