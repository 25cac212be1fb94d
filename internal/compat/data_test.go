package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/api"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/services"
)

// Every fixture was made at this moment, by this admin.
var (
	now   = time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)
	admin = account.Credentials{Name: "Admin", Password: "correct horse"}
)

// A fixture is a folder with a data file, an export of each of its tournaments,
// and this: what the build that made them answered about them.
type fixture struct {
	Token, CourtLink string
	Desk             answers
	Tournaments      map[string]exported // by the export's name
}

type exported struct {
	ID      desk.TournamentID
	Answers answers // below the tournament's path
}

// answers are the API's, by path.
type answers map[string]json.RawMessage

func eachVersion(t *testing.T, test func(t *testing.T, folder string, f fixture)) {
	folders := must(filepath.Glob("testdata/v[0-9]*"))
	if len(folders) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, folder := range folders {
		var f fixture
		check(json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "answers.json"))), &f))
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, folder, f) })
	}
}

func copyOf(t *testing.T, folder string) string {
	path := pgtest.File(t)
	check(os.WriteFile(path, must(os.ReadFile(filepath.Join(folder, "desk.db"))), 0o600))
	return path
}

func TestADataFileOfEveryVersionOpensWhole(t *testing.T) {
	eachVersion(t, func(t *testing.T, folder string, f fixture) { f.isIn(t, copyOf(t, folder)) })
}

func TestABackupOfEveryVersionIsRestoredWhole(t *testing.T) {
	eachVersion(t, func(t *testing.T, folder string, f fixture) {
		pgtest.Both(t, func(t *testing.T, target string) {
			must(backup.Restore(t.Context(), copyOf(t, folder), target, ""))
			f.isIn(t, target)
		})
	})
}

func TestAnExportOfEveryVersionOpensWhole(t *testing.T) {
	eachVersion(t, func(t *testing.T, folder string, f fixture) {
		s, owner := newDesk(t, pgtest.File(t))
		for name, want := range f.Tournaments {
			export := must(os.ReadFile(filepath.Join(folder, name)))
			id := must(backup.ImportArchive(t.Context(), s.Desk, owner, bytes.NewReader(export))).Tournament
			s.stillAnswers("/tournaments/"+string(id), want.Answers)
		}
	})
}

func (f fixture) isIn(t *testing.T, source string) {
	s := openDesk(t, source)
	must(s.Accounts.SignIn(t.Context(), admin))
	must(s.Scoring.Pad(t.Context(), desk.Secret(f.CourtLink)))
	s.token = f.Token
	s.stillAnswers("", f.Desk)
	for _, want := range f.Tournaments {
		s.stillAnswers("/tournaments/"+string(want.ID), want.Answers)
	}
}

// A server is a desk behind its API.
type server struct {
	*services.Set
	t     *testing.T
	api   http.Handler
	token string
}

func openDesk(t *testing.T, source string) *server {
	d := must(services.Open(t.Context(), source, func() time.Time { return now }))
	t.Cleanup(func() { d.Close() })
	return &server{Set: d, t: t, api: api.New(d, slog.Default())}
}

func newDesk(t *testing.T, source string) (*server, desk.Actor) {
	s := openDesk(t, source)
	_, session, err := s.Accounts.Accept(t.Context(), desk.Actor{}, must(s.Accounts.Start(t.Context())), admin)
	check(err)
	owner := desk.Actor{Account: session.Account}
	s.token = string(must(s.Accounts.AddToken(t.Context(), owner, "fixture")).Secret)
	return s, owner
}

func (s *server) get(path string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(s.t.Context(), http.MethodGet, "/api/v1"+path, nil)
	r.Header.Set("Authorization", "Bearer "+s.token)
	s.api.ServeHTTP(w, r)
	return w
}

func (s *server) stillAnswers(base string, want answers) {
	for _, path := range slices.Sorted(maps.Keys(want)) {
		for _, loss := range losses(want[path], s.get(base+path).Body.Bytes()) {
			s.t.Errorf("%s%s: %s", base, path, loss)
		}
	}
}

// losses lists where one JSON differs from another, but for the fields it adds.
func losses(was, is []byte) (lost []string) {
	var compare func(path string, was, is any)
	compare = func(path string, was, is any) {
		object, isObject := was.(map[string]any)
		list, isList := was.([]any)
		if now, ok := is.(map[string]any); ok && isObject {
			for key := range object {
				compare(path+"."+key, object[key], now[key])
			}
		} else if now, ok := is.([]any); ok && isList && len(now) == len(list) {
			for i := range list {
				compare(fmt.Sprintf("%s[%d]", path, i), list[i], now[i])
			}
		} else if isObject || isList || was != is {
			lost = append(lost, fmt.Sprintf("%s was %.80s, and is %.80s", strings.TrimPrefix(path, "."), encode(was), encode(is)))
		}
	}
	compare("", decode(was), decode(is))
	return lost
}

func decode(data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	check(decoder.Decode(&value))
	return value
}

func encode(value any) []byte { return must(json.Marshal(value)) }

func TestWhatIsALoss(t *testing.T) {
	tryEdits(t, `{"items": [{"name": "Ash", "points": 1.5}, {"name": "Birch"}]}`, losses, map[string]edit{
		"a new field":     {`"points"`, `"rank": 1, "points"`, false},
		"a field gone":    {`, "points": 1.5`, "", true},
		"another value":   {"1.5", "1", true},
		"another type":    {"1.5", "[1.5]", true},
		"an item gone":    {`, {"name": "Birch"}`, "", true},
		"an item doubled": {`]`, `, {"name": "Birch"}]`, true},
	})
}
