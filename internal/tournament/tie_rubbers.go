package tournament

import (
	"reflect"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// Systems know nothing of rubbers. A tie gets them on its way into the journal.

// giveRubbers makes a match's rubbers fit the event's format and the match's sides. Those
// that have no number get theirs from next on, and the number after them is returned.
func (e *Event) giveRubbers(m *event.Match, next int) int {
	format, old := e.Rules.Book.Tie, e.Match(m.Number)
	if format == nil || m.IsBye() {
		m.Rubbers = nil
		return next
	}
	isNew := m.Number > len(e.revisions)
	isCopy := isNew && len(m.Rubbers) > 0 && m.Rubbers[0].Number != 0
	switch {
	case old != nil && len(old.Rubbers) > 0 && old.Sides == m.Sides:
		m.Rubbers = old.Rubbers
	case old != nil && len(old.Rubbers) > 0:
		m.Rubbers = rubbersAfterChange(old, m.Sides)
		if replaces(old.Sides, m.Sides) && !m.IsBetween(old.Sides) {
			m.Result = event.Result{}
		}
	case len(m.Rubbers) == 0 && m.Result.IsFinal(): // a file may give only the tie's result
	case len(m.Rubbers) != len(format.Rubbers), isCopy:
		m.Rubbers, m.Result = format.NewRubbers(), event.Result{}
	}
	m.Rubbers = slices.Clone(m.Rubbers)
	for side, team := range m.Sides {
		if e.canField(team, m.LineUp(event.Side(side))) {
			continue
		}
		for i := range m.Rubbers { // an undo has brought the tie back, and a player has left since
			m.Rubbers[i].Players[side] = nil
		}
	}
	for i := range m.Rubbers {
		if m.Rubbers[i].Number == 0 {
			m.Rubbers[i].Number = next
			next++
		}
	}
	return next
}

// rubbersAfterChange keeps what two teams have played if they only change places.
func rubbersAfterChange(old *event.Match, sides [2]event.EntryID) []event.Match {
	rubbers := slices.Clone(old.Rubbers)
	for i := range rubbers {
		rubber := &rubbers[i]
		if old.IsBetween(sides) {
			rubber.Result = rubber.Result.From(event.Away)
			slices.Reverse(rubber.Players[:])
		} else if replaces(old.Sides, sides) {
			rubber.Result, rubber.Players = event.Result{}, [2][]event.PersonID{}
		}
	}
	return rubbers
}

// bareRubbers returns what the journal keeps of the rubbers of a tie from elsewhere: no
// numbers, and none of a sheet's own cells.
func bareRubbers(tie *event.Match) (rubbers []event.Match) {
	for _, r := range tie.Rubbers {
		rubbers = append(rubbers, event.Match{Name: r.Name, Reversed: r.Reversed, Players: r.Players, Result: r.Result})
	}
	return rubbers
}

// adoptRubbers gives the rubbers of a file's tie the desk's people in place of the file's.
func (d *decision) adoptRubbers(id EventID, file *event.Event, tie *event.Match) {
	e := d.Event(id)
	if tie.Result.TotalOnly || tie.Result.IsFinal() && !tie.Result.OfTie {
		tie.Rubbers = nil // its result does not follow from them
	}
	if count := len(tie.Rubbers); count > 0 && (!e.IsOfTeams() || count != len(e.Rules.Book.Tie.Rubbers)) {
		d.faults.Add(tie.Place, "tie.other_format", "match", e.Label(tie), "count", count)
	}
	tie.Rubbers = bareRubbers(tie)
	for i := range tie.Rubbers {
		for side, players := range tie.Rubbers[i].Players {
			var adopted []event.PersonID
			for _, player := range players {
				team := *file.Entry(tie.Sides[side])
				team.Squad = slices.SortedStableFunc(slices.Values(team.Squad), func(a, b event.Member) int { return oneIf(a.Reserve) - oneIf(b.Reserve) })
				if at := team.SquadIndex(player); at >= 0 {
					adopted = append(adopted, e.Entry(team.ID).Squad[at].ID)
				}
			}
			tie.Rubbers[i].Players[side] = adopted
		}
	}
}

// noteRubbers counts the new rubbers of a fact's matches, and reports whether their numbers are in turn.
func (e *Event) noteRubbers(matches []event.Match, version int) bool {
	for i := range matches {
		for _, rubber := range matches[i].Rubbers {
			if rubber.Number == len(e.revisions)+1 {
				e.revisions = append(e.revisions, Revision{Result: version, Slot: version})
			}
			if rubber.Number < 1 || rubber.Number > len(e.revisions) || e.Match(rubber.Number) != nil {
				return false
			}
			if tie := e.Revision(matches[i].Number); tie.Replaced == version {
				e.revisions[rubber.Number-1] = Revision{Result: version, Slot: version, Replaced: version}
			}
		}
	}
	return true
}

func (e *Event) validRubbers(tie *event.Match) bool {
	if len(tie.Rubbers) == 0 {
		return true
	}
	return e.IsOfTeams() && len(tie.Rubbers) == len(e.Rules.Book.Tie.Rubbers) && !tie.IsBye() &&
		e.canField(tie.Sides[event.Home], tie.LineUp(event.Home)) && e.canField(tie.Sides[event.Away], tie.LineUp(event.Away)) &&
		!slices.ContainsFunc(tie.Rubbers, func(r event.Match) bool { return len(r.Rubbers)+len(r.Notes) > 0 || !validResult(&r.Result, tie) })
}

func validTieFormat(format *rulebook.TieFormat) bool {
	if format == nil {
		return true
	}
	isOdd := func(r rulebook.Rubber) bool {
		return len(r.Positions[event.Home]) > 2 || len(r.Positions[event.Away]) > 2
	}
	points := []event.Points{format.Points.Win, format.Points.Draw, format.Points.Loss, format.PerGamePoint}
	return len(format.Rubbers) <= rulebook.MaxRubbers && !slices.ContainsFunc(format.Rubbers, isOdd) &&
		slices.Min(points) >= 0 && slices.Max(points) <= maxPoints
}

func rubbersOf(rules *Rules) []rulebook.Rubber {
	if rules.Book.Tie == nil {
		return nil
	}
	return rules.Book.Tie.Rubbers
}

// dropRubbers takes the rubbers from every tie, before the format gets others.
func (d *decision) dropRubbers(e *Event) error {
	fact := matchesSet{Event: e.ID}
	for _, m := range e.AllMatches() {
		lineUps := e.givenLineUps(&m)
		if isEntered(&m) || lineUps[event.Home] != nil || lineUps[event.Away] != nil {
			return fault.New("tie.format_in_use", "match", e.Label(&m)).At(field("tie"))
		}
		if !m.IsBye() {
			m.Rubbers, m.Result = nil, event.Result{}
			fact.Matches = append(fact.Matches, m)
		}
	}
	if len(fact.Matches) > 0 {
		d.emit(fact)
	}
	return nil
}

// supplyRubbers gives rubbers to the open ties that have none.
func (d *decision) supplyRubbers(id EventID) {
	e := d.Event(id)
	if !e.IsOfTeams() {
		return
	}
	fact, next := matchesSet{Event: id}, len(e.revisions)+1
	for _, m := range e.AllMatches() {
		if m.IsOpen() && len(m.Rubbers) == 0 && len(e.Rules.Book.Tie.Rubbers) > 0 {
			next = e.giveRubbers(&m, next)
			fact.Matches = append(fact.Matches, m)
		}
	}
	if len(fact.Matches) > 0 {
		d.emit(fact)
	}
}

// rereadTie reads the rubbers of a tie under the event's new rules.
func (d *decision) rereadTie(was *Event, tie *event.Match) error {
	for i, rubber := range tie.Rubbers {
		text := was.Notation(tie).Write(rubber.Result)
		result, err := d.Event(was.ID).Notation(tie).Read(text, false)
		if err != nil {
			return fault.New("tournament.result_does_not_fit", "match", was.rubberLabel(tie.Sides, rubber.Name), "result", text).At(field("rules"))
		}
		d.setRubber(was.ID, tie.Number, i, result)
	}
	d.settleTie(was.ID, tie.Number, tie.Result.Decider)
	return nil
}

// keepsRubbers reports whether each rubber that was played in a tie still has its result.
func keepsRubbers(old, now *event.Match) bool {
	for i, rubber := range old.Rubbers {
		if isEnteredResult(&rubber.Result) && (i >= len(now.Rubbers) || !reflect.DeepEqual(rubber.Result, now.Rubbers[i].Result)) {
			return false
		}
	}
	return true
}
