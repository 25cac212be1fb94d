package pairing

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// Title names a round: "Round 3 of 9".
func Title(e *event.Event, book *rulebook.Rulebook, stage, round int) phrase.Phrase {
	if rounds := Announced(e, book, stage); rounds >= round {
		return phrase.New("pairing.round_of", "round", round, "rounds", rounds)
	}
	return phrase.New("drawn.round", "round", round)
}

// Describe words a board.
func Describe(e *event.Event, board Board) phrase.Phrase {
	if board[event.Away] == event.Nobody {
		return phrase.New("pairing.bye_for", "name", e.Entry(board[event.Home]).Name)
	}
	return phrase.New("pairing.game", "white", e.Entry(board[event.Home]).Name, "black", e.Entry(board[event.Away]).Name)
}

// DescribeBye words the result of a row that has no opponent.
func DescribeBye(r *event.Result) phrase.Phrase {
	switch {
	case r.Kind == event.Bye:
		return phrase.New("pairing.sits_out.allocated")
	case r.Left:
		return phrase.New("pairing.sits_out.left")
	}
	return DescribeAbsence(r.Outcomes[event.Home])
}

// DescribeAbsence words a round that is sat out on request.
func DescribeAbsence(worth event.Outcome) phrase.Phrase {
	return phrase.New("pairing.sits_out." + [...]string{"loss", "loss", "draw", "win"}[worth])
}
