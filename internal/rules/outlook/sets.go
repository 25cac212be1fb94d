package outlook

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
)

// A way is the first games of a badminton match, or all of them.
type way struct {
	games        [][2]int
	won, rallies [2]int
	oddness      int // how far its games are from ordinary ones
}

// maxWays keeps a scoring format of absurd length from taking for ever.
const maxWays = 4_000_000

func setEndings(f badminton.Format, scoredMatters bool) ([]ending, error) {
	var finished []way
	for ways, game := []way{{}}, 0; len(ways) > 0; game++ {
		scores := finalScores(f, game)
		if len(ways)*len(scores) > maxWays {
			return nil, fault.New("outlook.format_too_long")
		}
		ways = slices.DeleteFunc(extend(ways, scores, f.Target, scoredMatters), func(w way) bool {
			over := isOver(f, w.won)
			if over {
				finished = append(finished, w)
			}
			return over
		})
	}
	slices.SortFunc(finished, func(a, b way) int {
		return cmp.Or(lead(b.won)-lead(a.won), lead(a.rallies)-lead(b.rallies), a.rallies[0]-b.rallies[0])
	})
	var endings []ending
	for len(finished) > 0 {
		n := 1
		for n < len(finished) && finished[n].won == finished[0].won {
			n++
		}
		endings, finished = append(endings, endingBy(finished[:n])), finished[n:]
	}
	return endings, nil
}

func lead(score [2]int) int { return score[event.Home] - score[event.Away] }

// endingBy returns the ending that some ways, by rising margin, have in common.
func endingBy(ways []way) ending {
	e := endingOf(ways[0].won)
	e.bare.Score, e.margins = ways[0].won, span{lead(ways[0].rallies), lead(ways[len(ways)-1].rallies)}
	usual := slices.MinFunc(ways, func(a, b way) int { return a.oddness - b.oddness })
	e.typical = tally{lead(usual.rallies), usual.rallies[e.base]}
	e.ways, e.bases = make([][]way, e.margins.most-e.margins.least+1), span{e.typical.base, e.typical.base}
	for _, w := range ways {
		at := lead(w.rallies) - e.margins.least
		e.ways[at] = append(e.ways[at], w)
		e.bases = span{min(e.bases.least, w.rallies[e.base]), max(e.bases.most, w.rallies[e.base])}
	}
	return e
}

// extend adds a game to each way. Of those that come to the same, it keeps the
// most ordinary.
func extend(ways []way, scores [][2]int, target int, scoredMatters bool) (longer []way) {
	seen := map[[3]int]int{}
	for _, w := range ways {
		for _, score := range scores {
			next := way{won: w.won, rallies: [2]int{w.rallies[0] + score[0], w.rallies[1] + score[1]}}
			off := min(score[0], score[1]) - target*3/4
			next.oddness = w.oddness + off*off
			if lead(score) > 0 {
				next.won[event.Home]++
			} else {
				next.won[event.Away]++
			}
			key := [3]int{next.won[event.Home], lead(next.rallies)}
			if scoredMatters {
				key[2] = next.rallies[event.Home]
			}
			at, known := seen[key]
			if !known {
				at, seen[key], longer = len(longer), len(longer), append(longer, way{})
			}
			if !known || next.oddness < longer[at].oddness {
				next.games = append(slices.Clip(w.games), score)
				longer[at] = next
			}
		}
	}
	return longer
}

// longestSetting is how far past its target a game with no cap is followed.
const longestSetting = 30

// finalScores lists the scores at which a match's game, counted from 0, can end.
func finalScores(f badminton.Format, game int) (scores [][2]int) {
	if f.Games%2 == 0 || game < f.Games-1 {
		f.Decider = badminton.Decider{}
	}
	f.Games, f.PlayAll = 1, false
	target, limit := cmp.Or(f.Decider.Target, f.Target), cmp.Or(f.Decider.Cap, f.Cap)
	for loser := range 2 {
		for low := f.Start[loser]; low < cmp.Or(limit, target+longestSetting); low++ {
			for _, high := range [...]int{target, low + 2, limit} {
				score := [2]int{high, high}
				score[loser] = low
				if high > low && f.Check([]badminton.Score{score}) == nil {
					scores = append(scores, score)
					break
				}
			}
		}
	}
	return scores
}

// setPlayer returns a function that plays a match by tossing for each
// rally, and gives its figures without its games.
func setPlayer(f badminton.Format) func(*lot.Stream) event.Result {
	ends := make([]map[[2]int]bool, f.Games)
	for game := range ends {
		ends[game] = map[[2]int]bool{}
		for _, score := range finalScores(f, game) {
			ends[game][score] = true
		}
	}
	shortest := min(f.Target, cmp.Or(f.Decider.Target, f.Target))
	return func(random *lot.Stream) event.Result {
		r := event.Result{Kind: event.Played}
		for game := 0; !isOver(f, r.Score); game++ {
			score, winner := [2]int(f.Start), 0
			for score[winner] < shortest || !ends[game][score] {
				winner = random.Draw(2)
				score[winner]++
				if score[winner] > 2*badminton.MaxPoints {
					score = f.Start // a setting longer than any that is followed
				}
			}
			r.Score[winner]++
			r.Rallies = [2]int{r.Rallies[0] + score[0], r.Rallies[1] + score[1]}
		}
		r.Outcomes = event.Outcomes(r.Score)
		return r
	}
}

func isOver(f badminton.Format, won [2]int) bool {
	return won[0]+won[1] == f.Games || !f.PlayAll && 2*max(won[0], won[1]) > f.Games
}
