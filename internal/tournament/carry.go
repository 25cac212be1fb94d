package tournament

import (
	"maps"
	"slices"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/stages"
)

// A correction flows forward: a later stage gives its seats to whoever has earned them
// now, and a later round gets the right sides. A match that changes sides loses its
// result. The organiser may keep what was played instead, and then it stays until
// another change reaches it. So only what a command itself has put out of line is moved.

// CarryThrough brings what was kept as played into line with the results before it.
type CarryThrough struct{ Event EventID }

func (c CarryThrough) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		d.carryAll = true
		d.noteConsequences(e.ID, 1)
		d.Effect.Keep = phrase.Phrase{} // that would be no change
		return nil
	})
}

// CanCarryThrough reports whether [CarryThrough] would change a match.
func (e *Event) CanCarryThrough() bool {
	for stage := 1; stage <= len(e.Stages); stage++ {
		seats := e.Seats[stage]
		next := stages.NextSeats(seats, seats, stages.Takers(e.Event, &e.Rules.Book, stage, seats))
		if len(stages.Misplaced(e.Event, stage)) > 0 || len(stages.Substitutions(e.Event, stage, seats, next)) > 0 {
			return true
		}
	}
	return false
}

// carry lets a change in a stage reach that stage's later rounds, and all later stages.
func (d *decision) carry(id EventID, from int) {
	for stage := max(from, 1); stage <= len(d.Event(id).Stages) && len(d.faults) == 0; stage++ {
		if stage > from {
			d.reseat(id, stage)
		}
		d.clearMisplaced(id, stage)
	}
}

// baselines returns the earlier versions of an event that have the same draw of a stage.
// What was out of line in one of them was kept on purpose.
func (d *decision) baselines(id EventID, stage int) (events []*Event) {
	for _, t := range []*Tournament{d.before, d.undone} {
		if t != nil && t.Event(id) != nil && sameDraw(t.Event(id), d.Event(id), stage) {
			events = append(events, t.Event(id))
		}
	}
	return events
}

// sameDraw reports whether two versions of an event have a stage from the same draw.
func sameDraw(a, b *Event, stage int) bool {
	if stage > len(a.Stages) || stage > len(b.Stages) {
		return false
	}
	// No other draw has a match with the same number.
	return slices.ContainsFunc(a.Matches, func(m event.Match) bool { return m.Stage == stage && b.Match(m.Number) != nil })
}

// clearMisplaced opens the played matches whose sides the command has changed, round by round.
func (d *decision) clearMisplaced(id EventID, stage int) {
	canKeep := sync.OnceValue(func() bool {
		e := d.Event(id)
		return !e.Stages[stage-1].Traits().Bracket || knockout.CanKeep(e.Event, stage)
	})
	for len(d.faults) == 0 {
		misplaced := stages.Misplaced(d.Event(id).Event, stage)
		for _, before := range d.baselines(id, stage) {
			if len(misplaced) == 0 || d.carryAll {
				break
			}
			kept := stages.Misplaced(before.Event, stage)
			maps.DeleteFunc(misplaced, func(number int, due [2]event.EntryID) bool {
				wasDue, wasKept := kept[number]
				return wasKept && wasDue == due
			})
		}
		numbers := slices.Sorted(maps.Keys(misplaced))
		if len(numbers) == 0 || canKeep() && !d.mayClear(id, numbers) {
			return
		}
		for _, number := range numbers {
			d.setResult(id, number, event.Result{})
		}
		d.faults.Take(fault.Place{}, d.advance(id))
	}
}

// mayClear offers to keep matches that were really played, and reports whether that was declined.
func (d *decision) mayClear(id EventID, numbers []int) bool {
	e := d.Event(id)
	if !slices.ContainsFunc(numbers, func(number int) bool { return isEntered(e.Match(number)) }) {
		return true
	}
	isRemoved := func(id event.EntryID) bool { return id != event.Nobody && e.Entry(id).Removed }
	if slices.ContainsFunc(numbers, func(number int) bool { return slices.ContainsFunc(e.Match(number).Sides[:], isRemoved) }) {
		return true // an undo has taken its entry away
	}
	d.Effect.Keep = phrase.New("confirm.keep_played")
	isNoted := slices.ContainsFunc(d.Facts, func(fact Fact) bool {
		_, ok := fact.(keptAsPlayed)
		return ok
	})
	if d.keep && !isNoted {
		d.emit(keptAsPlayed{id})
	}
	return !d.keep
}

// keptAsPlayed is for the history. What was kept is whatever still disagrees.
type keptAsPlayed struct {
	Event EventID `json:"event"`
}

func (f keptAsPlayed) apply(t *fold) error {
	if t.Event(f.Event) == nil {
		return errStray
	}
	return nil
}

func (f keptAsPlayed) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(*Event) phrase.Phrase { return phrase.New("history.kept") })
}

// reseat gives the seats of a stage to those who have earned them now.
func (d *decision) reseat(id EventID, stage int) {
	e, baselines := d.Event(id), d.baselines(id, stage)
	seats := e.Seats[stage]
	if seats == nil && len(baselines) > 0 { // the stage is from a file, or from version 1
		seats = stages.Seats(baselines[0].Event, &baselines[0].Rules.Book, stage)
	}
	if seats == nil {
		return
	}
	takers := stages.Takers(e.Event, &e.Rules.Book, stage, seats)
	were := seats
	for _, before := range baselines {
		hadTheseSeats := before.Seats[stage] == nil || slices.Equal(before.Seats[stage], seats)
		if hadTheseSeats && !d.carryAll && !slices.Equal(were, takers) {
			were = stages.Takers(before.Event, &before.Rules.Book, stage, seats)
		}
	}
	next := stages.NextSeats(seats, were, takers)
	substitutes := stages.Substitutions(e.Event, stage, seats, next)
	matches, changed := substitute(e.MatchesOf(stage), substitutes)
	if !d.mayClear(id, changed) {
		next, substitutes, changed = seats, nil, nil
	}
	for _, number := range changed {
		if !e.Match(number).IsBye() {
			d.setResult(id, number, event.Result{})
		}
	}
	fact := seatsSet{Event: id, Stage: stage, Seats: next}
	for _, out := range slices.Sorted(maps.Keys(substitutes)) {
		in := substitutes[out]
		fact.Substitutes = append(fact.Substitutes, [2]event.EntryID{out, in})
		d.Effect.Add(fault.New("tournament.takes_seat", "name", e.Entry(out).Name, "other", e.Entry(in).Name, "stage", stage), stage, out, in)
	}
	if len(changed) > 0 {
		d.setMatches(id, stage, matches)
	}
	isOnRecord := e.Seats[stage] != nil || slices.Equal(takers, seats) // as long as the tables tell them, that is record enough
	if !isOnRecord || !slices.Equal(next, seats) {
		d.emit(fact)
	}
	d.faults.Take(fault.Place{}, d.advance(id))
}

// substitute puts entries into the matches of others, and returns the numbers of those
// that change. Two who only change places with each other have played their match.
func substitute(matches []event.Match, substitutes map[event.EntryID]event.EntryID) (all []event.Match, changed []int) {
	for i := range matches {
		m := &matches[i]
		sides := m.Sides
		for side, id := range sides {
			if in, ok := substitutes[id]; ok {
				sides[side] = in
			}
		}
		if sides == m.Sides || sides == [2]event.EntryID{m.Sides[event.Away], m.Sides[event.Home]} {
			continue
		}
		m.Sides, m.Result.Left = sides, false
		if !m.IsBye() {
			m.Result = event.Result{}
		}
		changed = append(changed, m.Number)
	}
	return matches, changed
}

// seatsSet records by which places the entries of a stage have come. The matches
// that substitutes take over go before it, as a fact of their own.
type seatsSet struct {
	Event       EventID            `json:"event"`
	Stage       int                `json:"stage"`
	Seats       []event.Seat       `json:"seats"`
	Substitutes [][2]event.EntryID `json:"substitutes,omitzero"` // who goes, and who comes
}

func (f seatsSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		isStray := func(seat event.Seat) bool { return !e.HasEntry(seat.Entry) || seat.Place < 1 }
		if f.Stage < 2 || f.Stage > len(e.Stages) || slices.ContainsFunc(f.Seats, isStray) {
			return errStray
		}
		e.SetSeats(f.Stage, f.Seats)
		numbers := map[event.EntryID]int{}
		for _, pair := range f.Substitutes {
			if !e.hasEntries(pair[:]) {
				return errStray
			}
			numbers[pair[1]] = e.Entry(pair[0]).NumberIn(f.Stage)
			e.Entry(pair[0]).SetNumberIn(f.Stage, 0)
		}
		for id, number := range numbers {
			e.Entry(id).SetNumberIn(f.Stage, number)
		}
		if paired := len(e.pairings[f.Stage]); paired > 0 && len(numbers) > 0 { // their reasons were about others
			e.setPairings(f.Stage, nil)
			e.recordPairings(f.Stage, paired)
		}
		return nil
	})
}

func (f seatsSet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		var changes []phrase.Phrase
		for _, pair := range f.Substitutes {
			changes = append(changes, phrase.New("history.seat", "name", e.Entry(pair[0]).Name, "other", e.Entry(pair[1]).Name))
		}
		if changes == nil {
			return phrase.Phrase{}
		}
		return phrase.New("history.seats", "stage", f.Stage, "changes", changes)
	})
}
