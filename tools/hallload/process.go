package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"syscall"
	"time"

	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

// A server is a process under load, and how to speak to it.
type server struct {
	cmd     *exec.Cmd
	address string // host and port

	// admit connects the nth spectator.
	admit func(ctx context.Context, n int) (spectator, error)
	clerk *clerk // nil unless results come in
	// tap is the request that sends a court's latest tap, after which its sheet is this.
	tap func(court int, tap scoresheet.Tap, sheet scoresheet.Sheet) (*http.Request, error)
}

var loopback = regexp.MustCompile(`http://(127\.0\.0\.1:\d+)`)

// start runs a command that prints where it listens. It is stopped when ctx ends.
func start(ctx context.Context, env []string, name string, args ...string) (*server, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, 10*time.Second
	dieWithParent(cmd)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if found := loopback.FindStringSubmatch(lines.Text()); found != nil {
			go io.Copy(io.Discard, out) //nolint:errcheck // it ends with the process
			return &server{cmd: cmd, address: found[1]}, nil
		}
	}
	return nil, errors.Join(fmt.Errorf("%s did not start", name), cmd.Wait())
}

// stop ends the process, and returns the processor time that it has used.
func (s *server) stop() (time.Duration, error) {
	err := errors.Join(s.cmd.Cancel(), s.cmd.Wait())
	if err != nil {
		return 0, fmt.Errorf("stopping the server: %w", err)
	}
	return s.cmd.ProcessState.UserTime() + s.cmd.ProcessState.SystemTime(), nil
}

var highWater = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// megabytes returns the most memory that the process has had resident. Its
// rusage would not do: that starts from the memory of its parent.
func (s *server) megabytes() (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	found := highWater.FindSubmatch(status)
	if found == nil {
		return 0, errors.Join(errors.New("cannot read the server's memory"), err)
	}
	kilobytes, err := strconv.Atoi(string(found[1]))
	return kilobytes * 1024 / 1e6, err
}
