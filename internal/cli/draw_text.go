package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/terminal"
	"github.com/drawhall/drawhall/roundrobin"
)

// text shows each draw and, unless a sheet has them, the matches to play.
func (v *drawView) text(page *terminal.Page, withMatches bool) {
	for _, s := range v.steps {
		page.Gap()
		if s.event.Name != "" {
			page.Heading("== " + s.event.Name + " ==")
		}
		for _, note := range s.Notes {
			page.Paragraph(0, v.lang.Word(note))
		}
		if direct := s.event.DirectEntries(s.Number); len(direct) > 0 {
			page.Paragraph(0, v.say("draw.go_direct", "names", s.event.Names(direct)))
		}
		f := fixtures{v.app, s.event, v.book.Notation}
		v.turns(page, s)
		if s.Round != nil {
			f.round(page, v.book, s.Round, append(s.Round.Rows()[:len(s.Round.Boards)], grantedByes(s.Matches, s.Number, s.Round.Number)...))
			continue
		}
		for _, list := range s.Lists {
			v.startNumbers(page, f, s, list)
		}
		toPlay := slices.DeleteFunc(slices.Clone(s.Matches), func(m event.Match) bool { return m.Result.IsFinal() })
		if s.Stage.Traits().Bracket {
			if bracket, err := knockout.Read(s.event, s.Number); err == nil {
				f.bracket(page, bracket)
			}
			toPlay = slices.DeleteFunc(toPlay, func(m event.Match) bool { return m.IsBye() })
		}
		if withMatches && (s.Step != system.Waiting || s.Stage.Traits().Bracket) {
			f.list(page, toPlay)
		}
	}
}

func (v *drawView) startNumbers(page *terminal.Page, f fixtures, s step, list system.List) {
	switch {
	case list.Name == "":
		page.Heading(v.say("drawn.numbers"))
	case s.Stage.Traits().TwoTeams:
		page.Heading(list.Name)
	default:
		page.Heading(v.groupTitle(list.Name))
	}
	grid := terminal.Grid{Indent: 2, Columns: []terminal.Column{{Right: true}, {}, {}}}
	for i, id := range list.Entries {
		row := []string{strconv.Itoa(i + 1), f.seeded(knockout.Side{Entry: id})}
		if club := s.event.Entry(id).Affiliation(); club != list.Name {
			row = append(row, club)
		}
		grid.Add(row...)
	}
	page.Grid(grid)
}

// turns writes a Varma draw so that an arbiter can hold it, or check it, in public.
func (v *drawView) turns(page *terminal.Page, s step) {
	if len(s.Turns) == 0 {
		return
	}
	if s.Turns[0].Envelope != "" {
		envelopes := terminal.Grid{Indent: 2, Columns: make([]terminal.Column, 2)}
		for _, envelope := range roundrobin.Envelopes(len(s.Lists[0].Entries)) {
			envelopes.Add(envelope.Name, strings.Trim(fmt.Sprint(envelope.Numbers), "[]"))
		}
		page.Heading(v.say("drawn.envelopes"))
		page.Grid(envelopes)
	}
	page.Heading(v.say("drawn.turns"))
	for i, turn := range s.Turns {
		page.Paragraph(2, v.lang.Word(turn.Describe(i+1)))
		numbers := terminal.Grid{Indent: 7, Columns: []terminal.Column{{}, {Right: true}}}
		for at, id := range turn.Entries {
			numbers.Add(s.event.Entry(id).Name, strconv.Itoa(turn.Numbers[at]))
		}
		page.Grid(numbers)
	}
}
