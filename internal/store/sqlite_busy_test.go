package store

import (
	"context"
	"sync"
	"testing"
	"time"
)

// besideABusyServer opens a file to which another store writes without a pause,
// each time for as long as a slow disk takes.
func besideABusyServer(tb testing.TB) *Store {
	path := tb.TempDir() + "/desk.db"
	server, command := must(Open(tb.Context(), path)), must(Open(tb.Context(), path))
	ctx, stop := context.WithCancel(context.Background())
	var clerks sync.WaitGroup
	for range 4 {
		clerks.Go(func() {
			for ctx.Err() == nil {
				check(server.Write(context.Background(), func(*Tx) error {
					<-time.After(10 * time.Millisecond)
					return nil
				}))
			}
		})
	}
	tb.Cleanup(func() {
		stop()
		clerks.Wait()
		check(command.Close())
		check(server.Close())
	})
	return command
}

func TestABusyServerDoesNotStarveACommand(t *testing.T) {
	command := besideABusyServer(t)
	for range 5 {
		<-time.After(30 * time.Millisecond) // in which the server takes the file back
		if err := command.Write(t.Context(), (*Tx).Erased); err != nil {
			t.Fatal(err)
		}
	}
}
