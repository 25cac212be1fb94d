package tournament

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/swiss"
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
	boards []pairing.Board // as they were first published
	later  *position       // when somebody last joined or left the round; nil if nobody has

	mutex sync.Mutex
	names []string // with which round was made
	round *pairing.Round
	err   error
}

func (e *Event) position(stage int) *position {
	p := &position{
		stages: slices.Clone(e.Stages[:stage]), book: e.Rules.Book, adjustments: slices.Clone(e.Adjustments),
		constraints: e.Constraints, matches: len(e.revisions), corrections: len(e.corrections),
	}
	p.constraints.Absences, p.constraints.Apart = nil, slices.Clone(e.Constraints.Apart)
	for i := range e.Entries {
		entry := &e.Entries[i]
		p.entries = append(p.entries, standing{entry.NumberIn(stage), entry.Grade, entry.Club, entry.Withdrawn})
	}
	return p
}

// recordPairings notes the position for each round up to one that lacks it.
func (e *Event) recordPairings(stage, round int) {
	p := e.position(stage)
	records := slices.Clip(e.pairings[stage])
	for len(records) < round {
		records = append(records, &pairingRecord{position: p, boards: swiss.Published(e.Event, stage, len(records)+1)})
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

// notePairingChange drops what is kept of a round of the last stage, whose boards have
// changed. With newField, somebody has joined or left it.
func (e *Event) notePairingChange(round int, newField bool) {
	stage := len(e.Stages)
	records := slices.Clone(e.pairings[stage])
	if round < 1 || round > len(records) {
		return
	}
	old := records[round-1]
	records[round-1] = &pairingRecord{position: old.position, boards: old.boards, later: old.later}
	if newField {
		records[round-1].later = e.position(stage)
	}
	e.setPairings(stage, records)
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
	known := e.Entries[:len(cmp.Or(r.later, r.position).entries)]
	isUndone := r.round != nil && !slices.Equal(r.round.Boards, swiss.Published(e.Event, stage, round)) // a change by hand, that is
	if isUndone || !slices.EqualFunc(r.names, known, func(name string, entry event.Entry) bool { return name == entry.Name }) {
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

func (r *pairingRecord) pair(now *Event, round int) (*pairing.Round, error) {
	if r.later == nil {
		return r.pairFrom(r.rewind(now, round), round)
	}
	stage := len(r.stages)
	then := r.rewind(now, round)
	then.Matches = slices.DeleteFunc(then.Matches, func(m event.Match) bool { return m.Stage == stage && m.Round == round })
	for _, board := range r.boards {
		then.Matches = append(then.Matches, pairing.Row(stage, round, board))
	}
	first, err := r.pairFrom(then, round)
	if err != nil {
		return nil, err
	}
	changed, err := r.later.pairFrom(r.later.rewind(now, round), round)
	if err != nil {
		return nil, err
	}
	changed.KeepReasons(first)
	return changed, nil
}

// rewind returns the event as it was in the position, with the rows of a round.
func (p *position) rewind(now *Event, round int) *event.Event {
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
	return then.Event
}

func (p *position) pairFrom(then *event.Event, round int) (*pairing.Round, error) {
	stage := len(p.stages)
	prepared, err := pairing.Prepare(then, &p.book, stage, p.stages[stage-1].System, pairing.Setup{}, lot.New(0))
	if err != nil {
		return nil, err
	}
	return pairing.Pair(prepared.Event, &p.book, stage, round)
}
