package web

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/live"
	"github.com/drawhall/drawhall/internal/web/assets"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func (s *Server) liveRoutes() []route {
	return []route{
		{"GET /t/{tournament}/live", anyone, s.as(desk.Public, s.pageStream)},
	}
}

// live makes the page of a handler behind [Server.as] follow its tournament.
func (s *Server) live(handle handler) handler {
	return s.following(url.Values{}, time.Minute, handle)
}

// liveByRally is like [Server.live] for a page that is fetched again after
// every rally too. That is for the few at the desk.
func (s *Server) liveByRally(handle handler) handler {
	return s.following(url.Values{"follow": {"rallies"}}, 5*time.Second, handle)
}

func (s *Server) following(what url.Values, every time.Duration, handle handler) handler {
	return func(v *visit) error {
		if v.r.Method == http.MethodPost { // what it shows cannot be fetched again
			return handle(v)
		}
		v.frame.Live = &ui.Live{
			Stream:  publicPath(v.tournament.ID, "live") + "?in=" + v.frame.Language.Tag + "&" + what.Encode(),
			Version: strconv.Itoa(v.tournament.Version), Every: every,
		}
		if v.isRefresh() && !v.actor.SignedIn() {
			return s.fresh.share(v, handle)
		}
		return handle(v)
	}
}

// pageStream is the stream of a live page.
func (s *Server) pageStream(v *visit) error {
	id, byRally := v.tournament.ID, v.query("follow") == "rallies" && v.tournament.Role > desk.Public
	read := func(ctx context.Context, actor desk.Actor) ([]live.Event, error) {
		t, err := s.desk.Tournament(ctx, actor, id)
		if err != nil {
			return nil, err
		}
		version := strconv.Itoa(t.Version)
		if byRally {
			version = fmt.Sprint(version, " ", time.Now().UnixNano())
		}
		return []live.Event{{Name: "release", Data: assets.Release()}, {Name: "version", Data: version}}, nil
	}
	feed := s.desk.Feed(v.tournament, sessionOf(v.r), fmt.Sprint("page ", byRally), read)
	if feed.Pace = 250 * time.Millisecond; byRally {
		feed.Topics = append(feed.Topics, desk.PlayTopic(id))
	}
	return s.desk.Live().Serve(v.w, v.r, feed)
}

func sessionOf(r *http.Request) desk.Secret {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return ""
	}
	return desk.Secret(cookie.Value)
}
