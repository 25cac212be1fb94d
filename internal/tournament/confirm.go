package tournament

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// An Effect is what a change does beyond what was asked for: results that are
// lost, places that move, rules that are broken. Commands only describe theirs.
// Whoever stores the change calls [Effect.Check] first.
type Effect struct {
	Title   phrase.Phrase // if it is not about what else would change
	Changes fault.List

	// Destroy names the action, if it destroys something: "Remove the event".
	Destroy phrase.Phrase
	// Keep names a milder way to make the change, if there is one: "Keep the bracket
	// as played". [Keeping] takes it.
	Keep phrase.Phrase

	subjects []string // of each change, for the fingerprint
}

// Add notes a change. Its subject is plain values that tell it from any other:
// which results are lost, where the words give only a count. So a new name or a
// running clock does not make it another change. By default it is the words.
func (e *Effect) Add(change fault.Fault, subject ...any) {
	if len(subject) == 0 {
		subject = []any{change.Phrase}
	}
	e.Changes = append(e.Changes, change)
	e.subjects = append(e.subjects, fmt.Sprintf("%s %q", change.Phrase.Code, fmt.Sprintln(subject...)))
}

// Destroys gives the question and the answer for a change that destroys something.
func (e *Effect) Destroys(question, answer phrase.Phrase) {
	e.Title, e.Destroy = question, answer
}

// Join adds the changes of another effect.
func (e *Effect) Join(other Effect) {
	if e.Title.IsZero() {
		e.Title, e.Destroy = other.Title, other.Destroy
	}
	if e.Keep.IsZero() {
		e.Keep = other.Keep
	}
	e.Changes = append(e.Changes, other.Changes...)
	e.subjects = append(e.subjects, other.subjects...)
}

// A Confirmation is the fingerprint of the effect that somebody has agreed to.
// It is empty if nobody has been asked.
type Confirmation string

// AnyEffect confirms a change whatever it does.
const AnyEffect Confirmation = "any"

// Fingerprint is the same for two effects only if they make the same changes.
func (e Effect) Fingerprint() Confirmation {
	subjects := slices.Sorted(slices.Values(e.subjects))
	sum := sha256.Sum256([]byte(strings.Join(subjects, "\n")))
	return Confirmation(hex.EncodeToString(sum[:12]))
}

// Check returns a [*Question], unless this very effect is confirmed, or there
// is nothing to ask about and nobody was asked.
func (e Effect) Check(confirmed Confirmation) error {
	if confirmed == "" && len(e.Changes) == 0 {
		return nil
	}
	if confirmed == AnyEffect || confirmed == e.Fingerprint() {
		return nil
	}
	return &Question{Effect: e, Changed: confirmed != ""}
}

// Unconfirmed is the code of the first fault of a [Question].
const Unconfirmed = "conflict.unconfirmed"

// A Question refuses a change until its effect is confirmed.
type Question struct {
	Effect
	Changed bool // another effect was confirmed
}

// Unwrap gives the question as faults: [Unconfirmed], and then the changes.
func (q *Question) Unwrap() error {
	var changed phrase.Phrase
	if q.Changed {
		changed = phrase.New("tournament.effect_changed")
	}
	return append(fault.List{fault.Conflict.New(Unconfirmed, "changed", changed)}, q.Changes...)
}

func (q *Question) Error() string { return q.Unwrap().Error() }
