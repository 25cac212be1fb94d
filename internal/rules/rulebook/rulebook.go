// Package rulebook describes, as data, how a competition is ranked: a way of
// writing results, their points, and an ordered list of criteria. Package
// standings applies one; package settings reads one from text.
package rulebook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
)

// A Rulebook holds everything that decides a table, apart from the results.
type Rulebook struct {
	Name     string         `json:"name,omitzero"`
	Source   string         `json:"source,omitzero"` // the regulations that it follows, for explanations to cite
	Notation sport.Notation `json:"notation,omitzero"`
	Points   Scale          `json:"points,omitzero"`
	RankBy   RankBy         `json:"rank_by,omitzero"`
	Tie      *TieFormat     `json:"tie,omitzero"` // nil unless teams play ties of several rubbers; copies share it

	// These lists say what follows the points.
	TieBreaks        []Criterion `json:"tiebreaks,omitzero"`
	SwissTieBreaks   []Criterion `json:"swiss_tiebreaks,omitzero"`   // in a Swiss; if nil, TieBreaks
	McMahonTieBreaks []Criterion `json:"mcmahon_tiebreaks,omitzero"` // in a McMahon; if nil, as in a Swiss
	AcrossTieBreaks  []Criterion `json:"across_tiebreaks,omitzero"`  // between groups; if nil, the TieBreaks that need no meeting

	Restart    Restart     `json:"restart,omitzero"`
	HeadToHead HeadToHead  `json:"head_to_head,omitzero"`
	Unfinished Unfinished  `json:"unfinished,omitzero"`
	Unequal    Unequal     `json:"unequal,omitzero"`
	Split      Split       `json:"split,omitzero"`
	Lines      event.Lines `json:"lines,omitzero"`

	Edition int `json:"edition,omitzero"` // of FIDE's tie-break rules, C.07: 2024 or 2026
	Unrated int `json:"unrated,omitzero"` // the rating that an unrated player counts as; 0 drops the rating tie-breaks
	Rounds  int `json:"rounds,omitzero"`  // of a Swiss, if announced
}

// A Scale gives the points for each result.
type Scale struct {
	Win         event.Points `json:"win,omitzero"`
	Draw        event.Points `json:"draw,omitzero"`
	Loss        event.Points `json:"loss,omitzero"`
	ForfeitWin  event.Points `json:"forfeit_win,omitzero"`
	ForfeitLoss event.Points `json:"forfeit_loss,omitzero"`
	Bye         event.Points `json:"bye,omitzero"` // the one that a pairing allocates

	// If CloseWin is not zero, these are for a match that went to its deciding set.
	CloseWin  event.Points `json:"close_win,omitzero"`
	CloseLoss event.Points `json:"close_loss,omitzero"`

	Retirement Retirement `json:"retirement,omitzero"`
}

// Retirement says what a side earns that gives up during play.
type Retirement string

// The choices of [Retirement].
const (
	AsLoss    Retirement = "loss"
	AsForfeit Retirement = "forfeit"
)

// RankBy says what orders a table first.
type RankBy string

// The choices of [RankBy].
const (
	ByPoints RankBy = "points"
	ByWins   RankBy = "wins" // and the points are the first tie-break

	ByGamePoints RankBy = "game-points" // of teams
)

// IsClose reports whether a result earns the points of a deciding set.
func (s *Scale) IsClose(result *event.Result) bool {
	if s.CloseWin == 0 || result.OfTie {
		return false
	}
	low := min(result.Score[event.Home], result.Score[event.Away])
	return low > 0 && max(result.Score[event.Home], result.Score[event.Away]) == low+1
}

// Of returns what a result gives one side.
func (s *Scale) Of(result *event.Result, side event.Side) event.Points {
	unplayed := result.Kind == event.Forfeit || result.Kind == event.Withdrawal
	switch outcome := result.Outcomes[side]; {
	case !result.IsFinal():
		return 0
	case result.Kind == event.Bye:
		return s.Bye
	case outcome == event.Draw:
		return s.Draw
	case outcome == event.Win && unplayed:
		return s.ForfeitWin
	case outcome == event.Win && s.IsClose(result):
		return s.CloseWin
	case outcome == event.Win:
		return s.Win
	case unplayed, result.Kind == event.GrantedBye, result.Kind == event.Retired && s.Retirement == AsForfeit:
		return s.ForfeitLoss
	case s.IsClose(result):
		return s.CloseLoss
	}
	return s.Loss
}

// Totals returns what each entry's matches give it, indexed by the entry's id.
func (s *Scale) Totals(e *event.Event) []event.Points {
	totals := make([]event.Points, len(e.Entries)+1)
	for i := range e.Matches {
		for side, id := range e.Matches[i].Sides {
			totals[id] += s.Of(&e.Matches[i].Result, event.Side(side))
		}
	}
	return totals
}

// Restart says where entries go on from when a criterion has separated some of
// a tie and left them level.
type Restart string

// The restart policies. Direct encounter always starts itself again (C.07 art. 6).
const (
	Never      Restart = "never"       // with the next criterion
	AfterBlock Restart = "after-block" // after head-to-head, with head-to-head among those left
	AfterAny   Restart = "after-any"   // with the first tie-break
)

// HeadToHead says when the matches among tied entries begin to count.
type HeadToHead string

// The choices of [HeadToHead].
const (
	SoFar        HeadToHead = "so-far"
	WhenComplete HeadToHead = "when-complete" // once all those of the current stage are played
)

// Unfinished says what becomes of the results of an entry that gives up.
type Unfinished string

// The choices of [Unfinished].
const (
	Keep      Unfinished = "keep"
	StrikeOut Unfinished = "strike-out" // if it does not finish every match (BWF GCR 16.2.5)
	UnderHalf Unfinished = "under-half" // struck out if it withdraws with under half its games played (FIDE GRC 6.6)
)

// Unequal says how entries from groups of different sizes are compared.
type Unequal string

// The choices of [Unequal].
const (
	DropLast Unequal = "drop-last" // results against the last of the larger groups are dropped
	PerMatch Unequal = "per-match"
)

// A Split divides a league in two, after which nobody crosses the line.
type Split struct {
	Upper int   `json:"upper,omitzero"` // the entries in the upper half
	After int   `json:"after,omitzero"` // the last round before the split
	Carry Carry `json:"carry,omitzero"`
}

// SplitSystem is the system of the stage that a rulebook's split stands for.
const SplitSystem event.System = "split"

// LinesOf returns the lines of a stage's tables. The rulebook's go before those of
// the draw, so that an organiser can still move a line.
func (b *Rulebook) LinesOf(e *event.Event, stage int) event.Lines {
	return b.Lines.Or(e.DrawnLines(stage))
}

// Carry says what becomes of the points at a split.
type Carry string

// The choices of [Carry].
const (
	Whole    Carry = "whole"
	HalfDown Carry = "half-down"
	HalfUp   Carry = "half-up"
)

// Of returns the points carried over, and what rounding took from them.
func (c Carry) Of(points event.Points) (carried, roundedOff event.Points) {
	if c != HalfDown && c != HalfUp {
		return points, 0
	}
	half := points / 2
	roundedOff = (half%event.One + event.One) % event.One
	if c == HalfUp && roundedOff > 0 {
		roundedOff -= event.One
	}
	return half - roundedOff, roundedOff
}

// CountsWins reports whether the points are simply the matches won.
func (b *Rulebook) CountsWins() bool {
	if b.Tie != nil && (b.RankBy == ByGamePoints || b.Tie.PerGamePoint > 0) {
		return false
	}
	return b.Points.Win == event.One && b.Points.Draw == 0 && b.Points.Loss == 0 && b.Points.CloseWin == 0
}

// SortsByWins reports whether the matches won order a table first.
func (b *Rulebook) SortsByWins() bool { return b.RankBy == ByWins || b.CountsWins() }

// SortScale returns what each result adds to the figure that orders a table first.
func (b *Rulebook) SortScale() Scale {
	if b.RankBy == ByWins {
		return Scale{Win: event.One, ForfeitWin: event.One, Bye: event.One}
	}
	return b.Points
}

// withPoints puts the points before some tie-breaks, if the wins come first.
func (b *Rulebook) withPoints(tieBreaks []Criterion) []Criterion {
	if b.RankBy == ByWins {
		return append([]Criterion{Plain(Points)}, tieBreaks...)
	}
	return tieBreaks
}

// For returns the tie-breaks of a stage played by the given system.
func (b *Rulebook) For(system event.System) []Criterion {
	if system.Traits().Graded && b.McMahonTieBreaks != nil {
		return b.withPoints(b.McMahonTieBreaks)
	}
	if system.Traits().PairsRounds && b.SwissTieBreaks != nil {
		return b.withPoints(b.SwissTieBreaks)
	}
	return b.withPoints(b.TieBreaks)
}

// Across returns the tie-breaks between entries of different groups.
func (b *Rulebook) Across() []Criterion {
	if b.AcrossTieBreaks != nil {
		return b.withPoints(b.AcrossTieBreaks)
	}
	return b.withPoints(slices.DeleteFunc(slices.Clone(b.TieBreaks), func(c Criterion) bool { return c.Is(Meeting) }))
}
