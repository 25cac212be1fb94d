package account

import (
	"fmt"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
)

func TestGuessingIsSlowedButShutsNobodyOut(t *testing.T) {
	var limiter loginLimiter
	now := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)
	phone := func(n int) netip.Addr { return netip.AddrFrom4([4]byte{192, 0, 2, byte(n)}) }
	try := func(from netip.Addr, login string, isRight bool, codes ...string) {
		t.Helper()
		refund, err := limiter.take(loginKey{from, login}, now)
		if !slices.Equal(fault.Codes(err), codes) {
			t.Fatalf("got %v, want %v", err, codes)
		}
		if isRight && err == nil {
			refund()
		}
	}
	const slowed = "desk.too_many_tries"

	for range 3 * freeTries {
		try(phone(1), "owner", true)
	}
	for i := range freeTries {
		try(phone(2), "own account", true)
		try(phone(2), fmt.Sprint("name ", i), false)
		try(phone(10+i), "owner", false)
	}
	try(phone(2), "another name", false, slowed)
	try(phone(3), "owner", true, slowed)
	try(phone(1), "owner", true)
	try(netip.MustParseAddr("127.0.0.1"), "owner", true)

	now = now.Add(refillEvery)
	try(phone(3), "owner", false)
	try(phone(3), "owner", false, slowed)

	now = now.Add(-24 * time.Hour)
	try(phone(3), "owner", true, slowed)
	now = now.Add(refillEvery)
	try(phone(3), "owner", true)
}
