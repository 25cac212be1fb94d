package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

// winByAlphabet plays the round that is due. The name that comes first wins.
func (b *tab) winByAlphabet(event string) {
	b.t.Helper()
	b.visit(event + "/results")
	b.focusedRow()
	const row = ".result-row[data-match] "
	homes, aways, keys := b.texts(row+".result-home"), b.texts(row+".result-away"), ""
	for i, away := range aways {
		switch {
		case strings.Contains(strings.ToLower(away), "bye"), strings.Contains(away, "Withdrawn"):
			keys += "\r"
		case homes[i] < away:
			keys += "1\r"
		default:
			keys += "0\r"
		}
	}
	b.keys(keys)
}

func TestAFiveRoundSwissPassesTheChecker(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample Open", "Open", "chess")
	list := "name,rating\n"
	for i, name := range strings.Fields("Alder Birch Cedar Elm Fir Gorse Hazel Ivy Juniper Larch Maple Oak") {
		list += fmt.Sprintln(name+",", 2200-40*i)
	}
	b.paste(list, 12)
	b.click("Make the draw")
	b.click("Swiss, 5 rounds")
	b.choose("first-colour", "Black")
	b.see("Round 1 of 5", "Absences and byes")
	b.click("Publish the draw")

	between := map[int]func(){
		2: func() {
			b.click("Add a late entry")
			b.fill("Name", "Dogwood")
			b.fill("Rating", "2100")
			b.click(b.say("entry.add_one"))
			b.click("Draw")
			b.click("Pair round 2")
			b.see("Dogwood")
		},
		3: func() {
			b.fill("Who", "Cedar")
			b.fill("Counts as", "Half-point bye")
			b.click("Leave out of the round")
			b.see("Preview of round 3", "Round 3 · half-point bye")
		},
		4: func() {
			b.click("Withdraw somebody")
			b.click("Oak")
			b.click("Withdraw")
			b.click("Yes, withdraw")
			b.visit(event)
			b.see("Preview of round 4", "Withdrawn")
		},
		5: func() { // a change by hand that breaks a rule is published, and taken back
			b.click("Exchange two entries")
			b.fill("Let this entry", "Fir")
			b.fill("Change places with", "Birch")
			b.click("Exchange them")
			b.see("Exchanged by hand", "already")
			b.click("Publish round 5")
			b.see("this pairing breaks a rule")
			b.click("Confirm and save")
			b.click("Birch")
			b.see("This pairing was set by hand")
			b.click("Take back round 5")
			b.click("Take it back")
			b.click("Pair round 5")
		},
	}
	for round := 2; round <= 5; round++ {
		b.winByAlphabet(event)
		b.click(b.say("rounds.pair", "round", round))
		between[round]()
		b.click(b.say("rounds.publish", "round", round))
		b.see(b.say("rounds.published", "round", round))
	}
	b.winByAlphabet(event)
	b.see(b.say("draw.champion", "name", "Alder"))

	tournament, _, _ := strings.Cut(event, "/events/")
	b.visit(tournament + "/files")
	report := b.download("TRF", "open.trf", "Open")
	if verdict := b.drawhall("pair", report, "--check"); strings.Count(verdict, "is as the rules give it") != 5 {
		t.Errorf("the checker says:\n%s", verdict)
	}
	b.visit(tournament + "/paper/pairings?round=3&by=name")
	b.see("Cedar", "Half-point bye")

	visitor, public := b.open(locale.Thai, phone), strings.Replace(event, "/desk/", "/t/", 1)
	visitor.visit(public + "/pairings?round=3")
	visitor.click(visitor.say("pairings.by_name"))
	visitor.click("Dogwood")
	visitor.see(visitor.say("pairing.why", "name", "Dogwood", "round", 3))
	if reasons := visitor.texts(".pairing-reasons li"); len(reasons) < 3 {
		t.Errorf("the reasons are %q", reasons)
	}
	b.agreesWithCommandLine(event)
}

func TestAMcMahonIsSuggestedForGrades(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.Thai, laptop, "หมากล้อมตัวอย่าง", "ทั่วไป", "go")
	b.paste("name,grade\nAlder,4d\nBirch,3d\nCedar,2d\nElm,2d\nFir,1d\nGorse,2k\nHazel,5k\nIvy,12k", 8)
	b.click(b.say("progress.draw"))
	b.choose("bar", "1d")
	b.see(b.say("pairings.handicap", "stones", 6))
	b.click(b.say("planner.publish"))
	b.winByAlphabet(event)
	b.click(b.say("rounds.pair", "round", 2))
	b.click("Ivy")
	b.see(b.say("pairing.why", "name", "Ivy", "round", 2))
	b.click(b.say("rounds.publish", "round", 2))
	b.agreesWithCommandLine(event)
}

func TestAnOddFieldPlaysWithABye(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample Open", "Open", "chess")
	b.paste("Alder\nBirch\nCedar\nElm\nFir\nGorse\nHazel\nIvy\nJuniper\nLarch\nMaple\n", 11)
	b.click("Make the draw")
	b.click("Swiss, 5 rounds")
	b.click("Publish the draw")
	public := "/t" + strings.TrimPrefix(event, "/desk")
	tournament, _, _ := strings.Cut(public, "/events/")
	b.visit(tournament)
	b.miss("Leading")
	b.visit(tournament + "/people/11")
	b.see("Round 1 · Bye")

	b.winByAlphabet(event)
	b.visit(tournament)
	b.see("Leading")
}
