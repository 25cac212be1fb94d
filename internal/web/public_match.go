package web

import (
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func (s *Server) publicMatch(v *visit) error {
	number, err := v.number("match")
	if err != nil {
		return err
	}
	e := s.listed(v.tournament, v.event)
	f, ok := e.Fixture(number)
	if !ok {
		return errNotFound
	}
	var rallies *scoresheet.Sheet
	if f.Result.IsFinal() {
		sheet, err := s.scoring.Scoresheet(v.ctx, v.actor, v.tournament.ID, v.event.ID, number)
		if err != nil {
			return err
		}
		if sheet != nil {
			rallies = &sheet.Sheet
		}
	}
	page := v.belowPublicPage(versus(v.ctx, f))
	page.Crumbs = append(page.Crumbs, ui.Link{Text: e.stored.Name, Href: e.path + "/matches"})
	turn := v.tournament.Hall.Turn(tournament.MatchID{Event: v.event.ID, Match: number})
	page.Meta = matchMeta(v.tournament, f, turn, rallies)
	return v.show(publicMatchPage(page, v.tournament.ID, f, rallies))
}
