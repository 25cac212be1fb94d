package web

import (
	"net/http"

	"github.com/drawhall/drawhall/internal/desk"
)

// actor is the one place where a request becomes somebody.
func (s *Server) actor(*http.Request) (desk.Actor, error) {
	return desk.Actor{}, nil
}
