//go:build unix

package cli

import (
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/drawhall/drawhall/internal/pgtest"
)

func TestTwoServersStartTogetherAsOneDesk(t *testing.T) {
	t.Parallel()
	home, database := t.TempDir(), pgtest.Database(t)
	var servers [2]*serving
	var starting sync.WaitGroup
	for i := range servers {
		starting.Go(func() { servers[i] = startServing(t, home, "--data", database, "--log-level", "debug") })
	}
	starting.Wait()
	if t.Failed() {
		return
	}
	one, other := servers[0], servers[1]
	if list := one.want(200, "GET", "/api/v1/tournaments", "", ""); strings.Count(list, `"id":`) != 3 {
		t.Errorf("the samples are not there once: %s", list)
	}
	other.want(200, "POST", "/api/v1/links/"+one.setUp, "", `{"name": "Club Admin", "password": "correct horse"}`)
	one.want(404, "GET", "/setup/"+other.setUp, "", "")

	reset := inHome(home, "password", "Club Admin")
	reset.Env, reset.Stdin = append(reset.Env, "DRAWHALL_DATA="+database), strings.NewReader("another horse\n")
	said, err := reset.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	cookie := one.post("/sign-in", url.Values{"name": {"Club Admin"}, "password": {"another horse"}}).Cookies()[0]
	if answer := other.post("/account/invitations", url.Values{"name": {"Coach"}}, "Cookie", cookie.Name+"="+cookie.Value); answer.StatusCode != 200 {
		t.Errorf("signed in on one server, the other answers %s", answer.Status)
	}

	password, _ := must(url.Parse(database)).User.Password()
	for _, s := range servers {
		s.stop()
		if password != "" && strings.Contains(s.printed+s.log.String()+string(said), password) {
			t.Errorf("the password is shown: %s%s%s", s.printed, s.log.String(), said)
		}
	}
}
