package api

import (
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/lan"
)

func memberRoutes() []route {
	const in = "/tournaments/{tournament}"
	const lasts = ". The link is /join/SECRET on this server. It lets one person in, within seven days."
	return []route{
		{"GET " + in + "/members", "listMembers", owner, "List a tournament's owner and helpers", answers(listMembers)},
		{"DELETE " + in + "/members/{account}", "removeHelper", owner, "Remove a helper. The tournament's unused invitations end too, " +
			"and any court's link that an earlier Drawhall showed to the helper is renewed.", performs(removeHelper)},

		{"GET " + in + "/invitations", "listHelperInvitations", owner, "List the open invitations to help", answers(listInvitations)},
		{"POST " + in + "/invitations", "inviteHelper", owner, "Invite a helper" + lasts, answers(invite)},
		{"DELETE " + in + "/invitations/{invitation}", "revokeHelperInvitation", owner, "Revoke an invitation to help", performs(revokeInvitation)},

		{"GET /invitations", "listOrganiserInvitations", admin, "List the open invitations to organise", answers(listInvitations)},
		{"POST /invitations", "inviteOrganiser", admin, "Invite an organiser" + lasts, answers(invite)},
		{"DELETE /invitations/{invitation}", "revokeOrganiserInvitation", admin, "Revoke an invitation to organise", performs(revokeInvitation)},

		{"GET /links/{secret}", "getOffer", anyone, "Read what a link offers. This is for invitations and for the links that the server prints.",
			answers(getOffer)},
		{"POST /links/{secret}", "acceptOffer", anyone, "Use a link. With a token it goes to that account; without, the body makes one.", answers(acceptOffer)},
	}
}

type member struct {
	Account desk.AccountID `json:"account"`
	Name    string         `json:"name"`
	Role    string         `json:"role" doc:"helper or owner."`
}

func listMembers(c *call, in *Paging) (page[member], error) {
	members, err := c.accounts.Members(c.ctx, c.actor, c.tournament())
	if err != nil {
		return page[member]{}, err
	}
	return pageOf(members, *in, func(m account.Member) string { return m.Name + " " + string(m.Account) },
		func(m account.Member) member { return member{m.Account, m.Name, m.Role.String()} })
}

func removeHelper(c *call, in *struct {
	Account desk.AccountID `path:"account"`
}) error {
	return c.accounts.RemoveHelper(c.ctx, c.actor.ConfirmingAnything(), c.tournament(), in.Account)
}

func listInvitations(c *call, in *Paging) (page[token], error) {
	return in.tokens(c.accounts.Invitations(c.ctx, c.actor, c.tournament()))
}

func invite(c *call, in *struct{ Body newToken }) (token, error) {
	made, err := c.accounts.Invite(c.ctx, c.actor, c.tournament(), in.Body.Name)
	return tokenOf(made), err
}

func revokeInvitation(c *call, in *struct {
	Invitation string `path:"invitation"`
}) error {
	return c.accounts.RevokeInvitation(c.ctx, c.actor, c.tournament(), in.Invitation)
}

// InLink is the path of a link.
type InLink struct {
	Secret string `path:"secret"`
}

type offer struct {
	Rank       string            `json:"rank" doc:"guest, organiser or admin."`
	Tournament desk.TournamentID `json:"tournament,omitzero" doc:"To help in."`
	Name       string            `json:"name,omitzero" doc:"Of that tournament."`
	Demo       bool              `json:"demo" doc:"It signs in to the demo's account."`
}

func getOffer(c *call, in *InLink) (offer, error) {
	o, err := c.accounts.Offer(c.ctx, desk.Secret(in.Secret))
	return offer{o.Rank.String(), o.Tournament, o.Name, o.Demo}, err
}

func acceptOffer(c *call, in *struct {
	InLink
	Body *credentials
}) (Session, error) {
	typed := account.Credentials{From: lan.Visitor(c.r)}
	if in.Body != nil {
		typed.Name, typed.Password = in.Body.Name, in.Body.Password
	}
	_, s, err := c.accounts.Accept(c.ctx, c.actor, desk.Secret(in.Secret), typed)
	return sessionOf(s, err)
}
