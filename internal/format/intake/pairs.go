package intake

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
)

// pairWord is what people write between partners, other than a slash.
var pairWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i) ?[&+＆＋／] ?| (?:and|und|[-–—]) | (?:และ|คู่กับ|กับ) ?`)
})

// completePairs reads "Ek & Fah" as a pair if most rows of its event are pairs,
// and warns of whoever is then left alone. Elsewhere it may be a club, such as
// Brighton & Hove.
func completePairs(rows []*entrant, sportHasPairs bool, r *report) {
	var others []*entrant
	var halves []string
	for _, row := range rows {
		if row.partner == "" && len(event.SplitName(row.name, row.tightPair)) != 2 {
			others = append(others, row)
			halves = append(halves, joinedPair(row.name)...)
		}
	}
	pairs := len(rows) - len(others)
	// In "Ek - North" a club follows the name, and clubs recur.
	if sportHasPairs && (allDiffer(halves) || !slices.ContainsFunc(others, hasDash)) {
		pairs += len(halves) / 2
	}
	if 2*pairs <= len(rows) {
		return
	}
	mustTell := len(others) == len(rows) // no other pair vouches for the reading
	for _, row := range others {
		switch pair := strings.Join(joinedPair(row.name), " / "); {
		case pair == "" && !event.IsReserved(row.name) && len(event.SplitName(row.name, true)) != 2:
			r.warnings.Add(row.place, "intake.no_partner", "name", excerpt(row.name))
		case pair != "" && mustTell && (hasDash(row) || !row.tightPair):
			r.warnings.Add(row.place, "intake.read_as_pairs", "text", excerpt(row.name))
			row.name, mustTell = pair, false
		case pair != "":
			row.name = pair
		}
	}
}

func hasDash(row *entrant) bool {
	return strings.ContainsAny(pairWord().FindString(row.name), "-–—")
}

// joinedPair returns the two names of "Ek & Fah", or nothing.
func joinedPair(name string) []string {
	halves := pairWord().Split(name, 3)
	hasNoLetter := func(half string) bool { return !strings.ContainsFunc(half, unicode.IsLetter) }
	if len(halves) != 2 || slices.ContainsFunc(halves, hasNoLetter) || strings.Contains(name, "/") {
		return nil
	}
	return halves
}
