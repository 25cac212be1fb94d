package lot

import "math/bits"

// A Stream yields random numbers for a search or a simulation, which need
// millions of them. It is SplitMix64: much quicker than an [Urn], the same on
// every machine, and not meant for a draw. Any value is a seed.
type Stream uint64

// Next returns 64 random bits.
func (s *Stream) Next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Draw returns one of 0 to n-1.
func (s *Stream) Draw(n int) int {
	drawn, _ := bits.Mul64(s.Next(), uint64(n))
	return int(drawn)
}
