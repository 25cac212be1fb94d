package scoring_test

import (
	"testing"

	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestATakeoverAndTheOldPadsLastTaps(t *testing.T) {
	h := desktest.ToThree(t)
	old, refused, next := h.OpenPad(1), h.OpenPad(1), h.OpenPad(1)
	old.Tap("start h").Send("scoring")
	old.Tap("h h confirm") // out of touch

	refused.Send("asking")
	refused.Decline(0)
	refused.Send("aside declined")
	next.Send("asking")
	h.WantQuestions("asking 0")
	next.Accept(false)
	h.WantQuestions()
	if s := next.Send("scoring"); s.Match().Score().String() != "1-0" {
		t.Fatalf("the new pad starts at %v", s.Match().Score())
	}
	next.Tap("a").Send("scoring")

	old.Send("aside held")
	h.WantResult(1, "")
	old.Decline(4)
	h.WantQuestions("aside declined 1")
	old.Accept(false, tournament.Unconfirmed, "pads.replaces_pad")
	old.Accept(true)
	h.WantResult(1, "3-0")
	next.Tap("a").Send("aside held")
	h.WantQuestions("aside held 1")
}

func TestTwoPadsStartAtOnce(t *testing.T) {
	h := desktest.ToThree(t)
	first, second, asker := h.OpenPad(1), h.OpenPad(1), h.OpenPad(1)
	first.Tap("start serve").Send("scoring")
	second.Tap("start").Send("aside held")
	h.WantQuestions()
	asker.Send("asking")
	called := h.Look(h.Owner, h.ID).Hall.Call(desktest.FirstMatch).Called
	first.Tap("leave").Send("left")
	if call := h.Look(h.Owner, h.ID).Hall.Call(desktest.FirstMatch); call != (tournament.CourtCall{Court: "1", Called: called}) {
		t.Errorf("a match that is given back has the turn %v", call)
	}
	asker.Send("aside declined")
	h.OpenPad(1).Tap("start").Send("scoring")
}

func TestTapsThatCrossATypedResult(t *testing.T) {
	h := desktest.ToThree(t)
	p := h.OpenPad(1)
	p.Tap("start h").Send("scoring")
	h.Give(desktest.Result(1, "1-3"))
	h.WantQuestions()
	p.Tap("h").Send("aside result")
	h.WantQuestions("aside result 1")
	if s, _ := h.Scoring.Scoresheet(t.Context(), h.Owner, h.ID, 1, 1); s != nil {
		t.Error("a result is shown with rallies that did not make it")
	}
	p.Accept(false, tournament.Unconfirmed, "pads.replaces_result", "tournament.leaves_match")
	h.WantResult(1, "1-3")
	p.Accept(true)
	h.WantResult(1, "")
	p.Tap("h confirm").Send("recorded")
	h.WantResult(1, "3-0")
}

func TestAWholeMatchOffline(t *testing.T) {
	for typed, want := range map[string]string{"": "recorded", "3-1": "recorded", "3-2": "aside result"} {
		h := desktest.ToThree(t)
		p := h.OpenPad(1).Tap("start h a h h confirm")
		h.Give(desktest.Result(1, typed))
		if s := p.Send(want); s.State == scoring.Aside {
			h.WantQuestions("aside result 6")
			p.Accept(false, tournament.Unconfirmed, "pads.replaces_result")
			p.Accept(true)
		}
		h.WantQuestions()
		h.WantResult(1, "3-1")
		if call := h.Look(h.Owner, h.ID).Hall.Call(desktest.FirstMatch); typed == "" && (!call.Started.Equal(p.Taps[0].At) || !call.Ended.Equal(p.Taps[4].At)) {
			t.Errorf("the turn is %v", call)
		}
	}
}

func TestResultsThatWaitForApproval(t *testing.T) {
	h, settings := desktest.ToThree(t), desktest.TwoCourts
	settings.Approval = true
	h.Give(tournament.SetHall{HallSettings: settings})
	first := h.OpenPad(1)
	first.Tap("start h h h confirm").Send("waiting")
	h.WantResult(1, "")
	second := h.OpenPad(1)
	second.Tap("start walkover confirm").Send("waiting")
	h.WantQuestions("waiting 0", "waiting 0")

	first.Accept(false)
	h.WantResult(1, "3-0")
	second.Decline(0)
	h.WantQuestions()
	if again := h.OpenPad(1); again.Fixture != second.Fixture {
		t.Errorf("after a rejected result the court is offered %v", again.Fixture)
	}
}

func TestAMatchThatChangesUnderItsPad(t *testing.T) {
	h := desktest.ToThree(t)
	h.Give(desktest.Result(1, "3-0"), desktest.Result(2, "3-0"))
	p := h.OpenPad(1)
	p.Tap("start h").Send("scoring")
	seen := h.Look(h.Owner, h.ID).Event(1).Revision(1).Result
	h.Give(tournament.SetResults{Event: 1, Results: []tournament.NewResult{{Match: 1, Text: "0-3", Seen: seen}}})
	p.Tap("h h confirm").Send("aside changed")
	p.Accept(true, "conflict.scoresheet_changed")
	h.WantResult(3, "")

	final := h.OpenPad(1)
	final.Tap("start a").Send("scoring")
	p.Decline(0)
	h.Give(tournament.TakeBack{Event: 1, Stage: 1})
	final.Tap("a").Send("aside changed")
	h.WantQuestions("aside changed 1")
}

func TestAMatchMovedInMidPlayKeepsItsScore(t *testing.T) {
	h := desktest.ToThree(t)
	old := h.OpenPad(1)
	old.Tap("start h h").Send("scoring")
	h.Give(tournament.Call{MatchID: desktest.FirstMatch, Court: "2"})
	old.Send("aside court")
	if court := receiptOf(old).MovedTo; court != "2" {
		t.Errorf("the old pad is sent to court %q", court)
	}
	next := h.OpenPad(2)
	next.Send("scoring")
	h.WantQuestions()
	next.Tap("h confirm").Send("recorded")
	h.WantResult(1, "3-0")
}

func TestACourtCannotBuryTheDeskInSheets(t *testing.T) {
	if testing.Short() {
		t.Skip("it fills a court to its limit")
	}
	h := desktest.ToThree(t)
	h.OpenPad(1).Tap("start").Send("scoring")
	for range scoring.MaxQuestions {
		h.OpenPad(1).Send("asking")
	}
	_, err := h.OpenPad(1).Tap("start h").Try()
	desktest.WantCodes(t, err, "pads.too_many_sheets")
}
