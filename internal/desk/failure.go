package desk

import (
	"net/http"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/workqueue"
)

// RetryAfter is how many seconds a caller should wait after an outage, or while the server is busy.
const RetryAfter = "2"

// IsOutage reports whether err is a failure of the disk or the database. A write
// may or may not have happened, and can be sent again. [Desk.Watch] logs it.
func IsOutage(err error) bool { return store.IsOutage(err) }

// Status is the kind of failure that a use case's error stands for, as an HTTP
// status. The words of an internal error are for the log, not for the actor.
func Status(err error) int {
	codes := fault.Codes(err)
	if len(codes) == 0 {
		return http.StatusOK
	}
	if IsOutage(err) {
		return http.StatusServiceUnavailable
	}
	switch codes[0] {
	case "common.unexpected":
		return http.StatusInternalServerError
	case "desk.not_found", "desk.link_ended":
		return http.StatusNotFound
	case "desk.sign_in", "pads.link_ended":
		return http.StatusUnauthorized
	case "desk.forbidden":
		return http.StatusForbidden
	case "desk.too_many_tries":
		return http.StatusTooManyRequests
	case "live.full", NotYet, workqueue.Busy:
		return http.StatusServiceUnavailable
	}
	for _, code := range codes {
		if strings.HasPrefix(code, "conflict.") {
			return http.StatusConflict
		}
	}
	return http.StatusUnprocessableEntity
}
