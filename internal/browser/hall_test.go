package browser

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/cli"
	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/services"
)

// asProgram in the environment makes the test binary Drawhall itself.
const asProgram = "DRAWHALL_TEST_AS_PROGRAM"

// patience is how long anything may take, on a busy machine.
const patience = 60 * time.Second

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	m.Run()
	closeChromium()
}

// A hall is a running "drawhall serve", with a folder of its own.
type hall struct {
	t     *testing.T
	dir   string
	port  int
	flags []string
	stop  func()
}

// startHall starts a server with more flags, and stops it when the test ends.
func startHall(t *testing.T, flags ...string) *hall {
	t.Helper()
	needChromium(t)
	h := &hall{t: t, dir: t.TempDir(), port: freePort(t), flags: flags}
	h.start()
	t.Cleanup(func() {
		h.stop()
		if t.Failed() {
			t.Logf("the server printed:\n%s", h.printed())
		}
	})
	return h
}

var portsTried atomic.Int32

// freePort gives no port twice, and none that the system gives out by itself:
// another test could take it while a hall is stopped. Each process has its own range.
func freePort(t *testing.T) int {
	t.Helper()
	var err error
	for range 100 {
		port := 10_000 + os.Getpid()%100*200 + int(portsTried.Add(1))
		var free net.Listener
		free, err = net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
		if err == nil {
			must(t, free.Close())
			return port
		}
	}
	t.Fatal(err)
	return 0
}

func (h *hall) start() {
	h.t.Helper()
	output, err := os.Create(filepath.Join(h.dir, "printed.txt"))
	must(h.t, err)
	defer output.Close()
	server := h.command(append([]string{"serve", "--listen", h.address(), "--host", "hall.test", "--data", filepath.Join(h.dir, "desk.db")}, h.flags...)...)
	server.Stdout, server.Stderr = output, output
	must(h.t, server.Start())
	h.stop = func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}
	ready := eventually(func() bool {
		answer, err := http.Get("http://" + h.address() + "/healthz")
		return err == nil && answer.Body.Close() == nil
	})
	if !ready {
		h.stop()
		h.t.Fatalf("the server did not start:\n%s", h.printed())
	}
}

// restart kills the server without warning, and starts it on the same data and port.
func (h *hall) restart() {
	h.t.Helper()
	h.stop()
	h.start()
}

// add puts a sample on the desk, while the server is stopped, and returns its public path.
func (h *hall) add(sample *demo.Sample) string {
	h.t.Helper()
	h.stop()
	defer h.start()
	d, err := services.Open(h.t.Context(), filepath.Join(h.dir, "desk.db"), time.Now)
	must(h.t, err)
	defer d.Close()
	owner, _, err := d.Accounts.StartDemo(h.t.Context())
	must(h.t, err)
	id, err := sample.Create(h.t.Context(), d.Desk, owner)
	must(h.t, err)
	return "/t/" + string(id)
}

func (h *hall) address() string { return fmt.Sprintf("127.0.0.1:%d", h.port) }

// url gives the address of a path as the browser knows it.
func (h *hall) url(path string) string { return fmt.Sprintf("http://hall.test:%d%s", h.port, path) }

// printed returns what the server has written since it last started.
func (h *hall) printed() string {
	text, _ := os.ReadFile(filepath.Join(h.dir, "printed.txt"))
	return string(text)
}

// link returns the path of the link that the server printed, by how it begins.
func (h *hall) link(prefix string) (path string) {
	h.t.Helper()
	pattern := regexp.MustCompile(`http://[^/\s]+(` + regexp.QuoteMeta(prefix) + `\S*)`)
	if !eventually(func() bool { return pattern.MatchString(h.printed()) }) {
		h.t.Fatalf("the server printed no link to %s", prefix)
	}
	return pattern.FindStringSubmatch(h.printed())[1]
}

// drawhall runs a command in the hall's folder, and returns its standard output.
func (h *hall) drawhall(args ...string) string {
	h.t.Helper()
	var stderr bytes.Buffer
	command := h.command(args...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		h.t.Fatalf("drawhall %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(output)
}

func (h *hall) command(args ...string) *exec.Cmd {
	program, err := os.Executable()
	must(h.t, err)
	command := exec.Command(program, args...)
	command.Dir, command.Env = h.dir, append(os.Environ(), asProgram+"=1", "LC_ALL=en_GB.UTF-8")
	return command
}

// write makes a file in the hall's folder, and returns its path.
func (h *hall) write(name string, data []byte) string {
	path := filepath.Join(h.dir, name)
	must(h.t, os.WriteFile(path, data, 0o600))
	return path
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
