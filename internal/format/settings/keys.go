package settings

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/sport/laws"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/swiss"
)

// A Key is something that can be set.
type Key struct {
	Name    string
	Choices []string // if it takes one of a few words
	Repeats bool     // each line adds to those before
	set     func(*Settings, Line) error
}

// Keys returns all keys, in the order in which one layer's lines take effect:
// "points" resets "bye", for example, wherever the two stand in the file.
func Keys() []Key {
	return slices.Concat([]Key{
		{Name: "rules", set: func(*Settings, Line) error { return nil }}, // see [Resolve]
		{Name: "source", set: func(s *Settings, l Line) error { s.Book.Source = l.Value; return nil }},
		{Name: "results", Choices: sport.Names(), set: setSport},
		{Name: "scoring", set: setScoring},
		{Name: "knockout-scoring", set: func(s *Settings, l Line) error { return s.Book.Notation.AddFormat("knockout: " + l.Value) }},
		{Name: "scoring-for", Repeats: true, set: func(s *Settings, l Line) error { return s.Book.Notation.AddFormat(l.Value) }},
	}, tieKeys(), []Key{
		pointsKey("points", "3-1-0", setPoints),
		points("forfeit", "1-0", func(s *rulebook.Scale, p []event.Points) { s.ForfeitWin, s.ForfeitLoss = p[0], p[1] }),
		points("deciding-set", "2-1", func(s *rulebook.Scale, p []event.Points) { s.CloseWin, s.CloseLoss = p[0], p[1] }),
		word("retirement", func(s *Settings) *rulebook.Retirement { return &s.Book.Points.Retirement }, rulebook.AsLoss, rulebook.AsForfeit),
		word("rank-by", func(s *Settings) *rulebook.RankBy { return &s.Book.RankBy }, rulebook.ByPoints, rulebook.ByWins, rulebook.ByGamePoints),
		points("bye", "0.5", func(s *rulebook.Scale, p []event.Points) { s.Bye = p[0] }),
		criteria("tiebreaks", func(s *Settings, list []rulebook.Criterion) {
			s.Book.TieBreaks, s.Book.SwissTieBreaks, s.Book.McMahonTieBreaks, s.Book.AcrossTieBreaks = afterPoints(list), nil, nil, nil
		}),
		criteria("swiss-tiebreaks", func(s *Settings, list []rulebook.Criterion) { s.Book.SwissTieBreaks = afterPoints(list) }),
		criteria("mcmahon-tiebreaks", func(s *Settings, list []rulebook.Criterion) { s.Book.McMahonTieBreaks = afterPoints(list) }),
		criteria("across-tiebreaks", func(s *Settings, list []rulebook.Criterion) { s.Book.AcrossTieBreaks = afterPoints(list) }),
		word("restart", func(s *Settings) *rulebook.Restart { return &s.Book.Restart }, rulebook.Never, rulebook.AfterBlock, rulebook.AfterAny),
		word("head-to-head", func(s *Settings) *rulebook.HeadToHead { return &s.Book.HeadToHead }, rulebook.SoFar, rulebook.WhenComplete),
		word("unfinished", func(s *Settings) *rulebook.Unfinished { return &s.Book.Unfinished }, rulebook.Keep, rulebook.StrikeOut, rulebook.UnderHalf),
		word("unequal", func(s *Settings) *rulebook.Unequal { return &s.Book.Unequal }, rulebook.DropLast, rulebook.PerMatch),
		{Name: "edition", Choices: editions, set: setEdition},
		number("unrated", 4000, func(s *Settings) *int { return &s.Book.Unrated }),
		number("rounds", 9999, func(s *Settings) *int { return &s.Book.Rounds }),
		number("split", 9999, func(s *Settings) *int { return &s.Book.Split.Upper }),
		number("split-after", 9999, func(s *Settings) *int { return &s.Book.Split.After }),
		word("carry", func(s *Settings) *rulebook.Carry { return &s.Book.Split.Carry }, rulebook.Whole, rulebook.HalfDown, rulebook.HalfUp),
		number("advance", 9999, func(s *Settings) *int { return &s.Book.Lines.Advance }),
		number("best", 9999, func(s *Settings) *int { return &s.Book.Lines.Best }),
		number("promoted", 9999, func(s *Settings) *int { return &s.Book.Lines.Promoted }),
		number("relegated", 9999, func(s *Settings) *int { return &s.Book.Lines.Relegated }),
		word("system", func(s *Settings) *event.System { return &s.system }, stages.Usual, swiss.Name, bracket.Name),
		criteria("show", func(s *Settings, list []rulebook.Criterion) { s.Show = list }),
		{Name: "entries", set: func(s *Settings, l Line) error { s.Entries = l; return nil }},
		{Name: "adjust", Repeats: true, set: addAdjustment},
		{Name: "apart", Repeats: true, set: addSeparation},
		{Name: "fact", Repeats: true, set: addFact},
	})
}

func setPoints(s *Settings, p []event.Points) {
	scale := &s.Book.Points
	*scale = rulebook.Scale{Win: p[0], Draw: p[1], Loss: p[2], ForfeitWin: p[0], Bye: p[0], Retirement: scale.Retirement}
	if s.Book.Tie != nil {
		scale.Bye = scale.Draw // as in FIDE's C.04.6
	}
}

func word[T ~string](name string, field func(*Settings) *T, words ...T) Key {
	key := Key{Name: name}
	for _, w := range words {
		key.Choices = append(key.Choices, string(w))
	}
	key.set = func(s *Settings, l Line) error {
		*field(s) = T(fold(l.Value))
		return oneOf(l, key.Choices)
	}
	return key
}

func oneOf(l Line, choices []string) error {
	if !slices.Contains(choices, fold(l.Value)) {
		return fault.New("common.not_a_choice", "value", l.Value, "choices", strings.Join(choices, ", "))
	}
	return nil
}

// fold lets "Split after" and "split_after" stand for "split-after".
func fold(word string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(word), "_", " ")), "-")
}

func setSport(s *Settings, l Line) error {
	s.Book.Notation.Sport, _ = sport.Named(fold(l.Value))
	return oneOf(l, sport.Names())
}

var editions = []string{"2024", "2026"}

func setEdition(s *Settings, l Line) error {
	s.Book.Edition, _ = strconv.Atoi(l.Value)
	return oneOf(l, editions)
}

func number(name string, most int, field func(*Settings) *int) Key {
	return Key{Name: name, set: func(s *Settings, l Line) error {
		n, err := strconv.Atoi(l.Value)
		if err != nil || n < 1 || n > most {
			return fault.New("settings.bad_number", "value", l.Value, "most", most)
		}
		*field(s) = n
		return nil
	}}
}

// maxPoints keeps every product of scores far inside an int64.
const maxPoints = 100 * event.One

// points is a [pointsKey] for the rulebook's own scale.
func points(name, example string, set func(*rulebook.Scale, []event.Points)) Key {
	return pointsKey(name, example, func(s *Settings, p []event.Points) { set(&s.Book.Points, p) })
}

// pointsKey is a key that takes as many numbers as its example, none of them
// above the one before.
func pointsKey(name, example string, set func(*Settings, []event.Points)) Key {
	return Key{Name: name, set: func(s *Settings, l Line) error {
		bad := fault.New("settings.bad_points", "value", l.Value, "example", name+" = "+example)
		var values []event.Points
		limit := maxPoints
		for _, text := range strings.FieldsFunc(strings.ReplaceAll(l.Value, "1/2", "½"), func(r rune) bool { return strings.ContainsRune("-–/ ", r) }) {
			value, ok := event.ParsePoints(text)
			if !ok || value < 0 || value > limit {
				return bad
			}
			values, limit = append(values, value), value
		}
		if len(values) != strings.Count(example, "-")+1 || strings.HasPrefix(l.Value, "-") || strings.Contains(l.Value, "--") {
			return bad
		}
		set(s, values)
		return nil
	}}
}

func criteria(name string, set func(*Settings, []rulebook.Criterion)) Key {
	return Key{Name: name, set: func(s *Settings, l Line) error {
		list, err := rulebook.Parse(l.Value)
		set(s, list)
		return err
	}}
}

// afterPoints drops a leading PTS, which every order begins with anyway.
func afterPoints(list []rulebook.Criterion) []rulebook.Criterion {
	if len(list) > 0 && list[0].Name == rulebook.Points {
		return list[1:]
	}
	return list
}

func setScoring(s *Settings, l Line) (err error) {
	s.Book.Notation.Scoring, err = badminton.ParseFormat(l.Value)
	return laws.Fault(err)
}
