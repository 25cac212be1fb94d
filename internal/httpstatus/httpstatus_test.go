package httpstatus

import (
	"errors"
	"fmt"
	"testing"

	"github.com/drawhall/drawhall/internal/fault"
)

func TestOf(t *testing.T) {
	invalid, conflict := fault.New("a"), fault.Conflict.New("b")
	for want, err := range map[int]error{
		200: nil,
		403: fault.List{fault.Forbidden.New("c"), conflict},
		409: fault.List{invalid, conflict},
		422: invalid,
		500: errors.New("disk full"),
		503: fmt.Errorf("saving: %w", fault.Outage.New("d").At(fault.Place{File: "desk.db"})),
	} {
		if got := Of(err); got != want {
			t.Errorf("%v: %d, want %d", err, got, want)
		}
	}
}

func TestEveryKindHasAStatus(t *testing.T) {
	for kind := fault.Invalid; kind <= fault.Internal; kind++ {
		if Of(kind.New("a")) < 400 {
			t.Errorf("kind %d has none", kind)
		}
	}
}
