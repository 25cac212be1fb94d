package desk

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

var errLinkEnded = fault.Unauthenticated.New("pads.link_ended")

// A CourtLink lets whoever has it score the matches of one court, and do
// nothing else.
type CourtLink struct {
	Court  string
	Secret Secret // empty if it is revoked
}

// Path is the address of the court's pad on this server.
func (l CourtLink) Path() string { return "/pad/" + string(l.Secret) }

func newLink(id TournamentID, court string) store.CourtLink {
	return store.CourtLink{Tournament: id, Court: court, Secret: strings.ToLower(rand.Text())}
}

// CourtLinks returns a link for each court of the hall. A court gets its link
// when that is first asked for, and keeps it until the owner says otherwise.
// Only the owner sees them: a link would outlive a helper who is removed.
func (d *Desk) CourtLinks(ctx context.Context, actor Actor, id TournamentID) ([]CourtLink, error) {
	return transact(ctx, d.store.Write, func(tx *store.Tx) (links []CourtLink, err error) {
		v, err := d.view(tx, actor, id, Owner)
		if err != nil {
			return nil, err
		}
		stored, err := tx.CourtLinks(id)
		for _, court := range v.Hall.Courts {
			link, ok := stored[court]
			if !ok && err == nil {
				link = newLink(id, court)
				err = tx.SetCourtLink(link)
			}
			links = append(links, CourtLink{court, Secret(link.Secret)})
		}
		return links, err
	})
}

// RenewCourtLink gives a court a new link, which ends the old one. A pad that
// opens the new link carries on with its scoresheet.
func (d *Desk) RenewCourtLink(ctx context.Context, actor Actor, id TournamentID, court string) error {
	return d.setLink(ctx, actor, newLink(id, court))
}

// RevokeCourtLink leaves a court without a link until it is renewed.
func (d *Desk) RevokeCourtLink(ctx context.Context, actor Actor, id TournamentID, court string) error {
	return d.setLink(ctx, actor, store.CourtLink{Tournament: id, Court: court})
}

func (d *Desk) setLink(ctx context.Context, actor Actor, link store.CourtLink) error {
	return change(ctx, d, actor, func(tx *store.Tx) error {
		switch v, err := d.view(tx, actor, link.Tournament, Owner); {
		case err != nil:
			return err
		case !slices.Contains(v.Hall.Courts, link.Court):
			return store.ErrNotFound
		}
		stored, err := tx.CourtLinks(link.Tournament)
		if err != nil {
			return err
		}
		var effect tournament.Effect
		if old := stored[link.Court]; old.Secret != "" {
			effect.Add(fault.New("pads.ends_link", "court", link.Court), old.Secret)
		}
		if err := effect.Check(actor.Confirmed); err != nil {
			return err
		}
		return tx.SetCourtLink(link)
	})
}

// CheckCourtLink refuses a secret that is not that of a court's link.
func (d *Desk) CheckCourtLink(ctx context.Context, secret Secret) error {
	return d.store.Read(ctx, func(tx *store.Tx) error {
		_, _, err := d.atCourt(tx, secret)
		return err
	})
}

func courtLink(tx *store.Tx, secret Secret) (store.CourtLink, error) {
	link, err := tx.CourtLink(string(secret))
	if errors.Is(err, store.ErrNotFound) {
		return link, errLinkEnded
	}
	return link, err
}

// atCourt returns the link of a secret, and its tournament, published or not.
// A link works only while its court is one of the hall's.
func (d *Desk) atCourt(tx *store.Tx, secret Secret) (store.CourtLink, *View, error) {
	link, err := courtLink(tx, secret)
	if err != nil {
		return link, nil, err
	}
	t, err := d.state(tx, link.Tournament)
	if err == nil && !slices.Contains(t.Hall.Courts, link.Court) {
		err = errLinkEnded
	}
	return link, &View{link.Tournament, Public, t}, err
}
