package scoring

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

var errLinkEnded = fault.Unauthenticated.New("pads.link_ended")

// A CourtLink lets whoever has it score the matches of one court, and do
// nothing else.
type CourtLink struct {
	Court  string
	Secret desk.Secret // empty if it is revoked
}

// Path is the address of the court's pad on this server.
func (l CourtLink) Path() string { return "/pad/" + string(l.Secret) }

func newLink(id desk.TournamentID, court string) store.CourtLink {
	return store.CourtLink{Tournament: id, Court: court, Secret: strings.ToLower(rand.Text())}
}

// CourtLinks returns a link for each court of the hall. A court gets its link
// when that is first asked for, and keeps it until the owner says otherwise.
// Only the owner sees them: a link would outlive a helper who is removed.
func (svc *Service) CourtLinks(ctx context.Context, actor desk.Actor, id desk.TournamentID) ([]CourtLink, error) {
	return desk.Write(ctx, svc.desk, desk.Actor{}, func(tx *store.Tx) (links []CourtLink, err error) {
		v, err := svc.desk.View(tx, actor, id, desk.Owner)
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
			links = append(links, CourtLink{court, desk.Secret(link.Secret)})
		}
		return links, err
	})
}

// RenewCourtLink gives a court a new link, which ends the old one. A pad that
// opens the new link carries on with its scoresheet.
func (svc *Service) RenewCourtLink(ctx context.Context, actor desk.Actor, id desk.TournamentID, court string) error {
	return svc.setLink(ctx, actor, newLink(id, court))
}

// RevokeCourtLink leaves a court without a link until it is renewed.
func (svc *Service) RevokeCourtLink(ctx context.Context, actor desk.Actor, id desk.TournamentID, court string) error {
	return svc.setLink(ctx, actor, store.CourtLink{Tournament: id, Court: court})
}

func (svc *Service) setLink(ctx context.Context, actor desk.Actor, link store.CourtLink) error {
	return desk.Exec(ctx, svc.desk, actor, func(tx *store.Tx) error {
		v, err := svc.desk.View(tx, actor, link.Tournament, desk.Owner)
		switch {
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
		effect.Destroys(phrase.New("confirm.end_link", "court", link.Court), phrase.New("confirm.end_link_yes"))
		if old := stored[link.Court]; old.Secret != "" {
			effect.Add(fault.New("pads.ends_link", "court", link.Court), old.Secret)
		}
		if err := effect.Check(actor.Confirmed); err != nil {
			return err
		}
		return tx.SetCourtLink(link)
	})
}

// RenewShownLinks renews the links that a helper has seen, and returns their courts.
func RenewShownLinks(tx *store.Tx, id desk.TournamentID, helper desk.AccountID) (courts []string, _ error) {
	links, err := tx.ShownCourtLinks(id, helper)
	if err != nil {
		return nil, err
	}
	for _, link := range links {
		if err := tx.SetCourtLink(newLink(id, link.Court)); err != nil {
			return nil, err
		}
		courts = append(courts, link.Court)
	}
	return courts, nil
}

// CheckCourtLink refuses a secret that is not that of a court's link.
func (svc *Service) CheckCourtLink(ctx context.Context, secret desk.Secret) error {
	return svc.desk.Store.Read(ctx, func(tx *store.Tx) error {
		_, _, err := svc.atCourt(tx, secret)
		return err
	})
}

func courtLink(tx *store.Tx, secret desk.Secret) (store.CourtLink, error) {
	link, err := tx.CourtLink(string(secret))
	if errors.Is(err, store.ErrNotFound) {
		return link, errLinkEnded
	}
	return link, err
}

// atCourt returns the link of a secret, and its tournament, published or not.
// A link works only while its court is one of the hall's.
func (svc *Service) atCourt(tx *store.Tx, secret desk.Secret) (store.CourtLink, *desk.View, error) {
	link, err := courtLink(tx, secret)
	if err != nil {
		return link, nil, err
	}
	t, err := svc.desk.State(tx, link.Tournament)
	if err == nil && !slices.Contains(t.Hall.Courts, link.Court) {
		err = errLinkEnded
	}
	return link, &desk.View{ID: link.Tournament, Role: desk.Public, Tournament: t}, err
}
