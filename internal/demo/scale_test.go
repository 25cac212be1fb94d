package demo

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"runtime"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/server"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A federation is a store with 1,000 tournaments, one of them a badminton day of
// 130 pairs whose every match was scored on a pad.
type federation struct {
	source string
	owner  desk.Actor
	day    desk.TournamentID
	others []desk.TournamentID
	taps   int
}

// BenchmarkAFederation times a server's start and its first answers about a
// tournament that is not in memory, and weighs what it keeps of many.
func BenchmarkAFederation(b *testing.B) {
	b.Run("SQLite", func(b *testing.B) { newFederation(b, pgtest.File(b)).benchmark(b) })
	b.Run("PostgreSQL", func(b *testing.B) { newFederation(b, pgtest.Database(b)).benchmark(b) })
}

func (f *federation) benchmark(b *testing.B) {
	b.Run("ready", func(b *testing.B) {
		for b.Loop() {
			d, _ := f.start(b)
			b.StopTimer()
			need(b, d.Close())
			b.StartTimer()
		}
	})
	for _, page := range []struct{ name, path string }{{"front", ""}, {"event", "/events/2"}, {"courts", "/courts"}, {"match", "/events/2/matches/1"}} {
		f.cold(b, page.name, func(b *testing.B, _ *services.Set, handler http.Handler) {
			get(b, handler, "/t/"+string(f.day)+page.path)
		})
	}
	f.cold(b, "archive", func(b *testing.B, d *services.Set, _ http.Handler) { // which reads every rally
		_, err := backup.Archive(b.Context(), d.Desk, f.owner, f.day)
		need(b, err)
	})
	b.Run("memory", func(b *testing.B) {
		for b.Loop() {
			d, handler := f.start(b)
			reportHeap(b, "MB-at-start")
			get(b, handler, "/t/"+string(f.day))
			reportHeap(b, "MB-with-the-day")
			for _, id := range f.others {
				get(b, handler, "/t/"+string(id))
			}
			reportHeap(b, "MB-after-all")
			runtime.KeepAlive(handler)
			need(b, d.Close())
		}
	})
}

// cold times the first visit to a server that has just started.
func (f *federation) cold(b *testing.B, name string, visit func(*testing.B, *services.Set, http.Handler)) {
	b.Run("cold/"+name, func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			d, handler := f.start(b)
			b.StartTimer()
			visit(b, d, handler)
			b.StopTimer()
			need(b, d.Close())
			b.StartTimer()
		}
		b.ReportMetric(float64(f.taps), "taps")
	})
}

func reportHeap(b *testing.B, unit string) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.HeapAlloc)/1e6, unit)
}

// start does what serve does, up to its first page.
func (f *federation) start(b *testing.B) (*services.Set, http.Handler) {
	d, err := services.Open(b.Context(), f.source, func() time.Time { return now })
	need(b, err)
	_, err = d.Accounts.Start(b.Context())
	need(b, err)
	need(b, jobs.CallReady(b.Context(), d.Desk))
	handler := server.New(d, slog.New(slog.DiscardHandler))
	get(b, handler, "/")
	return d, handler
}

func get(b *testing.B, handler http.Handler, path string) {
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
	if answer.Code != http.StatusOK {
		b.Fatalf("%s: %d", path, answer.Code)
	}
}

func newFederation(b *testing.B, source string) *federation {
	f, clock := &federation{source: source}, now.Add(-24*time.Hour)
	d, err := services.Open(b.Context(), source, func() time.Time { return clock })
	need(b, err)
	defer d.Close()
	owner, _, err := d.Accounts.StartDemo(b.Context())
	need(b, err)
	f.owner = owner
	others := []*Sample{league(now), chess(now)}
	for i := range 999 {
		id, err := others[i%2].Create(b.Context(), d.Desk, owner)
		need(b, err)
		f.others = append(f.others, id)
	}

	s, entered := newSample("Open", event.Details{}), 0
	for _, pairs := range []int{16, 32, 32, 26, 24} {
		id := s.addEvent(fmt.Sprint("Class ", len(s.Events)+1), "rules = bwf-21", pairsFrom(entered, pairs))
		s.do(tournament.Draw{Event: id, Plan: system.Plan{System: "groups", Options: system.Options{"group-size": 4}}})
		entered += 2 * pairs
	}
	s.do(tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2", "3", "4", "5", "6"}}})
	f.day, err = s.Create(b.Context(), d.Desk, owner)
	need(b, err)
	f.scoreAll(b, d, owner, &clock)

	v, err := d.Tournament(b.Context(), owner, f.day)
	need(b, err)
	s.Tournament, s.rest = v.Tournament, nil
	for _, e := range v.Events {
		s.drawKnockout(e.ID)
	}
	need(b, s.err)
	_, err = d.Do(b.Context(), owner, f.day, s.rest...)
	need(b, err)
	f.scoreAll(b, d, owner, &clock)
	return f
}

// scoreAll has the courts take turns until none is offered a match.
func (f *federation) scoreAll(b *testing.B, d *services.Set, owner desk.Actor, clock *time.Time) {
	links, err := d.Scoring.CourtLinks(b.Context(), owner, f.day)
	need(b, err)
	for urn, turn, idle := lot.New(1), 0, 0; idle < len(links); turn++ {
		secret := links[turn%len(links)].Secret
		*clock = clock.Add(4 * time.Minute)
		pad, err := d.Scoring.Pad(b.Context(), secret)
		need(b, err)
		idle++
		if pad.Offer == nil {
			continue
		}
		batch := scoring.Batch{Sheet: fmt.Sprintf("sheet-%010d", f.taps), Fixture: *pad.Offer, Taps: play(urn, *pad.Offer, scoring.MaxTaps, *clock)}
		sheet, err := d.Scoring.Score(b.Context(), secret, batch)
		need(b, err)
		if sheet.State != scoring.Recorded {
			b.Fatalf("a sheet is %s", sheet.State)
		}
		idle, f.taps = 0, f.taps+len(batch.Taps)
	}
}

func need(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
