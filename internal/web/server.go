// Package web is the web desk: the public's pages and the organiser's.
//
// A handler reads its [visit], calls one use case, and shows a
// page or redirects. An error that it returns becomes a page in [visit.fail].
package web

//go:generate go -C ../../frontend tool templ generate -path ../internal/web -log-level warn
//go:generate go -C ../../frontend run .

import (
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/services"
)

// A Server answers every address but the API's.
type Server struct {
	desk     *desk.Desk
	accounts *account.Service
	scoring  *scoring.Service
	backup   *backup.Service
	searcher *jobs.Searcher

	log     *slog.Logger
	mux     *http.ServeMux
	origins *http.CrossOriginProtection
	api     *huma.OpenAPI // for the reference page
	events  *shownEvents
}

// A route is one line of the route table.
type route struct {
	pattern string // as for http.ServeMux, with a method
	access  access
	handle  handler
}

type handler func(*visit) error

// An access says who gets as far as a route's handler, and with how large a
// body. Roles are for the use cases to check.
type access int

const (
	anyone    access = iota
	signedIn         // others are sent to sign in before their body is read
	uploading        // signed in, with room for a file or a pasted sheet
	streaming        // signed in, and the handler reads the body, with [visit.streamFile]
)

// routes is the route table.
func (s *Server) routes() []route {
	return slices.Concat(
		s.publicRoutes(),
		umpireRoutes(),
		s.accountRoutes(),
		s.organiserRoutes(),
		s.roundRoutes(),
		s.calendarRoutes(),
		s.resultRoutes(),
		s.courtRoutes(),
		s.padDeskRoutes(),
		s.paperRoutes(),
		s.liveRoutes(),
	)
}

// New returns the pages of a desk. Errors that are not the visitor's go to log.
func New(set *services.Set, log *slog.Logger) *Server {
	s := &Server{
		desk: set.Desk, accounts: set.Accounts, scoring: set.Scoring, backup: set.Backups, searcher: set.Searcher,
		log: log, mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(), events: newShownEvents(),
	}
	for _, r := range s.routes() {
		s.mux.Handle(r.pattern, s.serve(r))
	}
	s.mux.Handle("GET /assets/{hash}/{name}", compressed(http.HandlerFunc(serveAsset)))
	s.mux.Handle("/", s.serve(route{handle: func(*visit) error { return errNotFound }}))
	return s
}

// Routes lists the patterns of the route table, such as "GET /t/{tournament}".
func (s *Server) Routes() []string {
	var patterns []string
	for _, r := range s.routes() {
		patterns = append(patterns, r.pattern)
	}
	return patterns
}

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	// Over plain http a browser sends no Sec-Fetch-Site, so a form is judged by
	// its Origin header, which the policy "no-referrer" would blank.
	header.Set("Referrer-Policy", "same-origin")
	s.mux.ServeHTTP(w, r)
}

var (
	errNotFound  = fault.NotFound.New("desk.not_found")
	errCrossSite = fault.Forbidden.New("web.cross_site")
)

// serve compresses inside the mux, so that [Server.share] keeps answers compressed.
func (s *Server) serve(route route) http.Handler {
	return compressed(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := newVisit(w, r)
		defer func() {
			if bug := recover(); bug != nil {
				v.fail(fmt.Errorf("panic: %v\n%s", bug, debug.Stack()), s.log)
			}
		}()
		err := s.admit(v, route.access)
		if err == nil {
			err = route.handle(v)
		}
		if err != nil {
			v.fail(err, s.log)
		}
	}))
}

// admit does what comes before every handler, the cheapest refusal first.
func (s *Server) admit(v *visit, access access) (err error) {
	if s.origins.Check(v.r) != nil {
		return errCrossSite
	}
	if v.actor, err = s.actor(v.r); err != nil {
		return err
	}
	v.frame.Account = v.actor.Account.Name
	switch {
	case access != anyone && !v.actor.SignedIn():
		return fault.Unauthenticated.New("desk.sign_in")
	case v.r.Method != http.MethodPost, access == streaming:
		return nil
	case access == uploading:
		return v.readForm(maxUpload)
	}
	return v.readForm(maxForm)
}
