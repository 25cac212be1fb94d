package web

import (
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// live makes the page of a handler behind [Server.as] follow its tournament,
// and has its match cards show what is on court.
func (s *Server) live(handle handler) handler {
	return s.following(cardsFeed, time.Minute, s.withScores(handle))
}

func (s *Server) withScores(handle handler) handler {
	return func(v *visit) error {
		if v.tournament.Hall.IsSet() {
			boards, err := s.desk.Boards(v.ctx, v.actor, v.tournament.ID)
			if err != nil {
				return err
			}
			v.ctx = view.WithBoards(v.ctx, boards.Courts)
		}
		return handle(v)
	}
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
		// With "lang", a stream would choose the language of the browser's other tabs.
		query := url.Values{"feed": {feed.name}, "in": {v.frame.Language.Tag}}
		if court := v.r.PathValue("court"); court != "" {
			query.Set("court", court)
		}
		v.frame.Live = &ui.Live{Stream: publicPath(v.tournament.ID, "live") + "?" + query.Encode(), Version: feed.version(v.tournament), Every: every}
		if v.actor.SignedIn() {
			return handle(v)
		}
		// However large the crowd, at most a thousand refresh in a second.
		if v.frame.Live.Spread = time.Duration(s.desk.Live().Streams()) * time.Millisecond; v.isRefresh() {
			return s.fresh.share(v, handle)
		}
		return handle(v)
	}
}

func journalVersion(t *desk.View) string { return strconv.Itoa(t.Version) }
