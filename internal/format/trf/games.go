package trf

import (
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// marks are the results of a round. The last three are not FIDE's: programs use
// "*" for a game in play, and "?" or "X" for one whose result is unknown.
const marks = "1=0WDL+-UFHZ*?X"

func outcome(mark byte) event.Outcome {
	switch mark {
	case '1', 'W', '+', 'U', 'F':
		return event.Win
	case '=', 'D', 'H':
		return event.Draw
	}
	return event.Loss
}

func isAmong(mark byte, set string) bool { return strings.IndexByte(set, mark) >= 0 }

// grantedBye reads the head of a 240 record. The mark is 0 if it is at fault.
func (r *reader) grantedBye(rec record) (mark byte, round int) {
	letter := strings.ToUpper(rec.field(5, 5))
	round, ok := r.number(rec, rec.field(6, 9), "round")
	if !ok || round < 1 || round > MaxRounds || letter == "" || !isAmong(letter[0], "FHZ") {
		r.faults.Add(rec.place, "trf.bad_record", "example", "240 H 003   12   47")
		return 0, 0
	}
	return letter[0], round
}

// byeResult returns the result of a round without an opponent.
func byeResult(mark byte) event.Result {
	result := event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{outcome(mark)}}
	if mark == 'U' {
		result.Kind = event.Bye
	}
	return result
}

// grantByes reads a 240 record into the rounds that the players' own leave open.
func (r *reader) grantByes(rec record) {
	mark, round := r.grantedBye(rec)
	if mark == 0 {
		return
	}
	for _, id := range r.listed(rec, 10) {
		p := &r.players[id-1]
		p.turns = append(p.turns, make([]turn, max(round-len(p.turns), 0))...)
		if t := &p.turns[round-1]; t.opponent == 0 && (t.mark == 0 || t.mark == '-') {
			t.mark = mark
		}
	}
}

func (r *reader) rounds() int {
	rounds := 0
	for _, p := range r.players {
		rounds = max(rounds, len(p.turns))
	}
	return rounds
}

// isCutOff reports a file in which several opponents come after the last player.
func (r *reader) isCutOff() bool {
	last := r.players[len(r.players)-1].entry
	highest, games := 0, 0
	for _, p := range r.players {
		for _, t := range p.turns {
			if t.opponent > last.Number {
				highest, games = max(highest, t.opponent), games+1
			}
		}
	}
	if games > 1 {
		r.faults.Add(last.Place, "crosstable.cut_off", "rows", len(r.players), "number", highest)
	}
	return games > 1
}

// pair makes the matches. Up to the last round that was paired, a blank is an
// absence; after it, only a bye that is spelled out is anything.
func (r *reader) pair(rounds int) {
	paired, rows := 0, 0
	for _, p := range r.players {
		for i, t := range p.turns {
			if t.opponent > 0 {
				paired, rows = max(paired, i+1), rows+1
			}
		}
	}
	r.paired = paired
	r.Event.Matches = make([]event.Match, 0, rounds*len(r.players)-rows/2)
	for round := 1; round <= rounds; round++ {
		var idle []event.EntryID
		for i := range r.players {
			id, t := event.EntryID(i+1), r.players[i].turn(round)
			if (t.opponent == 0 || !r.game(round, id, t)) && (round <= paired || t.mark != 0 && t.mark != '-') {
				idle = append(idle, id)
			}
		}
		for _, id := range idle {
			r.add(round, [2]event.EntryID{id}, byeResult(r.players[id-1].turn(round).mark))
		}
	}
}

func (r *reader) add(round int, sides [2]event.EntryID, result event.Result) *event.Match {
	m := event.Match{Stage: 1, Round: round, Sides: sides, Result: result, Place: r.Event.Entry(sides[event.Home]).Place}
	if round <= len(r.roundDates) {
		m.Date = r.roundDates[round-1]
	}
	r.Event.Matches = append(r.Event.Matches, m)
	return &r.Event.Matches[len(r.Event.Matches)-1]
}

// game adds a player's game when it meets it for the first time. It reports
// false if the turn is an absence after all.
func (r *reader) game(round int, id event.EntryID, own turn) bool {
	entry, otherID := r.Event.Entry(id), r.ids[own.opponent]
	switch otherID {
	case event.Nobody:
		r.faults.Add(entry.Place, "trf.no_such_player", "number", own.opponent)
		return true
	case id:
		r.faults.Add(entry.Place, "trf.meets_itself", "name", entry.Name, "round", round)
		return true
	}
	other, theirs := r.Event.Entry(otherID), r.players[otherID-1].turn(round)
	mutual := theirs.opponent == entry.Number
	if !mutual && own.mark == 'Z' {
		return false
	}
	if mutual && otherID < id {
		return true
	}
	result, ok := gameResult(own.mark, theirs.mark)
	if !mutual || !ok || own.colour != 0 && own.colour == theirs.colour {
		r.faults.Add(entry.Place, "trf.sides_disagree", "round", round, "name", entry.Name, "own", strings.TrimSpace(own.String()),
			"other", other.Name, "line", other.Place.Line, "theirs", strings.TrimSpace(theirs.String()))
		return true
	}
	sides := [2]event.EntryID{id, otherID}
	if own.colour == 'b' || theirs.colour == 'w' {
		sides = [2]event.EntryID{otherID, id}
		result, _ = gameResult(theirs.mark, own.mark)
	}
	r.add(round, sides, result).NoColours = own.colour == 0 && theirs.colour == 0
	return true
}

// gameResult joins the two sides' marks, and reports whether they go together.
// A "Z" against an opponent is a loss, however the game was won.
func gameResult(home, away byte) (event.Result, bool) {
	both := func(set string) bool { return isAmong(home, set) && isAmong(away, set) }
	result := event.Result{Outcomes: [2]event.Outcome{outcome(home), outcome(away)}}
	switch {
	case both("\x00*"):
		return event.Result{}, true
	case both("?X"):
		return event.Result{Kind: event.Adjourned}, true
	case both("+-FZ\x00"):
		result.Kind = event.Forfeit
	case both("1=0WDLZ"):
		result.Kind, result.Unrated = event.Played, isAmong(home, "WDL") || isAmong(away, "WDL")
	default:
		return result, false
	}
	return result, outcome(home)+outcome(away) <= event.Win+event.Loss
}
