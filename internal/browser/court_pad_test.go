package browser

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A padHall is a knockout of four, in one game to 5. Its semi-finals are called
// to its two courts: Ash v Elm to the first, and Cedar v Birch to the second.
type padHall struct {
	*hall
	id    desk.TournamentID
	links []scoring.CourtLink
	desk  *tab // the organiser's
}

func startPadHall(t *testing.T) *padHall {
	return startPadHallWith(t,
		tournament.Call{MatchID: tournament.MatchID{Event: 1, Match: 1}, Court: "1"},
		tournament.Call{MatchID: tournament.MatchID{Event: 1, Match: 2}, Court: "2"})
}

// startPadHallWith makes only the calls that it is given.
func startPadHallWith(t *testing.T, calls ...tournament.Command) *padHall {
	h := &padHall{hall: startHall(t)}
	h.flags = []string{"--demo"} // for its link that signs in
	h.atDesk(func(d *services.Set, owner desk.Actor) {
		rules, err := desk.ReadRules("rules = bwf-21\nscoring = 1 game to 5, no setting, no interval, no ends")
		must(t, err)
		enter := tournament.Enter{Event: 1}
		for i, name := range []string{"Ash", "Birch", "Cedar", "Elm"} {
			enter.Entries = append(enter.Entries, event.Entry{People: []event.Person{{Name: name}}, Club: "Sample Club", Seed: i + 1})
		}
		done, err := d.Create(t.Context(), owner, tournament.Describe{Name: "Sample Cup"}, tournament.Publish{Published: true},
			tournament.AddEvent{Name: "Singles", Rules: rules}, enter, tournament.Draw{Event: 1, Plan: system.Plan{System: "knockout"}},
			tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2"}}})
		must(t, err)
		h.id = done.Tournament
		for _, call := range calls {
			_, err = d.Do(t.Context(), owner, h.id, call)
			must(t, err)
		}
		h.links, err = d.Scoring.CourtLinks(t.Context(), owner, h.id)
		must(t, err)
	})
	return h
}

// atDesk works on the data while the server is stopped.
func (h *padHall) atDesk(work func(*services.Set, desk.Actor)) {
	h.t.Helper()
	h.stop()
	defer h.start()
	d, err := services.Open(h.t.Context(), filepath.Join(h.dir, "desk.db"), time.Now)
	must(h.t, err)
	defer d.Close()
	owner, _, err := d.Accounts.StartDemo(h.t.Context())
	must(h.t, err)
	work(d, owner)
}

// organiser is at a page of the tournament's desk.
func (h *padHall) organiser(page string) *tab {
	if h.desk == nil {
		h.desk = h.open(locale.English, laptop)
		h.desk.visit(h.link("/join/"))
		h.desk.click(h.desk.say("offer.demo.button"))
	}
	h.desk.visit("/desk/" + string(h.id) + page)
	return h.desk
}

// A courtPad is an umpire who has scanned a court's code.
type courtPad struct {
	umpire
	wifi
	link string
}

func (h *padHall) scan(court int, language *locale.Language) *courtPad {
	p := &courtPad{link: h.links[court-1].Path()}
	p.tab = h.through(&p.wifi).open(language, phone)
	p.reopen()
	return p
}

// reopen follows the link again, from another page.
func (p *courtPad) reopen() {
	p.t.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url(p.link)))
}

// learns waits for one of the pad's messages. It spares the test the wait for
// the pad's next call, as a phone does that finds the network again.
func (p *courtPad) learns(code string, args ...any) {
	p.t.Helper()
	p.run(`dispatchEvent(new Event("online"))`)
	p.see(p.say("umpire."+code, args...))
}

// begin starts the match on offer, with one player on the left and serving.
func (p *courtPad) begin(player string) {
	p.t.Helper()
	p.learns("start")
	p.press(p.say("umpire.start"), player, player, p.say("umpire.play"))
}

// wantSheets takes each stored scoresheet of a match as its state and its taps, a rally being h or a.
func (h *padHall) wantSheets(want map[int][]string) {
	h.t.Helper()
	h.atDesk(func(d *services.Set, owner desk.Actor) {
		for match, want := range want {
			sheets, err := d.Scoring.Scoresheets(h.t.Context(), owner, h.id, tournament.MatchID{Event: 1, Match: match})
			must(h.t, err)
			var got []string
			for _, sheet := range sheets {
				words := []string{string(sheet.State) + ":"}
				for _, tap := range sheet.Log {
					words = append(words, string(tap.Kind))
					if tap.Kind == badminton.Rally {
						words[len(words)-1] = [...]string{"h", "a"}[tap.Side]
					}
				}
				got = append(got, strings.Join(words, " "))
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				h.t.Errorf("match %d has\n%q, not\n%q", match, got, want)
			}
		}
	})
}

// watches waits until the overview shows a court's points, home first.
func (b *tab) watches(court, points string) {
	b.t.Helper()
	selector := `[data-part="court-` + court + `"] :is(.scoreboard-points, .scoreboard-game)`
	if !eventually(func() bool { return strings.Join(b.texts(selector), "-") == points }) {
		b.t.Fatalf("court %s shows %q, not %s", court, b.texts(selector), points)
	}
}

func TestTwoPadsScoreThroughEveryMishapWhileABoardWatches(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	board := h.open(locale.English, laptop)
	board.visit("/t/" + string(h.id) + "/courts")
	one, two := h.scan(1, locale.English), h.scan(2, locale.Thai)
	one.learns("called")
	one.fits("offer")
	one.begin("Ash")
	two.begin("Cedar")
	one.press("Ash", "Elm")
	two.press("Birch")
	board.watches("1", "1-1")
	board.watches("2", "0-1")

	// Replies are lost, so the pad repeats its taps. Then the network goes, and the page is opened again.
	one.learns("sent")
	one.deaf.Store(true)
	one.press("Ash")
	board.watches("1", "2-1")
	one.press("Elm")
	one.key("undo")
	board.watches("1", "2-1")
	if !eventually(func() bool { return one.lost.Load() >= 2 }) {
		t.Fatal("the pad did not try again")
	}
	one.cut.Store(true)
	one.press("Ash")
	one.reopen()
	one.learns("waiting", "count", 4)
	one.learns("score_on_offline")
	one.shows(padPoints, "3 | 1")
	one.fits("cut-off")
	one.deaf.Store(false)
	one.cut.Store(false)
	one.do(chromedp.Reload())
	one.learns("sent")
	board.watches("1", "3-1")

	// Both play on while the server is dead.
	h.stop()
	one.press("Elm")
	two.press("Cedar", "Cedar")
	two.learns("waiting", "count", 2)
	h.start()
	one.learns("sent")
	two.learns("sent")
	board.watches("1", "3-2")
	board.watches("2", "2-1")

	// The second pad is cut off with a tap in hand, and a third takes over.
	two.cut.Store(true)
	two.press("Birch")
	three := h.scan(2, locale.English)
	three.learns("held")
	three.look("held")
	three.key("take_over")
	three.learns("sent")
	three.fits("asking")
	organiser := h.organiser("/courts")
	organiser.see(organiser.say("pads.accept.asking"))
	organiser.click(organiser.say("pads.accept.asking"))
	eventually(func() bool { return three.text(padPoints) != "" }) // unprompted
	three.shows(padPoints, "2 | 1")
	two.cut.Store(false)
	two.learns("aside.held")
	two.look("taken-over")
	organiser.see(organiser.say("pads.stray", "count", 1))
	two.key("put_away")

	three.press("Cedar", "Cedar", "Cedar")
	three.key("confirm")
	three.learns("result_recorded")
	board.watches("2", "5-1")
	one.press("Ash", "Ash")
	one.key("confirm")
	one.learns("next") // the final, by itself
	one.shows(".offer .names", "Ash | Cedar")
	one.see("Singles · Final")
	one.look("next-match")

	h.wantSheets(map[int][]string{
		1: {"recorded: start ends serve play h a h a undo h a h h confirm"},
		2: {"aside: start ends serve play a h h a", "recorded: start ends serve play a h h h h h confirm"},
	})
}

func TestAWholeMatchWithNoNetworkAndThenNoLink(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	p := h.scan(1, locale.English)
	p.learns("called")
	p.cut.Store(true)
	p.reopen()
	p.begin("Ash")
	p.press(times(5, "Ash")...)
	p.key("confirm")
	p.reopen()
	p.learns("result_unsent")
	p.shows(".offer", "")
	p.fits("unsent")

	h.atDesk(func(d *services.Set, owner desk.Actor) {
		must(t, d.Scoring.RenewCourtLink(t.Context(), owner.ConfirmingAnything(), h.id, "1"))
		links, err := d.Scoring.CourtLinks(t.Context(), owner, h.id)
		must(t, err)
		p.link = links[0].Path()
	})
	p.cut.Store(false)
	p.learns("revoked_taps")
	p.look("revoked")
	p.reopen()
	p.learns("result_recorded")
	h.wantSheets(map[int][]string{1: {"recorded: start ends serve play h h h h h confirm"}})
}

func TestThePadIsToldOfTheDesksResult(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	p := h.scan(1, locale.English)
	p.learns("start")
	p.key("start", "more", "leave")
	p.begin("Ash")
	p.learns("sent")
	h.atDesk(func(d *services.Set, owner desk.Actor) {
		_, err := d.Do(t.Context(), owner.ConfirmingAnything(), h.id, tournament.SetResults{Event: 1, Results: []tournament.NewResult{{Match: 1, Text: "2-5"}}})
		must(t, err)
	})
	p.learns("aside.result")
	p.key("score_on")
	p.press("Ash")
	p.learns("sent")
	p.see(p.say("umpire.not_counted"))
	p.fits("not-counted")
	h.wantSheets(map[int][]string{1: {"aside: start ends serve play h", "left: start leave"}})
}

func TestThePadIsToldOfARefusedTakeoverAndOfAResultThatWaits(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	h.atDesk(func(d *services.Set, owner desk.Actor) {
		_, err := d.Do(t.Context(), owner, h.id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2"}, Approval: true}})
		must(t, err)
	})
	one := h.scan(1, locale.Thai)
	one.learns("called")
	one.see("Singles · " + one.say("knockout.semi_finals"))
	one.begin("Ash")
	one.learns("sent")

	two := h.scan(1, locale.English)
	two.learns("held")
	two.key("take_over")
	two.learns("sent")
	organiser := h.organiser("/courts")
	organiser.click(organiser.say("pads.decline.asking"))
	two.learns("not_given")
	two.fits("refused")
	two.key("back")
	two.learns("held")

	one.press(times(5, "Ash")...)
	one.key("confirm")
	one.learns("result_waits")
	one.fits("waits")
	h.organiser("/courts").click(organiser.say("pads.accept.waiting"))
	one.learns("result_recorded")
	h.wantSheets(map[int][]string{1: {"aside:", "recorded: start ends serve play h h h h h confirm"}})
}

func TestTapsThatThePhoneLostAreNeverOverwritten(t *testing.T) {
	t.Parallel()
	h := startPadHall(t)
	p := h.scan(1, locale.English)
	forget := func() {
		p.learns("sent")
		p.cut.Store(true)
		p.run(`{ const key = Object.keys(localStorage).find((key) => key.includes("sheets")), sheets = JSON.parse(localStorage[key]);
			sheets[0].taps.pop(); localStorage[key] = JSON.stringify(sheets) }`)
		p.reopen()
	}
	p.begin("Ash")
	p.press("Ash")
	forget()
	p.shows(padPoints, "0 | 0")
	p.cut.Store(false)
	p.learns("sent")
	p.shows(padPoints, "1 | 0")

	forget()
	p.press("Elm")
	p.cut.Store(false)
	p.learns("aside.held")
	h.wantSheets(map[int][]string{1: {"aside: start ends serve play a", "scoring: start ends serve play h"}})
}

func TestThePadIsLightAndPicksUpANewPage(t *testing.T) {
	t.Parallel()
	p := startPadHall(t).scan(1, locale.English)
	p.see(p.say("umpire.called"))
	p.begin("Ash")
	p.learns("sent")
	t.Logf("the first load took %d bytes", p.received.Load())
	if size := p.received.Load(); size > 40_000 {
		t.Errorf("the first load and the start of a match took %d bytes", size)
	} else {
		t.Logf("%d bytes", size)
	}

	// The page for another language stands in for a new release. It waits while a match is on.
	p.thai.Store(true)
	before := p.received.Load()
	p.reopen()
	if !eventually(func() bool { return p.received.Load() > before+10_000 }) {
		t.Fatal("the pad did not fetch the new page")
	}
	p.press("Ash")
	p.learns("sent")
	p.cut.Store(true)
	p.reopen()
	p.see(locale.Thai.Say("umpire.undo"))

	// With no match on, the new page is loaded at once.
	p.cut.Store(false)
	p.link = "/pad"
	p.reopen()
	p.thai.Store(false)
	p.reopen()
	if !eventually(func() bool {
		title, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.querySelector("h1").innerText`))
		return title == "Friendly match"
	}) {
		t.Error("the old page stays")
	}
}
