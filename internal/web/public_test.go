package web

import (
	"fmt"
	"html"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/webtest"
)

var sampleDay = time.Date(2026, 3, 14, 9, 0, 0, 0, time.UTC)

// A publicSite serves one published sample.
type publicSite struct {
	*site.Server
	t     testing.TB
	owner desk.Actor
	id    desk.TournamentID
}

func newPublicSite(t testing.TB, sample *demo.Sample) *publicSite {
	s := &publicSite{Server: New(webtest.EmptyDesk(t), slog.New(slog.NewTextHandler(t.Output(), nil))), t: t}
	var err error
	s.owner, _, err = s.Accounts.StartDemo(t.Context())
	if err == nil {
		s.id, err = sample.Create(t.Context(), s.Desk, s.owner)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *publicSite) change(commands ...tournament.Command) {
	s.t.Helper()
	if _, err := s.Desk.Do(s.t.Context(), s.owner.ConfirmingAnything(), s.id, commands...); err != nil {
		s.t.Fatal(err)
	}
}

var (
	markup      = regexp.MustCompile(`<[^>]*>`)
	localLink   = regexp.MustCompile(`<a [^>]*href="(/t/[^"#]*)`)
	messageCode = regexp.MustCompile(`\b(dutch|pairings?|view|public|web|standings|explain|drawn|knockout|criterion)\.[a-zA-Z_]+|no value|--[a-z]`)
)

// read returns the words of the part of a page that follows its heading.
func (s *publicSite) read(below string) string {
	s.t.Helper()
	w := webtest.Ask(s, site.PublicPath(s.id)+below, "")
	webtest.WantPage(s.t, w, http.StatusOK)
	_, content, _ := strings.Cut(w.Body.String(), `id="content"`)
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString("<"+content, " "))), " ")
}

// shows fails unless the texts stand among a page's words, in their order.
func (s *publicSite) shows(below string, texts ...string) {
	s.t.Helper()
	words := s.read(below)
	for rest := words; len(texts) > 0; texts = texts[1:] {
		var found bool
		_, rest, found = strings.Cut(rest, texts[0])
		if !found {
			s.t.Errorf("%s lacks %q, or has it out of order:\n%s", below, texts[0], words)
			return
		}
	}
}

// TestEveryPublicLinkLeadsToAPage follows links as a reader without script
// would, and so opens every place's explanation.
func TestEveryPublicLinkLeadsToAPage(t *testing.T) {
	s := newPublicSite(t, demo.Awkward(sampleDay))
	queue, seen, explained := []string{"/"}, crawl{}, 0
	for n := 0; n < len(queue); n++ {
		w := webtest.Ask(s, queue[n], "", "Accept-Language", []string{"en", "th"}[n%2])
		page := w.Body.String()
		if w.Code != http.StatusOK {
			t.Errorf("%s: status %d", queue[n], w.Code)
		}
		for _, private := range []string{"0800000001", "1987"} {
			if strings.Contains(page, private) && !strings.Contains(queue[n], "xlsx") {
				t.Errorf("%s shows %s", queue[n], private)
			}
		}
		if strings.Contains(queue[n], "download") {
			continue
		}
		if code := messageCode.FindString(markup.ReplaceAllString(page, " ")); code != "" || strings.Contains(page, "<i>") || strings.Contains(page, "<b>Sample</b>") {
			t.Errorf("%s has the code %q, or a name as markup", queue[n], code)
		}
		if strings.Contains(queue[n], "why=") {
			explained++
			if !strings.Contains(page, `class="explanation"`) && !strings.Contains(page, `class="pairing-reasons"`) {
				t.Errorf("%s explains nothing", queue[n])
			}
		}
		queue = append(queue, seen.newLinks(page)...)
	}
	if explained < 27+20+61 {
		t.Errorf("only %d places were opened, on %d pages", explained, len(queue))
	}
}

// A crawl counts the links that it has met, whole and by their path.
type crawl map[string]int

var outlookLink = regexp.MustCompile(`/(outlook|what-if)\?`)

// newLinks leaves out choices that only combine others, which would multiply the
// pages, and all but a few questions to each outlook, since each is a search.
func (c crawl) newLinks(page string) (links []string) {
	for _, match := range localLink.FindAllStringSubmatch(page, -1) {
		link := html.UnescapeString(match[1])
		c[link]++
		if c[link] > 1 || strings.Contains(link, "lang=") || strings.Count(link, "=") > 2 {
			continue
		}
		path, _, _ := strings.Cut(link, "?")
		c[path+"?"]++
		if c[path+"?"] <= 4 || !outlookLink.MatchString(link) {
			links = append(links, link)
		}
	}
	return links
}

func TestOddAddressesAreAnswered(t *testing.T) {
	s := newPublicSite(t, demo.Awkward(sampleDay))
	for id := 1; id <= 7; id++ {
		for _, route := range s.Routes() {
			tab, isTab := strings.CutPrefix(route, "GET /t/{tournament}/events/{event}/")
			if !isTab || tab == "download" || strings.ContainsAny(tab, "/.") {
				continue
			}
			for _, value := range []string{"-1", "2", "99999999999999999999", "%ff"} {
				s.read(fmt.Sprintf("/events/%d/%s?stage=%[3]s&why=%[3]s&entry=%[3]s&across=%[3]s&round=%[3]s&from=%[3]s&category=%[3]s&for=%[3]s&top=%[3]s&model=%[3]s&m1=%[3]s", id, tab, value))
			}
		}
	}
	s.shows("/matches?page=999&show=x", "To play")
	for _, below := range []string{"x", "/events/8", "/events/0/chart", "/events/x", "/people/0", "/people/9999", "/events/1/download?format=exe"} {
		webtest.WantPage(t, webtest.Ask(s, site.PublicPath(s.id)+below, ""), http.StatusNotFound, "There is no such page")
	}
}

func TestPublicPagesSay(t *testing.T) {
	s := newPublicSite(t, demo.Awkward(sampleDay))
	s.shows("", "27 pairs · Groups · Knockout", "Champion", "54 of 54 matches played", "Leading", "Not drawn yet", "Sample Arbiter")
	s.shows("/events/1", "Champion", "Round of 16", "Bye", "Final", "Third place", "Consolation bracket")
	s.shows("/events/1/standings", "Reached", "Winner", "Lost in the final", "Won the match for third place")
	s.shows("/events/1/standings?stage=1", "Best thirds", "Group A", "Goes on to the knockout", "results are struck out", "Group G")
	s.shows("/events/1/standings?stage=1&across=2", "Group", "The groups differ in size")
	s.shows("/events/1/matches?stage=1", "Round 1", "Walkover", "Free")
	s.shows("/events/2?why=1", "Upper half", "are level on 17", "R4 Set by the organiser: late accounts -3", "At the split, 32 points became 16 -16", "Total 17")
	s.shows("/events/2/matches", "Round 20", "Awarded", "Postponed")
	s.shows("/events/2/chart", "Show as a table", "After round 1 2 3", "19 20 Team 2")
	s.shows("/events/3/standings?women=1", "Overall Women S50 U14", "Rank Name Overall", "1 Opener 33 THA 2", "2 Opener 27 THA")
	s.shows("/events/3/chart", "These are the first 24 of 61.")
	s.shows("/events/3/about", "BH/C1", "The least significant round is cut.", "Brought in from a file.", "TRF")
	s.shows("/events/4/matches", "Match Play-off", "Round")
	s.shows("/events/5/chart", "once two rounds")
	s.shows("/events/6/bracket", "Not drawn yet")
	s.shows("/events/7", "No entries yet")
}

func TestAPersonsNextMatchIsTheSoonestOfAllEvents(t *testing.T) {
	sample := demo.Badminton(sampleDay, 5, 4)
	s := newPublicSite(t, sample)
	for _, court := range sample.Hall.Courts {
		if id, busy := sample.OnCourt(court); busy {
			s.change(tournament.TakeBackCall{MatchID: id})
		}
	}
	both := sample.Appearances(sample.Event(2).Entries[0].People[0].ID)
	page := fmt.Sprint("/people/", both[1].Entry.People[0].ID)
	for i, a := range both {
		open := a.Event.Matches[slices.IndexFunc(a.Event.Matches, func(m event.Match) bool { return !m.IsBye() && slices.Contains(m.Sides[:], a.Entry.ID) })]
		seen := a.Event.Revision(open.Number)
		s.change(
			tournament.SetResults{Event: a.Event.ID, Results: []tournament.NewResult{{Match: open.Number, Seen: seen.Result}}},
			tournament.Schedule{Slots: []tournament.Slot{{
				Event: a.Event.ID, Match: open.Number, Date: open.Date, Time: event.Clock{Minutes: 8*60 - i, Known: true}, Court: "9", Seen: seen.Slot,
			}}},
		)
		slots := []string{"Sat 14 Mar 08:00 Court 9", "Sat 14 Mar · About 07:59 Court 9"} // the second clashes with the first
		s.shows(page, "Next match", a.Event.Name, slots[i], both[0].Event.Name, both[1].Event.Name)
	}
}

func TestAChangeShowsAtOnce(t *testing.T) {
	sample := demo.Badminton(sampleDay, 5)
	s := newPublicSite(t, sample)
	person := *sample.Person(1)
	s.shows("/events/1/standings", person.Name)
	person.Name = "Renamed"
	s.change(tournament.ChangePerson{Person: person})
	s.shows("/events/1/standings", "Renamed")

	s.change(tournament.Publish{Published: false})
	for _, below := range []string{"", "/events/1/standings", "/events/1/download", "/people", "/people/1", "/matches"} {
		webtest.WantPage(t, webtest.Ask(s, site.PublicPath(s.id)+below, ""), http.StatusNotFound)
	}
	webtest.WantPage(t, webtest.Ask(s, "/", ""), http.StatusOK, "No tournament is published yet")
}

func TestSearchForgivesHowANameIsTyped(t *testing.T) {
	sample := demo.Badminton(sampleDay, 2)
	s := newPublicSite(t, sample)
	entries := []event.Entry{{Club: "Riverside"}, {}, {}, {}, {}}
	for i, name := range []string{"Müller, Émile", "น้ำฝน ตัวอย่าง", "แก้ว 10", "แก้ว 9", "ขวัญ"} {
		entries[i].People = []event.Person{{Name: name}}
	}
	s.change(tournament.AddEvent{Name: "Singles", Rules: sample.Events[0].Rules}, tournament.Enter{Event: 2, Entries: entries})
	for typed, want := range map[string]string{
		"emile MULLER":          "1 name Müller, Émile",
		"river":                 "1 name Müller, Émile",
		"น\u0e4d\u0e49าฝน":      "1 name น้ำฝน",
		"นำฝนตัวอยาง":           "1 name น้ำฝน",
		"เเก้ว\u200b ๑๐":        "1 name แก้ว 10",
		"แกว":                   "2 names แก้ว 9 Singles แก้ว 10",
		"<nobody>":              "Nobody matches “<nobody>”",
		strings.Repeat("ก", 99): "Nobody matches",
	} {
		s.shows("/people?q="+url.QueryEscape(typed), want)
	}
	s.shows("/people", "Müller", "แก้ว 9", "ขวัญ") // a leading vowel does not count
}

// BenchmarkPublicPages renders each page as it is kept, and as the first visitor
// after a result gets it.
func BenchmarkPublicPages(b *testing.B) {
	for _, pairs := range []int{26, 260} {
		s := newPublicSite(b, demo.Badminton(sampleDay, pairs, pairs, pairs, pairs, pairs))
		bonus, given := event.Adjustment{Entry: 1, Points: event.One, Reason: "a change"}, false
		for _, below := range []string{
			"", "/matches", "/people", "/people?q=แมว", "/people/1", "/events/1/bracket", "/events/1/standings",
			"/events/1/standings?why=1", "/events/1/matches?stage=1", "/events/1/crosstable", "/events/1/chart", "/events/1/entries",
		} {
			for _, state := range []string{"kept", "changed"} {
				b.Run(fmt.Sprintf("pairs=%d/%s/%s", 5*pairs, state, strings.ReplaceAll("t"+below, "/", "_")), func(b *testing.B) {
					s.read(below)
					for b.Loop() {
						if state == "changed" {
							b.StopTimer()
							s.change(tournament.Adjust{Event: 1, Adjustment: bonus, Undo: given})
							given = !given
							b.StartTimer()
						}
						if w := webtest.Ask(s, site.PublicPath(s.id)+below, "", "Accept-Encoding", "gzip", "Accept-Language", "th"); w.Code != http.StatusOK {
							b.Fatal(w.Code)
						}
					}
				})
			}
		}
	}
}
