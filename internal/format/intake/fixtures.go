package intake

import (
	"iter"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/sport"
)

// A fixture is a match as it was written. Every kind of file but TRF comes down
// to a list of them, so that all are checked alike.
type fixture struct {
	place, resultPlace fault.Place

	event, stage, system, group, round, id string
	date, time, court, colours             string
	sides, feeds                           [2]string
	numbers, grades                        [2]string
	result, handicap, extra                string
	notes                                  []event.Note

	// In an event of teams.
	rubber   string
	players  [2]string
	isTurned bool     // its result names the teams in the other order than its tie does
	tie      *tieRows // once the rows are gathered
}

type fixtures struct {
	file    string
	rows    []fixture
	order   dates.Order
	details event.Details
	entries []event.Entry // those known before any match names them

	lacksByes bool // the kind of file has no way to write them
}

func (l *fixtures) tally(n sport.Notation) (fitting, written int) {
	read := resultReader(n)
	for f := range l.withResults() {
		f.settleBye(n)
		result, err := read(f.result, f.sides[event.Away] == "")
		if err != nil && f.sides[event.Away] == "" { // what is missing may be the name
			result, err = read(f.result, false)
		}
		if err != nil || result.Kind != event.Pending {
			written++
			if err == nil {
				fitting++
			}
		}
		if written-fitting == maxFaults {
			break
		}
	}
	return fitting, written
}

// withResults yields the rows that have the sport's results: of a tie, those of its rubbers.
func (l *fixtures) withResults() iter.Seq[fixture] {
	return func(yield func(fixture) bool) {
		for i := range l.rows {
			rows := []*fixture{&l.rows[i]}
			if tie := l.rows[i].tie; tie != nil {
				rows = tie.rubbers
			}
			for _, row := range rows {
				if !yield(*row) {
					return
				}
			}
		}
	}
}

func (l *fixtures) events(n sport.Notation, r *report) []*event.Event {
	byEvent := groupBy(l.rows, func(f *fixture) string { return strings.ToLower(f.event) })
	if r.stopAt(r.limits.checkEvents(len(byEvent), fault.Place{File: l.file})) {
		return nil
	}
	for _, rows := range byEvent {
		if r.stopAt(r.limits.checkEvent(0, len(rows), rows[len(rows)-1].place)) {
			return nil
		}
	}
	b := builder{
		report: r, notation: n, read: resultReader(n),
		people: newPeople(n.Traits().Pairs), when: newCalendar(l, r),
	}
	var events []*event.Event
	for _, rows := range byEvent {
		events = append(events, b.build(rows, l))
	}
	if len(l.rows) == 0 {
		if len(r.faults) == 0 {
			r.faults.Add(fault.Place{File: l.file}, "intake.no_matches")
		}
		events = append(events, &event.Event{})
	}
	return events
}

// groupBy parts items by a key, in order of appearance.
func groupBy[T any](items []T, key func(*T) string) [][]*T {
	var groups [][]*T
	index := map[string]int{}
	for i := range items {
		k := key(&items[i])
		if _, ok := index[k]; !ok {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], &items[i])
	}
	return groups
}

// A builder makes the events of one file.
type builder struct {
	*report
	notation sport.Notation
	read     func(text string, bye bool) (event.Result, error)
	people   *people
	when     *calendar

	matchRows, extraRows []*fixture // beside the matches of the event that is being built

	// secondLegs has the rows whose result only a second leg can have, each with its fault if it is none.
	secondLegs map[fault.Place]fault.Fault
}

func (b *builder) build(rows []*fixture, l *fixtures) *event.Event {
	e := &event.Event{Name: rows[0].event, Details: l.details, Matches: make([]event.Match, 0, len(rows))}
	roll := b.people.roll(e, b.report)
	b.secondLegs = map[fault.Place]fault.Fault{}
	for _, entry := range l.entries {
		roll.enter(entry.Name, entry.Place)
	}
	all := rows
	rows = slices.DeleteFunc(slices.Clone(all), isExtra)
	stageOf := readStages(e, rows, b.report)
	var labels []string
	var direct []event.Match
	b.matchRows, b.extraRows = nil, nil
	undrawn, isPlace := 0, placeholders(rows)
	for i, f := range rows {
		if b.hasStopped(f.place) {
			return e
		}
		if isUndrawn(f) || isPlace(f) {
			undrawn++
			if undrawn == 1 {
				b.warnings.Add(f.place, "intake.undrawn")
			}
			continue
		}
		if m, ok := b.match(*f, roll); ok {
			m.Stage = stageOf[i]
			if isDirect(e, &m) {
				direct = append(direct, m)
				continue
			}
			readSwissCells(e, &m, f, b.report)
			e.Matches, labels = append(e.Matches, m), append(labels, f.round)
			b.matchRows = append(b.matchRows, f)
		}
	}
	orderSquads(e)
	addDirect(e, direct, b.report)
	uniteGroups(e)
	numberRounds(e, labels, b.report)
	b.readExtras(e, all, stageOf, roll)
	markWithdrawn(e)
	if l.lacksByes {
		warnOfByes(e, losersPlayOn(rows), b.report)
	}
	checkMatches(e, b.report)
	checkSecondLegs(e, b.secondLegs, b.report)
	checkGroups(e, b.report)
	b.readInOwnFormats(e)
	return e
}

// isUndrawn recognises the rows that published calendars keep for later rounds.
func isUndrawn(f *fixture) bool {
	return f.result == "" && slices.ContainsFunc(f.sides[:], event.IsToBeAnnounced)
}

func (b *builder) match(f fixture, roll *roll) (event.Match, bool) {
	f.settleBye(b.notation)
	if f.sides[event.Home] == "" {
		b.faults.Add(f.place, "intake.no_sides")
		return event.Match{}, false
	}
	m := event.Match{ID: f.id, Group: f.group, Court: f.court, Notes: f.notes, Place: f.place}
	m.NoColours = strings.EqualFold(f.colours, sheet.NoColours)
	b.when.read(&f, &m)
	for side, name := range f.sides {
		var isFeed bool
		m.Feeds[side], isFeed = roll.feed(name)
		if !isFeed && name != "" {
			m.Sides[side] = roll.enter(name, f.place)
			m.Feeds[side], _ = roll.feed(f.feeds[side])
		}
	}
	var err error
	if b.tie != nil && !m.IsBye() {
		b.readRubbers(&m, &f, roll)
		err = b.readTieResult(&m, &f, b.read)
	} else {
		m.Result, err = b.read(f.result, f.sides[event.Away] == "")
	}
	if err != nil && !m.IsBye() && b.tie == nil {
		if result, legErr := b.notation.ForLeg(2).Read(f.result, false); legErr == nil {
			b.secondLegs[f.place] = fault.Of(err)[0].At(f.resultPlace)
			m.Result, err = result, nil
		}
	}
	if b.notation.Others() == nil { // otherwise it is read again
		b.faults.Take(f.resultPlace, err)
	}
	for side, name := range f.sides {
		if m.Sides[side] == event.Nobody && m.Feeds[side].Kind != 0 && m.Result.IsFinal() && !m.IsBye() {
			b.faults.Add(f.place, "intake.side_unknown", "name", name)
		}
	}
	return m, true
}

// settleBye brings the ways of writing a row with no opponent to one: the entry
// at home, the other side empty, and the entry's own points as the result.
func (f *fixture) settleBye(n sport.Notation) {
	for side, name := range f.sides {
		if !event.IsNobody(name) || f.sides[1-side] == "" && name == "" {
			continue
		}
		if name != "" { // beside an empty cell a score is refused, since a name may be missing
			f.result = byeResult(n, f.result, event.Side(1-side), event.ByeWorth(name))
		}
		f.sides, f.feeds = [2]string{f.sides[1-side]}, [2]string{f.feeds[1-side]}
		if event.IsNobody(f.sides[event.Home]) {
			f.sides[event.Home] = ""
		}
		return
	}
}

// byeResult returns the result of the side that has a bye. The word for the bye may grant
// points; a result that says otherwise is left as it is, and so refused.
func byeResult(n sport.Notation, text string, side event.Side, granted event.Outcome) string {
	outcome := granted
	if r, err := n.Read(text, false); err == nil && r.IsFinal() {
		outcome = r.Outcomes[side]
	} else if r, err := n.Read(text, true); err != nil || r.Kind == event.GrantedBye {
		return text
	}
	switch {
	case outcome == 0 || granted != 0 && outcome != granted:
		return text
	case outcome == event.Win && granted == 0:
		return n.Write(event.Result{Kind: event.Bye})
	}
	return n.Write(event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{outcome}})
}

// withNote leaves the array of notes alone, which is the file's.
func withNote(notes []event.Note, column sheet.Column, text string) []event.Note {
	return append(notes[:len(notes):len(notes)], event.Note{Header: string(column), Text: text})
}
