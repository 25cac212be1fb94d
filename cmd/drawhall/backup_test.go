//go:build unix

package main

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/drawhall/drawhall/internal/pgtest"
)

func TestAStopAndANewPasswordAreBackedUp(t *testing.T) {
	t.Parallel()
	pgtest.Both(t, func(t *testing.T, data string) {
		s := start(t, serve(data))
		h := newHall(t, s, 1)
		h.play(s)
		folder := s.says(`Backups +(\S+-backups)\s`)
		newest := func() string {
			files, _ := filepath.Glob(filepath.Join(folder, "auto-*.db"))
			if len(files) == 0 {
				t.Fatal("there is no backup in", folder)
			}
			return files[len(files)-1]
		}
		need(t, s.cmd.Process.Signal(syscall.SIGTERM))
		await(t, "the server to stop", s.hasEnded)
		restored := func() *server {
			path := pgtest.File(t)
			need(t, drawhall("restore", newest(), "--data", path).Run())
			return start(t, serve(path))
		}
		h.conclude(restored())

		reset := drawhall("password", "Referee", "--data", data)
		reset.Stdin = strings.NewReader("another long password\n")
		need(t, reset.Run())
		signIn := request{method: "POST", path: "/session", body: object{"name": "Referee", "password": "another long password"}}
		need(t, restored().call(signIn, nil))
	})
}
