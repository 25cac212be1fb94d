// Package lot draws lots that anyone can repeat from their seed.
package lot

import (
	"encoding/binary"
	"math/rand/v2"
	"sync"
)

// An Urn yields the same lots from the same seed on every machine.
type Urn struct{ random func() *rand.Rand }

// New returns the urn of a seed. It rests on ChaCha8, whose output is fixed
// by a specification and in which neighbouring seeds are unrelated.
func New(seed uint64) *Urn { return Lazy(func() uint64 { return seed }) }

// Lazy returns an urn that asks for its seed at the first lot, if there is one.
func Lazy(seed func() uint64) *Urn {
	return &Urn{sync.OnceValue(func() *rand.Rand {
		var key [32]byte
		binary.LittleEndian.PutUint64(key[:], seed())
		return rand.New(rand.NewChaCha8(key))
	})}
}

// Draw returns one of 0 to n-1, each as likely as the others.
func (u *Urn) Draw(n int) int { return u.random().IntN(n) }

// Shuffle puts items in an order drawn by lot.
func Shuffle[T any](u *Urn, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := u.Draw(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// ShuffleEquals shuffles each run of neighbours that are equal, and so keeps
// sorted items sorted.
func ShuffleEquals[T any](u *Urn, items []T, equal func(a, b T) bool) {
	for start, end := 0, 0; start < len(items); start = end {
		for end++; end < len(items) && equal(items[start], items[end]); {
			end++
		}
		Shuffle(u, items[start:end])
	}
}
