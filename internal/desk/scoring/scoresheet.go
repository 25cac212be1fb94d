package scoring

import (
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/store"
)

// A Scoresheet is one pad's record of one match. A match may have several, of
// which at most one counts; the others are kept aside, and never merged.
type Scoresheet struct {
	ID    string // whoever has it and the court's link can add taps, so it is not for the public
	Court string
	Fixture
	scoresheet.Sheet
	Log []scoresheet.Tap // every tap, as it was stored

	State  State
	Reason Reason    // why it is aside
	Stray  int       // its last taps, that came while it was aside and that the desk has yet to decide on
	Seen   time.Time // when its pad was last in touch

	// What was last decided: a State or a Reason. The tournament may have moved
	// on since, which judge takes into account.
	standing string
}

// A State says what has become of a scoresheet.
type State string

// The states.
const (
	BeingScored State = "scoring"  // its pad holds the match
	Waiting     State = "waiting"  // its result waits for the desk's approval
	Recorded    State = "recorded" // it became the result
	Left        State = "left"     // its umpire gave the match back
	Asking      State = "asking"   // it has no taps, and asks to take the match over
	Aside       State = "aside"    // it does not count, unless the desk accepts it
)

// A Reason says why a scoresheet is [Aside].
type Reason string

// The reasons.
const (
	HeldByOther Reason = "held"     // another pad has the match
	HasResult   Reason = "result"   // the match has a result from elsewhere
	Changed     Reason = "changed"  // the match has other sides or rules, or is gone
	OtherCourt  Reason = "court"    // the match is not on this court
	Cleared     Reason = "cleared"  // it became the result, which the desk has cleared since
	Declined    Reason = "declined" // by the desk
)

// agrees reports whether the sheet is confirmed, and its match has that result.
func (s *Scoresheet) agrees(v *desk.View) bool { return s.Confirmed() && s.comesTo(v) }

// result returns what the sheet's match came to, if it is over.
func (s *Scoresheet) result(v *desk.View) (event.Result, bool) {
	if !s.Match().Over() || !s.fits(v) {
		return event.Result{}, false
	}
	e, m := v.Find(s.MatchID)
	result, err := e.Notation(m).Read(scoresheet.Result(s.Match()), false)
	return result, err == nil
}

// comesTo reports whether the sheet's match is over, and has that result. A pad knows no shoot-out.
func (s *Scoresheet) comesTo(v *desk.View) bool {
	result, over := s.result(v)
	if !over {
		return false
	}
	e, m := v.Find(s.MatchID)
	result.Decider, result.ShootOut = m.Result.Decider, m.Result.ShootOut
	return e.Notation(m).Write(result) == e.Notation(m).Write(m.Result)
}

// AwaitsShootOut reports whether the sheet has ended level where a side must go
// through, so that the desk must type the result.
func (s *Scoresheet) AwaitsShootOut(v *desk.View) bool {
	result, over := s.result(v)
	if !over {
		return false
	}
	e, m := v.Find(s.MatchID)
	played := *m
	played.Result = result
	if tie := knockout.TieOf(e.Event, &played); tie != nil {
		return tie.IsLevel
	}
	_, won := result.Winner()
	return !won && e.NeedsWinner(m)
}

// obstacle returns why the tournament, as it stands, has no use for the sheet.
func (s *Scoresheet) obstacle(v *desk.View) Reason {
	switch _, m := v.Find(s.MatchID); {
	case !s.fits(v):
		return Changed
	case !m.IsOpen():
		return HasResult
	case calledTo(v, s.MatchID) != s.Court:
		return OtherCourt
	}
	return ""
}

// matchSheets are all the scoresheets of one match.
type matchSheets []*Scoresheet

// judge gives each sheet its state. So nothing need be written when the desk
// types a result or takes a stage back, nor when it thinks better of that.
func (sheets matchSheets) judge(v *desk.View) {
	for _, s := range sheets {
		s.State, s.Reason = State(s.standing), ""
		switch obstacle := s.obstacle(v); {
		case s.State == Left, s.State == Recorded && s.agrees(v):
		case s.State == Recorded && (obstacle == Changed || obstacle == HasResult):
			s.State, s.Reason = Aside, obstacle
		case s.State == Recorded:
			s.State, s.Reason = Aside, Cleared
		case s.State != BeingScored && s.State != Asking:
			s.State, s.Reason = Aside, Reason(s.standing)
		case s.agrees(v):
			s.State = Recorded
		case s.comesTo(v): // the desk was quicker than the umpire, who need only confirm
		case obstacle != "":
			s.State, s.Reason = Aside, obstacle
		case s.Confirmed():
			s.State = Waiting
		}
	}
	for _, s := range sheets {
		if holder := sheets.holder(); s.State == Asking && (holder == nil || holder.Confirmed()) {
			s.State, s.Reason = Aside, Declined
		}
	}
}

// holder returns the sheet that has the match, or nil. If the desk moves a match
// in mid-play, its score still stands, for the new court's pad to take over.
func (sheets matchSheets) holder() *Scoresheet {
	return sheets.find(func(s *Scoresheet) bool {
		moved := s.standing == string(BeingScored) && s.Reason == OtherCourt
		return s.State == BeingScored || s.State == Waiting || moved && s.Played() && !s.Confirmed()
	})
}

// hasMoved reports whether the sheet that has the match is on the court that the match has left.
func (sheets matchSheets) hasMoved() bool {
	holder := sheets.holder()
	return holder != nil && holder.Reason == OtherCourt
}

// counting returns the holder, or the sheet that the result is from, or nil.
func (sheets matchSheets) counting() *Scoresheet {
	if holder := sheets.holder(); holder != nil {
		return holder
	}
	return sheets.find(func(s *Scoresheet) bool { return s.State == Recorded })
}

func (sheets matchSheets) find(fits func(*Scoresheet) bool) *Scoresheet {
	if at := slices.IndexFunc(sheets, fits); at >= 0 {
		return sheets[at]
	}
	return nil
}

func (sheets matchSheets) withID(id string) *Scoresheet {
	return sheets.find(func(s *Scoresheet) bool { return s.ID == id })
}

// give makes one sheet the one that counts, and sets its rivals aside.
func (sheets matchSheets) give(tx *store.Tx, id desk.TournamentID, chosen *Scoresheet) error {
	chosen.standing, chosen.Stray = string(BeingScored), 0
	for _, s := range sheets {
		if s != chosen && slices.Contains([]State{BeingScored, Recorded, Asking}, State(s.standing)) {
			s.standing = string(HeldByOther)
			if err := tx.SetScoresheet(id, s.row()); err != nil {
				return err
			}
		}
	}
	return nil
}
