package cli

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/drawhall/drawhall/internal/terminal"
)

// progress returns a function that shows on a terminal how far a question is,
// once it has taken a moment, and one that wipes that out.
func (l *lookout) progress() (tell func(done, total int), end func()) {
	if !isTerminal(l.stderr) {
		return nil, func() {}
	}
	var counts atomic.Pointer[[2]int]
	counts.Store(&[2]int{0, 1})
	ticker, stop, widest := time.NewTicker(time.Second/4), make(chan struct{}), 0
	var ticking sync.WaitGroup
	ticking.Go(func() {
		for {
			select {
			case <-stop:
				return
			case <-ticker.C:
				c := counts.Load()
				line := l.say("outlook.progress", "percent", 100*c[0]/max(c[1], 1), "seconds", max(time.Until(l.deadline).Round(time.Second).Seconds(), 0))
				widest = max(widest, terminal.Width(line))
				fmt.Fprint(l.stderr, "\r", line, strings.Repeat(" ", widest-terminal.Width(line)))
			}
		}
	})
	return func(done, total int) { counts.Store(&[2]int{done, total}) }, func() {
		close(stop)
		if ticking.Wait(); widest > 0 {
			fmt.Fprint(l.stderr, "\r", strings.Repeat(" ", widest), "\r")
		}
	}
}
