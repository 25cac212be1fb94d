package web

import (
	"bytes"
	"context"
	"mime"
	"net/http"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A visit is one request and its answer.
type visit struct {
	ctx   context.Context // the request's, with the frame that components need
	actor desk.Actor      // with the once-only key of a posted form
	form  *ui.Form        // what was posted; nil for a GET

	tournament *desk.View // those of the path, for a handler behind [Server.as]
	event      *tournament.Event

	w      http.ResponseWriter
	r      *http.Request
	frame  *ui.Frame
	files  map[string][]upload
	made   *account.Token // the secret that this POST has made, if any
	status int
}

func newVisit(w http.ResponseWriter, r *http.Request) *visit {
	v := &visit{w: w, r: r, status: http.StatusOK, frame: &ui.Frame{Here: here(r)}}
	v.frame.Language = v.language().OnPage()
	v.ctx = ui.WithFrame(r.Context(), v.frame)
	return v
}

// here is an address from which the visitor can get this page again: after a
// POST, that of the page with the form.
func here(r *http.Request) url.URL {
	from := r.URL
	if r.Method == http.MethodPost {
		if from, _ = url.Parse(r.Referer()); from == nil || from.Host != r.Host {
			from = &url.URL{}
		}
	}
	return onThisServer(from)
}

// onThisServer keeps only the path and the query of an address.
func onThisServer(from *url.URL) url.URL {
	// Joining cleans the path, so that it cannot begin with "//" and name a host.
	return *(&url.URL{Path: "/", RawQuery: from.RawQuery}).JoinPath(from.EscapedPath())
}

// number reads a wildcard of the path that counts from 1.
func (v *visit) number(wildcard string) (int, error) {
	n, err := strconv.ParseInt(v.r.PathValue(wildcard), 10, 32)
	if err != nil || n < 1 {
		return 0, errNotFound
	}
	return int(n), nil
}

// query returns a parameter of the address.
func (v *visit) query(name string) string { return v.r.URL.Query().Get(name) }

// show answers with a page. Nothing is sent unless all of it could be rendered.
func (v *visit) show(page templ.Component) error {
	v.frame.Notice = v.takeNotice()
	var body bytes.Buffer
	if err := page.Render(v.ctx, &body); err != nil {
		return err
	}
	if v.form != nil && len(v.form.Faults) > 0 && !v.form.WasShown() {
		return v.form.Faults // the page no longer has the form, so they need a page of their own
	}
	v.w.Header().Set("Content-Language", v.frame.Language.Tag)
	v.send("text/html; charset=utf-8", body.Bytes())
	return nil
}

// download answers with a file to be saved under a name.
func (v *visit) download(name, mediaType string, data []byte) error {
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	v.send(mediaType, data)
	return nil
}

func (v *visit) send(mediaType string, body []byte) {
	caching := "private, no-cache"
	if v.actor.SignedIn() {
		caching = "no-store" // not for the back button of whoever uses the laptop next
	}
	v.w.Header().Set("Cache-Control", caching)
	send(v.w, v.status, mediaType, body)
}

// redirect sends the visitor on to a path of this server.
func (v *visit) redirect(path string) error {
	http.Redirect(v.w, v.r, path, http.StatusSeeOther)
	return nil
}

// done ends a POST that has succeeded: the page at path confirms it.
func (v *visit) done(path string, confirmation phrase.Phrase) error {
	text := []rune(v.frame.Language.Word(confirmation))
	if len(text) > maxNotice {
		text = append(text[:maxNotice], '…')
	}
	v.setCookie(noticeCookie, url.QueryEscape(string(text)), 60)
	return v.redirect(path)
}

const (
	noticeCookie = "drawhall_notice"
	maxNotice    = 300 // characters, which fit a cookie in any script
)

// notice returns the confirmation that waits to be shown, if any.
func (v *visit) notice() string {
	cookie, err := v.r.Cookie(noticeCookie)
	if err != nil || v.isRefresh() {
		return ""
	}
	text, _ := url.QueryUnescape(cookie.Value)
	return text
}

func (v *visit) takeNotice() string {
	text := v.notice()
	if text != "" {
		v.setCookie(noticeCookie, "", -1)
	}
	return text
}

// setCookie keeps a value for some seconds, or deletes it if they are negative.
// A hall's plain http would drop a Secure cookie.
func (v *visit) setCookie(name, value string, seconds int) {
	http.SetCookie(v.w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: lan.Secure(v.r),
	})
}
