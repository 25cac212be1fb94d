package server

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// Everybody in a cup has this phone number and birth date.
const phone = "081-555-0142"

// marker begins every other text that is for the owner alone. A feature that stores
// such a text plants one in [cup.plantMarkers].
const marker = "Qzx"

const sheetWithOwnColumns = `round,home,away,result,date,Guardian,LINE id,Phone,ผู้ปกครอง,handicap
Opening,Fir,Oak,1-0,QzxDate,QzxGuardian,QzxLine,QzxPhone,QzxThai,QzxHandicap
Opening,Pine,Yew,,,QzxSecondRow,,,,
`

// plantMarkers adds three events to a cup: an imported sheet, a league with a wish, and one of teams.
func (c *cup) plantMarkers() {
	ctx, owner := c.t.Context(), c.owner.Actor
	imported, _, err := desk.Upload{Name: "own.csv", Data: []byte(sheetWithOwnColumns), Settings: "rules = chess"}.Read()
	must(0, err)
	league := tournament.Enter{Event: 5}
	for _, name := range []string{"North", "South", "East", "West"} {
		league.Entries = append(league.Entries, event.Entry{People: []event.Person{{Name: name}}})
	}
	must(c.desk.Do(ctx, owner, c.id, imported,
		tournament.AddEvent{Name: "League", Rules: must(desk.ReadRules("rules = premier-league"))}, league,
		tournament.SetWishes{Event: 5, Wishes: []tournament.Wish{{Kind: wishes.NotAtHome, Clubs: []event.EntryID{1}, When: "1", Note: "QzxWish"}}},
		tournament.Draw{Event: 5, Plan: system.Plan{System: "round-robin"}},
		// The own cells of a match must outlast a change to it.
		tournament.Withdraw{Event: 4, Entry: 4}))
	c.plantSquads()
	must(c.desk.Accounts.AddToken(ctx, owner, "QzxToken"))
	must(c.desk.Accounts.Invite(ctx, owner, c.id, "QzxInvitation"))
}

// plantSquads adds a tie, in which the home team alone has given its line-up.
func (c *cup) plantSquads() {
	ctx, owner := c.t.Context(), c.owner.Actor
	teams := tournament.Enter{Event: 6}
	for _, name := range []string{"Rooks" + hostile, "Pawns" + hostile} {
		player := event.Member{Person: event.Person{Name: "Captain of " + name, Phone: phone, Born: born}}
		teams.Entries = append(teams.Entries, event.Entry{People: []event.Person{{Name: name}}, Squad: []event.Member{player}})
	}
	must(c.desk.Do(ctx, owner, c.id, tournament.AddEvent{Name: "Teams", Rules: must(desk.ReadRules("rules = chess\nboards = 1"))},
		teams, tournament.Draw{Event: 6, Plan: system.Plan{System: "round-robin"}}))
	e := must(c.desk.Tournament(ctx, owner, c.id)).Event(6)
	home := e.Entry(e.Match(1).Sides[event.Home])
	must(c.desk.Do(ctx, owner, c.id, tournament.SetLineUp{Event: 6, Match: 1, Team: home.ID, LineUp: event.LineUp{{home.Squad[0].ID}}}))
}

func TestALineUpIsHiddenUntilBothAreIn(t *testing.T) {
	c := newCup(t)
	c.plantMarkers()
	c.publish()
	shows := func(v visitor, route, text string) bool {
		return strings.Contains(c.answer(v.request(c.fill("GET "+route), "")).Body.String(), text)
	}
	const api = "/api/v1/tournaments/{tournament}/events/6"
	places := map[string]string{"/t/{tournament}/events/6/matches/1": "Captain of", api + "/matches/1": "home_players"}
	for route, text := range places {
		if shows(visitor{}, route, text) {
			t.Errorf("%s shows the first line-up", route)
		}
	}
	e := must(c.desk.Tournament(t.Context(), c.owner.Actor, c.id)).Event(6)
	home, away := e.Entry(e.Match(1).Sides[event.Home]), e.Entry(e.Match(1).Sides[event.Away])
	if !shows(c.helper, fmt.Sprint(api, "/line-ups/1/", home.ID), fmt.Sprintf("[[%d]]", home.Squad[0].ID)) {
		t.Error("a helper cannot read it")
	}
	c.answer(c.helper.request(c.fill(fmt.Sprint("PUT ", api, "/line-ups/1/", away.ID)), fmt.Sprintf(`{"players": [[%d]]}`, away.Squad[0].ID)))
	for route, text := range places {
		if !shows(visitor{}, route, text) {
			t.Errorf("both are in, and %s does not show them", route)
		}
	}
}

var (
	born = event.Date{Year: 1987, Month: 6, Day: 23}

	// The date's year in either era, or its day as a spreadsheet counts them.
	privateDetail = regexp.MustCompile(`555.?0142|\b(1987|2530|31951)\b|` + marker + `\w+`)
	linkOnPage    = regexp.MustCompile(`href="([^"#]+)`)
	// A seed makes a new page every time, a language only other words, and what-ifs combine without end.
	endless = regexp.MustCompile(`\b(seed|lang)=|\bm\d+=.*&m\d+=`)
)

// leak says which private detail an answer holds, if any, in a workbook too.
func leak(w *httptest.ResponseRecorder) string {
	data := w.Body.Bytes()
	if workbook, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
		data = nil
		for _, file := range workbook.File {
			data = append(data, must(io.ReadAll(must(file.Open())))...)
		}
	}
	for _, digits := range []string{"0142", "1987", "2530", "31951", marker} {
		if bytes.Contains(data, []byte(digits)) && privateDetail.Match(data) { // the first is far quicker
			return "it shows " + string(privateDetail.Find(data))
		}
	}
	return ""
}

// crawl visits every route that reads, every export, and all that their pages link to.
func (c *cup) crawl(v visitor, visit func(address string, w *httptest.ResponseRecorder)) {
	var queue []string
	for _, route := range routes() {
		if !strings.HasPrefix(route, "GET ") {
			continue
		}
		first := c.fill(example(route))[len("GET "):]
		queue = append(queue, first, first+"?q=Unseen", first+"?private=true")
		for _, e := range must(c.desk.Tournament(c.t.Context(), c.owner.Actor, c.id)).Events {
			address := c.fill(strings.Replace(route[len("GET "):], "{event}", fmt.Sprint(e.ID), 1))
			queue = append(queue, address)
			if strings.HasSuffix(address, "/export") {
				for _, format := range []string{"xlsx", "csv", "json", "trf", "entries"} {
					queue = append(queue, address+"?format="+format, address+"?private=true&format="+format)
				}
			}
		}
	}
	for _, stream := range everyStream { // a recorder gets the whole state, and then the stream ends
		queue = append(queue, c.fill(stream))
	}
	for seen := map[string]bool{}; len(queue) > 0; queue = queue[1:] {
		address := queue[0]
		if seen[address] || strings.HasPrefix(address, "/assets/") {
			continue
		}
		seen[address] = true
		if len(seen) > 5000 {
			c.t.Fatal("the pages have no end, as at", address)
		}
		w := c.answer(v.request("GET "+address, ""))
		visit(address, w)
		for _, link := range linkOnPage.FindAllStringSubmatch(strings.ReplaceAll(w.Body.String(), `method="get" action=`, "href="), -1) {
			if to := must(must(url.Parse(address)).Parse(html.UnescapeString(link[1]))); to.Scheme+to.Host == "" && !endless.MatchString(to.RawQuery) {
				queue = append(queue, to.RequestURI())
			}
		}
	}
}

func TestPrivateDetailsReachOnlyTheOwnerAndNamesStayText(t *testing.T) {
	if testing.Short() {
		t.Skip("it visits every page, for everybody")
	}
	c := newCup(t)
	c.plantMarkers()
	c.publish()
	visitors, shownToOwner := c.outsiders(), ""
	visitors["the owner"] = c.owner
	for who, v := range visitors {
		c.crawl(v, func(address string, w *httptest.ResponseRecorder) {
			if problem := leak(w); problem != "" && (v != c.owner || strings.HasPrefix(address, "/t/")) {
				t.Errorf("%s as %s: %s", address, who, problem)
			} else if problem != "" {
				shownToOwner += address + "\n"
			}
			if strings.HasPrefix(w.Header().Get("Content-Type"), "text/html") && strings.Contains(w.Body.String(), hostile) {
				t.Errorf("%s as %s: a name is not escaped", address, who)
			}
		})
	}
	// This shows that the search finds what it looks for.
	for _, place := range []string{"/people/1", "/archive", "private=true&format=xlsx", "private=true&format=trf", "private=true&format=entries",
		"/events/4/export/xlsx?private=1", "/events/4/export?private=true&format=csv", "/events/5/calendar", "/account/tokens", "/helpers"} {
		if !strings.Contains(shownToOwner, place+"\n") {
			t.Errorf("not even the owner gets them at %s", place)
		}
	}
}

func TestTheOwnerAloneGetsTheOwnColumnsBack(t *testing.T) {
	c := newCup(t)
	c.plantMarkers()
	c.publish()
	download := func(v visitor, route string) string {
		return c.answer(v.request(c.fill(route), "")).Body.String()
	}
	const byAPI, onPage = "GET /api/v1/tournaments/{tournament}/events/4/export?format=", "GET /desk/{tournament}/events/4/export/"
	for _, format := range []string{"csv", "json", "xlsx"} {
		for route, isPrivate := range map[string]bool{byAPI + format: false, onPage + format: false, onPage + format + "?private=1": true} {
			w := c.answer(c.owner.request(c.fill(route), ""))
			if found := leak(w); w.Code != http.StatusOK || (found != "") != isPrivate {
				t.Errorf("%s: %d, %q", route, w.Code, found)
			}
		}
	}
	own := download(c.owner, byAPI+"csv&private=true")
	for _, cell := range []string{"Guardian", "QzxDate", "QzxGuardian", "QzxLine", "QzxThai", "QzxHandicap", "QzxSecondRow"} {
		if !strings.Contains(own, cell) {
			t.Errorf("the owner's sheet lacks %s:\n%s", cell, own)
		}
	}
	if public := download(visitor{}, byAPI+"csv"); !strings.Contains(public, "Opening,Fir,Oak,1-0\n") || strings.Contains(public, "Guardian") {
		t.Errorf("the public's sheet is:\n%s", public)
	}
}

// Each text in a tournament's state is in one of these lists. A private one needs a marker.
const (
	publicTexts = `Tournament.Name Event.Name Stage.Name Stage.Teams Rules.Settings
		Details.Title Details.City Details.Federation Details.Arbiter Details.Deputies Details.TimeControl
		Person.Name Person.Tag Person.Title Person.FideID Person.Sex Entry.Name Entry.Club Entry.Federation Entry.Category
		Entry.Group Position.Group Member.Federation Match.Name
		Match.ID Match.Group Match.Court Feed.Match Feed.Group Node.Name Adjustment.Reason TieBreakValue.Code Seat.Group Season.Zone Wish.When
		HallSettings.Courts HallSettings.Zone`
	privateTexts = `Person.Phone Note.Header Note.Text Wish.Note`
)

func TestEveryStoredTextIsDeclaredPublicOrPrivate(t *testing.T) {
	found, seen := map[string]bool{}, map[reflect.Type]bool{}
	var walk func(name string, of reflect.Type)
	walk = func(name string, of reflect.Type) {
		switch of.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			walk(name, of.Elem())
		case reflect.Struct:
			if seen[of] || !slices.Contains([]string{"event", "tournament"}, path.Base(of.PkgPath())) {
				return
			}
			seen[of] = true
			for field := range of.Fields() {
				if field.IsExported() {
					walk(of.Name()+"."+field.Name, field.Type)
				}
			}
		default:
			if of == reflect.TypeFor[string]() {
				found[name] = true
			}
		}
	}
	walk("", reflect.TypeFor[tournament.Tournament]())
	declared := strings.Fields(publicTexts + " " + privateTexts)
	slices.Sort(declared)
	if stored := slices.Sorted(maps.Keys(found)); !slices.Equal(stored, declared) {
		t.Errorf("the texts are\n%v, but the lists have\n%v", stored, declared)
	}
}
