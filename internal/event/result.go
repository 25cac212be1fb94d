package event

import "slices"

// A Result is how a match ended, apart from what a rulebook gives for it. The
// zero value is a match not yet played, or a free round.
type Result struct {
	Kind     Kind       `json:"kind,omitzero"`
	Outcomes [2]Outcome `json:"outcomes,omitzero"` // each side's own, since an arbiter may give 0-0 or ½-0

	// Score is the goals, or the sets won. Rallies is the points of all sets or,
	// in tennis, their games. In a match that was given up, both are as the
	// sport completes it on paper.
	Score   [2]int   `json:"score,omitzero"`
	Rallies [2]int   `json:"rallies,omitzero"`
	Games   [][2]int `json:"games,omitzero"` // each set's score, as far as it was played

	// TieBreaks is nil, or has for each of Games the points of its tie-break: 0-0
	// if it had none or they are not known. A match tie-break is a set of one
	// game, so [10-7] is the set 1-0 with the tie-break 10-7.
	TieBreaks [][2]int `json:"tie_breaks,omitzero"`

	// OfTie says that the result is a tie's, between teams. GamePoints are then what
	// its rubbers gave, and Score and Rallies are the sums of theirs.
	OfTie      bool      `json:"of_tie,omitzero"`
	GamePoints [2]Points `json:"game_points,omitzero"`
	TotalOnly  bool      `json:"total_only,omitzero"` // of a tie: its game points were given, and not its rubbers

	Decider  [2]Outcome `json:"decider,omitzero"`   // who went through after a level knockout match
	ShootOut [2]int     `json:"shoot_out,omitzero"` // the decider's score, if known

	Unrated      bool `json:"unrated,omitzero"`      // chess: played, but not to be rated
	Disqualified bool `json:"disqualified,omitzero"` // the loser was put out: Retired if play had begun, else Withdrawal
	Left         bool `json:"left,omitzero"`         // GrantedBye: the entry has withdrawn, and is paired no more
}

// A Kind of result says whether, and how far, a match was played.
type Kind uint8

// The kinds of result. Where a side gave up, it is the one with a [Loss].
const (
	Pending    Kind = iota // not played yet; without an opponent, a free round
	Postponed              // not played yet, and known to be late
	Adjourned              // begun, and to be finished later
	Played                 // played to its end
	Awarded                // its score was set by the organiser
	Retired                // given up during play
	Forfeit                // not played: a forfeit or walkover, perhaps by both sides
	Withdrawal             // not played, because the loser left the event
	Bye                    // the bye that a pairing allocates
	GrantedBye             // a round sat out; Outcomes[Home] says what it is worth
)

// An Outcome is what a result is for one side.
type Outcome uint8

// The outcomes, in rising order. A match that is not final has none.
const (
	Loss Outcome = iota + 1
	Draw
	Win
)

// Outcomes returns what a score is for each side.
func Outcomes(score [2]int) [2]Outcome {
	switch {
	case score[Home] > score[Away]:
		return [2]Outcome{Win, Loss}
	case score[Home] < score[Away]:
		return [2]Outcome{Loss, Win}
	}
	return [2]Outcome{Draw, Draw}
}

// IsFinal reports whether the result counts in a table.
func (r *Result) IsFinal() bool { return r.Kind >= Played }

// Winner returns the side that won, by a decider if need be.
func (r *Result) Winner() (Side, bool) {
	for _, outcomes := range [...][2]Outcome{r.Outcomes, r.Decider} {
		switch {
		case outcomes[Home] > outcomes[Away]:
			return Home, true
		case outcomes[Home] < outcomes[Away]:
			return Away, true
		}
	}
	return Home, false
}

// From returns the result as one side tells it, with that side first.
func (r *Result) From(side Side) Result {
	told := *r
	if side == Home {
		return told
	}
	told.Games, told.TieBreaks = turned(r.Games), turned(r.TieBreaks)
	slices.Reverse(told.Outcomes[:])
	slices.Reverse(told.Decider[:])
	slices.Reverse(told.GamePoints[:])
	slices.Reverse(told.Score[:])
	slices.Reverse(told.Rallies[:])
	slices.Reverse(told.ShootOut[:])
	return told
}

func turned(scores [][2]int) [][2]int {
	scores = slices.Clone(scores)
	for i := range scores {
		slices.Reverse(scores[i][:])
	}
	return scores
}
