package scoring

import (
	"context"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

// A Pad is what a court's link shows of its tournament.
type Pad struct {
	*desk.View
	Court  string
	Offer  *Fixture    // the match on the court, or else its next; nil if there is none
	Called bool        // the offer is on the court
	Holder *Scoresheet // of the offer, if a pad has it
	Moved  bool        // from the holder's court to this one
}

// Pad tells a court's pad what there is to score.
func (svc *Service) Pad(ctx context.Context, secret desk.Secret) (*Pad, error) {
	var seen time.Time
	pad, err := desk.Read(ctx, svc.desk, func(tx *store.Tx) (*Pad, error) {
		link, v, err := svc.atCourt(tx, secret)
		if err != nil {
			return nil, err
		}
		pad := &Pad{View: v, Court: link.Court}
		seen = link.Seen
		pad.Offer = svc.matchFor(v, link.Court)
		if pad.Offer == nil {
			return pad, nil
		}
		sheets, err := svc.sheetsOf(tx, v, pad.Offer.MatchID)
		pad.Called = calledTo(v, pad.Offer.MatchID) == link.Court
		pad.Holder, pad.Moved = sheets.holder(), pad.Called && sheets.hasMoved()
		return pad, err
	})
	if err != nil || svc.desk.Now().Sub(seen).Abs() < noteEvery {
		return pad, err
	}
	err = svc.desk.Store.Write(ctx, func(tx *store.Tx) error {
		link, err := courtLink(tx, secret)
		if err != nil {
			return err
		}
		link.Seen = svc.desk.Now()
		return tx.SetCourtLink(link)
	})
	if fault.KindOf(err) == fault.Outage {
		err = nil // the umpire can begin all the same, since a pad keeps its taps
	}
	return pad, err
}

func (svc *Service) matchFor(v *desk.View, court string) *Fixture {
	match, ok := v.OnCourt(court)
	if !ok {
		next := svc.desk.CourtQueue(v.ID, v.Tournament).Next(court)
		if next == nil || !next.Ready {
			return nil
		}
		match = next.MatchID
	}
	if f, ok := fixtureOf(v, match); ok {
		return &f
	}
	return nil
}
