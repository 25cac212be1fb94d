package web

import (
	"log/slog"
	"net/http"
	"net/url"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// ownStatuses are those of the faults that never come from the desk.
var ownStatuses = map[string]int{
	"web.cross_site": http.StatusForbidden,
	"web.too_large":  http.StatusRequestEntityTooLarge,
	"web.unreadable": http.StatusBadRequest,
}

// fail is the one place where an error becomes a page.
func (v *visit) fail(err error, log *slog.Logger) {
	if v.ctx.Err() != nil {
		return // the visitor has left
	}
	f := failure{kind: "refused", back: v.frame.Here.RequestURI(), posted: v.r.Method == http.MethodPost}
	f.signIn = "/sign-in?next=" + url.QueryEscape(f.back)
	status, own := ownStatuses[fault.Codes(err)[0]]
	posted := v.form
	if v.form, v.status = nil, status; !own {
		v.status = desk.Status(err)
	}
	switch {
	case v.status == http.StatusUnauthorized && !f.posted:
		_ = v.redirect(f.signIn)
		return
	case v.status == http.StatusUnauthorized:
		f.kind = "signed_out"
	case v.status == http.StatusNotFound:
		f.kind = "not_found"
	case v.status == http.StatusForbidden && !own:
		f.kind = "forbidden"
	case desk.IsOutage(err):
		v.w.Header().Set("Retry-After", desk.RetryAfter)
		if f.kind, f.faults = "outage", fault.Of(err); f.posted {
			f.kind, f.again = v.keep(posted)
		}
	case v.status == http.StatusServiceUnavailable:
		f.kind = "busy"
		if v.w.Header().Get("Retry-After") == "" {
			v.w.Header().Set("Retry-After", desk.RetryAfter)
		}
	case v.status == http.StatusInternalServerError:
		// The pattern is logged, since a path may hold an invitation's secret.
		log.Error("page failed", "route", v.r.Pattern, "error", err)
		f.kind = "broken"
	default:
		f.faults = fault.Of(err)
	}
	if err := v.show(failurePage(f)); err != nil {
		http.Error(v.w, http.StatusText(v.status), v.status)
	}
}

// keep returns the kind of page for a form that met an outage, and the form if
// that page can carry it. A file or a password stays with the browser.
func (v *visit) keep(form *ui.Form) (kind string, _ *ui.Form) {
	if form == nil && v.readForm(maxForm) == nil { // the outage came first, while asking who sent it
		form, v.form = v.form, nil
	}
	if form == nil || len(v.files) > 0 || form.Values.Has("password") {
		return "unsaved_reload", nil
	}
	return "unsaved", &ui.Form{Action: v.r.URL.RequestURI(), Values: form.Values}
}

// A failure is what the page for an error shows.
type failure struct {
	kind         string // its messages are web.failure.KIND and KIND_advice
	faults       fault.List
	posted       bool
	again        *ui.Form // to be sent once more, with its once-only key
	back, signIn string
}
