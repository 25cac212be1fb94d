package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

func setting(t *testing.T, name string, otherwise int) int {
	text := os.Getenv(name)
	if text == "" {
		return otherwise
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		t.Fatalf("%s must be a number from 1, not %q", name, text)
	}
	return n
}

// killAtWork kills a server some way into a shift: after a number of
// acknowledgements, so that a slow machine does as much, and then within a write.
func (h *hall) killAtWork(s *server) {
	h.t.Helper()
	due := h.writes.Load() + 1 + int64(h.urn.Draw(100))
	await(h.t, "writes", func() bool { return h.writes.Load() >= due })
	<-time.After(time.Duration(h.urn.Draw(5000)) * time.Microsecond)
	if s.hasEnded() {
		h.t.Fatal("the server ended by itself")
	}
	s.kill()
}

func TestKilledServerLosesNothing(t *testing.T) {
	t.Parallel()
	kills, seed := setting(t, "DRAWHALL_KILLS", 6), setting(t, "DRAWHALL_KILL_SEED", 1)
	data := filepath.Join(t.TempDir(), "desk.db")
	s := start(t, serve(data))
	h := newHall(t, s, uint64(seed))
	for range kills {
		h.restock(s)
		sh := h.work(s)
		h.killAtWork(s)
		sh.endWell(t)
		if h.urn.Draw(4) == 0 { // and once more, while it recovers
			s = launch(t, serve(data))
			<-time.After(time.Duration(h.urn.Draw(40_000)) * time.Microsecond)
			s.kill()
		}
		s = start(t, serve(data))
		h.audit(s, h.today())
	}
	h.play(s)
	h.conclude(s)
	t.Logf("%d kills with seed %d; acknowledged: %d taps, %d whole matches, %d typed results; %d resends; %d tournaments",
		kills, seed, h.taps.Load(), h.matches.Load(), h.results.Load(), h.resent.Load(), len(h.days))
}

// TestAnEarlyAcknowledgementIsCaught builds a server that answers before it
// commits, and expects TestKilledServerLosesNothing to find a loss. The mutant's
// next transaction waits for the late commit, so that only a kill can tell.
func TestAnEarlyAcknowledgementIsCaught(t *testing.T) {
	if os.Getenv("DRAWHALL_MUTANT") == "" {
		t.Skip("it compiles the server again; set DRAWHALL_MUTANT=1")
	}
	original, err := filepath.Abs("../../internal/store/tx.go")
	need(t, err)
	source, err := os.ReadFile(original)
	need(t, err)
	text := string(source)
	for _, change := range [][2]string{
		{`import \(`, `import ("sync"`},
		{`func transact\(.*\n`, "var late sync.RWMutex\n\n${0}late.RLock(); late.RUnlock()\n"},
		{`db\.BeginTx\(ctx,`, `db.BeginTx(context.Background(),`},
		{`return tx\.step\(tx\.tx\.Commit\)`, `if options != nil || db.Stats().MaxOpenConnections > 1 { $0 }
			early = true; late.Lock()
			time.AfterFunc(2*time.Millisecond, func() { tx.tx.Commit(); late.Unlock() })
			return nil`},
		{`defer (tx\.timed\(tx\.tx\.Rollback\))`, `early := false; defer func() { if !early { $1 } }()`},
	} {
		pattern := regexp.MustCompile(change[0])
		if !pattern.MatchString(text) {
			t.Fatalf("%s no longer has %s", original, pattern)
		}
		text = pattern.ReplaceAllString(text, change[1])
	}
	mutant, overlay := filepath.Join(t.TempDir(), "tx.go"), filepath.Join(t.TempDir(), "overlay.json")
	replacements, _ := json.Marshal(object{"Replace": object{original: mutant}})
	need(t, os.WriteFile(mutant, []byte(text), 0o600))
	need(t, os.WriteFile(overlay, replacements, 0o600))

	said, err := exec.Command("go", "test", "-overlay", overlay, "-vet=off", "-count=1", "-run", "^TestKilledServerLosesNothing$", ".").CombinedOutput()
	t.Logf("the kill test said:\n%s", said)
	if err == nil || !strings.Contains(string(said), "LOST") {
		t.Error("it found no loss")
	}
}
