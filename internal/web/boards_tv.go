package web

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk/scoring"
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

func (s *Server) tvParts(boards *scoring.Boards) []templ.Component {
	return append(s.overviewParts(boards), s.cardParts(boards)...)
}

// tvBoard shows the slide that the address names; its script goes on to the next.
func (s *Server) tvBoard(v *visit) error {
	s.showScores(v, func(string) {}) // its stream has every court
	query, lines := v.r.URL.Query(), wideLines
	if query.Has("tall") {
		lines = tallLines
	}
	var slides []view.Slide
	if query.Has("courts") && v.tournament.Hall.IsSet() {
		screen, err := s.screen(v)
		if err != nil {
			return err
		}
		slides = append(slides, view.Slide{Content: screen.overview()})
	}
	for _, e := range v.tournament.Events {
		if !query.Has("event") || slices.Contains(query["event"], strconv.Itoa(int(e.ID))) {
			slides = append(slides, s.shown(v.tournament, e).Slides(v.ctx, lines)...)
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
	return v.show(tvPage(v.tournament, s.desk.HallTime(v.tournament.Tournament), rotation{slides[number-1], number, len(slides), seconds}))
}
