package hall

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/view"
)

func (s *pages) boardRoutes() []site.Route {
	board := func(below string, feed *site.Feed, handle site.Handler) site.Route {
		return s.Board("GET /t/{tournament}"+below, s.Following(feed, boardRefresh, handle))
	}
	return []site.Route{
		site.Anyone("GET /t/{tournament}/live", s.As(desk.Public, s.PageStream(courtFeed, courtsFeed, tvFeed))),
		board("/courts", courtsFeed, s.overviewBoard),
		board("/courts/{court}", courtFeed, s.courtBoard(courtBoardPage)),
		board("/courts/{court}/overlay", courtFeed, s.courtBoard(overlayPage)),
		board("/tv", tvFeed, s.Forecasting(s.tvBoard)),
		site.SignedIn("GET /desk/{tournament}/boards", s.As(desk.Helper, s.boardsDesk)),
	}
}

var (
	courtFeed  = &site.Feed{Name: "court", Rallies: site.OfOneCourt, Version: courtsVersion, Parts: courtParts}
	courtsFeed = &site.Feed{Name: "courts", Rallies: site.OfAllCourts, Version: courtsVersion, Parts: overviewParts}
	tvFeed     = &site.Feed{Name: "tv", Rallies: site.OfAllCourts, Pace: site.FeedPace, Version: site.JournalVersion, Parts: tvParts}
)

const (
	// boardRefresh only keeps a board's clock true: its stream brings all else.
	boardRefresh = 10 * time.Minute
	// resultStays is how long a court's board keeps a result although the next match is called.
	resultStays = 40 * time.Second
	// maxNext is more of the queue than any screen has room for.
	maxNext = 8
)

// A screen is the boards of some courts, ready to be shown.
type screen struct {
	*scoring.Boards
	server *site.Server
}

func (s *pages) screen(req *site.Request, courts ...string) (screen, error) {
	boards, err := s.Scoring.Boards(req.Ctx, req.Actor, req.Tournament.ID, courts...)
	return screen{boards, s.Server}, err
}

// fixture returns a match in its setting.
func (s screen) fixture(id tournament.MatchID) view.Fixture {
	stored, m := s.Find(id)
	e := s.server.Shown(s.View, stored)
	if f, ok := e.Fixture(id.Match); ok {
		return f
	}
	return view.Fixture{Match: m, Event: e} // of a stage that cannot be ranked
}

func (s screen) queue() *tournament.CourtQueue { return s.server.Desk.CourtQueue(s.ID, s.Tournament) }

// next is the head of the queue: the matches that have a court in sight.
func (s screen) next() (next []tournament.Waiting) {
	for _, w := range s.queue().Waiting {
		if w.Court != "" && len(next) < maxNext {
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
	return b, s.queue().Next(b.Court)
}

func courtParts(s *site.Server, boards *scoring.Boards) []templ.Component {
	screen := screen{boards, s}
	b, next := screen.alone()
	return []templ.Component{screen.scoreboard(b), screen.nextLine(next)}
}

func overviewParts(s *site.Server, boards *scoring.Boards) []templ.Component {
	screen := screen{boards, s}
	parts := []templ.Component{screen.nextList()}
	for _, b := range boards.Courts {
		parts = append(parts, screen.scoreboard(b))
	}
	return parts
}

func (s *pages) courtBoard(page func(screen) templ.Component) site.Handler {
	return func(req *site.Request) error {
		screen, err := s.screen(req, req.HTTP.PathValue("court"))
		if err != nil {
			return err
		}
		return req.Show(page(screen))
	}
}

// overviewBoard shows every court, or those that the address names.
func (s *pages) overviewBoard(req *site.Request) error {
	screen, err := s.screen(req)
	if err != nil {
		return err
	}
	if chosen := req.HTTP.URL.Query()["court"]; len(chosen) > 0 {
		screen.Courts = slices.DeleteFunc(screen.Courts, func(b scoring.Board) bool { return !slices.Contains(chosen, b.Court) })
	}
	return req.Show(allCourtsPage(screen))
}

func (s *pages) boardsDesk(req *site.Request) error {
	origin, local := s.Origin(req)
	return req.Show(boardsDeskPage(req.TournamentPage("boards"), req.Tournament, origin, local))
}

// courtsVersion stays through the day: all else on a board is one of its parts.
func courtsVersion(t *desk.View) string {
	return strconv.QuoteToASCII(t.Name + "\n" + strings.Join(t.Hall.Courts, "\n"))
}
