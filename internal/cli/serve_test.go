//go:build unix

package cli

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/locale"
)

// inHome returns the program as a user with a home folder would run it.
func inHome(home string, args ...string) *exec.Cmd {
	cmd := exec.Command("drawhall", args...)
	cmd.Env = append(os.Environ(), "HOME="+home, "XDG_DATA_HOME=", "STATE_DIRECTORY=", "DRAWHALL_DATA=", "LC_ALL=en_GB.UTF-8")
	return cmd
}

// A serving is "drawhall serve --demo" as a process.
type serving struct {
	*exec.Cmd
	t                *testing.T
	transport        http.RoundTripper
	log              strings.Builder // complete once it has ended
	printed          string
	url, setUp, demo string
}

func startServing(t *testing.T, home string, flags ...string) *serving {
	s := &serving{Cmd: inHome(home, append([]string{"serve", "--demo", "--listen", "127.0.0.1:0"}, flags...)...), t: t, transport: http.DefaultTransport}
	s.Stderr = &s.log
	stdout, err := s.StdoutPipe()
	if err := errors.Join(err, s.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Process.Kill() })
	link := regexp.MustCompile(`(https?://\S+)/(setup|join)/(\S+)`)
	for lines := bufio.NewScanner(stdout); s.demo == ""; s.printed += lines.Text() + "\n" {
		if !lines.Scan() {
			t.Fatal("the server ended after", s.printed, s.Wait(), s.log.String())
		}
		if found := link.FindStringSubmatch(lines.Text()); found != nil && found[2] == "setup" {
			s.setUp = found[3]
		} else if found != nil {
			s.url, s.demo = found[1], found[3]
		}
	}
	return s
}

// row returns what the server printed beside a label.
func (s *serving) row(label string) string {
	_, rest, _ := strings.Cut(s.printed, label)
	return strings.Fields(rest)[0]
}

func (s *serving) want(status int, method, path, host, body string) string {
	s.t.Helper()
	request, _ := http.NewRequest(method, s.url+path, strings.NewReader(body))
	request.Host = host
	response, err := s.transport.RoundTrip(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	if response.StatusCode != status {
		s.t.Errorf("%s %s: %d %s", method, path, response.StatusCode, answer)
	}
	return string(answer)
}

func TestServe(t *testing.T) {
	home := t.TempDir()
	first := startServing(t, home)
	if !strings.Contains(first.printed, home) || !strings.Contains(first.printed, filepath.Join("drawhall", "desk.db")) {
		t.Errorf("no data file in %s", first.printed)
	}
	first.want(200, "GET", "/healthz", "", "")
	first.want(403, "GET", "/api/v1/tournaments", "rebound.example", "")

	said, err := inHome(home, "serve", "--listen", strings.TrimPrefix(first.url, "http://")).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "another program is listening") {
		t.Errorf("on a busy port: %v, %s", err, said)
	}
	first.want(200, "POST", "/api/v1/links/"+first.setUp, "", `{"name": "Club Admin", "password": "correct horse"}`)

	for _, test := range []struct{ keep, want string }{
		{"--keep-access", "No API token or other sign-in was ended."},
		{"--keep-access=false", "That ended 1 other sign-in."},
	} {
		reset := inHome(home, "password", "club", "admin", test.keep)
		reset.Stdin = strings.NewReader("another horse\r\n")
		if said, err := reset.CombinedOutput(); err != nil || !strings.Contains(string(said), test.want) {
			t.Errorf("%v: %s", err, said)
		}
	}
	const signIn = `{"name": "Club Admin", "password": "another horse"}`
	first.want(200, "POST", "/api/v1/session", "", signIn)
	samples := first.want(200, "GET", "/api/v1/tournaments", "", "")
	_ = first.Process.Kill()
	_ = first.Wait()

	second := startServing(t, home)
	if second.setUp != "" || second.want(200, "GET", "/api/v1/tournaments", "", "") != samples {
		t.Errorf("a second start is not like the first: %s", second.printed)
	}
	second.want(404, "GET", "/join/"+first.demo, "", "")
	second.want(200, "POST", "/api/v1/session", "", signIn)
	stream, err := http.Get(second.url + "/api/v1/tournaments/" + regexp.MustCompile(`"id":"(\w+)"`).FindStringSubmatch(samples)[1] + "/live")
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Body.Close()
	if err := errors.Join(second.Process.Signal(syscall.SIGTERM), second.Wait()); err != nil {
		t.Errorf("after SIGTERM: %v", err)
	}
	if said := second.log.String(); said != "Drawhall has stopped. Everything is saved.\n" {
		t.Errorf("a laptop's terminal is not quiet: %s", said)
	}
	if events, err := io.ReadAll(stream.Body); err != nil || !strings.HasPrefix(string(events), "event: hall") || !strings.HasSuffix(string(events), "\n\n") {
		t.Errorf("the stream ends with %v: %s", err, events)
	}
}

func TestAnOpenDeskPrintsItsCode(t *testing.T) {
	for hall, want := range map[string]string{"http://192.0.2.7:8080": "████ ▄▄▄▄▄ █", "": "on no network"} {
		var out strings.Builder
		(&app{stdout: &out, lang: locale.English}).announce(started{State: lan.State{Open: true, Hall: strings.Fields(hall)}})
		if !strings.Contains(out.String(), want) || !strings.Contains(out.String(), hall) {
			t.Errorf("printed:\n%s", &out)
		}
	}
}
