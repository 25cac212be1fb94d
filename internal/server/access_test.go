package server

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web"
	"github.com/drawhall/drawhall/internal/web/assets"
)

// A need is what a route asks of its caller.
type need int

const (
	nothing need = iota
	anAccount
	toOrganise
	toAdminister
	aCourtLink
	toRead // the tournament in the path: anybody may, once it is published
	toHelp
	toOwn
)

// needs says who may call what; the first line that fits a route holds. A route
// that no line fits is the owner's if it names a tournament, and else the
// admin's. So a new route is tested at once, and fails until it is as closed as
// that, or is opened here on purpose.
var needs = []struct {
	need   need
	routes string // a regular expression
}{
	{nothing, `GET /(healthz|readyz|assets/.*|api/v1/openapi.json)`},
	{nothing, `GET /\{\$\}|GET /api/v1/(docs|tournaments|rulebooks|advice)`},
	{nothing, `(GET|POST) /(sign-in|(setup|join|api/v1/links)/\{secret\})|POST /(sign-out|api/v1/session)`},
	{nothing, `GET /pad(-worker.js|/format|/\{secret\})?`},
	{anAccount, `GET /desk|GET /(account|api/v1)/hall|DELETE /api/v1/session`},
	{anAccount, `\w+ (/api/v1)?/account(/password|/tokens.*|/tournaments)?`},
	{toOrganise, `(GET|POST) /desk/(new|restore)|POST /api/v1/(tournaments|archives)`},
	{aCourtLink, `\w+ /api/v1/pad(/.*)?`},
	{toRead, `GET /api/v1/tournaments/\{tournament\}/(hall|queue|events/\{event\}/(outline|public-draw))`},
	{toHelp, `(GET|POST) /desk/\{tournament\}/courts|\w+ /api/v1/.*/(courts(/\{court\})?|calls|\{match\}/(call|start|end|hold|priority))`},
	{toHelp, `GET /desk/\{tournament\}/pads|GET .*/questions|\w+ .*/scoresheets/\{scoresheet\}.*|GET /api/v1/.*/scoresheets`},
	{toRead, `GET /t/\{tournament\}.*`},
	{toRead, `GET /api/v1/tournaments/\{tournament\}(/people.*|/events|/events/\{event\}(/entries.*|/matches.*|/rounds.*|/standings|/outlook.*|/export)?)?`},
	{toRead, `GET /api/v1/tournaments/\{tournament\}(/courts/\{court\})?/live`},
	{toHelp, `(GET|PUT) /api/v1/.*/line-ups/.*`},
	{toHelp, `GET /desk/\{tournament\}/boards`},
	{toHelp, `GET /api/v1/tournaments/\{tournament\}/history|POST /api/v1/.*/results`},
	{toHelp, `GET /desk/\{tournament\}(/schedule|/history|/events/\{event\}(/standings)?)?`},
	{toHelp, `GET /desk/\{tournament\}/paper.*`},
	{toHelp, `(GET|POST) /desk/\{tournament\}/events/\{event\}/results.*`},
}

func needOf(route string) need {
	for _, line := range needs {
		if regexp.MustCompile(`^(` + line.routes + `)$`).MatchString(route) {
			return line.need
		}
	}
	if strings.Contains(route, "{tournament}") {
		return toOwn
	}
	return toAdminister
}

// hostile is in every name, and must never reach a page as it is.
const hostile = `"><script>`

// A cup is a site with one tournament in mid-play, and everybody who might ask for it.
type cup struct {
	*site
	id                   desk.TournamentID
	owner, helper, rival visitor
	umpire, revoked      visitor // with the links of courts
	published            bool
	wildcards            *strings.Replacer
}

func newCup(t *testing.T) *cup {
	c, ctx := &cup{site: newSite(t)}, t.Context()
	c.owner, c.rival = c.invite(c.admin, desk.WholeDesk, "Owner"+hostile), c.invite(c.admin, desk.WholeDesk, "Rival")
	must(c.desk.Create(ctx, c.rival.Actor, tournament.Describe{Name: "Another cup"}))
	commands := []tournament.Command{}
	plans := []system.Plan{{System: "round-robin"}, {System: "knockout"}, {System: "swiss", Options: system.Options{"rounds": 3}}}
	for i, rules := range []string{"chess", "bwf-21", "chess"} {
		id, enter := tournament.EventID(i+1), tournament.Enter{Event: tournament.EventID(i + 1)}
		for _, name := range []string{"Ash", "Birch", "Cedar", "Elm"} {
			person := event.Person{Name: "Unseen " + name + hostile, Phone: phone, Born: born}
			enter.Entries = append(enter.Entries, event.Entry{People: []event.Person{person}, Club: hostile, Category: hostile})
		}
		commands = append(commands,
			tournament.AddEvent{Name: fmt.Sprint("Unseen ", id, hostile), Rules: must(desk.ReadRules("rules = " + rules))}, enter,
			tournament.Draw{Event: id, Plan: plans[i]},
			tournament.SetResults{Event: id, Results: []tournament.NewResult{{Match: 1, Text: []string{"1-0", "21-9 21-9", "0-1"}[i]}}},
			tournament.Schedule{Slots: []tournament.Slot{{Event: id, Match: 2, Date: event.Date{Year: 2027, Month: 3, Day: 6}, Court: hostile}}})
	}
	commands = append(commands, tournament.ChangePerson{Person: event.Person{ID: 1, Name: "Unseen Alder", Phone: phone, Born: born}})
	c.id = must(c.desk.Create(ctx, c.owner.Actor, tournament.Describe{Name: "Unseen Cup" + hostile}, commands...)).Tournament
	c.helper = c.invite(c.owner, c.id, "Helper"+hostile)
	c.scoreTwice()
	c.wildcards = strings.NewReplacer("{scoresheet}", settledSheet, "{$}", "", "{format}", "csv", "/assets/{hash}/{name}", assets.URL("style.css"),
		"{tournament}", string(c.id), "{account}", string(c.helper.Account.ID),
		"{invitation}", must(c.desk.Accounts.Invite(ctx, c.owner.Actor, c.id, hostile)).ID, "{token}", must(c.desk.Accounts.Tokens(ctx, c.owner.Actor))[0].ID)
	return c
}

func (c *cup) publish() {
	must(c.desk.Do(c.t.Context(), c.owner.Actor, c.id, tournament.Publish{Published: true}))
	c.published = true
}

func (c *cup) outsiders() map[string]visitor {
	return map[string]visitor{"a stranger": {}, "a helper": c.helper, "another owner": c.rival, "the admin": c.admin,
		"an umpire": c.umpire, "a revoked link": c.revoked}
}

// lapsed are those whose secret once gave them a right, or gives another.
func (c *cup) lapsed() map[string]visitor {
	ctx, owner := c.t.Context(), c.owner.Actor
	token, session := must(c.desk.Accounts.AddToken(ctx, owner, "lost")), c.signIn(c.owner)
	must(0, c.desk.Accounts.RevokeToken(ctx, owner, token.ID))
	must(0, c.desk.Accounts.SignOut(ctx, session.secret))
	removed := c.invite(c.owner, c.id, "Removed")
	must(0, c.desk.Accounts.RemoveHelper(ctx, owner.ConfirmingAnything(), c.id, removed.Account.ID))
	return map[string]visitor{
		"the owner's revoked token": {secret: token.Secret}, "the owner's ended session": {secret: session.secret},
		"an unused invitation": {secret: must(c.desk.Accounts.Invite(ctx, owner, c.id, "Late")).Secret}, "a removed helper": removed,
	}
}

func (c *cup) signIn(v visitor) visitor {
	return visitor{v.Actor, must(c.desk.Accounts.SignIn(c.t.Context(), account.Credentials{Name: v.Account.Name, Password: password})).Secret}
}

var anyWildcard = regexp.MustCompile(`\{.*?\}`)

// fill makes a route's wildcards name things that exist, and are the owner's.
func (c *cup) fill(route string) string {
	return anyWildcard.ReplaceAllString(c.wildcards.Replace(route), "1")
}

// refusal is the status with which v must be turned away, or 0.
func (c *cup) refusal(v visitor, n need) int {
	rank, isHelper := v.Account.Rank, v == c.helper
	switch {
	case n == nothing, n == toRead && c.published, isHelper && (n == toRead || n == toHelp):
		return 0
	case n == aCourtLink && v == c.umpire:
		return 0
	case n == aCourtLink, !v.SignedIn() && n != toRead:
		return http.StatusUnauthorized
	case n >= toRead && !c.published && !isHelper:
		return http.StatusNotFound
	case n >= toRead, n == toOrganise && rank < desk.Organiser, n == toAdminister && rank < desk.Admin:
		return http.StatusForbidden
	}
	return 0
}

// state is all that the owner has on the desk.
func (c *cup) state() string {
	ctx, owner := c.t.Context(), c.owner.Actor
	return fmt.Sprintf("%s %v %v %v %v", must(backup.Archive(ctx, c.desk.Desk, owner, c.id)).Data, must(c.desk.Scoring.CourtLinks(ctx, owner, c.id)),
		must(c.desk.Accounts.Members(ctx, owner, c.id)), must(c.desk.Accounts.Invitations(ctx, owner, c.id)), must(c.desk.Accounts.Tokens(ctx, owner)))
}

func TestEveryRouteAsEverybodyButTheOwner(t *testing.T) {
	if testing.Short() {
		t.Skip("it tries every route, for everybody")
	}
	c := newCup(t)
	visitors := c.outsiders()
	maps.Copy(visitors, c.lapsed())
	for range 2 {
		before := c.state()
		for _, route := range routes() {
			need := needOf(route)
			for who, v := range visitors {
				if problem := c.try(v, route, c.refusal(v, need)); problem != "" {
					t.Errorf("%s as %s (published: %v): %s", route, who, c.published, problem)
				}
			}
		}
		if c.state() != before {
			t.Errorf("somebody changed what is the owner's (published: %v)", c.published)
		}
		c.publish()
	}
}

func (c *cup) try(v visitor, route string, refusal int) (problem string) {
	body := "confirmed=" + string(tournament.AnyEffect)
	if strings.Contains(route, "/api/") {
		body = "{}"
	}
	isPad := needOf(route) == aCourtLink
	if v.secret != "" && !v.SignedIn() && !isPad && strings.Contains(route, " /api/") && !describesTheAPI(route) {
		refusal = http.StatusUnauthorized // anywhere else, a court's link is a token that nobody knows, like a revoked one
	}
	w := c.answer(v.request(c.fill(example(route)), body))
	status := w.Code
	if strings.HasPrefix(w.Header().Get("Location"), "/sign-in?next=") {
		status = http.StatusUnauthorized
	}
	switch maySee := c.published || v == c.helper || isPad && v == c.umpire; {
	case refusal != 0 && status != refusal:
		return fmt.Sprintf("status %d, but the table of needs asks for %d", status, refusal)
	case refusal == 0 && (status == http.StatusUnauthorized || status == http.StatusForbidden || status >= 500):
		return fmt.Sprintf("status %d, though it is allowed", status)
	case !maySee && strings.Contains(w.Body.String(), "Unseen"):
		return "it tells of a private tournament"
	case route != healthRoute && route != readyRoute && !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none'"):
		return "no content security policy"
	}
	return leak(w)
}

func describesTheAPI(route string) bool {
	return route == "GET /api/v1/docs" || route == "GET /api/v1/openapi.json"
}

// example adds to a route what it needs to find something in a cup.
func example(route string) string {
	switch {
	case route == "GET /t/{tournament}/live":
		return route + "?in=en&feed=cards"
	case strings.Contains(route, "/outlook/opponents"):
		return strings.Replace(route, "{event}", "2", 1)
	case strings.HasSuffix(route, "/rallies"):
		return strings.NewReplacer("{event}", "2", "{match}", "2").Replace(route)
	case strings.Contains(route, "{event}/rounds"):
		return strings.Replace(route, "{event}", "3", 1)
	}
	return route
}

// A private tournament is refused as not found, which proves nothing of an
// address that finds nothing anyway.
func TestWhatIsHiddenIsThere(t *testing.T) {
	c := newCup(t)
	for _, route := range routes() {
		if needOf(route) != toRead {
			continue
		}
		if w := c.answer(c.owner.request(c.fill(example(route)), "")); w.Code != http.StatusOK {
			t.Errorf("%s gives the owner status %d: it needs an example\n%.200s", route, w.Code, w.Body)
		}
	}
}

func TestOnlyTheAdminsPasswordOpensABackup(t *testing.T) {
	c := newCup(t)
	c.publish()
	visitors := c.outsiders()
	visitors["the owner"] = c.owner
	for route, body := range map[string]string{
		"POST /account/backups": url.Values{"password": {password}}.Encode(),
		"POST /api/v1/backups":  fmt.Sprintf(`{"password":%q}`, password), // which is everybody's
	} {
		for who, v := range visitors {
			if w := c.answer(v.request(route, body)); (w.Header().Get("Content-Type") == "application/vnd.sqlite3") != (v == c.admin) {
				t.Errorf("%s as %s: status %d with %v", route, who, w.Code, w.Header())
			}
		}
	}
}

func TestNoOtherSiteCanPostAForm(t *testing.T) {
	c := newCup(t)
	before := c.state()
	for _, route := range web.New(new(services.Set), nil).Routes() {
		for header, value := range map[string]string{"Origin": "http://elsewhere.example", "Sec-Fetch-Site": "same-site"} {
			r := c.owner.request(c.fill(route), "")
			r.Header.Set(header, value)
			if (c.answer(r).Code == http.StatusForbidden) != (r.Method != http.MethodGet || needOf(route) == toAdminister) {
				t.Errorf("%s with %s: status %d", route, header, c.answer(r).Code)
			}
		}
	}
	if c.state() != before {
		t.Error("following a link changed something")
	}
}
