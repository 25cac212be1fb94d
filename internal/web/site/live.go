package site

import (
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// Live makes the page of a handler behind [Server.As] follow its tournament, and
// has its match cards show what is on court. Its stream carries the rallies of no
// court, of one or of all: as few as its cards need.
func (s *Server) Live(handle Handler) Handler {
	return s.Following(journalFeed, time.Minute, func(req *Request) error {
		shown := map[string]bool{}
		s.ShowScores(req, func(court string) {
			shown[court] = true
			switch {
			case req.Frame.Live == nil:
			case len(shown) == 1:
				req.Frame.Live.Stream = req.streamPath(cardFeed, court)
			default:
				req.Frame.Live.Stream = req.streamPath(cardsFeed, "")
			}
		})
		return handle(req)
	})
}

// ShowScores gives the cards of called matches their scores, and tells onShown of
// each one's court. A page with no such card reads no board, so it stays shared
// from one rally to the next.
func (s *Server) ShowScores(req *Request, onShown func(court string)) {
	boards := map[string]*scoring.Boards{} // by court
	req.Ctx = view.WithBoards(req.Ctx, func(id tournament.MatchID) (scoring.Board, bool) {
		call := req.Tournament.Hall.Call(id)
		if call.Called.IsZero() {
			return scoring.Board{}, false
		}
		if boards[call.Court] == nil {
			read, err := s.Scoring.Boards(req.Ctx, req.Actor, req.Tournament.ID, call.Court)
			if err != nil {
				return scoring.Board{}, false // the card goes without its score until the next refresh
			}
			boards[call.Court] = read
		}
		b := boards[call.Court].Courts[0]
		if b.Match == nil || b.ID() != id {
			return scoring.Board{}, false
		}
		onShown(b.Court)
		return b, true
	})
}

// LiveByRally is like [Server.Live] for a page that is fetched again after
// every rally too. That is for the few at the desk.
func (s *Server) LiveByRally(handle Handler) Handler {
	return s.Following(ralliesFeed, 5*time.Second, handle)
}

// Following gives a page its stream, for the {court} of its path if it has one.
func (s *Server) Following(feed *Feed, every time.Duration, handle Handler) Handler {
	return func(req *Request) error {
		if req.HTTP.Method == http.MethodPost { // what it shows cannot be fetched again
			return handle(req)
		}
		req.Frame.Live = &ui.Live{
			Stream:  req.streamPath(feed, req.HTTP.PathValue("court")),
			Version: feed.Version(req.Tournament),
			Every:   every,
		}
		if req.Actor.IsStranger(req.Tournament) {
			// However large the crowd, at most a thousand refresh in a second.
			req.Frame.Live.Spread = time.Duration(s.Desk.Live().Streams()) * time.Millisecond
		}
		return handle(req)
	}
}

func (req *Request) streamPath(feed *Feed, court string) string {
	// With "lang", a stream would choose the language of the browser's other tabs.
	query := url.Values{"feed": {feed.Name}, "in": {req.Frame.Language.Tag}}
	if court != "" {
		query.Set("court", court)
	}
	return PublicPath(req.Tournament.ID, "live") + "?" + query.Encode()
}

// JournalVersion is the version of a feed whose page changes with the journal.
func JournalVersion(t *desk.View) string { return strconv.Itoa(t.Version) }
