package scoring_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/tournament"
)

func typed(h *desktest.PadHall, match int, text string) tournament.Command {
	seen := h.Look(h.Owner, h.ID).Event(1).Revision(match).Result
	return tournament.SetResults{Event: 1, Results: []tournament.NewResult{{Match: match, Text: text, Seen: seen}}}
}

func boardOf(h *desktest.PadHall, court string) scoring.Board {
	boards, err := h.Scoring.Boards(h.T.Context(), h.Owner, h.ID, court)
	desktest.WantCodes(h.T, err)
	return boards.Courts[0]
}

func receiptOf(p *desktest.Pad) scoring.Receipt {
	receipt, err := p.Scoring.Score(p.T.Context(), p.Secret, p.Batch)
	desktest.WantCodes(p.T, err)
	return receipt
}

func TestAPadLearnsThatItsResultWasCorrectedOrCleared(t *testing.T) {
	h := desktest.ToThree(t)
	p := h.OpenPad(1)
	p.Tap("start h a h h confirm").Send("recorded")
	h.Give(typed(h, 1, "1-3"))
	p.Send("aside result")
	winner := h.Look(h.Owner, h.ID).Event(1).Entry(p.Fixture.Entries[event.Away]).Name
	if got := locale.English.Word(receiptOf(p).Result); got != "1-3, won by "+winner {
		t.Errorf("the pad is told %q", got)
	}
	h.Give(typed(h, 1, ""))
	p.Send("aside cleared")
	h.WantQuestions()
	h.Give(typed(h, 1, "3-1"))
	p.Send("recorded")
}

func TestAMatchThatIsCalledAgainIsInPlayFromItsNextTap(t *testing.T) {
	h := desktest.ToThree(t)
	p := h.OpenPad(1)
	p.Tap("start h").Send("scoring")
	h.Give(tournament.TakeBackCall{MatchID: desktest.FirstMatch}, tournament.Call{MatchID: desktest.FirstMatch, Court: "1"})
	p.Send("scoring")
	if b := boardOf(h, "1"); b.Phase() != scoring.Called || !b.HasBegun() {
		t.Errorf("before a tap it is %s", b.Phase())
	}
	p.Tap("a").Send("scoring")
	if b := boardOf(h, "1"); b.Phase() != scoring.Playing || !b.Serves(event.Away) {
		t.Errorf("after a tap it is %s", b.Phase())
	}
}

func TestTheDeskIsAskedBeforeItOverrulesAPad(t *testing.T) {
	h := desktest.ToThree(t)
	p := h.OpenPad(1)
	p.Tap("start h h a").Send("scoring")
	for _, command := range []tournament.Command{typed(h, 1, "0-3"), tournament.Withdraw{Event: 1, Entry: p.Fixture.Entries[0]}, tournament.TakeBack{Event: 1, Stage: 1}} {
		_, err := h.Do(t.Context(), h.Owner, h.ID, command)
		if !slices.Contains(fault.Codes(err), "pads.overruled") || !strings.Contains(err.Error(), "2-1") {
			t.Errorf("%T gets %v", command, err)
		}
	}
	p.Tap("h").Send("scoring")
	if b := boardOf(h, "1"); b.Phase() != scoring.Over {
		t.Errorf("before the umpire confirms it is %s", b.Phase())
	}
	_, err := h.Do(t.Context(), h.Owner, h.ID, typed(h, 1, "3-1")) // which the pad has too
	desktest.WantCodes(t, err)
	p.Send("scoring")
	p.Tap("confirm").Send("recorded")
}

func TestAPadIsToldNamesOnlyOfItsOwnMatches(t *testing.T) {
	h := desktest.ToThree(t)
	p := h.OpenPad(1)
	p.Tap("start").Send("scoring")
	person := h.Look(h.Owner, h.ID).Event(1).Entry(p.Fixture.Entries[event.Home]).People[0]
	person.Name = "Alder"
	h.Give(tournament.ChangePerson{Person: person})
	if names := receiptOf(p).Names; names[event.Home][0] != "Alder" {
		t.Errorf("the pad is told %v", names)
	}
	stranger := h.OpenPad(1).Tap("start")
	stranger.Secret = h.Link(2)
	if names := receiptOf(stranger).Names; names[event.Home] != nil {
		t.Errorf("another court's pad is told %v", names)
	}
}

func TestWhatABoardMarks(t *testing.T) {
	h := desktest.NewPadHall(t, "bwf-21")
	p := h.OpenPad(1)
	p.Tap("start ends").Send("scoring")
	if _, ok := boardOf(h, "1").Server(); ok {
		t.Error("somebody serves before the toss")
	}
	p.Tap("serve" + strings.Repeat(" h", 11)).Send("scoring")
	rest := boardOf(h, "1").Sheet.Rest()
	p.Tap("red").Send("scoring")
	if after := boardOf(h, "1").Sheet.Rest(); rest.IsZero() || !after.Equal(rest) {
		t.Errorf("the interval ends at %v, and after a red card at %v", rest, after)
	}
	p.Tap("play" + strings.Repeat(" h", 13) + " retire").Send("scoring") // home leads 21-1 3-0
	for _, step := range []string{"", "confirm"} {
		receiptOf(p.Tap(step))
		b := boardOf(h, "1")
		if !b.HasWonGame(0, event.Home) || b.HasWonGame(1, event.Home) || b.HasWonGame(1, event.Away) {
			t.Errorf("%s, the wrong games of %v are marked", b.Phase(), b.Games())
		}
	}
}

// A busyHall does anything to the two semi-finals, in any order.
type busyHall struct {
	*desktest.PadHall
	urn  *lot.Urn
	pads []*desktest.Pad
}

func (h *busyHall) step() {
	ctx, anybody := h.T.Context(), h.Owner.ConfirmingAnything()
	match, court := 1+h.urn.Draw(2), 1+h.urn.Draw(2)
	id := tournament.MatchID{Event: 1, Match: match}
	var err error
	switch h.urn.Draw(16) {
	case 0, 1, 2: // which may be a move
		_, err = h.Do(ctx, anybody, h.ID, tournament.Call{MatchID: id, Court: fmt.Sprint(court)})
	case 3:
		_, err = h.Do(ctx, anybody, h.ID, tournament.TakeBackCall{MatchID: id})
	case 4:
		h.typeResult(match, []string{"3-1", "0-3", "walkover:away"}[h.urn.Draw(3)])
	case 5:
		h.typeResult(match, "")
	case 6, 7:
		h.openPad(court)
	case 8:
		questions, _ := h.Scoring.Questions(ctx, h.Owner, h.ID)
		if len(questions) > 0 {
			err = h.Scoring.AcceptScoresheet(ctx, anybody, h.ID, questions[h.urn.Draw(len(questions))].ID)
		}
	case 9:
		if h.urn.Draw(3) == 0 {
			desktest.WantCodes(h.T, h.Close())
			h.Reopen()
		}
	default:
		h.tap()
	}
	if fault.IsServerFailure(err) {
		h.T.Fatal(err)
	}
}

// typeResult fails if a pad's score is dropped and the desk was not asked.
func (h *busyHall) typeResult(match int, text string) {
	live, _ := h.Scoring.Scoresheet(h.T.Context(), h.Owner, h.ID, 1, match)
	_, err := h.Do(h.T.Context(), h.Owner, h.ID, typed(h.PadHall, match, text))
	isLive := live != nil && live.Played() && h.Look(h.Owner, h.ID).Event(1).Match(match).IsOpen()
	if isLive && err == nil && text != "" && (!live.Match().Over() || scoresheet.Result(live.Match()) != text) {
		h.T.Fatalf("%s was typed over %s with no question", text, live.Score())
	}
	h.Give(typed(h.PadHall, match, text))
}

func (h *busyHall) openPad(court int) {
	offer, err := h.Scoring.Pad(h.T.Context(), h.Link(court))
	desktest.WantCodes(h.T, err)
	if offer.Offer == nil {
		return
	}
	p := h.OpenPad(court)
	if offer.Holder == nil {
		p.Tap("start")
	}
	h.pads = append(h.pads[max(len(h.pads)-2, 0):], p)
	receiptOf(p)
}

func (h *busyHall) tap() {
	if len(h.pads) == 0 {
		return
	}
	p := h.pads[h.urn.Draw(len(h.pads))]
	before := receiptOf(p)
	if len(before.Log) == 0 || before.Confirmed() {
		return
	}
	p.Taps = before.Log
	if before.Match().Over() {
		p.Tap("confirm")
	} else {
		p.Tap([]string{"h", "a"}[h.urn.Draw(2)])
	}
	after := receiptOf(p)
	if phase := boardOf(h.PadHall, after.Court).Phase; after.State == scoring.BeingScored && !after.Match().Over() && phase() != scoring.Playing {
		h.T.Fatalf("a tap counts, and its match is %s", phase())
	}
}

// check compares the board, the desk's card, the paper, the pads and the results.
func (h *busyHall) check() {
	ctx := h.T.Context()
	courts, err := h.Scoring.Courts(ctx, h.Owner, h.ID)
	desktest.WantCodes(h.T, err)
	for _, court := range courts.Hall.Courts {
		id, isBusy := courts.OnCourt(court)
		board := boardOf(h.PadHall, court)
		if !isBusy {
			if board.Status == scoring.CourtCalled || board.Status == scoring.CourtPlaying {
				h.T.Fatalf("the free court %s shows %s", court, board.Status)
			}
			continue
		}
		printed, _ := h.Scoring.Scoresheet(ctx, h.Owner, h.ID, 1, id.Match)
		for _, other := range []scoring.Play{scoring.PlayOf(courts.View, id, courts.Sheets[court]), scoring.PlayOf(courts.View, id, printed)} {
			if other.Phase() != board.Phase() || !slices.Equal(other.Games(), board.Games()) {
				h.T.Fatalf("the board has %s %v, and the desk or the paper %s %v", board.Phase(), board.Games(), other.Phase(), other.Games())
			}
		}
	}
	counting := map[int]int{}
	for _, p := range h.pads {
		s := receiptOf(p)
		e, m := courts.Find(s.MatchID)
		switch {
		case s.State == scoring.Recorded, s.State == scoring.BeingScored && m.Result.IsFinal():
			if got := e.Rules.Book.Notation.Write(m.Result); got != scoresheet.Result(s.Match()) {
				h.T.Fatalf("a pad says that %s is recorded, and the result is %q", s.Score(), got)
			}
		case s.State == scoring.BeingScored:
			if board := boardOf(h.PadHall, s.Court); board.ID() != s.MatchID || board.Sheet.Taps() != s.Taps() {
				h.T.Fatalf("a pad scores %s, and its board shows %v", s.Score(), board.Games())
			}
		default:
			continue
		}
		counting[m.Number]++
		if counting[m.Number] > 1 {
			h.T.Fatalf("two pads count for match %d", m.Number)
		}
	}
}

func TestDeskPadBoardAndPaperAgreeThroughRandomHistories(t *testing.T) {
	seeds := 8
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			h := &busyHall{PadHall: desktest.ToThree(t), urn: lot.New(uint64(seed))}
			h.Give(tournament.SetHall{HallSettings: tournament.HallSettings{Courts: desktest.TwoCourts.Courts, Approval: seed%3 == 2}})
			for range 150 {
				h.step()
				h.check()
			}
		})
	}
}

func TestALeadAtARetirementIsNotBold(t *testing.T) {
	h := desktest.NewPadHall(t, "bwf-21")
	h.Give(typed(h, 1, "21-5 3-0 retired:home"))
	e := h.Look(h.Owner, h.ID).Event(1)
	if got := fmt.Sprint(e.Rules.Book.Notation.Sport.Figures(&e.Match(1).Result, event.Home)); got != "[{21 true } {3 false }]" {
		t.Errorf("its figures are %s", got)
	}
}
