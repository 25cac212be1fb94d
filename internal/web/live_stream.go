package web

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/live"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/web/assets"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A pageFeed is what the stream of one kind of page carries: a version, on a
// change of which the page is fetched again, and the parts that are too quick
// for that. Each part is one element, which takes the place of those with its
// data-part.
type pageFeed struct {
	name    string
	role    desk.Role
	rallies rallies
	pace    time.Duration
	version func(*desk.View) string
	parts   func(*Server, *scoring.Boards) []templ.Component // may be nil
}

// rallies says after whose rallies a feed is read again.
type rallies int

const (
	ofNoCourt  rallies = iota
	ofOneCourt         // which the stream's address names
	ofAllCourts
)

// feedPace merges changes where a quarter of a second does not matter.
const feedPace = 250 * time.Millisecond

var (
	journalFeed = &pageFeed{name: "journal", pace: feedPace, version: journalVersion}
	cardFeed    = &pageFeed{name: "card", rallies: ofOneCourt, version: journalVersion, parts: (*Server).cardParts}
	cardsFeed   = &pageFeed{name: "cards", rallies: ofAllCourts, pace: feedPace, version: journalVersion, parts: (*Server).cardParts}
	courtFeed   = &pageFeed{name: "court", rallies: ofOneCourt, version: courtsVersion, parts: (*Server).courtParts}
	courtsFeed  = &pageFeed{name: "courts", rallies: ofAllCourts, version: courtsVersion, parts: (*Server).overviewParts}
	tvFeed      = &pageFeed{name: "tv", rallies: ofAllCourts, pace: feedPace, version: journalVersion, parts: (*Server).tvParts}
	ralliesFeed = &pageFeed{name: "rallies", role: desk.Helper, rallies: ofAllCourts, pace: feedPace, version: newVersion}
	pageFeeds   = []*pageFeed{journalFeed, cardFeed, cardsFeed, courtFeed, courtsFeed, tvFeed, ralliesFeed}
)

// newVersion is another at every reading.
func newVersion(*desk.View) string { return strconv.FormatInt(time.Now().UnixNano(), 36) }

// courtsVersion stays through the day: all else on a board is one of its parts.
func courtsVersion(t *desk.View) string {
	return strconv.QuoteToASCII(t.Name + "\n" + strings.Join(t.Hall.Courts, "\n"))
}

// pageStream is the stream of a live page.
func (s *Server) pageStream(v *visit) error {
	at := slices.IndexFunc(pageFeeds, func(f *pageFeed) bool { return f.name == v.query("feed") })
	language, known := locale.Find(v.query("in"))
	if at < 0 || !known || v.tournament.Role < pageFeeds[at].role {
		return errNotFound
	}
	kind, id := pageFeeds[at], v.tournament.ID
	name := "page " + kind.name + " " + language.Tag
	var courts []string
	var topics []live.Topic
	switch kind.rallies {
	case ofOneCourt:
		court := v.query("court")
		name += " " + court
		courts = []string{court}
		topics = []live.Topic{scoring.CourtTopic(id, court)}
	case ofAllCourts:
		topics = []live.Topic{scoring.PlayTopic(id)}
	}
	feed := s.accounts.Feed(v.tournament, kind.role, sessionOf(v.r), name, func(ctx context.Context, actor desk.Actor) ([]live.Event, error) {
		boards, err := s.scoring.Boards(ctx, actor, id, courts...)
		if err != nil {
			return nil, err
		}
		return s.pageEvents(ui.WithFrame(ctx, &ui.Frame{Language: language.OnPage()}), kind, boards)
	}, topics...)
	feed.Pace = kind.pace
	return s.desk.Live().Serve(v.w, v.r, lan.Visitor(v.r), feed)
}

func (s *Server) pageEvents(ctx context.Context, kind *pageFeed, boards *scoring.Boards) ([]live.Event, error) {
	if boards.Role < kind.role {
		return nil, errNotFound
	}
	events := []live.Event{{Name: "release", Data: assets.Release()}, {Name: "version", Data: kind.version(boards.View)}}
	if kind.parts == nil {
		return events, nil
	}
	for _, part := range kind.parts(s, boards) {
		var html strings.Builder
		if err := part.Render(ctx, &html); err != nil {
			return nil, err
		}
		events = append(events, live.Event{Name: "part", Data: html.String()})
	}
	return events, nil
}

func (*Server) cardParts(boards *scoring.Boards) (parts []templ.Component) {
	for _, b := range boards.Courts {
		if b.Match != nil && !b.Match.Result.IsFinal() {
			parts = append(parts, view.LiveScore(b, event.Home), view.LiveScore(b, event.Away))
		}
	}
	return parts
}

func sessionOf(r *http.Request) desk.Secret {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return ""
	}
	return desk.Secret(cookie.Value)
}
