package swiss

import (
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/phrase"
)

// expected returns the opponent that a player has before any transposition or
// exchange, or [bracket.below]. Moved-down players take the first residents. The
// residents whom they really leave are halved, as if all but an odd one could be paired.
func (b *bracket) expected(p partners, v int) int {
	if v < b.movers {
		before := 0
		for _, w := range p[:v] {
			if w < b.size {
				before++
			}
		}
		if b.movers+before < b.size {
			return b.movers + before
		}
		return b.below()
	}
	var remainder []int
	for w := b.movers; w < b.size; w++ {
		if p[w] >= b.movers {
			remainder = append(remainder, w)
		}
	}
	switch at, half := slices.Index(remainder, v), len(remainder)/2; {
	case at < half:
		return remainder[at+half]
	case at < 2*half:
		return remainder[at-half]
	}
	return b.below()
}

// againstGame says why v does not play w, who ranks lower.
//
// In a large bracket most games could be had at no loss, if others gave way. The
// reason is then the generation order, which serves the higher players first.
func (t *explainer) againstGame(b *bracket, p partners, v, w int) {
	x, y := b.players[v], b.players[w]
	if ban := ban(t.e, x, y); !ban.IsZero() {
		t.say("dutch.against.ban", "ban", ban)
		return
	}
	given := trial{who: x, meets: y}
	if t.voice("dutch.against.because", b, p, b.object(p, given)) {
		return
	}
	for _, u := range []int{w, v} {
		if p[u] < v {
			t.say("dutch.against.taken", "name", t.name(b.players[u]), "other", t.name(b.players[p[u]]))
			return
		}
	}
	switch rest, q := b.after(p, v); {
	case t.voice("dutch.against.after_higher", b, p, rest.object(q, given)):
	case p[v] < w && (v < b.movers || b.expected(p, p[v]) < v):
		t.say("dutch.against.passed_over", "name", t.name(b.players[p[v]]), "other", t.name(y), "first", t.name(x))
	default:
		t.say("dutch.against.order")
	}
}

// against says why the bracket was not paired as in a trial.
func (t *explainer) against(b *bracket, p partners, given trial) {
	if !t.voice("dutch.against.because", b, p, b.object(p, given)) {
		t.say("dutch.against.order")
	}
}

// voice words an objection, and reports whether there is one.
func (t *explainer) voice(code string, b *bracket, p partners, o objection) bool {
	if o.criterion == 0 {
		return false
	}
	is := b.total(o.count, p)
	t.say(code, "reason", o.criterion.reason(is, is+o.excess))
	switch o.criterion {
	case floaterCount, floaterScores, nextBracket, downAgain, downAgain.ago(1), downGap, downGap.ago(1):
		t.say("dutch.against.would_float", "names", names(t.e, o.floaters))
	}
	return true
}

func (c criterion) reason(is, would int64) phrase.Phrase {
	return phrase.New("dutch.criterion."+strconv.Itoa(int(c)), "is", is, "would", would)
}
