package teamswiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// Explain tells a team how the pairing came about, in whole sentences, or returns nil
// if it took no part. It is safe for concurrent use.
func (r *Round) Explain(id event.EntryID) []phrase.Phrase {
	at := slices.IndexFunc(r.teams, func(x *team) bool { return x.ID == id })
	if at < 0 {
		return nil
	}
	t := &explainer{Round: r, x: r.teams[at]}
	t.standing()
	if t.x == r.bye {
		t.explainBye()
		return t.said
	}
	b := r.brackets[slices.IndexFunc(r.brackets, func(b *bracket) bool { return slices.Contains(b.teams, t.x) })]
	v := slices.Index(b.teams, t.x)
	t.say("teamswiss.why.bracket", "score", b.residents[0].Score, "count", len(b.teams), "place", v+1)
	t.explainUpfloaters(b)
	t.explainOpponent(b, v)
	t.explainColours(b.teams[b.mates[v]])
	return t.said
}

// An explainer gathers the sentences about one team.
type explainer struct {
	*Round
	x    *team
	said []phrase.Phrase
}

func (t *explainer) say(code string, args ...any) { t.said = append(t.said, phrase.New(code, args...)) }

// standing says what the team brought to the round.
func (t *explainer) standing() {
	x := t.x
	if x.Bonus == 0 {
		t.say("dutch.why.score", "name", x.Name, "points", x.Score, "number", x.Number)
	} else {
		t.say("dutch.why.accelerated", "name", x.Name, "points", x.Score-x.Bonus, "number", x.Number, "score", x.Score)
	}
	colour, other := colourName(x.wish.colour), colourName(x.wish.colour.Other())
	wanted := colour
	if t.options.Wishes == rulebook.TypeB {
		wanted = phrase.New("teamswiss.why.strongly", "colour", colour)
	}
	switch {
	case t.options.Wishes == rulebook.NoWishes:
	case x.wish.strength == 0:
		t.say("teamswiss.why.wish_none")
	case x.wish.strength == mild && x.difference == 0:
		t.say("teamswiss.why.wish_level", "colour", colour, "other", other)
	case x.wish.strength == mild:
		t.say("teamswiss.why.wish_one_more", "colour", colour, "other", other)
	case x.difference > 1 || x.difference < -1:
		t.say("teamswiss.why.wish_difference", "wanted", wanted, "colour", colour, "other", other, "more", max(x.difference, -x.difference))
	default:
		t.say("teamswiss.why.wish_twice", "wanted", wanted, "other", other)
	}
	if x.spared {
		t.say("teamswiss.why.floated", "round", t.options.Round-1)
	} else if x.Floated {
		t.say("teamswiss.why.floated_late", "round", t.options.Round-1)
	}
}

// explainBye says why the bye did not go to a team that stands before this one in the queue.
func (t *explainer) explainBye() {
	t.say("teamswiss.why.bye", "name", t.x.Name)
	queue := byeQueue(t.teams)
	before := queue[:slices.Index(queue, t.x)]
	barred := slices.DeleteFunc(slices.Clone(before), func(x *team) bool { return !x.NoBye })
	if len(barred) > 0 {
		t.say("teamswiss.why.bye_barred", "names", names(barred))
	}
	if len(before) > len(barred) {
		t.say("teamswiss.why.bye_needed", "names", names(without(before, barred...)))
	}
}

// explainUpfloaters says who floats up. If that is not the plain choice, which is nobody
// or the highest team below, it says what speaks against that.
func (t *explainer) explainUpfloaters(b *bracket) {
	if len(b.upfloaters) == 0 {
		return
	}
	t.say("teamswiss.why.upfloaters", "names", names(b.upfloaters))
	plain := b.lower[:len(b.residents)%2]
	if slices.Equal(plain, b.upfloaters) {
		t.say("teamswiss.why.upfloater_highest", "name", plain[0].Name)
		return
	}
	reason := b.objectToPlain(plain).reason()
	if len(plain) == 0 {
		t.say("teamswiss.why.upfloaters_needed", "reason", reason)
	} else {
		t.say("teamswiss.why.upfloater_passed_over", "name", plain[0].Name, "reason", reason)
	}
	t.say("teamswiss.why.upfloaters_best")
}

// objectToPlain returns the criterion on which the plain set lost. It is the best on
// C4 and C5 and the first in order, so only C7 is left if nothing else tells it from the chosen one.
func (b *bracket) objectToPlain(plain []*team) objection {
	o := b.objectTo(plain)
	if o == noObjection || o == nextUnpairable && !b.sparesNext(b.upfloaters) {
		return floatsUpAgain
	}
	return o
}

// explainOpponent says whom the first pairing in order would have given, in which the
// upper half meets the lower, and what spoke against that.
func (t *explainer) explainOpponent(b *bracket, v int) {
	w := (v + len(b.teams)/2) % len(b.teams)
	x, y := b.teams[v], b.teams[w]
	switch {
	case len(b.teams) == 2:
		return
	case w == b.mates[v]:
		t.say("teamswiss.why.as_expected", "name", x.Name, "other", y.Name)
		return
	}
	t.say("teamswiss.why.expected", "name", x.Name, "other", y.Name)
	if !x.mayMeet(y) {
		t.say("dutch.against.ban", "ban", ban(x, y))
		return
	}
	reason := b.objectToPair(x, y)
	if reason.IsZero() {
		t.say("teamswiss.why.order", "name", y.Name, "other", b.teams[b.mates[w]].Name)
	} else {
		t.say("dutch.against.because", "reason", reason)
	}
}

// ban says why two teams may not meet.
func ban(x, y *team) phrase.Phrase {
	round := slices.Index(x.Opponents, y.ID) + 1
	if round == 0 {
		return phrase.New("dutch.broken.apart", "name", x.Name, "other", y.Name)
	}
	return phrase.New("dutch.broken.rematch", "name", x.Name, "other", y.Name, "round", round)
}

// objectToPair pairs the bracket again with two teams made to meet, and words the first
// criterion on which that does worse, if there is one.
func (b *bracket) objectToPair(x, y *team) phrase.Phrase {
	list, ok := b.best(func(p, q *team) bool { return (p == x || p == y) == (q == x || q == y) && p.mayMeet(q) })
	if !ok {
		return rematch.reason()
	}
	is, would := b.totals(b.mates), b.totals(b.matesIn(list))
	for i, criterion := range pairCriteria {
		if would[i] != is[i] {
			return criterion.reason("is", is[i], "would", would[i])
		}
	}
	return phrase.Phrase{}
}

func (b *bracket) totals(mates []int) (totals [len(pairCriteria)]int64) {
	for v, w := range mates {
		for i, flaw := range b.flaws(b.teams[v], b.teams[w]) {
			totals[i] += flaw * count(v < w)
		}
	}
	return totals
}

func (t *explainer) explainColours(y *team) {
	match, rule := seat(t.x, y, t.options)
	colourOf := func(x *team) phrase.Phrase { return colourName(event.Side(slices.Index(match[:], x.ID))) }
	reason := phrase.New("teamswiss.colours."+rule.step, "name", rule.team.Name, "colour", colourOf(rule.team), "initial", colourName(t.options.Initial))
	t.say("teamswiss.why.match", "name", t.x.Name, "colour", colourOf(t.x), "other", y.Name, "reason", reason)
}

func (o objection) reason(args ...any) phrase.Phrase {
	return phrase.New("teamswiss.criterion."+string(o), args...)
}

func colourName(colour event.Side) phrase.Phrase {
	return phrase.New("dutch.colour." + string(event.Colours[colour]))
}

func names(teams []*team) []phrase.Phrase {
	list := make([]phrase.Phrase, len(teams))
	for i, x := range teams {
		list[i] = phrase.New("dutch.name", "name", x.Name)
	}
	return list
}
