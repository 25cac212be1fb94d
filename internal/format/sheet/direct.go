package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// A sheet knows only the entries in its rows. So one that skips a stage has a row there with no
// opponent, whose id is "DIRECT-7" or, for a seed, "DIRECT-SEED2".
const directPrefix, seedWord = "DIRECT-", "SEED"

// ParseDirect reads the id of such a row. The seed is 0 if it has none.
func ParseDirect(id string) (seed int, ok bool) {
	if len(id) <= len(directPrefix) || !strings.EqualFold(id[:len(directPrefix)], directPrefix) {
		return 0, false
	}
	digits, isSeed := strings.CutPrefix(strings.ToUpper(id[len(directPrefix):]), seedWord)
	number, err := strconv.ParseUint(digits, 10, 16)
	if err != nil || !isSeed {
		return 0, err == nil
	}
	return int(number), true
}

// rowsOf returns an event's matches, with the rows of a stage's direct entries before its first.
func rowsOf(e *event.Event) []event.Match {
	rows := e.AllMatches()
	for stage := 1; stage <= len(e.Stages); stage++ {
		var direct []event.Match
		for i, id := range e.DirectEntries(stage) {
			name := strconv.Itoa(i + 1)
			if seed := e.Entry(id).Seed; seed > 0 {
				name = seedWord + strconv.Itoa(seed)
			}
			direct = append(direct, event.Match{ID: directPrefix + name, Stage: stage, Sides: [2]event.EntryID{id}})
		}
		if len(direct) > 0 {
			first := max(slices.IndexFunc(rows, func(m event.Match) bool { return m.Stage == stage }), 0)
			rows = slices.Concat(rows[:first], direct, rows[first:])
		}
	}
	return rows
}
