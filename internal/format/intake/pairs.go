package intake

import (
	"regexp"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
)

// pairWord is what people write between partners, other than a slash.
var pairWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i) ?[&+] ?| (?:and|und) | (?:และ|คู่กับ|กับ) ?`)
})

// completePairs reads "Ek & Fah" as a pair if most rows of its event are pairs,
// and warns of whoever is then left alone. Elsewhere it may be a club, such as
// Brighton & Hove.
func completePairs(rows []*entrant, r *report) {
	pairs := 0
	var others []*entrant
	for _, row := range rows {
		if row.partner != "" || len(event.SplitName(row.name, row.tightPair)) == 2 {
			pairs++
			continue
		}
		others = append(others, row)
		if _, isPair := joinedPair(row.name); isPair && row.tightPair {
			pairs++
		}
	}
	if 2*pairs <= len(rows) {
		return
	}
	for _, row := range others {
		if name, isPair := joinedPair(row.name); isPair {
			row.name = name
		} else if !event.IsReserved(row.name) {
			r.warnings.Add(row.place, "intake.no_partner", "name", excerpt(row.name))
		}
	}
}

func joinedPair(name string) (pair string, ok bool) {
	halves := pairWord().Split(name, 3)
	if len(halves) != 2 || halves[0] == "" || halves[1] == "" {
		return "", false
	}
	return strings.Join(halves, " / "), true
}
