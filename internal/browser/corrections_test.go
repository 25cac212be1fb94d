package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

// score types results into the rows of a stage's page, each as "winner loser", and saves them.
func (b *tab) score(page string, results ...string) {
	b.t.Helper()
	b.visit(page)
	homes, aways := b.texts(".result-home"), b.texts(".result-away")
	for _, result := range results {
		winner, loser, _ := strings.Cut(result, " ")
		for i := range homes {
			text := map[[2]string]string{{winner, loser}: "21-5 21-5", {loser, winner}: "5-21 5-21"}[[2]string{homes[i], aways[i]}]
			if text != "" {
				b.fill(b.say("tournament.match", "id", "", "home", homes[i], "away", aways[i]), text)
			}
		}
	}
	b.click(b.say("results.save"))
}

// groupsAndSemiFinals plays two groups of three, in the order in which each is returned,
// and draws the knockout.
func groupsAndSemiFinals(t *testing.T, language *locale.Language, s screen) (b *tab, event string, one, two []string) {
	b, event = organise(t, language, s, "Sample Cup", "Singles", "bwf-21")
	b.paste("Ash\nBirch\nCedar\nElm\nFir\nHazel", 6)
	b.visit(event + "/draw")
	names := b.texts(".drawn-list li")
	b.click(b.say("planner.publish"))
	var results []string
	for group := range slices.Chunk(names, 3) {
		results = append(results, group[0]+" "+group[1], group[0]+" "+group[2], group[1]+" "+group[2])
	}
	b.score(event+"/results?round=all", results...)
	b.visit(event + "/draw/next")
	b.click(b.say("planner.publish"))
	return b, event, names[:3], names[3:]
}

func TestAnotherQualifierTakesThePlaceAndOtherResultsStay(t *testing.T) {
	t.Parallel()
	b, event, one, two := groupsAndSemiFinals(t, locale.English, laptop)
	b.score(event+"/results?stage=2&round=1", one[0]+" "+two[1])

	b.score(event+"/results?stage=1&round=all", one[2]+" "+one[1])
	b.see(b.say("tournament.takes_seat", "name", one[1], "other", one[2], "stage", 2))
	b.miss(b.say("confirm.keep_played"))
	b.click(b.say("confirm.yes"))
	b.back()
	b.see(b.say("results.won", "name", one[2]))

	b.visit(event + "/results?stage=2&round=1")
	b.see(one[2], b.say("results.won", "name", one[0]))
	b.miss(one[1])
}

func TestAWrongChampionIsMendedOrMarked(t *testing.T) {
	t.Parallel()
	for language, s := range map[*locale.Language]screen{locale.English: laptop, locale.Thai: phone} {
		b, event, one, two := groupsAndSemiFinals(t, language, s)
		b.score(event+"/results?stage=2&round=1", one[0]+" "+two[1], two[0]+" "+one[1])
		b.score(event+"/results?stage=2&round=2", one[0]+" "+two[0])
		champion := b.say("draw.champion", "name", one[0])
		_, kept, _ := strings.Cut(b.say("draw.seat_kept", "stage", 2, "name", one[0], "other", one[1]), ": ")

		b.score(event+"/results?stage=1&round=all", one[1]+" "+one[0])
		b.screenshot("correction")
		b.click(b.say("confirm.keep_played"))
		visitor := b.open(language, s)
		visitor.visit("/t" + strings.TrimPrefix(event, "/desk"))
		visitor.see(kept)
		visitor.screenshot("kept-in-public")
		visitor.click(one[0])
		visitor.see(kept)

		b.visit(event + "/draw")
		b.see(kept, champion)
		b.screenshot("kept")
		b.click(b.say("planner.carry_through"))
		b.click(b.say("confirm.yes"))
		b.miss(kept, champion)

		b.visit(strings.TrimSuffix(event, "events/1") + "history")
		b.screenshot("history")
		b.click(b.say("undo.button"))
		b.screenshot("undo")
		b.click(b.say("undo.yes"))
		b.visit(event + "/draw")
		b.see(kept, champion)
	}
}

func TestAWalkoverThatStrikesResultsOutSaysSoAsItIsTyped(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample Cup", "Singles", "bwf-21")
	b.paste("Ash\nBirch\nCedar\nElm", 4)
	b.visit(event + "/draw")
	b.click(b.say("planner.publish"))
	b.visit(event + "/results?round=all")
	homes, aways := b.texts(".result-home"), b.texts(".result-away")
	b.fill(b.say("tournament.match", "id", "", "home", homes[0], "away", aways[0]), "walkover:home")
	b.see(b.say("results.strikes", "names", homes[0]))
	b.click(b.say("results.save"))

	b.visit("/t" + strings.TrimPrefix(event, "/desk") + "/matches")
	b.see(b.say("view.struck"))
}
