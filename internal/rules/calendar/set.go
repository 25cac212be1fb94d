package calendar

import (
	"iter"
	"math/bits"
)

// A Set holds teams, or rounds, by their numbers from 0 to 63.
type Set uint64

// SetOf returns the set of some numbers.
func SetOf(numbers ...int) (s Set) {
	for _, n := range numbers {
		s |= one(n)
	}
	return s
}

// Below returns the set of the numbers from 0 to n-1.
func Below(n int) Set { return 1<<n - 1 }

func one(n int) Set { return 1 << (n & 63) }

// Has reports whether n is in s.
func (s Set) Has(n int) bool { return s&one(n) != 0 }

// Len returns how many numbers s holds.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// First returns the lowest number, or 64 if there is none.
func (s Set) First() int { return bits.TrailingZeros64(uint64(s)) }

// Last returns the highest number, or -1 if there is none.
func (s Set) Last() int { return bits.Len64(uint64(s)) - 1 }

// All yields the numbers in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// Pairs lists every two of some teams, the lower number first.
func (s Set) Pairs() (list []Meeting) {
	for a := range s.All() {
		for b := range (s &^ Below(a+1)).All() {
			list = append(list, Meeting{a, b})
		}
	}
	return list
}
