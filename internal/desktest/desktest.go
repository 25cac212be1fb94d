// Package desktest gives the tests of the use cases a real desk, with sample tournaments.
package desktest

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// An Env is a desk that has a real store and a clock that moves only when told.
type Env struct {
	*services.Set
	T       testing.TB
	Path    string
	Time    time.Time
	NowFunc func() time.Time // gives Time, unless a test replaces it
}

// New opens a desk on SQLite or, with go test -postgres, on PostgreSQL.
func New(t testing.TB) *Env { return OpenAt(t, pgtest.Source(t)) }

// NewOnFile is for a test that reads the file, or that runs in a bubble.
func NewOnFile(t testing.TB) *Env { return OpenAt(t, pgtest.File(t)) }

// OpenAt opens a data file or a database until the test ends.
func OpenAt(t testing.TB, source string) *Env {
	d := &Env{T: t, Path: source, Time: time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)}
	d.NowFunc = func() time.Time { return d.Time }
	d.Reopen()
	t.Cleanup(func() { d.Close() })
	return d
}

// Reopen starts a desk that is closed, with nothing in memory.
func (d *Env) Reopen() {
	var err error
	d.Set, err = services.Open(d.T.Context(), d.Path, func() time.Time { return d.NowFunc() })
	WantCodes(d.T, err)
}

// Actor adds an account without the cost of hashing a password.
func (d *Env) Actor(name string, rank desk.Rank) desk.Actor {
	d.T.Helper()
	a, err := desk.Write(d.T.Context(), d.Desk, desk.Actor{}, func(tx *store.Tx) (store.Account, error) {
		return tx.AddAccount(store.Account{Name: name, Login: name, Rank: rank.String(), Created: d.Time})
	})
	WantCodes(d.T, err)
	return desk.Actor{Account: desk.Account{ID: a.ID, Name: name, Rank: rank}}
}

// WantCodes fails unless err holds exactly these faults: none, for success.
func WantCodes(t testing.TB, err error, codes ...string) {
	t.Helper()
	if !slices.Equal(fault.Codes(err), codes) {
		t.Fatalf("got %v, want %v", err, codes)
	}
}

// The private details of a club's first player.
const (
	Phone = "0812345678"
	Born  = "1987"
)

// Password is that of every account that has one.
const Password = "น้ำ correct horse"

// SetUp makes the admin, and returns the secret of a session.
func (d *Env) SetUp(name string) (desk.Actor, desk.Secret) {
	d.T.Helper()
	link, err := d.Accounts.Start(d.T.Context())
	WantCodes(d.T, err)
	_, session, err := d.Accounts.Accept(d.T.Context(), desk.Actor{}, link, account.Credentials{Name: name, Password: Password})
	WantCodes(d.T, err)
	return desk.Actor{Account: session.Account}, session.Secret
}

// Bare adds a tournament that has an owner and nothing else.
func (d *Env) Bare(owner desk.Actor, published bool) desk.TournamentID {
	id, err := desk.Write(d.T.Context(), d.Desk, desk.Actor{}, func(tx *store.Tx) (desk.TournamentID, error) {
		id, err := tx.AddTournament("Club day", d.Time)
		return id, errors.Join(err, tx.SetListing(id, "Club day", published), tx.SetMember(id, owner.Account.ID, desk.Owner.String()))
	})
	WantCodes(d.T, err)
	return id
}

// Club starts a chess round robin of four, one of whom has private details.
func (d *Env) Club(owner desk.Actor) desk.TournamentID {
	d.T.Helper()
	rules, err := desk.ReadRules("rules = chess\npoints = 3-1-0")
	WantCodes(d.T, err)
	list, _, err := intake.ReadEntries("list", []byte("name,phone,born\nAsh,"+Phone+","+Born+"\nBirch\nCedar\nElm\n"), intake.Options{})
	WantCodes(d.T, err)
	done, err := d.Create(d.T.Context(), owner, tournament.Describe{Name: "Club / day"},
		tournament.AddEvent{Name: "Open", Rules: rules}, tournament.Enter{Event: 1, Entries: list[0].Entries},
		tournament.Draw{Event: 1, Plan: system.Plan{System: "round-robin", Options: system.Options{"in-order": true}}})
	WantCodes(d.T, err)
	return done.Tournament
}

// Result enters a result in the first event.
func Result(match int, text string) tournament.SetResults {
	return tournament.SetResults{Event: 1, Results: []tournament.NewResult{{Match: match, Text: text}}}
}

// Look returns a tournament that the actor may see.
func (d *Env) Look(actor desk.Actor, id desk.TournamentID) *desk.View {
	d.T.Helper()
	v, err := d.Tournament(d.T.Context(), actor, id)
	WantCodes(d.T, err)
	return v
}

// MustDo carries out commands that must succeed.
func (d *Env) MustDo(actor desk.Actor, id desk.TournamentID, commands ...tournament.Command) {
	d.T.Helper()
	_, err := d.Do(d.T.Context(), actor, id, commands...)
	WantCodes(d.T, err)
}

// TwoServers share one PostgreSQL database. Their test runs in parallel.
func TwoServers(t *testing.T) (one, other *Env) {
	t.Parallel()
	url := pgtest.Database(t)
	return OpenAt(t, url), OpenAt(t, url)
}

// Restless starts a league with a wish that is never met, so that a search goes on until it is stopped.
func (d *Env) Restless(owner desk.Actor) desk.TournamentID {
	d.T.Helper()
	rules, err := desk.ReadRules("rules = chess")
	WantCodes(d.T, err)
	done, err := d.Create(d.T.Context(), owner, tournament.Describe{Name: "League"}, tournament.AddEvent{Name: "League", Rules: rules})
	WantCodes(d.T, err)
	_, err = d.ImportWishes(d.T.Context(), owner, done.Tournament, 1, "", []byte("clubs: Ash, Birch, Cedar, Dale\nfew breaks: 0; weight 1"))
	WantCodes(d.T, err)
	return done.Tournament
}
