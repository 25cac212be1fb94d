package site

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

func (req *Request) isRefresh() bool { return req.HTTP.Header.Get(refreshHeader) != "" }

// A pageKey holds all that a shared page reads of its request.
type pageKey struct {
	site, address, language string
	account                 desk.AccountID
	notice                  string
	secure, gzip            bool
}

// Public is for a page or a file that strangers may ask for. It is made once for
// each version of the {tournament} of its path, if it has one, and shared.
func (s *Server) Public(pattern string, handle Handler) Route {
	shared := func(req *Request) error { return s.share(s.Desk.Crowd().Reads, req, handle) }
	return Anyone(pattern, s.As(desk.Public, shared))
}

// Board is like [Server.Public] for a screen in the hall.
func (s *Server) Board(pattern string, handle Handler) Route {
	shared := func(req *Request) error { return s.share(s.Desk.Crowd().Boards, req, handle) }
	return Anyone(pattern, s.As(desk.Public, shared))
}

// share has the queue route a stranger's request once more, on one of its workers.
func (s *Server) share(queue *workqueue.Responses, req *Request, handle Handler) error {
	if workqueue.IsWorking(req.Ctx) || !req.Actor.IsStranger(req.Tournament) {
		return handle(req)
	}
	site := lan.Site(req.HTTP)
	request := workqueue.Request{
		Key: pageKey{
			site: site.String(), address: req.HTTP.URL.RequestURI(), language: req.Frame.Language.Tag,
			account: req.Actor.Account.ID, notice: req.notice(),
			secure: lan.Secure(req.HTTP), gzip: takesGzip(req.Writer),
		},
		Version: s.Desk.Version(req.Tournament),
	}
	if req.isRefresh() {
		request.MaxAge = refreshAge
	}
	r := req.HTTP
	if !takesGzip(req.Writer) { // as for any HEAD, which the queue makes a GET
		r = r.Clone(r.Context())
		r.Header.Del("Accept-Encoding")
	}
	return queue.Serve(req.Writer, r, s.mux, request)
}
