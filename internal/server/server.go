// Package server joins the pages and the API into one handler. Its tests treat
// the two as the one surface that they are to a visitor.
package server

import (
	"fmt"
	"log/slog"
	"net/http"

	"github.com/drawhall/drawhall/internal/api"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/web"
)

// New answers every address of a desk. Errors that are not a visitor's go to log.
func New(d *desk.Desk, log *slog.Logger) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	pages, programs := web.New(d, log), api.New(d, log)
	pages.Document(programs.Document())
	mux.Handle("/", pages)
	mux.Handle("/api/", programs)
	mux.Handle("GET /api/v1/docs", pages)
	return mux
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
