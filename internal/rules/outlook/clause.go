package outlook

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// clause words what a clause asks, a phrase for each game and each demand. A
// winning margin joins its game's phrase. The own game has the given endings.
func (a *advice) clause(c clause, own uint16) (words []phrase.Phrase) {
	demands := slices.Clone(c.demands)
	winningMargin := func(game int, endings uint16) (by phrase.Phrase) {
		for winner, sign := range [...]int{1, -1} {
			at := slices.IndexFunc(demands, func(d demand) bool {
				s := d.over(sign)
				return d.isMargin() && d.Swings[0].Match == game && (s.least > 0 && s.isSimple() || s.least == -unbounded && s.most > 0)
			})
			if at >= 0 && endings&^a.having(event.Side(winner), event.Win) == 0 {
				by, demands = a.amount(demands[at].over(sign)), slices.Delete(demands, at, at+1)
			}
		}
		return by
	}
	if a.own >= 0 {
		if by := winningMargin(a.own, own); !by.IsZero() {
			side, _ := a.games[a.own].side(a.seat)
			words = append(words, a.game(a.own, a.having(side, a.endings[bits.TrailingZeros16(own)].bare.Outcomes[side]), by))
		}
	}
	for _, g := range c.games {
		words = append(words, a.game(g.game, g.endings, winningMargin(g.game, g.endings)))
	}
	for _, d := range demands {
		switch {
		case d.IsRatio:
			words = append(words, a.ratioDemand(d))
		case d.isSimple():
			words = append(words, a.demand(d))
		default:
			words = append(words, a.demand(demand{d.Lead, span{d.least, unbounded}}), a.demand(demand{d.Lead, span{-unbounded, d.most}}))
		}
	}
	return words
}

// isSimple reports whether a span has one end, or is one number other than zero.
func (s span) isSimple() bool {
	return s.least == -unbounded || s.most == unbounded || s.least == s.most && s.least != 0
}

func (d demand) isMargin() bool {
	return !d.IsRatio && len(d.Swings) == 1 && d.Swings[0].Weights == [2]int{1, -1}
}

// having returns the set of endings that have an outcome for a side.
func (o *Outlook) having(side event.Side, outcome event.Outcome) (endings uint16) {
	for i := range o.endings {
		if o.endings[i].bare.Outcomes[side] == outcome {
			endings |= 1 << i
		}
	}
	return endings
}

// game words that a game has one of some endings. Its subject is the side that
// is nearer to the entry.
func (a *advice) game(game int, endings uint16, by phrase.Phrase) phrase.Phrase {
	seats := a.games[game].seats
	side, plays := a.games[game].side(a.seat)
	if !plays && a.distance(a.seat, seats[event.Away]) < a.distance(a.seat, seats[event.Home]) {
		side = event.Away
	}
	say := func(code, score string) phrase.Phrase {
		return phrase.New("outlook.game."+code, "name", a.name(seats[side]), "score", score, "by", by, "against", a.against(game, side))
	}
	others := (1<<len(a.endings) - 1) &^ endings
	for _, outcome := range [...]event.Outcome{event.Win, event.Loss, event.Draw} {
		if endings == a.having(side, outcome) {
			return say(outcomeNames[outcome], "")
		}
	}
	var scores []phrase.Phrase
	for i := range a.endings {
		e := &a.endings[i]
		switch outcome := e.bare.Outcomes[side]; {
		case others == a.having(side, outcome):
			return say("no_"+outcomeNames[outcome], "")
		case endings == 1<<i:
			return say(outcomeNames[outcome], e.score(side))
		case others == 1<<i && by.IsZero():
			return say("no_"+outcomeNames[outcome], e.score(side))
		case endings&(1<<i) != 0:
			scores = append(scores, phrase.New("outlook.all_of", "parts", e.score(side)))
		}
	}
	return phrase.New("outlook.game.ends", "name", a.name(seats[side]), "scores", either("outlook.or", scores), "by", by, "against", a.against(game, side))
}

// against names the opponent of a side that has more than one game left, and
// tells the game from any other between the two.
func (r *race) against(game int, side event.Side) phrase.Phrase {
	seats, games := r.games[game].seats, r.gamesOf(r.games[game].seats[side])
	if len(games) == 1 {
		return phrase.Phrase{}
	}
	return phrase.New("outlook.against", "name", r.name(seats[side.Other()]), "which", r.which(game))
}

// which tells a game from others that the same two have left, if there are any.
func (r *race) which(game int) phrase.Phrase {
	seats, round := r.games[game].seats, r.match(game).Round
	meetings := slices.DeleteFunc(r.gamesOf(seats[0]), func(other int) bool { return !slices.Contains(r.games[other].seats[:], seats[1]) })
	switch {
	case len(meetings) == 1:
		return phrase.Phrase{}
	case slices.ContainsFunc(meetings, func(other int) bool { return other != game && r.match(other).Round == round }):
		return phrase.New("outlook.in_meeting", "number", slices.Index(meetings, game)+1)
	}
	return phrase.New("outlook.in_round", "round", round)
}

// demand words a demand whose span is simple, from the side for which the
// number is not below zero.
func (a *advice) demand(d demand) phrase.Phrase {
	swing, s := d.Swings[0], d.span
	seats := a.games[swing.Match].seats
	turned := s.most < 0 || s.most == unbounded && s.least <= 0
	if len(d.Swings) == 1 && !d.isMargin() {
		side := event.Side(swing.Weights[event.Away])
		return phrase.New("outlook.scores", "name", a.name(seats[side]), "amount", a.amount(s), "against", a.against(swing.Match, side))
	}
	names := []string{a.name(seats[event.Home]), a.name(seats[event.Away])}
	if !d.isMargin() {
		names = []string{a.name(a.seat), a.Report.Event.Entry(d.Rival).Name}
	}
	if turned {
		s, names[0], names[1] = s.over(-1), names[1], names[0]
	}
	switch {
	case !d.isMargin():
		return phrase.New("outlook.gains", "name", names[0], "other", names[1], "amount", a.amount(s),
			"figure", a.figure(d.Figure), "among", a.Report.Event.Names(slices.Sorted(slices.Values(d.Among))))
	case s.most == 0:
		return phrase.New("outlook.no_outscoring", "name", names[0], "other", names[1], "which", a.which(swing.Match))
	}
	return phrase.New("outlook.outscores", "name", names[0], "other", names[1], "amount", a.amount(s), "which", a.which(swing.Match))
}

// ratioDemand words which of two is to have the better ratio.
func (a *advice) ratioDemand(d demand) phrase.Phrase {
	name, other, s := a.name(a.seat), a.Report.Event.Entry(d.Rival).Name, d.span
	if s.least < 0 {
		name, other, s = other, name, s.over(-1)
	}
	kind := "not_behind"
	if s.least > 0 {
		kind = "ahead"
	} else if s.most == 0 {
		kind = "level"
	}
	return phrase.New("outlook.ratio."+kind, "name", name, "other", other,
		"figure", a.figure(d.Figure), "among", a.Report.Event.Names(slices.Sorted(slices.Values(d.Among))))
}

func (a *advice) figure(name rulebook.Name) phrase.Phrase {
	c := rulebook.Plain(name)
	return phrase.New("outlook.figure." + strings.ToLower(string(name)) + standings.Variant(&c, a.book.Notation.Traits()))
}

// amount words a simple span of goals, points or games.
func (a *advice) amount(s span) phrase.Phrase {
	kind, n, unit := "exactly", s.least, a.book.Notation.Traits().Point+"s"
	switch {
	case s.most == 0:
		return phrase.New("outlook.amount.no_" + unit)
	case s.most == unbounded:
		kind = "least"
	case s.least == -unbounded:
		kind, n = "most", s.most
	}
	return phrase.New("outlook.amount."+kind, "amount", phrase.New("outlook.unit."+unit, "count", n))
}
