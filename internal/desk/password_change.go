package desk

import (
	"context"
	"net/netip"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

// ChangePassword replaces the actor's password. It ends every session of the
// account, and returns a new one.
func (d *Desk) ChangePassword(ctx context.Context, actor Actor, current, password string, from netip.Addr) (Session, error) {
	if err := actor.require(Guest); err != nil {
		return Session{}, err
	}
	if actor.Account.Demo {
		return Session{}, fault.New("desk.forbidden")
	}
	if err := checkPassword(password); err != nil {
		return Session{}, err
	}
	wrong := fault.New("account.wrong_current").At(fault.Place{Field: "current"})
	verified, err := d.verify(ctx, Credentials{actor.Account.Name, current, from}, wrong)
	if err != nil {
		return Session{}, err
	}
	hash, err := d.hash(ctx, newRecipe(), password)
	if err != nil {
		return Session{}, err
	}
	return write(ctx, d, Actor{}, func(tx *store.Tx) (Session, error) {
		if err := checkUnchanged(tx, verified, wrong); err != nil {
			return Session{}, err
		}
		account, err := d.setPassword(tx, actor.Account.ID, hash)
		if err != nil {
			return Session{}, err
		}
		return d.startSession(tx, account)
	})
}

// ResetPassword is for whoever holds the data file, and so has no actor. It
// calls ask for the new password once it has found the account, and ends the
// account's sessions.
func (d *Desk) ResetPassword(ctx context.Context, name string, ask func(Account) (string, error)) error {
	accounts, err := read(ctx, d, listAccounts)
	if err != nil {
		return err
	}
	var names []string
	for _, account := range accounts {
		if login(account.Name) == login(name) {
			return d.resetPassword(ctx, account, ask)
		}
		names = append(names, account.Name)
	}
	if len(names) == 0 {
		return fault.New("account.none_yet")
	}
	return fault.New("account.unknown", "name", name, "names", names)
}

func (d *Desk) resetPassword(ctx context.Context, account Account, ask func(Account) (string, error)) error {
	password, err := ask(account)
	if err != nil {
		return err
	}
	if err := checkPassword(password); err != nil {
		return err
	}
	hash, err := d.hash(ctx, newRecipe(), password)
	if err != nil {
		return err
	}
	return d.store.Write(ctx, func(tx *store.Tx) error {
		_, err := d.setPassword(tx, account.ID, hash)
		return err
	})
}

func (d *Desk) setPassword(tx *store.Tx, id AccountID, hash string) (store.Account, error) {
	account, err := tx.Account(id)
	if err != nil {
		return account, err
	}
	account.Password = hash
	if err := tx.SetAccount(account); err != nil {
		return account, err
	}
	_, err = d.revokeAll(tx, store.Token{Kind: sessionKind, Account: id})
	return account, err
}
