package scoresheet

import (
	"testing"
	"time"

	"github.com/drawhall/drawhall/badminton"
)

func TestARestLastsUntilPlayGoesOn(t *testing.T) {
	sheet, _ := Rules{Format: badminton.BWF21()}.Blank(false)
	now := time.Unix(1000, 0)
	for _, step := range []struct {
		kind      badminton.Kind
		times     int
		rest      time.Duration // that is left after the last of them
		suspended bool
	}{
		{badminton.Rally, 10, 0, false},
		{badminton.Rally, 1, time.Minute, false},
		{badminton.Yellow, 1, 59 * time.Second, false},
		{badminton.Play, 1, 0, false},
		{Undo, 1, 57 * time.Second, false},
		{badminton.Rally, 1, 0, false},
		{badminton.Suspend, 1, 0, true},
		{Shuttle, 1, 0, true},
		{badminton.Play, 1, 0, false},
		{badminton.Rally, 9, 2 * time.Minute, false},
		{badminton.Serve, 1, 119 * time.Second, false},
		{badminton.Rally, 21, 0, false},
	} {
		for range step.times {
			var err error
			now = now.Add(time.Second)
			if sheet, err = sheet.Apply(Tap{badminton.Action{Kind: step.kind}, now}); err != nil {
				t.Fatal(step, err)
			}
		}
		if left := max(sheet.Rest().Sub(now), 0); left != step.rest || sheet.Suspended() != step.suspended {
			t.Errorf("after %v: %v of rest, suspended: %v", step, left, sheet.Suspended())
		}
	}
}
