package scoring

import (
	"context"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// maxQuestions bounds the questions that one court can lay before the desk.
const maxQuestions = 50

// A Question is a scoresheet that waits for the desk to accept or decline it:
// one that is [Asking], [Waiting], or [Aside] with stray taps.
type Question struct {
	*Scoresheet
	Rival *Scoresheet // that counts in its place, if any
	Now   time.Time   // on the hall's clock
}

func (s *Scoresheet) isQuestion() bool {
	return s.State == Asking || s.State == Waiting || s.State == Aside && s.Stray > 0 && s.Played()
}

// Questions lists what the pads wait for the desk to decide, court by court.
func (svc *Service) Questions(ctx context.Context, actor desk.Actor, id desk.TournamentID) ([]Question, error) {
	return desk.ReadAs(ctx, svc.desk, actor, id, desk.Helper, svc.questions)
}

// Question returns any scoresheet as the desk would be asked about it.
func (svc *Service) Question(ctx context.Context, actor desk.Actor, id desk.TournamentID, sheet string) (Question, error) {
	return desk.ReadAs(ctx, svc.desk, actor, id, desk.Helper, func(tx *store.Tx, v *desk.View) (Question, error) {
		return svc.question(tx, v, sheet)
	})
}

func (svc *Service) question(tx *store.Tx, v *desk.View, sheet string) (Question, error) {
	sheets, err := svc.sheetsWith(tx, v, sheet)
	q := Question{sheets.withID(sheet), sheets.counting(), svc.desk.HallTime(v.Tournament)}
	if q.Rival == q.Scoresheet {
		q.Rival = nil
	}
	return q, err
}

func (svc *Service) questions(tx *store.Tx, v *desk.View) (questions []Question, err error) {
	rows, err := tx.OpenScoresheets(v.ID, string(BeingScored), string(Asking))
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		q, err := svc.question(tx, v, row.ID)
		if err != nil {
			return nil, err
		}
		if q.isQuestion() {
			questions = append(questions, q)
		}
	}
	return questions, nil
}

// checkRoom refuses a court one more sheet that does not count. Its pad keeps it.
func (w *sheetTx) checkRoom() error {
	questions, err := w.questions(w.tx, w.v)
	questions = slices.DeleteFunc(questions, func(q Question) bool { return q.Court != w.sheet.Court })
	if len(questions) >= maxQuestions {
		return fault.New("pads.too_many_sheets", "most", maxQuestions)
	}
	return err
}

// AcceptScoresheet makes a sheet the one that counts. One that asks to take over
// gets the taps so far; one that is confirmed becomes the result. Where another
// pad's score, a result or a later stage would change, the actor must have
// confirmed that.
func (svc *Service) AcceptScoresheet(ctx context.Context, actor desk.Actor, id desk.TournamentID, sheet string) error {
	return svc.decide(ctx, actor, id, sheet, func(w *sheetTx) error {
		s := w.sheet
		switch {
		case s.State == Asking:
			w.takeOver()
		case s.State == BeingScored || s.State == Recorded:
			return nil
		case s.State == Left || len(s.Log) == 0:
			return fault.Conflict.New("conflict.scoresheet_closed")
		case !s.fits(w.v):
			return fault.Conflict.New("conflict.scoresheet_changed")
		}
		effect, err := w.effectOfAccepting()
		if err != nil {
			return err
		}
		if err := effect.Check(actor.Confirmed); err != nil {
			return err
		}
		if err := w.sheets.give(w.tx, id, s); err != nil {
			return err
		}
		return w.apply()
	})
}

// effectOfAccepting says what would cease to count if the sheet did, and what
// follows from that. A further rally on either pad leaves it the same effect.
func (w *sheetTx) effectOfAccepting() (effect tournament.Effect, _ error) {
	s, holder := w.sheet, w.sheets.holder()
	e, m := w.v.Find(s.MatchID)
	switch {
	case m.Result.IsFinal() && !s.agrees(w.v):
		replaced := fault.New("pads.replaces_result", "match", e.Label(m), "result", e.Tell(m.Sides, m.Result))
		effect.Add(replaced, s.MatchID, e.Notation(m).Write(m.Result), s.Confirmed())
	case s.State == Aside && holder != nil && holder != s && holder.Played():
		effect.Add(fault.New("pads.replaces_pad", "match", e.Label(m)), holder.ID, holder.Confirmed(), s.Confirmed())
	}
	if len(effect.Changes) > 0 {
		effect.Destroys(phrase.New("confirm.accept"), phrase.New("confirm.accept_yes"))
	}
	_, consequences, err := w.desk.Decide(w.v.Tournament, w.result())
	effect.Join(consequences)
	return effect, err
}

// apply brings the tournament into line with the sheet.
func (w *sheetTx) apply() error {
	if err := w.do(w.result()); err != nil {
		return err
	}
	if w.sheet.Confirmed() {
		w.sheet.standing = string(Recorded)
		return nil
	}
	return w.start()
}

// DeclineScoresheet sets a sheet aside, and frees its match if it had it. The
// sheet is kept. If the desk saw it with so many taps and more have come since,
// those remain to be decided; with 0, none do.
func (svc *Service) DeclineScoresheet(ctx context.Context, actor desk.Actor, id desk.TournamentID, sheet string, seen int) error {
	return svc.decide(ctx, actor, id, sheet, func(w *sheetTx) error {
		s := w.sheet
		if s.State == Recorded || s.State == Left {
			return fault.Conflict.New("conflict.scoresheet_closed")
		}
		var effect tournament.Effect
		effect.Destroys(phrase.New("confirm.decline"), phrase.New("confirm.decline_yes"))
		if s.State == Waiting || s.State == BeingScored {
			effect.Add(fault.New("pads.drops_score"), s.ID, s.State)
		}
		if err := effect.Check(actor.Confirmed); err != nil {
			return err
		}
		s.standing, s.Stray = string(Declined), 0
		if seen > 0 {
			s.Stray = max(len(s.Log)-seen, 0)
		}
		if s.State != Waiting {
			return nil
		}
		return w.attempt(tournament.TakeBackCall{MatchID: s.MatchID, Seen: w.revision()})
	})
}

func (svc *Service) decide(
	ctx context.Context, actor desk.Actor, id desk.TournamentID, sheet string, decide func(*sheetTx) error,
) error {
	return desk.Exec(ctx, svc.desk, actor, func(tx *store.Tx) (err error) {
		w := &sheetTx{Service: svc, tx: tx, actor: actor}
		if w.v, err = svc.desk.View(tx, actor, id, desk.Helper); err != nil {
			return err
		}
		if err := w.load(sheet); err != nil {
			return err
		}
		stored := len(w.sheet.Log)
		if err := decide(w); err != nil {
			return err
		}
		return w.save(stored)
	})
}
