package site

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

// A Feed is what the stream of one kind of page carries: a version, on a
// change of which the page is fetched again, and the parts that are too quick
// for that. Each part is one element, which takes the place of those with its
// data-part.
type Feed struct {
	Name    string
	role    desk.Role
	Rallies rallies
	Pace    time.Duration
	Version func(*desk.View) string
	Parts   func(*Server, *scoring.Boards) []templ.Component // may be nil
}

// rallies says after whose rallies a feed is read again.
type rallies int

// The choices of rallies.
const (
	ofNoCourt  rallies = iota
	OfOneCourt         // which the stream's address names
	OfAllCourts
)

// FeedPace merges changes where a quarter of a second does not matter.
const FeedPace = 250 * time.Millisecond

var (
	journalFeed = &Feed{Name: "journal", Pace: FeedPace, Version: JournalVersion}
	cardFeed    = &Feed{Name: "card", Rallies: OfOneCourt, Version: JournalVersion, Parts: CardParts}
	cardsFeed   = &Feed{Name: "cards", Rallies: OfAllCourts, Pace: FeedPace, Version: JournalVersion, Parts: CardParts}
	ralliesFeed = &Feed{Name: "rallies", role: desk.Helper, Rallies: OfAllCourts, Pace: FeedPace, Version: newVersion}
)

// newVersion is another at every reading.
func newVersion(*desk.View) string { return strconv.FormatInt(time.Now().UnixNano(), 36) }

// PageStream returns the stream of the live pages, and of any with further feeds.
func (s *Server) PageStream(further ...*Feed) Handler {
	feeds := append([]*Feed{journalFeed, cardFeed, cardsFeed, ralliesFeed}, further...)
	return func(req *Request) error { return s.stream(req, feeds) }
}

func (s *Server) stream(req *Request, feeds []*Feed) error {
	at := slices.IndexFunc(feeds, func(f *Feed) bool { return f.Name == req.Query("feed") })
	language, known := locale.Find(req.Query("in"))
	if at < 0 || !known || req.Tournament.Role < feeds[at].role {
		return ErrNotFound
	}
	kind, id := feeds[at], req.Tournament.ID
	name := "page " + kind.Name + " " + language.Tag
	var courts []string
	var topics []live.Topic
	switch kind.Rallies {
	case OfOneCourt:
		court := req.Query("court")
		name += " " + court
		courts = []string{court}
		topics = []live.Topic{scoring.CourtTopic(id, court)}
	case OfAllCourts:
		topics = []live.Topic{scoring.PlayTopic(id)}
	}
	feed := s.Accounts.Feed(req.Tournament, kind.role, sessionOf(req.HTTP), name, func(ctx context.Context, actor desk.Actor) ([]live.Event, error) {
		boards, err := s.Scoring.Boards(ctx, actor, id, courts...)
		if err != nil {
			return nil, err
		}
		return s.pageEvents(ui.WithFrame(ctx, &ui.Frame{Language: language.OnPage().PlayedOn(boards.CourtWord())}), kind, boards)
	}, topics...)
	feed.Pace = kind.Pace
	return s.Desk.Live().Serve(req.Writer, req.HTTP, lan.Visitor(req.HTTP), feed)
}

func (s *Server) pageEvents(ctx context.Context, kind *Feed, boards *scoring.Boards) ([]live.Event, error) {
	if boards.Role < kind.role {
		return nil, ErrNotFound
	}
	events := []live.Event{{Name: "release", Data: assets.Release()}, {Name: "version", Data: kind.Version(boards.View)}}
	if kind.Parts == nil {
		return events, nil
	}
	for _, part := range kind.Parts(s, boards) {
		var html strings.Builder
		if err := part.Render(ctx, &html); err != nil {
			return nil, err
		}
		events = append(events, live.Event{Name: "part", Data: html.String()})
	}
	return events, nil
}

// CardParts returns the live scores on the cards of matches.
func CardParts(_ *Server, boards *scoring.Boards) (parts []templ.Component) {
	for _, b := range boards.Courts {
		if b.Match != nil && !b.Match.Result.IsFinal() {
			parts = append(parts, view.LiveScore(b, event.Home), view.LiveScore(b, event.Away))
		}
	}
	return parts
}

func sessionOf(r *http.Request) desk.Secret {
	cookie, err := r.Cookie(SessionCookie)
	if err != nil {
		return ""
	}
	return desk.Secret(cookie.Value)
}
