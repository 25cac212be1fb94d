package account

import (
	"context"
	"errors"
	"net/netip"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/store"
)

// A PasswordChange is a request for another password.
type PasswordChange struct {
	Current, New string
	From         netip.Addr
	KeepAccess   bool // the account's API tokens and its other sessions go on
}

// Ended is the access that a new password has ended.
type Ended struct {
	Sessions int      // apart from the one that asked
	Tokens   []string // the names of the API tokens
}

// Describe says what was ended, in a sentence.
func (e Ended) Describe() phrase.Phrase {
	var parts []phrase.Phrase
	if e.Sessions > 0 {
		parts = append(parts, phrase.New("account.ended_sessions", "count", e.Sessions))
	}
	if len(e.Tokens) > 0 {
		parts = append(parts, phrase.New("account.ended_tokens", "count", len(e.Tokens), "names", e.Tokens))
	}
	if len(parts) == 0 {
		return phrase.New("account.ended_nothing")
	}
	return phrase.New("account.ended", "what", parts)
}

// ChangePassword replaces the actor's password, and returns a new session for
// the one that the actor came by. Whoever knew the old password may have made
// tokens or signed in, so all those end, unless they are to be kept.
func (svc *Service) ChangePassword(ctx context.Context, actor desk.Actor, c PasswordChange) (Session, Ended, error) {
	if err := actor.Require(desk.Guest); err != nil {
		return Session{}, Ended{}, err
	}
	if actor.Account.Demo {
		return Session{}, Ended{}, fault.Forbidden.New("desk.forbidden")
	}
	if err := checkPassword(c.New); err != nil {
		return Session{}, Ended{}, err
	}
	wrong := fault.New("account.wrong_current").At(fault.Place{Field: "current"})
	verified, err := svc.verify(ctx, Credentials{actor.Account.Name, c.Current, c.From}, wrong)
	if err != nil {
		return Session{}, Ended{}, err
	}
	hash, err := svc.hash(ctx, newHashParams(), c.New)
	if err != nil {
		return Session{}, Ended{}, err
	}
	var ended Ended
	session, err := desk.Write(ctx, svc.desk, desk.Actor{}, func(tx *store.Tx) (Session, error) {
		if err := checkUnchanged(tx, verified, wrong); err != nil {
			return Session{}, err
		}
		err := svc.revoke(tx, store.Token{Kind: sessionKind, Account: verified.ID}, actor.TokenID)
		if err != nil && !errors.Is(err, store.ErrNotFound) { // an API token is no session
			return Session{}, err
		}
		ended, err = svc.setPassword(tx, verified.ID, hash, c.KeepAccess)
		if err != nil {
			return Session{}, err
		}
		return svc.startSession(tx, verified)
	})
	return session, ended, err
}

// ResetPassword is for whoever holds the data file, and so has no actor. It
// calls ask for the new password once it has found the account, and ends the
// account's sessions and API tokens, unless they are to be kept.
func (svc *Service) ResetPassword(
	ctx context.Context, name string, keepAccess bool, ask func(desk.Account) (string, error),
) (Ended, error) {
	accounts, err := desk.Read(ctx, svc.desk, listAccounts)
	if err != nil {
		return Ended{}, err
	}
	var names []string
	for _, account := range accounts {
		if loginOf(account.Name) == loginOf(name) {
			return svc.resetPassword(ctx, account, keepAccess, ask)
		}
		names = append(names, account.Name)
	}
	if len(names) == 0 {
		return Ended{}, fault.New("account.none_yet")
	}
	return Ended{}, fault.New("account.unknown", "name", name, "names", names)
}

func (svc *Service) resetPassword(
	ctx context.Context, account desk.Account, keepAccess bool, ask func(desk.Account) (string, error),
) (Ended, error) {
	password, err := ask(account)
	if err != nil {
		return Ended{}, err
	}
	if err := checkPassword(password); err != nil {
		return Ended{}, err
	}
	hash, err := svc.hash(ctx, newHashParams(), password)
	if err != nil {
		return Ended{}, err
	}
	return desk.Write(ctx, svc.desk, desk.Actor{}, func(tx *store.Tx) (Ended, error) {
		return svc.setPassword(tx, account.ID, hash, keepAccess)
	})
}

func (svc *Service) setPassword(tx *store.Tx, id desk.AccountID, hash string, keepAccess bool) (Ended, error) {
	account, err := tx.Account(id)
	if err != nil {
		return Ended{}, err
	}
	account.Password = hash
	if err := tx.SetAccount(account); err != nil || keepAccess {
		return Ended{}, err
	}
	sessions, err := svc.revokeAll(tx, store.Token{Kind: sessionKind, Account: id})
	if err != nil {
		return Ended{}, err
	}
	tokens, err := svc.revokeAll(tx, store.Token{Kind: apiKind, Account: id})
	ended := Ended{Sessions: len(sessions)}
	for _, token := range tokens {
		ended.Tokens = append(ended.Tokens, token.Name)
	}
	return ended, err
}
