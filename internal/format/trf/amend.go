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
// It reports false if the text does not have the event's players.
func Amend(text string, report *Report, round int) (string, bool) {
	e := report.Event
	numbers := startNumbers(e)
	turns, _, err := layOut(e, numbers)
	if err != nil {
		return "", false
	}
	ids, totals := map[int]event.EntryID{}, report.totals()
	for id, number := range numbers[1:] {
		ids[number] = event.EntryID(id + 1)
	}
	var out strings.Builder
	var hasColour, hasRounds bool
	lineEnd := regexp.MustCompile(`\r\n|\r|\n`)
	end := lineEnd.FindString(text + "\n")
	if rest, ok := strings.CutPrefix(text, "\ufeff"); ok {
		text = rest
		out.WriteString("\ufeff")
	}
	for _, line := range lineEnd.Split(strings.TrimRight(text, "\r\n\x1a"), -1) {
		switch rec := (record{text: strings.TrimRight(line, " \t")}); rec.field(1, 3) {
		case "001":
			number, _ := strconv.Atoi(rec.field(4, 8))
			if ids[number] == event.Nobody {
				return "", false
			}
			line = withTurn(rec, round, turns[ids[number]][round-1], totals[ids[number]])
			delete(ids, number)
		case "XXZ": // it is in the round's columns now, and would otherwise count for the next
			continue
		case "152", "XXC":
			hasColour = hasColour || !slices.Contains([]string{"", "rank"}, strings.ToLower(rec.rest(4)))
		case "142", "XXR":
			if hasRounds = true; e.Stages[0].Rounds > 0 {
				line = fmt.Sprint(rec.field(1, 3), " ", e.Stages[0].Rounds)
			}
		}
		out.WriteString(line + end)
	}
	if rounds := report.rounds(); !hasRounds && rounds > 0 {
		fmt.Fprint(&out, "XXR ", rounds, end)
	}
	if colour := e.Stages[0].FirstColour; !hasColour && round == 1 {
		out.WriteString("XXC " + string(colour) + "1" + end)
	}
	return out.String(), len(ids) == 0
}

// withTurn sets a round and the total in a player's record, whose columns lie
// further right by as much as its name is wider than its field.
func withTurn(rec record, round int, t turn, total event.Points) string {
	at := firstRound - 1 + roundWidth*(round-1)
	rec.text += strings.Repeat(" ", at+roundWidth)
	_, aligned := cutName(rec)
	line, shift := []byte(rec.text), len(rec.text)-len(aligned.text)
	copy(line[at+shift:], t.String())
	if aligned.field(81, 84) != "" {
		copy(line[80+shift:], fmt.Sprintf("%4.4s", decimal(total)))
	}
	return strings.TrimRight(string(line), " ")
}
