package mcmahon

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/swiss"
)

// A player is an entry as the earlier rounds leave it.
type player struct {
	*event.Entry
	score      event.Points
	met        map[event.EntryID]int // the round
	ups, downs int                   // games against a higher score, and a lower
	whites     int                   // in even games, less those with Black
	lastSide   event.Side
	bye        int // the round of its last allocated bye
	byes       int // with the other rounds won without playing

	plays       bool
	rank, group int   // where it stands among those who play, and how many share its score
	apart       []int // the separations that it is part of
}

// recall goes through the rounds before r.Number, and seats those who play in it.
func (r *Round) recall(o swiss.Options) error {
	var faults fault.List
	r.players = make([]player, len(r.event.Entries)+1)
	for _, id := range o.Field {
		entry := r.event.Entry(id)
		r.players[id] = player{Entry: entry, score: r.stage.Start(entry), met: map[event.EntryID]int{}, plays: !entry.Withdrawn}
		if entry.Grade == 0 {
			faults.Add(entry.Place, "mcmahon.no_grade", "name", entry.Name)
		}
	}
	earlier := slices.DeleteFunc(r.event.MatchesOf(o.Stage), func(m event.Match) bool { return m.Round >= r.Number })
	slices.SortStableFunc(earlier, func(a, b event.Match) int { return a.Round - b.Round })
	for _, m := range earlier {
		switch {
		case m.Round == 0:
			return fault.New("event.no_round").At(m.Place)
		case m.IsOpen() && m.Result.Kind != event.Adjourned:
			faults.Add(m.Place, "mcmahon.no_result", "names", r.event.Names(m.Sides[:]), "round", m.Round)
		}
		r.count(&m, o)
	}
	for _, a := range r.event.AdjustmentsIn(o.Stage) {
		if a.Round < r.Number {
			r.players[a.Entry].score += a.Points
		}
	}
	r.seat(o)
	return faults.Err()
}

func (r *Round) count(m *event.Match, o swiss.Options) {
	result := m.Result
	if result.Kind == event.Adjourned {
		result = event.Result{Kind: event.Played, Outcomes: [2]event.Outcome{event.Draw, event.Draw}}
	}
	played := !m.IsBye() && result.Kind != event.Forfeit && result.Kind != event.Withdrawal
	before := [2]event.Points{r.players[m.Sides[event.Home]].score, r.players[m.Sides[event.Away]].score}
	for side, id := range m.Sides {
		p := &r.players[id]
		switch {
		case p.Entry == nil:
			continue
		case result.Kind == event.Bye:
			p.byes, p.bye = p.byes+1, m.Round
		case !played && result.Outcomes[side] == event.Win:
			p.byes++
		case played:
			p.meet(m, event.Side(side), cmp.Compare(before[1-side], before[side]))
		}
		p.score += o.Scale.Of(&result, event.Side(side))
	}
}

// meet records a game, in which p was drawn up if the direction is positive.
func (p *player) meet(m *event.Match, side event.Side, direction int) {
	p.met[m.Sides[side.Other()]] = m.Round
	p.ups, p.downs = p.ups+max(direction, 0), p.downs+max(-direction, 0)
	if m.Handicap == 0 && !m.NoColours {
		p.whites, p.lastSide = p.whites+1-2*int(side), side
	}
}

// seat finds who plays, and puts them in order. A round that is already paired
// says so itself.
func (r *Round) seat(o swiss.Options) {
	published := swiss.Published(r.event, o.Stage, r.Number)
	for i := range r.players {
		r.players[i].plays = r.players[i].plays && len(published) == 0
	}
	for _, board := range published {
		r.players[board[event.Home]].plays, r.players[board[event.Away]].plays = true, true
	}
	for i := range r.event.Matches {
		if m := &r.event.Matches[i]; m.Stage == o.Stage && m.Round == r.Number && !m.IsPairing() {
			r.players[m.Sides[event.Home]].plays = false
		}
	}
	sizes := map[event.Points]int{}
	for _, id := range o.Field {
		if p := &r.players[id]; p.plays {
			r.field = append(r.field, p)
			sizes[p.score]++
		}
	}
	slices.SortStableFunc(r.field, func(a, b *player) int { return cmp.Compare(b.score, a.score) })
	for rank, p := range r.field {
		p.rank, p.group = rank, sizes[p.score]
	}
	for i, apart := range o.Apart {
		for _, id := range apart.Entries {
			if apart.From <= r.Number && r.Number <= cmp.Or(apart.To, r.Number) {
				r.players[id].apart = append(r.players[id].apart, i)
			}
		}
	}
}

func (p *player) isKeptFrom(q *player) bool {
	return slices.ContainsFunc(p.apart, func(separation int) bool { return slices.Contains(q.apart, separation) })
}

func (p *player) mayMeet(q *player) bool { return p.met[q.ID] == 0 && !p.isKeptFrom(q) }
