package web

import (
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/workqueue"
)

const (
	// refreshHeader marks the request of a live page for itself.
	refreshHeader = "Drawhall-Refresh"
	// refreshAge is how old the scores in a refresh may be. The page's stream has newer ones.
	refreshAge = time.Second
)

func (v *visit) isRefresh() bool { return v.r.Header.Get(refreshHeader) != "" }

// A pageKey holds all that a shared page reads of its request.
type pageKey struct {
	site, address, language string
	account                 desk.AccountID
	notice                  string
	secure, gzip            bool
}

// public is for a page or a file that strangers may ask for. It is made once for
// each version of the {tournament} of its path, if it has one, and shared.
func (s *Server) public(pattern string, handle handler) route {
	shared := func(v *visit) error { return s.share(s.desk.Crowd().Reads, v, handle) }
	return route{pattern, anyone, s.as(desk.Public, shared)}
}

// board is like [Server.public] for a screen in the hall.
func (s *Server) board(pattern string, handle handler) route {
	shared := func(v *visit) error { return s.share(s.desk.Crowd().Boards, v, handle) }
	return route{pattern, anyone, s.as(desk.Public, shared)}
}

// share has the queue route a stranger's request once more, on one of its workers.
func (s *Server) share(queue *workqueue.Responses, v *visit, handle handler) error {
	if workqueue.IsWorking(v.ctx) || !v.actor.IsStranger(v.tournament) {
		return handle(v)
	}
	site := lan.Site(v.r)
	request := workqueue.Request{
		Key: pageKey{
			site: site.String(), address: v.r.URL.RequestURI(), language: v.frame.Language.Tag,
			account: v.actor.Account.ID, notice: v.notice(),
			secure: lan.Secure(v.r), gzip: takesGzip(v.w),
		},
		Version: s.desk.Version(v.tournament),
	}
	if v.isRefresh() {
		request.MaxAge = refreshAge
	}
	r := v.r
	if !takesGzip(v.w) { // as for any HEAD, which the queue makes a GET
		r = r.Clone(r.Context())
		r.Header.Del("Accept-Encoding")
	}
	return queue.Serve(v.w, r, s.mux, request)
}
