package web

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/httpstatus"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// fail is the one place where an error becomes a page.
func (v *visit) fail(err error, log *slog.Logger) {
	if v.ctx.Err() != nil {
		return // the visitor has left
	}
	f := failure{kind: "refused", back: v.frame.Here.RequestURI(), posted: v.r.Method == http.MethodPost}
	f.signIn = "/sign-in?next=" + url.QueryEscape(f.back)
	posted := v.form
	v.form, v.status = nil, httpstatus.Of(err)
	switch kind := fault.KindOf(err); {
	case kind == fault.Unauthenticated && !f.posted:
		_ = v.redirect(f.signIn)
		return
	case kind == fault.Unauthenticated:
		f.kind = "signed_out"
	case kind == fault.NotFound && f.posted && v.actor.SignedIn():
		f.kind = "unsaved_gone"
	case kind == fault.Forbidden && !errors.Is(err, errCrossSite) && f.posted:
		f.kind = "unsaved_forbidden"
	case kind == fault.NotFound:
		f.kind = "not_found"
	case kind == fault.Forbidden && !errors.Is(err, errCrossSite):
		f.kind = "forbidden"
	case kind == fault.Outage:
		httpstatus.AskToRetry(v.w)
		f.kind, f.faults = "outage", fault.Of(err)
		if f.posted {
			f.kind, f.again = v.keep(posted)
		}
	case kind == fault.Busy:
		f.kind = "busy"
		httpstatus.AskToRetry(v.w)
	case kind == fault.Internal:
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
