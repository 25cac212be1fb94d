package main

import (
	"context"
	"errors"
	"net/http"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

const (
	settling = time.Second      // between the last to connect and the first rally
	patience = 40 * time.Second // for the last rallies and refreshes to arrive
)

// An outcome is what one server achieved.
type outcome struct {
	delays    []time.Duration // sorted; one for each rally and each spectator who follows its court
	stale     int             // spectators who did not end on the true scores and the latest page
	followed  []int           // by each spectator
	eventSize int
	megabytes int
	cpu       time.Duration
}

// millis returns a percentile of the delays, by nearest rank.
func (o outcome) millis(percent int) float64 {
	return float64(o.delays[(len(o.delays)*percent+99)/100-1].Round(100*time.Microsecond).Microseconds()) / 1000
}

// An umpire scores one court.
type umpire struct {
	court  int
	sheet  scoresheet.Sheet
	tapped []time.Duration // since the epoch
}

// tap counts from when it was due, so a slow answer to the tap before it is
// part of its delay.
func (u *umpire) tap(ctx context.Context, s *server, client *http.Client, action badminton.Action, due time.Time) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(time.Until(due)):
	}
	tap := scoresheet.Tap{Action: action, At: due}
	sheet, err := u.sheet.Apply(tap)
	if err != nil {
		return err
	}
	u.sheet, u.tapped = sheet, append(u.tapped, due.Sub(epoch))
	request, err := s.tap(u.court, tap, sheet)
	if err != nil {
		return err
	}
	_, err = send(client, request)
	return err
}

// play starts every court's match, then scores so many rallies on each. The
// courts are out of step by lot, and the same for every server.
func play(ctx context.Context, s *server, rallies int) ([]*umpire, error) {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: courts}}
	defer client.CloseIdleConnections()
	umpires := make([]*umpire, courts)
	for court := range umpires {
		sheet, _ := scoresheet.Rules{Format: badminton.BWF21()}.Blank(true)
		umpires[court] = &umpire{court: court, sheet: sheet}
		if err := umpires[court].tap(ctx, s, client, badminton.Action{Kind: scoresheet.Start}, time.Now()); err != nil {
			return nil, err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	begin, urn := time.Now().Add(settling), lot.New(1)
	for _, u := range umpires {
		first := begin.Add(time.Duration(urn.Draw(int(pace/time.Millisecond))) * time.Millisecond)
		group.Go(func() (err error) {
			for i := 0; i < rallies && err == nil; i++ {
				err = u.tap(ctx, s, client, badminton.Action{Kind: badminton.Rally, Side: badminton.Side(i % 2)}, first.Add(time.Duration(i)*pace))
			}
			return err
		})
	}
	if s.clerk != nil {
		group.Go(func() error { return s.clerk.work(ctx, time.Duration(rallies)*pace) })
	}
	return umpires, group.Wait()
}

// measure fills the hall, plays, and stops the server.
func measure(ctx context.Context, s *server, spectators int, length time.Duration) (o outcome, err error) {
	ctx, leave := context.WithCancel(ctx)
	var watching sync.WaitGroup
	defer func() {
		leave()
		var stopped error
		o.cpu, stopped = s.stop()
		err = errors.Join(err, stopped)
	}()

	var door errgroup.Group
	door.SetLimit(32)
	crowd := make([]spectator, spectators)
	for n := range crowd {
		door.Go(func() (err error) {
			crowd[n], err = s.admit(ctx, n)
			if err == nil {
				watching.Go(func() { crowd[n].watch(ctx) })
			}
			return err
		})
	}
	if err := door.Wait(); err != nil {
		return o, err
	}

	// The crowd shares one heap, whose collection would count as the server's delay.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(1000))

	var t truth
	t.umpires, err = play(ctx, s, int(length/pace))
	if err != nil {
		return o, err
	}
	if s.clerk != nil {
		t.version = s.clerk.version
	}
	stale := awaitTruth(ctx, crowd, t)
	end := time.Since(epoch)
	megabytes, err := s.megabytes()
	leave()
	watching.Wait()
	o = tally(crowd, t.umpires, end)
	o.megabytes = megabytes
	o.stale = stale
	return o, err
}

// awaitTruth returns how many spectators are not current in the end.
func awaitTruth(ctx context.Context, crowd []spectator, t truth) int {
	stale := slices.Clone(crowd)
	last := time.Now().Add(patience)
	for len(stale) > 0 && time.Now().Before(last) && ctx.Err() == nil {
		time.Sleep(settling) // first, since checking would delay the last rallies
		stale = slices.DeleteFunc(stale, func(s spectator) bool { return s.isCurrent(t) })
	}
	return len(stale)
}

// tally holds what the crowd saw against what was tapped. A rally that never
// arrived counts as arriving at the end.
func tally(crowd []spectator, umpires []*umpire, end time.Duration) (o outcome) {
	for _, s := range crowd {
		seen := s.taps()
		o.followed = append(o.followed, seen.court)
		o.eventSize = max(o.eventSize, seen.eventSize)
		for _, u := range umpires {
			if !seen.follows(u.court) {
				continue
			}
			for i := 1; i < len(u.tapped); i++ { // the first is the start
				arrived := end
				if i < len(seen.times[u.court]) {
					arrived = seen.times[u.court][i]
				}
				o.delays = append(o.delays, arrived-u.tapped[i])
			}
		}
	}
	slices.Sort(o.delays)
	return o
}
