package sport

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/sport/laws"
)

// A setSport is any sport played in sets. Package badminton checks the sets,
// since its formats fit them all.
type setSport struct{ traits Traits }

// A writtenSet is a set as it was typed.
type writtenSet struct {
	score    badminton.Score
	tieBreak string // what stood in its brackets: "5" or "7-5"
	alone    bool   // it is a match tie-break, and has no score of its own
}

func (s *setSport) Traits() *Traits { return &s.traits }

func (s *setSport) spellOut(text string, format badminton.Format) string {
	if s.traits.ShortForm {
		text = spellOutShortForm(text, format)
	}
	if s.traits.TieBreaks {
		text = spellOutTieBreaks(text)
	}
	return strings.ReplaceAll(text, "1/2", "1 / 2") // "21-11/21-9" has no half in it
}

// shorthand takes "9 7 5 8" for the short form, and "11 9 11 7" for two sets.
func (s *setSport) shorthand(text string, format badminton.Format) string {
	paired := pairNumbers(text)
	if !s.traits.ShortForm {
		return paired
	}
	first, _, _ := strings.Cut(paired, " ")
	set, _ := readScore(first)
	r, err := Notation{Sport: s, Scoring: format}.Read(text, false)
	if err == nil && r.Kind == event.Played && oneSet(format, 0).Check([]badminton.Score{set}) != nil {
		return text
	}
	return paired
}

// oneSet returns the format of a match that is only the set with this index.
func oneSet(format badminton.Format, index int) badminton.Format {
	if !isDecider(format, index) {
		format.Decider = badminton.Decider{}
	}
	format.Games = 1
	return format
}

func isDecider(format badminton.Format, index int) bool {
	return format.Games%2 == 1 && index == format.Games-1
}

func (s *setSport) read(st statement, format badminton.Format) (event.Result, error) {
	summary, written, ok := s.readSets(st.score)
	if st.disqualified && len(written) > 0 {
		st.kind = event.Retired
	}
	unplayed := st.kind == event.Forfeit || st.kind == event.Withdrawal
	both := st.losers == [2]bool{true, true}
	if !ok || unplayed && len(written) > 0 || !st.gaveUp() && len(written) == 0 || both && !unplayed {
		return event.Result{}, errUnreadable
	}
	r := st.givenUp()
	if both {
		return r, nil
	}
	for _, set := range written {
		r.Games = append(r.Games, set.score)
	}
	if s.traits.TieBreaks {
		if err := readTieBreaks(&r, written, format); err != nil {
			return event.Result{}, err
		}
	}
	if err := s.check(&r, format); err != nil {
		return event.Result{}, err
	}
	if won, _ := count(r.Games); summary != "" && summary != writeScore(won) {
		return event.Result{}, fault.New("notation.summary", "summary", summary, "counted", writeScore(won))
	}
	if st.gaveUp() {
		r.Score, r.Rallies = s.complete(&r, format)
		return r, nil
	}
	r.Score, r.Rallies = count(r.Games)
	r.Outcomes = event.Outcomes(r.Score)
	return r, nil
}

func isGivenUp(r *event.Result) bool { return r.Kind != event.Played && r.Kind != event.Awarded }

// check holds a result's sets against the format, and words a fault in the sport's terms.
func (s *setSport) check(r *event.Result, format badminton.Format) error {
	sets := asScores(r.Games)
	if last := len(sets) - 1; IsMatchTieBreak(r, last) {
		// It stands for a whole set, if it is over.
		loser := slices.Index(sets[last][:], 0)
		sets = sets[:last]
		if r.Games[last] != [2]int{} && format.CheckUnfinished(sets) == nil {
			sets = format.Concede(sets, badminton.Side(loser))
		} else {
			sets = append(sets, format.Start)
		}
	}
	check := format.Check
	if isGivenUp(r) {
		check = format.CheckUnfinished
	}
	err := laws.Fault(check(sets))
	if err == nil {
		return nil
	}
	f := fault.Of(err)[0]
	f.Phrase.Args = append(f.Phrase.Args,
		phrase.Arg{Name: "set", Value: phrase.New("sport.word." + s.traits.Set)},
		phrase.Arg{Name: "points", Value: phrase.New("sport.word." + s.traits.Point + "s")})
	return f
}

// complete counts a match that was given up, as though its loser never scored again.
func (s *setSport) complete(r *event.Result, format badminton.Format) (won, rallies [2]int) {
	winner, _ := r.Winner()
	loser := badminton.Side(winner.Other())
	if s.traits.StraightSets {
		won, _ = count(format.Concede(nil, loser))
		return won, [2]int{}
	}
	return count(format.Concede(asScores(r.Games), loser))
}

func count[S ~[2]int](sets []S) (won, rallies [2]int) {
	for _, set := range sets {
		for side, outcome := range event.Outcomes(set) {
			rallies[side] += set[side]
			if outcome == event.Win {
				won[side]++
			}
		}
	}
	return won, rallies
}

func asScores(sets [][2]int) []badminton.Score {
	scores := make([]badminton.Score, len(sets))
	for i, set := range sets {
		scores[i] = set
	}
	return scores
}

// readSets reads "21-18 19-21", also with commas, semicolons or slashes
// between the sets, and with a summary in front: "2-0 (21-18, 21-9)".
func (s *setSport) readSets(text string) (summary string, sets []writtenSet, ok bool) {
	if s.traits.TieBreaks {
		text = attachTieBreaks(text)
	}
	front, rest, bracketed := strings.Cut(text, " (")
	if won, isScore := readScore(front); isScore && bracketed {
		summary, text = writeScore(won), rest
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" ,;/()", r) }) {
		score, tieBreak, attached := strings.Cut(word, tieBreakMark)
		set := writtenSet{tieBreak: tieBreak, alone: attached && score == ""}
		set.score, ok = readSet(score)
		if !ok && !set.alone || attached && (!s.traits.TieBreaks || tieBreak == "") {
			return "", nil, false
		}
		sets = append(sets, set)
	}
	return summary, sets, true
}

// readSet allows points below zero, which a handicap that is owed can leave.
func readSet(word string) (badminton.Score, bool) {
	word, homeOwes := strings.CutPrefix(word, "-")
	set, ok := readScore(strings.Replace(word, "--", "-", 1))
	if homeOwes {
		set[badminton.Home] *= -1
	}
	if strings.Contains(word, "--") {
		set[badminton.Away] *= -1
	}
	return set, ok
}

func (*setSport) write(r event.Result) string { return WriteSets(r) }

// WriteSets writes the final result of a match in any sport in sets.
func WriteSets(r event.Result) string {
	scores := make([]string, len(r.Games))
	for i := range scores {
		scores[i] = WriteSet(&r, i)
	}
	return withRemarks(r, scores...)
}

func (*setSport) Figures(r *event.Result, side event.Side) []Figure {
	list := figures(r, side, r.Games...)
	for i := range r.Games {
		points, won := tieBreakOf(r, i), list[i].Higher
		switch {
		case IsMatchTieBreak(r, i):
			list[i].Text = strconv.Itoa(points[side])
		case points != [2]int{} && !won:
			list[i].TieBreak = strconv.Itoa(points[side])
		}
	}
	if len(r.Games) > 0 && r.Kind == event.Retired && r.Outcomes[side] == event.Loss {
		list[len(r.Games)-1].Higher = false // a lead at a retirement wins nothing
	}
	return list
}

// example has the home side win in the fewest sets.
func (*setSport) example(format badminton.Format) string {
	sets := make([]string, format.Games/2+1)
	if format.PlayAll {
		sets = make([]string, format.Games)
	}
	for i := range sets {
		target := format.Target
		if i == format.Games-1 {
			target = cmp.Or(format.Decider.Target, target)
		}
		margin := min(3+3*(i%2), max(target-2, 3))
		sets[i] = writeScore([2]int{target, max(target-margin, format.Start[badminton.Away], 0)})
	}
	return strings.Join(sets, " ")
}
