package scoring

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

const (
	// MaxTaps bounds a scoresheet. The longest match under the Laws has 177 rallies.
	MaxTaps = 5000
	// oldestTap bounds how far back a pad's clock is believed.
	oldestTap = 7 * 24 * time.Hour
)

// A Batch is a stretch of a scoresheet, as its pad sends it.
type Batch struct {
	Sheet   string // an id that the pad made up
	Fixture Fixture
	From    int // the position of the first tap, from 0
	Taps    []scoresheet.Tap
	Clock   time.Time // the pad's, as it sent them; zero if it is the desk's
}

func isSheetID(id string) bool {
	const allowed = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_"
	return len(id) >= 16 && len(id) <= 64 && strings.Trim(id, allowed) == ""
}

// A Receipt tells a pad what has become of its sheet, and of its match.
type Receipt struct {
	*Scoresheet               // with the times of its Log by the pad's clock
	Names       [2][]string   // of its players as they are now; none if its court never had the match
	Result      phrase.Phrase // that the match has in the sheet's place
	MovedTo     string        // the court that has its match now
}

func (w *sheetTx) receipt() Receipt {
	s := w.sheet
	r := Receipt{Scoresheet: s}
	wasHere := calledTo(w.v, s.MatchID) == s.Court || s.standing == string(BeingScored) || s.standing == string(Recorded)
	if !wasHere || !s.fits(w.v) {
		return r
	}
	r.Names = s.Players(w.v)
	if s.Reason == OtherCourt {
		r.MovedTo = calledTo(w.v, s.MatchID)
	}
	if e, m := w.v.Find(s.MatchID); s.State == Aside && m.Result.IsFinal() {
		var winner string
		if side, ok := m.Result.Winner(); ok {
			winner = e.Entry(m.Sides[side]).Name
		}
		r.Result = phrase.New("pads.desk_has", "result", e.Tell(m.Sides, m.Result), "winner", winner)
	}
	return r
}

// Score stores the taps that are new. A tap is known by its position, so it counts
// once however often it is sent. Nothing is added beyond a gap: the pad sees
// how many taps there are, and sends the rest again.
//
// A sheet's first batch takes its match or, if it has no taps, asks to take it
// over. Taps that cannot count are stored all the same, for the desk to see.
func (svc *Service) Score(ctx context.Context, secret desk.Secret, b Batch) (Receipt, error) {
	switch {
	case !isSheetID(b.Sheet):
		return Receipt{}, fault.New("pads.bad_id")
	case b.From < 0 || b.From > MaxTaps-len(b.Taps):
		return Receipt{}, fault.New("pads.too_many_taps", "most", MaxTaps)
	}
	var ahead time.Duration // of the pad's clock, taken before any wait for the store
	if !b.Clock.IsZero() {
		ahead = b.Clock.Sub(svc.desk.Now()).Round(time.Millisecond)
	}
	b.Taps = shifted(b.Taps, -ahead)
	s, err := desk.Write(ctx, svc.desk, desk.Actor{}, func(tx *store.Tx) (Receipt, error) {
		link, v, err := svc.atCourt(tx, secret)
		if err != nil {
			return Receipt{}, err
		}
		w := &sheetTx{Service: svc, tx: tx, v: v, actor: desk.Actor{Court: link.Court}}
		if err := w.open(b); err != nil {
			return Receipt{}, err
		}
		err = w.receive(b)
		return w.receipt(), err
	})
	if err == nil {
		s.Log = shifted(s.Log, ahead)
	}
	return s, err
}

func shifted(taps []scoresheet.Tap, by time.Duration) []scoresheet.Tap {
	taps = slices.Clone(taps)
	for i := range taps {
		if !taps[i].At.IsZero() {
			taps[i].At = taps[i].At.Add(by)
		}
	}
	return taps
}

// open finds the sheet of a batch, or makes one that has no standing yet.
func (w *sheetTx) open(b Batch) (err error) {
	err = w.load(b.Sheet)
	if err == nil && w.sheet.Court != w.actor.Court {
		return fault.Forbidden.New("desk.forbidden")
	}
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	w.sheet = &Scoresheet{ID: b.Sheet, Court: w.actor.Court, Fixture: b.Fixture, State: BeingScored}
	if w.sheet.Sheet, err = b.Fixture.Blank(b.Fixture.Doubles); err != nil {
		return err
	}
	w.sheets, err = w.sheetsOf(w.tx, w.v, b.Fixture.MatchID)
	return err
}

func (w *sheetTx) receive(b Batch) error {
	s, stored := w.sheet, len(w.sheet.Log)
	if b.From > stored {
		return nil
	}
	if err := s.extend(b, w.desk.Now()); err != nil {
		return err
	}
	isNew, added := s.standing == "", s.Log[stored:]
	if !isNew && len(added) == 0 {
		if w.desk.Now().Sub(s.Seen).Abs() < noteEvery {
			return nil
		}
		s.Seen = w.desk.Now()
		return w.tx.SetScoresheet(w.v.ID, s.row())
	}
	if err := w.place(); err != nil {
		return err
	}
	s.Seen = w.desk.Now()
	s.Stray += len(added)
	if s.State != Aside {
		s.Stray = 0
	}
	if s.State == BeingScored && w.v.Hall.Call(s.MatchID).Started.IsZero() { // it was called anew, and play goes on
		if err := w.attempt(w.starting()); err != nil {
			return err
		}
	}
	if s.State == Waiting {
		if err := w.finish(); err != nil {
			return err
		}
	}
	return w.save(stored)
}

// extend replays the taps of a batch that the sheet lacks. Their times are kept
// in order and in the past, whatever the pad's clock has done.
func (s *Scoresheet) extend(b Batch, now time.Time) (err error) {
	for i, tap := range b.Taps {
		at, earliest := b.From+i, now.Add(-oldestTap)
		place := fault.Place{Field: "taps", Line: at + 1}
		if at < len(s.Log) {
			if tap.Action != s.Log[at].Action {
				return fault.Conflict.New("conflict.taps").At(place)
			}
			continue
		}
		if at > 0 {
			earliest = s.Log[at-1].At
		}
		if tap.At.IsZero() || tap.At.After(now) {
			tap.At = now
		}
		if tap.At.Before(earliest) {
			tap.At = earliest
		}
		if s.Sheet, err = s.Apply(tap); err != nil {
			return fault.Of(err)[0].At(place)
		}
		s.Log = append(s.Log, tap)
	}
	return nil
}

// place gives the sheet the standing that its new taps call for.
func (w *sheetTx) place() (err error) {
	s := w.sheet
	isNew := s.standing == ""
	switch {
	case s.Left():
		s.standing = string(Left)
		if !isNew && s.State == BeingScored {
			err = w.unstart()
		}
	case len(s.Log) == 0 && w.sheets.hasMoved() && s.obstacle(w.v) == "": // the desk has sent the match here, and need not be asked
		w.takeOver()
		err = w.sheets.give(w.tx, w.v.ID, s)
	case len(s.Log) == 0:
		s.standing = string(Asking)
	case s.standing == string(Asking):
		s.standing = string(HeldByOther)
	case isNew:
		err = w.claim()
	}
	if isNew {
		w.sheets = append(w.sheets, s)
	}
	w.sheets.judge(w.v)
	if err == nil && isNew && (s.State == Aside || s.State == Asking) {
		return w.checkRoom()
	}
	return err
}

// claim gives a new sheet its match, if that is free and is the court's.
func (w *sheetTx) claim() error {
	s := w.sheet
	reason := s.obstacle(w.v)
	switch other := w.sheets.counting(); {
	case reason == Changed:
	case other != nil && reason != HasResult:
		reason = HeldByOther
	case other == nil && reason == HasResult && calledTo(w.v, s.MatchID) == s.Court:
		reason = "" // it may well come to the result that the desk has typed
	case reason == "" || reason == OtherCourt && w.isOffered():
		switch err := w.start(); {
		case fault.IsServerFailure(err):
			return err
		case err == nil:
			reason = ""
		}
	}
	s.standing = string(reason)
	if reason != "" {
		return nil
	}
	return w.sheets.give(w.tx, w.v.ID, s)
}

func (w *sheetTx) isOffered() bool {
	offer := w.matchFor(w.v, w.sheet.Court)
	return offer != nil && *offer == w.sheet.Fixture
}

// finish enters the result, unless the hall wants approval. One that the rules
// refuse, or would ask about, waits for the desk too. The court is free either way.
func (w *sheetTx) finish() error {
	s := w.sheet
	if !w.v.Hall.Approval {
		_, err := w.desk.CarryOut(w.tx, w.actor, w.v, []tournament.Command{w.result()})
		if fault.IsServerFailure(err) {
			return err
		}
	}
	if s.agrees(w.v) {
		s.standing = string(Recorded)
	}
	return w.attempt(tournament.End{MatchID: s.MatchID, At: s.Ended(), Seen: w.revision()})
}
