package roundrobin

import "slices"

// A Pick is one federation's turn in a [Varma] draw.
type Pick struct {
	// Open names the envelopes that the federation could pick, and Envelope
	// the one that it drew from. Both are empty in a draw for which the
	// envelopes were too small.
	Open     []string
	Envelope string

	Numbers []int // one for each player, in the order drawn
	Late    int   // games among these players in the last three rounds
}

// Varma draws start numbers so that players of one federation do not meet in
// the last three rounds of a [FIDE] or [Plain] table. It takes the number of
// players of each federation in the order of drawing, which by FIDE's rule is
// largest first, and returns their picks in that order. A player on their own
// is a federation of one. Varma panics if a size is negative.
//
// Each federation draws from one of the [Envelopes]: any that holds enough
// numbers and leaves room for all who follow. Where the envelopes are too small
// for that, the numbers are drawn among all numberings. A federation can be
// kept apart as long as it is less than half of the field; the draw for a
// larger one has the fewest late games possible.
//
// Every lot comes from intN, which returns one of 0 to n-1, as
// [math/rand/v2.IntN] does.
func Varma(federations []int, intN func(n int) int) []Pick {
	entries := 0
	for _, size := range federations {
		if size < 0 {
			panic("roundrobin: federation of negative size")
		}
		entries += size
	}
	envelopes := Envelopes(entries)
	var left room
	for i, envelope := range envelopes {
		left[i] = len(envelope.Numbers)
	}
	queue := queue{federations, map[turn]bool{}}
	if !queue.fits(0, left) {
		return renumbered(entries, federations, intN)
	}

	picks := make([]Pick, len(federations))
	for i, size := range federations {
		var tickets []int // one for each number, so that all are equally likely
		for at, envelope := range envelopes {
			if size > 0 && queue.mayPick(i, left, at) {
				picks[i].Open = append(picks[i].Open, envelope.Name)
				tickets = append(tickets, slices.Repeat([]int{at}, left[at])...)
			}
		}
		if size > 0 {
			at := tickets[intN(len(tickets))]
			left[at] -= size
			picks[i].Envelope = envelopes[at].Name
			picks[i].Numbers = take(&envelopes[at].Numbers, size, intN)
		}
	}
	return picks
}

// room is how many numbers each envelope still holds.
type room [4]int

// A turn is the state of a draw as a federation steps up.
type turn struct {
	federation int
	left       room
}

// A queue of federations knows from which turns the draw can be completed.
type queue struct {
	sizes []int
	known map[turn]bool
}

func (q queue) fits(federation int, left room) bool {
	if federation == len(q.sizes) {
		return true
	}
	fits, known := q.known[turn{federation, left}]
	if !known {
		for at := range left {
			fits = fits || q.mayPick(federation, left, at)
		}
		q.known[turn{federation, left}] = fits
	}
	return fits
}

func (q queue) mayPick(federation int, left room, envelope int) bool {
	left[envelope] -= q.sizes[federation]
	return left[envelope] >= 0 && q.fits(federation+1, left)
}

// take removes count numbers by lot, and returns them in the order drawn.
func take(numbers *[]int, count int, intN func(int) int) []int {
	taken := make([]int, count)
	for i := range taken {
		at := intN(len(*numbers))
		taken[i] = (*numbers)[at]
		*numbers = slices.Delete(*numbers, at, at+1)
	}
	return taken
}
