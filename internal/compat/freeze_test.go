package compat

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/pgtest"
)

var freeze = flag.String("freeze", "", "keep the fixture of a new version of the data, such as v2")

// A fixture is made once, by the first build of its version, and is never made
// again. Without -freeze this only shows that one could be.
func TestFreeze(t *testing.T) {
	folder, source := filepath.Join(t.TempDir(), "fixture"), pgtest.File(t)
	if *freeze != "" {
		folder = filepath.Join("testdata", *freeze)
	}
	check(os.Mkdir(folder, 0o755))
	ctx := t.Context()
	s, owner := newDesk(t, source)
	day := must(demo.Badminton(now, 8, 5).Create(ctx, s.Desk, owner))
	check(demo.Umpire(ctx, s.Set, owner, day, now))
	f := fixture{Token: s.token, CourtLink: string(must(s.Scoring.CourtLinks(ctx, owner, day))[0].Secret), Tournaments: map[string]exported{}}
	s.addPeople(owner, day)

	for name, id := range map[string]desk.TournamentID{"badminton": day, "every-fact": s.addEveryFact(owner), "rarities": s.addRarities(owner)} {
		check(os.WriteFile(filepath.Join(folder, name+".drawhall"), must(backup.Archive(ctx, s.Desk, owner, id)).Data, 0o644))
		f.Tournaments[name+".drawhall"] = exported{id, s.record("/tournaments/"+string(id), s.pathsIn(owner, id))}
	}
	in := "/tournaments/" + string(day)
	f.Desk = s.record("", []string{"/accounts", "/account/tokens", "/account/tournaments", "/tournaments", "/invitations", in + "/members", in + "/invitations", in + "/pads"})
	check(backup.Copy(ctx, source, filepath.Join(folder, "desk.db")))
	check(os.WriteFile(filepath.Join(folder, "answers.json"), bytes.ReplaceAll(encode(f), []byte(`"/`), []byte("\n\"/")), 0o644))
	f.isIn(t, copyOf(t, folder))
}

// addPeople adds a helper, invitations that are still open, a receipt and a revoked link.
func (s *server) addPeople(owner desk.Actor, id desk.TournamentID) {
	ctx := s.t.Context()
	_, _, err := s.Accounts.Accept(ctx, desk.Actor{}, must(s.Accounts.Invite(ctx, owner, id, "used")).Secret, account.Credentials{Name: "ผู้ช่วย", Password: admin.Password})
	check(err)
	must(s.Accounts.Invite(ctx, owner, desk.WholeDesk, "an organiser"))
	must(s.Accounts.Invite(ctx, desk.Actor{Account: owner.Account, IdempotencyKey: desk.NewIdempotencyKey("key")}, id, "a helper"))
	check(s.Scoring.RevokeCourtLink(ctx, owner.ConfirmingAnything(), id, "6"))
}

// addEveryFact opens the journal that package tournament holds to every kind of fact.
func (s *server) addEveryFact(owner desk.Actor) desk.TournamentID {
	var records []any
	for facts := range bytes.Lines(must(os.ReadFile("../tournament/testdata/journal.jsonl"))) {
		records = append(records, map[string]any{"time": now, "author": "Another desk", "facts": json.RawMessage(facts)})
	}
	return must(backup.ImportArchive(s.t.Context(), s.Desk, owner, bytes.NewReader(encode(map[string]any{"drawhall_tournament": 1, "records": records})))).Tournament
}

func (s *server) pathsIn(owner desk.Actor, id desk.TournamentID) []string {
	paths := []string{"", "/events", "/people", "/history", "/hall"}
	for _, e := range must(s.Tournament(s.t.Context(), owner, id)).Events {
		in := fmt.Sprint("/events/", e.ID)
		paths = append(paths, in, in+"/entries", in+"/matches", in+"/calendar")
		for stage := range e.Stages {
			if e.Stages[stage].Traits().PairsRounds {
				paths = append(paths, in+"/rounds")
			}
			paths = append(paths, fmt.Sprint(in, "/standings?stage=", stage+1))
		}
	}
	for _, sheet := range must(s.Scoring.Courts(s.t.Context(), owner, id)).Sheets {
		paths = append(paths, fmt.Sprint("/events/", sheet.Event, "/matches/", sheet.Fixture.Match, "/rallies"))
	}
	return paths
}

// record keeps the answers to some paths, page by page.
func (s *server) record(base string, paths []string) answers {
	all := answers{}
	for _, first := range paths {
		for path := first; ; {
			w := s.get(base + path)
			if w.Code != http.StatusOK {
				s.t.Fatalf("%s: %s", path, w.Body)
			}
			answer := decode(w.Body.Bytes()).(map[string]any)
			if path == "" {
				delete(answer, "id") // an export that is opened gets a new one
			}
			all[path] = encode(withoutWords(answer))
			next, more := answer["next"].(string)
			if !more {
				break
			}
			path = first + "?after=" + next
		}
	}
	return all
}

// withoutWords leaves out the sentences, which any release may put better.
func withoutWords(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key := range value {
			withoutWords(value[key])
			if slices.Contains([]string{"what", "text", "message", "reached", "from"}, key) {
				delete(value, key)
			}
		}
	case []any:
		for _, item := range value {
			withoutWords(item)
		}
	}
	return value
}
