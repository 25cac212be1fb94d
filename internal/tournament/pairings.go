package tournament

import (
	"maps"
	"slices"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A position is what a round was paired from, as far as that can change later.
// The fold notes it down, so the journal need not hold it.
type position struct {
	stages      []event.Stage // up to the one that is paired
	book        rulebook.Rulebook
	entries     []standing
	adjustments []event.Adjustment
	constraints event.PairingConstraints
	matches     int // how many numbers had been given
	corrections int // how many had been made
}

// A standing is what a pairing reads of an entry.
type standing struct {
	number    int
	grade     event.Grade
	club      string
	withdrawn bool
}

// A correction is a result as it was before it was changed.
type correction struct {
	match int
	was   event.Result
}

// A pairingRecord is shared by all later versions of its event, so that a round
// is paired again once, however many ask about it.
type pairingRecord struct {
	*position

	mutex sync.Mutex
	names []string // with which round was made
	round *pairing.Round
	err   error
}

// recordPairings notes the position for each round up to one that lacks it.
func (e *Event) recordPairings(stage, round int) {
	p := &position{
		stages: slices.Clone(e.Stages[:stage]), book: e.Rules.Book, adjustments: slices.Clone(e.Adjustments),
		constraints: e.Constraints, matches: len(e.revisions), corrections: len(e.corrections),
	}
	p.constraints.Absences, p.constraints.Apart = nil, slices.Clone(e.Constraints.Apart)
	for i := range e.Entries {
		entry := &e.Entries[i]
		p.entries = append(p.entries, standing{entry.NumberIn(stage), entry.Grade, entry.Club, entry.Withdrawn})
	}
	records := slices.Clip(e.pairings[stage])
	for len(records) < round {
		records = append(records, &pairingRecord{position: p})
	}
	e.setPairings(stage, records)
}

// setPairings leaves the map as it is, since earlier versions of the event share it.
func (e *Event) setPairings(stage int, records []*pairingRecord) {
	pairings := map[int][]*pairingRecord{}
	maps.Copy(pairings, e.pairings)
	pairings[stage] = records
	e.pairings = pairings
}

// noteCorrection keeps a result that is about to change, if a pairing rests on it.
func (e *Event) noteCorrection(m *event.Match) {
	paired := len(e.pairings[m.Stage])
	if paired > 0 && (m.Round < paired || m.Round == paired && m.IsBye()) {
		e.corrections = append(slices.Clip(e.corrections), correction{m.Number, m.Result})
	}
}

// Pairing returns a published round of a Swiss with its reasons. They are those
// of the moment when it was paired, whatever has been corrected since. The round
// is shared, and must not be changed.
func (e *Event) Pairing(stage, round int) (*pairing.Round, error) {
	if round < 1 || round > len(e.pairings[stage]) {
		return nil, fault.NotFound.New("desk.not_found")
	}
	r := e.pairings[stage][round-1]
	r.mutex.Lock()
	defer r.mutex.Unlock()
	known := e.Entries[:len(r.entries)]
	if !slices.EqualFunc(r.names, known, func(name string, entry event.Entry) bool { return name == entry.Name }) {
		r.names = nil
		for i := range known {
			r.names = append(r.names, known[i].Name)
		}
		r.round, r.err = r.pair(e, round)
	}
	return r.round, r.err
}

// Explain says why an entry has its pairing in a published round.
func (e *Event) Explain(stage, round int, id event.EntryID) ([]phrase.Phrase, error) {
	paired, err := e.Pairing(stage, round)
	if err != nil {
		return nil, err
	}
	if e.isCorrected(stage, round) {
		return slices.Insert(paired.Explain(id), 0, phrase.New("pairings.corrected")), nil
	}
	return paired.Explain(id), nil
}

// isCorrected reports whether a result that a round was paired from has changed since.
func (e *Event) isCorrected(stage, round int) bool {
	seen := map[int]bool{}
	return slices.ContainsFunc(e.corrections[e.pairings[stage][round-1].corrections:], func(c correction) bool {
		m, first := e.Match(c.match), !seen[c.match]
		seen[c.match] = true
		return first && m != nil && m.Stage == stage && m.Round < round && !sameJSON(c.was, m.Result)
	})
}

func (p *position) pair(now *Event, round int) (*pairing.Round, error) {
	stage := len(p.stages)
	then := &Event{Event: &event.Event{
		Entries: slices.Clone(now.Entries[:len(p.entries)]), Stages: p.stages, Adjustments: p.adjustments, Constraints: p.constraints,
	}}
	for i, s := range p.entries {
		entry := &then.Entries[i]
		entry.SetNumberIn(stage, s.number)
		entry.Grade, entry.Club, entry.Withdrawn = s.grade, s.club, s.withdrawn
	}
	for _, m := range now.Matches {
		if m.Stage < stage || m.Stage == stage && m.Round <= round && m.Number <= p.matches {
			then.Matches = append(then.Matches, m)
		}
	}
	for _, c := range slices.Backward(now.corrections[p.corrections:]) {
		if m := then.Match(c.match); m != nil {
			m.Result = c.was
		}
	}
	prepared, err := pairing.Prepare(then.Event, &p.book, stage, p.stages[stage-1].System, pairing.Setup{}, lot.New(0))
	if err != nil {
		return nil, err
	}
	return pairing.Pair(prepared.Event, &p.book, stage, round)
}
