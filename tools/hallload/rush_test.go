package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// BenchmarkRush is the end of a round in a Swiss of 1,000 players: 300 strangers ask
// the real server for each address at once, while a clerk enters results. It fails
// unless all are answered. In an address, # stands for the stranger's own number.
func BenchmarkRush(b *testing.B) {
	const (
		standings = "/t/T/events/1/standings"
		explained = "/api/v1/tournaments/T/events/1/standings?explain=true"
		workbook  = "/t/T/events/1/download?format=xlsx"
	)
	binary, err := build(b.Context(), b.TempDir())
	check(b, err)
	for _, rush := range []struct {
		name      string
		addresses []string
	}{
		{"standings", []string{standings}},
		{"explained", []string{explained}},
		{"workbook", []string{workbook}},
		{"all-three", []string{standings, explained, workbook}},
		{"own-place", []string{standings + "?why=#"}},
		{"own-page", []string{"/t/T/people/#"}},
	} {
		b.Run(rush.name, func(b *testing.B) {
			data := filepath.Join(b.TempDir(), "swiss.db")
			id, clerk := prepareSwiss(b, data)
			s, err := serve(b.Context(), binary, data)
			check(b, err)
			clerk.url = fmt.Sprintf("http://%s/api/v1/tournaments/%s", s.address, id)
			var paths []string
			for _, address := range rush.addresses {
				for n := range 300 {
					paths = append(paths, strings.NewReplacer("T", string(id), "#", fmt.Sprint(1+3*n)).Replace(address))
				}
			}
			var results []time.Duration
			for b.Loop() {
				results = append(results, rushAt(b, s, paths, clerk)...)
			}
			megabytes, err := s.megabytes()
			check(b, err)
			_, err = s.stop()
			check(b, err)
			b.ReportMetric(float64(megabytes), "peak-MB")
			b.ReportMetric(float64(slices.Max(results).Milliseconds()), "slowest-result-ms")
		})
	}
}

// rushAt asks for all paths at once, and returns how long each result took meanwhile.
func rushAt(b *testing.B, s *server, paths []string, c *clerk) (results []time.Duration) {
	ctx, leave := context.WithTimeout(b.Context(), 5*time.Minute)
	defer leave()
	var strangers errgroup.Group
	for _, path := range paths {
		strangers.Go(func() error {
			conn, err := dial(ctx, s.address)
			if err != nil {
				return err
			}
			answer, err := conn.get(path, "Accept-Encoding: gzip\r\n")
			if err != nil {
				return err
			}
			defer answer.Body.Close()
			_, err = io.Copy(io.Discard, answer.Body)
			return err
		})
	}
	answered := make(chan error)
	go func() { answered <- strangers.Wait() }()
	for {
		took, err := c.enter(ctx)
		check(b, err)
		results = append(results, took)
		select {
		case err := <-answered:
			check(b, err)
			return results
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// prepareSwiss stores a Swiss of 1,000 players with eight rounds played and the last paired.
func prepareSwiss(b *testing.B, data string) (desk.TournamentID, *clerk) {
	ctx := b.Context()
	d, err := services.Open(ctx, data, time.Now)
	check(b, err)
	defer d.Close()
	owner, _, err := d.Accounts.StartDemo(ctx)
	check(b, err)
	rules, err := desk.ReadRules("rules = chess")
	check(b, err)
	enter := tournament.Enter{Event: 1}
	for n := range 1000 {
		enter.Entries = append(enter.Entries, event.Entry{People: []event.Person{{Name: fmt.Sprint("Sample Player ", n+1)}}, Rating: 2600 - n})
	}
	done, err := d.Create(ctx, owner, tournament.Describe{Name: "Sample Open"}, tournament.AddEvent{Name: "Open", Rules: rules}, enter,
		tournament.Draw{Event: 1, Plan: system.Plan{System: "swiss", Options: system.Options{"rounds": 9}}}, tournament.Publish{Published: true})
	check(b, err)
	open := func() []tournament.MatchID {
		v, err := d.Tournament(ctx, owner, done.Tournament)
		check(b, err)
		return openMatches(v.Tournament)
	}
	urn := lot.New(1)
	for range 8 {
		results := tournament.SetResults{Event: 1}
		for _, id := range open() {
			results.Results = append(results.Results, tournament.NewResult{Match: id.Match, Text: []string{"1-0", "1/2-1/2", "0-1"}[urn.Draw(3)]})
		}
		_, err := d.Do(ctx, owner, done.Tournament, results, tournament.PairRound{Event: 1})
		check(b, err)
	}
	token, err := d.Accounts.AddToken(ctx, owner, "clerk")
	check(b, err)
	return done.Tournament, &clerk{token: token.Secret, result: "1-0", open: open()}
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
