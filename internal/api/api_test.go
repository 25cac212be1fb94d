package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/services"
)

// A client calls an API with a real desk behind it, and holds every answer
// against the document.
type client struct {
	*Server
	t       *testing.T
	base    string // below the prefix
	headers []string
	log     *bytes.Buffer
}

// newAdmin sets a desk up through the API.
func newAdmin(t *testing.T) client {
	d, err := services.Open(t.Context(), pgtest.Source(t), time.Now)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { d.Close() })
	link, _ := d.Accounts.Start(t.Context())
	c := client{t: t, log: new(bytes.Buffer)}
	c.Server = New(d, slog.New(slog.NewTextHandler(c.log, nil)))
	return c.as(c.ok("POST /links/"+string(link), `{"name": "Admin", "password": "correct horse"}`).get("secret"))
}

func (c client) as(token string) client {
	c.headers = nil
	if token == "" {
		return c
	}
	return c.with("Authorization", "Bearer "+token)
}

func (c client) with(header, value string) client {
	c.headers = append([]string{header, value}, c.headers...)
	return c
}

func (c client) in(path string) client {
	c.base += path
	return c
}

func (c client) inNewTournament() client {
	return c.in("/tournaments/" + c.ok("POST /tournaments", `{"name": "Club day"}`).get("tournament"))
}

func (c client) inNewEvent(rules string, names ...string) client {
	c = c.in("/events/" + c.ok("POST /events", fmt.Sprintf(`{"name": "Open", "rules": %q}`, rules)).get("event"))
	c.ok("POST /entries", `{"entries": `+c.ok("POST /entries/preview", strings.Join(names, "\n")).get("events.0.entries")+`}`)
	return c
}

type answer struct {
	*httptest.ResponseRecorder
	t     *testing.T
	value any
}

func (c client) send(pattern string, body ...string) answer {
	c.t.Helper()
	method, path, _ := strings.Cut(pattern, " ")
	r := httptest.NewRequest(method, prefix+c.base+path, strings.NewReader(strings.Join(body, "")))
	for i := 0; i < len(c.headers); i += 2 {
		r.Header.Set(c.headers[i], c.headers[i+1])
	}
	a := answer{ResponseRecorder: httptest.NewRecorder(), t: c.t}
	c.ServeHTTP(a.ResponseRecorder, r)
	_ = json.Unmarshal(a.Body.Bytes(), &a.value) // a file leaves it nil
	if a.Header().Get("Content-Type") == "text/event-stream" {
		a.value = eventsOf(a.Body.String())
	}
	if item := c.Document().Paths[strings.TrimPrefix(r.Pattern, method+" "+prefix)]; item != nil {
		c.holdAgainst(map[string]*huma.Operation{"GET": item.Get, "POST": item.Post, "PUT": item.Put, "DELETE": item.Delete}[method], a)
	}
	return a
}

func (c client) holdAgainst(op *huma.Operation, a answer) {
	c.t.Helper()
	response := op.Responses[strconv.Itoa(a.Code)]
	if a.Code >= 400 {
		response = op.Responses["default"]
	} else {
		succeeded.Store(op.OperationID, true)
	}
	if response == nil {
		c.t.Fatalf("%s: status %d is not in the document", op.OperationID, a.Code)
	}
	if media := response.Content[a.Header().Get("Content-Type")]; media != nil {
		var result huma.ValidateResult
		huma.Validate(c.Document().Components.Schemas, media.Schema, huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, a.value, &result)
		for _, err := range result.Errors {
			c.t.Errorf("%s answers what the document does not say: %.200v", op.OperationID, err)
		}
	}
}

func (c client) ok(pattern string, body ...string) answer {
	c.t.Helper()
	a := c.send(pattern, body...)
	if a.Code >= 300 {
		c.t.Fatalf("%s: %s", pattern, a.Body)
	}
	return a
}

func (c client) refused(status int, code, pattern string, body ...string) answer {
	c.t.Helper()
	a := c.send(pattern, body...)
	if a.Code != status || a.get("code") != code || a.Header().Get("Content-Type") != problemType {
		c.t.Fatalf("%s: got %d %.300s, want %d %s", pattern, a.Code, a.Body, status, code)
	}
	return a
}

// get follows a path such as "items.0.name", or "items.#" for a length. Text
// comes as it is, what is missing as nothing, and the rest as JSON.
func (a answer) get(path string) string {
	value := a.value
	for step := range strings.SplitSeq(path, ".") {
		list, _ := value.([]any)
		object, _ := value.(map[string]any)
		if at, err := strconv.Atoi(step); err == nil && at < len(list) {
			value = list[at]
		} else if value = object[step]; step == "#" {
			value = len(list)
		}
	}
	if text, ok := value.(string); ok || value == nil {
		return text
	}
	data, _ := json.Marshal(value)
	return string(data)
}

// has takes paths and what each must hold, in turn.
func (a answer) has(pathsAndValues ...string) answer {
	a.t.Helper()
	for i := 0; i < len(pathsAndValues); i += 2 {
		if path, want := pathsAndValues[i], pathsAndValues[i+1]; a.get(path) != want {
			a.t.Errorf("%s is %q, want %q, in %.600s", path, a.get(path), want, a.Body)
		}
	}
	return a
}

func TestProblems(t *testing.T) {
	admin := newAdmin(t)
	c := admin.inNewTournament()
	admin.refused(404, "desk.not_found", "GET /nothing")
	if allowed := admin.refused(405, "api.wrong_method", "PATCH /tournaments").Header().Get("Allow"); allowed != "GET, POST" {
		t.Errorf("Allow: %s", allowed)
	}
	if a := admin.as("revoked").refused(401, "desk.sign_in", "GET /tournaments"); a.Header().Get("WWW-Authenticate") == "" {
		t.Error("no challenge")
	}
	c.refused(400, "api.malformed", "PUT ", `{"name"`)
	c.refused(422, "api.malformed", "PUT ", `{"name": "x", "citty": "y"}`).has("errors.0.field", "body.citty")
	c.refused(422, "api.malformed", "GET /events?limt=1")
	c.refused(413, "api.too_large", "PUT ", strings.Repeat(" ", maxJSON+1))
	c.refused(422, "common.not_a_date", "PUT ", `{"name": "x", "end": "14/3"}`).has("errors.0.field", "end")
	c.refused(404, "desk.not_found", "POST /events/9/results", `{"results": []}`)
	c.as("").with("Accept-Language", "th").refused(404, "desk.not_found", "GET ").has("detail", "ไม่พบรายการนี้ หรือยังไม่ได้เผยแพร่")
	admin.as("").with("Sec-Fetch-Site", "cross-site").refused(403, "desk.forbidden", "POST /session", `{}`)
	if a := admin.refused(422, "api.malformed", "POST /session", `{"password": "correct horse"}`); strings.Contains(a.Body.String(), "horse") {
		t.Errorf("a password comes back: %s", a.Body)
	}

	admin.desk.Close()
	if a := c.refused(500, "api.internal", "GET "); strings.Contains(a.Body.String(), "sql") || !strings.Contains(c.log.String(), "closed") {
		t.Errorf("the cause belongs in the log alone: %s and %s", a.Body, c.log)
	}
}

func TestAWriteSentTwiceWithOneKeyHappensOnce(t *testing.T) {
	c := newAdmin(t)
	keyed := c.with(keyHeader, "first")
	id := keyed.ok("POST /tournaments", `{"name": "Cup"}`).get("tournament")
	keyed.ok("POST /tournaments", `{"name": "Cup"}`).has("tournament", id)
	keyed.refused(409, "conflict.key_reused", "POST /tournaments", `{"name": "League"}`)
	keyed.refused(409, "conflict.key_reused", "POST /account/tokens", `{"name": "Cup"}`)
	c.ok("GET /account/tournaments").has("items.#", "1")

	keyed = c.with(keyHeader, "second")
	made := keyed.ok("POST /account/tokens", `{"name": "board"}`)
	keyed.ok("POST /account/tokens", `{"name": "board"}`).has("id", made.get("id"), "secret", "")

	for range 2 {
		c.with(keyHeader, "third").ok("DELETE /tournaments/" + id)
	}
	c.refused(404, "desk.not_found", "DELETE /tournaments/"+id)
}

func TestListsComeInPages(t *testing.T) {
	c := newAdmin(t).inNewTournament()
	e := c.inNewEvent("rules = chess", strings.Fields("Ash Birch Cedar Elm Larch")...)
	e.ok("POST /stages", `{"system": "round-robin"}`)
	for _, list := range []struct {
		client
		path, key string
		want      int
	}{{e, "/matches", "id", 15}, {c, "/people", "id", 5}, {c, "/history", "version", 4}} {
		seen, pages := map[string]bool{}, 0
		for after := ""; pages == 0 || after != ""; pages++ {
			page := list.ok("GET " + list.path + "?limit=2&after=" + after)
			seen[page.get("items.0."+list.key)], seen[page.get("items.1."+list.key)], after = true, true, page.get("next")
		}
		delete(seen, "")
		if len(seen) != list.want || pages != (list.want+1)/2 {
			t.Errorf("%s: %d items on %d pages", list.path, len(seen), pages)
		}
		list.refused(404, "desk.not_found", "GET "+list.path+"?after=nonsense")
	}
}

func TestEveryOperationStatesItsPathAndItsSecurity(t *testing.T) {
	c := newAdmin(t)
	document, openWrites := c.as("").ok("GET /openapi.json"), 0
	for path, item := range document.value.(map[string]any)["paths"].(map[string]any) {
		for method, op := range item.(map[string]any) {
			if parameters := fmt.Sprint(op.(map[string]any)["parameters"]); strings.Count(parameters, "in:path") != strings.Count(path, "{") {
				t.Errorf("%s %s has the parameters %s", method, path, parameters)
			}
			security, stated := op.(map[string]any)["security"].([]any)
			if !stated {
				t.Errorf("%s %s has no security", method, path)
			} else if len(security) == 0 && !strings.EqualFold(method, http.MethodGet) {
				openWrites++
			}
		}
	}
	if openWrites != 2 {
		t.Errorf("%d writes are open, besides or instead of signing in and using a link", openWrites)
	}
}
