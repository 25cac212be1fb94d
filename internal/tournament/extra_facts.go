package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// extraNoted is for the history. The match is added or removed by a fact of its own.
type extraNoted struct {
	Event   EventID          `json:"event"`
	Kind    event.Extra      `json:"kind"`
	Sides   [2]event.EntryID `json:"sides"`
	Removed bool             `json:"removed,omitzero"`
}

func (f extraNoted) apply(t *fold) error {
	isKnown := slices.Contains([]event.Extra{event.Friendly, event.Decider, event.Replay, event.Annulled}, f.Kind)
	if e := t.Event(f.Event); e == nil || !e.hasEntries(f.Sides[:]) || !isKnown {
		return errStray
	}
	return nil
}

func (f extraNoted) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		match := e.label(f.Sides, "")
		switch {
		case f.Kind == event.Annulled:
			return phrase.New("extra.history.called_off", "match", match)
		case f.Removed:
			return phrase.New("extra.history.removed", "match", match, "kind", f.Kind.Title())
		}
		return phrase.New("extra.history.added", "match", match, "kind", f.Kind.Title())
	})
}

// extras removes the extra matches that the change has added, and brings back those that it has removed.
func (u eventUndoing) extras() error {
	id := u.was.ID
	for _, m := range u.then.Extras {
		if u.was.Match(m.Number) == nil && u.now().Match(m.Number) != nil {
			u.emit(matchesSet{Event: id, Removed: []int{m.Number}})
		}
	}
	for _, m := range u.was.Extras {
		if u.then.Match(m.Number) != nil || u.now().Match(m.Number) != nil {
			continue
		}
		if !sameDraw(u.was, u.now(), m.Stage) {
			return errBuiltOn
		}
		m.Result = u.resultUnderPresentRules(&m)
		u.putExtra(id, m)
	}
	return nil
}
