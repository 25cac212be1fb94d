package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// So many rounds of a bracket, and so many matches a round, can be read from across a hall.
const slideRounds, slideMatches = 3, 4

// A Slide is as much of an event as fills a television.
type Slide struct {
	Title, Subtitle string
	Content         templ.Component
}

// Slides shows all of the stage that is being played, in slides of so many lines.
func (e *Event) Slides(ctx context.Context, lines int) (slides []Slide) {
	add := func(subtitle string, pages []templ.Component) {
		for i, page := range pages {
			slide := Slide{e.Event.Name, subtitle, page}
			if len(pages) > 1 {
				slide.Subtitle += fmt.Sprintf(" (%d/%d)", i+1, len(pages))
			}
			slides = append(slides, slide)
		}
	}
	switch s := e.Current; {
	case s == nil:
	case s.HasBracket():
		for pages := knockout.Pages(s.Standings.Bracket.Trees(), slideRounds, slideMatches); len(pages) > 0; {
			title := ui.Word(ctx, pages[0][0].Title)
			var alike []templ.Component
			for ; len(pages) > 0 && ui.Word(ctx, pages[0][0].Title) == title; pages = pages[1:] {
				alike = append(alike, s.bracketSlide(pages[0]))
			}
			add(cmp.Or(title, s.Title(ctx)), alike)
		}
	default:
		if s.HasTable() {
			add(s.Title(ctx), s.tableSlides(ctx, lines))
		}
		switch {
		case s.HasPairings():
			list := s.PairingList(s.LatestRound())
			add(ui.Sentence(ctx, list.Title), s.roundSlides(list.Boards, lines))
			add(Join(ui.Sentence(ctx, list.Title), ui.Say(ctx, "pairings.by_name")), s.nameSlides(list.Seats, lines))
		case len(s.Rounds) == 0:
		case !e.Sport().Traits().SmallGroups || !s.HasTable():
			round := s.Rounds[s.CurrentRound()]
			var games []Board
			for i := range round.Matches {
				if m := &round.Matches[i]; !m.IsBye() {
					games = append(games, Board{Match: m})
				}
			}
			add(ui.Sentence(ctx, round.Title), s.roundSlides(games, lines))
		}
	}
	if games := e.openExtras(); len(games) > 0 {
		add(ui.Say(ctx, "extra.title"), e.Current.roundSlides(games, lines))
	}
	return slides
}

func (e *Event) openExtras() (games []Board) {
	for i := range e.Extras {
		if m := &e.Extras[i]; m.IsOpen() {
			games = append(games, Board{Match: m})
		}
	}
	return games
}

// paged cuts items into as few pages of at most size as will do, and evens them out.
func paged[T any](items []T, size int) [][]T {
	pages := max((len(items)+size-1)/size, 1)
	return slices.Collect(slices.Chunk(items, max((len(items)+pages-1)/pages, 1)))
}

// tableSlides puts short tables together, and cuts long ones. Each has a line of headings.
func (s *Stage) tableSlides(ctx context.Context, lines int) (pages []templ.Component) {
	b := &board{Standings: s.Standings, stage: s, goesOn: s.goesOn()}
	var page []sheet
	used := 0
	for _, whole := range b.sheets(ctx) {
		for _, rows := range paged(whole.rows, lines-1) {
			used += len(rows) + 1
			if used > lines {
				pages, page, used = append(pages, b.tablesSlide(page)), nil, len(rows)+1
			}
			piece := whole
			piece.rows = rows
			page = append(page, piece)
		}
	}
	return append(pages, b.tablesSlide(page))
}

func (s *Stage) roundSlides(boards []Board, lines int) (pages []templ.Component) {
	for _, page := range paged(boards, lines-1) {
		pages = append(pages, s.roundSlide(page))
	}
	return pages
}

func (s *Stage) nameSlides(seats []Seat, lines int) (pages []templ.Component) {
	for _, page := range paged(seats, lines-1) {
		pages = append(pages, s.ByName(page, nil))
	}
	return pages
}
