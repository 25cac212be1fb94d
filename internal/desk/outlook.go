package desk

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"
	"weak"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/workqueue"
)

// What one question of an outlook may cost. Past it, the answer is marked as unproved.
const (
	outlookTime  = 2 * time.Second
	outlookSteps = 500_000
	forecastRuns = 10_000
)

// outlookBytes is about how much each queue keeps of its answers.
const outlookBytes = 16 << 20

// MaxSupposed is how many results a position may suppose: a large league's season.
const MaxSupposed = 600

// A Position is a stage as it stands, or as it would if some results were so.
type Position struct {
	Stage   int            // 0 for the one being played
	Suppose map[int]string // results as they are typed, by the number of their match
}

// outlooks answers one question at a time, so it never takes more than a processor from scoring.
type outlooks struct {
	// Visitors can ask without end. Their queue is apart, so that they neither
	// push out the answers that every table needs nor wait ahead of them.
	tables, visitors *workqueue.Queue
	working          chan struct{}
}

func newOutlooks() *outlooks {
	// A page without its answer asks again within the linger.
	limits := workqueue.Limits{Workers: 1, Jobs: 64, Waiters: 2000, Bytes: outlookBytes, Linger: 15 * time.Second}
	o := &outlooks{tables: workqueue.New(limits), working: make(chan struct{}, 1)}
	limits.Jobs = 16
	o.visitors = workqueue.New(limits)
	return o
}

func (o *outlooks) close() {
	o.tables.Close()
	o.visitors.Close()
}

// An Outlook answers questions about a position. Each answer is worked out once
// for a version of the event, and a question whose context ends first gives [fault.Busy].
type Outlook struct {
	*outlook.Outlook
	outlooks *outlooks
	queue    *workqueue.Queue
	key      positionKey
	bytes    int // about what an answer holds that is about every entry
}

type positionKey struct {
	event   weak.Pointer[tournament.Event] // a change makes another
	stage   int
	suppose string
}

// Outlook returns the outlook of an event in a tournament that the caller may see.
func (d *Desk) Outlook(ctx context.Context, e *tournament.Event, p Position) (*Outlook, error) {
	suppositions, err := suppositions(e, p.Suppose)
	if err != nil {
		return nil, err
	}
	const bytesPerRow = 500
	o := &Outlook{
		outlooks: d.outlooks,
		queue:    d.outlooks.tables,
		key:      positionKey{event: weak.Make(e), stage: p.Stage},
		bytes:    min(bytesPerRow*(len(e.Entries)+len(e.Matches)), outlookBytes/8), // or one position's answers would push each other out
	}
	if len(suppositions) > 0 {
		o.queue = d.outlooks.visitors
		o.key.suppose = Digest(fmt.Sprint(suppositions))
	}
	o.Outlook, err = ask(ctx, o, o.queue, "position", o.bytes, func(context.Context) (*outlook.Outlook, error) {
		return outlook.New(e.Event, &e.Rules.Book, outlook.Options{Stage: p.Stage, Show: e.Rules.Show, Suppose: suppositions})
	})
	return o, err
}

// suppositions gives each fault the number of its match as its line.
func suppositions(e *tournament.Event, typed map[int]string) (all []outlook.Supposition, err error) {
	if len(typed) > MaxSupposed {
		return nil, fault.New("desk.too_many_supposed", "most", MaxSupposed)
	}
	var faults fault.List
	for _, number := range slices.Sorted(maps.Keys(typed)) {
		at, found := e.Index(number)
		if !found {
			return nil, fault.Conflict.New("conflict.no_such_match")
		}
		result, err := e.Notation(&e.Matches[at]).Read(typed[number], false)
		faults.Take(fault.Place{Line: number, Field: "result"}, err)
		all = append(all, outlook.Supposition{Match: at, Result: result})
	}
	return all, faults.Err()
}

var outlookEffort = outlook.Effort{Steps: outlookSteps, Workers: 1}

func ask[T any](ctx context.Context, o *Outlook, queue *workqueue.Queue, question any, bytes int, answer func(context.Context) (T, error)) (T, error) {
	work := func(ctx context.Context) (any, int, error) {
		o.outlooks.working <- struct{}{}
		defer func() { <-o.outlooks.working }()
		ctx, cancel := context.WithTimeout(ctx, outlookTime)
		defer cancel()
		value, err := answer(ctx)
		return value, bytes, err
	}
	value, err := queue.Get(ctx, workqueue.Request{Key: [2]any{o.key, question}, Work: work})
	typed, _ := value.(T)
	return typed, err
}

// Places returns each entry's best and worst place.
func (o *Outlook) Places(ctx context.Context) ([]outlook.Table, error) {
	return ask(ctx, o, o.queue, "places", o.bytes, func(ctx context.Context) ([]outlook.Table, error) {
		return o.Outlook.Places(ctx, outlookEffort), nil
	})
}

// Needs says what an entry needs to finish in a place or above it.
func (o *Outlook) Needs(ctx context.Context, entry event.EntryID, top int) (*outlook.Needs, error) {
	const bytes = 4 << 10 // of a few sentences
	return ask(ctx, o, o.outlooks.visitors, [2]int{int(entry), top}, bytes, func(ctx context.Context) (*outlook.Needs, error) {
		needs, err := o.Outlook.Needs(ctx, entry, top, outlookEffort)
		if err != nil {
			return nil, err
		}
		for i, row := range needs.Rows {
			needs.Rows[i] = outlook.Row{Own: row.Own, Enough: row.Enough, Counts: row.Counts} // without the working, which may be large
		}
		return needs, nil
	})
}

// Forecast gives the chance of each place. Its seed is fixed, so that every
// visitor sees the same figures.
func (o *Outlook) Forecast(ctx context.Context, model outlook.Model) (*outlook.Forecast, error) {
	tables, err := o.Places(ctx)
	if err != nil {
		return nil, err
	}
	simulation := outlook.Simulation{Model: model, Runs: forecastRuns, Seed: 1}
	return ask(ctx, o, o.queue, model, o.bytes, func(ctx context.Context) (*outlook.Forecast, error) {
		return o.Outlook.Forecast(ctx, tables, simulation, outlookEffort)
	})
}
