package outlook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/rules/standings"
)

// spoken are the sets of fates that a sentence may speak of.
var spoken = [...]fate{within, tied | outside, tied}

// A leaf is what becomes of an entry once all endings are picked.
type leaf struct {
	fates fate // more than one if the tallies decide

	// For each spoken set: it comes about exactly if one of these is met.
	// The map is nil if they are too many to find.
	provisos map[fate][]proviso
}

// A proviso is demands that must all be met. With none it is always met.
type proviso struct {
	demands []demand
	key     string
}

func plainLeaf(f fate) *leaf {
	l := &leaf{f, map[fate][]proviso{}}
	for _, set := range spoken {
		if set&f != 0 {
			l.provisos[set] = []proviso{{}}
		}
	}
	return l
}

// A region is the tallies that lead down one of the ranker's paths.
type region struct {
	demands []demand
	fate    fate
}

// maxRegions is where a leaf is given up as too intricate for words.
const maxRegions = 150

// leaf returns the leaf of the picks.
func (e *enumeration) leaf() int32 {
	var regions []region
	var fates fate
	e.places(1, func(best, worst int) bool {
		f := fateOf(best, worst, e.top)
		fates |= f
		if len(e.margins.path) > 0 && len(regions) <= maxRegions {
			regions = append(regions, region{slices.Clone(e.margins.demanded()), f})
		}
		return len(regions) <= maxRegions || fates&(fates-1) == 0
	})
	if fates&(fates-1) == 0 {
		return e.plain[fates]
	}
	var key strings.Builder
	for _, r := range regions {
		fmt.Fprint(&key, r.fate, keyOf(r.demands))
		for _, d := range r.demands {
			for _, swing := range d.Swings {
				key.WriteByte(byte(e.picks[swing.Match]))
			}
		}
	}
	e.spend(20 * len(regions))
	if _, known := e.leaves[key.String()]; !known {
		e.leaves[key.String()] = e.newLeaf(fates, regions)
	}
	return e.leaves[key.String()]
}

func (e *enumeration) newLeaf(fates fate, regions []region) int32 {
	l, key := &leaf{fates: fates}, fmt.Sprint("leaf", fates)
	if len(regions) <= maxRegions {
		l.provisos = map[fate][]proviso{}
		for _, set := range spoken {
			key += "/"
			l.provisos[set] = e.margins.simplify(regions, set)
			for _, p := range l.provisos[set] {
				key += p.key + "|"
			}
		}
	}
	if _, known := e.leaves[key]; !known {
		e.leaves[key] = e.add(node{level: int32(len(e.order)), leaf: l})
	}
	return e.leaves[key]
}

func keyOf(demands []demand) (key string) {
	for _, d := range demands {
		key += fmt.Sprint(d.Rival, d.Figure, d.Among, d.Swings, d.span)
	}
	return key
}

// simplify returns few and wide provisos that hold in the regions of some fates,
// and in no other.
func (m *margins) simplify(regions []region, fates fate) (provisos []proviso) {
	var wide [][]demand
	for _, r := range regions {
		if r.fate&fates == 0 || slices.ContainsFunc(wide, func(w []demand) bool { return m.implies(r.demands, w) }) {
			continue
		}
		widened := m.widen(r.demands, func(demands []demand) bool {
			return !slices.ContainsFunc(regions, func(other region) bool {
				return other.fate&fates == 0 && m.possible(slices.Concat(demands, other.demands))
			})
		})
		wide = append(slices.DeleteFunc(wide, func(w []demand) bool { return m.implies(w, widened) }), widened)
	}
	for _, demands := range wide {
		for i := range demands {
			demands[i] = demands[i].plain()
		}
		provisos = append(provisos, proviso{demands, keyOf(demands)})
	}
	return provisos
}

func (m *margins) implies(these, those []demand) bool {
	return !slices.ContainsFunc(those, func(d demand) bool {
		return d.least > -unbounded && m.possible(append(slices.Clip(these), demand{d.Lead, span{-unbounded, d.least - 1}})) ||
			d.most < unbounded && m.possible(append(slices.Clip(these), demand{d.Lead, span{d.most + 1, unbounded}}))
	})
}

// widen drops each bound that it may, the last first, and moves the others out
// by one if the tie on that figure may be had as well.
func (m *margins) widen(demands []demand, allowed func([]demand) bool) []demand {
	demands = slices.Clone(demands)
	for i := range slices.Backward(demands) {
		d := &demands[i]
		stride := d.stride()
		for sign, bound := range [...]*int{&d.least, &d.most} {
			sign, old := 2*sign-1, *bound
			*bound = sign * unbounded
			if old == *bound || allowed(demands) {
				continue
			}
			*bound = old
			saved, beyond := d.span, sign*(span{most: sign * old}.over(stride).most+1)*stride
			d.span = (span{beyond, beyond})
			if m.possible(demands) && allowed(demands) {
				old = beyond
			}
			d.span = saved
			*bound = old
		}
	}
	return slices.DeleteFunc(demands, func(d demand) bool { return d.span == span{-unbounded, unbounded} })
}

// plain turns a demand on a single game into one on the home side's margin, or
// on the tally of one side, whichever lead it came from.
func (d demand) plain() demand {
	if len(d.Swings) > 1 || d.IsRatio {
		return d
	}
	swing := d.Swings[0]
	times := cmp.Or(swing.Weights[0], swing.Weights[1])
	swing.Weights = [2]int{swing.Weights[0] / times, swing.Weights[1] / times}
	return demand{&standings.Lead{Swings: []standings.Swing{swing}}, d.over(times)}
}
