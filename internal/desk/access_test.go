package desk_test

import (
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/httpstatus"
	"github.com/drawhall/drawhall/internal/store"
)

func TestAuthorise(t *testing.T) {
	d := desktest.New(t)
	owner, helper, admin := d.Actor("owner", desk.Organiser), d.Actor("helper", desk.Guest), d.Actor("admin", desk.Admin)
	private, published := d.Bare(owner, false), d.Bare(owner, true)
	desktest.WantCodes(t, d.Store.Write(t.Context(), func(tx *store.Tx) error {
		return tx.SetMember(private, helper.Account.ID, desk.Helper.String())
	}))
	for i, c := range []struct {
		actor desk.Actor
		id    desk.TournamentID
		want  [3]int // needing Public, Helper and Owner
	}{
		{owner, private, [3]int{200, 200, 200}},
		{helper, private, [3]int{200, 200, 403}},
		{helper, published, [3]int{200, 403, 403}},
		{admin, private, [3]int{404, 404, 404}},
		{admin, "missing", [3]int{404, 404, 404}},
		{desk.Actor{}, private, [3]int{404, 401, 401}},
		{desk.Actor{}, "missing", [3]int{404, 401, 401}},
		{desk.Actor{}, published, [3]int{200, 401, 401}},
	} {
		for need, want := range c.want {
			_, err := desk.Read(t.Context(), d.Desk, func(tx *store.Tx) (desk.Role, error) { return desk.Authorise(tx, c.actor, c.id, desk.Role(need)) })
			if got := httpstatus.Of(err); got != want {
				t.Errorf("case %d needing %v: %d, want %d", i, desk.Role(need), got, want)
			}
		}
	}
}
