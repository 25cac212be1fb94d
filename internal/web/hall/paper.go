package hall

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/web/paper"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A paperKind is something that can be printed. It is named by the end of its address.
type paperKind struct {
	name   string
	shelf  string                      // under which the list of papers has it
	offers func(site.ListedEvent) bool // whether an event calls for it; nil for always
	sheets func(*printJob) error       // adds them to the job
}

// courtSigns is the one paper that has the courts' links.
const courtSigns = "court-signs"

// pagesAtOnce keeps a print job of one page a match, or of cards, quick to lay out.
const pagesAtOnce = 24

func (s *pages) paperKinds() []paperKind {
	isDrawn := func(e site.ListedEvent) bool { return len(e.Stages) > 0 }
	stageKind := func(name string, fits func(*view.Stage) bool, sheets func(paper.Heading, *view.Event, *view.Stage) templ.Component) paperKind {
		return paperKind{name, "wall", having(fits), func(j *printJob) error {
			if _, stage := j.chooseStage(fits); stage != nil {
				j.add(sheets(j.heading, stage.Event(), stage))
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
		{"bracket", "wall", hasOrAwaitsBracket, printBracket},
		{"cards", "court", isDrawn, printCards},
		{"line-ups", "court", hasTies, printTies(paper.LineUpSlips)},
		{"tie-cards", "court", hasTies, printTies(paper.TieCard)},
		{"scoresheets", "court", hasScore, s.printScoresheets},
		{"blank-scoresheet", "court", isBWF, printBlankScoresheet},
		{"sign", "signs", nil, s.printSign},
		{courtSigns, "signs", hasPad, s.printCourtSigns},
	}
}

func having(fits func(*view.Stage) bool) func(site.ListedEvent) bool {
	return func(e site.ListedEvent) bool { return slices.ContainsFunc(e.Stages, fits) }
}

func hasOrAwaitsBracket(e site.ListedEvent) bool {
	return having((*view.Stage).HasBracket)(e) || e.Stored.NextOutline() != nil
}

// printBracket prints an outline only once it is kept: until then, its draw could differ from the paper.
func printBracket(j *printJob) error {
	e, stage := j.chooseStage((*view.Stage).HasBracket)
	if stage == nil {
		j.unkept = e.Stored
		return nil
	}
	j.add(paper.Bracket(j.heading, stage.Event(), stage))
	return nil
}

func hasPad(e site.ListedEvent) bool   { return e.Sport().Traits().Pad }
func hasScore(e site.ListedEvent) bool { return e.Sport().Traits().HasScore() }
func isBWF(e site.ListedEvent) bool    { return e.Sport().Traits().IsBWF() }

func (s *pages) paperRoutes() []site.Route {
	routes := []site.Route{site.SignedIn("GET /desk/{tournament}/paper", s.As(desk.Helper, s.papers))}
	for _, kind := range s.paperKinds() {
		page := s.AsPlanned(s.print(kind))
		if kind.name == courtSigns {
			page = s.linksOrWhomToAsk("paper", page)
		}
		routes = append(routes, site.SignedIn("GET /desk/{tournament}/paper/"+kind.name, s.As(desk.Helper, page)))
	}
	return routes
}

func (s *pages) papers(req *site.Request) error {
	events := s.Programme(req.Ctx, req.Tournament).Events
	return req.Show(papersPage(req, slices.DeleteFunc(s.paperKinds(), func(kind paperKind) bool {
		return kind.offers != nil && !slices.ContainsFunc(events, kind.offers)
	})))
}

func (s *pages) print(kind paperKind) site.Handler {
	return func(req *site.Request) error {
		j := &printJob{Request: req, kind: kind.name, Programme: s.Programme(req.Ctx, req.Tournament), heading: paper.Heading{
			Tournament: req.Tournament.Name, Title: ui.Say(req.Ctx, "paper."+kind.name+".title"),
			Printed: ui.Moment(req.Ctx, s.Desk.HallTime(req.Tournament.Tournament)),
		}}
		if kind.offers != nil {
			j.Events = slices.DeleteFunc(j.Events, func(e site.ListedEvent) bool { return !kind.offers(e) })
		}
		if err := kind.sheets(j); err != nil {
			return err
		}
		return req.Show(printPage(j))
	}
}

func printOrderOfPlay(j *printJob) error {
	var bookings []booking
	var listed, untimed []view.Fixture
	fixtures := map[*event.Match]view.Fixture{}
	for _, e := range j.Events {
		for f := range e.FixturesAhead() {
			if f.Time.Known || f.Date.Month != 0 {
				bookings, fixtures[f.Match] = append(bookings, booking{f.Match, e.Stored}), f
			} else {
				untimed = append(untimed, f)
			}
		}
	}
	days := playDays(bookings)
	day := chosenDay(days, j.Query("day"))
	if day == nil {
		return nil
	}
	pick(j, "day", days, slices.Index(days, day), func(d *playDay) (string, string) { return d.key(), d.title(j.Ctx) })
	for _, b := range slices.Concat(day.times...) {
		listed = append(listed, fixtures[b.Match])
	}
	slices.SortStableFunc(untimed, view.Sooner)
	if day == days[len(days)-1] { // so that the days' sheets together hold every match
		listed = append(listed, untimed...)
	}
	j.add(paper.OrderOfPlay(j.heading, listed))
	return nil
}

func (s *pages) printPairings(j *printJob) error {
	switch e, round, fixtures := j.chooseRound(); {
	case len(fixtures) == 0:
	case e.Stages[fixtures[0].Stage-1].HasPairings() && round.Number > 0:
		stage, address := e.Stages[fixtures[0].Stage-1], ""
		list := stage.PairingList(round.Number)
		tables := map[string]templ.Component{"board": stage.ByBoard(list.Boards, nil), "name": stage.ByName(list.Seats, nil)}
		by := pick(j, "by", []string{"board", "name"}, 0, func(by string) (string, string) { return by, ui.Say(j.Ctx, "pairings."+"by_"+by) })
		if origin, local := s.Origin(j.Request); !local && j.Tournament.Published {
			address = origin + e.Path + "/pairings" + view.RoundQuery(stage.Number, round.Number)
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

func hasTies(e site.ListedEvent) bool { return e.Stored.IsOfTeams() && len(e.Stages) > 0 }

// printTies prints a page for each tie between teams.
func printTies(page func(paper.Heading, view.Fixture) templ.Component) func(*printJob) error {
	return func(j *printJob) error {
		fixtures := j.chooseMatches(pagesAtOnce)
		j.heading.Detail = ""
		for _, f := range fixtures {
			if len(f.Rubbers) > 0 {
				j.add(page(j.heading, f))
			}
		}
		return nil
	}
}

func printBlankScoresheet(j *printJob) error {
	j.heading.Title = ui.Say(j.Ctx, "paper.scoresheet")
	j.add(paper.Scoresheet{}.Page(j.heading))
	return nil
}

func (s *pages) printScoresheets(j *printJob) error {
	j.heading.Title = ui.Say(j.Ctx, "paper.scoresheet")
	for _, f := range j.chooseMatches(pagesAtOnce) {
		sheet := paper.Scoresheet{Fixture: &f, Zone: s.Desk.HallTime(j.Tournament.Tournament).Location()}
		scored, err := s.Scoring.Scoresheet(j.Ctx, j.Actor, j.Tournament.ID, j.eventOf(f).Stored.ID, f.Number)
		if err != nil {
			return err
		}
		if scored != nil {
			sheet.Taps = &scored.Sheet
		}
		j.add(sheet.Page(j.heading))
	}
	return nil
}

func (s *pages) printSign(j *printJob) error {
	link := s.PublicLink(j.Request)
	j.local, j.private = link.Local, !j.Tournament.Published
	if !link.Local {
		j.add(paper.Sign{
			Title: j.Tournament.Name, Instruction: ui.Say(j.Ctx, "paper.sign.instruction"),
			Address: link.Origin + link.Path, Note: ui.Say(j.Ctx, "paper.sign.note"),
		}.Page())
	}
	return nil
}

func (s *pages) printCourtSigns(j *printJob) error {
	origin, local := s.Origin(j.Request)
	links, err := s.Scoring.CourtLinks(j.Ctx, j.Actor, j.Tournament.ID)
	j.local = local
	if local {
		return err
	}
	for _, link := range links {
		if link.Secret != "" {
			j.add(paper.Sign{
				Tournament: j.Tournament.Name, Title: view.CourtName(j.Ctx, sport.Court, link.Court),
				Instruction: ui.Say(j.Ctx, "paper.court-signs.instruction"),
				Address:     origin + link.Path(), Note: ui.Say(j.Ctx, "paper.court-signs.note"),
			}.Page())
		}
	}
	return err
}
