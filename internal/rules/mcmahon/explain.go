package mcmahon

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/swiss"
)

// Explain says, in whole sentences, why an entry has its opponent or the bye.
func (r *Round) Explain(id event.EntryID) (reasons []phrase.Phrase) {
	say := func(code string, args ...any) { reasons = append(reasons, phrase.New(code, args...)) }
	at := slices.IndexFunc(r.Boards, func(b swiss.Board) bool { return slices.Contains(b[:], id) })
	if at < 0 {
		say("mcmahon.why.absent", "name", r.event.Entry(id).Name, "round", r.Number)
		return reasons
	}
	p, board := &r.players[id], r.Boards[at]
	white, black := &r.players[board[event.Home]], &r.players[board[event.Away]]
	say("mcmahon.why.score", "name", p.Name, "grade", p.Grade, "start", r.stage.Start(p.Entry), "score", p.score, "count", p.group)
	if r.isAboveBar(p) {
		say("mcmahon.why.bar", "bar", r.stage.Bar)
	} else if r.stage.Floor != 0 && p.Grade < r.stage.Floor {
		say("mcmahon.why.floor", "floor", r.stage.Floor)
	}
	if black.Entry == nil {
		say("mcmahon.why.bye", "name", p.Name, "players", len(r.field))
		return reasons
	}
	if barred := r.barred(p); len(barred) > 0 {
		say("mcmahon.why.barred", "name", p.Name, "names", barred)
	}
	q := map[bool]*player{true: black, false: white}[p == white]
	switch {
	case p.score == q.score:
		say("mcmahon.why.level", "other", q.Name)
	case p.score > q.score:
		say("mcmahon.why.down", "name", p.Name, "other", q.Name, "score", q.score)
	default:
		say("mcmahon.why.up", "name", p.Name, "other", q.Name, "score", q.score)
	}
	if p.score != q.score {
		say("mcmahon.why.spread", "name", p.Name, "ups", p.ups, "downs", p.downs)
	}
	switch stones := r.Handicap(board); {
	case stones > 0:
		say("mcmahon.why.handicap", "black", black.Name, "gap", white.score-black.score, "stones", stones)
	case white.whites != black.whites:
		say("mcmahon.why.white_less", "white", white.Name, "black", black.Name)
	case white.lastSide != black.lastSide:
		say("mcmahon.why.white_in_turn", "white", white.Name, "black", black.Name)
	default:
		say("mcmahon.why.white_by_board", "white", white.Name)
	}
	return reasons
}

// barred returns those on p's score whom it may not meet.
func (r *Round) barred(p *player) (names []string) {
	for _, q := range r.field {
		if q != p && q.score == p.score && !p.mayMeet(q) {
			names = append(names, q.Name)
		}
	}
	return names
}
