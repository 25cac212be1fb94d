package account

import (
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/web/site"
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
func invitedTo(req *site.Request) (id desk.TournamentID, page, action string) {
	id = desk.TournamentID(req.HTTP.PathValue("tournament"))
	if id == desk.WholeDesk {
		return id, "/account/organisers", "/account/invitations"
	}
	return id, req.Path("helpers"), req.Path("invitations")
}

func (s *pages) invitations(req *site.Request) (invitations, error) {
	id, _, action := invitedTo(req)
	open, err := s.Accounts.Invitations(req.Ctx, req.Actor, id)
	list := invitations{action: action, open: open, made: req.NewToken}
	list.site, list.local = s.Origin(req)
	return list, err
}

func (s *pages) invite(page site.Handler) site.Handler {
	return func(req *site.Request) error {
		id, _, _ := invitedTo(req)
		token, err := s.Accounts.Invite(req.Ctx, req.Actor, id, req.Form.Text("name"))
		if err != nil {
			return req.Refuse(err, page)
		}
		return reveal(req, token, page)
	}
}

func (s *pages) revokeInvitation(req *site.Request) error {
	id, page, _ := invitedTo(req)
	if err := s.Accounts.RevokeInvitation(req.Ctx, req.Actor, id, req.HTTP.PathValue("invitation")); err != nil {
		return err
	}
	return req.Done(page, phrase.New("account.revoked"))
}

func (s *pages) helpers(req *site.Request) error {
	members, err := s.Accounts.Members(req.Ctx, req.Actor, req.Tournament.ID)
	if err != nil {
		return err
	}
	list, err := s.invitations(req)
	if err != nil {
		return err
	}
	helpers := slices.DeleteFunc(members, func(m account.Member) bool { return m.Role != desk.Helper })
	return req.Show(helpersPage(req.TournamentPage("helpers"), req.Tournament.ID, helpers, list))
}

func (s *pages) removeHelper(req *site.Request) error {
	if err := s.Accounts.RemoveHelper(req.Ctx, req.Actor, req.Tournament.ID, desk.AccountID(req.HTTP.PathValue("account"))); err != nil {
		return req.Refuse(err, s.helpers)
	}
	return req.Done(req.Path("helpers"), phrase.New("members.removed"))
}

func (s *pages) organisers(req *site.Request) error {
	accounts, err := s.Accounts.List(req.Ctx, req.Actor)
	if err != nil {
		return err
	}
	list, err := s.invitations(req)
	if err != nil {
		return err
	}
	return req.Show(organisersPage(accountFrame(req, "/account/organisers"), accounts, list))
}

func (s *pages) setOrganiser(req *site.Request) error {
	account, err := s.Accounts.SetOrganiser(req.Ctx, req.Actor, desk.AccountID(req.HTTP.PathValue("account")), req.Form.Checked("organiser"))
	if err != nil {
		return err
	}
	return req.Done("/account/organisers", phrase.New("members.now."+account.Rank.String(), "name", account.Name))
}
