package compat

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/pgtest"
)

// Version 1 showed the courts' links to helpers.
func TestRemovingAHelperOfVersion1RenewsTheLinksThatTheySaw(t *testing.T) {
	var f fixture
	check(json.Unmarshal(must(os.ReadFile("testdata/v1/answers.json")), &f))
	id := f.Tournaments["badminton.drawhall"].ID
	pgtest.Both(t, func(t *testing.T, target string) {
		ctx := t.Context()
		must(backup.Restore(ctx, copyOf(t, "testdata/v1"), target, ""))
		s := openDesk(t, target)
		owner := must(s.Accounts.Authenticate(ctx, desk.Secret(f.Token)))
		members := must(s.Accounts.Members(ctx, owner, id))
		early := members[slices.IndexFunc(members, func(m account.Member) bool { return m.Role == desk.Helper })].Account
		check(s.Scoring.RenewCourtLink(ctx, owner.ConfirmingAnything(), id, "2"))
		before := must(s.Scoring.CourtLinks(ctx, owner, id))

		_, late, err := s.Accounts.Accept(ctx, desk.Actor{}, must(s.Accounts.Invite(ctx, owner, id, "late")).Secret, account.Credentials{Name: "Late", Password: admin.Password})
		check(err)
		check(s.Accounts.RemoveHelper(ctx, owner.ConfirmingAnything(), id, late.Account.ID))
		asked := fault.Codes(s.Accounts.RemoveHelper(ctx, owner, id, early))
		if !slices.Equal(asked, []string{"conflict.unconfirmed", "members.renews_links"}) {
			t.Errorf("the owner is asked %v", asked)
		}
		if !slices.Equal(must(s.Scoring.CourtLinks(ctx, owner, id)), before) {
			t.Error("a link has changed for a helper who never saw it, or before the owner agreed")
		}

		check(s.Accounts.RemoveHelper(ctx, owner.ConfirmingAnything(), id, early))
		for i, link := range must(s.Scoring.CourtLinks(ctx, owner, id)) {
			stays := link.Court == "2" || link.Court == "6" // renewed since, and revoked
			if (link == before[i]) != stays || (link.Secret == "") != (link.Court == "6") {
				t.Errorf("court %s had %q, and has %q", link.Court, before[i].Secret, link.Secret)
			}
		}
		if err := s.Scoring.CheckCourtLink(ctx, desk.Secret(f.CourtLink)); !slices.Equal(fault.Codes(err), []string{"pads.link_ended"}) {
			t.Errorf("the old link gives %v", err)
		}
	})
}
