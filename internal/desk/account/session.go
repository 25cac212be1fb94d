package account

import (
	"context"
	"errors"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

// SessionLife is how long somebody stays signed in.
const SessionLife = 30 * 24 * time.Hour

// A Session is one signing in.
type Session struct {
	Account desk.Account
	Secret  desk.Secret
	Expires time.Time
}

func (svc *Service) startSession(tx *store.Tx, account store.Account) (Session, error) {
	token, err := svc.issue(tx, store.Token{Kind: sessionKind, Account: account.ID}, SessionLife)
	return Session{accountOf(account), token.Secret, token.Expires}, err
}

// SignIn starts a session. Its refusal does not say whether the name is known.
func (svc *Service) SignIn(ctx context.Context, c Credentials) (Session, error) {
	wrong := fault.New("account.wrong_password")
	verified, err := svc.verify(ctx, c, wrong)
	if err != nil {
		return Session{}, err
	}
	return desk.Write(ctx, svc.desk, desk.Actor{}, func(tx *store.Tx) (Session, error) {
		if err := checkUnchanged(tx, verified, wrong); err != nil {
			return Session{}, err
		}
		return svc.startSession(tx, verified)
	})
}

// SignOut ends the session of a secret, if there is one.
func (svc *Service) SignOut(ctx context.Context, secret desk.Secret) error {
	return desk.Exec(ctx, svc.desk, desk.Actor{}, func(tx *store.Tx) error {
		token, err := svc.redeem(tx, secret, sessionKind)
		switch {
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
// ended, or never was, gives the public and a [fault.Unauthenticated].
func (svc *Service) Authenticate(ctx context.Context, secret desk.Secret) (desk.Actor, error) {
	return desk.ReadVersioned(ctx, svc.desk, func(tx *store.Tx) (desk.Actor, error) {
		token, err := svc.redeem(tx, secret, sessionKind, apiKind)
		if errors.Is(err, store.ErrNotFound) {
			return desk.Actor{}, fault.Unauthenticated.New("desk.sign_in")
		} else if err != nil {
			return desk.Actor{}, err
		}
		account, err := tx.Account(token.Account)
		return desk.Actor{Account: accountOf(account), TokenID: token.ID}, err
	})
}
