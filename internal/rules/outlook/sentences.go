package outlook

import (
	"fmt"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/sport"
)

// When says of which moment the places are, unless that is the end.
func (o *Outlook) When() phrase.Phrase {
	switch {
	case !o.Final:
		return phrase.New("outlook.goal.so_far")
	case o.upper > 0:
		return phrase.New("outlook.goal.at_split")
	}
	return phrase.Phrase{}
}

func (a *advice) goal() phrase.Phrase {
	when := a.When()
	if a.top == 1 {
		return phrase.New("outlook.goal.first", "name", a.name(a.seat), "when", when)
	}
	return phrase.New("outlook.goal.top", "name", a.name(a.seat), "top", a.top, "when", when)
}

var outcomeNames = [...]string{event.Loss: "loss", event.Draw: "draw", event.Win: "win"}

// label names a row for programs. Rows are in the order of the home side's endings.
func (a *advice) label(row int) string {
	switch {
	case a.own < 0:
		return ""
	case a.book.Tie == nil && a.book.Notation.Traits().Sets, a.book.Tie != nil && !a.outcomesOnly:
		return a.endings[row].score(event.Home)
	}
	return outcomeNames[a.endings[row].bare.Outcomes[event.Home]]
}

func (e *ending) score(side event.Side) string {
	if e.bare.OfTie {
		return sport.WriteGamePoints(new(e.bare.From(side)))
	}
	return fmt.Sprintf("%d-%d", e.bare.Score[side], e.bare.Score[side.Other()])
}

// sentences words the rows. Neighbours of which the same is true share theirs.
func (a *advice) sentences(rows []Row, totals []Sentence) (sentences []Sentence) {
	claims := make([][]claim, len(rows))
	for i := range rows {
		claims[i] = claimsOf(&rows[i])
	}
	same := false // for every ending
	for from, to := 0, 0; from < len(rows); from = to {
		for to++; to < len(rows) && slices.EqualFunc(claims[from], claims[to], claim.equals); {
			to++
		}
		same = to-from == len(rows)
		for _, c := range claims[from] {
			sentences = append(sentences, a.sentence(c, from, to, same))
		}
		if code := claims[from][0].code; same && (code == "enough" || code == "not_enough") {
			return sentences
		}
	}
	if len(a.gamesOf(a.seat)) > 1 && !same {
		side, _ := a.games[a.own].side(a.seat)
		totals = append(totals, Sentence{Says: phrase.New("outlook.next", "against", a.against(a.own, side))})
	}
	return append(totals, sentences...)
}

// percent rounds a share, but never to none or all. None is empty, for a message
// to leave out.
func percent(part, all int64) string {
	switch rounded := math.Round(100 * float64(part) / float64(all)); {
	case part == 0:
		return ""
	case rounded == 0:
		return "<1%"
	case rounded == 100 && part < all:
		return ">99%"
	default:
		return fmt.Sprint(rounded, "%")
	}
}

// sentence words a claim about some rows. One about all speaks of the entry, and
// not of its result.
func (a *advice) sentence(c claim, from, to int, all bool) Sentence {
	var own uint16
	for row := from; row < to && a.own >= 0; row++ {
		own |= 1 << a.ending(row)
	}
	var cases []phrase.Phrase
	parts := 0
	for _, clause := range c.condition {
		words := a.clause(clause, own)
		cases, parts = append(cases, phrase.New("outlook.all_of", "parts", words)), parts+len(words)
		// "A win by 3 goals or more is enough."
		if len(c.condition) == 1 && c.code == "enough_if" && len(words) == 1 && to-from == 1 && a.isOwnMargin(clause, words[0]) {
			return Sentence{Says: phrase.New("outlook.after.enough_by", "own", a.results(from, to), "by", words[0].Arg("by"))}
		}
	}
	var s Sentence
	when, colon := either("outlook.or_if", cases), ""
	if len(cases) > 2 || len(cases) == 2 && parts > 3 {
		s.Cases, when, colon = cases, phrase.New("outlook.one_of"), ":"
	}
	args := []any{"when", when, "colon", colon}
	if n := c.counts; n.All() > 0 {
		args = []any{"yes", percent(n.Yes, n.All()), "tied", percent(n.Tied, n.All()), "margins", percent(n.Margins, n.All())}
	}
	if all {
		s.Says = phrase.New("outlook.anyway."+c.code, append(args, "name", a.name(a.seat), "so_far", !a.Final)...)
	} else {
		s.Says = phrase.New("outlook.after."+c.code, append(args, "own", a.results(from, to))...)
	}
	return s
}

func (a *advice) isOwnMargin(c clause, words phrase.Phrase) bool {
	by, _ := words.Arg("by").(phrase.Phrase)
	return !by.IsZero() && c.demands[0].Swings[0].Match == a.own
}

// results words the endings of some rows: "win or a draw", "2-1 win".
func (a *advice) results(from, to int) phrase.Phrase {
	var words []phrase.Phrase
	outcome := func(row int) event.Outcome { return a.endings[row].bare.Outcomes[event.Home] }
	scored := func(row int) phrase.Phrase {
		return phrase.New("outlook.own."+outcomeNames[outcome(row)], "score", a.endings[row].score(event.Home))
	}
	// A tie between teams has too many scores to list those on one side of a line.
	switch {
	case a.book.Tie == nil || to-from < 2:
	case from == 0 && to < len(a.endings) && outcome(to-1) == outcome(to):
		return phrase.New("teams.outlook.or_better", "result", scored(to-1))
	case to == len(a.endings) && from > 0 && outcome(from-1) == outcome(from):
		return phrase.New("teams.outlook.or_worse", "result", scored(from))
	}
	for row := from; row < to; {
		first, end, score := row, row, ""
		for end < len(a.endings) && outcome(end) == outcome(row) {
			end++
		}
		if row > 0 && outcome(row-1) == outcome(row) || end > to {
			end, score = row+1, a.endings[row].score(event.Home)
		}
		words, row = append(words, phrase.New("outlook.own."+outcomeNames[outcome(first)], "score", score)), end
	}
	return either("outlook.or_a", words)
}

// either joins alternatives by a message that takes the first and the rest.
func either(code string, words []phrase.Phrase) phrase.Phrase {
	switch len(words) {
	case 0:
		return phrase.Phrase{}
	case 1:
		return words[0]
	}
	return phrase.New(code, "first", words[0], "rest", either(code, words[1:]))
}
