//go:build unix

package cli

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/lan"
)

func TestADoubleClick(t *testing.T) {
	const desk, app = "serve --open", "/Users/you/Downloads/drawhall"
	for _, c := range []struct {
		name string
		launch
		runs  string
		waits bool // after an error
	}{
		{"in Explorer", launch{system: "windows", byExplorer: true}, desk, true},
		{"on a shortcut", launch{system: "windows", byExplorer: true, args: []string{"serve", "--hall"}}, "serve --hall", true},
		{"typed on Windows", launch{system: "windows"}, "", false},
		{"in the Finder", launch{system: "darwin", program: app, atHome: true}, desk, false},
		{"typed on macOS", launch{system: "darwin", program: "drawhall", atHome: true}, "", false},
		{"in a script", launch{system: "darwin", program: app}, "", false},
		{"with a command", launch{system: "darwin", program: app, atHome: true, args: []string{"rules"}}, "rules", false},
		{"on Linux", launch{system: "linux", program: app, atHome: true}, "", false},
	} {
		for _, status := range []int{succeeded, badInput} {
			var ran string
			var said strings.Builder
			keys := strings.NewReader("\r\n")
			got := c.run(func(args []string, _ io.Reader, _, _ io.Writer) int {
				ran = strings.Join(args, " ")
				return status
			}, keys, nil, &said)
			waits := c.waits && status != succeeded
			if ran != c.runs || got != status || waits != (keys.Len() == 0) || waits != strings.Contains(said.String(), "Enter") {
				t.Errorf("%s: runs %q, ends with %d for %d, and says %q", c.name, ran, got, status, &said)
			}
		}
	}
}

// fakeBrowser stands in for the system's. It returns the next link that is opened.
func fakeBrowser(t *testing.T) (opened func() string) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, "opened")
	must(0, syscall.Mkfifo(pipe, 0o600))
	for _, name := range []string{"xdg-open", "open"} {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\necho \"$1\" >'"+pipe+"'\n"), 0o700))
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	links := must(os.OpenFile(pipe, os.O_RDWR, 0))
	t.Cleanup(func() { links.Close() })
	lines := bufio.NewScanner(links)
	return func() string {
		_ = links.SetReadDeadline(time.Now().Add(time.Minute)) // where pipes can have one
		lines.Scan()
		return lines.Text()
	}
}

func TestOpen(t *testing.T) {
	home, opened := t.TempDir(), fakeBrowser(t)
	first := inHome(home, "serve", "--open", "--listen", "127.0.0.1:0")
	must(0, first.Start())
	t.Cleanup(func() { _ = first.Process.Kill(); _ = first.Wait() })
	site, secret, found := strings.Cut(opened(), "/setup/")
	if !found {
		t.Fatal("the first start opens", site)
	}

	said, err := inHome(home, "serve", "--open", "--listen", strings.TrimPrefix(site, "http://")).CombinedOutput()
	if err != nil || !strings.Contains(string(said), "already running at "+site) || opened() != site+"/desk" {
		t.Errorf("the second start: %v, %s", err, said)
	}
	(&serving{t: t, url: site, transport: http.DefaultTransport}).want(200, "GET", "/setup/"+secret, "", "")
}

func TestOpenStepsAsideForAnotherProgram(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }))
	defer other.Close()
	s := &service{serveOptions: serveOptions{open: true, Options: lan.Options{Listen: other.Listener.Addr().String()}}}
	if _, err := s.takePort(t.Context()); !lan.IsBusy(err) {
		t.Errorf("with no spare port: %v", err)
	}
	s.spare = []string{"127.0.0.1:0"}
	must(s.takePort(t.Context())).Close(t.Context())
}
