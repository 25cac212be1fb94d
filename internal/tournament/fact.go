package tournament

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/drawhall/drawhall/internal/phrase"
)

// A Fact is something that has happened to a tournament.
//
// Facts are stored as JSON, and every later release must read them: a kind or a
// field may be added, and never changed.
type Fact interface {
	apply(*fold) error
	describe(*Tournament) phrase.Phrase
}

// kinds names the facts in the journal.
var kinds = map[string]Fact{
	"described":           described{},
	"published":           published{},
	"event-set":           eventSet{},
	"event-removed":       eventRemoved{},
	"event-restored":      eventRestored{},
	"kept-as-played":      keptAsPlayed{},
	"undone":              undone{},
	"person-set":          personSet{},
	"entry-set":           entrySet{},
	"stage-drawn":         stageDrawn{},
	"stage-taken-back":    stageTakenBack{},
	"public-draw-set":     publicDrawSet{},
	"position-drawn":      positionDrawn{},
	"outline-set":         outlineSet{},
	"seats-set":           seatsSet{},
	"swiss-set":           swissSet{},
	"round-paired":        roundPaired{},
	"round-changed":       roundChanged{},
	"round-taken-back":    roundTakenBack{},
	"absence-set":         absenceSet{},
	"separation-set":      separationSet{},
	"directions-imported": constraintsImported{},
	"matches-set":         matchesSet{},
	"extra-noted":         extraNoted{},
	"result-set":          resultSet{},
	"line-up-set":         lineUpSet{},
	"rubber-set":          rubberSet{},
	"match-scheduled":     matchScheduled{},
	"points-adjusted":     pointsAdjusted{},
	"fact-supplied":       factSupplied{},
	"lots-drawn":          lotsDrawn{},

	"season-set":    seasonSet{},
	"wishes-set":    wishesSet{},
	"planned-again": plannedAgain{},

	"hall-set":        hallSet{},
	"court-closed":    courtClosed{},
	"wait-overruled":  waitOverruled{},
	"match-called":    matchCalled{},
	"match-started":   matchStarted{},
	"match-ended":     matchEnded{},
	"call-taken-back": callTakenBack{},
	"match-held":      matchHeld{},
	"match-put-first": matchPutFirst{},
}

// KindOf returns the name of a fact's kind.
func KindOf(fact Fact) string {
	for kind, example := range kinds {
		if reflect.TypeOf(example) == reflect.TypeOf(fact) {
			return kind
		}
	}
	panic(fmt.Sprintf("tournament: %T has no kind", fact))
}

// Describe puts one of t's facts into words, with the names that people have now.
// It gives the zero phrase for a fact that only serves another.
func (t *Tournament) Describe(fact Fact) phrase.Phrase { return fact.describe(t) }

// Encode returns a record's facts as JSON: a list of objects, each with the
// fact under its kind.
func Encode(facts []Fact) ([]byte, error) {
	list := make([]map[string]Fact, len(facts))
	for i, fact := range facts {
		list[i] = map[string]Fact{KindOf(fact): fact}
	}
	return json.Marshal(list)
}

// Decode reads what [Encode] writes. It refuses what it does not know, which a
// newer release must have written, rather than lose it.
func Decode(data []byte) ([]Fact, error) {
	var list []map[string]json.RawMessage
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, err
	}
	facts := make([]Fact, len(list))
	for i, object := range list {
		for kind, raw := range object {
			if kinds[kind] == nil {
				return nil, fmt.Errorf("unknown kind of fact %q", kind)
			}
			fact, decoder := reflect.New(reflect.TypeOf(kinds[kind])), json.NewDecoder(bytes.NewReader(raw))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(fact.Interface()); err != nil {
				return nil, fmt.Errorf("%s: %w", kind, err)
			}
			facts[i] = fact.Elem().Interface().(Fact)
		}
		if len(object) != 1 {
			return nil, fmt.Errorf("fact %d has %d kinds", i+1, len(object))
		}
	}
	return facts, nil
}

// sameJSON reports whether two values would be stored alike.
func sameJSON(a, b any) bool {
	first, _ := json.Marshal(a)
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}
