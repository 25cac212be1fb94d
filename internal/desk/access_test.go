package desk

import (
	"errors"
	"testing"

	"github.com/drawhall/drawhall/internal/httpstatus"
	"github.com/drawhall/drawhall/internal/store"
)

// bare adds a tournament that has an owner and nothing else.
func (d *testDesk) bare(owner Actor, published bool) TournamentID {
	id, err := write(d.t.Context(), d.Desk, Actor{}, func(tx *store.Tx) (TournamentID, error) {
		id, err := tx.AddTournament("Club day", d.clock)
		return id, errors.Join(err, tx.SetListing(id, "Club day", published), tx.SetMember(id, owner.Account.ID, Owner.String()))
	})
	wantCodes(d.t, err)
	return id
}

func TestAuthorise(t *testing.T) {
	d := newDesk(t)
	owner, helper, admin := d.actor("owner", Organiser), d.actor("helper", Guest), d.actor("admin", Admin)
	private, published := d.bare(owner, false), d.bare(owner, true)
	wantCodes(t, d.store.Write(t.Context(), func(tx *store.Tx) error {
		return tx.SetMember(private, helper.Account.ID, Helper.String())
	}))
	for i, c := range []struct {
		actor Actor
		id    TournamentID
		want  [3]int // needing Public, Helper and Owner
	}{
		{owner, private, [3]int{200, 200, 200}},
		{helper, private, [3]int{200, 200, 403}},
		{helper, published, [3]int{200, 403, 403}},
		{admin, private, [3]int{404, 404, 404}},
		{admin, "missing", [3]int{404, 404, 404}},
		{Actor{}, private, [3]int{404, 401, 401}},
		{Actor{}, "missing", [3]int{404, 401, 401}},
		{Actor{}, published, [3]int{200, 401, 401}},
	} {
		for need, want := range c.want {
			_, err := read(t.Context(), d.Desk, func(tx *store.Tx) (Role, error) { return authorise(tx, c.actor, c.id, Role(need)) })
			if got := httpstatus.Of(err); got != want {
				t.Errorf("case %d needing %v: %d, want %d", i, Role(need), got, want)
			}
		}
	}
}
