package cli

import (
	"context"
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/sport"
)

func runScore(input string, args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = Main(append([]string{"score"}, args...), strings.NewReader(input), &out, &errs)
	return out.String(), errs.String(), status
}

func TestPlainDialog(t *testing.T) {
	const want = "0-0 | P1 P2 - P3 P4 | P2\nscorer: 0-1 | P1 P2 - P3 P4 | P3\nscorer: terminate program\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("P4\r\n0\r\n")
	for _, input := range []string{"P4\n0\nP1\n", "P4\n0", "\uFEFFP4\r\n0\r\n", " p4 \n0\n", utf16} {
		for _, lang := range []string{"en", "th"} {
			if got, errs, _ := runScore(input, "--lang", lang); got != want || errs != "" {
				t.Errorf("%s, %q: got %q and %q", lang, input, got, errs)
			}
		}
	}
	got, _, _ := runScore(strings.Repeat("P1\nP3\n", 20) + "P4\nP1\n")
	if !strings.HasSuffix(got, "20-20 | P2 P1 - P3 P4 | P4\nscorer: team 2 wins\n") {
		t.Errorf("the game ends with %q", got[len(got)-60:])
	}
}

func TestEndlessLineIsOneMistake(t *testing.T) {
	got, errs, status := runScore(strings.Repeat("x", 1<<20) + "\nP1\n")
	if status != 0 || !strings.Contains(got, "1-0") || strings.Count(errs, "\n") != 1 || len(errs) > 200 {
		t.Errorf("status %d, %q, %.300q", status, got, errs)
	}
}

func TestUndoToAnyDepth(t *testing.T) {
	const rallies = 45 // three games, and the end of the match
	got, _, _ := runScore(strings.Repeat("P1\n", 15)+strings.Repeat("P3\n", 30)+strings.Repeat("undo\n", rallies),
		"--rules", "bwf-15", "--format", "json")
	lines := strings.Split(strings.TrimSpace(got), "\n")
	if len(lines) != 2*rallies+1 {
		t.Fatalf("got %d states", len(lines))
	}
	for i := range rallies {
		_, forth, _ := strings.Cut(lines[i], ",")
		if _, back, _ := strings.Cut(lines[2*rallies-i], ","); forth != back {
			t.Errorf("state %d was %s, and is %s after undo", i, forth, back)
		}
	}
}

func TestResultCanGoOnASheet(t *testing.T) {
	for input, want := range map[string]string{
		"P1\nP1":        "21-5",
		"P3\nretire P4": "19-6 retired:away",
		"P3\nblack P1":  "19-6 disqualified:home",
		"black P1":      "disqualified:home",
		"retire P1":     "retired:home",
		"walkover P3":   "walkover:away",
	} {
		const scoring = "simple, start 19-5"
		got, _, _ := runScore(input, "--scoring", scoring, "--format", "json")
		format, _ := badminton.ParseFormat(scoring)
		_, err := sport.Notation{Sport: settings.Book("bwf-21").Notation.Sport, Scoring: format}.Read(want, false)
		if err != nil || !strings.HasSuffix(got, `"result":"`+want+"\"}\n") {
			t.Errorf("%q: %v\n%s", input, err, got)
		}
	}
}

func TestTossCanGiveAnyServer(t *testing.T) {
	servers := map[string]bool{}
	for seed := range 16 {
		got, _, _ := runScore("", "--toss", "--seed", strconv.Itoa(seed), "--format", "json")
		var state scoreState
		if err := json.Unmarshal([]byte(got), &state); err != nil || state.Court != "right" {
			t.Fatalf("%s: %v", got, err)
		}
		servers[state.Server] = true
	}
	if len(servers) != 4 {
		t.Errorf("only %v serve", servers)
	}
}

// A program that drives the scorer waits for each state before it sends more.
func TestStatesAreNotHeldBack(t *testing.T) {
	stdin, typing := io.Pipe()
	screen, stdout := io.Pipe()
	defer typing.Close()
	go Main([]string{"score", "--format", "json"}, stdin, stdout, io.Discard)
	states := json.NewDecoder(screen)
	for points := range 3 {
		var state scoreState
		if err := states.Decode(&state); err != nil || state.Score[0] != points {
			t.Fatalf("got %v, %v", state.Score, err)
		}
		if points < 2 {
			_, _ = io.WriteString(typing, "P1\n")
		}
	}
}

func TestInterruptEndsTheInput(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	silent, typing := io.Pipe()
	defer typing.Close()
	interrupt()
	if data, err := io.ReadAll(until(ctx, silent)); len(data) > 0 || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
}

func FuzzScore(f *testing.F) {
	f.Add("Red / Anan", "Red Anan / 0", "red anan\nserve P3 Red\nundo\nretire P4\nred P1\nundo")
	f.Fuzz(func(t *testing.T, home, away, input string) {
		got, _, status := runScore(input, "--calls", "--scoring", "best of 3 to 2, cap 3", "--", home, away)
		if status == badInput || strings.Contains(got, "\x1b") {
			t.Errorf("status %d: %q", status, got)
		}
	})
}

func TestOtherSportsAreScored(t *testing.T) {
	set := strings.Repeat(strings.Repeat("P1\n", 4)+strings.Repeat("P3\n", 4), 6) + "P3\n" + strings.Repeat("P1\n", 7)
	for _, test := range []struct{ rules, input, want string }{
		{"table-tennis", "P1\nP1\n", "P1   2  P1 receives\n  P3   0  P3 serves\n"},
		{"volleyball", strings.Repeat("P3\n", 25), "Set 1 to P3"},
		{"tennis", "P1\nP1\nP3\n", "P1   0  30  P1 serves from the left"},
		{"tennis", set + set, "7-6(1) 7-6(1)"},
	} {
		if got, errs, _ := runScore(test.input, "--rules", test.rules, "--singles"); !strings.Contains(got, test.want) {
			t.Errorf("%s lacks %q in %s%s", test.rules, test.want, got[max(len(got)-300, 0):], errs)
		}
	}
}
