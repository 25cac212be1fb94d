package tournament

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

// second checks the second stage's matches, written as "A>B C-D E-?": a result, an open match, a side to come.
func (x *table) second(want string) {
	x.Helper()
	var got []string
	for _, m := range x.e().MatchesOf(2) {
		if m.IsBye() {
			continue
		}
		names := x.e().sideNames(m.Sides)
		winner, decided := m.Result.Winner()
		if decided {
			got = append(got, names[winner]+">"+names[winner.Other()])
		} else {
			slices.Sort(names[:])
			got = append(got, names[0]+"-"+names[1])
		}
	}
	slices.Sort(got)
	if all := strings.Join(got, " "); all != strings.Join(slices.Sorted(strings.FieldsSeq(want)), " ") {
		x.Fatalf("stage 2 is %q, not %q", all, want)
	}
}

// asks checks that a command's question has some sentences, and whether it offers to keep something.
func (x *table) asks(c Command, offersKeep bool, sentences ...string) {
	x.Helper()
	decision, err := x.Decide(c)
	if err != nil {
		x.Fatalf("%+v: %v", c, err)
	}
	text := inWords(decision.Effect.Changes)
	if slices.ContainsFunc(sentences, func(s string) bool { return !strings.Contains(text, s) }) || decision.Effect.Keep.IsZero() == offersKeep {
		x.Fatalf("the question is %q, with the offer %v; want %q", text, decision.Effect.Keep, sentences)
	}
}

// recorded checks that the history of the last change has some words.
func (x *table) recorded(words string) {
	x.Helper()
	var lines []string
	for _, fact := range x.last.Facts {
		lines = append(lines, locale.English.Word(x.Describe(fact)))
	}
	if !strings.Contains(strings.Join(lines, "\n"), words) {
		x.Fatalf("the history has %q, without %q", lines, words)
	}
}

func inWords(faults fault.List) string {
	var lines []string
	for _, f := range faults {
		lines = append(lines, locale.English.OnPage().Word(f.Phrase))
	}
	return strings.Join(lines, "\n")
}

func (x *table) says(want string) {
	x.Helper()
	if got := inWords(stages.Review(x.e().Event, &x.e().Rules.Book)); !strings.Contains(got, want) || want == "" && got != "" {
		x.Fatalf("the pages say %q, not %q", got, want)
	}
}

// in gives the command by which a beats b in a stage or, with no score, by which their match is cleared.
func (x *table) in(stage int, a, b, score string) SetResults {
	x.Helper()
	for _, m := range x.e().MatchesOf(stage) {
		names := x.e().sideNames(m.Sides)
		if names == [2]string{b, a} && score != "" {
			score = score[2:] + "-" + score[:1]
		} else if names != [2]string{a, b} && names != [2]string{b, a} {
			continue
		}
		return SetResults{Event: 1, Results: []NewResult{{m.Number, score, x.e().Revision(m.Number).Result}}}
	}
	x.Fatalf("%s and %s do not meet in stage %d", a, b, stage)
	return SetResults{}
}

// playByName lets the earlier name win every open match.
func (x *table) playByName() {
	x.Helper()
	for {
		at := slices.IndexFunc(x.e().Matches, func(m event.Match) bool { return m.IsOpen() && !slices.Contains(m.Sides[:], event.Nobody) })
		if at < 0 {
			return
		}
		m := x.e().Matches[at]
		names := x.e().sideNames(m.Sides)
		x.do(x.in(m.Stage, min(names[0], names[1]), max(names[0], names[1]), "1-0"))
	}
}

// inGroups plays groups such as "ADE", whose entries get their names after the lots.
func inGroups(t failer, groups ...string) *table {
	x := open(t, "uefa", sampleNames(len(strings.Join(groups, "")))...)
	x.draw(system.Plan{System: "groups", Options: system.Options{"groups": len(groups)}})
	for i, group := range x.e().Groups(1) {
		for j, id := range group.Entries {
			x.do(ChangePerson{event.Person{ID: x.e().Entry(id).People[0].ID, Name: groups[i][j : j+1]}})
		}
	}
	x.playByName()
	return x
}

var topTwo = system.Plan{System: "knockout", Options: system.Options{"advance": 2}}

func semiFinals(t failer) *table {
	x := inGroups(t, "ADE", "BCF")
	x.draw(topTwo)
	x.second("A-C B-D ?-?")
	return x
}

func TestAnotherQualifierTakesThePlace(t *testing.T) {
	x := semiFinals(t)
	x.do(x.in(2, "A", "C", "1-0"))
	correction := x.in(1, "E", "D", "1-0")
	x.asks(correction, false, "E takes the place of D in stage 2")
	x.confirm(correction)
	x.second("A>C B-E ?-A")
	x.says("")
}

func TestFirstAndSecondChangePlaces(t *testing.T) {
	x := semiFinals(t)
	x.playByName()
	correction := x.in(1, "D", "A", "1-0")
	x.asks(correction, true, "D takes the place of A", "A takes the place of D", "result of SF1", "result of SF2", "result of F,")
	x.confirm(correction)
	x.second("C-D A-B ?-?")
	x.says("")
}

func TestWhatWasPlayedCanBeKeptAndCarriedLater(t *testing.T) {
	x := semiFinals(t)
	x.playByName()
	x.confirm(Keeping{x.in(1, "E", "D", "1-0")})
	x.second("A>C B>D A>B")
	x.says("kept as played: D stays in stage 2, in the place that the table now gives to E")

	x.confirm(x.in(1, "A", "D", "3-0")) // which reaches nobody
	x.confirm(x.in(2, "B", "A", "1-0"))
	x.second("A>C B>D B>A")

	if !x.e().CanCarryThrough() {
		t.Fatal("there is nothing to carry through")
	}
	x.confirm(CarryThrough{1})
	x.second("A>C B-E ?-A")
	x.says("")
}

func TestAReversedWinnerReachesTheFinal(t *testing.T) {
	x := semiFinals(t)
	x.playByName()
	correction := x.in(2, "C", "A", "1-0")
	x.asks(correction, true, "C plays in match F (final) instead of A", "result of F,")

	x.confirm(Keeping{correction})
	x.second("C>A B>D A>B")
	x.says("kept as played: A played in match F (final), though the earlier results now send C there")
	x.recorded("Kept the later matches as they were played")
	outcome, _ := stages.Rank(x.e().Event, &x.e().Rules.Book, standings.Options{})
	if got := locale.English.Word(outcome.Reached[3]); got != "won in the semi-finals, but another played on" {
		t.Errorf("C %s", got)
	}
	x.confirm(x.in(2, "A", "C", "1-0"))
	x.says("")

	x.confirm(x.in(2, "C", "A", "1-0"))
	x.second("C>A B>D B-C")
}

func TestASeatWaitsForItsGroup(t *testing.T) {
	x := semiFinals(t)
	x.playByName()
	x.confirm(x.in(1, "D", "E", ""))
	x.second("A>C B>D A>B")
	x.says("stage 2 may still change for A and D")

	x.confirm(x.in(1, "E", "D", "1-0"))
	x.second("A>C B-E ?-A")
}

func TestASeatWaitsForATie(t *testing.T) {
	x := semiFinals(t)
	x.confirm(x.in(1, "D", "E", "0-0"))
	x.second("A-C B-D ?-?")
	x.says("stage 2 may still change for D")

	x.confirm(x.in(1, "A", "D", "2-0"))
	x.second("A-C B-E ?-?")
	x.says("")
}

func TestTheBestThirdComesFromAnotherGroup(t *testing.T) {
	x := inGroups(t, "AFG", "BEH", "CDI")
	x.do(x.in(1, "A", "F", "2-0"))
	x.do(x.in(1, "B", "E", "3-0")) // so D is the best second
	x.draw(system.Plan{System: "knockout", Options: system.Options{"advance": 1, "best": 1}})
	correction := x.in(1, "C", "D", "5-0")
	x.asks(correction, false, "F takes the place of D")
	x.confirm(correction)
	x.says("")
}

func TestALoserWhoGoesHomeCostsNobodyASeat(t *testing.T) {
	x := inGroups(t, "AFG", "BEH", "CI")
	x.do(x.in(1, "A", "F", "2-0"))
	x.do(x.in(1, "B", "E", "3-0"))
	x.do(x.in(1, "C", "I", "9-0"))
	x.draw(system.Plan{System: "knockout", Options: system.Options{"advance": 1, "best": 1}})
	for _, entry := range x.e().Entries {
		if entry.Name == "G" || entry.Name == "H" || entry.Name == "I" {
			x.confirm(Withdraw{Event: 1, Entry: entry.ID})
			x.says("")
		}
	}
}

func TestASplitExchangesOnlyThoseWhoCrossItsLine(t *testing.T) {
	x := open(t, "uefa", strings.Fields("A B C D E F")...)
	x.draw(roundRobin)
	x.playOut()
	x.draw(system.Plan{System: "split", Options: system.Options{"split": 3}})
	x.playOut()
	x.confirm(x.in(1, "B", "A", "1-0"))
	x.second("A>B A>C B>C D>E D>F E>F")
	x.confirm(x.in(1, "D", "C", "1-0"))
	x.second("A>B A-D B-D C-E C-F E>F")
}

func TestAStageWithoutSeatsOnRecordIsCarriedToo(t *testing.T) {
	x := semiFinals(t)
	copied := x.e().Fielded()
	copied.Name = "From a file"
	x.do(Import{Events: []*event.Event{copied}, Rules: rules("uefa")})
	correction := x.in(1, "E", "D", "1-0")
	correction.Event, correction.Results[0].Seen = 2, x.Version
	x.asks(correction, false, "E takes the place of D in stage 2")
}

func TestCardsAndDeductionsGoWithTheirStage(t *testing.T) {
	for keep, want := range map[bool]string{false: "0 0", true: "1 1"} {
		x := open(t, "uefa", "A", "B", "C")
		x.draw(roundRobin)
		cards := event.Whole(3)
		x.do(Adjust{Event: 1, Adjustment: event.Adjustment{Entry: 1, Points: -event.One, Reason: "late"}})
		x.do(SupplyFacts{Event: 1, Code: "CARDS", Values: []Supplied{{2, &cards}}})
		var command Command = TakeBack{1, 1}
		x.asks(command, true, "late", "One figure for cards")
		if keep {
			command = Keeping{command}
		}
		x.confirm(command)
		if got := fmt.Sprint(len(x.e().Adjustments), len(x.e().TieBreakValues)); got != want {
			t.Errorf("with keep %v, there are %s", keep, got)
		}
	}
}
