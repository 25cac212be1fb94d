package hall

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/view"
)

// How long a slide stays, in seconds, and how many lines it has.
const (
	slideSeconds, shortestSlide, longestSlide = 15, 3, 600
	wideLines, tallLines                      = 15, 30
)

// A rotation is one slide of a television's, and what comes after it.
type rotation struct {
	view.Slide
	number, count int
	seconds       int
}

func tvParts(s *site.Server, boards *scoring.Boards) []templ.Component {
	return append(overviewParts(s, boards), site.CardParts(s, boards)...)
}

// slidesOf shows an event's public draw while one is under way, and otherwise its stage.
func (s *pages) slidesOf(req *site.Request, e *tournament.Event, lines int) []view.Slide {
	if bowl, err := e.Bowl(); err == nil {
		return []view.Slide{view.Bowl{Bowl: bowl, Event: e.Event}.Slide(req.Ctx)}
	}
	return s.Shown(req.Tournament, e).Slides(req.Ctx, lines)
}

// tvBoard shows the slide that the address names; its script goes on to the next.
func (s *pages) tvBoard(req *site.Request) error {
	s.ShowScores(req, func(string) {}) // its stream has every court
	query, lines := req.HTTP.URL.Query(), wideLines
	if query.Has("tall") {
		lines = tallLines
	}
	var slides []view.Slide
	if query.Has("courts") && req.Tournament.Hall.IsSet() {
		screen, err := s.screen(req)
		if err != nil {
			return err
		}
		slides = append(slides, view.Slide{Content: screen.overview()})
	}
	for _, e := range req.Tournament.Events {
		if !query.Has("event") || slices.Contains(query["event"], strconv.Itoa(int(e.ID))) {
			slides = append(slides, s.slidesOf(req, e, lines)...)
		}
	}
	if len(slides) == 0 {
		slides = []view.Slide{{Content: nothingToRotate()}}
	}
	number, _ := strconv.Atoi(query.Get("slide"))
	if number < 1 || number > len(slides) {
		number = 1
	}
	seconds, _ := strconv.Atoi(query.Get("seconds"))
	seconds = min(max(cmp.Or(seconds, slideSeconds), shortestSlide), longestSlide)
	return req.Show(tvPage(req.Tournament, s.Desk.HallTime(req.Tournament.Tournament), rotation{slides[number-1], number, len(slides), seconds}))
}
