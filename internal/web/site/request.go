package site

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A Request is one request and its answer.
type Request struct {
	Ctx   context.Context // the request's, with the frame that components need
	Actor desk.Actor      // with the once-only key of a posted form
	Form  *ui.Form        // what was posted; nil for a GET

	Tournament *desk.View // those of the path, for a handler behind [Server.As]
	Event      *tournament.Event

	Writer   http.ResponseWriter
	HTTP     *http.Request
	Frame    *ui.Frame
	files    map[string][]Upload
	NewToken *account.Token // the secret that this POST has made, if any
	Status   int

	streams bool // its body is a file, which only the handler may read
}

func newRequest(w http.ResponseWriter, r *http.Request) *Request {
	req := &Request{Writer: w, HTTP: r, Status: http.StatusOK, Frame: &ui.Frame{Here: here(r)}}
	req.Frame.Language = req.language().OnPage()
	req.Ctx = ui.WithFrame(r.Context(), req.Frame)
	return req
}

// here is an address from which the visitor can get this page again: after a
// POST, that of the page with the form.
func here(r *http.Request) url.URL {
	from := r.URL
	if r.Method == http.MethodPost {
		from, _ = url.Parse(r.Referer())
		if from == nil || from.Host != r.Host {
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

// Number reads a wildcard of the path that counts from 1.
func (req *Request) Number(wildcard string) (int, error) {
	n, err := strconv.ParseInt(req.HTTP.PathValue(wildcard), 10, 32)
	if err != nil || n < 1 {
		return 0, ErrNotFound
	}
	return int(n), nil
}

// Query returns a parameter of the address.
func (req *Request) Query(name string) string { return req.HTTP.URL.Query().Get(name) }

// Show answers with a page. Nothing is sent unless all of it could be rendered.
func (req *Request) Show(page templ.Component) error {
	req.Frame.Notice = req.takeNotice()
	var body bytes.Buffer
	if err := page.Render(req.Ctx, &body); err != nil {
		return err
	}
	if req.Form != nil && len(req.Form.Faults) > 0 && !req.Form.WasShown() {
		return req.Form.Faults // the page no longer has the form, so they need a page of their own
	}
	req.Writer.Header().Set("Content-Language", req.Frame.Language.Tag)
	req.Send("text/html; charset=utf-8", body.Bytes())
	return nil
}

// Download answers with a file to be saved under a name.
func (req *Request) Download(name, mediaType string, data []byte) error {
	req.Writer.Header().Set("Content-Disposition", desk.Disposition(name))
	if strings.HasPrefix(mediaType, "text/csv") { // without the mark, Excel takes UTF-8 for the computer's old encoding
		data = append([]byte("\uFEFF"), data...)
	}
	req.Send(mediaType, data)
	return nil
}

// Send answers with a body that no shared cache may keep.
func (req *Request) Send(mediaType string, body []byte) {
	caching := "private, no-cache"
	if req.Actor.SignedIn() {
		caching = "no-store" // not for the back button of whoever uses the laptop next
	}
	req.Writer.Header().Set("Cache-Control", caching)
	Send(req.Writer, req.Status, mediaType, body)
}

// Redirect sends the visitor on to a path of this server.
func (req *Request) Redirect(path string) error {
	http.Redirect(req.Writer, req.HTTP, path, http.StatusSeeOther)
	return nil
}

// Done ends a POST that has succeeded: the page at path confirms it.
func (req *Request) Done(path string, confirmation phrase.Phrase) error {
	text := []rune(req.Frame.Language.Word(confirmation))
	if len(text) > maxNotice {
		text = append(text[:maxNotice], '…')
	}
	req.SetCookie(noticeCookie, url.QueryEscape(string(text)), 60)
	return req.Redirect(path)
}

const (
	noticeCookie = "drawhall_notice"
	maxNotice    = 300 // characters, which fit a cookie in any script
)

// notice returns the confirmation that waits to be shown, if any.
func (req *Request) notice() string {
	cookie, err := req.HTTP.Cookie(noticeCookie)
	if err != nil || req.isRefresh() {
		return ""
	}
	text, _ := url.QueryUnescape(cookie.Value)
	return text
}

func (req *Request) takeNotice() string {
	text := req.notice()
	if text != "" {
		req.SetCookie(noticeCookie, "", -1)
	}
	return text
}

// SetCookie keeps a value for some seconds, or deletes it if they are negative.
// A hall's plain http would drop a Secure cookie.
func (req *Request) SetCookie(name, value string, seconds int) {
	http.SetCookie(req.Writer, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: lan.Secure(req.HTTP),
	})
}
