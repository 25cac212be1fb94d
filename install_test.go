//go:build linux

package drawhall_test

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// release is the tag that these tests give to the files as they are now.
const release = "v0.0.1"

func TestGoInstall(t *testing.T) {
	t.Parallel()
	repository, here := publish(t), shell{t: t}
	downloads := filepath.Join(here.run("go", "env", "GOMODCACHE"), "cache", "download")
	user := shell{t, t.TempDir(), nil}
	user.env = []string{
		"GOBIN=" + user.dir, "GOFLAGS=-modcacherw " + here.run("go", "env", "GOFLAGS"),
		// The made-up release must not enter the real module cache, which serves the rest.
		"GOMODCACHE=" + t.TempDir(), "GOPROXY=file://" + downloads + "," + here.run("go", "env", "GOPROXY"), "GOSUMDB=off",
		"GOPRIVATE=" + filepath.Dir(filepath.Clean(module)), "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + filepath.Clean(module),
	}
	user.run("go", "install", module+"cmd/drawhall@"+release) // which also proves that the files make a module zip
	runTheMainJob(t, filepath.Join(user.dir, "drawhall"))
}

func TestTheLinuxArchive(t *testing.T) {
	t.Parallel()
	need(t, "goreleaser")
	maintainer := shell{t, t.TempDir(), nil}
	maintainer.run("git", "clone", "--quiet", "file://"+publish(t), ".")
	config := filepath.Join(t.TempDir(), "one-target.yaml")
	oneTarget := regexp.MustCompile(`goos: \[.*\]\s+goarch: \[.*\]`).ReplaceAllString(
		string(must(os.ReadFile(".goreleaser.yaml"))), "targets: [linux_"+runtime.GOARCH+"]")
	must(0, os.WriteFile(config, []byte(oneTarget), 0o600))
	maintainer.run("goreleaser", "release", "--config", config)

	name := fmt.Sprintf("drawhall_%s_linux_%s", release[1:], runtime.GOARCH)
	download, user := shell{t, filepath.Join(maintainer.dir, "dist"), nil}, shell{t, t.TempDir(), nil}
	download.want(name+".tar.gz: OK", "sha256sum", "--check", "checksums.txt")
	user.run("tar", "xzf", filepath.Join(download.dir, name+".tar.gz"))
	user.want("SIL OPEN FONT LICENSE", "cat", name+"/README.md", name+"/LICENSE", name+"/NOTICES.txt", name+"/docs/install.md")
	must(0, os.RemoveAll(maintainer.dir))
	runTheMainJob(t, filepath.Join(user.dir, name, "drawhall"))
}

// publish returns a git repository that holds the project's files as one release.
func publish(t *testing.T) string {
	need(t, "git")
	repository := t.TempDir()
	git := shell{t: t, env: []string{
		"GIT_DIR=" + repository, "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.org", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.org",
	}}
	git.run("git", "init", "--quiet", "--bare")
	git.run("git", "--work-tree=.", "add", "--all")
	git.run("git", "--work-tree=.", "commit", "--quiet", "--message=Release")
	git.run("git", "tag", release)
	return repository
}

// runTheMainJob uses a program in an empty folder, with none of our environment.
func runTheMainJob(t *testing.T, program string) {
	user := shell{t, t.TempDir(), nil}
	drawhall := func(want string, args ...string) string {
		t.Helper()
		return user.want(want, "env", append([]string{"-i", program}, args...)...)
	}
	write := func(name, text string) { must(0, os.WriteFile(filepath.Join(user.dir, name), []byte(text), 0o600)) }

	drawhall("drawhall "+release, "--version")
	drawhall("SIL OPEN FONT LICENSE", "licences")
	write("names.txt", "Ash\nBirch\nCedar\nElm\n")
	sheet := drawhall("1,Ash,Elm,", "draw", "names.txt", "--in-order", "--format", "csv")
	write("sheet.csv", strings.ReplaceAll(sheet+"\n", ",\n", ",1-0\n"))
	drawhall("1,Ash,2,3,", "standings", "sheet.csv", "--format", "csv")

	// The system's zones would stand in for the program's own, so look for those too.
	write("day.csv", "round,date,time,home,away,result\n1,2027-03-06,09:00,Ash,Elm,\n")
	drawhall("DTSTART:20270306T020000Z", "convert", "day.csv", "--zone", "Asia/Bangkok", "--format", "ics")
	if !bytes.Contains(must(os.ReadFile(program)), []byte("Antarctica/DumontDUrvilleTZif")) {
		t.Error("the program holds no time zones")
	}

	server := exec.CommandContext(t.Context(), program, "serve", "--demo", "--listen", "127.0.0.1:0")
	server.Dir, server.Env, server.Stderr = user.dir, []string{"HOME=" + user.dir}, t.Output()
	printed := bufio.NewReader(must(server.StdoutPipe()))
	must(0, server.Start())
	var host string
	for found := false; !found; {
		_, host, found = strings.Cut(strings.TrimSpace(must(printed.ReadString('\n'))), "http://")
	}
	// Each answer leads to the next: a page in Thai, its style sheet, and the font.
	path := "/?lang=th"
	for _, want := range []string{`(?s)lang="th".*?(/assets/\w+/style\.css)`, `/assets/\w+/anuphan-thai\.woff2`, `^wOF2`} {
		response := must(http.Get("http://" + host + path))
		found := regexp.MustCompile(want).FindSubmatch(must(io.ReadAll(response.Body)))
		response.Body.Close()
		if found == nil {
			t.Fatalf("%s: %s, without %s", path, response.Status, want)
		}
		path = string(found[len(found)-1])
	}
	if err := cmp.Or(server.Process.Signal(syscall.SIGTERM), server.Wait()); err != nil {
		t.Error(err)
	}
}

func need(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

// A shell runs programs that must succeed.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func (s shell) run(program string, args ...string) string {
	s.t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = s.dir, append(os.Environ(), s.env...), &complaints
	out, err := cmd.Output()
	if err != nil {
		s.t.Fatalf("%v: %v\n%s%s", cmd, err, out, &complaints)
	}
	return strings.TrimSpace(string(out))
}

func (s shell) want(text, program string, args ...string) string {
	s.t.Helper()
	out := s.run(program, args...)
	if !strings.Contains(out, text) {
		s.t.Errorf("%s %v prints no %q:\n%.2000s", program, args, text, out)
	}
	return out
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
