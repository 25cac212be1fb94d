package desk

import (
	"context"
	"errors"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

// SessionLife is how long somebody stays signed in.
const SessionLife = 30 * 24 * time.Hour

// A Session is one signing in.
type Session struct {
	Account Account
	Secret  Secret
	Expires time.Time
}

func (d *Desk) startSession(tx *store.Tx, account store.Account) (Session, error) {
	token, err := d.issue(tx, store.Token{Kind: sessionKind, Account: account.ID}, SessionLife)
	return Session{accountOf(account), token.Secret, token.Expires}, err
}

// SignIn starts a session. Its refusal does not say whether the name is known.
func (d *Desk) SignIn(ctx context.Context, c Credentials) (Session, error) {
	wrong := fault.New("account.wrong_password")
	verified, err := d.verify(ctx, c, wrong)
	if err != nil {
		return Session{}, err
	}
	return write(ctx, d, Actor{}, func(tx *store.Tx) (Session, error) {
		if err := checkUnchanged(tx, verified, wrong); err != nil {
			return Session{}, err
		}
		return d.startSession(tx, verified)
	})
}

// SignOut ends the session of a secret, if there is one.
func (d *Desk) SignOut(ctx context.Context, secret Secret) error {
	return change(ctx, d, Actor{}, func(tx *store.Tx) error {
		switch token, err := d.redeem(tx, secret, sessionKind); {
		case errors.Is(err, store.ErrNotFound):
			return nil
		case err != nil:
			return err
		default:
			return endToken(tx, token.ID)
		}
	})
}

// Authenticate returns whom a session or an API token stands for. One that has
// ended, or never was, gives the public and the fault desk.sign_in.
func (d *Desk) Authenticate(ctx context.Context, secret Secret) (Actor, error) {
	return readVersioned(ctx, d, func(tx *store.Tx) (Actor, error) {
		token, err := d.redeem(tx, secret, sessionKind, apiKind)
		if errors.Is(err, store.ErrNotFound) {
			return Actor{}, fault.Unauthenticated.New("desk.sign_in")
		} else if err != nil {
			return Actor{}, err
		}
		account, err := tx.Account(token.Account)
		return Actor{Account: accountOf(account), token: token.ID}, err
	})
}
