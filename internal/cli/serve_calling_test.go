//go:build unix

package cli

import (
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/tournament"
)

// The test reads the data file, so the server gets no request at all.
func TestARestartedServerCallsWithNoPageOpen(t *testing.T) {
	d := desktest.NewOnFile(t)
	d.Time = time.Now()
	owner := d.Actor("owner", desk.Organiser)
	id := d.Club(owner)
	d.MustDo(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}, Automatic: true}})

	server := startServing(t, t.TempDir(), "--data", d.Path, "--no-backups")
	defer server.stop()
	for range 600 {
		if _, isCalled := d.Look(owner, id).OnCourt("1"); isCalled {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Error("no match was called")
}
