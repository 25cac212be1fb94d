package jsonrows

import (
	"cmp"
	"strings"

	"github.com/drawhall/drawhall/internal/format/grid"
)

// footballResult writes an openfootball match's score as a sheet does. Over the
// years it has been {"ft": [2, 1], "et": ..., "p": ...}, a bare [2, 1], and
// "score1" and "score2" with the same endings.
func footballResult(match []member) string {
	score := find(match, "score")
	parts := split(score, grid.MaxColumns)
	after := func(period string) string {
		goals := split(find(parts, cmp.Or(period, "ft")), grid.MaxColumns)
		if len(goals) == 0 {
			goals = []member{find(match, "score1"+period), find(match, "score2"+period)}
		}
		return joinGoals(goals)
	}
	result := cmp.Or(after("et"), after(""), textOf(score))
	if result == "" && len(parts) > 0 && parts[0].key == "" {
		result = joinGoals(parts)
	}
	// After two legs there may be penalties in a match that was not itself level.
	if home, away, _ := strings.Cut(result, "-"); after("p") != "" && home == away {
		result += " (" + after("p") + " pens)"
	}
	switch status := strings.ToLower(textOf(find(match, "status"))); {
	case status == "awarded" && result != "":
		return result + " awarded"
	case status == "postponed" && result == "":
		return status
	case status == "abandoned", status == "cancelled", status == "canceled", status == "annulled":
		return ""
	}
	return result
}

func joinGoals(goals []member) string {
	var counts []string
	for _, m := range goals {
		if count := textOf(m); count != "" {
			counts = append(counts, count)
		}
	}
	return strings.Join(counts, "-")
}
