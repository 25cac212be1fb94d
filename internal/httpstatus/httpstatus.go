// Package httpstatus gives the pages and the API one HTTP status for each kind of fault.
package httpstatus

import (
	"net/http"

	"github.com/drawhall/drawhall/internal/fault"
)

var statuses = map[fault.Kind]int{
	fault.None:            http.StatusOK,
	fault.Invalid:         http.StatusUnprocessableEntity,
	fault.Malformed:       http.StatusBadRequest,
	fault.Unsupported:     http.StatusMethodNotAllowed,
	fault.NotFound:        http.StatusNotFound,
	fault.Conflict:        http.StatusConflict,
	fault.Unauthenticated: http.StatusUnauthorized,
	fault.Forbidden:       http.StatusForbidden,
	fault.TooMany:         http.StatusTooManyRequests,
	fault.TooLarge:        http.StatusRequestEntityTooLarge,
	fault.Busy:            http.StatusServiceUnavailable,
	fault.Outage:          http.StatusServiceUnavailable,
	fault.Internal:        http.StatusInternalServerError,
}

// Of returns the status that answers err.
func Of(err error) int { return statuses[fault.KindOf(err)] }

// AskToRetry says how many seconds to wait after an outage, or while the server
// is busy, unless the answer says so already.
func AskToRetry(w http.ResponseWriter) {
	if w.Header().Get("Retry-After") == "" {
		w.Header().Set("Retry-After", "2")
	}
}
