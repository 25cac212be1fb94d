package standings

import (
	"cmp"
	"iter"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A tie is a stretch of players who share a rank. Since nobody else has that
// rank, an opponent is in the tie exactly if the ranks are equal.
type tie []*player

// A verdict is what came of trying a criterion on a tie.
type verdict uint8

const (
	passedOver verdict = iota // it is not meant for this tie
	compared                  // the players' keys are set
	notYet                    // their matches with each other are not all played
	missing                   // the outside fact was not supplied
	noRatings                 // somebody is unrated
	noRubbers                 // only the total of one of their ties is known, so the rest stays open
	unequal                   // it is only for teams that are level on both scores
	separated                 // compared, and their keys differed; only from [Ranker.try]
)

// fine scales a figure before it is divided, so that an average over up to 16
// matches is exact, and any other is as good as exact.
const fine = 720720

// rank sorts players, giving them the ranks from first on.
func (r *Ranker) rank(players []*player, first int) {
	for _, p := range players {
		p.rank = first
		p.keys = append(p.keys[:0], r.scaled(p, r.sortKey(p)))
	}
	separate(players)
	for level := range ties(players) {
		r.record.open(r, level)
		r.settle(level, r.criteria, 0)
	}
}

// settle orders a tie by the criteria from the given one on.
func (r *Ranker) settle(t tie, criteria []rulebook.Criterion, from int) {
	waiting := false
	for at := from; at < len(criteria); at++ {
		c := &criteria[at]
		// What comes after a missing fact must not overtake it, except for
		// lots, which nobody draws while something else could decide.
		if waiting && c.Name != rulebook.Lots {
			continue
		}
		if c.Is(rulebook.Extended) {
			if r.extendedEncounter(t, criteria, at, r) {
				return
			}
			continue
		}
		v := r.try(t, c)
		if v == noRubbers {
			return
		}
		if v == separated {
			for level := range ties(t) {
				if r.focus.concerns(level) {
					r.settle(level, criteria, r.resume(c, at))
				}
			}
			return
		}
		waiting = waiting || v == missing
	}
}

// try orders a tie by one criterion, if that can.
func (r *Ranker) try(t tie, c *rulebook.Criterion) verdict {
	v := r.compare(t, c)
	r.record.try(r, t, c, v)
	if v != compared || !separate(t) {
		return v
	}
	r.record.separated(r, t, c)
	return separated
}

// resume returns where those left level by c, the criterion at the given
// position, go on.
func (r *Ranker) resume(c *rulebook.Criterion, at int) int {
	switch {
	case c.Name == rulebook.DirectEncounter:
		return at
	case r.book.Restart == rulebook.AfterAny:
		return 0
	case r.book.Restart == rulebook.AfterBlock && c.Name == rulebook.MiniLeague:
		return at
	}
	return at + 1
}

// compare sets the keys of a tie by c, if c applies.
func (r *Ranker) compare(t tie, c *rulebook.Criterion) verdict {
	switch {
	case c.Name == rulebook.DirectEncounter, c.Is(rulebook.Extended):
		return r.directEncounter(t, c)
	case c.Name == rulebook.MiniLeague:
		return r.miniLeague(t, c)
	case c.Is(rulebook.ByBoard):
		return r.byBoards(t, c)
	case r.lacksRubbers(t, c, false):
		return noRubbers
	case c.Is(rulebook.NeedsRatings) && r.unrated > 0:
		return noRatings
	case r.focus.refers(c):
		for _, p := range t {
			p.keys = append(p.keys[:0], r.refer(p, c, nil))
		}
		return compared
	case c.Is(rulebook.Ratio):
		for _, p := range t {
			p.keys = append(p.keys[:0], r.ratio(p, c, false).key())
		}
		return compared
	}
	supplied, named := 0, false
	for _, p := range t {
		figure := r.figure(p, c)
		if figure != None {
			supplied, named = supplied+1, named || !p.oldLot
		}
		if !c.Is(rulebook.Mean | rulebook.Outside) {
			figure = r.scaled(p, figure)
		}
		p.keys = append(p.keys[:0], key(c, figure))
	}
	switch {
	case !c.Is(rulebook.Outside), supplied == len(t):
		return compared
	case c.Name == rulebook.Lots && named: // it is enough to name the lucky one
		return compared
	case c.Code == "":
		return passedOver
	}
	return missing
}

// key turns a figure so that higher is better.
func key(c *rulebook.Criterion, figure event.Points) event.Points {
	if c.Is(rulebook.LowerFirst) && figure != None {
		return -figure
	}
	return figure
}

func (r *Ranker) scaled(p *player, sum event.Points) event.Points {
	if r.perMatch && p.finished > 0 {
		return sum * fine / event.Points(p.finished)
	}
	return sum
}

// separate sorts a tie by its keys and gives out its ranks. It reports whether
// the keys differed at all.
func separate(t tie) bool {
	if len(t) == 0 {
		return false
	}
	slices.SortFunc(t, func(a, b *player) int {
		return cmp.Or(slices.Compare(b.keys, a.keys), cmp.Compare(a.number, b.number), cmp.Compare(a.ID, b.ID))
	})
	first := t[0].rank
	for i, p := range t[1:] {
		p.rank = t[i].rank
		if !slices.Equal(p.keys, t[i].keys) {
			p.rank = first + i + 1
		}
	}
	return t[len(t)-1].rank != first
}

// ties yields the stretches of two or more players who share a rank. The
// caller may rank each stretch further.
func ties(players []*player) iter.Seq[tie] {
	return func(yield func(tie) bool) {
		for start, end := 0, 0; start < len(players); start = end {
			for end < len(players) && players[end].rank == players[start].rank {
				end++
			}
			if end-start > 1 && !yield(players[start:end]) {
				return
			}
		}
	}
}
