package store

import "time"

// An AccountID identifies an account for good.
type AccountID string

// An Account is somebody who can sign in.
type Account struct {
	ID       AccountID
	Name     string
	Login    string // the name, folded for comparison; unique
	Password string // a hash; empty if the account has no password
	Rank     string
	Created  time.Time
}

func (a *Account) fields() []any {
	return []any{&a.ID, &a.Name, &a.Login, &a.Password, &a.Rank, instant{&a.Created}}
}

const accounts = `SELECT id, name, login, password, rank, created FROM accounts `

// AddAccount stores a under a new id.
func (tx *Tx) AddAccount(a Account) (Account, error) {
	a.ID = AccountID(newID())
	return a, tx.exec(`INSERT INTO accounts VALUES ($1, $2, $3, $4, $5, $6)`,
		a.ID, a.Name, a.Login, a.Password, a.Rank, millis(a.Created))
}

// SetAccount replaces all that can change about an account.
func (tx *Tx) SetAccount(a Account) error {
	return tx.change(`UPDATE accounts SET name = $2, login = $3, password = $4, rank = $5 WHERE id = $1`,
		a.ID, a.Name, a.Login, a.Password, a.Rank)
}

// Account finds an account by its id.
func (tx *Tx) Account(id AccountID) (Account, error) {
	return one(tx, (*Account).fields, accounts+`WHERE id = $1`, id)
}

// AccountByLogin finds an account by its folded name.
func (tx *Tx) AccountByLogin(login string) (Account, error) {
	return one(tx, (*Account).fields, accounts+`WHERE login = $1`, login)
}

// Accounts lists every account by name.
func (tx *Tx) Accounts() ([]Account, error) {
	return all(tx, (*Account).fields, accounts+`ORDER BY login`)
}
