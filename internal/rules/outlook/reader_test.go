package outlook_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A reader takes a sentence at its word, knowing only its phrases, and says
// whether it is true of a world.
type reader struct {
	puzzle
	world
	t    failer
	open []int
}

func inner(p phrase.Phrase, name string) phrase.Phrase {
	value, _ := p.Arg(name).(phrase.Phrase)
	return value
}

// match finds the open match of a name that an opponent and a round single out.
func (r *reader) match(name, other any, which phrase.Phrase) (match int, side event.Side) {
	var found [][2]int
	for _, i := range r.open {
		m := &r.Report.Event.Matches[i]
		for side, id := range m.Sides {
			if r.Report.Event.Entry(id).Name == name && (other == nil || r.Report.Event.Entry(m.Sides[1-side]).Name == other) && (which.IsZero() || which.Arg("round") == m.Round) {
				found = append(found, [2]int{i, side})
			}
		}
	}
	if len(found) != 1 {
		r.t.Fatalf("%v against %v %v is %d matches", name, other, which, len(found))
	}
	return found[0][0], event.Side(found[0][1])
}

func (r *reader) result(match int, side event.Side) (outcome event.Outcome, score string, tallies [2]int) {
	result := r.results[match]
	tallies = [2]int{result.Score[side], result.Score[side.Other()]}
	if r.book.Notation.Traits().Sets {
		score, tallies = string([]byte{'0' + byte(tallies[0]), '-', '0' + byte(tallies[1])}), [2]int{result.Rallies[side], result.Rallies[side.Other()]}
	}
	return result.Outcomes[side], score, tallies
}

// either reads "A or B".
func either(p phrase.Phrase, holds func(phrase.Phrase) bool) bool {
	if strings.HasPrefix(p.Code, "outlook.or") {
		return holds(inner(p, "first")) || either(inner(p, "rest"), holds)
	}
	return holds(p)
}

func amounts(p phrase.Phrase, n int) bool {
	count, _ := inner(p, "amount").Arg("count").(int)
	switch strings.TrimPrefix(p.Code, "outlook.amount.") {
	case "least":
		return n >= count
	case "exactly":
		return n == count
	}
	return n <= count
}

var outcomes = map[string]event.Outcome{"win": event.Win, "draw": event.Draw, "loss": event.Loss}

// ended reads "win" or "2-1 win", and the margin that may go with it.
func (r *reader) ended(word string, p, by phrase.Phrase, match int, side event.Side) bool {
	outcome, score, tallies := r.result(match, side)
	word, negated := strings.CutPrefix(word, "no_")
	is := outcome == outcomes[word] && (p.Arg("score") == "" || p.Arg("score") == score)
	if word == "ends" {
		is = either(inner(p, "scores"), func(p phrase.Phrase) bool { return p.Arg("parts") == score })
	}
	return is != negated && (by.IsZero() || amounts(by, (tallies[0]-tallies[1])*(int(outcome)-int(event.Draw))))
}

func (r *reader) holds(p phrase.Phrase) bool {
	code, against := strings.TrimPrefix(p.Code, "outlook."), inner(p, "against")
	switch code {
	case "or_if":
		return either(p, r.holds)
	case "all_of":
		return !slices.ContainsFunc(p.Arg("parts").([]phrase.Phrase), func(part phrase.Phrase) bool { return !r.holds(part) })
	case "ratio.ahead", "ratio.not_behind", "ratio.level":
		own, other := r.rallies(p, p.Arg("name")), r.rallies(p, p.Arg("other"))
		lead := own[0]*other[1] - other[0]*own[1]
		if own[1] == 0 || other[1] == 0 {
			lead = other[1] - own[1]
		}
		return lead > 0 && code != "ratio.level" || lead == 0 && code != "ratio.ahead"
	case "gains":
		return amounts(inner(p, "amount"), r.gain(p, p.Arg("name"))-r.gain(p, p.Arg("other")))
	case "outscores", "no_outscoring":
		_, _, tallies := r.result(r.match(p.Arg("name"), p.Arg("other"), inner(p, "which")))
		return amounts(inner(p, "amount"), tallies[0]-tallies[1])
	}
	match, side := r.match(p.Arg("name"), against.Arg("name"), inner(against, "which"))
	if code == "scores" {
		_, _, tallies := r.result(match, side)
		return amounts(inner(p, "amount"), tallies[0])
	}
	return r.ended(strings.TrimPrefix(code, "game."), p, inner(p, "by"), match, side)
}

// rallies returns those that a name ends with, won and lost.
func (r *reader) rallies(p phrase.Phrase, name any) (sums [2]int) {
	among := p.Arg("among").([]string)
	for i := range r.Report.Event.Matches {
		m := &r.Report.Event.Matches[i]
		if m.IsBye() {
			continue
		}
		names := r.Report.Event.Names(m.Sides[:])
		side := slices.Index(names, fmt.Sprint(name))
		if side < 0 || len(among) > 0 && !slices.Contains(among, names[1-side]) || r.isStruckOut(m.Sides[1-side]) {
			continue
		}
		result := cmp.Or(r.results[i], &m.Result)
		sums = [2]int{sums[0] + result.Rallies[side], sums[1] + result.Rallies[1-side]}
	}
	return sums
}

func (r *reader) isStruckOut(id event.EntryID) bool {
	return slices.ContainsFunc(r.Report.Tables[0].Rows, func(row standings.Row) bool { return row.Entry == id && row.Rank == 0 })
}

// gain returns what the open matches add to a name's figure.
func (r *reader) gain(p phrase.Phrase, name any) (sum int) {
	among := p.Arg("among").([]string)
	for _, match := range r.open {
		names := r.Report.Event.Names(r.Report.Event.Matches[match].Sides[:])
		side := slices.Index(names, fmt.Sprint(name))
		if side < 0 || len(among) > 0 && !slices.Contains(among, names[1-side]) {
			continue
		}
		_, _, t := r.result(match, event.Side(side))
		figure, _, _ := strings.Cut(strings.TrimPrefix(inner(p, "figure").Code, "outlook.figure."), "-")
		switch figure {
		case "gd", "pd":
			sum += t[0] - t[1]
		case "ga":
			sum += t[1]
		case "ag":
			sum += side * t[0]
		default:
			sum += t[0]
		}
	}
	return sum
}
