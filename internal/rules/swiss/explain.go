package swiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// Explain tells a player how the pairing came about, in whole sentences. The event
// only lends its names. It is safe for concurrent use.
func (r *Round) Explain(e *event.Event, id event.EntryID) []phrase.Phrase {
	found := r.field.among([]event.EntryID{id})
	if len(found) == 0 || found[0].absent {
		return []phrase.Phrase{phrase.New("dutch.why.absent", "name", e.Entry(id).Name, "round", r.Number)}
	}
	if r.teams != nil {
		return r.teams.Explain(id)
	}
	t := &explainer{Round: r, e: e, x: found[0]}
	t.standing()
	for _, s := range r.steps {
		if t.x.score < r.field.present[s.from].score {
			continue
		}
		b := r.field.bracket(s)
		v := slices.Index(b.players, t.x)
		t.inBracket(b, s.partners, v)
		if w := s.partners[v]; w < b.size {
			t.game(b.players[w])
			return t.said
		}
	}
	t.bye()
	return t.said
}

// A explainer gathers the sentences about one player.
type explainer struct {
	*Round
	e    *event.Event
	x    *player
	said []phrase.Phrase
}

func (t *explainer) say(code string, args ...any) { t.said = append(t.said, phrase.New(code, args...)) }
func (t *explainer) name(x *player) string        { return t.e.Entry(x.id).Name }

// standing says what the player brought to the round.
func (t *explainer) standing() {
	x, name := t.x, t.name(t.x)
	if x.score == x.points {
		t.say("dutch.why.score", "name", name, "points", x.points, "number", x.number+1)
	} else {
		t.say("dutch.why.accelerated", "name", name, "points", x.points, "number", x.number+1, "score", x.score)
	}
	colour := x.preference.colour()
	switch due, other := colourName(colour), colourName(colour.Other()); {
	case x.preference.strength == 0:
		t.say("dutch.why.due_none")
	case x.preference.strength == mild:
		t.say("dutch.why.due_mild", "colour", due, "other", other)
	case x.preference.strength == strong:
		t.say("dutch.why.due_strong", "colour", due, "other", other)
	case abs(x.difference) > 1:
		t.say("dutch.why.due_difference", "colour", due, "other", other, "more", abs(x.difference))
	default:
		t.say("dutch.why.due_twice", "colour", due, "other", other)
	}
	if x.topscorer && x.preference.strength == absolute {
		t.say("dutch.why.topscorer")
	}
	for ago, mark := range x.floats {
		switch round := t.Number - 1 - ago; {
		case mark == upfloat:
			t.say("dutch.why.floated_up", "round", round)
		case mark == downfloat && x.turns[round-1].opponent == nil:
			t.say("dutch.why.floated_unplayed", "round", round)
		case mark == downfloat:
			t.say("dutch.why.floated_down", "round", round)
		}
	}
}

// inBracket says where the player stood in a bracket, whom the first candidate
// would have given, and what spoke against that.
func (t *explainer) inBracket(b *bracket, p partners, v int) {
	name, residents := t.name(t.x), b.size-b.movers
	switch {
	case v < b.movers:
		t.say("dutch.why.moved_down", "name", name, "score", b.score, "count", residents)
	case b.movers > 0:
		t.say("dutch.why.bracket_joined", "score", b.score, "count", residents, "place", v-b.movers+1, "movers", names(t.e, b.players[:b.movers]))
	default:
		t.say("dutch.why.bracket", "score", b.score, "count", residents, "place", v+1)
	}
	if mover := p[v]; mover < b.movers {
		t.say("dutch.why.drawn_up", "name", name, "other", t.name(b.players[mover]))
		v = mover
	}
	switch x, w := b.players[v], b.expected(p, v); {
	case w < b.size && w == p[v]:
		t.say("dutch.why.as_expected", "name", t.name(x), "other", t.name(b.players[w]))
	case w < b.size:
		t.say("dutch.why.expected", "name", t.name(x), "other", t.name(b.players[w]))
		t.againstGame(b, p, min(v, w), max(v, w))
	case p[v] < b.size:
		t.say("dutch.why.expected_float", "name", t.name(x))
		t.against(b, p, trial{who: x, floats: true})
	case b.size == 1:
		t.say("dutch.why.alone", "name", name)
	default:
		t.say("dutch.why.left_over", "name", name)
	}
}

// game says how the colours were given.
func (t *explainer) game(y *player) {
	board, rule := t.field.seat(t.x, y)
	colour := event.Side(slices.Index(board[:], t.x.id))
	granted, higher := t.x, t.x
	if t.x.preference.colour() != colour {
		granted = y
	}
	if byRank(y, t.x) < 0 {
		higher = y
	}
	var reason phrase.Phrase
	switch due := colourName(t.x.preference.colour()); rule {
	case bothGranted:
		reason = phrase.New("dutch.colours.granted")
	case strongerWins:
		reason = phrase.New("dutch.colours.stronger", "colour", due, "name", t.name(granted))
	case widerWins:
		reason = phrase.New("dutch.colours.wider", "colour", due, "name", t.name(granted))
	case alternation:
		reason = phrase.New("dutch.colours.alternation", "colour", due)
	case higherWins:
		reason = phrase.New("dutch.colours.higher", "colour", due, "name", t.name(granted))
	case byNumber:
		reason = phrase.New("dutch.colours.even", "colour", colourName(t.field.Initial), "name", t.name(higher))
		if higher.odd {
			reason.Code = "dutch.colours.odd"
		}
	}
	t.say("dutch.why.game", "name", t.name(t.x), "colour", colourName(colour), "other", t.name(y), "reason", reason)
}

// bye says why the bye went to this player, and not to one who ranks lower.
func (t *explainer) bye() {
	t.say("dutch.why.bye", "name", t.name(t.x), "points", t.field.Scale.Bye)
	var barred, others []*player
	for _, y := range t.field.present[slices.Index(t.field.present, t.x)+1:] {
		if y.barredIn > 0 {
			barred = append(barred, y)
		} else {
			others = append(others, y)
		}
	}
	if len(barred) > 0 {
		t.say("dutch.why.bye_barred", "names", names(t.e, barred))
	}
	if len(others) == 0 {
		t.say("dutch.why.bye_lowest", "name", t.name(t.x))
		return
	}
	lowest := others[len(others)-1]
	t.say("dutch.why.bye_expected", "name", t.name(lowest))
	if lowest.score < t.x.score {
		t.say("dutch.against.because", "reason", completion.reason(0, 0))
		return
	}
	for _, s := range t.steps {
		b := t.field.bracket(s)
		if v := slices.Index(b.players[:b.size], lowest); v >= 0 && s.partners[v] < b.size {
			t.against(b, s.partners, trial{who: lowest, bye: true})
		}
	}
}
