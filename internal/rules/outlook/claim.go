package outlook

import "slices"

// A claim is what a sentence says of some endings of the entry's own game.
type claim struct {
	code      string // of its message
	condition condition
	counts    Counts
}

func (c claim) equals(other claim) bool {
	return c.code == other.code && c.counts == other.counts &&
		slices.EqualFunc(c.condition, other.condition, func(a, b clause) bool { return a.key == b.key && slices.Equal(a.games, b.games) })
}

// The lengths of the longest conditions that anybody would read.
const (
	longest    = 32
	longestTie = 12
)

// claimsOf says all that is known of a row, as briefly as it can.
func claimsOf(row *Row) []claim {
	d := row.diagram
	if row.Enough == Always {
		return []claim{{code: "enough"}}
	}
	if d == nil || row.rough && row.Enough == Never {
		return []claim{{code: map[Enough]string{Never: "not_enough", Sometimes: "depends", Unknown: "unproved"}[row.Enough]}}
	}
	fates, tie := d.fates(), "tied"
	if row.rough {
		tie = "tie_breaks"
	}
	switch fates {
	case outside:
		return []claim{{code: "not_enough"}}
	case tied:
		return []claim{{code: tie}}
	case tied | outside:
		if c, complete := d.condition(tied); complete && c.length() <= longest {
			return []claim{{code: tie + "_only_if", condition: c}}
		}
		return []claim{{code: tie + "_at_best"}}
	}
	claims, complete := d.enough(row.rough)
	switch {
	case fates&tied == 0 || !complete:
		return claims
	case fates&outside == 0:
		return append(claims, claim{code: tie + "_otherwise"})
	}
	if c, complete := d.condition(tied); complete && c.length() <= longestTie {
		return append(claims, claim{code: tie + "_if", condition: c})
	}
	return append(claims, claim{code: tie + "_possible"})
}

// enough says exactly when the entry is within its goal, or when it is not. If
// neither is short, it counts, gives examples, and reports false.
func (d *diagram) enough(rough bool) (claims []claim, complete bool) {
	when, sayable := d.condition(within)
	sayable = sayable && when.length() <= longest
	counts := d.counts(len(d.order))
	// "Enough unless" sounds hopeful, so it is not for what is seldom enough.
	var unless condition
	if hopeful := counts == nil || 4*(counts.Yes+counts.Margins) >= counts.All(); !rough && (hopeful || !sayable) {
		unless, complete = d.condition(tied | outside)
		if complete && unless.length() <= longest && (!sayable || unless.length() < when.length()) {
			return []claim{{code: "enough_unless", condition: unless}}, true
		}
	}
	if sayable {
		return []claim{{code: "enough_if", condition: when}}, true
	}
	claims = []claim{{code: "open"}, {code: "example", condition: when.examples()}}
	if counts != nil && !rough {
		// What is nearly always enough is better shown by how it can fail.
		claims[0] = (claim{code: "counted", counts: *counts})
		if 10*counts.Yes >= 9*counts.All() {
			claims[1] = claim{code: "counterexample", condition: unless.examples()}
		}
	}
	return claims[:1+min(len(claims[1].condition), 1)], false
}

// examples returns a few of the shortest clauses.
func (c condition) examples() condition {
	c = c[:min(len(c), 3)]
	for c.length() > longest/2 {
		c = c[:len(c)-1]
	}
	return c
}
