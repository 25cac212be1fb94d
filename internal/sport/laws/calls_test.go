package laws_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/sport/laws"
)

func TestCalls(t *testing.T) {
	umpire := laws.Umpire{Players: [2][]string{{"A", "B"}, {"C", "D"}}, Court: "3"}
	n := strings.Repeat
	const twenty = "Court 3, 20 seconds."
	for _, c := range []struct {
		rules, rallies string
		then           badminton.Kind // by the first player of Away
		want           string
	}{
		{"bwf-21", "", badminton.Serve, "[90] Ready to play. [120] Ladies and gentlemen, on my right, C and D; " +
			"and on my left, A and B. C to serve to A. love all; play."},
		{"bwf-21", "hha", "", "Service over. 1-2."},
		{"bwf-21", "ahh", "", "2-1."},
		{"bwf-21", "ah", badminton.Let, "Let. 1 all."},
		{"bwf-21", "ah", badminton.Ends, ""},
		{"bwf-21", n("h", 11), "", "11-love. Interval. [40] " + twenty + " " + twenty + " [60] 11-love; play."},
		{"1x21, interval rest 10s", n("a", 11), "", "11-love. Interval. Change ends. [10] 11-love; play."},
		{"bwf-21", n("a", 6) + n("h", 20), "", "20 game point 6."},
		{"bwf-21", n("h", 20) + n("a", 19), "", "19-20."},
		{"bwf-21", n("ha", 20) + "a", "", "21-20."},
		{"bwf-21", n("ha", 28) + "a", "", "29 game point 28."},
		{"bwf-21", n("a", 21) + n("ha", 29), "", "Service over. 29 match point all."},
		{"bwf-21, game rest 0s", "h" + n("a", 21), "", "Game. First game won by C and D, 21-1. Second game. love all; play."},
		{"bwf-15", n("h", 15) + n("a", 15), "", "Game. Second game won by C and D, 15-0. One game all. [100] " +
			twenty + " " + twenty + " [120] Final game. love all; play."},
		{"bwf-15", n("h", 15) + n("a", 30), "", "Game. Match won by C and D, 0-15, 15-0, 15-0."},
		{"2x21", n("h", 21) + n("a", 21), "", "Game. One game all. Match drawn."},
		{"simple, start -2-0", "h", "", "minus 1-love."},
		{"simple", "a", badminton.Yellow, "C, warning for misconduct."},
		{"simple", "a", badminton.Red, "C, fault for misconduct. Service over. 1 all."},
		{"simple", n("h", 20), badminton.Red, "C, fault for misconduct. Game. Match won by A and B, 21-0."},
		{"simple", n("h", 21), badminton.Red, "C, fault for misconduct."},
		{"simple", "a", badminton.Black, "C, disqualified for misconduct. Match won by A and B, 0-1."},
		{"simple", "a", badminton.Retire, "C retired. Match won by A and B, 0-1."},
		{"simple", "", badminton.Walkover, "Match won by A and B."},
		{"simple", "a", badminton.Suspend, "Play is suspended."},
		{"simple", "a", badminton.Play, "1-love; play."},
	} {
		format, err := badminton.ParseFormat(c.rules)
		if err != nil {
			t.Fatal(err)
		}
		m, _ := badminton.Doubles(format)
		for _, side := range c.rallies {
			m, _ = m.Apply(badminton.Action{Kind: badminton.Rally, Side: badminton.Side(strings.IndexRune("ha", side))})
		}
		m, _ = m.Apply(badminton.Action{Kind: c.then, Side: badminton.Away})
		if got := spoken(umpire.Calls(m)); got != c.want {
			t.Errorf("%s at %v, %s:\n got %s\nwant %s", c.rules, m.Games(), c.then, got, c.want)
		}
	}
}

func spoken(calls []laws.Call) string {
	var words []string
	for i, call := range calls {
		if call.After > 0 && (i == 0 || call.After != calls[i-1].After) {
			words = append(words, fmt.Sprintf("[%.0f]", call.After.Seconds()))
		}
		words = append(words, locale.English.Word(call.Phrase))
	}
	return strings.Join(words, " ")
}
