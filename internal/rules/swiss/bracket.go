package swiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/matching"
)

// A bracket is paired with an eye on everybody below it. Players are known by
// their place in players, which is also their vertex in a matching.
type bracket struct {
	players  []*player // all who are not yet paired, by rank
	movers   int       // players[:movers] moved down to it
	size     int       // players[movers:size] are its residents
	next     int       // players[size:next] are the next scoregroup
	score    event.Points
	byeScore event.Points
	trial    trial
}

// partners has the opponent of each player of a bracket and, to show how well the
// next bracket can do, of the next scoregroup. Past those, it is [bracket.bye] or
// [bracket.below].
type partners []int

func (b *bracket) bye() int   { return len(b.players) }
func (b *bracket) below() int { return len(b.players) + 1 }

func (f *field) bracket(s step) *bracket {
	b := &bracket{players: slices.Concat(s.movers, f.present[s.from:]), movers: len(s.movers), score: f.present[s.from].score, byeScore: s.byeScore}
	groupEnd := func(start int) (end int) {
		for end = start; end < len(b.players) && b.players[end].score == b.players[start].score; {
			end++
		}
		return end
	}
	b.size = groupEnd(b.movers)
	b.next = groupEnd(b.size)
	return b
}

// meet reports whether x may play y, who ranks lower. Moved-down players do not
// meet each other.
func (b *bracket) meet(x, y *player) bool {
	return x.mayMeet(y) && y.score <= b.score && (b.trial.who == nil || b.allows(x, y))
}

func (b *bracket) takesBye(x *player) bool {
	return x.barredIn == 0 && x.score == b.byeScore && (b.trial.bye || !b.trial.binds(x))
}

// hasBye reports whether the bye goes to one of the bracket's own players.
func (b *bracket) hasBye() bool { return len(b.players)%2 == 1 && b.byeScore >= b.score }

// decide pairs the bracket. Only a trial can make it fail.
//
// The exact method weighs every player who is still unpaired. It is seldom needed.
// First the bracket is paired as though anybody could move down from it and the next
// bracket would do as well as a bracket of its size can. Then it is paired together
// with the next scoregroup, as though anybody could move down from that.
//
// Each hope only adds candidates and improves their marks, and leaves their order
// alone. So if the winner can really be completed with the marks that were hoped
// for, no real candidate is better, and none as good comes before it.
func (b *bracket) decide() (partners, bool) {
	if !b.hasBye() {
		if p := b.hope(b.size); b.fillNext(p) && b.fillRest(p) {
			return p, true
		}
		if b.next < len(b.players) {
			if p := b.hope(b.next); b.fillRest(p) {
				return p, true
			}
		}
	}
	list, ok := matching.NewShortlist(even(len(b.players)), graph(b.players, b.meet, b.takesBye))
	if !ok {
		return nil, false
	}
	return b.choose(list, b.next), true
}

// hope pairs the bracket with no thought of the players from the horizon on. In its
// graph everybody is joined: an edge that is no game sends both its ends past the
// horizon, and an extra vertex takes the odd one. Two who can play are never better
// off both moving down (C6, C8), so that needs no edge.
func (b *bracket) hope(horizon int) partners {
	var joined func(v, w int) bool
	if t := b.trial; t.meets != nil {
		first, second := slices.Index(b.players, t.who), slices.Index(b.players, t.meets)
		joined = func(v, w int) bool { return (v == first || v == second) == (w == first || w == second) }
	}
	list, _ := matching.NewShortlist(even(horizon), joined)
	return b.choose(list, horizon)
}

// choose narrows a shortlist down to the candidate that the rules choose. It looks
// at the games up to a horizon.
func (b *bracket) choose(list *matching.Shortlist, horizon int) partners {
	tiers := b.tiers()
	if horizon == b.size {
		tiers = slices.DeleteFunc(tiers, func(t tier) bool { return t.criterion == nextBracket })
	}
	// Whether C9 applies is known once C6 has had its say.
	if at := slices.IndexFunc(tiers, func(t tier) bool { return t.criterion == byeUnplayed }); at >= 0 {
		b.minimise(list, horizon, tiers[:at])
		tiers = tiers[at:]
		if len(b.floaters(b.read(list, horizon))) != 1 {
			tiers = tiers[1:]
		}
	}
	b.minimise(list, horizon, tiers)
	b.takeFirst(list)
	return b.read(list, horizon)
}

func (b *bracket) read(list *matching.Shortlist, horizon int) partners {
	p := slices.Repeat(partners{b.below()}, b.next)
	for v := range horizon {
		switch w := list.Mate(v); {
		case w == b.bye():
			p[v] = w
		case v < w && w < horizon && b.meet(b.players[v], b.players[w]):
			p[v], p[w] = w, v
		}
	}
	return p
}

func (b *bracket) floaters(p partners) (floaters []*player) {
	for v, w := range p[:b.size] {
		if w >= b.size {
			floaters = append(floaters, b.players[v])
		}
	}
	return floaters
}

// unpaired returns the places of those who have no game in p, and the players.
func (b *bracket) unpaired(p partners) (places []int, players []*player) {
	for v, w := range p {
		if w >= b.next {
			places, players = append(places, v), append(players, b.players[v])
		}
	}
	return places, players
}

// fillNext adds the best that C8 could ask for to p: a game in the next bracket for
// every floater, and for all its residents but an odd one. It reports whether it can.
func (b *bracket) fillNext(p partners) bool {
	places, players := b.unpaired(p)
	resident := func(x *player) bool { return x.score < b.score }
	mate, obstacle := matching.Perfect(even(len(players)), graph(players, func(x, y *player) bool { return resident(y) && b.meet(x, y) }, resident))
	for i, j := range mate {
		if max(i, j) < len(places) {
			p[places[i]] = places[j]
		}
	}
	return obstacle == nil
}

// fillRest reports whether those who have no game in p and everybody below them can
// be paired, with the bye on its score (C4, C5).
func (b *bracket) fillRest(p partners) bool {
	_, players := b.unpaired(p)
	return complete(append(players, b.players[b.next:]...), b.meet, b.takesBye) == nil
}
