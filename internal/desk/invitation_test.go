package desk

import (
	"slices"
	"testing"
)

func TestHelpersJoinByLink(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	owner, other := d.actor("owner", Organiser), d.actor("other", Organiser)
	id := d.bare(owner, false)
	invite := func() Token {
		token, err := d.Invite(ctx, owner, id, "court 1")
		wantCodes(t, err)
		return token
	}
	accept := func(actor Actor, link Token, name string, codes ...string) Account {
		t.Helper()
		_, session, err := d.Accept(ctx, actor, link.Secret, Credentials{Name: name, Password: password})
		wantCodes(t, err, codes...)
		return session.Account
	}

	if has, err := d.HasAccounts(ctx); !has || err != nil { // though it has no admin, as with the demo's helpers
		t.Errorf("nobody can sign in: %v", err)
	}
	link := invite()
	accept(owner, link, "") // trying one's own link neither uses it nor demotes
	accept(Actor{}, link, "OTHER", "account.name_taken")
	helper := accept(Actor{}, link, "helper")
	accept(other, link, "", "desk.link_ended")
	if kept := accept(other, invite(), ""); helper.Rank != Guest || kept.Rank != Organiser {
		t.Errorf("ranks %v and %v", helper.Rank, kept.Rank)
	}
	_, err := d.Invite(ctx, other, id, "a friend")
	wantCodes(t, err, "desk.forbidden")

	link = invite()
	wantCodes(t, d.RevokeInvitation(ctx, other, d.bare(other, false), link.ID), "desk.not_found")
	wantCodes(t, d.RevokeInvitation(ctx, owner, id, link.ID))
	accept(Actor{}, link, "late", "desk.link_ended")
	link = invite()
	d.clock = d.clock.Add(invitationLife)
	accept(Actor{}, link, "late", "desk.link_ended")

	wantCodes(t, d.RemoveHelper(ctx, owner.ConfirmingAnything(), id, owner.Account.ID), "account.owner_stays")
	wantCodes(t, d.RemoveHelper(ctx, owner.ConfirmingAnything(), id, other.Account.ID))
	members, err := d.Members(ctx, owner, id)
	if want := []Member{{helper.ID, "helper", Helper}, {owner.Account.ID, "owner", Owner}}; err != nil || !slices.Equal(members, want) {
		t.Errorf("members %v, %v", members, err)
	}
}

func TestTheAdminMakesOrganisers(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	admin, guest := d.actor("admin", Admin), d.actor("guest", Guest)
	link, err := d.Invite(ctx, admin, WholeDesk, "the secretary")
	wantCodes(t, err)
	_, session, err := d.Accept(ctx, guest, link.Secret, Credentials{})
	if err != nil || session.Account.Rank != Organiser || session.Secret != "" {
		t.Fatalf("%+v, %v", session, err)
	}
	_, err = d.Invite(ctx, Actor{Account: session.Account}, WholeDesk, "a friend")
	wantCodes(t, err, "desk.forbidden")

	_, err = d.SetOrganiser(ctx, admin, admin.Account.ID, false)
	wantCodes(t, err, "account.admin_stays")
	_, err = d.SetOrganiser(ctx, admin, guest.Account.ID, false)
	wantCodes(t, err)
	if accounts, _ := d.Accounts(ctx, admin); !slices.Equal(accounts, []Account{admin.Account, guest.Account}) {
		t.Errorf("accounts %v", accounts)
	}
}
