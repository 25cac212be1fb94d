package wishes

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/calendar"
)

// Names returns the names of some clubs.
func (l *League) Names(clubs calendar.Set) (names []string) {
	for club := range clubs.All() {
		names = append(names, l.Clubs[club])
	}
	return names
}

// Spans writes rounds as "1-3, 7".
func Spans(rounds calendar.Set) string {
	var spans []string
	for first := range (rounds &^ (rounds << 1)).All() {
		span := strconv.Itoa(first + 1)
		if length := (^(rounds >> first)).First(); length > 1 {
			span += "-" + strconv.Itoa(first+length)
		}
		spans = append(spans, span)
	}
	return strings.Join(spans, ", ")
}

func describeRounds(rounds calendar.Set) phrase.Phrase {
	return phrase.New("wishes.rounds", "count", rounds.Len(), "rounds", Spans(rounds))
}

// Describe words a wish for one of its clubs: "not at home in rounds 1-3".
func (l *League) Describe(w *Wish) phrase.Phrase {
	var clubs, rounds any = l.Names(w.Clubs), describeRounds(w.Rounds)
	if w.Match != nil {
		clubs = phrase.New("wishes.match", "home", l.Clubs[w.Match.Home], "away", l.Clubs[w.Match.Away])
	} else if w.Kind.IsOfMatches() {
		clubs = phrase.New("wishes.between", "clubs", clubs)
	}
	if w.Rounds == calendar.Below(l.Rounds()) && w.Kind.Shape().When == Optional {
		rounds = ""
	}
	return phrase.New("wishes.kind."+string(w.Kind), "clubs", clubs, "rounds", rounds, "count", w.Number, "against", l.Names(w.Against), "cups", w.When)
}

// DescribeWhole words a wish with its clubs, where those are not part of it.
func (l *League) DescribeWhole(w *Wish) phrase.Phrase {
	switch {
	case w.Kind.Shape().OfPairs && w.Kind != Balanced:
		return l.Describe(w)
	case l.IsGeneral(w):
		return phrase.New("wishes.of", "clubs", phrase.New("wishes.all"), "wish", l.Describe(w))
	}
	return phrase.New("wishes.of", "clubs", l.Names(w.Clubs), "wish", l.Describe(w))
}

// DescribeWeight says "must" or "weight 3".
func (w *Wish) DescribeWeight() phrase.Phrase {
	if w.IsMust() {
		return phrase.New("wishes.must")
	}
	return phrase.New("wishes.weight", "weight", w.Weight)
}

// DescribeMissed says where a wish is missed, or nothing.
func (v Verdict) DescribeMissed() phrase.Phrase {
	if v.By == 0 {
		return phrase.Phrase{}
	}
	return phrase.New("wishes.missed", "by", v.By, "rounds", describeRounds(v.Missed))
}

// DescribeConflict says what is known of a conflict, as a heading for its wishes.
func (l *League) DescribeConflict(c Conflict) phrase.Phrase {
	var given phrase.Phrase
	switch {
	case len(l.Played) > 0:
		given = phrase.New("wishes.given_played")
	case l.Table != NoTable:
		given = phrase.New("wishes.given_table")
	}
	if c.Proved {
		return phrase.New("wishes.proved", "count", len(c.Wishes), "given", given)
	}
	return phrase.New("wishes.not_found", "count", len(c.Wishes), "given", given)
}

// Summary says in a few sentences how good the calendar is.
func (c *Calendar) Summary() []phrase.Phrase {
	t := c.Tally()
	lines := []phrase.Phrase{
		phrase.New("wishes.status." + string(c.Status())),
		phrase.New("wishes.tally", "musts", t.Musts, "musts_met", t.MustsMet, "wishes", t.Wishes,
			"wishes_met", t.WishesMet, "cost", t.Cost, "breaks", c.Breaks),
	}
	if c.Unjudged > 0 {
		lines = append(lines, phrase.New("wishes.unjudged", "count", c.Unjudged))
	}
	lines = append(lines, c.describeOwnDates()...)
	if c.Old != nil {
		lines = append(lines, phrase.New("wishes.changes", "kept", len(c.Played), "changed", c.Changes, "open", len(c.Old)-len(c.Played)))
	}
	return lines
}

// describeOwnDates names the first few games that miss a must on a date of their own,
// which the grid of rounds cannot show.
func (c *Calendar) describeOwnDates() (lines []phrase.Phrase) {
	const most = 5
	for _, g := range c.Games {
		date, isOwn := c.ownDates[g]
		if !isOwn || len(lines) == most {
			continue
		}
		counts := func(m calendar.Miss) bool {
			return m.Rounds.Has(g.Round) && m.Teams&calendar.SetOf(g.Home, g.Away) != 0
		}
		for i := range c.Wishes {
			if w := &c.Wishes[i]; w.IsMust() && slices.ContainsFunc(c.Misses[i], counts) {
				lines = append(lines, phrase.New("wishes.own_date", "home", c.Clubs[g.Home], "away", c.Clubs[g.Away], "date", date, "wish", c.DescribeWhole(w)))
				break
			}
		}
	}
	return lines
}

// DescribeFlaws says what keeps the games from being the league's round robin.
func (c *Calendar) DescribeFlaws() (lines []phrase.Phrase) {
	for _, m := range c.Flaws.Missing {
		lines = append(lines, phrase.New("wishes.missing", "home", c.Clubs[m.Home], "away", c.Clubs[m.Away]))
	}
	for _, g := range c.Flaws.Clashes {
		lines = append(lines, phrase.New("wishes.clash", "club", c.Clubs[g.Home], "round", g.Round+1))
	}
	for _, m := range c.Flaws.Misplaced {
		lines = append(lines, phrase.New("wishes.misplaced", "home", c.Clubs[m.Home], "away", c.Clubs[m.Away], "format", c.Format))
	}
	if c.Table != NoTable && c.Numbers == nil {
		lines = append(lines, phrase.New("wishes.not_the_table", "table", c.Table))
	}
	return lines
}
