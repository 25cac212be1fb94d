package web

import (
	"net/http"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/phrase"
)

func (v *visit) credentials() account.Credentials {
	return account.Credentials{Name: v.form.Text("name"), Password: v.form.Values.Get("password"), From: lan.Visitor(v.r)}
}

func (s *Server) signInForm(v *visit) error {
	hasAccounts, err := s.accounts.HasAccounts(v.ctx)
	if err != nil {
		return err
	}
	return v.show(signInPage(localPath(v.query("next")), hasAccounts))
}

func (s *Server) signIn(v *visit) error {
	session, err := s.accounts.SignIn(v.ctx, v.credentials())
	if err != nil {
		return v.refuse(err, s.signInForm)
	}
	v.keepSession(session)
	return v.redirect(localPath(v.form.Text("next")))
}

func (s *Server) signOut(v *visit) error {
	if cookie, _ := v.r.Cookie(sessionCookie); cookie != nil {
		if err := s.accounts.SignOut(v.ctx, desk.Secret(cookie.Value)); err != nil {
			return err
		}
	}
	v.setCookie(sessionCookie, "", -1)
	return v.done("/", phrase.New("account.signed_out"))
}

// offer only shows what a link is for: a chat program opens every link that
// passes through it.
func (s *Server) offer(v *visit) error {
	offer, err := s.accounts.Offer(v.ctx, desk.Secret(v.r.PathValue("secret")))
	if err != nil {
		return v.linkFailed(err)
	}
	return v.show(offerPage(v.r.URL.EscapedPath(), offer, v.actor))
}

func (s *Server) accept(v *visit) error {
	offer, session, err := s.accounts.Accept(v.ctx, v.actor, desk.Secret(v.r.PathValue("secret")), v.credentials())
	if err != nil {
		return v.linkFailed(v.refuse(err, s.offer))
	}
	v.keepSession(session)
	next := "/desk"
	if offer.Tournament != desk.WholeDesk {
		next = deskPath(offer.Tournament)
	}
	return v.done(next, phrase.New("account.welcome", "name", session.Account.Name))
}

// linkFailed gives a link that has ended a page of its own.
func (v *visit) linkFailed(err error) error {
	if fault.KindOf(err) != fault.NotFound {
		return err
	}
	v.status = http.StatusNotFound
	return v.show(linkEndedPage(v.actor))
}
