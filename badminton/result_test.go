package badminton_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/badminton"
)

func format(t testing.TB, text string) badminton.Format {
	t.Helper()
	f, err := badminton.ParseFormat(text)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func games(t testing.TB, text string) []badminton.Score {
	t.Helper()
	var scores []badminton.Score
	for word := range strings.FieldsSeq(text) {
		var s badminton.Score
		if _, err := fmt.Sscanf(word, "%d-%d", &s[0], &s[1]); err != nil {
			t.Fatal(err)
		}
		scores = append(scores, s)
	}
	return scores
}

func TestCheck(t *testing.T) {
	for _, c := range []struct {
		format, games string
		unfinished    bool
		reason        badminton.Reason
		game, limit   int
	}{
		{format: "bwf-21", games: "21-0 28-30 30-29"},
		{format: "bwf-21", games: "21-20 21-3", reason: badminton.ErrGameShort, game: 1, limit: 22},
		{format: "bwf-21", games: "21-3 24-21", reason: badminton.ErrGameLong, game: 2, limit: 23},
		{format: "bwf-21", games: "30-30", reason: badminton.ErrGameLong, game: 1, limit: 30},
		{format: "bwf-21", games: "31-29", reason: badminton.ErrGameLong, game: 1, limit: 30},
		{format: "bwf-21", games: "21-3 3-21", reason: badminton.ErrMatchShort, game: 2},
		{format: "bwf-21", games: "", reason: badminton.ErrMatchShort},
		{format: "bwf-21", games: "21-3 21-3 21-3", reason: badminton.ErrMatchLong, game: 3},
		{format: "bwf-15", games: "21-20 21-19"},
		{format: "bwf-15", games: "21-18 15-0", reason: badminton.ErrGameLong, game: 1, limit: 20},
		{format: "simple", games: "20-21"},
		{format: "2x21", games: "21-3 3-21"},
		{format: "2x21+11", games: "21-3 3-21 15-14"},
		{format: "5x11, set to 13", games: "11-9 13-10 13-12"},
		{format: "5x11, set to 13", games: "12-10", reason: badminton.ErrGameShort, game: 1, limit: 13},
		{format: "bwf-21, all 3 games", games: "21-3 21-3", reason: badminton.ErrMatchShort, game: 2},
		{format: "1x21, no cap", games: "41-39"},
		{format: "simple, start -3-5", games: "-2-21"},
		{format: "simple, start -3-5", games: "21-4", reason: badminton.ErrBelowStart, game: 1, limit: 5},
		{format: "bwf-21", games: "", unfinished: true},
		{format: "bwf-21", games: "22-20", unfinished: true},
		{format: "bwf-21", games: "22-20 29-29", unfinished: true},
		{format: "bwf-21", games: "6-13 1-0", unfinished: true, reason: badminton.ErrGameShort, game: 1, limit: 21},
		{format: "bwf-21", games: "21-3 21-4", unfinished: true, reason: badminton.ErrComplete, game: 2},
	} {
		check := format(t, c.format).Check
		if c.unfinished {
			check = format(t, c.format).CheckUnfinished
		}
		got := new(badminton.ResultError)
		if err := check(games(t, c.games)); err != nil && !errors.As(err, &got) {
			t.Fatal(err)
		}
		if got.Reason != c.reason || got.Game != c.game || got.Limit != c.limit {
			t.Errorf("%+v: got %+v", c, *got)
		}
	}
}

func TestConcede(t *testing.T) {
	for _, c := range []struct{ format, games, want string }{
		{"bwf-21", "", "0-21 0-21"},
		{"bwf-21", "22-20 15-11", "22-20 15-21 0-21"},
		{"bwf-21", "3-21 20-5", "3-21 20-22"},
		{"bwf-21", "29-28", "29-30 0-21"},
		{"bwf-21", "21-3 21-3", "21-3 21-3"},
		{"2x21", "21-3", "21-3 0-21"},
		{"2x21+11", "21-3", "21-3 0-21 0-11"},
		{"simple, start 5-0", "", "5-21"},
	} {
		before := games(t, c.games)
		got := format(t, c.format).Concede(before, badminton.Home)
		if !slices.Equal(got, games(t, c.want)) || !slices.Equal(before, games(t, c.games)) {
			t.Errorf("%+v: got %v, leaving %v", c, got, before)
		}
	}
}
