// Package web joins the pages of all audiences. Each has a package below this one.
package web

//go:generate go -C ../../frontend tool templ generate -path ../internal/web -log-level warn
//go:generate go -C ../../frontend run .

import (
	"log/slog"

	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/web/account"
	"github.com/drawhall/drawhall/internal/web/hall"
	"github.com/drawhall/drawhall/internal/web/organiser"
	"github.com/drawhall/drawhall/internal/web/public"
	"github.com/drawhall/drawhall/internal/web/site"
)

// New returns the pages of a desk. Errors that are not the visitor's go to log.
func New(set *services.Set, log *slog.Logger) *site.Server {
	s := site.New(set, log)
	s.Handle(public.Routes(s)...)
	s.Handle(account.Routes(s)...)
	s.Handle(organiser.Routes(s)...)
	s.Handle(hall.Routes(s)...)
	return s
}
