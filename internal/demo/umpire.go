package demo

import (
	"context"
	"fmt"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/services"
)

// Umpire scores on the pads of a [Badminton] day's courts: a
// whole match on each, and part of another on the first four. The last two
// courts are left for a visitor to try.
func Umpire(ctx context.Context, d *services.Set, owner desk.Actor, id desk.TournamentID, now time.Time) error {
	links, err := d.Scoring.CourtLinks(ctx, owner, id)
	if err != nil {
		return err
	}
	const whole = scoring.MaxTaps
	urn := lot.New(1)
	for i, rallies := range []int{whole, whole, whole, whole, whole, whole, 64, 33, 52, 9} {
		secret, until := links[i%len(links)].Secret, now
		if rallies == whole {
			until = now.Add(-time.Duration(30-i) * time.Minute)
		}
		pad, err := d.Scoring.Pad(ctx, secret)
		if err != nil {
			return err
		}
		if pad.Offer == nil {
			continue
		}
		batch := scoring.Batch{Sheet: fmt.Sprintf("sample-scoresheet-%d", i), Fixture: *pad.Offer, Taps: play(urn, *pad.Offer, rallies, until)}
		if _, err := d.Scoring.Score(ctx, secret, batch); err != nil {
			return err
		}
	}
	return nil
}

// play makes up the taps of a match, up to its end or so many rallies, the last
// of them at a given moment.
func play(urn *lot.Urn, f scoring.Fixture, rallies int, until time.Time) (taps []scoresheet.Tap) {
	sheet, _ := f.Blank(f.Doubles) // the desk would refuse whatever fails here
	var clock time.Time
	tap := func(seconds int, kind badminton.Kind, side int) {
		clock = clock.Add(time.Duration(seconds) * time.Second)
		taps = append(taps, scoresheet.Tap{Action: badminton.Action{Kind: kind, Side: badminton.Side(side)}, At: clock})
		sheet, _ = sheet.Apply(taps[len(taps)-1])
	}
	tap(0, scoresheet.Start, 0)
	tap(20, badminton.Serve, urn.Draw(2))
	tap(0, scoresheet.Shuttle, 0)
	tap(100, badminton.Play, 0)
	for ; rallies > 0 && !sheet.Match().Over(); rallies-- {
		if cues := sheet.Match().Cues(); cues.Interval || cues.GameOver {
			tap(50, badminton.Play, 0)
		}
		if urn.Draw(30) == 0 {
			tap(10, scoresheet.Shuttle, 0)
		}
		tap(8+urn.Draw(14), badminton.Rally, urn.Draw(2))
	}
	if sheet.Match().Over() {
		tap(10, scoresheet.Confirm, 0)
	}
	for i := range taps {
		taps[i].At = until.Add(taps[i].At.Sub(clock))
	}
	return taps
}
