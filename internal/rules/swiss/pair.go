package swiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/matching"
)

// Pair pairs a round. It fails if the rounds before it are incomplete or
// contradict themselves, or if no legal pairing exists.
func Pair(e *event.Event, o Options) (*Round, error) {
	f, err := readField(e, o)
	if err != nil {
		return nil, err
	}
	if len(f.present) < 2 {
		return nil, fault.New("dutch.too_few", "round", f.Round)
	}
	byeScore, err := f.byeScore(e)
	if err != nil {
		return nil, err
	}
	r := &Round{Number: f.Round, field: f, Boards: make([]Board, 0, (len(f.present)+1)/2)}
	if f.Teams != nil {
		r.pairTeams(e)
	} else {
		r.pairPlayers(byeScore)
	}
	if broken := f.check(e, f.order(r.Boards)); broken != nil {
		return nil, append(fault.List{fault.New("dutch.withheld")}, broken...)
	}
	return r, nil
}

func (r *Round) pairPlayers(byeScore event.Points) {
	f := r.field
	var movers []*player
	for from := 0; from < len(f.present); {
		s := step{movers: movers, from: from, byeScore: byeScore}
		b := f.bracket(s)
		s.partners, _ = b.decide()
		r.steps, movers, from = append(r.steps, s), b.floaters(s.partners), from+b.size-b.movers
		for v, w := range s.partners[:b.size] {
			if v < w && w < b.size {
				board, _ := f.seat(b.players[v], b.players[w])
				r.Boards = append(r.Boards, board)
			}
		}
	}
	for _, x := range movers {
		r.Boards = append(r.Boards, Board{x.id})
	}
}

// A step records how a bracket was made up and paired.
type step struct {
	movers   []*player
	from     int // the rank of its first resident
	byeScore event.Points
	partners partners
}

// byeScore returns the lowest score that can take the bye while everybody else
// is paired (C5). It fails if the round cannot be paired at all.
func (f *field) byeScore(e *event.Event) (event.Points, error) {
	eligible := func(x *player) bool { return x.barredIn == 0 }
	if obstacle := complete(f.present, (*player).mayMeet, eligible); obstacle != nil {
		return 0, f.impossible(e, obstacle)
	}
	var scores []event.Points
	for _, x := range slices.Backward(f.present) {
		if len(f.present)%2 == 1 && eligible(x) {
			scores = append(scores, x.score)
		}
	}
	for _, score := range slices.Compact(scores) {
		if complete(f.present, (*player).mayMeet, func(x *player) bool { return eligible(x) && x.score == score }) == nil {
			return score, nil
		}
	}
	return 0, nil
}

// complete returns what keeps some players from all being paired, if anything.
func complete(players []*player, meet func(x, y *player) bool, sitsOut func(*player) bool) *matching.Obstacle {
	_, obstacle := matching.Perfect(even(len(players)), graph(players, meet, sitsOut))
	return obstacle
}

// graph joins the players who may meet. The vertex after them, which an odd number
// needs, is joined to those who may sit out.
func graph(players []*player, meet func(x, y *player) bool, sitsOut func(*player) bool) func(a, b int) bool {
	return func(a, b int) bool {
		if b == len(players) {
			return sitsOut(players[a])
		}
		return meet(players[a], players[b])
	}
}

func even(n int) int { return n + n%2 }
