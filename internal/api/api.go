// Package api is the desk for programs: JSON under /api/v1, through the same
// use cases as the pages.
//
// Its routes and JSON are promised for good, so they have types of their own
// here, and no type of a lower package decides what a client sees.
package api

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/services"
)

const prefix = "/api/v1"

const introduction = `All that the pages do, for programs.

Send a token from your account's page as "Authorization: Bearer TOKEN". A published tournament can be read without one.

A write happens whole or not at all, and is durable when it is answered. Give it an "Idempotency-Key" header, and it happens once however often it is sent.

An error is a problem (RFC 9457) with a stable code. Its words follow "Accept-Language": en or th.

A list comes in pages: pass its "next" as "after" until there is none.`

// A Server answers the addresses under /api/.
type Server struct {
	desk     *desk.Desk
	accounts *account.Service
	scoring  *scoring.Service
	backup   *backup.Service
	searcher *jobs.Searcher

	log     *slog.Logger
	mux     *http.ServeMux
	huma    huma.API
	origins *http.CrossOriginProtection
}

// Huma is configured through its package's variables.
var configureHuma = sync.OnceFunc(func() {
	huma.NewError, huma.DefaultArrayNullable = malformed, false
})

// New returns the API of a desk. Errors that are not the caller's go to log.
func New(set *services.Set, log *slog.Logger) *Server {
	configureHuma()
	s := &Server{
		desk: set.Desk, accounts: set.Accounts, scoring: set.Scoring, backup: set.Backups, searcher: set.Searcher,
		log: log, mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(),
	}
	schemas := huma.NewMapRegistry("#/components/schemas/", schemaName)
	schemas.RegisterTypeAlias(reflect.TypeFor[event.Points](), reflect.TypeFor[float64]())
	s.huma = humago.NewWithPrefix(s.mux, prefix, huma.Config{
		OpenAPI: &huma.OpenAPI{
			Info: &huma.Info{Title: "Drawhall", Version: "1", Description: introduction},
			Components: &huma.Components{
				Schemas: schemas,
				SecuritySchemes: map[string]*huma.SecurityScheme{
					"token": {Type: "http", Scheme: "bearer"},
					"court": {Type: "http", Scheme: "bearer", Description: "The secret of a court's link."},
				},
			},
		},
		Formats:                      huma.DefaultFormats,
		RejectUnknownQueryParameters: true, // a mistyped filter must not pass for none
	})
	for _, section := range []struct {
		name   string
		routes []route
	}{
		{"Tournaments", tournamentRoutes()}, {"Events", eventRoutes()}, {"Entries", entryRoutes()}, {"People", peopleRoutes()},
		{"Draws", slices.Concat(drawRoutes(), publicDrawRoutes(), outlineRoutes())}, {"Rounds", roundRoutes()}, {"Matches", matchRoutes()}, {"Teams", teamRoutes()},
		{"Courts", courtRoutes()},
		{"Standings", standingsRoutes()}, {"Outlook", outlookRoutes()}, {"Files", fileRoutes()},
		{"Pad", padRoutes()}, {"Scoresheets", scoresheetRoutes()},
		{"Calendars", calendarRoutes()}, {"Live", liveRoutes()}, {"Members", memberRoutes()}, {"Accounts", accountRoutes()},
	} {
		s.Document().Tags = append(s.Document().Tags, &huma.Tag{Name: section.name})
		for _, r := range section.routes {
			r.register(s, r.operation(s, section.name))
		}
	}
	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(s.Document()) })
	s.mux.HandleFunc("GET "+prefix+"/openapi.json", func(w http.ResponseWriter, r *http.Request) {
		data, err := document()
		if err != nil {
			s.newCall(w, r).refuse(err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(data) // a caller who has left needs no telling
	})
	return s
}

// Document describes every route.
func (s *Server) Document() *huma.OpenAPI { return s.huma.OpenAPI() }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	if _, pattern := s.mux.Handler(r); pattern != "" {
		s.mux.ServeHTTP(w, r)
	} else if allowed := s.methodsAt(r); allowed != "" {
		header.Set("Allow", allowed)
		s.newCall(w, r).refuse(fault.Unsupported.New("api.wrong_method", "allowed", allowed))
	} else {
		s.newCall(w, r).refuse(errNotFound)
	}
}

// methodsAt lists the methods that a request's path has a route for.
func (s *Server) methodsAt(r *http.Request) string {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
		if _, pattern := s.mux.Handler(&http.Request{Method: method, Host: r.Host, URL: r.URL}); pattern != "" {
			allowed = append(allowed, method)
		}
	}
	return strings.Join(allowed, ", ")
}

// schemaName drops the suffix that keeps a type here from its package's name.
func schemaName(t reflect.Type, hint string) string {
	name := strings.ReplaceAll(huma.DefaultSchemaNamer(t, hint), "View", "")
	if item, ok := strings.CutPrefix(name, "Page"); ok {
		return item + "Page"
	}
	return name
}
