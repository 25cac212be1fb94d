package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// survive expects all that was acknowledged to be in the file, and not only in the process.
func (h *hall) survive(s *server, data string) {
	h.t.Helper()
	s.kill()
	h.conclude(start(h.t, serve(data)))
}

func TestAQuotaThatIsReached(t *testing.T) {
	t.Parallel()
	h, s, data := onFile(t)
	limit := func(bytes uint64) {
		need(t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	h.suffer(s, "store.disk", func() { limit(10_000) })
	h.audit(s, h.today()) // reading goes on
	limit(unix.RLIM_INFINITY)
	h.recover(s)
	h.survive(s, data)
}

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	// The disk is 16 MB of memory, in a namespace that ends with the test.
	dir := t.TempDir()
	holder := exec.Command("unshare", "-Urm", "sh", "-c", `mount -t tmpfs -o size=16m disk "$0" && echo mounted && read _`, dir)
	if holder.Err != nil {
		t.Skip(holder.Err)
	}
	disk := launch(t, holder)
	await(t, "a disk", func() bool { return disk.hasEnded() || disk.find("mounted") != "" })
	if disk.hasEnded() {
		t.Skip("no small disk can be had: ", disk.find(".*"))
	}
	data := filepath.Join(dir, "desk.db")
	inside := func() *exec.Cmd {
		cmd := serve(data)
		entered := exec.Command("nsenter", append([]string{"--user", "--mount", "--preserve-credentials", "-t", fmt.Sprint(holder.Process.Pid)}, cmd.Args...)...)
		entered.Env = cmd.Env
		return entered
	}
	s := start(t, inside())
	h := newHall(t, s, 1)

	filler := fmt.Sprint("/proc/", holder.Process.Pid, "/root", dir, "/filler")
	h.suffer(s, "store.full", func() {
		if os.WriteFile(filler, make([]byte, 16<<20), 0o600) == nil {
			t.Fatal("the disk is not the small one")
		}
	})
	h.audit(s, h.today())
	need(t, os.Remove(filler))
	h.recover(s)
	s.kill()
	h.conclude(start(t, inside()))
}

func TestAReadOnlyFile(t *testing.T) {
	t.Parallel()
	h, s, data := onFile(t)
	h.play(s)
	need(t, s.cmd.Process.Signal(syscall.SIGTERM))
	<-s.ended
	// Root ignores modes, but not in a namespace where it is somebody else.
	asUser := func() *exec.Cmd {
		cmd := serve(data)
		if os.Geteuid() == 0 {
			root := []syscall.SysProcIDMap{{ContainerID: 1000, HostID: 0, Size: 1}}
			cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER, UidMappings: root, GidMappings: root}
		}
		return cmd
	}
	trial := drawhall("--help")
	trial.SysProcAttr = asUser().SysProcAttr
	if trial.Run() != nil {
		t.Skip("root cannot become another user here")
	}
	for path, mode := range map[string]os.FileMode{data: 0o600, filepath.Dir(data): 0o700} {
		need(t, os.Chmod(path, mode&^0o200))
		said := refusal(t, asUser())
		need(t, os.Chmod(path, mode))
		if !strings.Contains(said, "is read-only") {
			t.Errorf("%s: %s", path, said)
		}
	}
	s = start(t, asUser())
	h.play(s)

	need(t, os.Chmod(data, 0o400)) // which does not close what is open: writes are really saved
	h.play(s)
	need(t, os.Chmod(data, 0o600))
	h.survive(s, data)
}

func TestAFileThatGoesAway(t *testing.T) {
	t.Parallel()
	rename := func(t *testing.T, from, to string) { need(t, os.Rename(from, to)) }
	useRescue := func(t *testing.T, s *server, data string) {
		need(t, os.MkdirAll(filepath.Dir(data), 0o700))
		rename(t, s.says(`give its name to (\S+),`), data)
	}
	for name, c := range map[string]struct {
		strike func(t *testing.T, data string)
		mend   func(t *testing.T, s *server, data string)
	}{
		"moved": {
			func(t *testing.T, data string) { rename(t, data, data+".moved") },
			func(t *testing.T, _ *server, data string) { rename(t, data+".moved", data) },
		},
		"deleted with its folder": {func(t *testing.T, data string) {
			rename(t, filepath.Dir(data), filepath.Dir(data)+".doomed")
			need(t, os.RemoveAll(filepath.Dir(data)+".doomed"))
		}, useRescue},
		"replaced": {func(t *testing.T, data string) {
			old, err := os.ReadFile(data)
			need(t, err)
			need(t, os.WriteFile(data+".old", old, 0o600))
			rename(t, data+".old", data)
		}, useRescue},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h, s, data := onFile(t)
			h.suffer(s, "store.lost", func() { c.strike(t, data) })
			c.mend(t, s, data)
			h.recover(s)
			if left, _ := filepath.Glob(filepath.Join(filepath.Dir(data), "*rescued*")); len(left) > 0 {
				t.Errorf("%s is left", left)
			}
			h.survive(s, data)
		})
	}
}

func TestAStopTellsWhereADeletedFileIs(t *testing.T) {
	t.Parallel()
	h, s, data := onFile(t)
	h.play(s)
	need(t, os.Remove(data))
	need(t, s.cmd.Process.Signal(syscall.SIGTERM))
	<-s.ended
	if s.cmd.ProcessState.ExitCode() != 1 {
		t.Error(s.cmd.ProcessState)
	}
	need(t, os.Rename(s.says(`give its name to (\S+),`), data))
	h.survive(s, data)
}

func TestADamagedFile(t *testing.T) {
	t.Parallel()
	h, s, data := onFile(t)
	h.play(s)
	need(t, s.cmd.Process.Signal(syscall.SIGTERM))
	<-s.ended
	sound, err := os.ReadFile(data)
	need(t, err)
	spoilt := append(bytes.Clone(sound[:8192]), bytes.Repeat([]byte("?"), len(sound)-8192)...)
	for _, damaged := range [][]byte{spoilt, sound[:len(sound)/2]} {
		need(t, os.WriteFile(data, damaged, 0o600))
		if said := refusal(t, serve(data)); !strings.Contains(said, "is damaged") || !strings.Contains(said, "drawhall restore") {
			t.Error(said)
		}
		if after, _ := os.ReadFile(data); !bytes.Equal(after, damaged) {
			t.Error("the damaged file was changed")
		}
	}

	overwrite := func(content []byte) {
		file, err := os.OpenFile(data, os.O_WRONLY, 0)
		need(t, err)
		defer file.Close()
		_, err = file.Write(content)
		need(t, err)
	}
	overwrite(sound)
	s = start(t, serve(data))
	overwrite(spoilt)
	for _, w := range h.today().clerks {
		if err := w.step(s); err == nil || !strings.Contains(err.Error(), "503 store.damaged") {
			t.Errorf("a write to a damaged file gave %v", err)
		}
	}
	s.says(`level=ERROR .* code=store.damaged`)
	overwrite(sound)
	h.recover(s)
	h.survive(s, data)
}
