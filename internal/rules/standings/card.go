package standings

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// A game is one line of a player's card: a match from that player's side, a
// bye, or a round of a Swiss for which the sheet has no row.
type game struct {
	*event.Match
	side     event.Side
	round    int
	opponent *player // nil for a bye
	twin     *game

	row     int32 // of the match in its group
	open    bool  // it had no result when the ranker was made
	final   bool
	outcome event.Outcome
	points  event.Points
}

// absence is what a Swiss makes of a round without a row: a zero-point bye.
var absence = event.Match{Result: event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{event.Loss}}}

// deal writes the matches on the players' cards. A match with a side that is
// not seated, because it is unknown or struck out, is left off.
func (r *Ranker) deal() {
	for i := range r.matches {
		m := &r.matches[i]
		home, away := r.player(m.Sides[event.Home]), r.player(m.Sides[event.Away])
		switch {
		case home != nil && away != nil:
			home.add(m, i, event.Home, away)
			away.add(m, i, event.Away, home)
			r.finalRound = max(r.finalRound, home.card[len(home.card)-1].round)
		case home != nil && m.IsBye():
			home.add(m, i, event.Home, nil)
		}
	}
	r.games = make([][2]*game, len(r.matches))
	for i := range r.players {
		p := &r.players[i]
		if r.swiss {
			p.addAbsences(r.finalRound)
		}
		slices.SortStableFunc(p.card, func(a, b game) int { return cmp.Compare(a.round, b.round) })
		for j := range p.card {
			g := &p.card[j]
			r.score(g)
			g.open = !g.final && g.opponent != nil
			if g.Match != &absence {
				r.games[g.row][g.side] = g
			}
		}
	}
	r.finalRound = max(r.finalRound, r.book.Rounds)
}

// add numbers a player's games in turn where the file gives no rounds.
func (p *player) add(m *event.Match, row int, side event.Side, opponent *player) {
	p.card = append(p.card, game{Match: m, row: int32(row), side: side, round: cmp.Or(m.Round, len(p.card)+1), opponent: opponent})
}

func (p *player) addAbsences(rounds int) {
	present := make([]bool, rounds+1)
	for _, g := range p.card {
		if g.round <= rounds {
			present[g.round] = true
		}
	}
	for round := 1; round <= rounds; round++ {
		if !present[round] {
			p.card = append(p.card, game{Match: &absence, round: round})
		}
	}
}

// score brings a game up to date with its result.
func (r *Ranker) score(g *game) {
	result := &g.Result
	switch {
	case g.opponent != nil:
	case r.swiss && !result.IsFinal():
		result = &absence.Result
	case !r.swiss && (!r.book.Notation.Traits().ByePoints || r.book.Tie != nil || result.Kind == event.GrantedBye && result.Outcomes[event.Home] == event.Loss):
		result = &event.Result{} // a free round, however it is written
	}
	g.final, g.outcome, g.points = result.IsFinal(), result.Outcomes[g.side], r.book.PrimaryPoints(result, g.side)
	if result.Kind == event.Bye {
		g.outcome = event.Win
	}
	if g.Match == &absence {
		g.points = 0
	}
}

// counts reports whether a game belongs to the event so far. A bye entered for
// a coming round gives its points, but is nothing to a tie-break yet.
func (r *Ranker) counts(g *game) bool {
	return g.final && (g.opponent != nil || g.round <= r.rounds)
}

// wins returns 1 for a game that was won, and else 0.
func (g *game) wins() int {
	if g.outcome == event.Win {
		return 1
	}
	return 0
}

func (g *game) forfeited() bool {
	return g.Result.Kind == event.Forfeit || g.Result.Kind == event.Withdrawal
}

// voluntary reports whether the player chose not to play: a requested bye or a
// forfeit loss (C.07 art. 16.1).
func (g *game) voluntary() bool {
	return g.final && g.outcome != event.Win && (g.opponent == nil || g.forfeited())
}

// met reports whether a game counts as a meeting. Where the pairings are fixed
// in advance a forfeit does (art. 15.2); in a Swiss, only on request.
func (r *Ranker) met(g *game, withForfeits bool) bool {
	return g.final && g.opponent != nil && (!g.forfeited() || !r.swiss || withForfeits)
}

// overTheBoard reports whether a game counts for a player's own record and for
// ratings. Before 2026, art. 15.2 made no exception for those.
func (r *Ranker) overTheBoard(g *game) bool {
	return r.met(g, false) && (!g.forfeited() || r.book.Edition < 2026)
}
