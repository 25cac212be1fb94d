// Package site is what all pages stand on: the route table, the request and its answer,
// addresses, failures and live streams.
package site

import (
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"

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
	Desk     *desk.Desk
	Accounts *account.Service
	Scoring  *scoring.Service
	Backups  *backup.Service
	Searcher *jobs.Searcher

	Log      *slog.Logger
	mux      *http.ServeMux
	origins  *http.CrossOriginProtection
	API      *huma.OpenAPI // for the reference page
	events   *shownEvents
	patterns []string
}

// New returns a server with no routes yet. Errors that are not the visitor's go to log.
func New(set *services.Set, log *slog.Logger) *Server {
	s := &Server{
		Desk: set.Desk, Accounts: set.Accounts, Scoring: set.Scoring, Backups: set.Backups, Searcher: set.Searcher,
		Log: log, mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(), events: newShownEvents(),
	}
	s.mux.Handle("GET /assets/{hash}/{name}", compressed(http.HandlerFunc(serveAsset)))
	s.mux.Handle("/", s.serve(Route{handle: func(*Request) error { return ErrNotFound }}))
	return s
}

// Routes lists the patterns of the route table, such as "GET /t/{tournament}".
func (s *Server) Routes() []string { return s.patterns }

// Handle adds lines to the route table.
func (s *Server) Handle(routes ...Route) {
	for _, r := range routes {
		s.mux.Handle(r.pattern, s.serve(r))
		s.patterns = append(s.patterns, r.pattern)
	}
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

// Refusals that many pages share.
var (
	ErrNotFound  = fault.NotFound.New("desk.not_found")
	errCrossSite = fault.Forbidden.New("web.cross_site")
)

// serve compresses inside the mux, so that [Server.share] keeps answers compressed.
func (s *Server) serve(route Route) http.Handler {
	return compressed(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		req := newRequest(w, r)
		req.streams = route.access == streaming
		defer func() {
			if bug := recover(); bug != nil {
				req.fail(fmt.Errorf("panic: %v\n%s", bug, debug.Stack()), s.Log)
			}
		}()
		err := s.admit(req, route.access)
		if err == nil {
			err = route.handle(req)
		}
		if err != nil {
			req.fail(err, s.Log)
		}
	}))
}

// admit does what comes before every handler, the cheapest refusal first.
func (s *Server) admit(req *Request, access access) (err error) {
	if s.origins.Check(req.HTTP) != nil {
		return errCrossSite
	}
	if req.Actor, err = s.actor(req.HTTP); err != nil {
		return err
	}
	req.Frame.Account = req.Actor.Account.Name
	switch {
	case access != anyone && !req.Actor.SignedIn():
		return fault.Unauthenticated.New("desk.sign_in")
	case req.HTTP.Method != http.MethodPost, access == streaming:
		return nil
	case access == uploading:
		return req.readForm(maxUpload)
	}
	return req.readForm(maxForm)
}

// Document gives the server the API's document, to show as a reference.
func (s *Server) Document(api *huma.OpenAPI) { s.API = api }
