package intake

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
)

// The limits of a file, beside those of packages grid and workbook.
const (
	MaxFileSize = 256 << 20 // bytes
	MaxEntries  = 100_000
	maxRound    = 100_000
	maxName     = 200  // characters
	maxFaults   = 1000 // after which the rest of a file is not read
)

// Limits are lower ones, for a caller that can hold less. Reading stops at them.
// Zero leaves the highest.
type Limits struct {
	grid.Limits
	Entries, Matches int // of an event
	Events           int

	everyFault bool // the sound rows will be taken in spite of the others
}

func (l Limits) entries() int { return cmp.Or(l.Entries, MaxEntries) }

// checkEvent refuses an event of a size, before it is built.
func (l Limits) checkEvent(entries, matches int, place fault.Place) error {
	switch {
	case entries > l.entries():
		return fault.New("intake.too_many_entries", "most", l.entries()).At(place)
	case l.Matches > 0 && matches > l.Matches:
		return fault.New("intake.too_many_matches", "most", l.Matches).At(place)
	}
	return nil
}

func (l Limits) checkEvents(events int, place fault.Place) error {
	if l.Events > 0 && events > l.Events {
		return fault.New("tournament.too_many_events", "most", l.Events).At(place)
	}
	return nil
}

// stopAt reports whether err is one. If so, it ends the reading.
func (r *report) stopAt(err error) bool {
	if err != nil {
		r.faults.Take(fault.Place{}, err)
		r.stopped = true
	}
	return err != nil
}

// hasStopped reports whether the reading ends before the row at a place.
func (r *report) hasStopped(place fault.Place) bool {
	if !r.stopped && !r.limits.everyFault && len(r.faults) >= maxFaults {
		r.stopAt(fault.New("intake.too_many_faults", "most", maxFaults).At(place))
	}
	return r.stopped
}
