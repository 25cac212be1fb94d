package desk

import (
	"runtime"
	"time"
	"weak"

	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/workqueue"
)

// A Crowd holds the queues that answer strangers. Writes, pads and the desk's own
// pages never enter them.
type Crowd struct {
	Reads  *workqueue.Responses // pages, downloads and the API
	Boards *workqueue.Responses // apart, so that no board waits behind a rush on the standings
}

func newCrowd() Crowd {
	workers := max(runtime.GOMAXPROCS(0)/2, 1) // the rest is for umpires and the desk
	return Crowd{
		Reads:  workqueue.NewResponses(workqueue.Limits{Workers: workers, Jobs: 1000, Waiters: 2000, Bytes: 32 << 20}),
		Boards: workqueue.NewResponses(workqueue.Limits{Workers: workers, Jobs: 1000, Waiters: 2000, Bytes: 4 << 20}),
	}
}

func (c Crowd) close() {
	c.Reads.Close()
	c.Boards.Close()
}

// Crowd returns the queues that both doors share.
func (d *Desk) Crowd() Crowd { return d.crowd }

// IsStranger reports whether an actor is one of the crowd: without a role in the
// tournament of a request or, if v is nil, without an account.
func (a Actor) IsStranger(v *View) bool {
	if v == nil {
		return !a.SignedIn()
	}
	return v.Role == Public
}

// A Version is equal to another as long as answers about a tournament stay true.
type Version struct {
	state  weak.Pointer[tournament.Tournament] // a number could come again after a restore
	minute int64                               // estimates go by the clock
}

// Version returns the present version of a tournament, which may be nil.
func (d *Desk) Version(v *View) Version {
	version := Version{minute: d.now().Truncate(time.Minute).Unix()}
	if v != nil {
		version.state = weak.Make(v.Tournament)
	}
	return version
}
