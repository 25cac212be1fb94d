package account

import (
	"context"
	"errors"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

const invitationLife = 7 * 24 * time.Hour

// invitations describes the invitations to id, if the actor may handle them.
func invitations(tx *store.Tx, actor desk.Actor, id desk.TournamentID) (like store.Token, err error) {
	if id == desk.WholeDesk {
		err = actor.Require(desk.Admin)
	} else {
		_, err = desk.Authorise(tx, actor, id, desk.Owner)
	}
	return store.Token{Kind: invitationKind, Tournament: id}, err
}

// Invite makes a link for one person. The name reminds its maker whom it is for.
func (svc *Service) Invite(ctx context.Context, actor desk.Actor, id desk.TournamentID, name string) (Token, error) {
	token, err := desk.Write(ctx, svc.desk, actor, func(tx *store.Tx) (Token, error) {
		like, err := invitations(tx, actor, id)
		if err != nil {
			return Token{}, err
		}
		token, err := svc.issueNamed(tx, like, name, invitationLife)
		token.Name = "" // a receipt would keep it when the tournament has been deleted
		return token, err
	})
	token.Name = collapseSpaces(name)
	return token, err
}

// Invitations lists the links that can still be used.
func (svc *Service) Invitations(ctx context.Context, actor desk.Actor, id desk.TournamentID) ([]Token, error) {
	return desk.Read(ctx, svc.desk, func(tx *store.Tx) ([]Token, error) {
		like, err := invitations(tx, actor, id)
		if err != nil {
			return nil, err
		}
		return svc.tokens(tx, like)
	})
}

// RevokeInvitation ends a link that has not been used.
func (svc *Service) RevokeInvitation(ctx context.Context, actor desk.Actor, id desk.TournamentID, invitation string) error {
	return desk.Exec(ctx, svc.desk, actor, func(tx *store.Tx) error {
		like, err := invitations(tx, actor, id)
		if err != nil {
			return err
		}
		return svc.revoke(tx, like, invitation)
	})
}

// An Offer is what a link gives to whoever holds it.
type Offer struct {
	Rank       desk.Rank         // Admin for the set-up link
	Tournament desk.TournamentID // to help in, if any
	Name       string            // of that tournament
	Demo       bool              // it signs in to the demo's account
}

// NeedsAccount reports whether the actor must choose a name and a password to
// accept. The demo's account is nobody's, so it is given nothing more.
func (o Offer) NeedsAccount(actor desk.Actor) bool {
	return !o.Demo && (!actor.SignedIn() || actor.Account.Demo)
}

func (svc *Service) offer(tx *store.Tx, secret desk.Secret) (Offer, store.Token, error) {
	token, err := svc.redeem(tx, secret, invitationKind, setUpKind, demoKind)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return Offer{}, token, fault.NotFound.New("desk.link_ended")
	case err != nil:
		return Offer{}, token, err
	case token.Kind == setUpKind:
		return Offer{Rank: desk.Admin}, token, checkNotSetUp(tx)
	case token.Tournament == desk.WholeDesk:
		return Offer{Rank: desk.Organiser, Demo: token.Kind == demoKind}, token, nil
	}
	listing, err := tx.Listing(token.Tournament, "")
	return Offer{Tournament: listing.ID, Name: listing.Name}, token, err
}

// Offer tells what a link is for, without using it up.
func (svc *Service) Offer(ctx context.Context, secret desk.Secret) (Offer, error) {
	return desk.Read(ctx, svc.desk, func(tx *store.Tx) (Offer, error) {
		offer, _, err := svc.offer(tx, secret)
		return offer, err
	})
}

// Accept uses a link, with the actor's account or, if the offer needs one, a
// new account with these credentials. The session has no secret if the actor
// stays who it was.
func (svc *Service) Accept(ctx context.Context, actor desk.Actor, secret desk.Secret, c Credentials) (Offer, Session, error) {
	offer, err := svc.Offer(ctx, secret)
	if err != nil {
		return offer, Session{}, err
	}
	var account store.Account
	if offer.NeedsAccount(actor) {
		if account, err = svc.newAccount(ctx, c); err != nil {
			return offer, Session{}, err
		}
	}
	session, err := desk.Write(ctx, svc.desk, desk.Actor{}, func(tx *store.Tx) (Session, error) {
		_, token, err := svc.offer(tx, secret) // somebody may have been quicker
		switch {
		case err != nil:
		case offer.Demo:
			account, err = tx.Account(token.Account)
		case offer.NeedsAccount(actor):
			account, err = addAccount(tx, account)
		default:
			account, err = tx.Account(actor.Account.ID)
		}
		if err == nil && !offer.Demo {
			account, err = grant(tx, account, offer, token)
		}
		if err != nil || account.ID == actor.Account.ID {
			return Session{Account: accountOf(account)}, err
		}
		return svc.startSession(tx, account)
	})
	return offer, session, err
}

// grant gives an account what is offered. A link that would give it nothing is
// kept, since its maker may just be trying it.
func grant(tx *store.Tx, account store.Account, offer Offer, link store.Token) (store.Account, error) {
	rank := desk.ParseRank(account.Rank)
	if offer.Tournament != desk.WholeDesk {
		listing, err := tx.Listing(offer.Tournament, account.ID)
		if err != nil || listing.Role != "" {
			return account, err
		}
		if err := tx.SetMember(offer.Tournament, account.ID, desk.Helper.String()); err != nil {
			return account, err
		}
	} else if rank >= offer.Rank {
		return account, nil
	}
	account.Rank = max(rank, offer.Rank).String()
	if err := tx.SetAccount(account); err != nil {
		return account, err
	}
	return account, tx.DeleteToken(link.ID)
}
