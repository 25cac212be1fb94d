package trf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// CheckSquads refuses a round in which a team without players has an opponent, since a
// file holds a match only as the games of its players.
func CheckSquads(e *event.Event, matches []event.Match) error {
	for _, m := range matches {
		for _, id := range m.Sides {
			if !m.IsBye() && len(e.Entry(id).Squad) == 0 {
				return fault.New("trf.no_squad", "name", e.Entry(id).Name).At(e.Entry(id).Place)
			}
		}
	}
	return nil
}

// amendTeams is [Amend] for a team Swiss. No line-up is known yet, so each team's first players take the boards.
func (l *layout) amendTeams(old []string, round int) (lines []string, ok bool) {
	seats, totals := l.seats(round), l.teamTotals()
	for _, line := range old {
		switch rec := (record{text: strings.TrimRight(line, " \t")}); rec.field(1, 3) {
		case "001":
			number, _ := strconv.Atoi(rec.field(4, 8))
			if seat, plays := seats[number]; plays {
				line = l.withSeat(rec, round, seat)
				delete(seats, number)
			}
		case "310":
			line = l.withScores(rec, totals)
		case "240":
			if granted, _ := strconv.Atoi(rec.field(6, 9)); granted >= round { // it is written again below
				continue
			}
		}
		lines = append(lines, line)
	}
	lines = l.restateTeams(l.withRoundsAndColour(lines, round))
	return append(lines, l.grantedByeLines(round)...), len(seats) == 0
}

// seats returns the turns of those who play in a round, by the players' numbers.
func (l *layout) seats(round int) map[int]turn {
	seats := map[int]turn{}
	for _, m := range l.Event.Matches {
		if m.Round != round || m.IsBye() {
			continue
		}
		for side, id := range m.Sides {
			squad, others := l.Event.Entry(id).Squad, l.Event.Entry(m.Sides[1-side]).Squad
			for board, rubber := range l.book.Tie.Rubbers[:min(len(squad), len(l.book.Tie.Rubbers))] {
				seat := turn{mark: '+'} // against an empty board
				if board < len(others) {
					colours := map[bool]string{false: "wb", true: "bw"}[rubber.Reversed]
					seat = turn{opponent: others[board].Number, colour: colours[side]}
				}
				seats[squad[board].Number] = seat
			}
		}
	}
	return seats
}

// withSeat sets one round in a player's record.
func (l *layout) withSeat(rec record, round int, seat turn) string {
	_, aligned := cutName(rec)
	total, _ := event.ParsePoints(aligned.field(81, 84))
	if seat.mark == '+' {
		total += l.book.Tie.Points.ForfeitWin
	}
	return withTurns(rec, round, append(make([]turn, round-1), seat), total)
}

// withScores brings the match points and game points of a 310 record up to date, if it has any.
func (l *layout) withScores(rec record, totals map[event.TeamScore][]event.Points) string {
	_, aligned := cutTeamName(rec, 9, 74)
	number, _ := strconv.Atoi(rec.field(4, 7))
	id := event.EntryID(slices.Index(l.numbers, number))
	if id < 1 || aligned.field(55, 60) == "" || aligned.field(62, 67) == "" || len(aligned.text) < 67 {
		return rec.text
	}
	shift := len(rec.text) - len(aligned.text)
	scores := fmt.Sprintf("%6.6s %6.6s", decimal(totals[event.MatchPoints][id]), decimal(totals[event.GamePoints][id]))
	return rec.text[:54+shift] + scores + rec.text[67+shift:]
}

// restateTeams states the rules that a round was paired under, and the allocated byes.
func (l *layout) restateTeams(lines []string) []string {
	stated := []string{"192 " + teamType(l.book, l.Event.Stages[0]), l.matchPointsLine(), l.allocatedByeLine()}
	for _, line := range stated {
		isOfKind := func(old string) bool { return strings.HasPrefix(old, line[:4]) }
		at := slices.IndexFunc(lines, isOfKind)
		if at < 0 {
			at = len(lines)
		}
		lines = slices.Insert(slices.DeleteFunc(lines, isOfKind), at, line)
	}
	for _, s := range l.Event.Constraints.Apart {
		line := l.separationLines(s)[0]
		if s.To == 0 && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
