package outlook

import (
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A quad is four numbers of 16 bits, one for each of four runs that are played
// at once. A chance is out of 1<<15, which leaves a bit for comparing.
type quad uint64

const (
	ones    quad = 0x0001_0001_0001_0001
	certain      = 1 << 15
)

// below has a 1 for each number of q that is below limit's.
func (q quad) below(limit quad) quad { return ^((q | certain*ones) - limit) >> 15 & ones }

func (q quad) of(run int) int { return int(uint16(q >> (16 * run))) }

// odds are a game's chances.
type odds struct {
	home, away     int32
	wins, unbeaten quad // for the home side
}

func (r *race) odds(strengths []float64, drawRate float64) []odds {
	all := make([]odds, len(r.games))
	for i, g := range r.games {
		home, away := strengths[r.rows[g.seats[event.Home]].Entry], strengths[r.rows[g.seats[event.Away]].Entry]
		expected := home / (home + away)
		half := drawRate * min(expected, 1-expected) // of the chance of a draw
		chance := func(p float64) quad { return quad(min(max(math.Round(p*certain), 1), certain-1)) * ones }
		all[i] = odds{int32(g.seats[event.Home]), int32(g.seats[event.Away]), chance(expected - half), chance(expected + half)}
	}
	return all
}

// whole is one run, in parts that an open tie of up to 16 shares exactly.
const whole = 720720

// A simulator plays a race to its end, again and again.
type simulator struct {
	*race
	odds  []odds
	decks *[event.Win + 1]deck

	runs   int
	hits   []int64   // by seat and place
	halves []quad    // by game: 2 for a home win, 1 for a draw
	tally  [][2]quad // by seat: its wins, and its games without a loss
	keys   []int64
	ranker *standings.Ranker
	ranks  []int
	level  []bool          // by seat
	shown  []event.Outcome // by game: what the ranker has
}

func (s simulator) fork() *simulator {
	n := len(s.rows)
	s.hits, s.halves, s.tally = make([]int64, n*n), make([]quad, len(s.games)), make([][2]quad, n)
	s.keys, s.ranks = make([]int64, n), make([]int, n)
	s.level, s.shown = make([]bool, n), make([]event.Outcome, len(s.games))
	return &s
}

func (s *simulator) run(random lot.Stream, runs int) {
	left := make([]event.Points, len(s.rows))
	for _, g := range s.games {
		left[g.seats[event.Home]]++
		left[g.seats[event.Away]]++
	}
	scale := &s.scale
	for s.runs += runs; runs > 0; runs -= 4 {
		s.play(&random)
		for run := range min(runs, 4) {
			if s.byScore || s.book.Tie != nil {
				s.playInFull(&random, run)
				continue
			}
			for seat, tally := range s.tally {
				points := s.rows[seat].SortKey + left[seat]*scale.Loss +
					event.Points(tally[1].of(run))*(scale.Draw-scale.Loss) + event.Points(tally[0].of(run))*(scale.Win-scale.Draw)
				s.keys[seat] = -int64(points)<<seatBits + int64(seat)
			}
			sortKeys(s.keys)
			if !s.pointsOnly && s.findLevel() {
				s.breakTies(&random, run)
			}
			s.count()
		}
	}
}

// playInFull counts a run in which the points depend on each game's score.
func (s *simulator) playInFull(random *lot.Stream, run int) {
	if !s.pointsOnly {
		for seat := range s.level {
			s.level[seat] = true
		}
		s.breakTies(random, run)
		s.count()
		return
	}
	for seat, row := range s.rows {
		s.keys[seat] = -int64(row.SortKey)<<seatBits + int64(seat)
	}
	for i, g := range s.games {
		deck := s.decks[event.Loss+event.Outcome(s.halves[i].of(run))]
		result := &deck[random.Draw(len(deck))]
		for side, seat := range g.seats {
			s.keys[seat] -= int64(s.points(result, event.Side(side))) << seatBits
		}
	}
	sortKeys(s.keys)
	s.count()
}

// A key is a seat in its low bits, and above them what it is sorted by.
const seatBits = 16

// sortKeys puts each of a few keys, which all differ, after those below it.
// Counting them takes no branch, and so beats a sort that guesses wrong half the time.
func sortKeys(keys []int64) {
	var unsorted [32]int64
	if len(keys) > len(unsorted) {
		slices.Sort(keys)
		return
	}
	all := unsorted[:copy(unsorted[:], keys)]
	for _, key := range all {
		var below uint64
		for _, other := range all {
			below += uint64(other-key) >> 63
		}
		keys[below] = key
	}
}

// play draws the outcome of every game, four times over.
func (s *simulator) play(random *lot.Stream) {
	clear(s.tally)
	stream, halves, tally := *random, s.halves[:len(s.odds)], s.tally
	for i, game := range s.odds {
		drawn := quad(stream.Next()) &^ (certain * ones)
		wins, unbeaten := drawn.below(game.wins), drawn.below(game.unbeaten)
		home, away := &tally[game.home], &tally[game.away]
		home[0], home[1] = home[0]+wins, home[1]+unbeaten
		away[0], away[1] = away[0]+ones-unbeaten, away[1]+ones-wins
		halves[i] = wins + unbeaten
	}
	*random = stream
}

// findLevel marks the seats that are level with another, and reports whether any are.
func (s *simulator) findLevel() (found bool) {
	clear(s.level)
	for i := 1; i < len(s.keys); i++ {
		if a, b := s.keys[i-1], s.keys[i]; a>>seatBits == b>>seatBits {
			s.level[uint16(a)], s.level[uint16(b)], found = true, true, true
		}
	}
	return found
}

// breakTies gives a run's outcomes to the ranker, and sorts the keys by its order.
// Only the games of those who are level need a score.
func (s *simulator) breakTies(random *lot.Stream, run int) {
	if s.ranker == nil {
		s.ranker = s.table.Ranker()
	}
	for i, g := range s.games {
		outcome := event.Loss + event.Outcome(s.halves[i].of(run))
		if deck := s.decks[outcome]; s.level[g.seats[event.Home]] || s.level[g.seats[event.Away]] {
			s.ranker.Set(g.number, &deck[random.Draw(len(deck))])
		} else if outcome != s.shown[i] {
			s.ranker.Set(g.number, &deck[0])
		}
		s.shown[i] = outcome
	}
	if !s.isOver() {
		s.ranker.Order(s.ranks)
	}
	for seat, rank := range s.ranks {
		if s.isOver() {
			rank = s.rows[seat].Rank
		}
		s.keys[seat] = int64(rank)<<seatBits + int64(seat)
	}
	sortKeys(s.keys)
}

// count adds the sorted keys to the hits. An open tie shares its places evenly.
func (s *simulator) count() {
	n := len(s.keys)
	for from, to := 0, 0; from < n; from = to {
		for to++; to < n && s.keys[to]>>seatBits == s.keys[from]>>seatBits; {
			to++
		}
		share := int64(whole)
		if to-from > 1 {
			share /= int64(to - from)
		}
		for _, key := range s.keys[from:to] {
			for place := from; place < to; place++ {
				s.hits[int(uint16(key))*n+place] += share
			}
		}
	}
}
