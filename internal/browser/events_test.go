package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

func TestTwentySevenPairsFromPasteToChampion(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.Thai, laptop, "แบดมินตันตัวอย่าง", "ชายคู่ มือ N", "2x21")
	list := "ชื่อ\tชื่อคู่\tสโมสร\tมือวาง\tเบอร์โทร\n"
	for i := 1; i <= 27; i++ {
		list += fmt.Sprintf("ตัวอย่าง %02d\tคู่ %02[1]d\tชมรม %d\t%s\t08100000%02[1]d\n", i, i%5+1, map[int]string{1: "1", 2: "2"}[i])
	}
	b.paste(list, 27)
	b.click(b.say("progress.draw"))
	b.see(b.say("advice.groups", "groups", 7, "size", "3-4", "bracket", 14))
	b.click(b.say("planner.publish"))

	// The lower number wins, but in the last group every match ends level.
	level := b.text(".drawn-lists > :last-child")
	byNumber := func(home, away string) string {
		if home < away {
			return "21 9 21 9"
		}
		return "9 21 9 21"
	}
	b.click(b.say("progress.results"))
	b.playRounds(3, func(home, away string) string {
		if strings.Contains(plain(level), plain(home)) {
			return "21 9 9 21"
		}
		return byNumber(home, away)
	})

	b.click(b.say("progress.next_stage"))
	b.see(b.say("planner.play_it_off"))
	b.miss(b.say("planner.publish"))
	b.click(b.say("planner.settle"))
	b.click(b.say("facts.draw"))
	b.click(b.say("progress.next_stage"))
	b.see(b.say("sequel.best_thirds", "count", 16, "best", 2))
	b.click(b.say("planner.publish"))

	b.click(b.say("progress.results"))
	b.playRounds(4, byNumber)
	b.click("แบดมินตันตัวอย่าง")
	b.see(b.say("draw.champion", "name", "ตัวอย่าง 01 / คู่ 01"))
	b.agreesWithCommandLine(event)
	if places := b.places(); len(places) != 27 {
		t.Errorf("the final places are %q", places)
	}
}

func TestAVarmaDrawAndAPlayOff(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample Masters", "Masters", "chess")
	b.paste("name,federation,rating\nAsh,THA,2300\nBirch,THA,2250\nCedar,LAO,2200\nElm,LAO,2150\nFir,MAS,2100\nOak,SGP,2050", 6)
	b.click("Make the draw")
	b.choose("order", "Varma")
	b.see("The draw, turn by turn", "1. LAO", "2. THA")
	b.screenshot("Varma")
	b.click("Publish the draw")
	b.see("Varma: no clubmates in the last rounds")

	// Ash and Birch draw with each other and beat the rest, so no tie-break parts them.
	var met []string
	byAlphabet := func(white, black string) string {
		if white < black {
			return "1"
		}
		return "0"
	}
	b.click("Enter results")
	b.playRounds(5, func(white, black string) string {
		met = append(met, min(white, black)+max(white, black))
		if met[len(met)-1] == "AshBirch" {
			return "5"
		}
		return byAlphabet(white, black)
	})
	if late := met[2*3:]; slices.Contains(late, "AshBirch") || slices.Contains(late, "CedarElm") {
		t.Errorf("compatriots meet in the last three rounds: %q", late)
	}

	b.click("Draw the next stage")
	b.see("Play-off for first place Suggested")
	b.click("Publish the draw")
	b.click("Enter results")
	b.playRounds(2, func(white, black string) string { return byAlphabet(black, white) })
	b.see("Champion: Birch")
	b.agreesWithCommandLine(event)
	b.visit(event + "/standings?stage=1")
	b.wantPlaces("1 Birch 4.5, 2 Ash 4.5, 3 Cedar 3, 4 Elm 2, 5 Fir 1, 6 Oak 0")
}
