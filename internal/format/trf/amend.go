package trf

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// Amend returns the text of a file with one more round of its event, and all else
// as it was: unknown records, line ends, and any encoding that extends ASCII.
// Byes for later rounds move from the players' columns to 240 records.
// The points and the bans that the round was paired under are stated if the text
// lacks them. It reports false if the text does not have the event's players.
func Amend(text string, report *Report, round int) (string, bool) {
	l, err := layOut(report)
	if err != nil {
		return "", false
	}
	lineEnd := regexp.MustCompile(`\r\n|\r|\n`)
	end := lineEnd.FindString(text + "\n")
	body := strings.TrimPrefix(text, "\ufeff")
	amend := l.amendPlayers
	if l.book != nil && l.book.Tie != nil {
		amend = l.amendTeams
	}
	lines, ok := amend(lineEnd.Split(strings.TrimRight(body, "\r\n\x1a"), -1), round)
	return strings.TrimSuffix(text, body) + strings.Join(lines, end) + end, ok
}

func (l *layout) amendPlayers(old []string, round int) (lines []string, ok bool) {
	ids, totals := map[int]event.EntryID{}, l.totals()
	for id, number := range l.numbers[1:] {
		ids[number] = event.EntryID(id + 1)
	}
	hasBaku := false
	for _, line := range l.restate(old) {
		switch rec := (record{text: strings.TrimRight(line, " \t")}); rec.field(1, 3) {
		case "001":
			number, _ := strconv.Atoi(rec.field(4, 8))
			if ids[number] == event.Nobody {
				return nil, false
			}
			line = withTurns(rec, round, l.turns[ids[number]][:l.paired], totals[ids[number]])
			delete(ids, number)
		case "XXZ": // it is in the round's columns now, and would otherwise count for the next
			continue
		case "240":
			if granted, _ := strconv.Atoi(rec.field(6, 9)); granted > l.paired { // it is written again below
				continue
			}
		case "192":
			hasBaku = strings.HasSuffix(strings.ToUpper(rec.text), "_BAKU")
		}
		lines = append(lines, line)
	}
	lines = l.withRoundsAndColour(lines, round)
	if !hasBaku && l.Event.Stages[0].Accelerated > 0 {
		lines = append(lines, l.bonusLines()...)
	}
	return append(lines, l.byeLines()...), len(ids) == 0
}

// withRoundsAndColour states the number of rounds and, with round 1, the first colour.
func (l *layout) withRoundsAndColour(lines []string, round int) []string {
	stage := l.Event.Stages[0]
	var hasColour, hasRounds bool
	for i, line := range lines {
		switch rec := (record{text: line}); rec.field(1, 3) {
		case "152", "XXC":
			hasColour = hasColour || !slices.Contains([]string{"", "rank"}, strings.ToLower(rec.rest(4)))
		case "142", "XXR":
			hasRounds = true
			if stage.Rounds > 0 {
				lines[i] = fmt.Sprint(rec.field(1, 3), " ", stage.Rounds)
			}
		}
	}
	if !hasRounds {
		lines = append(lines, roundsLines(l.rounds())...)
	}
	if !hasColour && round == 1 {
		lines = append(lines, colourLines(stage.FirstColour)...)
	}
	return lines
}

// restate gives the lines of a file the report's points, if theirs are others, and
// the bans that they lack.
func (l *layout) restate(lines []string) []string {
	stated := &reader{Report: Report{Event: &event.Event{}}, values: values{}}
	words := func(line string) string { return strings.Join(strings.Fields(line), " ") }
	var others []string
	has := map[string]bool{}
	for _, line := range lines {
		rec := record{text: line}
		if kind := rec.field(1, 3); slices.Contains(valueKinds, kind) {
			stated.readValues(rec, kind, rec.rest(4))
		} else {
			others, has[words(line)] = append(others, line), true
		}
	}
	stated.settleScale()
	if stated.Scale != l.Scale {
		lines = slices.Concat(others, scaleLines(l.Scale))
	}
	for _, s := range l.Event.Constraints.Apart {
		for _, line := range l.separationLines(s) {
			if s.To == 0 && !has[words(line)] {
				lines, has[words(line)] = append(lines, line), true
			}
		}
	}
	return lines
}

// withTurns sets the rounds from one on, and the total, in a player's record, which
// ends with them. Its columns lie further right by as much as its name is wider than its field.
func withTurns(rec record, from int, turns []turn, total event.Points) string {
	rec.text += strings.Repeat(" ", firstRound+roundWidth*len(turns))
	_, aligned := cutName(rec)
	line, shift := []byte(rec.text), len(rec.text)-len(aligned.text)
	for i := from - 1; i < len(turns); i++ {
		if turns[i] != (turn{}) {
			copy(line[firstRound-1+roundWidth*i+shift:], turns[i].String())
		}
	}
	if aligned.field(81, 84) != "" {
		copy(line[80+shift:], fmt.Sprintf("%4.4s", decimal(total)))
	}
	return strings.TrimRight(string(line[:firstRound-3+roundWidth*len(turns)+shift]), " ")
}
