package account

import (
	"net/http"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/web/site"
)

func readCredentials(req *site.Request) account.Credentials {
	return account.Credentials{Name: req.Form.Text("name"), Password: req.Form.Values.Get("password"), From: lan.Visitor(req.HTTP)}
}

func (s *pages) signInForm(req *site.Request) error {
	hasAccounts, err := s.Accounts.HasAccounts(req.Ctx)
	if err != nil {
		return err
	}
	return req.Show(signInPage(site.LocalPath(req.Query("next")), hasAccounts))
}

func (s *pages) signIn(req *site.Request) error {
	session, err := s.Accounts.SignIn(req.Ctx, readCredentials(req))
	if err != nil {
		return req.Refuse(err, s.signInForm)
	}
	req.KeepSession(session)
	return req.Redirect(site.LocalPath(req.Form.Text("next")))
}

func (s *pages) signOut(req *site.Request) error {
	if cookie, _ := req.HTTP.Cookie(site.SessionCookie); cookie != nil {
		if err := s.Accounts.SignOut(req.Ctx, desk.Secret(cookie.Value)); err != nil {
			return err
		}
	}
	req.SetCookie(site.SessionCookie, "", -1)
	return req.Done("/", phrase.New("account.signed_out"))
}

// offer only shows what a link is for: a chat program opens every link that
// passes through it.
func (s *pages) offer(req *site.Request) error {
	offer, err := s.Accounts.Offer(req.Ctx, desk.Secret(req.HTTP.PathValue("secret")))
	if err != nil {
		return linkFailed(req, err)
	}
	return req.Show(offerPage(req.HTTP.URL.EscapedPath(), offer, req.Actor))
}

func (s *pages) accept(req *site.Request) error {
	offer, session, err := s.Accounts.Accept(req.Ctx, req.Actor, desk.Secret(req.HTTP.PathValue("secret")), readCredentials(req))
	if err != nil {
		return linkFailed(req, req.Refuse(err, s.offer))
	}
	req.KeepSession(session)
	next := "/desk"
	if offer.Tournament != desk.WholeDesk {
		next = site.DeskPath(offer.Tournament)
	}
	return req.Done(next, phrase.New("account.welcome", "name", session.Account.Name))
}

// linkFailed gives a link that has ended a page of its own.
func linkFailed(req *site.Request, err error) error {
	if fault.KindOf(err) != fault.NotFound {
		return err
	}
	req.Status = http.StatusNotFound
	return req.Show(linkEndedPage(req.Actor))
}
