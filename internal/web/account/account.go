// Package account has the pages of signing in, accounts, helpers and backups.
package account

import (
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

type pages struct{ *site.Server }

// Routes returns the lines of the route table for these pages.
func Routes(server *site.Server) []site.Route {
	s := &pages{server}
	return s.routes()
}

func (s *pages) routes() []site.Route {
	return []site.Route{
		site.Anyone("GET /sign-in", s.signInForm),
		site.Anyone("POST /sign-in", s.signIn),
		site.Anyone("POST /sign-out", s.signOut),
		site.Anyone("GET /setup/{secret}", s.offer),
		site.Anyone("POST /setup/{secret}", s.accept),
		site.Anyone("GET /join/{secret}", s.offer),
		site.Anyone("POST /join/{secret}", s.accept),

		s.Public("GET /api/v1/docs", s.reference),

		site.SignedIn("GET /account", s.account),
		site.SignedIn("POST /account/password", s.changePassword),
		site.SignedIn("GET /account/tokens", s.tokens),
		site.SignedIn("POST /account/tokens", s.addToken),
		site.SignedIn("POST /account/tokens/{token}/revoke", s.revokeToken),
		site.SignedIn("GET /account/hall", s.hall),
		site.SignedIn("POST /account/hall", s.setHall),

		site.SignedIn("GET /desk/{tournament}/helpers", s.As(desk.Owner, s.helpers)),
		site.SignedIn("POST /desk/{tournament}/helpers/{account}/remove", s.As(desk.Owner, s.removeHelper)),
		site.SignedIn("POST /desk/{tournament}/invitations", s.As(desk.Owner, s.invite(s.helpers))),
		site.SignedIn("POST /desk/{tournament}/invitations/{invitation}/revoke", s.As(desk.Owner, s.revokeInvitation)),

		site.SignedIn("GET /account/backups", s.backups),
		site.SignedIn("POST /account/backups", s.downloadBackup),

		site.SignedIn("GET /account/organisers", s.organisers),
		site.SignedIn("POST /account/organisers/{account}", s.setOrganiser),
		site.SignedIn("POST /account/invitations", s.invite(s.organisers)),
		site.SignedIn("POST /account/invitations/{invitation}/revoke", s.revokeInvitation),
	}
}

// accountFrame frames the pages about the actor's account and the desk itself.
func accountFrame(req *site.Request, current string) ui.Page {
	page := ui.Page{Title: req.Actor.Account.Name, Meta: rankBadge(req.Actor.Account), Actions: signOutButton()}
	tab := func(path, text string) {
		page.Tabs = append(page.Tabs, ui.Link{Text: text, Href: path, Current: path == current})
	}
	tab("/account", ui.Say(req.Ctx, "account.title"))
	tab("/account/hall", ui.Say(req.Ctx, "hall.title"))
	if req.Actor.Account.Rank == desk.Admin {
		tab("/account/organisers", ui.Say(req.Ctx, "members.organisers"))
		tab("/account/backups", ui.Say(req.Ctx, "backup.title"))
	}
	tab("/account/tokens", ui.Say(req.Ctx, "account.tokens"))
	return page
}

func (s *pages) account(req *site.Request) error {
	return req.Show(passwordPage(accountFrame(req, "/account"), req.Actor.Account))
}

func (s *pages) changePassword(req *site.Request) error {
	typed := req.Form.Values
	session, ended, err := s.Accounts.ChangePassword(req.Ctx, req.Actor, account.PasswordChange{
		Current: typed.Get("current"), New: typed.Get("password"), From: lan.Visitor(req.HTTP), KeepAccess: req.Form.Checked("keep_access"),
	})
	if err != nil {
		return req.Refuse(err, s.account)
	}
	req.KeepSession(session)
	return req.Done("/account", phrase.New("account.password_changed", "ended", ended.Describe()))
}

func (s *pages) tokens(req *site.Request) error {
	tokens, err := s.Accounts.Tokens(req.Ctx, req.Actor)
	if err != nil {
		return err
	}
	return req.Show(tokensPage(accountFrame(req, "/account/tokens"), tokens, req.NewToken))
}

func (s *pages) addToken(req *site.Request) error {
	token, err := s.Accounts.AddToken(req.Ctx, req.Actor, req.Form.Text("name"))
	if err != nil {
		return req.Refuse(err, s.tokens)
	}
	return reveal(req, token, s.tokens)
}

// reveal ends a POST that has made a secret. It answers with the page itself,
// since a redirect would have to keep the secret somewhere.
func reveal(req *site.Request, token account.Token, page site.Handler) error {
	req.NewToken, req.Frame.Posted = &token, nil
	return page(req)
}

func (s *pages) revokeToken(req *site.Request) error {
	if err := s.Accounts.RevokeToken(req.Ctx, req.Actor, req.HTTP.PathValue("token")); err != nil {
		return err
	}
	return req.Done("/account/tokens", phrase.New("account.revoked"))
}

func (s *pages) hall(req *site.Request) error {
	state, err := s.Desk.Hall(req.Actor)
	if err != nil {
		return err
	}
	return req.Show(hallPage(accountFrame(req, "/account/hall"), state, req.Actor.Account.Rank == desk.Admin))
}

func (s *pages) setHall(req *site.Request) error {
	state, err := s.Desk.SetHall(req.Actor, req.Form.Checked("open"))
	switch {
	case err != nil:
		return req.Refuse(err, s.hall)
	case !state.Open:
		req.Frame.Posted = nil
		return s.hall(req) // a visitor from the hall would not be let in to follow a redirect
	}
	return req.Redirect("/account/hall")
}
