package desk

import (
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// An Actor is whoever asks for a use case. The zero Actor is the public.
type Actor struct {
	Account        Account
	IdempotencyKey IdempotencyKey
	Confirmed      tournament.Confirmation // the effect that this request agrees to
	Keeps          bool                    // it takes that effect's offer to keep something

	TokenID string // the id of the session or the API token by which it came
	Court   string // whose pad acts, by its link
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

// ParseRank reads a stored rank. One that is unknown gives the least.
func ParseRank(name string) Rank { return Rank(max(slices.Index(ranks, name), 0)) }

// ParseRole is like [ParseRank], for a role.
func ParseRole(name string) Role { return Role(max(slices.Index(roles, name), 0)) }

// Require refuses an actor without an account of at least this rank.
func (a Actor) Require(rank Rank) error {
	switch {
	case !a.SignedIn():
		return fault.Unauthenticated.New("desk.sign_in")
	case a.Account.Rank < rank:
		return fault.Forbidden.New("desk.forbidden")
	}
	return nil
}

// Authorise returns the actor's role in a tournament, if it is at least need.
// To outsiders a private tournament is the same as one that does not exist.
func Authorise(tx *store.Tx, actor Actor, id TournamentID, need Role) (Role, error) {
	if need > Public && !actor.SignedIn() {
		return Public, fault.Unauthenticated.New("desk.sign_in")
	}
	listing, err := tx.Listing(id, actor.Account.ID)
	role := ParseRole(listing.Role)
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

// WholeDesk stands in for a tournament where something concerns the desk itself:
// an invitation for an organiser, or background work.
const WholeDesk TournamentID = ""
