package desk

import (
	"context"
	"runtime"
	"time"
	"weak"

	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/workqueue"
)

// A Crowd holds the queues that answer strangers. Writes, pads and the desk's own
// pages never enter them.
type Crowd struct {
	Reads  *workqueue.Responses // pages, downloads and the API
	Boards *workqueue.Responses // apart, so that no board waits behind a rush on the standings

	views *workqueue.Queue
}

func newCrowd() Crowd {
	workers := max(runtime.GOMAXPROCS(0)/2, 1) // the rest is for umpires and the desk
	return Crowd{
		Reads:  workqueue.NewResponses(workqueue.Limits{Workers: workers, Jobs: 1000, Waiters: 2000, Bytes: 32 << 20}),
		Boards: workqueue.NewResponses(workqueue.Limits{Workers: workers, Jobs: 1000, Waiters: 2000, Bytes: 4 << 20}),
		views:  workqueue.New(workqueue.Limits{Workers: 2, Jobs: 1000, Waiters: 10_000}),
	}
}

func (c Crowd) close() {
	c.Reads.Close()
	c.Boards.Close()
	c.views.Close()
}

// publicView reads a tournament once for all the public who ask at one moment. So a
// rush takes two connections to the store at most, and leaves the others to the desk.
func (d *Desk) publicView(ctx context.Context, id TournamentID) (*View, error) {
	work := func(ctx context.Context) (any, int, error) {
		v, err := Read(ctx, d, func(tx *store.Tx) (*View, error) { return d.View(tx, Actor{}, id, Public) })
		return v, 0, err
	}
	value, err := d.crowd.views.Get(ctx, workqueue.Request{Key: id, Work: work})
	v, _ := value.(*View)
	return v, err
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
	version := Version{minute: d.Now().Truncate(time.Minute).Unix()}
	if v != nil {
		version.state = weak.Make(v.Tournament)
	}
	return version
}
