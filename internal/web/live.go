package web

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

// live makes the page of a handler behind [Server.as] follow its tournament, and
// has its match cards show what is on court. Its stream carries the rallies of no
// court, of one or of all: as few as its cards need.
func (s *Server) live(handle handler) handler {
	return s.following(journalFeed, time.Minute, func(v *visit) error {
		shown := map[string]bool{}
		s.showScores(v, func(court string) {
			shown[court] = true
			switch {
			case v.frame.Live == nil:
			case len(shown) == 1:
				v.frame.Live.Stream = v.streamPath(cardFeed, court)
			default:
				v.frame.Live.Stream = v.streamPath(cardsFeed, "")
			}
		})
		return handle(v)
	})
}

// showScores gives the cards of called matches their scores, and tells onShown of
// each one's court. A page with no such card reads no board, so it stays shared
// from one rally to the next.
func (s *Server) showScores(v *visit, onShown func(court string)) {
	boards := map[string]*scoring.Boards{} // by court
	v.ctx = view.WithBoards(v.ctx, func(id tournament.MatchID) (scoring.Board, bool) {
		call := v.tournament.Hall.Turn(id)
		if call.Called.IsZero() {
			return scoring.Board{}, false
		}
		if boards[call.Court] == nil {
			read, err := s.scoring.Boards(v.ctx, v.actor, v.tournament.ID, call.Court)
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

// liveByRally is like [Server.live] for a page that is fetched again after
// every rally too. That is for the few at the desk.
func (s *Server) liveByRally(handle handler) handler {
	return s.following(ralliesFeed, 5*time.Second, handle)
}

// following gives a page its stream, for the {court} of its path if it has one.
func (s *Server) following(feed *pageFeed, every time.Duration, handle handler) handler {
	return func(v *visit) error {
		if v.r.Method == http.MethodPost { // what it shows cannot be fetched again
			return handle(v)
		}
		v.frame.Live = &ui.Live{
			Stream:  v.streamPath(feed, v.r.PathValue("court")),
			Version: feed.version(v.tournament),
			Every:   every,
		}
		if v.actor.IsStranger(v.tournament) {
			// However large the crowd, at most a thousand refresh in a second.
			v.frame.Live.Spread = time.Duration(s.desk.Live().Streams()) * time.Millisecond
		}
		return handle(v)
	}
}

func (v *visit) streamPath(feed *pageFeed, court string) string {
	// With "lang", a stream would choose the language of the browser's other tabs.
	query := url.Values{"feed": {feed.name}, "in": {v.frame.Language.Tag}}
	if court != "" {
		query.Set("court", court)
	}
	return publicPath(v.tournament.ID, "live") + "?" + query.Encode()
}

func journalVersion(t *desk.View) string { return strconv.Itoa(t.Version) }
