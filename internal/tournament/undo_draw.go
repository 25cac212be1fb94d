package tournament

import (
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/stages"
)

// commonStages counts the first stages that two versions of an event have from the same draws.
func commonStages(a, b *Event) (count int) {
	for sameDraw(a, b, count+1) {
		count++
	}
	return count
}

// stages takes back what the change has drawn, and brings back what it has taken back.
func (u eventUndoing) stages() error {
	common := commonStages(u.was, u.then)
	wasDrawn, wasTakenBack := common < len(u.then.Stages), common < len(u.was.Stages)
	switch {
	case wasTakenBack && sameDraw(u.was, u.now(), common+1):
		return nil // it is back already
	case wasTakenBack && u.hasMovedOn(common):
		return errBuiltOn
	case wasTakenBack, wasDrawn && sameDraw(u.then, u.now(), common+1):
		u.takeBackFrom(common+1, !wasTakenBack)
	default:
		return nil
	}
	for stage := common + 1; stage <= len(u.was.Stages); stage++ {
		u.restoreStage(stage)
	}
	if common > 0 {
		return nil
	}
	return u.restoreField()
}

// hasMovedOn reports whether the event no longer stands where the stage after the given one was taken back.
func (u eventUndoing) hasMovedOn(stage int) bool {
	if commonStages(u.was, u.now()) < stage {
		return true
	}
	if u.now().PairsRounds(stage) && u.now().RoundsPaired(stage) != u.then.RoundsPaired(stage) {
		return true
	}
	return slices.ContainsFunc(u.now().Entries, func(entry event.Entry) bool {
		isLate := stage > 0 && !u.then.isDrawn(entry.ID) && u.now().isDrawn(entry.ID)
		return isLate || entry.Removed && u.was.isDrawn(entry.ID)
	})
}

// takeBackFrom takes back a stage and all after it. The effect names those that later changes have drawn.
func (u eventUndoing) takeBackFrom(first int, isTheChange bool) {
	for stage := len(u.now().Stages); stage >= first && len(u.faults) == 0; stage-- {
		if stage > first || !isTheChange {
			u.Effect.Add(fault.New("undo.stage_goes", "event", u.was.Name, "stage", stage))
		}
		u.noteLostLots(u.now())
		u.emit(stageTakenBack{u.was.ID, stage})
	}
}

func (u eventUndoing) restoreStage(stage int) {
	id := u.was.ID
	fact := stageDrawn{Event: id, Number: stage, Stage: u.was.Stages[stage-1], Drawing: u.was.Draws[stage-1]}
	if stage > 1 {
		fact.StartList = pairing.Field(u.was.Event, stage)
	}
	u.noteLostLots(u.now())
	u.emit(fact)
	if len(u.faults) > 0 {
		return
	}
	matches := u.was.MatchesOf(stage)
	for i := range matches {
		m := &matches[i]
		m.Result = u.resultUnderPresentRules(m)
		hasReturned := func(id event.EntryID) bool { return u.was.hasWithdrawn(id) && !u.now().hasWithdrawn(id) }
		if m.Result.Kind == event.Withdrawal && slices.ContainsFunc(m.Sides[:], hasReturned) {
			m.Result = event.Result{}
		}
	}
	u.setMatches(id, stage, matches)
	if seats := u.was.Seats[stage]; seats != nil {
		u.emit(seatsSet{Event: id, Stage: stage, Seats: seats})
	}
	u.notePaired(stage)
}

// notePaired records the rounds of a Swiss that have come back.
func (u eventUndoing) notePaired(stage int) {
	if round := u.now().RoundsPaired(stage); u.now().PairsRounds(stage) && round > len(u.now().pairings[stage]) {
		u.emit(roundPaired{Event: u.was.ID, Stage: stage, Round: round})
	}
}

// restoreField gives the entries their old numbers, after the first stage has gone or come
// back. Whoever has entered since is a late entry.
func (u eventUndoing) restoreField() error {
	u.restoreNumbers()
	for i := range u.now().Entries {
		entry := u.now().Entries[i]
		isNew := i >= len(u.was.Entries) || u.was.Entries[i].Withdrawn
		if isNew && !entry.Withdrawn && u.drawLate(u.was.ID, entry.ID, "") != nil {
			return fault.Conflict.New("conflict.entered_since", "name", entry.Name)
		}
	}
	return nil
}

// A fixture is what a draw says of a match.
type fixture struct {
	id       string
	round    int
	group    string
	sides    [2]event.EntryID
	handicap int
}

// fixturesOf returns those of a stage by their numbers, but for the matches that follow from others.
func fixturesOf(e *Event, stage int) map[int]fixture {
	fixtures := map[int]fixture{}
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == stage && (m.Node == nil || !m.Node.IsFed()) {
			fixtures[m.Number] = fixture{m.ID, m.Round, m.Group, m.Sides, m.Handicap}
		}
	}
	return fixtures
}

// fixtures undoes what the change has done to stages that it did not draw: a round that
// was paired or taken back, two who changed places, a calendar that was planned again.
func (u eventUndoing) fixtures() error {
	for stage := 1; stage <= min(commonStages(u.was, u.then), commonStages(u.was, u.now())); stage++ {
		if err := u.rounds(stage); err != nil {
			return err
		}
		was, then, now := fixturesOf(u.was, stage), fixturesOf(u.then, stage), fixturesOf(u.now(), stage)
		switch {
		case u.changesField():
		case maps.Equal(was, then) || maps.Equal(was, now):
			if maps.Equal(was, now) {
				u.restoreSeats(stage)
			}
		case maps.Equal(then, now):
			u.restoreFixtures(stage, was, then)
			u.restoreSeats(stage)
		case u.changesTables(): // the fixtures followed from that, and follow again
		case u.now().PairsRounds(stage) && isUntouched(was, then, now):
			u.restoreFixtures(stage, was, then)
		default:
			return errBuiltOn
		}
		u.notePaired(stage)
	}
	return nil
}

// changesField reports whether the change was that entries came or went, and undoing that has mended the fixtures too.
func (u eventUndoing) changesField() bool {
	if u.changesList() {
		return !u.sameDraw
	}
	return !slices.EqualFunc(u.was.Entries, u.then.Entries, func(a, b event.Entry) bool { return a.Withdrawn == b.Withdrawn })
}

// changesTables reports whether the change was of results, points or rules.
func (u eventUndoing) changesTables() bool {
	of := func(e *Event) []any { return []any{e.Adjustments, e.TieBreakValues, e.Rules, e.Extras} }
	return !sameJSON(of(u.was), of(u.then)) || slices.ContainsFunc(u.was.Matches, func(m event.Match) bool {
		then := u.then.Match(m.Number)
		return then != nil && then.Sides == m.Sides && !sameJSON(then.Result, m.Result)
	})
}

// isUntouched reports whether no later change has altered a fixture that this one did.
func isUntouched(was, then, now map[int]fixture) bool {
	for _, all := range []map[int]fixture{was, then} {
		for number := range all {
			if was[number] != then[number] && now[number] != then[number] {
				return false
			}
		}
	}
	return true
}

// rounds undoes a Swiss's number of rounds, and takes back all that rests on a round
// which the change has paired or taken back.
func (u eventUndoing) rounds(stage int) error {
	id := u.was.ID
	if !u.was.PairsRounds(stage) {
		return nil
	}
	was, then := u.was.RoundsPaired(stage), u.then.RoundsPaired(stage)
	isUndone := maps.Equal(fixturesOf(u.was, stage), fixturesOf(u.now(), stage))
	if was != then && !isUndone {
		if u.now().RoundsPaired(stage) < min(was, then) {
			return errBuiltOn
		}
		u.takeBackFrom(stage+1, false)
		for round := u.now().RoundsPaired(stage); round > min(was, then); round-- {
			if round != then || then < was {
				u.Effect.Add(fault.New("undo.round_goes", "event", u.was.Name, "round", round))
			}
			u.takeBackRound(u.now(), round)
		}
	}
	rounds := u.was.Stages[stage-1].Rounds
	if rounds == u.then.Stages[stage-1].Rounds || rounds == 0 || stage < len(u.now().Stages) {
		return nil
	}
	return SetRounds{id, rounds}.decide(u.decision)
}

// restoreFixtures puts back the fixtures that differ between was and then. A match that
// changes sides is opened, and gets its old result later.
func (u eventUndoing) restoreFixtures(stage int, was, then map[int]fixture) {
	id := u.was.ID
	var matches []event.Match
	for _, m := range u.now().MatchesOf(stage) {
		old, existed := was[m.Number]
		switch {
		case old == then[m.Number]:
		case !existed:
			continue
		default:
			restored := *u.was.Match(m.Number)
			restored.Date, restored.Time, restored.Court = m.Date, m.Time, m.Court
			if restored.Sides == m.Sides {
				restored.Result = m.Result
			} else if !m.IsBye() {
				u.setResult(id, m.Number, event.Result{})
			}
			m = restored
		}
		matches = append(matches, m)
	}
	for _, number := range slices.Sorted(maps.Keys(was)) {
		if _, stayed := then[number]; !stayed && u.now().Match(number) == nil {
			matches = append(matches, *u.was.Match(number))
		}
	}
	u.setMatches(id, stage, matches)
}

func (u eventUndoing) restoreSeats(stage int) {
	was, then, now := u.was.Seats[stage], u.then.Seats[stage], u.now().Seats[stage]
	if was == nil && then != nil {
		was = stages.Seats(u.was.Event, &u.was.Rules.Book, stage)
	}
	if slices.Equal(was, then) || slices.Equal(was, now) || len(was) != len(now) {
		return
	}
	fact := seatsSet{Event: u.was.ID, Stage: stage, Seats: was}
	substitutes := stages.Substitutions(u.before.Event(u.was.ID).Event, stage, now, was)
	for _, out := range slices.Sorted(maps.Keys(substitutes)) {
		fact.Substitutes = append(fact.Substitutes, [2]event.EntryID{out, substitutes[out]})
	}
	u.emit(fact)
}
