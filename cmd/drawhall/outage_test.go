package main

import (
	"path/filepath"
	"strings"
	"testing"
)

// suffer strikes in the midst of a shift, and expects everybody to be told why.
func (h *hall) suffer(s *server, code string, strike func()) {
	h.t.Helper()
	h.restock(s)
	sh := h.work(s)
	h.progress()
	strike()
	told := func() int {
		sh.mu.Lock()
		defer sh.mu.Unlock()
		return len(sh.refusals)
	}
	// A pad that waits for its next match writes nothing.
	await(h.t, "refusals", func() bool { return told() > clerks })
	sh.end()
	for _, p := range sh.refusals {
		if p.Code != code || !strings.Contains(p.Detail, " must ") || strings.ContainsAny(p.Detail, `/\`) {
			h.t.Errorf("got %v, want %s with a mend and no path", p, code)
		}
	}
	s.says(`level=ERROR .* code=` + code)
}

// recover expects the same server to carry on, now that the cause is gone.
func (h *hall) recover(s *server) {
	h.t.Helper()
	await(h.t, "a write to succeed", func() bool {
		return s.call(request{method: "POST", path: "/tournaments", token: h.token, body: object{"name": "Afterwards"}}, nil) == nil
	})
	s.says(`level=ERROR(?s:.*)code=watch.mended`)
	h.audit(s, h.today())
	h.play(s)
}

// onFile starts a server on a new data file.
func onFile(t *testing.T) (_ *hall, _ *server, data string) {
	t.Helper()
	data = filepath.Join(t.TempDir(), "data", "desk.db")
	s := start(t, serve(data))
	return newHall(t, s, 1), s, data
}

func TestASecondServerIsRefused(t *testing.T) {
	t.Parallel()
	h, s, data := onFile(t)
	for language, want := range map[string]string{"en": "another Drawhall is running", "th": "Drawhall อีกตัว"} {
		if said := refusal(t, serve(data, "--lang", language)); !strings.Contains(said, want) {
			t.Error(said)
		}
	}
	h.play(s)
	s.kill() // which frees the lock
	h.conclude(start(t, serve(data)))
}

func TestOtherCommandsWorkBesideAServer(t *testing.T) {
	t.Parallel()
	h, s, data := onFile(t)
	run := func(args ...string) {
		cmd := drawhall(append(args, "--data", data)...)
		cmd.Stdin = strings.NewReader("another long password\n")
		if said, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", args[0], err, said)
		}
	}
	var token struct{ Secret string } // which outlives the password
	h.do(s, "POST", "/account/tokens", object{"name": "Clerks"}, &token)
	h.token = "Bearer " + token.Secret
	sh := h.work(s)
	run("password", "Referee", "--keep-access")
	h.progress()
	sh.endWell(t)
	h.do(s, "POST", "/session", object{"name": "Referee", "password": "another long password"}, nil)
	h.conclude(s)
}
