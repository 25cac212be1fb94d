package panics

import (
	"strings"
	"sync/atomic"
	"testing"
)

func stumble() { panic("a bug") }

func TestAHelpersPanicReachesWhoeverWaitsWithItsOwnStack(t *testing.T) {
	var finished atomic.Int64
	caught := Catch(func() {
		var g Group
		g.Go(stumble)
		for range 3 {
			g.Go(func() { finished.Add(1) })
		}
		g.Wait()
	})
	if caught == nil || caught.Value != "a bug" || !strings.Contains(caught.Error(), "panics.stumble") || finished.Load() != 3 {
		t.Errorf("caught %v, and %d finished", caught, finished.Load())
	}
	if caught := Catch(new(Group).Wait); caught != nil {
		t.Error(caught)
	}
}
