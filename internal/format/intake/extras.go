package intake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

func isExtra(f *fixture) bool { return f.extra != "" }

func readExtra(word string) (event.Extra, bool) {
	for kind, words := range map[event.Extra]string{
		event.Friendly: "friendly กระชับมิตร",
		event.Decider:  "decider ตัดสิน",
		event.Replay:   "replay แข่งใหม่",
		event.Annulled: "annulled โมฆะ",
	} {
		if isOneOf(word, words) {
			return kind, true
		}
	}
	return "", false
}

// readExtras reads the rows of extra matches, once the others are known. StageOf has the
// stage of each of those. An extra match is of the stage that it names, or of the row above.
func (b *builder) readExtras(e *event.Event, rows []*fixture, stageOf []int, roll *roll) {
	if !slices.ContainsFunc(rows, isExtra) {
		return
	}
	named := map[string]int{}
	for i, f := range slices.DeleteFunc(slices.Clone(rows), isExtra) {
		named[strings.ToLower(cmp.Or(f.stage, "1"))] = stageOf[i]
	}
	above := 1
	for _, f := range rows {
		if !isExtra(f) {
			above, stageOf = stageOf[0], stageOf[1:]
			continue
		}
		stage := above
		if f.stage != "" {
			stage = named[strings.ToLower(f.stage)]
		}
		if b.hasStopped(f.place) {
			return
		}
		b.faults.Take(f.place, b.readExtra(e, f, stage, roll))
	}
}

func (b *builder) readExtra(e *event.Event, f *fixture, stage int, roll *roll) error {
	kind, isKnown := readExtra(f.extra)
	if !isKnown {
		return fault.New("extra.unknown", "text", excerpt(f.extra))
	}
	if stage == 0 || len(e.Matches) == 0 {
		return fault.New("extra.no_stage")
	}
	entries := len(e.Entries)
	m, _ := b.match(*f, roll)
	m.Stage, m.Extra = stage, kind
	switch {
	case len(e.Entries) > entries:
		return fault.New("extra.stranger", "name", e.Entries[entries].Name)
	case slices.Contains(m.Sides[:], event.Nobody) || m.Sides[event.Home] == m.Sides[event.Away]:
		return fault.New("extra.same_side")
	case kind == event.Annulled && !m.Result.IsFinal():
		return fault.New("extra.needs_result")
	case kind == event.Replay:
		return b.replay(e, m, f)
	case kind == event.Annulled:
		m.Round, _ = count(f.round)
	}
	m.Feeds = [2]event.Feed{}
	e.Extras, b.extraRows = append(e.Extras, m), append(b.extraRows, f)
	return nil
}

// replay lets a row take the place of the last match between its sides that has a
// result, or of that in the round which it names. The first playing is annulled.
func (b *builder) replay(e *event.Event, again event.Match, row *fixture) error {
	at := -1
	number, _ := count(row.round)
	for i := range e.Matches {
		m := &e.Matches[i]
		isCandidate := m.Stage == again.Stage && m.IsBetween(again.Sides) && m.Result.IsFinal()
		if isCandidate && (at < 0 || number == 0 || e.Matches[at].Round != number) {
			at = i
		}
	}
	if at < 0 {
		return fault.New("extra.nothing_to_replay", "names", e.Names(again.Sides[:]), "round", 0, "first", "")
	}
	found := &e.Matches[at]
	e.Extras, b.extraRows = append(e.Extras, found.Annul()), append(b.extraRows, b.matchRows[at])
	b.matchRows[at] = row
	if found.Sides != again.Sides {
		slices.Reverse(found.Feeds[:])
	}
	found.Sides, found.Result, found.Place = again.Sides, again.Result, again.Place
	found.Rubbers = again.Rubbers
	found.Date, found.Time, found.Court = again.Date, again.Time, again.Court
	return nil
}
