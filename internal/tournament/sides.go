package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// A match keeps its number when a correction, a hand change or a substitution
// gives it other sides. The fold notes when, so that no write which was meant for
// the old sides lands on the new. A match that is drawn again gets a new number.

// replaces reports whether a side that was known has gone or moved. One that is
// only filled in misleads nobody.
func replaces(was, now [2]event.EntryID) bool {
	for side, id := range was {
		if id != event.Nobody && id != now[side] {
			return true
		}
	}
	return false
}

// noteSubstitution counts a substitute as a new side in an entry's open matches.
func (e *Event) noteSubstitution(entry event.EntryID, version int) {
	matches := e.AllMatches()
	for i := range matches {
		if m := &matches[i]; m.IsOpen() && slices.Contains(m.Sides[:], entry) {
			e.revisions[m.Number-1] = Revision{Result: version, Slot: version, Replaced: version}
		}
	}
}

// unseenReplacement says that a match's sides were replaced, unless they never
// were, or seen is one of its revisions since then.
func (e *Event) unseenReplacement(m *event.Match, seen int) phrase.Phrase {
	revision := e.Revision(m.Number)
	if revision.Replaced == 0 || revision.Replaced <= seen && seen <= max(revision.Result, revision.Slot) {
		return phrase.Phrase{}
	}
	return phrase.New("conflict.sides", "match", e.label(m.Sides, ""))
}

// HasOtherSides reports whether a side of a match has been replaced since a revision.
func (e *Event) HasOtherSides(number, seen int) bool {
	m := e.MatchOrRubber(number)
	return m != nil && e.checkSides(m, seen) != nil
}

// checkSides is unseenReplacement as an error.
func (e *Event) checkSides(m *event.Match, seen int) error {
	if replaced := e.unseenReplacement(m, seen); !replaced.IsZero() {
		return fault.Fault{Kind: fault.Conflict, Phrase: replaced}
	}
	return nil
}
