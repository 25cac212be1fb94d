package system_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/cli"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/server"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// hill is a toy system that nothing else knows of: the winner stays on, and meets the
// next entry. It has an option, its matches follow from results, and points do not rank it.
type hill struct{ system.Table }

var holder = system.Option{Name: "holder", Kind: system.Count}

func init() { stages.Register(hill{}) }

func (hill) Declare() system.Declaration {
	return system.Declaration{Name: "hill", Options: []system.Option{holder}}
}

// Draw lets the holder meet the first of the others. The rest have a free round,
// since a sheet knows only the entries in its rows.
func (hill) Draw(d *system.Drawer) error {
	ids, err := d.Listed()
	if err != nil {
		return err
	}
	at := max(d.Plan.Count(holder), 1) - 1
	first := ids[at]
	others := slices.Delete(ids, at, at+1)
	for _, waiting := range others[1:] {
		d.Add(1, "", waiting, event.Nobody)
	}
	d.Add(1, "", first, others[0])
	return nil
}

func (h hill) Continue(d *system.Drawer) (err error) {
	d.Matches, err = h.Follow(d.Event, d.Book, d.Number)
	return err
}

func (hill) Follow(e *event.Event, _ *rulebook.Rulebook, stage int) ([]event.Match, error) {
	matches := e.MatchesOf(stage)
	last := matches[len(matches)-1]
	next := slices.IndexFunc(e.Entries, func(entry event.Entry) bool { return lastRound(matches, entry.ID) == 0 })
	if last.IsOpen() || next < 0 {
		return matches, nil
	}
	winner := last.Sides[slices.Index(last.Result.Outcomes[:], event.Win)]
	return append(matches, event.Match{Stage: stage, Round: last.Round + 1, Sides: [2]event.EntryID{winner, e.Entries[next].ID}}), nil
}

// Rank puts first whoever was on the hill last.
func (hill) Rank(o *system.Outcome, _ *rulebook.Rulebook, _ int) error {
	matches := slices.DeleteFunc(o.Event.MatchesOf(o.Stage), func(m event.Match) bool { return m.IsBye() })
	rows := o.Tables[0].Rows
	height := func(row standings.Row) int {
		round := lastRound(matches, row.Entry)
		m := matches[max(round, 1)-1]
		if side := slices.Index(m.Sides[:], row.Entry); side >= 0 && m.Result.Outcomes[side] == event.Win {
			return round + 1
		}
		return round
	}
	slices.SortFunc(rows, func(a, b standings.Row) int { return height(b) - height(a) })
	for i := range rows {
		rows[i].Rank, rows[i].Shared = i+1, false
	}
	return nil
}

func lastRound(matches []event.Match, id event.EntryID) (round int) {
	for _, m := range matches {
		if !m.IsBye() && slices.Contains(m.Sides[:], id) {
			round = m.Round
		}
	}
	return round
}

// In each test Birch holds the hill, beats Ash and Cedar, and loses to Elm. So Birch
// has the most points, and Elm wins.
var (
	results = []string{"1-0", "1-0", "0-1"}
	places  = []string{"Elm", "Birch", "Cedar", "Ash"}
)

func wantInOrder(t *testing.T, text string, words ...string) {
	t.Helper()
	if !slices.IsSortedFunc(words, func(a, b string) int { return strings.Index(text, a) - strings.Index(text, b) }) ||
		!strings.Contains(text, words[0]) {
		t.Fatalf("want %q in this order in:\n%s", words, text)
	}
}

func TestAToySystemInTheTerminal(t *testing.T) {
	run := func(stdin, command string) string {
		t.Helper()
		var stdout, stderr bytes.Buffer
		if code := cli.Main(strings.Fields(command), strings.NewReader(stdin), &stdout, &stderr); code != 0 {
			t.Fatalf("%s: exit %d: %s", command, code, &stderr)
		}
		return stdout.String()
	}
	wantInOrder(t, run("", "draw --help"), "--system", "hill", "--holder")

	sheet := run("Ash\nBirch\nCedar\nElm\n", "draw - --system hill --holder 2 --format csv")
	for _, result := range results {
		filled := strings.TrimSpace(sheet) + result // the open match is the last row, and ends in its result
		sheet = run(filled, "draw --from - --rules chess --format csv")
	}
	wantInOrder(t, run(sheet, "standings - --rules chess --format csv"), places...)
}

// A site is a server with a tournament of one event, and its owner.
type site struct {
	t       *testing.T
	handler http.Handler
	secret  desk.Secret
	id      string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newSite(t *testing.T) *site {
	ctx := t.Context()
	d := must(services.Open(ctx, filepath.Join(t.TempDir(), "desk.db"), func() time.Time { return time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC) }))
	t.Cleanup(func() { d.Close() })
	_, session, err := d.Accounts.Accept(ctx, desk.Actor{}, must(d.Accounts.Start(ctx)), account.Credentials{Name: "Owner", Password: "a long sample password"})
	owner := must(desk.Actor{Account: session.Account}, err)
	s := &site{t: t, handler: server.New(d, slog.New(slog.DiscardHandler)), secret: must(d.Accounts.AddToken(ctx, owner, "tests")).Secret}

	enter := tournament.Enter{Event: 1}
	for _, name := range []string{"Ash", "Birch", "Cedar", "Elm"} {
		enter.Entries = append(enter.Entries, event.Entry{People: []event.Person{{Name: name}}})
	}
	add := tournament.AddEvent{Name: "Open", Rules: must(desk.ReadRules("rules = chess"))}
	s.id = string(must(d.Create(ctx, owner, tournament.Describe{Name: "Sample"}, add, enter, tournament.Publish{Published: true})).Tournament)
	return s
}

// ask sends a request such as "GET /t/ID", and returns the body of its answer.
func (s *site) ask(request, body string) string {
	s.t.Helper()
	method, path, _ := strings.Cut(strings.Replace(request, "ID", s.id, 1), " ")
	r := httptest.NewRequest(method, path, strings.NewReader(body))
	if strings.HasPrefix(path, "/api/") {
		r.Header.Set("Authorization", "Bearer "+string(s.secret))
	} else {
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		r.AddCookie(&http.Cookie{Name: "drawhall_session", Value: string(s.secret)})
	}
	w := httptest.NewRecorder()
	s.handler.ServeHTTP(w, r)
	if w.Code >= http.StatusBadRequest {
		s.t.Fatalf("%s: status %d: %s", request, w.Code, w.Body)
	}
	return w.Body.String()
}

const eventInAPI = " /api/v1/tournaments/ID/events/1"

func (s *site) play() {
	for i, result := range results {
		s.ask("POST"+eventInAPI+"/results", fmt.Sprintf(`{"results": [{"match": %d, "result": %q}]}`, i+3, result)) // after the free rounds
	}
}

func TestAToySystemInTheAPI(t *testing.T) {
	s := newSite(t)
	document := s.ask("GET /api/v1/openapi.json", "")
	wantInOrder(t, document, `"hill"`)
	wantInOrder(t, document, `"holder"`)

	s.ask("POST"+eventInAPI+"/stages", `{"system": "hill", "holder": 2}`)
	s.play()
	wantInOrder(t, s.ask("GET"+eventInAPI+"/standings", ""), places...)
}

func TestAToySystemOnThePages(t *testing.T) {
	const planner = " /desk/ID/events/1/draw/next"
	s := newSite(t)
	wantInOrder(t, s.ask("GET"+planner, ""), "system=hill")
	wantInOrder(t, s.ask("GET"+planner+"?system=hill", ""), `name="holder"`)

	s.ask("POST"+planner, "system=hill&holder=2&seed=1")
	s.play()
	for _, page := range []string{"/desk/ID/events/1/standings", "/t/ID/events/1"} {
		_, table, _ := strings.Cut(s.ask("GET "+page, ""), "<tbody")
		wantInOrder(t, table, places...)
	}
}
