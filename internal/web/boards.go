package web

import (
	"net/url"
	"slices"
	"time"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/view"
)

func (s *Server) liveRoutes() []route {
	board := func(below string, feed *pageFeed, handle handler) route {
		return s.board("GET /t/{tournament}"+below, s.following(feed, boardRefresh, handle))
	}
	return []route{
		{"GET /t/{tournament}/live", anyone, s.as(desk.Public, s.pageStream)},
		board("/courts", courtsFeed, s.overviewBoard),
		board("/courts/{court}", courtFeed, s.courtBoard(courtBoardPage)),
		board("/courts/{court}/overlay", courtFeed, s.courtBoard(overlayPage)),
		board("/tv", tvFeed, s.forecasting(s.tvBoard)),
		{"GET /desk/{tournament}/boards", signedIn, s.as(desk.Helper, s.boardsDesk)},
	}
}

const (
	// boardRefresh only keeps a board's clock true: its stream brings all else.
	boardRefresh = 10 * time.Minute
	// resultStays is how long a court's board keeps a result although the next match is called.
	resultStays = 40 * time.Second
	// mostNext is more of the queue than any screen has room for.
	mostNext = 8
)

func courtPath(id desk.TournamentID, court string, below ...string) string {
	return publicPath(id, append([]string{"courts", url.PathEscape(court)}, below...)...)
}

// A screen is the boards of some courts, ready to be shown.
type screen struct {
	*scoring.Boards
	server *Server
}

func (s *Server) screen(v *visit, courts ...string) (screen, error) {
	boards, err := s.scoring.Boards(v.ctx, v.actor, v.tournament.ID, courts...)
	return screen{boards, s}, err
}

// fixture returns a match in its setting.
func (s screen) fixture(id tournament.MatchID) view.Fixture {
	stored, m := s.Find(id)
	e := s.server.shown(s.View, stored)
	if f, ok := e.Fixture(id.Match); ok {
		return f
	}
	return view.Fixture{Match: m, Event: e} // of a stage that cannot be ranked
}

func (s screen) lineup() *tournament.Lineup { return s.server.desk.Lineup(s.ID, s.Tournament) }

// next is the head of the queue: the matches that have a court in sight.
func (s screen) next() (next []tournament.Waiting) {
	for _, w := range s.lineup().Waiting {
		if w.Court != "" && len(next) < mostNext {
			next = append(next, w)
		}
	}
	return next
}

// alone returns what the one court shows on a screen of its own, and the match
// that is announced beneath it, if any.
func (s screen) alone() (scoring.Board, *tournament.Waiting) {
	b := s.Courts[0]
	if last, ok := s.Finished(b.Court, resultStays); ok && b.Status == scoring.CourtCalled && last.Match.Result.IsFinal() {
		return last, &tournament.Waiting{MatchID: b.ID()}
	}
	return b, s.lineup().Next(b.Court)
}

func (s *Server) courtParts(boards *scoring.Boards) []templ.Component {
	screen := screen{boards, s}
	b, next := screen.alone()
	return []templ.Component{screen.scoreboard(b), screen.nextLine(next)}
}

func (s *Server) overviewParts(boards *scoring.Boards) []templ.Component {
	screen := screen{boards, s}
	parts := []templ.Component{screen.nextList()}
	for _, b := range boards.Courts {
		parts = append(parts, screen.scoreboard(b))
	}
	return parts
}

func (s *Server) courtBoard(page func(screen) templ.Component) handler {
	return func(v *visit) error {
		screen, err := s.screen(v, v.r.PathValue("court"))
		if err != nil {
			return err
		}
		return v.show(page(screen))
	}
}

// overviewBoard shows every court, or those that the address names.
func (s *Server) overviewBoard(v *visit) error {
	screen, err := s.screen(v)
	if err != nil {
		return err
	}
	if chosen := v.r.URL.Query()["court"]; len(chosen) > 0 {
		screen.Courts = slices.DeleteFunc(screen.Courts, func(b scoring.Board) bool { return !slices.Contains(chosen, b.Court) })
	}
	return v.show(allCourtsPage(screen))
}

func (s *Server) boardsDesk(v *visit) error {
	site, local := s.site(v)
	return v.show(boardsDeskPage(v.tournamentPage("boards"), v.tournament, site, local))
}
