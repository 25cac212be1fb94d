package account

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
)

// Each address, and each account, may have so many wrong passwords in hand, and
// gets one back at this pace. Nothing is ever locked for longer.
const (
	freeTries   = 10
	refillEvery = 30 * time.Second
)

// A loginKey is an address, an account's name, or the two together.
type loginKey struct {
	from  netip.Addr
	login string
}

// A loginLimiter slows down the guessing of passwords.
type loginLimiter struct {
	mu       sync.Mutex
	fullAt   map[loginKey]time.Time // when each has all its tries back
	familiar map[loginKey]bool      // where each account has signed in from
}

// take counts a try as wrong until refund is called, so that tries made at the
// same moment are all counted.
func (l *loginLimiter) take(who loginKey, now time.Time) (refund func(), _ error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.fullAt == nil {
		l.fullAt, l.familiar = map[loginKey]time.Time{}, map[loginKey]bool{}
	}
	maps.DeleteFunc(l.fullAt, func(_ loginKey, at time.Time) bool { return !at.After(now) })

	// A stranger who spends an account's tries must not shut its owner out.
	keys := []loginKey{{from: who.from}}
	if !who.from.IsLoopback() && !l.familiar[who] {
		keys = append(keys, loginKey{login: who.login})
	}
	var wait time.Duration
	for _, key := range keys {
		if at, owes := l.fullAt[key]; owes {
			if limit := now.Add(freeTries * refillEvery); at.After(limit) { // the clock was set back
				at, l.fullAt[key] = limit, limit
			}
			wait = max(wait, at.Sub(now)-(freeTries-1)*refillEvery)
		}
	}
	if wait > 0 {
		return nil, fault.TooMany.New("desk.too_many_tries", "seconds", int((wait+time.Second-1)/time.Second))
	}
	l.charge(keys, now, refillEvery)
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.charge(keys, now, -refillEvery)
		l.familiar[who] = true
	}, nil
}

func (l *loginLimiter) charge(keys []loginKey, now time.Time, cost time.Duration) {
	for _, key := range keys {
		at, owes := l.fullAt[key]
		if !owes {
			at = now
		}
		l.fullAt[key] = at.Add(cost)
	}
}
