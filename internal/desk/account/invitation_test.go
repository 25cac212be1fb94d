package account_test

import (
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/desktest"
)

func TestHelpersJoinByLink(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	owner, other := d.Actor("owner", desk.Organiser), d.Actor("other", desk.Organiser)
	id := d.Bare(owner, false)
	invite := func() account.Token {
		token, err := d.Accounts.Invite(ctx, owner, id, "court 1")
		desktest.WantCodes(t, err)
		return token
	}
	accept := func(actor desk.Actor, link account.Token, name string, codes ...string) desk.Account {
		t.Helper()
		_, session, err := d.Accounts.Accept(ctx, actor, link.Secret, account.Credentials{Name: name, Password: desktest.Password})
		desktest.WantCodes(t, err, codes...)
		return session.Account
	}

	if has, err := d.Accounts.HasAccounts(ctx); !has || err != nil { // though it has no admin, as with the demo's helpers
		t.Errorf("nobody can sign in: %v", err)
	}
	link := invite()
	accept(owner, link, "") // trying one's own link neither uses it nor demotes
	accept(desk.Actor{}, link, "OTHER", "account.name_taken")
	helper := accept(desk.Actor{}, link, "helper")
	accept(other, link, "", "desk.link_ended")
	if kept := accept(other, invite(), ""); helper.Rank != desk.Guest || kept.Rank != desk.Organiser {
		t.Errorf("ranks %v and %v", helper.Rank, kept.Rank)
	}
	_, err := d.Accounts.Invite(ctx, other, id, "a friend")
	desktest.WantCodes(t, err, "desk.forbidden")

	link = invite()
	desktest.WantCodes(t, d.Accounts.RevokeInvitation(ctx, other, d.Bare(other, false), link.ID), "desk.not_found")
	desktest.WantCodes(t, d.Accounts.RevokeInvitation(ctx, owner, id, link.ID))
	accept(desk.Actor{}, link, "late", "desk.link_ended")
	link = invite()
	d.Time = d.Time.Add(account.InvitationLife)
	accept(desk.Actor{}, link, "late", "desk.link_ended")

	desktest.WantCodes(t, d.Accounts.RemoveHelper(ctx, owner.ConfirmingAnything(), id, owner.Account.ID), "account.owner_stays")
	desktest.WantCodes(t, d.Accounts.RemoveHelper(ctx, owner.ConfirmingAnything(), id, other.Account.ID))
	members, err := d.Accounts.Members(ctx, owner, id)
	if want := []account.Member{{Account: helper.ID, Name: "helper", Role: desk.Helper}, {Account: owner.Account.ID, Name: "owner", Role: desk.Owner}}; err != nil || !slices.Equal(members, want) {
		t.Errorf("members %v, %v", members, err)
	}
}

func TestTheAdminMakesOrganisers(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	admin, guest := d.Actor("admin", desk.Admin), d.Actor("guest", desk.Guest)
	link, err := d.Accounts.Invite(ctx, admin, desk.WholeDesk, "the secretary")
	desktest.WantCodes(t, err)
	_, session, err := d.Accounts.Accept(ctx, guest, link.Secret, account.Credentials{})
	if err != nil || session.Account.Rank != desk.Organiser || session.Secret != "" {
		t.Fatalf("%+v, %v", session, err)
	}
	_, err = d.Accounts.Invite(ctx, desk.Actor{Account: session.Account}, desk.WholeDesk, "a friend")
	desktest.WantCodes(t, err, "desk.forbidden")

	_, err = d.Accounts.SetOrganiser(ctx, admin, admin.Account.ID, false)
	desktest.WantCodes(t, err, "account.admin_stays")
	_, err = d.Accounts.SetOrganiser(ctx, admin, guest.Account.ID, false)
	desktest.WantCodes(t, err)
	if accounts, _ := d.Accounts.List(ctx, admin); !slices.Equal(accounts, []desk.Account{admin.Account, guest.Account}) {
		t.Errorf("accounts %v", accounts)
	}
}
