package web

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/web/paper"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A paperKind is something that can be printed. It is named by the end of its address.
type paperKind struct {
	name   string
	shelf  string                 // under which the list of papers has it
	offers func(listedEvent) bool // whether an event calls for it; nil for always
	sheets func(*printJob) error  // adds them to the job
}

// courtSigns is the one paper that has the courts' links.
const courtSigns = "court-signs"

// pagesAtOnce keeps a print job of one page a match, or of cards, quick to lay out.
const pagesAtOnce = 24

func (s *Server) paperKinds() []paperKind {
	isDrawn := func(e listedEvent) bool { return len(e.Stages) > 0 }
	stageKind := func(name string, fits func(*view.Stage) bool, sheets func(paper.Heading, *view.Event, *view.Stage) templ.Component) paperKind {
		return paperKind{name, "wall", having(fits), func(j *printJob) error {
			if e, stage := j.chooseStage(fits); stage != nil {
				j.add(sheets(j.heading, e.Event, stage))
			}
			return nil
		}}
	}
	return []paperKind{
		{"order", "wall", isDrawn, printOrderOfPlay},
		{"pairings", "wall", isDrawn, s.printPairings},
		stageKind("standings", (*view.Stage).HasTable, paper.Standings),
		stageKind("crosstables", (*view.Stage).HasCrosstable, paper.Crosstables),
		stageKind("groups", (*view.Stage).HasGroups, paper.GroupSheets),
		stageKind("bracket", (*view.Stage).HasBracket, paper.Bracket),
		{"cards", "court", isDrawn, printCards},
		{"scoresheets", "court", hasPad, s.printScoresheets},
		{"blank-scoresheet", "court", hasPad, printBlankScoresheet},
		{"sign", "signs", nil, s.printSign},
		{courtSigns, "signs", hasPad, s.printCourtSigns},
	}
}

func having(fits func(*view.Stage) bool) func(listedEvent) bool {
	return func(e listedEvent) bool { return slices.ContainsFunc(e.Stages, fits) }
}

func hasPad(e listedEvent) bool { return e.Sport().Traits().Pad }

func (s *Server) paperRoutes() []route {
	routes := []route{{"GET /desk/{tournament}/paper", signedIn, s.as(desk.Helper, s.papers)}}
	for _, kind := range s.paperKinds() {
		page := s.print(kind)
		if kind.name == courtSigns {
			page = s.linksOrWhomToAsk("paper", page)
		}
		routes = append(routes, route{"GET /desk/{tournament}/paper/" + kind.name, signedIn, s.as(desk.Helper, page)})
	}
	return routes
}

func (s *Server) papers(v *visit) error {
	events := s.programme(v.ctx, v.tournament).events
	return v.show(papersPage(v, slices.DeleteFunc(s.paperKinds(), func(kind paperKind) bool {
		return kind.offers != nil && !slices.ContainsFunc(events, kind.offers)
	})))
}

func (s *Server) print(kind paperKind) handler {
	return func(v *visit) error {
		j := &printJob{visit: v, kind: kind.name, programme: s.programme(v.ctx, v.tournament), heading: paper.Heading{
			Tournament: v.tournament.Name, Title: ui.Say(v.ctx, "paper."+kind.name+".title"), Printed: ui.Moment(v.ctx, s.desk.HallTime(v.tournament.Tournament)),
		}}
		if kind.offers != nil {
			j.events = slices.DeleteFunc(j.events, func(e listedEvent) bool { return !kind.offers(e) })
		}
		if err := kind.sheets(j); err != nil {
			return err
		}
		return v.show(printPage(j))
	}
}

func printOrderOfPlay(j *printJob) error {
	var bookings []booking
	fixtures := map[*event.Match]view.Fixture{}
	for _, e := range j.events {
		for f := range e.Fixtures() {
			if f.Time.Known || f.Date.Month != 0 {
				bookings, fixtures[f.Match] = append(bookings, booking{f.Match, e.stored}), f
			}
		}
	}
	days := playDays(bookings)
	day := chosenDay(days, j.query("day"))
	if day == nil {
		return nil
	}
	pick(j, "day", days, slices.Index(days, day), func(d *playDay) (string, string) { return d.key(), d.title(j.ctx) })
	var listed []view.Fixture
	for _, b := range slices.Concat(day.times...) {
		listed = append(listed, fixtures[b.Match])
	}
	j.add(paper.OrderOfPlay(j.heading, listed))
	return nil
}

func (s *Server) printPairings(j *printJob) error {
	switch e, round, fixtures := j.chooseRound(); {
	case len(fixtures) == 0:
	case e.Stages[fixtures[0].Stage-1].HasPairings() && round.Number > 0:
		stage, address := e.Stages[fixtures[0].Stage-1], ""
		list := stage.PairingList(round.Number)
		tables := map[string]templ.Component{"board": stage.ByBoard(list.Boards, nil), "name": stage.ByName(list.Seats, nil)}
		by := pick(j, "by", []string{"board", "name"}, 0, func(by string) (string, string) { return by, ui.Say(j.ctx, "pairings."+"by_"+by) })
		if site, local := s.site(j.visit); !local && j.tournament.Published {
			address = site + e.path + "/pairings" + view.RoundQuery(stage.Number, round.Number)
		}
		j.add(paper.SwissPairings(j.heading, tables[by], address))
	default:
		j.add(paper.Pairings(j.heading, e.Event, round, fixtures))
	}
	return nil
}

func printCards(j *printJob) error {
	if fixtures := j.chooseMatches(pagesAtOnce * paper.CardsPerPage); len(fixtures) > 0 {
		j.add(paper.Cards(j.heading, fixtures))
	}
	return nil
}

func printBlankScoresheet(j *printJob) error {
	j.heading.Title = ui.Say(j.ctx, "paper.scoresheet")
	j.add(paper.Scoresheet{}.Page(j.heading))
	return nil
}

func (s *Server) printScoresheets(j *printJob) error {
	j.heading.Title = ui.Say(j.ctx, "paper.scoresheet")
	for _, f := range j.chooseMatches(pagesAtOnce) {
		sheet := paper.Scoresheet{Fixture: &f, Court: f.Court, Zone: s.desk.HallTime(j.tournament.Tournament).Location()}
		scored, err := s.scoring.Scoresheet(j.ctx, j.actor, j.tournament.ID, j.eventOf(f).stored.ID, f.Number)
		if err != nil {
			return err
		}
		if scored != nil {
			sheet.Court, sheet.Taps = scored.Court, &scored.Sheet
		}
		j.add(sheet.Page(j.heading))
	}
	return nil
}

func (s *Server) printSign(j *printJob) error {
	link := s.publicLink(j.visit)
	if j.local, j.private = link.local, !j.tournament.Published; !link.local {
		j.add(paper.Sign{
			Title: j.tournament.Name, Instruction: ui.Say(j.ctx, "paper.sign.instruction"),
			Address: link.site + link.path, Note: ui.Say(j.ctx, "paper.sign.note"),
		}.Page())
	}
	return nil
}

func (s *Server) printCourtSigns(j *printJob) error {
	site, local := s.site(j.visit)
	links, err := s.scoring.CourtLinks(j.ctx, j.actor, j.tournament.ID)
	if j.local = local; local {
		return err
	}
	for _, link := range links {
		if link.Secret != "" {
			j.add(paper.Sign{
				Tournament: j.tournament.Name, Title: view.CourtName(j.ctx, sport.Court, link.Court), Instruction: ui.Say(j.ctx, "paper.court-signs.instruction"),
				Address: site + link.Path(), Note: ui.Say(j.ctx, "paper.court-signs.note"),
			}.Page())
		}
	}
	return err
}
