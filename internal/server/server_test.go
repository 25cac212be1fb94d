package server

import (
	"crypto/tls"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/services"
)

const password = "correct horse"

// A site is a whole server on a real data file, with its admin.
type site struct {
	http.Handler
	t     testing.TB
	path  string
	desk  *services.Set
	admin visitor
}

// A visitor has one secret, which serves as a cookie and as a token.
type visitor struct {
	desk.Actor
	secret desk.Secret
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// failer fails a test for whatever the server logs, but for its note of a download.
type failer struct{ testing.TB }

func (f failer) Write(line []byte) (int, error) {
	if !strings.Contains(string(line), "the admin downloads a backup") {
		f.Errorf("the server logs: %s", line)
	}
	return len(line), nil
}

func newSite(t testing.TB) *site {
	s := &site{t: t, path: filepath.Join(t.TempDir(), "desk.db")}
	s.desk = must(services.Open(t.Context(), s.path, time.Now))
	t.Cleanup(func() { s.desk.Close() })
	s.Handler = New(s.desk, slog.New(slog.NewTextHandler(failer{t}, nil)))
	s.admin = s.join(must(s.desk.Accounts.Start(t.Context())), "Admin")
	return s
}

func (s *site) join(link desk.Secret, name string) visitor {
	_, session, err := s.desk.Accounts.Accept(s.t.Context(), desk.Actor{}, link, account.Credentials{Name: name, Password: password})
	actor := must(desk.Actor{Account: session.Account}, err)
	return visitor{actor, must(s.desk.Accounts.AddToken(s.t.Context(), actor, "tests")).Secret}
}

func (s *site) invite(by visitor, to desk.TournamentID, name string) visitor {
	return s.join(must(s.desk.Accounts.Invite(s.t.Context(), by.Actor, to, name)).Secret, name)
}

// request is for a pattern such as "GET /". It carries what its door reads.
func (v visitor) request(pattern, body string) *http.Request {
	method, address, _ := strings.Cut(pattern, " ")
	r := httptest.NewRequest(method, address, strings.NewReader(body))
	isAPI := strings.HasPrefix(address, "/api/")
	if !isAPI {
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	if v.secret != "" && isAPI {
		r.Header.Set("Authorization", "Bearer "+string(v.secret))
	} else if v.secret != "" {
		r.AddCookie(&http.Cookie{Name: "drawhall_session", Value: string(v.secret)})
	}
	return r
}

func (s *site) answer(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func TestTheSessionCookie(t *testing.T) {
	s := newSite(t)
	form := url.Values{"name": {"Admin"}, "password": {password}}.Encode()
	for proto, secure := range map[string]bool{"http": false, "https": true} {
		r := visitor{}.request("POST /sign-in", form)
		r.Header.Set("X-Forwarded-Proto", "https")
		if secure { // only a gate knows whom to believe
			r.TLS = new(tls.ConnectionState)
		}
		cookie := s.answer(r).Result().Cookies()[0]
		if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure != secure {
			t.Errorf("over %s: %v", proto, cookie)
		}
		r = visitor{}.request("GET /api/v1/account", "")
		r.AddCookie(cookie)
		if s.answer(r).Code != http.StatusUnauthorized {
			t.Error("the API takes a cookie")
		}
		browser := visitor{secret: desk.Secret(cookie.Value)}
		before := s.answer(browser.request("GET /account", "")).Code
		s.answer(browser.request("POST /sign-out", ""))
		if after := s.answer(browser.request("GET /account", "")).Code; before != http.StatusOK || after != http.StatusSeeOther {
			t.Errorf("%d before signing out, and %d with a copy of the cookie after", before, after)
		}
	}
}

func TestSigningInLeadsToNoOtherSite(t *testing.T) {
	s := newSite(t)
	for next, want := range map[string]string{
		"/desk/abc?round=2":   "/desk/abc?round=2",
		"":                    "/desk",
		"https://example.com": "/desk",
		"//example.com":       "/desk",
		"///example.com":      "/example.com",
		`/\example.com`:       "/%5Cexample.com",
		"/.//example.com":     "/example.com",
		"/\t/example.com":     "/desk",
	} {
		form := url.Values{"name": {"Admin"}, "password": {password}, "next": {next}}
		if got := s.answer(visitor{}.request("POST /sign-in", form.Encode())).Header().Get("Location"); got != want {
			t.Errorf("%q leads to %q, want %q", next, got, want)
		}
	}
}

// The hall of this test is a second loopback address.
func TestAnInvitationLeadsToTheHallOnceItIsOpen(t *testing.T) {
	s, gate := newSite(t), must(lan.Listen(lan.Options{Listen: "127.0.0.1:0", Hall: netip.MustParseAddr("127.0.0.2")}))
	defer gate.Close(t.Context())
	if gate.SetOpen(true) != nil || gate.SetOpen(false) != nil {
		t.Skip("this system has one loopback address")
	}
	s.desk.UseGate(gate)
	shows := func(pattern, form, address string, withCode bool) {
		t.Helper()
		r := s.admin.request(pattern, form)
		r.Host = "localhost:8080"
		if page := s.answer(r).Body.String(); !strings.Contains(page, address) || strings.Contains(page, `class="qr"`) != withCode {
			t.Errorf("%s lacks %s, or has a QR code: %v", pattern, address, !withCode)
		}
	}
	shows("POST /account/invitations", "name=a", "http://localhost:8080/join/", false)
	shows("POST /account/hall", "open=on", "", false)
	hall := gate.State().Hall[0]
	shows("GET /account/hall", "", hall, true)
	shows("POST /account/invitations", "name=b", hall+"/join/", true)
	shows("POST /account/hall", "", "Only this computer", false)
}
