package demo

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

var now = time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)

func TestASecondStartAddsNothing(t *testing.T) {
	d, err := services.Open(t.Context(), filepath.Join(t.TempDir(), "desk.db"), func() time.Time { return now })
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	for range 2 {
		owner, _, _ := d.Accounts.StartDemo(t.Context())
		if err := Add(t.Context(), d, owner, now); err != nil {
			t.Fatal(err)
		}
		if published, _ := d.Published(t.Context(), desk.Actor{}, "", 0); len(published.Items) != 3 {
			t.Fatalf("published: %v", published.Items)
		}
	}
}

func TestEverySampleIsInMidPlay(t *testing.T) {
	day := Badminton(now, 16, 12, 5, 12)
	for _, s := range []*Sample{day, chess(now), league(now)} {
		for _, e := range s.Events {
			has := func(test func(*event.Match) bool) bool {
				return slices.ContainsFunc(e.MatchesOf(len(e.Stages)), func(m event.Match) bool { return !m.IsBye() && test(&m) })
			}
			if !has((*event.Match).IsOpen) || !has(func(m *event.Match) bool { return m.Result.IsFinal() }) {
				t.Errorf("%s is not in mid-play", e.Name)
			}
			if has(func(m *event.Match) bool { return !m.Time.Known || s == day && m.Court == "" }) {
				t.Errorf("%s has a match with no slot", e.Name)
			}
			if outcome, err := stages.Rank(e.Event, &e.Rules.Book, standings.Options{}); err != nil || len(outcome.Warnings) > 0 {
				t.Errorf("%s: %v, %v", e.Name, err, outcome)
			}
		}
	}
	if stages := day.Events[0].Stages; len(stages) != 2 {
		t.Errorf("the first class has the stages %v", stages)
	}
	if split, err := league(now).Preview(tournament.Draw{Event: 1, Plan: system.Plan{System: "split"}}); err != nil || split.Waiting == nil {
		t.Errorf("the league has no projected split: %v", err)
	}
}

func TestTheCourtsAreInPlayAtAnyHour(t *testing.T) {
	for _, now := range []time.Time{now.Add(-530 * time.Minute), now, now.Add(890 * time.Minute)} {
		ctx := t.Context()
		d, err := services.Open(ctx, filepath.Join(t.TempDir(), "desk.db"), func() time.Time { return now })
		if err != nil {
			t.Fatal(err)
		}
		defer d.Close()
		owner, _, _ := d.Accounts.StartDemo(ctx)
		id, _ := Badminton(now, 16, 12, 5, 12).Create(ctx, d.Desk, owner)
		if err := Umpire(ctx, d, owner, id, now); err != nil {
			t.Fatal(err)
		}
		courts, _ := d.Scoring.Courts(ctx, desk.Actor{}, id)
		states := map[scoring.State]int{}
		for _, sheet := range courts.Sheets {
			states[sheet.State]++
		}
		links, _ := d.Scoring.CourtLinks(ctx, owner, id)
		if pad, _ := d.Scoring.Pad(ctx, links[5].Secret); states[scoring.BeingScored] != 4 || states[scoring.Recorded] != 2 || pad.Offer == nil {
			t.Errorf("at %v the courts have %v, and the last is offered %v", now, states, pad.Offer)
		}
	}
}
