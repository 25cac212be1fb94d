package web

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/phrase"
)

// An invitations is the part of a page that makes and lists them: the same for
// a tournament's helpers and for the desk's organisers.
type invitations struct {
	action string // where a new one is posted
	open   []account.Token
	made   *account.Token
	site   string // what the link of a new one starts with
	local  bool   // that link works on this computer alone
}

// invitedTo is the tournament in the path or, where there is none, the whole desk.
func (v *visit) invitedTo() (id desk.TournamentID, page, action string) {
	if id = desk.TournamentID(v.r.PathValue("tournament")); id == desk.WholeDesk {
		return id, "/account/organisers", "/account/invitations"
	}
	return id, v.path("helpers"), v.path("invitations")
}

func (s *Server) invitations(v *visit) (invitations, error) {
	id, _, action := v.invitedTo()
	open, err := s.accounts.Invitations(v.ctx, v.actor, id)
	list := invitations{action: action, open: open, made: v.made}
	list.site, list.local = s.site(v)
	return list, err
}

// site is the address to give to others. The visitor's own is no use to them
// if it is the loopback address.
func (s *Server) site(v *visit) (address string, local bool) {
	own := lan.Site(v.r)
	if !lan.IsLocal(own.Host) {
		return own.String(), false
	}
	state, _ := s.desk.Hall(v.actor)
	return cmp.Or(append(state.Hall, own.String())...), len(state.Hall) == 0
}

func (s *Server) invite(page handler) handler {
	return func(v *visit) error {
		id, _, _ := v.invitedTo()
		token, err := s.accounts.Invite(v.ctx, v.actor, id, v.form.Text("name"))
		if err != nil {
			return v.refuse(err, page)
		}
		return v.reveal(token, page)
	}
}

func (s *Server) revokeInvitation(v *visit) error {
	id, page, _ := v.invitedTo()
	if err := s.accounts.RevokeInvitation(v.ctx, v.actor, id, v.r.PathValue("invitation")); err != nil {
		return err
	}
	return v.done(page, phrase.New("account.revoked"))
}

func (s *Server) helpers(v *visit) error {
	members, err := s.accounts.Members(v.ctx, v.actor, v.tournament.ID)
	if err != nil {
		return err
	}
	list, err := s.invitations(v)
	if err != nil {
		return err
	}
	helpers := slices.DeleteFunc(members, func(m account.Member) bool { return m.Role != desk.Helper })
	return v.show(helpersPage(v.tournamentPage("helpers"), v.tournament.ID, helpers, list))
}

func (s *Server) removeHelper(v *visit) error {
	if err := s.accounts.RemoveHelper(v.ctx, v.actor, v.tournament.ID, desk.AccountID(v.r.PathValue("account"))); err != nil {
		return v.refuse(err, s.helpers)
	}
	return v.done(v.path("helpers"), phrase.New("members.removed"))
}

func (s *Server) organisers(v *visit) error {
	accounts, err := s.accounts.List(v.ctx, v.actor)
	if err != nil {
		return err
	}
	list, err := s.invitations(v)
	if err != nil {
		return err
	}
	return v.show(organisersPage(v.accountPage("/account/organisers"), accounts, list))
}

func (s *Server) setOrganiser(v *visit) error {
	account, err := s.accounts.SetOrganiser(v.ctx, v.actor, desk.AccountID(v.r.PathValue("account")), v.form.Checked("organiser"))
	if err != nil {
		return err
	}
	return v.done("/account/organisers", phrase.New("members.now."+account.Rank.String(), "name", account.Name))
}
