package public

import (
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func (s *pages) publicMatch(req *site.Request) error {
	number, err := req.Number("match")
	if err != nil {
		return err
	}
	e := s.Listed(req.Tournament, req.Event)
	f, ok := e.Fixture(number)
	if !ok {
		return site.ErrNotFound
	}
	var rallies *scoresheet.Sheet
	if f.Result.IsFinal() {
		sheet, err := s.Scoring.Scoresheet(req.Ctx, req.Actor, req.Tournament.ID, req.Event.ID, number)
		if err != nil {
			return err
		}
		if sheet != nil {
			rallies = &sheet.Sheet
		}
	}
	page := frameBelow(req, site.Versus(req.Ctx, f))
	page.Crumbs = append(page.Crumbs, ui.Link{Text: e.Stored.Name, Href: e.Path + "/matches"})
	call := req.Tournament.Hall.Call(tournament.MatchID{Event: req.Event.ID, Match: number})
	page.Meta = matchMeta(req.Tournament, f, call, rallies)
	return req.Show(publicMatchPage(page, req.Tournament.ID, f, rallies))
}
