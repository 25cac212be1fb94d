// Package panics keeps a bug in one goroutine from ending the program. Work that
// nobody waits for runs in [Catch], and its helpers run in a [Group].
package panics

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// An Error is a panic that was caught.
type Error struct {
	Value any
	Stack []byte // of the goroutine in which it began
}

func (e *Error) Error() string { return fmt.Sprintf("panic: %v\n%s", e.Value, e.Stack) }

// Catch runs work, and returns its panic, or nil.
func Catch(work func()) (caught *Error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Error: // passed on by a Group
			caught = value
		default:
			caught = &Error{value, debug.Stack()}
		}
	}()
	work()
	return nil
}

// A Group is a [sync.WaitGroup] that passes a panic on to whoever waits for it.
type Group struct {
	running sync.WaitGroup
	first   atomic.Pointer[Error]
}

// Go runs work in a new goroutine.
func (g *Group) Go(work func()) {
	g.running.Go(func() { g.first.CompareAndSwap(nil, Catch(work)) })
}

// Wait waits for all the work. Then it panics if any of that did.
func (g *Group) Wait() {
	g.running.Wait()
	if caught := g.first.Load(); caught != nil {
		panic(caught)
	}
}
