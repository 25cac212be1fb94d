package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

const (
	settling = time.Second      // between the last to connect and the first rally
	patience = 10 * time.Second // for the last rallies to arrive
)

// An outcome is what one server achieved.
type outcome struct {
	delays    []time.Duration // sorted; one for each rally and each spectator who follows its court
	stale     int             // spectators who did not end on the true score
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
	answer, err := client.Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	if answer.StatusCode != http.StatusOK {
		return fmt.Errorf("a tap was refused: %s", body)
	}
	return err
}

// play starts every court's match, then scores so many rallies on each. The
// courts are out of step by lot, and the same for every server.
func play(ctx context.Context, s *server, rallies int) ([]*umpire, error) {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: courts}}
	defer client.CloseIdleConnections()
	umpires := make([]*umpire, courts)
	for court := range umpires {
		sheet, _ := scoresheet.Open(badminton.BWF21(), true)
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

	var seen atomic.Int64
	var door errgroup.Group
	door.SetLimit(32)
	crowd := make([]*spectator, spectators)
	for n := range crowd {
		door.Go(func() (err error) {
			if crowd[n], err = connect(ctx, s, followed(n)); err == nil {
				watching.Go(func() { crowd[n].watch(&seen) })
			}
			return err
		})
	}
	if err := door.Wait(); err != nil {
		return o, err
	}
	rallies := int(length / pace)
	umpires, err := play(ctx, s, rallies)
	if err != nil {
		return o, err
	}
	due := int64(spectators+(spectators+4)/5*(courts-1)) * int64(1+rallies) // each fifth follows every court
	for last := time.Now().Add(patience); seen.Load() < due && time.Now().Before(last) && ctx.Err() == nil; {
		time.Sleep(20 * time.Millisecond)
	}
	end := time.Since(epoch)
	megabytes, err := s.megabytes()
	leave()
	watching.Wait()
	o = tally(crowd, umpires, end)
	o.megabytes = megabytes
	return o, err
}

// tally holds what the crowd saw against what was tapped. A rally that never
// arrived counts as arriving at the end.
func tally(crowd []*spectator, umpires []*umpire, end time.Duration) (o outcome) {
	for _, s := range crowd {
		isStale := false
		for _, u := range umpires {
			if !s.follows(u.court) {
				continue
			}
			isStale = isStale || !s.endedOn(u.court, scoreOf(u.sheet))
			o.eventSize = max(o.eventSize, len(s.last[u.court]))
			for i := 1; i < len(u.tapped); i++ { // the first is the start
				arrived := end
				if i < len(s.arrived[u.court]) {
					arrived = s.arrived[u.court][i]
				}
				o.delays = append(o.delays, arrived-u.tapped[i])
			}
		}
		if isStale {
			o.stale++
		}
	}
	slices.Sort(o.delays)
	return o
}
