package trf

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

const maxTeams = 999

// A teamLayout is an event of teams as a TRF has it: as games between players,
// and records that group them.
type teamLayout struct {
	*layout
	players *event.Event
	ids     map[event.PersonID]event.EntryID // in players
}

// teamLines returns all records of an event of teams.
func teamLines(report *Report) ([]string, error) {
	teams, err := layOut(report)
	if err != nil {
		return nil, err
	}
	t := &teamLayout{layout: teams, ids: map[event.PersonID]event.EntryID{}}
	t.enterPlayers()
	if slices.Max(t.numbers) > maxTeams || len(t.players.Entries) > maxPlayers {
		return nil, fault.New("trf.too_many_teams", "teams", maxTeams, "players", maxPlayers)
	}
	for i := range t.Event.Matches {
		if err := t.addGames(&t.Event.Matches[i]); err != nil {
			return nil, err
		}
	}
	scale := t.book.Tie.Points
	scale.Bye = scale.Win
	players, err := layOut(&Report{Event: t.players, Scale: scale})
	if err != nil {
		return nil, err
	}
	players.days = t.days
	ofPlayers := func(line string) bool { return slices.Contains([]string{"092", "192", "202"}, line[:3]) }
	ofEngines := func(line string) bool { return strings.HasPrefix(line, "XX") }
	return slices.Concat(
		slices.DeleteFunc(players.headLines(), ofPlayers), players.playerLines(),
		slices.DeleteFunc(slices.Concat(roundsLines(t.rounds()), t.directionLines()), ofEngines),
		t.ruleLines(), t.squadLines(players.numbers), t.teamByeLines(), t.tieLines(players.numbers), t.adjustmentLines(),
	), nil
}

func (t *teamLayout) enterPlayers() {
	e := t.Event
	t.players = &event.Event{Name: e.Name, Details: e.Details, Stages: make([]event.Stage, 1)}
	for _, id := range t.order {
		for _, m := range e.Entry(id).Squad {
			player := event.Entry{Name: m.Name, People: []event.Person{m.Person}, Number: m.Number, Rating: m.Rating, Federation: m.Federation}
			t.ids[m.ID] = t.players.Enter(player)
		}
	}
}

// seated returns the players of a board, home first.
func (t *teamLayout) seated(board *event.Match) (ids [2]event.EntryID) {
	for side, players := range board.Players {
		if len(players) == 1 {
			ids[side] = t.ids[players[0]]
		}
	}
	return ids
}

// isForfeited reports whether a tie is one that a 330 record says all of.
func isForfeited(tie *event.Match) bool {
	differs := func(board event.Match) bool { return board.Result.Outcomes != tie.Result.Outcomes }
	return (tie.Result.Kind == event.Forfeit || tie.Result.Kind == event.Withdrawal) && !slices.ContainsFunc(tie.Rubbers, differs)
}

// addGames adds a tie's boards. Every point needs a player to have won it.
func (t *teamLayout) addGames(tie *event.Match) error {
	lacksPlayers := fault.New("trf.needs_players")
	if tie.IsBye() || !tie.HasBegun() && !tie.Result.IsFinal() {
		return nil
	}
	if !tie.HasBegun() && !isForfeited(tie) {
		return lacksPlayers.At(tie.Place)
	}
	for i := range tie.Rubbers {
		board := &tie.Rubbers[i]
		ids, first := t.seated(board), event.Home
		winner, hasWinner := board.Result.Winner()
		isUnplayed := board.Result.Kind == event.Forfeit || board.Result.Kind == event.Withdrawal
		switch {
		case !slices.Contains(ids[:], event.Nobody):
			if board.Reversed {
				first = event.Away
			}
		case isUnplayed && hasWinner && ids[winner] != event.Nobody:
			first = winner
		case isUnplayed && !hasWinner, isForfeited(tie):
			continue
		default:
			return lacksPlayers.At(cmp.Or(board.Place, tie.Place))
		}
		t.players.Matches = append(t.players.Matches, event.Match{
			Stage: 1, Round: t.before[tie.Stage] + tie.Round, Sides: [2]event.EntryID{ids[first], ids[first.Other()]},
			Result: board.Result.From(first), NoColours: tie.NoColours,
		})
	}
	return nil
}

func (t *teamLayout) ruleLines() []string {
	book, colours := t.book, ""
	for _, board := range book.Tie.Rubbers {
		colours += map[bool]string{false: "W", true: "B"}[board.Reversed]
	}
	codes := string(book.Primary()) + "TS"
	if t.tieBreaks != "" && t.tieBreaks != noTieBreaks {
		codes += "," + strings.ReplaceAll(t.tieBreaks, "MPVGP", string(rulebook.SecondaryScore))
	}
	lines := []string{
		fmt.Sprint("082 ", len(t.Event.Entries)), "212 " + codes, "352 " + colours,
		fmt.Sprintf("362 TW%4s   TD%4s   TL%4s", decimal(book.Points.Win), decimal(book.Points.Draw), decimal(book.Points.Loss)),
	}
	stages := t.Event.Stages
	switch {
	case len(stages) != 1 || !stages[0].IsStated():
	case stages[0].Traits().PairsRounds:
		lines = append(lines, fmt.Sprintf("192 FIDE_TEAM_TYPEA_%s_%s", book.Primary(), book.BySecondary().Primary()))
	case stages[0].Traits().AllPlayAll:
		lines = append(lines, "192 CUSTOM_TEAM_ROUNDROBIN")
	case stages[0].Traits().Bracket:
		lines = append(lines, "192 CUSTOM_TEAM_KNOCKOUT")
	}
	return lines
}

// totalsBy returns each team's points in a rulebook's primary score, by id.
func (t *teamLayout) totalsBy(book *rulebook.Rulebook) []event.Points {
	totals := make([]event.Points, len(t.numbers))
	for _, m := range soFar(t.Event).Matches {
		for side, id := range m.Sides {
			if !m.IsBye() || t.Event.Stages[m.Stage-1].Traits().PairsRounds {
				totals[id] += book.PrimaryPoints(&m.Result, event.Side(side))
			}
		}
	}
	for _, a := range t.Event.Adjustments {
		if cmp.Or(a.Of, t.book.Primary()) == book.Primary() {
			totals[a.Entry] += a.Points
		}
	}
	return totals
}

func (t *teamLayout) squadLines(numbers []int) (lines []string) {
	other := t.book.BySecondary()
	totals := map[event.TeamScore][]event.Points{t.book.Primary(): t.totalsBy(t.book), other.Primary(): t.totalsBy(other)}
	for _, id := range t.order {
		team := t.Event.Entry(id)
		line := fmt.Sprintf("310 %3d %-32.32s %5s %6d %6s %6s %3d ", t.numbers[id], event.CleanText(personOf(*team).Name), "", min(team.Rating, 9999),
			decimal(totals[event.MatchPoints][id]), decimal(totals[event.GamePoints][id]), t.Ranks[id])
		for _, m := range team.Squad {
			line += fmt.Sprintf(" %4d", numbers[t.ids[m.ID]])
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}

// teamByeLines returns record 320 and the 240 records. A round robin's free round needs none.
func (t *teamLayout) teamByeLines() (lines []string) {
	if !slices.ContainsFunc(t.Event.Stages, func(s event.Stage) bool { return s.Traits().PairsRounds }) {
		return nil
	}
	bye := event.Result{Kind: event.Bye}
	allocated := fmt.Sprintf("320 %4s %4s", decimal(t.book.Points.Bye), decimal(t.book.Tie.GamePoints(&bye, event.Home)))
	for at := range len(slices.MaxFunc(t.turns, func(a, b []turn) int { return len(a) - len(b) })) {
		byMark := map[byte][]event.EntryID{}
		for _, id := range t.order {
			if at < len(t.turns[id]) && t.turns[id][at].opponent == 0 {
				byMark[t.turns[id][at].mark] = append(byMark[t.turns[id][at].mark], id)
			}
		}
		if at < t.paired {
			allocated += fmt.Sprintf(" %03d", t.numbers[cmp.Or(byMark['U']...)])
		}
		for _, mark := range []byte("FHZ") {
			if ids := byMark[mark]; ids != nil {
				lines = append(lines, fmt.Sprintf("240 %c %03d%s", mark, at+1, t.numberList(ids)))
			}
		}
	}
	return append(lines, allocated)
}

// tieLines returns the 330 records, and a 300 record for each line-up that the
// squad's order does not give. Those of a tie still to be played also say who meets whom.
func (t *teamLayout) tieLines(numbers []int) (lines []string) {
	for i := range t.Event.Matches {
		tie := &t.Event.Matches[i]
		if slices.Contains(tie.Sides[:], event.Nobody) {
			continue
		}
		round, teams := t.before[tie.Stage]+tie.Round, [2]int{t.numbers[tie.Sides[event.Home]], t.numbers[tie.Sides[event.Away]]}
		if isForfeited(tie) {
			signs := []byte{markOf(&tie.Result, event.Home), markOf(&tie.Result, event.Away)}
			lines = append(lines, fmt.Sprintf("330 %s %03d %03d %03d", signs, round, teams[event.Home], teams[event.Away]))
		}
		for side := range teams {
			line, seated := fmt.Sprintf("300 %03d %03d %03d", round, teams[side], teams[1-side]), []event.EntryID(nil)
			for j := range tie.Rubbers {
				id := t.seated(&tie.Rubbers[j])[side]
				line, seated = line+fmt.Sprintf(" %04d", numbers[id]), append(seated, id)
			}
			isUsual := slices.IsSorted(seated) && !slices.Contains(seated, event.Nobody) && tie.HasBegun()
			if !isUsual && (!isForfeited(tie) || cmp.Or(seated...) != event.Nobody) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func (t *teamLayout) adjustmentLines() (lines []string) {
	for _, a := range t.Event.Adjustments {
		points := map[event.TeamScore]event.Points{cmp.Or(a.Of, t.book.Primary()): a.Points}
		lines = append(lines, fmt.Sprintf("299   %5s %5s  %03d %4d", decimal(points[event.MatchPoints]), decimal(points[event.GamePoints]), a.Round, t.numbers[a.Entry]))
	}
	return lines
}
