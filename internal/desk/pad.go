package desk

import (
	"context"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

// A Pad is what a court's link shows of its tournament.
type Pad struct {
	*View
	Court  string
	Offer  *Fixture    // the match on the court, or else its next; nil if there is none
	Called bool        // the offer is on the court
	Holder *Scoresheet // of the offer, if a pad has it
}

// Pad tells a court's pad what there is to score.
func (d *Desk) Pad(ctx context.Context, secret Secret) (*Pad, error) {
	var seen time.Time
	pad, err := read(ctx, d, func(tx *store.Tx) (*Pad, error) {
		link, v, err := d.atCourt(tx, secret)
		if err != nil {
			return nil, err
		}
		pad := &Pad{View: v, Court: link.Court}
		if seen, pad.Offer = link.Seen, d.matchFor(v, link.Court); pad.Offer == nil {
			return pad, nil
		}
		sheets, err := d.sheetsOf(tx, v, pad.Offer.MatchID)
		pad.Called, pad.Holder = v.calledTo(pad.Offer.MatchID) == link.Court, sheets.holder()
		return pad, err
	})
	if err != nil || d.now().Sub(seen).Abs() < noteEvery {
		return pad, err
	}
	err = d.store.Write(ctx, func(tx *store.Tx) error {
		link, err := courtLink(tx, secret)
		if link.Seen = d.now(); err != nil {
			return err
		}
		return tx.SetCourtLink(link)
	})
	if fault.KindOf(err) == fault.Outage {
		err = nil // the umpire can begin all the same, since a pad keeps its taps
	}
	return pad, err
}

func (d *Desk) matchFor(v *View, court string) *Fixture {
	match, ok := v.OnCourt(court)
	if !ok {
		next := d.Lineup(v.ID, v.Tournament).Next(court)
		if next == nil || !next.Ready {
			return nil
		}
		match = next.MatchID
	}
	if f, ok := v.Fixture(match); ok {
		return &f
	}
	return nil
}
