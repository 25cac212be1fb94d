package desk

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
	freeGuesses = 10
	guessPace   = 30 * time.Second
)

// A guesser is an address, an account's name, or the two together.
type guesser struct {
	from  netip.Addr
	login string
}

// guesses slows down the guessing of passwords.
type guesses struct {
	mu       sync.Mutex
	repaid   map[guesser]time.Time // when each has all its guesses back
	familiar map[guesser]bool      // where each account has signed in from
}

// take counts a try as wrong until right is called, so that tries made at the
// same moment are all counted.
func (g *guesses) take(who guesser, now time.Time) (right func(), _ error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.repaid == nil {
		g.repaid, g.familiar = map[guesser]time.Time{}, map[guesser]bool{}
	}
	maps.DeleteFunc(g.repaid, func(_ guesser, at time.Time) bool { return !at.After(now) })

	// A stranger who spends an account's guesses must not shut its owner out.
	payers := []guesser{{from: who.from}}
	if !who.from.IsLoopback() && !g.familiar[who] {
		payers = append(payers, guesser{login: who.login})
	}
	var wait time.Duration
	for _, payer := range payers {
		if at, owes := g.repaid[payer]; owes {
			if limit := now.Add(freeGuesses * guessPace); at.After(limit) { // the clock was set back
				at, g.repaid[payer] = limit, limit
			}
			wait = max(wait, at.Sub(now)-(freeGuesses-1)*guessPace)
		}
	}
	if wait > 0 {
		return nil, fault.TooMany.New("desk.too_many_tries", "seconds", int((wait+time.Second-1)/time.Second))
	}
	g.charge(payers, now, guessPace)
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.charge(payers, now, -guessPace)
		g.familiar[who] = true
	}, nil
}

func (g *guesses) charge(payers []guesser, now time.Time, cost time.Duration) {
	for _, payer := range payers {
		at, owes := g.repaid[payer]
		if !owes {
			at = now
		}
		g.repaid[payer] = at.Add(cost)
	}
}
