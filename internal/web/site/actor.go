package site

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/fault"
)

// SessionCookie holds the secret of a sign-in.
const SessionCookie = "drawhall_session"

// actor is the one place where a request becomes somebody. A session that has
// ended leaves a member of the public.
func (s *Server) actor(r *http.Request) (desk.Actor, error) {
	cookie, err := r.Cookie(SessionCookie)
	if err != nil {
		return desk.Actor{}, nil //nolint:nilerr // no cookie, no account
	}
	actor, err := s.Accounts.Authenticate(r.Context(), desk.Secret(cookie.Value))
	if fault.KindOf(err) == fault.Unauthenticated {
		return desk.Actor{}, nil
	}
	return actor, err
}

// KeepSession hands the browser a session, if it is a new one.
func (req *Request) KeepSession(session account.Session) {
	if session.Secret != "" {
		req.SetCookie(SessionCookie, string(session.Secret), int(account.SessionLife/time.Second))
	}
}

// LocalPath returns where to go after signing in. That comes from a link, so it
// must not lead to another site: browsers read "//host" and "/\host" as one.
func LocalPath(next string) string {
	u, err := url.Parse(next)
	if err != nil || u.Scheme != "" || u.Host != "" || !strings.HasPrefix(u.Path, "/") {
		return "/desk"
	}
	return (&url.URL{Path: "/", RawQuery: u.RawQuery}).JoinPath(u.EscapedPath()).RequestURI()
}
