package site

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/httpstatus"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// fail is the one place where an error becomes a page.
func (req *Request) fail(err error, log *slog.Logger) {
	if req.Ctx.Err() != nil {
		return // the visitor has left
	}
	f := failure{kind: "refused", back: req.Frame.Here.RequestURI(), posted: req.HTTP.Method == http.MethodPost}
	f.signIn = "/sign-in?next=" + url.QueryEscape(f.back)
	posted := req.Form
	req.Form, req.Status = nil, httpstatus.Of(err)
	switch kind := fault.KindOf(err); {
	case kind == fault.Unauthenticated && !f.posted:
		_ = req.Redirect(f.signIn)
		return
	case kind == fault.Unauthenticated:
		f.kind, f.again = "signed_out", req.keep(posted)
	case kind == fault.NotFound && f.posted && req.Actor.SignedIn():
		f.kind = "unsaved_gone"
	case kind == fault.Forbidden && !errors.Is(err, errCrossSite) && f.posted:
		f.kind = "unsaved_forbidden"
	case kind == fault.NotFound:
		f.kind = "not_found"
	case kind == fault.Forbidden && !errors.Is(err, errCrossSite):
		f.kind = "forbidden"
	case kind == fault.Outage:
		httpstatus.AskToRetry(req.Writer)
		f.kind, f.faults = "outage", fault.Of(err)
		if f.posted {
			f.kind, f.again = "unsaved", req.keep(posted)
			if f.again == nil {
				f.kind = "unsaved_reload"
			}
		}
	case kind == fault.Busy:
		f.kind, f.again = "busy", req.keep(posted)
		httpstatus.AskToRetry(req.Writer)
	case kind == fault.Internal:
		// The pattern is logged, since a path may hold an invitation's secret.
		log.Error("page failed", "route", req.HTTP.Pattern, "error", err)
		f.kind, f.again = "broken", req.keep(posted)
	default:
		f.faults = fault.Of(err)
	}
	if err := req.Show(failurePage(f)); err != nil {
		http.Error(req.Writer, http.StatusText(req.Status), req.Status)
	}
}

// keep returns a posted form that may well be taken later, if the page for
// the failure can carry it. A file or a password stays with the browser.
func (req *Request) keep(form *ui.Form) *ui.Form {
	if req.HTTP.Method != http.MethodPost || req.streams {
		return nil
	}
	if form == nil && req.readForm(maxForm) == nil { // the failure came first, while asking who sent it
		form, req.Form = req.Form, nil
	}
	if form == nil || len(form.Values) == 0 || len(req.files) > 0 || form.Values.Has("password") {
		return nil
	}
	return &ui.Form{Action: req.HTTP.URL.RequestURI(), Values: form.Values}
}

// A failure is what the page for an error shows.
type failure struct {
	kind         string // its messages are web.failure.KIND and KIND_advice
	faults       fault.List
	posted       bool
	again        *ui.Form // to be sent once more, with its once-only key
	back, signIn string
}

// MoveFaults returns a refusal with each fault at the place that a page has for it.
// A question, or any other error, stays as it is.
func MoveFaults(err error, to func(fault.Place) fault.Place) error {
	_, isQuestion := errors.AsType[*tournament.Question](err)
	if err == nil || isQuestion || fault.KindOf(err) == fault.Internal {
		return err
	}
	faults := slices.Clone(fault.Of(err))
	for i := range faults {
		faults[i].Place = to(faults[i].Place)
	}
	return faults
}

// WithoutLine is for the faults of a command whose rows the page does not number.
func WithoutLine(p fault.Place) fault.Place { return fault.Place{Field: p.Field} }
