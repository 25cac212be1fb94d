// Package mcmahon pairs a round of a McMahon, as British Go events run it: a Swiss
// in which each player starts on the score of a grade.
//
// Nobody meets an opponent twice. Among the pairings that allow, it takes the
// best by the aims below, each outweighing all that follow it.
package mcmahon

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/matching"
	"github.com/drawhall/drawhall/internal/rules/swiss"
)

// The aims, as the tiers of a cost.
const (
	freshBye    = iota // the bye goes to somebody who has had the fewest free points
	lowBye             // and who is on the lowest score
	closeScores        // the sum of the squares of the differences is least
	evenDraws          // whoever is drawn up or down has been so least, or the other way
	otherClubs         // below the bar, clubmates do not meet
	fairColours        // two who are due the same colour do not meet
	halves             // the upper half of a score meets the lower, in order
	aims
)

// The limits.
const (
	MaxPlayers  = 1500
	maxHandicap = 9
)

// A Round is a pairing, with what it was made from.
type Round struct {
	Number int
	Boards []swiss.Board // from the top, with the bye last

	event   *event.Event
	stage   event.Stage
	players []player  // by id
	field   []*player // those who play, by score and then by start number
}

// Pair pairs a round. Of the options it reads Stage, Round, Scale, Field and Apart.
func Pair(e *event.Event, o swiss.Options) (*Round, error) {
	o.Stage = max(o.Stage, 1)
	r := &Round{Number: o.Round, event: e, stage: e.Stages[o.Stage-1]}
	if len(o.Field) > MaxPlayers {
		return nil, fault.New("mcmahon.too_many", "most", MaxPlayers)
	}
	if err := r.recall(o); err != nil {
		return nil, err
	}
	n := len(r.field)
	mates := matching.Cheapest(n+n%2, aims, r.cost)
	var left []string
	for i, p := range r.field {
		switch mate := mates[i]; {
		case mate < 0:
			left = append(left, p.Name)
		case mate == n:
			r.Boards = append(r.Boards, swiss.Board{p.ID})
		case mate > i:
			r.Boards = append(r.Boards, r.colours(p, r.field[mate]))
		}
	}
	if left != nil {
		return nil, fault.New("mcmahon.impossible", "round", r.Number, "names", left)
	}
	r.Boards = r.Order(r.Boards)
	return r, nil
}

// cost prices a game between two of the field. Beyond its end stands the bye.
func (r *Round) cost(a, b int, parts []int64) bool {
	high := r.field[a]
	if b == len(r.field) {
		parts[freshBye], parts[lowBye], parts[halves] = int64(high.byes), int64(high.score/event.Hundredth), int64(b-a)*int64(b)
		return true
	}
	low := r.field[b]
	gap, distance := min(int64((high.score-low.score)/event.Hundredth), 1<<19), b-a
	parts[closeScores] = gap * gap
	if gap > 0 {
		parts[evenDraws] = unevenness(high.downs, high.ups) + unevenness(low.ups, low.downs)
	} else {
		distance -= high.group / 2
	}
	if high.Club != "" && high.Club == low.Club && !r.isAboveBar(high) && !r.isAboveBar(low) {
		parts[otherClubs] = 1
	}
	if high.whites*low.whites > 0 && r.handicap(high, low) == 0 {
		parts[fairColours] = 1
	}
	parts[halves] = int64(distance * distance)
	return high.mayMeet(low)
}

// unevenness prices one more draw in a direction, after so many that way and so
// many the other. Making up for one is better than a player's first.
func unevenness(same, opposite int) int64 { return int64(4*(same-opposite) + same + opposite) }

func (r *Round) isAboveBar(p *player) bool { return r.stage.Bar != 0 && p.Grade >= r.stage.Bar }

// handicap is the difference of the scores less one, where both are below the bar.
func (r *Round) handicap(p, q *player) int {
	if r.stage.NoHandicap || r.isAboveBar(p) || r.isAboveBar(q) {
		return 0
	}
	return min(max(int(max(p.score-q.score, q.score-p.score)/event.One)-1, 0), maxHandicap)
}

// Handicap returns the stones that Black is given on a board. There are none if
// a change by hand has given Black to the higher score.
func (r *Round) Handicap(board swiss.Board) int {
	white, black := &r.players[board[event.Home]], &r.players[board[event.Away]]
	if black.Entry == nil || white.score < black.score {
		return 0
	}
	return r.handicap(white, black)
}

// colours gives White to the higher score in a handicap game, and otherwise to
// whoever has had it less, or less lately. Failing that, the boards alternate.
func (r *Round) colours(high, low *player) swiss.Board {
	claim := cmp.Or(low.whites-high.whites, int(high.lastSide-low.lastSide), 1-2*((len(r.Boards)+r.Number+1)%2))
	if claim > 0 || r.handicap(high, low) > 0 {
		return swiss.Board{high.ID, low.ID}
	}
	return swiss.Board{low.ID, high.ID}
}

// Order sorts boards by their higher player, with the bye last.
func (r *Round) Order(boards []swiss.Board) []swiss.Board {
	top := func(b swiss.Board) int {
		if b[event.Away] == event.Nobody {
			return len(r.field)
		}
		return min(r.players[b[event.Home]].rank, r.players[b[event.Away]].rank)
	}
	return slices.SortedStableFunc(slices.Values(boards), func(a, b swiss.Board) int { return top(a) - top(b) })
}

// Check returns the rules that boards made by hand break.
func (r *Round) Check(boards []swiss.Board) (faults fault.List) {
	for _, board := range boards {
		p, q := &r.players[board[event.Home]], &r.players[board[event.Away]]
		switch nowhere := (fault.Place{}); {
		case q.Entry == nil && p.bye > 0 && slices.ContainsFunc(r.field, func(other *player) bool { return other.byes < p.byes }):
			faults.Add(nowhere, "mcmahon.second_bye", "name", p.Name, "round", p.bye)
		case q.Entry == nil:
		case p.met[q.ID] > 0:
			faults.Add(nowhere, "mcmahon.rematch", "name", p.Name, "other", q.Name, "round", p.met[q.ID])
		case p.isKeptFrom(q):
			faults.Add(nowhere, "mcmahon.kept_apart", "name", p.Name, "other", q.Name)
		}
	}
	return faults
}
