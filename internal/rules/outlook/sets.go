package outlook

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/sport"
)

// A way is the first sets of a match, or all of them.
type way struct {
	games        [][2]int
	won, rallies [2]int
	oddness      int // how far its games are from ordinary ones
}

// maxWays keeps a scoring format of absurd length from taking for ever.
const maxWays = 4_000_000

func setEndings(n sport.Notation, scoredMatters bool) ([]ending, error) {
	f := n.Scoring
	scores := make([][][2]int, f.Games)
	for game := range scores {
		scores[game] = finalScores(f, game)
	}
	if n.Traits().TieBreaks && f.Games%2 == 1 {
		scores[f.Games-1] = append(scores[f.Games-1], [2]int{1, 0}, [2]int{0, 1})
	}
	var finished []way
	for ways, game := []way{{}}, 0; len(ways) > 0; game++ {
		if len(ways)*len(scores[game]) > maxWays {
			return nil, fault.New("outlook.format_too_long")
		}
		ways = slices.DeleteFunc(extend(ways, scores[game], targetOf(f, game)), func(w way) bool {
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
		same := 1
		for same < len(finished) && finished[same].won == finished[0].won {
			same++
		}
		e := endingBy(finished[:same])
		e.tieBreaks = n.Traits().TieBreaks
		endings, finished = append(endings, e), finished[same:]
	}
	if !scoredMatters {
		return endings, nil
	}
	sums, err := newRallySums(f, scores)
	if err != nil {
		return nil, err
	}
	for i := range endings {
		endings[i].learn(sums)
	}
	return endings, nil
}

// learn gives an ending every pair of rallies that it can have.
func (e *ending) learn(sums *rallySums) {
	pairs := sums.pairs(e.bare.Score)
	for _, pair := range pairs {
		base := int(pair[e.base])
		e.bases = span{min(e.bases.least, base), max(e.bases.most, base)}
	}
	e.sums, e.cloud = sums, newCloud(pairs, e.sides(e.typical))
}

func targetOf(f badminton.Format, game int) int {
	if game == f.Games-1 {
		return cmp.Or(f.Decider.Target, f.Target)
	}
	return f.Target
}

// oddness says how far a set's score is from an ordinary one.
func oddness(score [2]int, target int) int {
	off := min(score[0], score[1]) - target*3/4
	return off * off
}

func lead(score [2]int) int { return score[event.Home] - score[event.Away] }

// endingBy returns the ending that some ways, by rising margin, have in common.
func endingBy(ways []way) ending {
	e := endingOf(ways[0].won)
	e.bare.Score, e.margins = ways[0].won, span{lead(ways[0].rallies), lead(ways[len(ways)-1].rallies)}
	usual := slices.MinFunc(ways, func(a, b way) int { return a.oddness - b.oddness })
	e.typical = tally{lead(usual.rallies), usual.rallies[e.base]}
	e.ways, e.bases = make([]way, e.margins.most-e.margins.least+1), span{e.typical.base, e.typical.base}
	for _, w := range ways {
		e.ways[lead(w.rallies)-e.margins.least] = w
		e.bases = span{min(e.bases.least, w.rallies[e.base]), max(e.bases.most, w.rallies[e.base])}
	}
	return e
}

// extend adds a game to each way. Of those that come to the same margin, it keeps the
// most ordinary.
func extend(ways []way, scores [][2]int, target int) (longer []way) {
	seen := map[[2]int]int{}
	for _, w := range ways {
		for _, score := range scores {
			next := way{won: w.won, rallies: [2]int{w.rallies[0] + score[0], w.rallies[1] + score[1]}}
			next.oddness = w.oddness + oddness(score, target)
			if lead(score) > 0 {
				next.won[event.Home]++
			} else {
				next.won[event.Away]++
			}
			key := [2]int{next.won[event.Home], lead(next.rallies)}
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
