// Package account holds the use cases of who somebody is: accounts, passwords,
// sessions, API tokens, invitations and the members of a tournament.
package account

import (
	"context"
	"errors"
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

// A Service holds the use cases of accounts. It is safe for concurrent use.
type Service struct {
	desk    *desk.Desk
	hashing chan struct{} // held while a password is hashed
	limiter loginLimiter
}

// New returns the accounts of a desk.
func New(d *desk.Desk) *Service { return &Service{desk: d, hashing: make(chan struct{}, 1)} }

// Credentials are what somebody types to sign in, or to make an account.
type Credentials struct {
	Name, Password string
	From           netip.Addr
}

func accountOf(a store.Account) desk.Account {
	return desk.Account{ID: a.ID, Name: a.Name, Rank: desk.ParseRank(a.Rank), Demo: a.Login == demoLogin}
}

// loginOf folds a name, so that it is found however it is typed, and so that no
// two accounts look the same in a history.
func loginOf(name string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, name)
	return collapseSpaces(cases.Fold().String(norm.NFKC.String(visible)))
}

func collapseSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

// checkName accepts the name of an account, a token or an invitation.
func checkName(name string) error {
	const maxLength = 60
	isControl := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	place := fault.Place{Field: "name"}
	switch {
	case utf8.RuneCountInString(name) > maxLength || loginOf(name) == "":
		return fault.New("account.name_length", "most", maxLength).At(place)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, isControl):
		return fault.New("account.name_characters").At(place)
	}
	return nil
}

// VerifyPassword refuses an actor who cannot give the account's password once more.
func (svc *Service) VerifyPassword(ctx context.Context, actor desk.Actor, password string, from netip.Addr) error {
	wrong := fault.New("account.wrong_current").At(fault.Place{Field: "password"})
	_, err := svc.verify(ctx, Credentials{actor.Account.Name, password, from}, wrong)
	return err
}

// newAccount checks and hashes, which is too slow to do inside a write.
func (svc *Service) newAccount(ctx context.Context, c Credentials) (store.Account, error) {
	name := collapseSpaces(c.Name)
	faults := append(fault.Of(checkName(name)), fault.Of(checkPassword(c.Password))...)
	if len(faults) > 0 {
		return store.Account{}, faults
	}
	hash, err := svc.hash(ctx, newHashParams(), c.Password)
	return store.Account{Name: name, Login: loginOf(name), Password: hash, Created: svc.desk.Now()}, err
}

func addAccount(tx *store.Tx, a store.Account) (store.Account, error) {
	switch _, err := tx.AccountByLogin(a.Login); {
	case err == nil:
		return a, fault.New("account.name_taken").At(fault.Place{Field: "name"})
	case !errors.Is(err, store.ErrNotFound):
		return a, err
	}
	return tx.AddAccount(a)
}

// verify returns the account of a name and password, or else the fault wrong.
func (svc *Service) verify(ctx context.Context, c Credentials, wrong fault.Fault) (store.Account, error) {
	if checkName(collapseSpaces(c.Name)) != nil || checkPassword(c.Password) != nil {
		return store.Account{}, wrong
	}
	refund, err := svc.limiter.take(loginKey{c.From.Unmap(), loginOf(c.Name)}, svc.desk.Now())
	if err != nil {
		return store.Account{}, err
	}
	var account store.Account
	err = svc.desk.Store.Read(ctx, func(tx *store.Tx) (err error) {
		account, err = tx.AccountByLogin(loginOf(c.Name))
		return err
	})
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return account, err
	}
	switch ok, err := svc.matches(ctx, account.Password, c.Password); {
	case err != nil:
		return account, err
	case !ok:
		return account, wrong
	}
	refund()
	return account, nil
}

// checkUnchanged gives the fault wrong if a password has been replaced while it was verified.
func checkUnchanged(tx *store.Tx, verified store.Account, wrong fault.Fault) error {
	account, err := tx.Account(verified.ID)
	if err == nil && account.Password != verified.Password {
		return wrong
	}
	return err
}

// listAccounts leaves out the demo's, which is nobody's.
func listAccounts(tx *store.Tx) ([]desk.Account, error) {
	stored, err := tx.Accounts()
	var accounts []desk.Account
	for _, a := range stored {
		if a.Login != demoLogin {
			accounts = append(accounts, accountOf(a))
		}
	}
	return accounts, err
}

// List shows the admin who can sign in.
func (svc *Service) List(ctx context.Context, actor desk.Actor) ([]desk.Account, error) {
	if err := actor.Require(desk.Admin); err != nil {
		return nil, err
	}
	return desk.Read(ctx, svc.desk, listAccounts)
}

// SetOrganiser lets the admin say whether an account may start tournaments. It
// keeps those that it has.
func (svc *Service) SetOrganiser(ctx context.Context, actor desk.Actor, id desk.AccountID, organiser bool) (desk.Account, error) {
	if err := actor.Require(desk.Admin); err != nil {
		return desk.Account{}, err
	}
	return desk.Write(ctx, svc.desk, actor, func(tx *store.Tx) (desk.Account, error) {
		account, err := tx.Account(id)
		if err != nil {
			return desk.Account{}, err
		}
		if account.Rank == desk.Admin.String() {
			return desk.Account{}, fault.New("account.admin_stays")
		}
		account.Rank = desk.Guest.String()
		if organiser {
			account.Rank = desk.Organiser.String()
		}
		return accountOf(account), tx.SetAccount(account)
	})
}
