package desk

import (
	"context"
	"errors"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

const invitationLife = 7 * 24 * time.Hour

// WholeDesk stands for a tournament in the use cases of invitations: the admin
// invites organisers to the desk as an owner invites helpers to a tournament.
const WholeDesk TournamentID = ""

// invitations describes the invitations to id, if the actor may handle them.
func invitations(tx *store.Tx, actor Actor, id TournamentID) (like store.Token, err error) {
	if id == WholeDesk {
		err = actor.require(Admin)
	} else {
		_, err = authorise(tx, actor, id, Owner)
	}
	return store.Token{Kind: invitationKind, Tournament: id}, err
}

// Invite makes a link for one person. The name reminds its maker whom it is for.
func (d *Desk) Invite(ctx context.Context, actor Actor, id TournamentID, name string) (Token, error) {
	token, err := write(ctx, d, actor, func(tx *store.Tx) (Token, error) {
		like, err := invitations(tx, actor, id)
		if err != nil {
			return Token{}, err
		}
		token, err := d.issueNamed(tx, like, name, invitationLife)
		token.Name = "" // a receipt would keep it when the tournament has been deleted
		return token, err
	})
	token.Name = tidy(name)
	return token, err
}

// Invitations lists the links that can still be used.
func (d *Desk) Invitations(ctx context.Context, actor Actor, id TournamentID) ([]Token, error) {
	return read(ctx, d, func(tx *store.Tx) ([]Token, error) {
		like, err := invitations(tx, actor, id)
		if err != nil {
			return nil, err
		}
		return d.tokens(tx, like)
	})
}

// RevokeInvitation ends a link that has not been used.
func (d *Desk) RevokeInvitation(ctx context.Context, actor Actor, id TournamentID, invitation string) error {
	return change(ctx, d, actor, func(tx *store.Tx) error {
		like, err := invitations(tx, actor, id)
		if err != nil {
			return err
		}
		return d.revoke(tx, like, invitation)
	})
}

// An Offer is what a link gives to whoever holds it.
type Offer struct {
	Rank       Rank         // Admin for the set-up link
	Tournament TournamentID // to help in, if any
	Name       string       // of that tournament
	Demo       bool         // it signs in to the demo's account
}

// NeedsAccount reports whether the actor must choose a name and a password to
// accept. The demo's account is nobody's, so it is given nothing more.
func (o Offer) NeedsAccount(actor Actor) bool {
	return !o.Demo && (!actor.SignedIn() || actor.Account.Demo)
}

func (d *Desk) offer(tx *store.Tx, secret Secret) (Offer, store.Token, error) {
	token, err := d.redeem(tx, secret, invitationKind, setUpKind, demoKind)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return Offer{}, token, fault.NotFound.New("desk.link_ended")
	case err != nil:
		return Offer{}, token, err
	case token.Kind == setUpKind:
		return Offer{Rank: Admin}, token, checkNotSetUp(tx)
	case token.Tournament == WholeDesk:
		return Offer{Rank: Organiser, Demo: token.Kind == demoKind}, token, nil
	}
	listing, err := tx.Listing(token.Tournament, "")
	return Offer{Tournament: listing.ID, Name: listing.Name}, token, err
}

// Offer tells what a link is for, without using it up.
func (d *Desk) Offer(ctx context.Context, secret Secret) (Offer, error) {
	return read(ctx, d, func(tx *store.Tx) (Offer, error) {
		offer, _, err := d.offer(tx, secret)
		return offer, err
	})
}

// Accept uses a link, with the actor's account or, if the offer needs one, a
// new account with these credentials. The session has no secret if the actor
// stays who it was.
func (d *Desk) Accept(ctx context.Context, actor Actor, secret Secret, c Credentials) (Offer, Session, error) {
	offer, err := d.Offer(ctx, secret)
	if err != nil {
		return offer, Session{}, err
	}
	var account store.Account
	if offer.NeedsAccount(actor) {
		if account, err = d.newAccount(ctx, c); err != nil {
			return offer, Session{}, err
		}
	}
	session, err := write(ctx, d, Actor{}, func(tx *store.Tx) (Session, error) {
		_, token, err := d.offer(tx, secret) // somebody may have been quicker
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
		return d.startSession(tx, account)
	})
	return offer, session, err
}

// grant gives an account what is offered. A link that would give it nothing is
// kept, since its maker may just be trying it.
func grant(tx *store.Tx, account store.Account, offer Offer, link store.Token) (store.Account, error) {
	rank := named[Rank](ranks, account.Rank)
	if offer.Tournament != WholeDesk {
		listing, err := tx.Listing(offer.Tournament, account.ID)
		if err != nil || listing.Role != "" {
			return account, err
		}
		if err := tx.SetMember(offer.Tournament, account.ID, Helper.String()); err != nil {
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
