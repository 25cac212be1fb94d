package stages

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
)

// isSeated reports whether a stage takes its entries from places in the one before.
func isSeated(e *event.Event, stage int) bool {
	return stage > 1 && !e.Stages[stage-1].Traits().SettlesTie
}

// A seating is a later stage beside the tables that it is drawn from.
type seating struct {
	*system.Source
	// parts holds the stage's entries. Those in different parts play for different
	// things: the halves of a split, an upper and a lower bracket.
	parts map[event.EntryID]string
}

const mainPart = "main"

func seatingOf(e *event.Event, book *rulebook.Rulebook, stage int) (*seating, bool) {
	if !isSeated(e, stage) {
		return nil, false
	}
	isSplit := e.Stages[stage-1].Traits().CarriesTable
	afterRound := 0
	if isSplit { // a deduction in a later round does not move the line
		afterRound = event.LastRound(e.MatchesOf(e.TableBefore(stage)))
	}
	source, err := system.SourceOf(e, book, stage, afterRound)
	if err != nil {
		return nil, false // whoever asks for that table is told why
	}
	s := &seating{source, map[event.EntryID]string{}}
	for _, m := range e.MatchesOf(stage) {
		part := mainPart
		switch {
		case isSplit:
			part = "half " + m.Group
		case m.Lower() > 0:
			part = "lower " + strconv.Itoa(m.Lower())
		}
		for _, id := range m.Sides {
			if id != event.Nobody && s.parts[id] != mainPart {
				s.parts[id] = part
			}
		}
	}
	return s, true
}

// inOrder returns the rows of a table. Those who are level stand by the places that they hold.
func inOrder(table standings.Table, held map[event.EntryID]int) []standings.Row {
	rows := slices.Clone(table.Rows)
	slices.SortStableFunc(rows, func(a, b standings.Row) int {
		return cmp.Or(a.Rank-b.Rank, cmp.Compare(cmp.Or(held[a.Entry], math.MaxInt), cmp.Or(held[b.Entry], math.MaxInt)))
	})
	return rows
}

// bestGroups returns the groups whose entries in a place are the best so many, if that is settled.
func (s *seating) bestGroups(place, count int) (groups []string, settled bool) {
	rows, err := s.Across(place)
	if err != nil || !s.IsFinished() || len(rows) < count || s.TieAcross(rows, count, system.Among(place)) != nil {
		return nil, false
	}
	for _, row := range rows[:count] {
		groups = append(groups, row.Group)
	}
	return groups, true
}

// Seats returns the places by which a stage's entries came: those on record or, failing
// that, those that they have now. It is nil for a stage that is not drawn from a table.
func Seats(e *event.Event, book *rulebook.Rulebook, stage int) []event.Seat {
	if seats := e.Seats[stage]; seats != nil {
		return seats
	}
	s, ok := seatingOf(e, book, stage)
	if !ok {
		return nil
	}
	var seats []event.Seat
	held := s.placesByEdges(e, stage)
	for _, table := range s.Tables {
		for i, row := range inOrder(table, held) {
			if s.parts[row.Entry] != "" {
				seats = append(seats, event.Seat{Entry: row.Entry, Group: table.Group, Place: i + 1})
			}
		}
	}
	for place := 1; place <= s.LargestGroup() && len(s.Tables) > 1; place++ {
		s.markBest(seats, place)
	}
	return seats
}

// placesByEdges tells how a lot has ordered entries that are level, as far as a bracket shows it.
func (s *seating) placesByEdges(e *event.Event, stage int) map[event.EntryID]int {
	held := map[event.EntryID]int{}
	for id := range s.parts {
		held[id] = math.MaxInt - 1 // before those who are not drawn
	}
	for _, m := range e.MatchesOf(stage) {
		for side, id := range m.Sides {
			if m.Node != nil && m.Node.From[side].Place > 0 && id != event.Nobody {
				held[id] = m.Node.From[side].Place
			}
		}
	}
	return held
}

// markBest marks the seats of a place if only some groups have one in the main part,
// and they are the best.
func (s *seating) markBest(seats []event.Seat, place int) {
	var through []*event.Seat
	for i := range seats {
		if seats[i].Place == place && s.parts[seats[i].Entry] == mainPart {
			through = append(through, &seats[i])
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(s.Tables), func(t standings.Table) bool { return len(t.Rows) < place })
	if len(through) == 0 || len(through) >= len(candidates) {
		return
	}
	groups, _ := s.bestGroups(place, len(through))
	if slices.ContainsFunc(through, func(seat *event.Seat) bool { return !slices.Contains(groups, seat.Group) }) {
		return
	}
	for _, seat := range through {
		seat.Best = true
	}
}

// Takers returns a stage's seats, in their order, as the tables fill them now. One has no
// entry while its group is unfinished, or a tie leaves open who takes it.
func Takers(e *event.Event, book *rulebook.Rulebook, stage int, seats []event.Seat) []event.Seat {
	takers := takersOf(e, book, stage, seats)
	if slices.Equal(takers, seats) {
		return takers
	}
	// One who is out may go home after the draw. That must not cost another the seat
	// of a best second, as it could by making a group smaller.
	stayed := withLosersPresent(e, book, stage, seats)
	if stayed != nil && slices.Equal(takersOf(stayed, book, stage, seats), seats) {
		return slices.Clone(seats)
	}
	return takers
}

// withLosersPresent returns the event as if nobody below the seats of their group had
// withdrawn, or nil if nobody has.
func withLosersPresent(e *event.Event, book *rulebook.Rulebook, stage int, seats []event.Seat) (stayed *event.Event) {
	if !isSeated(e, stage) || !slices.ContainsFunc(e.Entries, func(entry event.Entry) bool { return entry.Withdrawn }) {
		return nil
	}
	source, err := system.WholeSourceOf(e, book, stage, 0)
	if err != nil {
		return nil
	}
	for _, table := range source.Tables {
		for _, row := range slices.Backward(table.Rows) {
			if slices.ContainsFunc(seats, func(seat event.Seat) bool { return seat.Entry == row.Entry }) {
				break
			}
			if !e.Entry(row.Entry).Withdrawn {
				continue
			}
			if stayed == nil {
				stayed = e.Clone()
			}
			stayed.Entry(row.Entry).Withdrawn = false
		}
	}
	return stayed
}

func takersOf(e *event.Event, book *rulebook.Rulebook, stage int, seats []event.Seat) []event.Seat {
	takers := slices.Clone(seats)
	held := map[event.EntryID]int{}
	for i, seat := range seats {
		held[seat.Entry] = seat.Place
		takers[i].Entry = event.Nobody
	}
	s, ok := seatingOf(e, book, stage)
	if !ok {
		return takers
	}
	openPlace := s.chooseBest(takers)
	for _, table := range s.Tables {
		rows := inOrder(table, held)
		parts := make([]string, len(rows)) // to which each place leads
		for i, taker := range takers {
			if taker.Group == table.Group && taker.Place <= len(rows) {
				parts[taker.Place-1] = s.parts[seats[i].Entry]
			}
		}
		for i, taker := range takers {
			canTell := table.Finished && taker.Place <= len(rows) && taker.Place != openPlace
			if taker.Group == table.Group && canTell && !isTiedAcross(rows, parts, taker.Place-1) {
				takers[i].Entry = rows[taker.Place-1].Entry
			}
		}
	}
	return takers
}

// chooseBest moves the seats for the best of a place to the groups that have earned
// them. If that is not settled, it returns the place.
func (s *seating) chooseBest(seats []event.Seat) (openPlace int) {
	best := slices.DeleteFunc(slices.Clone(seats), func(seat event.Seat) bool { return !seat.Best })
	if len(best) == 0 {
		return 0
	}
	place := best[0].Place
	groups, settled := s.bestGroups(place, len(best))
	if !settled {
		return place
	}
	newGroups := slices.DeleteFunc(slices.Clone(groups), func(group string) bool {
		return slices.ContainsFunc(best, func(seat event.Seat) bool { return seat.Group == group })
	})
	for i, seat := range seats {
		if !seat.Best || slices.Contains(groups, seat.Group) || len(newGroups) == 0 {
			continue
		}
		group := newGroups[0]
		newGroups = newGroups[1:]
		// That group may have had a seat in a lower bracket, which the old one takes.
		if other := slices.IndexFunc(seats, func(s event.Seat) bool { return s.Place == place && s.Group == group }); other >= 0 {
			seats[other].Group = seat.Group
		}
		seats[i].Group = group
	}
	return 0
}

// isTiedAcross reports whether a row is level with one whose place leads elsewhere.
func isTiedAcross(rows []standings.Row, parts []string, at int) bool {
	for i, row := range rows {
		if row.Rank == rows[at].Rank && parts[i] != parts[at] {
			return true
		}
	}
	return false
}

// NextSeats returns the seats after a change, given whom the tables sent before it and
// send now. A group's seats move together, once all are settled, so that nobody has two.
func NextSeats(seats, were, takers []event.Seat) []event.Seat {
	isTaker := func(id event.EntryID) bool {
		return slices.ContainsFunc(takers, func(taker event.Seat) bool { return taker.Entry == id })
	}
	reached, open := map[string]bool{}, map[string]bool{}
	for i, taker := range takers {
		for _, group := range []string{seats[i].Group, taker.Group} {
			reached[group] = reached[group] || taker != were[i]
			open[group] = open[group] || taker.Entry == event.Nobody && (!taker.Best || isTaker(seats[i].Entry))
		}
	}
	for _, all := range []bool{false, true} { // a seat that was kept may stand in the way
		next, holders := slices.Clone(seats), map[event.EntryID]bool{}
		for i, taker := range takers {
			isReached := all || reached[seats[i].Group] || reached[taker.Group]
			if isReached && taker.Entry != event.Nobody && !open[seats[i].Group] && !open[taker.Group] {
				next[i] = taker
			}
			holders[next[i].Entry] = true
		}
		if len(holders) == len(seats) {
			return next
		}
	}
	return seats
}

// Substitutions says who takes whose matches in a stage, if the seats go to their takers.
// Entries that only change seats within one group keep their own.
func Substitutions(e *event.Event, stage int, seats, takers []event.Seat) map[event.EntryID]event.EntryID {
	groupOf := map[event.EntryID]string{}
	for _, m := range e.MatchesOf(stage) {
		groupOf[m.Sides[event.Home]], groupOf[m.Sides[event.Away]] = m.Group, m.Group
	}
	isBracket := e.Stages[stage-1].Traits().Bracket
	type group struct {
		name string
		line int // in a bracket each seat stands alone
	}
	holders, comers := map[group][]event.EntryID{}, map[group][]event.EntryID{}
	for i, seat := range seats {
		g := group{name: groupOf[seat.Entry]}
		if isBracket {
			g.line = i
		}
		holders[g] = append(holders[g], seat.Entry)
		comers[g] = append(comers[g], takers[i].Entry)
	}
	substitutes := map[event.EntryID]event.EntryID{}
	for g, old := range holders {
		arriving := without(comers[g], old)
		for i, id := range without(old, comers[g]) {
			if i < len(arriving) {
				substitutes[id] = arriving[i]
			}
		}
	}
	return substitutes
}

func without(ids, others []event.EntryID) []event.EntryID {
	return slices.DeleteFunc(slices.Clone(ids), func(id event.EntryID) bool { return slices.Contains(others, id) })
}
