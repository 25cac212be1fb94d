package scoring

import (
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A sheetTx is one transaction on a scoresheet, by its pad or by the desk.
type sheetTx struct {
	*Service
	tx     *store.Tx
	actor  desk.Actor
	v      *desk.View // with all that the transaction has done to it
	sheet  *Scoresheet
	sheets matchSheets // of its match
}

func (w *sheetTx) load(sheet string) (err error) {
	w.sheets, err = w.sheetsWith(w.tx, w.v, sheet)
	w.sheet = w.sheets.withID(sheet)
	return err
}

// save stores the sheet, of whose taps so many are stored already.
func (w *sheetTx) save(stored int) error {
	s := w.sheet
	w.sheets.judge(w.v)
	announcePlay(w.tx, w.v.ID, s.Court)
	if err := w.tx.SetScoresheet(w.v.ID, s.row()); err != nil {
		return err
	}
	return w.tx.AddTaps(w.v.ID, s.ID, stored, s.Log[stored:])
}

// do carries out a command that follows from the sheet, whatever its effect.
func (w *sheetTx) do(command tournament.Command) error {
	_, err := w.desk.CarryOut(w.tx, w.actor.ConfirmingAnything(), w.v, []tournament.Command{command})
	return err
}

// attempt is do for a command that the rules may refuse with no harm done.
func (w *sheetTx) attempt(command tournament.Command) error {
	if err := w.do(command); fault.IsServerFailure(err) {
		return err
	}
	return nil
}

// revision is that of the sheet's match, or 0 if the match is gone. A sheet names
// its sides in its fixture, and is judged by those.
func (w *sheetTx) revision() int {
	e, m := w.v.Find(w.sheet.MatchID)
	if m == nil {
		return 0
	}
	return e.Revision(m.Number).Result
}

// start puts the match in play on the sheet's court. The players are there, so
// no rest or hold is asked about.
func (w *sheetTx) start() error { return w.do(w.starting()) }

func (w *sheetTx) starting() tournament.Command {
	s := w.sheet
	return tournament.Start{MatchID: s.MatchID, Court: s.Court, At: s.Started(), Seen: w.revision()}
}

// unstart leaves the match called as it was, so its no-show clock runs on.
func (w *sheetTx) unstart() error {
	s := w.sheet
	call := tournament.Call{MatchID: s.MatchID, Court: s.Court, At: w.v.Hall.Call(s.MatchID).Called, Seen: w.revision()}
	if err := w.attempt(tournament.TakeBackCall{MatchID: s.MatchID, Seen: w.revision()}); err != nil {
		return err
	}
	return w.attempt(call)
}

// result is the command that gives the match the sheet's result, whatever it
// has now: none, unless the sheet is confirmed.
func (w *sheetTx) result() tournament.Command {
	s := w.sheet
	result := tournament.NewResult{Match: s.MatchID.Match, Seen: w.revision()}
	if s.Confirmed() {
		result.Text = scoresheet.Result(s.Match())
	}
	return tournament.SetResults{Event: s.Event, Results: []tournament.NewResult{result}, Ended: s.Ended()}
}

// takeOver gives the sheet the taps so far.
func (w *sheetTx) takeOver() {
	holder := w.sheets.holder()
	w.sheet.Sheet, w.sheet.Log, holder.Stray = holder.Sheet, holder.Log, 0
}
