package account

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

// The links that a server prints are for whoever can see its terminal, so
// their use cases have no actor. They last so long at the most.
const printedLinkLife = 7 * 24 * time.Hour

// demoLogin is what no name folds to: the demo's account has no password, and
// cannot even be asked for.
const demoLogin = ""

// Start ends the links that earlier starts printed, unless another server is
// running. While the desk has no admin, it returns the secret of a link that
// makes one.
func (svc *Service) Start(ctx context.Context) (setUp desk.Secret, _ error) {
	return desk.Write(ctx, svc.desk, desk.Actor{}, func(tx *store.Tx) (desk.Secret, error) {
		if err := svc.endPrintedLinks(tx); err != nil {
			return "", err
		}
		if done, err := isSetUp(tx); done || err != nil {
			return "", err
		}
		token, err := svc.issue(tx, store.Token{Kind: setUpKind}, printedLinkLife)
		return token.Secret, err
	})
}

func (svc *Service) endPrintedLinks(tx *store.Tx) error {
	if servers, err := tx.Servers(); servers > 1 || err != nil {
		return err
	}
	demo, err := tx.AccountByLogin(demoLogin)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if _, err := svc.revokeAll(tx, store.Token{Kind: demoKind, Account: demo.ID}); err != nil {
		return err
	}
	_, err = svc.revokeAll(tx, store.Token{Kind: setUpKind})
	return err
}

func isSetUp(tx *store.Tx) (bool, error) {
	accounts, err := tx.Accounts()
	return slices.ContainsFunc(accounts, func(a store.Account) bool { return a.Rank == desk.Admin.String() }), err
}

// checkNotSetUp lets only one be used of the links that several servers print.
func checkNotSetUp(tx *store.Tx) error {
	done, err := isSetUp(tx)
	if done {
		return fault.NotFound.New("desk.link_ended")
	}
	return err
}

// HasAccounts reports whether anybody could sign in with a password.
func (svc *Service) HasAccounts(ctx context.Context) (bool, error) {
	accounts, err := desk.Read(ctx, svc.desk, listAccounts)
	return len(accounts) > 0, err
}

// StartDemo returns the account that owns the samples, which it makes if need
// be, and the secret of a link that signs in to it.
func (svc *Service) StartDemo(ctx context.Context) (owner desk.Actor, link desk.Secret, err error) {
	link, err = desk.Write(ctx, svc.desk, desk.Actor{}, func(tx *store.Tx) (desk.Secret, error) {
		account, err := tx.AccountByLogin(demoLogin)
		if errors.Is(err, store.ErrNotFound) {
			demo := store.Account{Name: "Demo", Login: demoLogin, Rank: desk.Organiser.String(), Created: svc.desk.Now()}
			account, err = tx.AddAccount(demo)
		}
		if err != nil {
			return "", err
		}
		owner.Account = accountOf(account)
		token, err := svc.issue(tx, store.Token{Kind: demoKind, Account: account.ID}, printedLinkLife)
		return token.Secret, err
	})
	return owner, link, err
}
