package desk

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/store"
)

// The links that a server prints are for whoever can see its terminal, so
// their use cases have no actor. They end with the next start at the latest.
const printedLinkLife = 7 * 24 * time.Hour

// demoLogin is what no name folds to: the demo's account has no password, and
// cannot even be asked for.
const demoLogin = ""

// Start ends the links that an earlier start printed. While the desk has no
// admin, it returns the secret of the link that makes one.
func (d *Desk) Start(ctx context.Context) (setUp Secret, _ error) {
	return write(ctx, d, Actor{}, func(tx *store.Tx) (Secret, error) {
		accounts, err := tx.Accounts()
		if err != nil {
			return "", err
		}
		printed := []store.Token{{Kind: setUpKind}}
		if at := slices.IndexFunc(accounts, func(a store.Account) bool { return a.Login == demoLogin }); at >= 0 {
			printed = append(printed, store.Token{Kind: demoKind, Account: accounts[at].ID})
		}
		for _, like := range printed {
			if err := d.revokeAll(tx, like); err != nil {
				return "", err
			}
		}
		if slices.ContainsFunc(accounts, func(a store.Account) bool { return a.Rank == Admin.String() }) {
			return "", nil
		}
		token, err := d.issue(tx, store.Token{Kind: setUpKind}, printedLinkLife)
		return token.Secret, err
	})
}

// HasAccounts reports whether anybody could sign in with a password.
func (d *Desk) HasAccounts(ctx context.Context) (bool, error) {
	accounts, err := read(ctx, d, listAccounts)
	return len(accounts) > 0, err
}

// StartDemo returns the account that owns the samples, which it makes if need
// be, and the secret of a link that signs in to it.
func (d *Desk) StartDemo(ctx context.Context) (owner Actor, link Secret, err error) {
	link, err = write(ctx, d, Actor{}, func(tx *store.Tx) (Secret, error) {
		account, err := tx.AccountByLogin(demoLogin)
		if errors.Is(err, store.ErrNotFound) {
			account, err = tx.AddAccount(store.Account{Name: "Demo", Login: demoLogin, Rank: Organiser.String(), Created: d.now()})
		}
		if err != nil {
			return "", err
		}
		owner.Account = accountOf(account)
		token, err := d.issue(tx, store.Token{Kind: demoKind, Account: account.ID}, printedLinkLife)
		return token.Secret, err
	})
	return owner, link, err
}
