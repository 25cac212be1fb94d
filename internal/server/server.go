// Package server joins the pages and the API into one handler, and tells its
// operator how it fares. Its tests treat the two doors as the one surface that
// they are to a visitor.
package server

import (
	"log/slog"
	"net/http"
	"sync/atomic"

	"github.com/drawhall/drawhall/internal/api"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/web"
)

// A Server answers every address of a desk.
type Server struct {
	http.Handler
	desk     *services.Set
	stopping atomic.Bool
}

// New returns the server of a desk. Errors that are not a visitor's go to log.
func New(d *services.Set, log *slog.Logger) *Server {
	mux := http.NewServeMux()
	s := &Server{Handler: mux, desk: d}
	mux.HandleFunc(healthRoute, healthy)
	mux.HandleFunc(readyRoute, s.ready)
	pages, programs := web.New(d, log), api.New(d, log)
	pages.Document(programs.Document())
	mux.Handle("/", pages)
	mux.Handle("/api/", programs)
	mux.Handle("GET /api/v1/docs", pages)
	return s
}

// Refuse answers those whom a desk that is closed to the hall keeps out. They
// get no page, so they are told in every language.
func Refuse(w http.ResponseWriter, _ *http.Request) {
	text := ""
	for _, language := range locale.All {
		text += language.Say("serve.refused") + "\n"
	}
	http.Error(w, text, http.StatusForbidden)
}
