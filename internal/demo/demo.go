// Package demo makes sample tournaments in mid-play, by the commands that an
// organiser would give. Their results are drawn by lot, from a fixed seed.
package demo

import (
	"cmp"
	"context"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/tournament"
)

// Add gives an account the three samples, unless it has a tournament already.
func Add(ctx context.Context, d *services.Set, owner desk.Actor, now time.Time) error {
	return d.Store.Alone(ctx, func() error { return add(ctx, d, owner, now) })
}

func add(ctx context.Context, d *services.Set, owner desk.Actor, now time.Time) error {
	own, err := d.Own(ctx, owner, "", 1)
	if err != nil || len(own.Items) > 0 {
		return err
	}
	for _, s := range []*Sample{league(now), chess(now)} {
		if _, err := s.Create(ctx, d.Desk, owner); err != nil {
			return err
		}
	}
	id, err := Badminton(now, 16, 12, 5, 12).Create(ctx, d.Desk, owner)
	if err != nil {
		return err
	}
	return Umpire(ctx, d, owner, id, now)
}

// A Sample is the commands of a tournament. Each is tried as it is added, since
// the next depends on what it made.
type Sample struct {
	*tournament.Tournament // as it stands so far
	first                  tournament.Describe
	rest                   []tournament.Command
	urn                    *lot.Urn
	now                    time.Time // only the hall asks
	err                    error     // the first; it is a bug, which the tests would find
}

func newSample(name string, details event.Details) *Sample {
	s := &Sample{Tournament: new(tournament.Tournament), first: tournament.Describe{Name: name, Details: details}, urn: lot.New(1)}
	s.do(s.first)
	s.rest = nil
	s.do(tournament.Publish{Published: true})
	return s
}

// Create puts the sample on a desk, whole or not at all.
func (s *Sample) Create(ctx context.Context, d *desk.Desk, owner desk.Actor) (desk.TournamentID, error) {
	if s.err != nil {
		return "", s.err
	}
	done, err := d.Create(ctx, owner, s.first, s.rest...)
	return done.Tournament, err
}

func (s *Sample) do(command tournament.Command) {
	decision, err := s.DecideAt(command, s.now)
	s.err = cmp.Or(s.err, err)
	if err == nil {
		s.Tournament, s.rest = decision.After, append(s.rest, command)
	}
}

func (s *Sample) addEvent(name, settings string, entries []event.Entry) tournament.EventID {
	rules, err := desk.ReadRules(settings)
	s.err = cmp.Or(s.err, err)
	s.do(tournament.AddEvent{Name: name, Rules: rules})
	id := s.Events[len(s.Events)-1].ID
	s.do(tournament.Enter{Event: id, Entries: entries})
	return id
}

// playRounds dates an event's rounds so many days apart, with the first that is
// not played falling today, and enters the results of those before it.
func (s *Sample) playRounds(id tournament.EventID, played, daysApart int, now time.Time, at event.Clock, result func(*event.Match) string) {
	var schedule tournament.Schedule
	rounds := make([][]tournament.NewResult, played)
	for _, m := range s.Event(id).Matches {
		schedule.Slots = append(schedule.Slots, tournament.Slot{Event: id, Match: m.Number, Date: day(now, (m.Round-played-1)*daysApart), Time: at})
		if m.Round <= played {
			rounds[m.Round-1] = append(rounds[m.Round-1], tournament.NewResult{Match: m.Number, Text: result(&m)})
		}
	}
	s.do(schedule)
	for _, results := range rounds {
		s.do(tournament.SetResults{Event: id, Results: results})
	}
}

// day is the date so many days from now.
func day(now time.Time, days int) event.Date {
	year, month, day := now.AddDate(0, 0, days).Date()
	return event.Date{Year: year, Month: int(month), Day: day}
}

func clock(hour int) event.Clock { return event.Clock{Minutes: hour * 60, Known: true} }
