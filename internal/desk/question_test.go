package desk

import (
	"testing"

	"github.com/drawhall/drawhall/internal/tournament"
)

func TestATakeoverAndTheOldPadsLastTaps(t *testing.T) {
	h := toThree(t)
	old, refused, next := h.pad(1), h.pad(1), h.pad(1)
	old.tap("start h").send("scoring")
	old.tap("h h confirm") // out of touch

	refused.send("asking")
	refused.decline(0)
	refused.send("aside declined")
	next.send("asking")
	h.wantQuestions("asking 0")
	next.accept(false)
	h.wantQuestions()
	if s := next.send("scoring"); s.Match().Score().String() != "1-0" {
		t.Fatalf("the new pad starts at %v", s.Match().Score())
	}
	next.tap("a").send("scoring")

	old.send("aside held")
	h.wantResult(1, "")
	old.decline(4)
	h.wantQuestions("aside declined 1")
	old.accept(false, tournament.Unconfirmed, "pads.replaces_pad")
	old.accept(true)
	h.wantResult(1, "3-0")
	next.tap("a").send("aside held")
	h.wantQuestions("aside held 1")
}

func TestTwoPadsStartAtOnce(t *testing.T) {
	h := toThree(t)
	first, second, asker := h.pad(1), h.pad(1), h.pad(1)
	first.tap("start serve").send("scoring")
	second.tap("start").send("aside held")
	h.wantQuestions()
	asker.send("asking")
	called := h.look(h.owner, h.id).Hall.Turn(firstMatch).Called
	first.tap("leave").send("left")
	if turn := h.look(h.owner, h.id).Hall.Turn(firstMatch); turn != (tournament.Turn{Court: "1", Called: called}) {
		t.Errorf("a match that is given back has the turn %v", turn)
	}
	asker.send("aside declined")
	h.pad(1).tap("start").send("scoring")
}

func TestTapsThatCrossATypedResult(t *testing.T) {
	h := toThree(t)
	p := h.pad(1)
	p.tap("start h").send("scoring")
	h.give(result(1, "1-3"))
	h.wantQuestions()
	p.tap("h").send("aside result")
	h.wantQuestions("aside result 1")
	if s, _ := h.Scoresheet(t.Context(), h.owner, h.id, 1, 1); s != nil {
		t.Error("a result is shown with rallies that did not make it")
	}
	p.accept(false, tournament.Unconfirmed, "pads.replaces_result", "tournament.leaves_match")
	h.wantResult(1, "1-3")
	p.accept(true)
	h.wantResult(1, "")
	p.tap("h confirm").send("recorded")
	h.wantResult(1, "3-0")
}

func TestAWholeMatchOffline(t *testing.T) {
	for typed, want := range map[string]string{"": "recorded", "3-1": "recorded", "3-2": "aside result"} {
		h := toThree(t)
		p := h.pad(1).tap("start h a h h confirm")
		h.give(result(1, typed))
		if s := p.send(want); s.State == Aside {
			h.wantQuestions("aside result 6")
			p.accept(false, tournament.Unconfirmed, "pads.replaces_result")
			p.accept(true)
		}
		h.wantQuestions()
		h.wantResult(1, "3-1")
		if turn := h.look(h.owner, h.id).Hall.Turn(firstMatch); typed == "" && (!turn.Started.Equal(p.Taps[0].At) || !turn.Ended.Equal(p.Taps[4].At)) {
			t.Errorf("the turn is %v", turn)
		}
	}
}

func TestResultsThatWaitForApproval(t *testing.T) {
	h, settings := toThree(t), twoCourts
	settings.Approval = true
	h.give(tournament.SetHall{HallSettings: settings})
	first := h.pad(1)
	first.tap("start h h h confirm").send("waiting")
	h.wantResult(1, "")
	second := h.pad(1)
	second.tap("start walkover confirm").send("waiting")
	h.wantQuestions("waiting 0", "waiting 0")

	first.accept(false)
	h.wantResult(1, "3-0")
	second.decline(0)
	h.wantQuestions()
	if again := h.pad(1); again.Fixture != second.Fixture {
		t.Errorf("after a rejected result the court is offered %v", again.Fixture)
	}
}

func TestAMatchThatChangesUnderItsPad(t *testing.T) {
	h := toThree(t)
	h.give(result(1, "3-0"), result(2, "3-0"))
	p := h.pad(1)
	p.tap("start h").send("scoring")
	seen := h.look(h.owner, h.id).Event(1).Revision(1).Result
	h.give(tournament.SetResults{Event: 1, Results: []tournament.NewResult{{Match: 1, Text: "0-3", Seen: seen}}})
	p.tap("h h confirm").send("aside changed")
	p.accept(true, "conflict.scoresheet_changed")
	h.wantResult(3, "")

	final := h.pad(1)
	final.tap("start a").send("scoring")
	p.decline(0)
	h.give(tournament.TakeBack{Event: 1, Stage: 1})
	final.tap("a").send("aside changed")
	h.wantQuestions("aside changed 1")
}

func TestAMatchMovedInMidPlayKeepsItsScore(t *testing.T) {
	h := toThree(t)
	old := h.pad(1)
	old.tap("start h h").send("scoring")
	h.give(tournament.Call{MatchID: firstMatch, Court: "2"})
	old.send("aside court")
	next := h.pad(2)
	next.send("asking")
	next.accept(false)
	next.send("scoring")
	next.tap("h confirm").send("recorded")
	h.wantResult(1, "3-0")
}

func TestACourtCannotBuryTheDeskInSheets(t *testing.T) {
	if testing.Short() {
		t.Skip("it fills a court to its limit")
	}
	h := toThree(t)
	h.pad(1).tap("start").send("scoring")
	for range mostQuestions {
		h.pad(1).send("asking")
	}
	_, err := h.pad(1).tap("start h").try()
	wantCodes(t, err, "pads.too_many_sheets")
}
