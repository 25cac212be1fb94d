package web

import (
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func (s *Server) accountRoutes() []route {
	return []route{
		{"GET /sign-in", anyone, s.signInForm},
		{"POST /sign-in", anyone, s.signIn},
		{"POST /sign-out", anyone, s.signOut},
		{"GET /setup/{secret}", anyone, s.offer},
		{"POST /setup/{secret}", anyone, s.accept},
		{"GET /join/{secret}", anyone, s.offer},
		{"POST /join/{secret}", anyone, s.accept},

		s.public("GET /api/v1/docs", s.reference),

		{"GET /account", signedIn, s.account},
		{"POST /account/password", signedIn, s.changePassword},
		{"GET /account/tokens", signedIn, s.tokens},
		{"POST /account/tokens", signedIn, s.addToken},
		{"POST /account/tokens/{token}/revoke", signedIn, s.revokeToken},
		{"GET /account/hall", signedIn, s.hall},
		{"POST /account/hall", signedIn, s.setHall},

		{"GET /desk/{tournament}/helpers", signedIn, s.as(desk.Owner, s.helpers)},
		{"POST /desk/{tournament}/helpers/{account}/remove", signedIn, s.as(desk.Owner, s.removeHelper)},
		{"POST /desk/{tournament}/invitations", signedIn, s.as(desk.Owner, s.invite(s.helpers))},
		{"POST /desk/{tournament}/invitations/{invitation}/revoke", signedIn, s.as(desk.Owner, s.revokeInvitation)},

		{"GET /account/backups", signedIn, s.backups},
		{"POST /account/backups", signedIn, s.downloadBackup},

		{"GET /account/organisers", signedIn, s.organisers},
		{"POST /account/organisers/{account}", signedIn, s.setOrganiser},
		{"POST /account/invitations", signedIn, s.invite(s.organisers)},
		{"POST /account/invitations/{invitation}/revoke", signedIn, s.revokeInvitation},
	}
}

// accountPage frames the pages about the actor's account and the desk itself.
func (v *visit) accountPage(current string) ui.Page {
	page := ui.Page{Title: v.actor.Account.Name, Meta: rankBadge(v.actor.Account), Actions: signOutButton()}
	tab := func(path, text string) {
		page.Tabs = append(page.Tabs, ui.Link{Text: text, Href: path, Current: path == current})
	}
	tab("/account", ui.Say(v.ctx, "account.title"))
	tab("/account/hall", ui.Say(v.ctx, "hall.title"))
	if v.actor.Account.Rank == desk.Admin {
		tab("/account/organisers", ui.Say(v.ctx, "members.organisers"))
		tab("/account/backups", ui.Say(v.ctx, "backup.title"))
	}
	tab("/account/tokens", ui.Say(v.ctx, "account.tokens"))
	return page
}

func (s *Server) account(v *visit) error {
	return v.show(passwordPage(v.accountPage("/account"), v.actor.Account))
}

func (s *Server) changePassword(v *visit) error {
	typed := v.form.Values
	session, ended, err := s.accounts.ChangePassword(v.ctx, v.actor, account.PasswordChange{
		Current: typed.Get("current"), New: typed.Get("password"), From: lan.Visitor(v.r), KeepAccess: v.form.Checked("keep_access"),
	})
	if err != nil {
		return v.refuse(err, s.account)
	}
	v.keepSession(session)
	return v.done("/account", phrase.New("account.password_changed", "ended", ended.Describe()))
}

func (s *Server) tokens(v *visit) error {
	tokens, err := s.accounts.Tokens(v.ctx, v.actor)
	if err != nil {
		return err
	}
	return v.show(tokensPage(v.accountPage("/account/tokens"), tokens, v.made))
}

func (s *Server) addToken(v *visit) error {
	token, err := s.accounts.AddToken(v.ctx, v.actor, v.form.Text("name"))
	if err != nil {
		return v.refuse(err, s.tokens)
	}
	return v.reveal(token, s.tokens)
}

// reveal ends a POST that has made a secret. It answers with the page itself,
// since a redirect would have to keep the secret somewhere.
func (v *visit) reveal(token account.Token, page handler) error {
	v.made, v.frame.Posted = &token, nil
	return page(v)
}

func (s *Server) revokeToken(v *visit) error {
	if err := s.accounts.RevokeToken(v.ctx, v.actor, v.r.PathValue("token")); err != nil {
		return err
	}
	return v.done("/account/tokens", phrase.New("account.revoked"))
}

func (s *Server) hall(v *visit) error {
	state, err := s.desk.Hall(v.actor)
	if err != nil {
		return err
	}
	return v.show(hallPage(v.accountPage("/account/hall"), state, v.actor.Account.Rank == desk.Admin))
}

func (s *Server) setHall(v *visit) error {
	state, err := s.desk.SetHall(v.actor, v.form.Checked("open"))
	switch {
	case err != nil:
		return v.refuse(err, s.hall)
	case !state.Open:
		v.frame.Posted = nil
		return s.hall(v) // a visitor from the hall would not be let in to follow a redirect
	}
	return v.redirect("/account/hall")
}
