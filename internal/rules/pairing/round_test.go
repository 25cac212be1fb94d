package pairing_test

import (
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/pairing"
)

func exchange(t *testing.T, round *pairing.Round, a, b event.EntryID) {
	t.Helper()
	if err := round.Exchange(a, b); err != nil {
		t.Fatal(err)
	}
}

func TestTheTopHalfMeetsTheBottomHalfAndTheLastHasTheBye(t *testing.T) {
	e := newSwiss(t, 5)
	round := pair(t, e, 0)
	wantBoards(t, e, round.Boards, "AC DB E")
	if bye := round.Rows()[2]; bye.Result.Kind != event.Bye || bye.Round != 1 {
		t.Errorf("the bye's row is %+v", bye)
	}
}

func TestAnAbsenceBecomesARowOfItsRoundAlone(t *testing.T) {
	e := newSwiss(t, 5)
	e.Constraints.Absences = []event.Absence{{Entry: idB, Stage: 1, Round: 1, Worth: event.Draw}}
	first := pair(t, e, 0)
	wantBoards(t, e, first.Boards, "AD EC")
	play(e, first)
	row := pairing.RowsOf(e, 1, 1)[2]
	if row.Sides[event.Home] != idB || pairing.DescribeBye(&row.Result).Code != "pairing.sits_out.draw" {
		t.Errorf("the absence is %+v", row)
	}
	want := []event.Points{event.One, event.Half, event.One, 0, 0}
	if scores := pairing.Scores(e, book, 1, 2)[1:]; !slices.Equal(scores, want) {
		t.Errorf("the scores are %v, want %v", scores, want)
	}
	second := pair(t, e, 0)
	if !slices.ContainsFunc(second.Boards, func(b pairing.Board) bool { return slices.Contains(b[:], idB) }) {
		t.Errorf("B is not back in round 2: %v", second.Boards)
	}
}

func TestAWithdrawalIsWrittenOnce(t *testing.T) {
	e := afterOneRound(t, 6)
	e.Entry(idE).Withdrawn = true
	e.Constraints.Absences = []event.Absence{{Entry: idE, Stage: 1, Round: 2, Worth: event.Draw}} // asked for before leaving
	play(e, pair(t, e, 0))
	play(e, pair(t, e, 0))
	var later []event.Match
	for _, m := range e.Matches {
		if m.Round > 1 && slices.Contains(m.Sides[:], idE) {
			later = append(later, m)
		}
	}
	if len(later) != 1 || later[0].Round != 2 || !later[0].Result.Left || later[0].Result.Outcomes[event.Home] != event.Loss {
		t.Errorf("after leaving, E has the rows %+v", later)
	}
}

func TestOnlyARoundThatIsDueIsPaired(t *testing.T) {
	e := newSwiss(t, 4)
	_, err := pairing.Pair(e, book, 1, 2)
	wantFaults(t, err, "pairing.not_next")
	for range 3 {
		if !pairing.IsUnderWay(e, book) {
			t.Errorf("it is over after %d rounds", e.RoundsPaired(1))
		}
		play(e, pair(t, e, 0))
	}
	if pairing.IsUnderWay(e, book) {
		t.Error("it is under way after its last round")
	}
	_, err = pairing.Pair(e, book, 1, 0)
	wantFaults(t, err, "pairing.no_round_left")

	e = newSwiss(t, 2)
	e.Entry(idB).Withdrawn = true
	_, err = pairing.Pair(e, book, 1, 0)
	wantFaults(t, err, "dutch.too_few")
}

func TestAnExchangeChangesColoursOrOpponents(t *testing.T) {
	e := newSwiss(t, 4)
	round := pair(t, e, 0)
	exchange(t, round, idA, idC)
	wantBoards(t, e, round.Boards, "CA DB")
	standing, proper := round.Differences()
	wantBoards(t, e, standing, "CA")
	wantBoards(t, e, proper, "AC")

	exchange(t, round, idA, idB)
	wantBoards(t, e, round.Boards, "DA CB") // the top seed keeps the first board
	wantBoards(t, e, round.Proper, "AC DB")
	wantFaults(t, round.Breaches().Err())
}

func TestAnExchangeNeedsTwoWhoPlay(t *testing.T) {
	e := newSwiss(t, 4)
	e.Constraints.Absences = []event.Absence{{Entry: idD, Stage: 1, Round: 1}}
	round := pair(t, e, 0)
	wantFaults(t, round.Exchange(idA, idD), "pairing.no_exchange")
	wantFaults(t, round.Exchange(event.Nobody, idA), "pairing.no_exchange")
	wantBoards(t, e, round.Boards, "AB C")
}

func TestAnExchangeThatBreaksARuleIsNamed(t *testing.T) {
	e := afterOneRound(t, 4)
	round := pair(t, e, 0)
	wantBoards(t, e, round.Boards, "BA CD")
	exchange(t, round, idB, idC)
	wantFaults(t, round.Breaches().Err(), "dutch.broken.rematch", "dutch.broken.rematch")

	round = pair(t, afterOneRound(t, 5), 0)
	bye := round.Boards[2][event.Home]
	exchange(t, round, bye, idE)
	wantFaults(t, round.Breaches().Err(), "dutch.broken.second_bye")
}

func TestAPublishedRoundKeepsItsBoards(t *testing.T) {
	e := newSwiss(t, 4)
	round := pair(t, e, 0)
	exchange(t, round, idC, idD)
	play(e, round)
	again := pair(t, e, 1)
	wantBoards(t, e, again.Boards, "AD CB")
	wantBoards(t, e, again.Proper, "AC DB")
}

func TestABoardChangedByHandSaysSoBeforeWhatTheRulesGive(t *testing.T) {
	e := afterOneRound(t, 4)
	round := pair(t, e, 0)
	reasons := codes(round.Explain(idA))
	if len(reasons) == 0 || slices.Contains(reasons, "pairing.by_hand") {
		t.Fatalf("the rules' own board is explained by %v", reasons)
	}
	exchange(t, round, idB, idC)
	changed := []string{"pairing.by_hand", "pairing.breaks", "pairing.by_the_rules"}
	wantPhrases(t, round.Explain(idA), slices.Concat(changed, reasons)...)
}

func TestThoseWhoDoNotPlayAreExplained(t *testing.T) {
	e := newSwiss(t, 4)
	e.Constraints.Absences = []event.Absence{{Entry: idD, Stage: 1, Round: 1}}
	enter(e, event.Entry{Withdrawn: true})
	round := pair(t, e, 0)
	wantPhrases(t, round.Explain(idD), "dutch.why.absent")
	wantPhrases(t, round.Explain(idE), "pairing.not_in_field")
	wantPhrases(t, round.Explain(99), "pairing.not_in_field")
}
