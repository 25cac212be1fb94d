package sport

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// The points that win a tie-break, with a lead of two.
const (
	tieBreakTo      = 7
	matchTieBreakTo = 10
)

// tieBreakMark joins a tie-break to its set while a result is read: "7-6~5". A
// match tie-break has no set before it: "~10-7".
const tieBreakMark = "~"

var (
	inSquareBrackets = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^\d])\[ ?(\d+) ?[-–—−:/] ?(\d+) ?\]`) })
	slashInBrackets  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\((\d+)/(\d+)\)`) })
	slashedSet       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[\s,;(])(\d+)/(\d+)`) })
	afterSet         = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d) \((\d+(?:-\d+)?)\)`) })
)

// spellOutTieBreaks marks "[10-7]", and reads the slashes of "6/7 (5/7)" as dashes.
func spellOutTieBreaks(text string) string {
	text = inSquareBrackets().ReplaceAllString(Digits(text), "$1 "+tieBreakMark+"$2-$3 ")
	text = slashInBrackets().ReplaceAllString(text, "($1-$2)")
	return slashedSet().ReplaceAllString(text, "$1$2-$3")
}

// attachTieBreaks turns "7-6 (5)" into one word.
func attachTieBreaks(tidied string) string {
	return afterSet().ReplaceAllString(tidied, "$1"+tieBreakMark+"$2")
}

// readTieBreaks gives r, which has the written sets, their tie-breaks.
func readTieBreaks(r *event.Result, written []writtenSet, format badminton.Format) error {
	written = withMatchTieBreak(written, format)
	sets, points := make([][2]int, len(written)), make([][2]int, len(written))
	for i, set := range written {
		mayBeInPlay := isGivenUp(r) && i == len(written)-1
		var err error
		if set.alone {
			sets[i], points[i], err = set.readMatchTieBreak(format, i, mayBeInPlay)
		} else {
			sets[i] = set.score
			points[i], err = set.readTieBreak(format, i, mayBeInPlay)
		}
		if err != nil {
			return err
		}
	}
	if len(sets) > 0 {
		r.Games = sets
	}
	if slices.ContainsFunc(points, func(p [2]int) bool { return p != [2]int{} }) {
		r.TieBreaks = points
	}
	return nil
}

// withMatchTieBreak recognises one that lacks its square brackets: "10-7", "(10-7)" or "1-0(7)".
func withMatchTieBreak(written []writtenSet, format badminton.Format) []writtenSet {
	if len(written) == 0 {
		return nil
	}
	index := len(written) - 1
	earlier, last := written[:index], written[index]
	high, low := slices.Max(last.score[:]), slices.Min(last.score[:])
	_, isPair := readScore(last.tieBreak)
	switch limit := capOf(format, index); {
	case last.alone:
	case isDecider(format, index) && last.tieBreak == "" && limit > 0 && high > limit && high >= matchTieBreakTo:
		return append(earlier, writtenSet{tieBreak: last.score.String(), alone: true})
	case isDecider(format, index) && last.tieBreak != "" && high == 1 && low == 0:
		points, _ := last.points(matchTieBreakTo)
		if event.Outcomes(points) == event.Outcomes(last.score) {
			return append(earlier, writtenSet{tieBreak: writeScore(points), alone: true})
		}
	case isDecider(format, index+1) && isPair && low != limit-1:
		return append(earlier, writtenSet{score: last.score}, writtenSet{tieBreak: last.tieBreak, alone: true})
	}
	return written
}

// capOf returns the games of a set that a tie-break has won, or 0 if none is played.
func capOf(format badminton.Format, index int) int {
	return cmp.Or(oneSet(format, index).Decider.Cap, format.Cap)
}

// points reads "7-5", or the loser's "5".
func (w writtenSet) points(target int) (points [2]int, ok bool) {
	if strings.Contains(w.tieBreak, "-") {
		return readScore(w.tieBreak)
	}
	lost, err := strconv.Atoi(w.tieBreak)
	won := max(target, lost+2)
	if err != nil || lost < 0 || won > badminton.MaxPoints || w.score[event.Home] == w.score[event.Away] {
		return points, false
	}
	if w.score[event.Home] > w.score[event.Away] {
		return [2]int{won, lost}, true
	}
	return [2]int{lost, won}, true
}

func (w writtenSet) readTieBreak(format badminton.Format, index int, mayBeInPlay bool) ([2]int, error) {
	if w.tieBreak == "" {
		return [2]int{}, nil
	}
	limit := capOf(format, index)
	if limit < 3 || slices.Min(w.score[:]) != limit-1 {
		return [2]int{}, fault.New("notation.no_tie_break", "set", index+1, "score", w.score)
	}
	points, ok := w.points(tieBreakTo)
	if !ok {
		return points, errUnreadable
	}
	// The deciding set's may go to 10, as at the Grand Slams.
	isOver := endsTieBreak(points, tieBreakTo) || isDecider(format, index) && endsTieBreak(points, matchTieBreakTo)
	isLevel := w.score[event.Home] == w.score[event.Away]
	switch {
	case isLevel && (!mayBeInPlay || isInPlay(points, tieBreakTo)): // the format refuses a level set of a finished match
	case isLevel || !isOver:
		return points, badTieBreak(points, tieBreakTo)
	case event.Outcomes(points) != event.Outcomes(w.score):
		return points, fault.New("notation.tie_break_winner", "set", index+1, "score", w.score, "points", writeScore(points))
	}
	return points, nil
}

func (w writtenSet) readMatchTieBreak(format badminton.Format, index int, mayBeInPlay bool) (set, points [2]int, err error) {
	points, ok := readScore(w.tieBreak)
	switch {
	case !ok:
		return set, points, errUnreadable
	case !isDecider(format, index):
		return set, points, fault.New("notation.match_tie_break", "points", writeScore(points))
	case endsTieBreak(points, matchTieBreakTo):
		set, _ = count([][2]int{points})
		return set, points, nil
	case mayBeInPlay && isInPlay(points, matchTieBreakTo):
		return set, points, nil
	}
	return set, points, badTieBreak(points, matchTieBreakTo)
}

func endsTieBreak(points [2]int, target int) bool {
	return slices.Max(points[:]) == max(target, slices.Min(points[:])+2)
}

func isInPlay(points [2]int, target int) bool {
	return slices.Max(points[:]) < max(target, slices.Min(points[:])+2)
}

func badTieBreak(points [2]int, target int) error {
	return fault.New("notation.tie_break", "points", writeScore(points), "target", target)
}

func tieBreakOf(r *event.Result, index int) [2]int {
	if index < 0 || index >= len(r.TieBreaks) {
		return [2]int{}
	}
	return r.TieBreaks[index]
}

// IsMatchTieBreak reports whether a tie-break was played in place of the set with this index.
func IsMatchTieBreak(r *event.Result, index int) bool {
	return tieBreakOf(r, index) != [2]int{} && r.Games[index][event.Home]+r.Games[index][event.Away] <= 1
}

// WriteSet writes the set with this index: "21-18", "7-6(5)" or "[10-7]".
func WriteSet(r *event.Result, index int) string {
	set, points := writeScore(r.Games[index]), tieBreakOf(r, index)
	switch {
	case points == [2]int{}:
		return set
	case IsMatchTieBreak(r, index):
		return "[" + writeScore(points) + "]"
	case endsTieBreak(points, tieBreakTo):
		return set + "(" + strconv.Itoa(slices.Min(points[:])) + ")"
	}
	return set + "(" + writeScore(points) + ")"
}
