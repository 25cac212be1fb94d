package tournament

import (
	"time"

	"github.com/drawhall/drawhall/internal/phrase"
)

type matchCalled struct {
	MatchID
	Court string    `json:"court"`
	At    time.Time `json:"at"`
}

func (f matchCalled) apply(t *fold) error {
	return t.editCall(f.MatchID, func(turn *CourtCall) {
		if !turn.IsOnCourt() {
			*turn = CourtCall{}
		}
		turn.Court, turn.Called = f.Court, f.At
	})
}

func (f matchCalled) describe(t *Tournament) phrase.Phrase {
	return t.aboutMatch(f.MatchID, phrase.New("floor.history.called", "court", f.Court))
}

type matchStarted struct {
	MatchID
	At time.Time `json:"at"`
}

func (f matchStarted) apply(t *fold) error {
	return t.editCall(f.MatchID, func(turn *CourtCall) { turn.Started = f.At })
}

func (f matchStarted) describe(t *Tournament) phrase.Phrase {
	return t.aboutMatch(f.MatchID, phrase.New("floor.history.started"))
}

type matchEnded struct {
	MatchID
	At   time.Time `json:"at"`
	Open bool      `json:"open,omitzero"` // its result is still to come
}

func (f matchEnded) apply(t *fold) error {
	return t.editCall(f.MatchID, func(turn *CourtCall) {
		if turn.Called.IsZero() {
			*turn = CourtCall{}
		}
		turn.Ended = f.At
	})
}

func (f matchEnded) describe(t *Tournament) phrase.Phrase {
	if !f.Open {
		return phrase.Phrase{} // its result says more
	}
	return t.aboutMatch(f.MatchID, phrase.New("floor.history.ended"))
}

type callTakenBack struct{ MatchID }

func (f callTakenBack) apply(t *fold) error {
	return t.editCall(f.MatchID, func(turn *CourtCall) { *turn = CourtCall{} })
}

func (f callTakenBack) describe(t *Tournament) phrase.Phrase {
	return t.aboutMatch(f.MatchID, phrase.New("floor.history.taken_back"))
}

type matchHeld struct {
	MatchID
	Held bool `json:"held"`
}

func (f matchHeld) apply(t *fold) error {
	return t.editCall(f.MatchID, func(turn *CourtCall) { turn.Held = f.Held })
}

func (f matchHeld) describe(t *Tournament) phrase.Phrase {
	if f.Held {
		return t.aboutMatch(f.MatchID, phrase.New("floor.history.held"))
	}
	return t.aboutMatch(f.MatchID, phrase.New("floor.history.released"))
}

type matchPutFirst struct {
	MatchID
	Court  string `json:"court,omitzero"`
	Undone bool   `json:"undone,omitzero"`
}

func (f matchPutFirst) apply(t *fold) error {
	return t.editCall(f.MatchID, func(turn *CourtCall) {
		*turn = (CourtCall{Court: f.Court, First: t.Version})
		if f.Undone {
			*turn = CourtCall{}
		}
	})
}

func (f matchPutFirst) describe(t *Tournament) phrase.Phrase {
	if f.Undone {
		return t.aboutMatch(f.MatchID, phrase.New("floor.history.put_back"))
	}
	return t.aboutMatch(f.MatchID, phrase.New("floor.history.put_first", "court", f.Court))
}

func (t *Tournament) aboutMatch(id MatchID, what phrase.Phrase) phrase.Phrase {
	return t.about(id.Event, func(e *Event) phrase.Phrase {
		if m := e.MatchOrRubber(id.Match); m != nil {
			return phrase.New("tournament.about_match", "match", e.Label(m), "what", what)
		}
		return phrase.Phrase{}
	})
}
