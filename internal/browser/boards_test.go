package browser

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/tournament"
)

var television = screen{"television", 1280, 720}

// An arena is a hall with the sample badminton day, played through the API.
type arena struct {
	*hall
	path    string // the public one
	token   desk.Secret
	link    desk.Secret // of court 1
	fixture json.RawMessage
	taps    int
}

func startArena(t *testing.T) *arena { return startArenaOf(t, demo.Badminton(time.Now(), 16, 12)) }

func startArenaOf(t *testing.T, sample *demo.Sample) *arena {
	a := &arena{hall: startHall(t)}
	a.stop()
	defer a.start()
	d, err := services.Open(t.Context(), filepath.Join(a.dir, "desk.db"), time.Now)
	must(t, err)
	defer d.Close()
	owner, _, err := d.Accounts.StartDemo(t.Context())
	must(t, err)
	id, err := sample.Create(t.Context(), d.Desk, owner)
	must(t, err)
	links, err := d.Scoring.CourtLinks(t.Context(), owner, id)
	must(t, err)
	token, err := d.Accounts.AddToken(t.Context(), owner, "tests")
	must(t, err)
	a.path, a.token, a.link = "/t/"+string(id), token.Secret, links[0].Secret
	return a
}

func (a *arena) api(secret desk.Secret, method, path string, body, answer any) {
	a.t.Helper()
	data, err := json.Marshal(body)
	must(a.t, err)
	r, err := http.NewRequest(method, "http://"+a.address()+"/api/v1"+strings.Replace(path, "/t/", "/tournaments/", 1), bytes.NewReader(data))
	must(a.t, err)
	r.Header.Set("Authorization", "Bearer "+string(secret))
	r.Close = true
	got, err := http.DefaultClient.Do(r)
	must(a.t, err)
	defer got.Body.Close()
	if got.StatusCode != http.StatusOK {
		a.t.Fatalf("%s %s: %s", method, path, got.Status)
	}
	if answer != nil {
		must(a.t, json.NewDecoder(got.Body).Decode(answer))
	}
}

// score sends court 1's taps: h and a for each side's rallies, and c to confirm.
func (a *arena) score(taps string) {
	a.t.Helper()
	if a.fixture == nil {
		var pad struct {
			Offer struct{ Fixture json.RawMessage }
		}
		a.api(a.link, "GET", "/pad", nil, &pad)
		a.fixture = pad.Offer.Fixture
	}
	var sent []map[string]any
	for _, tap := range taps {
		sent = append(sent, map[rune]map[string]any{'h': {"kind": "rally"}, 'a': {"kind": "rally", "side": 1}, 'c': {"kind": "confirm"}}[tap])
	}
	a.api(a.link, "PUT", "/pad/scoresheets/the-boards-own-sheet", map[string]any{"fixture": a.fixture, "from": a.taps, "taps": sent}, nil)
	a.taps += len(sent)
}

func evaluate[T any](b *tab, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	must(b.t, err)
	return value
}

// await waits until what a selector matches reads as wanted, with a space between elements.
func (b *tab) await(selector, want string) {
	b.t.Helper()
	read := func() string { return strings.Join(b.texts(selector), " ") }
	if !eventually(func() bool { return read() == want }) {
		b.t.Fatalf("%s shows %q at %s, want %q", b.path(), read(), selector, want)
	}
}

func TestABoardFollowsAMatchThroughARestart(t *testing.T) {
	t.Parallel()
	a := startArena(t)
	board, overview := a.open(locale.English, television), a.open(locale.Thai, television)
	board.visit(a.path + "/courts/1")
	overview.visit(a.path + "/courts")
	evaluate[bool](board, "window.untouched = true")

	a.score("hha")
	board.await(".scoreboard-points", "2 1")
	board.await(".serving .scoreboard-points", "1")
	overview.await(".scoreboard-points", "2 1")
	a.score(strings.Repeat("h", 9))
	if !eventually(func() bool { return strings.HasPrefix(board.text(".scoreboard-call"), "Interval 0:5") }) {
		t.Errorf("the interval reads %q", board.text(".scoreboard-call"))
	}

	a.stop()
	board.await(".live-status p", board.say("live.stale"))
	a.start()
	a.score(strings.Repeat("h", 9))
	board.await(".scoreboard-points", "20 1")
	board.await(".scoreboard-call", "Game point")
	board.await(".live-status p", "")

	a.score(strings.Repeat("h", 22) + "c")
	board.await(".won .scoreboard-game", "21 21")
	overview.await(".lost .scoreboard-game", "1 0")
	if !evaluate[bool](board, "window.untouched === true") {
		t.Error("the board was loaded again")
	}
	board.inspect()

	board.visit(a.path + "/matches?show=results")
	board.do(chromedp.Click(chromedp.CSS(".match-link")))
	board.await(".rallies h2", "Game 1 · 21–1 Game 2 · 21–0")
	board.await(".rallies .card:first-child .rally-figures td", "19 20 1 0")
	board.settle()
}

func TestABoardLooksAfterItself(t *testing.T) {
	t.Parallel()
	a := startArena(t)
	b := a.open(locale.English, laptop)
	// The first load passes for one of an older release.
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		const Real = EventSource;
		window.streams = [];
		window.EventSource = class extends Real { constructor(address) { super(address); streams.push(this); } };
		document.addEventListener("readystatechange", () => {
			if (sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1, sessionStorage.loads === "1") document.getElementById("live").dataset.release = "old";
		}, { once: true });`})
	must(t, err)
	a.score("h")
	b.do(chromedp.Navigate(b.url(a.path + "/courts/1")))
	if !eventually(func() bool {
		loads, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.readyState === "complete" ? sessionStorage.loads : ""`))
		return loads == "2"
	}) {
		t.Fatal("the board keeps its old release")
	}

	hide := func(hidden bool) (open int) {
		return evaluate[int](b, fmt.Sprintf(`Object.defineProperty(document, "hidden", { value: %v, configurable: true });
			document.dispatchEvent(new Event("visibilitychange"));
			streams.filter((s) => s.readyState !== EventSource.CLOSED).length`, hidden))
	}
	whileHidden := hide(true)
	a.score("a")
	if whileSeen := hide(false); whileHidden != 0 || whileSeen != 1 {
		t.Errorf("%d streams while hidden, and %d while seen", whileHidden, whileSeen)
	}
	b.await(".scoreboard-points", "1 1")

	a.api(a.token, "DELETE", a.path+"/publication", nil, nil)
	b.await("h1", b.say("web.failure.not_found"))
	b.capture("unpublished")
	a.score("a")
	a.api(a.token, "PUT", a.path+"/publication", nil, nil)
	b.await(".scoreboard-points", "1 2")
}

func TestAPublicPageMovesAndKeepsItsReadersPlace(t *testing.T) {
	t.Parallel()
	a := startArena(t)
	list, table := a.open(locale.English, phone), a.open(locale.English, screen{"short", 390, 400})
	list.visit(a.path)
	list.fill(list.say("public.search_label"), "half a na")
	a.score("haa")
	list.await(".running", "1 2")

	var open struct {
		Items []struct {
			ID    int
			Group string
		}
	}
	a.api(a.token, "GET", a.path+"/events/2/matches?open=true", nil, &open)
	match := open.Items[len(open.Items)-1]
	table.visit(a.path + "/events/2/standings")
	table.click("why", "Group "+match.Group)
	table.see(table.say("view.tally"))
	const place = `[scrollY, document.activeElement.className, document.querySelectorAll(".explanation").length, window.untouched].join()`
	evaluate[bool](table, "window.untouched = true")
	tables, at, progress := table.text(".standings"), evaluate[string](table, place), list.text(".progress")

	a.api(a.token, "POST", a.path+"/events/2/results", map[string]any{"results": []any{map[string]any{"match": match.ID, "result": "21-0 21-0"}}}, nil)
	if !eventually(func() bool { return table.text(".standings") != tables && list.text(".progress") != progress }) {
		t.Fatal("the pages did not move")
	}
	if now, typed := evaluate[string](table, place), list.value(list.say("public.search_label")); now != at || strings.HasPrefix(at, "0,") || typed != "half a na" {
		t.Errorf("the reader was at %s, and is at %s with %q typed", at, now, typed)
	}
	a.score("h")
	list.await(".running", "2 2")
}

func TestTheRotationShowsEverythingWhole(t *testing.T) {
	t.Parallel()
	h := startHall(t)
	sample := demo.Awkward(time.Now())
	path := h.add(sample)
	swiss := slices.IndexFunc(sample.Events, func(e *tournament.Event) bool { return e.Name == "Open" })
	var bye event.EntryID // of the last round
	for _, m := range sample.Events[swiss].Matches {
		if m.IsBye() {
			bye = m.Sides[event.Home]
		}
	}
	b := h.open(locale.English, television)
	b.visit(path + "/tv?seconds=3")
	b.await("#slide-2 .bracket-round:first-child h2", "Round of 16")

	for _, s := range []screen{television, {"upright", 1080, 1920}} {
		b.emulate(s, "light")
		seen := ""
		for slide, next := "1", ""; next != "1"; slide = next {
			address := fmt.Sprintf("%s/tv?event=%d&slide=%s&seconds=600", path, sample.Events[swiss].ID, slide)
			if s.height > s.width {
				address += "&tall=1&event=1" // with the bracket of the longest names
			}
			b.do(chromedp.Navigate(b.url(address)))
			next, seen = evaluate[string](b, `document.querySelector(".slide").dataset.next`), seen+b.text(".slide .name, .slide td.slide-name")+"\n"
			if !evaluate[bool](b, `[...document.querySelectorAll(".slide, html")].every((e) => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth)`) {
				t.Errorf("%s is cut on the %s screen", address, s.name)
			}
			b.capture(s.name + " " + slide)
		}
		// In the table, by board, by name, and as an opponent by name, which one with a bye is not.
		for _, entry := range sample.Events[swiss].Entries {
			if times := strings.Count(seen, entry.Name+"\n"); times != 4 && (times != 3 || entry.ID != bye) {
				t.Errorf("%s stands %d times on the %s screen, not in the table and the pairings", entry.Name, times, s.name)
			}
		}
	}
}
