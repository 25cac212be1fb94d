// Package pairing runs a stage round by round, as a Swiss or a
// McMahon: it gives out start numbers, hands the event to the system's engine,
// and lets an arbiter change, check and explain what comes back.
package pairing

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/mcmahon"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/swiss"
)

// A Board holds White and Black, or the entry with the bye and Nobody.
type Board = swiss.Board

// A Round is a pairing. Only [Round.Exchange] changes it.
type Round struct {
	Stage  int
	Number int
	Boards []Board // as they stand: as the rules give them, or as published or changed by hand
	Proper []Board // as the rules give them

	event   *event.Event // with a row for each absence from the round
	excused []event.Match
	engine  engine
	first   *Round // as it was paired, if its field has changed since
}

// An engine is a system's pairing of one round.
type engine interface {
	Explain(event.EntryID) []phrase.Phrase
	Order([]Board) []Board
	Check([]Board) fault.List
	Handicap(Board) int
}

// Pair pairs a round of a prepared event, or with 0 the next. A round that the
// event already has is paired again, and keeps the boards that were published.
func Pair(e *event.Event, book *rulebook.Rulebook, stage, number int) (*Round, error) {
	next := e.RoundsPaired(stage) + 1
	r := &Round{Stage: stage, Number: cmp.Or(number, next), event: e}
	switch rounds := cmp.Or(Announced(e, book, stage), MaxRounds); {
	case r.Number > next && next <= rounds:
		return nil, fault.New("pairing.not_next", "round", r.Number, "next", next)
	case r.Number > rounds:
		return nil, fault.New("pairing.no_round_left", "count", rounds)
	case r.Number == next:
		r.excuse()
	}
	options, err := optionsOf(r.event, book, stage, r.Number)
	if err == nil {
		err = r.pair(options)
	}
	if err != nil {
		return nil, err
	}
	r.Boards = swiss.Published(e, stage, r.Number)
	if r.Boards == nil {
		r.Boards = r.Proper
	}
	if len(r.Boards) == 0 || len(r.Boards) == 1 && r.Boards[0][event.Away] == event.Nobody {
		return nil, fault.New("pairing.nobody_left", "round", r.Number)
	}
	return r, nil
}

func (r *Round) pair(o swiss.Options) error {
	if r.event.Stages[r.Stage-1].Traits().Graded {
		round, err := mcmahon.Pair(r.event, o)
		if err == nil {
			r.Proper, r.engine = round.Boards, round
		}
		return err
	}
	round, err := swiss.Pair(r.event, o)
	if err == nil {
		r.Proper, r.engine = round.Boards, dutch{round, r.event, o}
	}
	return err
}

// excuse writes a row for each who has asked to sit the round out, and for each
// who has withdrawn since the last, so that a sheet remembers it.
func (r *Round) excuse() {
	e := r.event
	last := make([]*event.Match, len(e.Entries)+1)
	for i := range e.Matches {
		for _, id := range e.Matches[i].Sides {
			if m := &e.Matches[i]; m.Stage == r.Stage && m.Round <= r.Number && (last[id] == nil || last[id].Round < m.Round) {
				last[id] = m
			}
		}
	}
	add := func(row event.Match) {
		if id := row.Sides[event.Home]; last[id] == nil || last[id].Round < r.Number {
			r.excused, last[id] = append(r.excused, row), &row
		}
	}
	for _, a := range e.Constraints.In(r.Stage).Absences {
		if entry := e.Entry(a.Entry); a.Round == r.Number && !entry.Withdrawn && entry.NumberIn(r.Stage) > 0 {
			add(a.Row())
		}
	}
	for i := range e.Entries {
		if id := e.Entries[i].ID; e.Entries[i].Withdrawn && last[id] != nil && !last[id].Result.Left {
			row := event.Absence{Entry: id, Stage: r.Stage, Round: r.Number, Worth: event.Loss}.Row()
			row.Result.Left = true
			add(row)
		}
	}
	if len(r.excused) > 0 {
		r.event = e.Clone()
		r.event.Matches = append(r.event.Matches, r.excused...)
	}
}

// Rows returns what a new round adds to its event: the games, the bye, and the
// absences that had no row yet.
func (r *Round) Rows() []event.Match {
	rows := make([]event.Match, len(r.Boards))
	for i, board := range r.Boards {
		rows[i] = Row(r.Stage, r.Number, board)
		rows[i].Handicap = r.engine.Handicap(board)
	}
	return append(rows, r.excused...)
}

// Row returns a board as an even game that is yet to be played, or as the bye.
func Row(stage, round int, board Board) event.Match {
	row := event.Match{Stage: stage, Round: round, Sides: board}
	if row.IsBye() {
		row.Result = event.Result{Kind: event.Bye, Outcomes: [2]event.Outcome{event.Win}}
	}
	return row
}

// Exchange lets two who play in the round change places, and so two who meet
// change colours.
func (r *Round) Exchange(a, b event.EntryID) error {
	boards := slices.Clone(r.Boards)
	one, another := seatOf(boards, a), seatOf(boards, b)
	if one == nil || another == nil {
		return fault.New("pairing.no_exchange")
	}
	*one, *another = b, a
	r.Boards = r.engine.Order(boards)
	return nil
}

func seatOf(boards []Board, id event.EntryID) *event.EntryID {
	for i := range boards {
		if side := slices.Index(boards[i][:], id); side >= 0 && id != event.Nobody {
			return &boards[i][side]
		}
	}
	return nil
}

// Breaches returns the absolute rules that the boards break.
func (r *Round) Breaches() fault.List {
	if slices.Equal(r.Boards, r.Proper) {
		return nil
	}
	return r.engine.Check(r.Boards)
}

// Differences returns the boards that the rules do not give, and those that they
// give instead. The order of the boards is not compared.
func (r *Round) Differences() (standing, proper []Board) {
	without := func(boards, others []Board) []Board {
		known := make(map[Board]bool, len(others))
		for _, board := range others {
			known[board] = true
		}
		return slices.DeleteFunc(slices.Clone(boards), func(b Board) bool { return known[b] })
	}
	return without(r.Boards, r.Proper), without(r.Proper, r.Boards)
}

// Explain says why an entry has its opponent. For a board that is not the rules'
// own it says so first, and then what the rules would have done.
func (r *Round) Explain(id event.EntryID) []phrase.Phrase {
	if int(id) > len(r.event.Entries) || r.event.Entry(id).NumberIn(r.Stage) == 0 {
		return []phrase.Phrase{phrase.New("pairing.not_in_field", "round", r.Number)}
	}
	var reasons []phrase.Phrase
	if r.first == nil {
		reasons = r.engine.Explain(id)
	} else {
		reasons = r.first.Explain(id)
	}
	at := slices.IndexFunc(r.Boards, func(b Board) bool { return slices.Contains(b[:], id) })
	if at < 0 || slices.Contains(r.Proper, r.Boards[at]) {
		return reasons
	}
	changed := []phrase.Phrase{phrase.New("pairing.by_hand", "board", Describe(r.event, r.Boards[at]))}
	known := r.engine.Check(nil)
	for _, breach := range r.engine.Check(r.Boards[at : at+1]) {
		if !slices.ContainsFunc(known, func(f fault.Fault) bool { return f.Phrase.Code == breach.Phrase.Code }) {
			changed = append(changed, phrase.New("pairing.breaks", "rule", breach.Phrase))
		}
	}
	return slices.Concat(changed, []phrase.Phrase{phrase.New("pairing.by_the_rules")}, reasons)
}
