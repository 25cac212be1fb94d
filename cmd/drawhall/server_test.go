package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"testing"
	"time"
)

// asProgram makes the test binary run main. So a server under test is built as
// the tests are: with their overlay, or under the race detector.
const asProgram = "DRAWHALL_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) == "" {
		os.Exit(runTests(m))
	}
	go func() { // a test that dies leaves no server behind
		_, _ = io.Copy(io.Discard, lifeline())
		os.Exit(3)
	}()
	main()
}

// runTests keeps the backups of the tests' databases out of the user's own folders.
func runTests(m *testing.M) int {
	folder, err := os.MkdirTemp("", "drawhall-")
	if err := errors.Join(err, os.Setenv("STATE_DIRECTORY", folder)); err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	return m.Run()
}

// lifeline is a server's standard input, which its test holds open.
func lifeline() io.Reader {
	if len(os.Args) > 1 && os.Args[1] == "serve" {
		return os.Stdin
	}
	never, _ := io.Pipe()
	return never
}

// patience bounds a wait that only a fault makes long.
const patience = time.Minute

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for !done() {
		if t.Failed() || ctx.Err() != nil {
			t.Fatalf("gave up waiting for %s", what)
		}
		<-time.After(2 * time.Millisecond)
	}
}

func need(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func drawhall(args ...string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := exec.Command(self, args...)
	cmd.Env = append(os.Environ(), asProgram+"=1", "LC_ALL=en", "GORACE=halt_on_error=1 atexit_sleep_ms=0")
	return cmd
}

func serve(data string, args ...string) *exec.Cmd {
	return drawhall(append([]string{"serve", "--listen", "127.0.0.1:0", "--data", data}, args...)...)
}

// A server is a process of drawhall serve.
type server struct {
	t      *testing.T
	cmd    *exec.Cmd
	ended  chan struct{}
	url    string
	client *http.Client

	mu     sync.Mutex
	output bytes.Buffer
}

// launch does not wait for the server to be ready.
func launch(t *testing.T, cmd *exec.Cmd) *server {
	t.Helper()
	s := &server{t: t, cmd: cmd, ended: make(chan struct{})}
	s.client = &http.Client{Timeout: patience, Transport: &http.Transport{MaxIdleConnsPerHost: 16}}
	cmd.Stdout, cmd.Stderr = s, s
	_, err := cmd.StdinPipe()
	need(t, err)
	need(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // the state is in cmd
		close(s.ended)
	}()
	t.Cleanup(func() {
		s.kill()
		if t.Failed() && s.find(`ERROR|DATA RACE|panic`) != "" {
			t.Logf("a server said:\n%s", s.find(`(?s).*`))
		}
	})
	return s
}

func start(t *testing.T, cmd *exec.Cmd) *server {
	t.Helper()
	s := launch(t, cmd)
	s.url = s.says(`(http://127\.0\.0\.1:\d+)\s`)
	return s
}

// refusal returns what a server says that does not start.
func refusal(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	s := launch(t, cmd)
	await(t, "the server to refuse or to start", func() bool { return s.hasEnded() || s.find(`http://127`) != "" })
	s.kill()
	if cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%v: %s", cmd.ProcessState, s.find(`(?s).*`))
	}
	return s.find(`(?s).*`)
}

func (s *server) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.output.Write(data)
}

// find returns the last group of a pattern's first match in the output, or nothing.
func (s *server) find(pattern string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if groups := regexp.MustCompile(pattern).FindStringSubmatch(s.output.String()); groups != nil {
		return groups[len(groups)-1]
	}
	return ""
}

// says is like find, but waits for a match.
func (s *server) says(pattern string) string {
	s.t.Helper()
	await(s.t, "the server to say "+pattern, func() bool { return s.hasEnded() || s.find(pattern) != "" })
	found := s.find(pattern)
	if found == "" {
		s.t.Fatalf("the server ended without saying %s:\n%s", pattern, s.find(`(?s).*`))
	}
	return found
}

func (s *server) hasEnded() bool {
	select {
	case <-s.ended:
		return true
	default:
		return false
	}
}

// kill sends SIGKILL.
func (s *server) kill() {
	_ = s.cmd.Process.Kill() // it may have ended
	<-s.ended
	s.client.CloseIdleConnections()
}

type object = map[string]any

// A request is a call of the API.
type request struct {
	method, path string
	token, key   string
	body         any
}

// A problem is an answer that is no success. Any other error means that none came.
type problem struct {
	Status       int
	Code, Detail string
	retryAfter   string
}

func (p *problem) Error() string { return fmt.Sprint(p.Status, " ", p.Code, ": ", p.Detail) }

func (s *server) call(r request, answer any) error {
	var body []byte
	if r.body != nil {
		body, _ = json.Marshal(r.body)
	}
	sent, err := http.NewRequest(r.method, s.url+"/api/v1"+r.path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	sent.GetBody = nil // or the transport would quietly send again what has a key
	for name, value := range map[string]string{"Content-Type": "application/json", "Authorization": r.token, "Idempotency-Key": r.key} {
		if value != "" {
			sent.Header.Set(name, value)
		}
	}
	got, err := s.client.Do(sent)
	if err != nil {
		return err
	}
	defer got.Body.Close()
	if body, err = io.ReadAll(got.Body); err != nil {
		return err
	}
	p := &problem{Status: got.StatusCode, retryAfter: got.Header.Get("Retry-After")}
	if got.StatusCode >= http.StatusMultipleChoices {
		_ = json.Unmarshal(body, p) // the status says enough
		return p
	}
	if answer != nil && json.Unmarshal(body, answer) != nil {
		p.Detail = "cannot be read: " + string(body)
		return p
	}
	return nil
}
