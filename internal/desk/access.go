package desk

import (
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// An Actor is whoever asks for a use case. The zero Actor is the public.
type Actor struct {
	Account   Account
	Once      Once
	Confirmed tournament.Confirmation // the effect that this request agrees to

	token string // the id of the session or the API token by which it came
	court string // whose pad acts, by its link
}

// SignedIn reports whether the actor has an account.
func (a Actor) SignedIn() bool { return a.Account.ID != "" }

// ConfirmingAnything returns the actor as one who is asked no question.
func (a Actor) ConfirmingAnything() Actor {
	a.Confirmed = tournament.AnyEffect
	return a
}

// An Account is somebody who can sign in.
type Account struct {
	ID   AccountID
	Name string
	Rank Rank
	Demo bool // it owns the samples, and has no password
}

// A Rank is what an account may do on the desk as a whole. No rank opens
// another's tournament.
type Rank int

// Each rank may do all that the ones before it may.
const (
	Guest     Rank = iota // helps in the tournaments to which it was invited
	Organiser             // starts tournaments
	Admin                 // set the desk up: invites organisers and opens the desk to the hall
)

var ranks = []string{"guest", "organiser", "admin"}

func (r Rank) String() string { return ranks[r] }

// A Role is what an actor may do in one tournament.
type Role int

// Each role may do all that the ones before it may.
const (
	Public Role = iota // reads it once it is published
	Helper             // enters results, and runs the courts
	Owner
)

var roles = []string{"public", "helper", "owner"}

func (r Role) String() string { return roles[r] }

// named reads a stored rank or role. One that is unknown gives the least.
func named[T Rank | Role](names []string, name string) T {
	return T(max(slices.Index(names, name), 0))
}

// require refuses an actor without an account of at least this rank.
func (a Actor) require(rank Rank) error {
	switch {
	case !a.SignedIn():
		return fault.Unauthenticated.New("desk.sign_in")
	case a.Account.Rank < rank:
		return fault.Forbidden.New("desk.forbidden")
	}
	return nil
}

// authorise returns the actor's role in a tournament, if it is at least need.
// To outsiders a private tournament is the same as one that does not exist.
func authorise(tx *store.Tx, actor Actor, id TournamentID, need Role) (Role, error) {
	if need > Public && !actor.SignedIn() {
		return Public, fault.Unauthenticated.New("desk.sign_in")
	}
	listing, err := tx.Listing(id, actor.Account.ID)
	role := named[Role](roles, listing.Role)
	switch {
	case err != nil:
		return Public, err
	case role == Public && !listing.Published:
		return Public, store.ErrNotFound
	case role < need:
		return role, fault.Forbidden.New("desk.forbidden")
	}
	return role, nil
}
