package public

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A publicTab is one way of looking at an event: at each of the stages that it
// fits, or at the whole.
type publicTab struct {
	name  string
	fits  func(*view.Stage) bool
	ahead bool                                              // it also shows the kept outline of the next stage
	named func(*site.Request, site.ListedEvent) *view.Stage // the stage that a link is about, even if it fits no more
	stage stageTab
	whole func(site.ListedEvent) templ.Component
}

type stageTab func(*site.Request, site.ListedEvent, *view.Stage) (templ.Component, error)

// plain is a tab that needs nothing but its stage.
func plain(show func(*view.Stage) templ.Component) stageTab {
	return func(_ *site.Request, _ site.ListedEvent, s *view.Stage) (templ.Component, error) { return show(s), nil }
}

// eventTabs are in the order shown, and an event opens on the first that
// fits its current stage. So a knockout opens on its bracket.
func (s *pages) eventTabs() []*publicTab {
	return []*publicTab{
		{name: "bracket", fits: (*view.Stage).HasBracket, ahead: true, stage: plain((*view.Stage).Bracket)},
		{name: "standings", fits: func(s *view.Stage) bool { return !s.Traits().SettlesTie }, stage: s.standingsTab},
		{name: "pairings", fits: (*view.Stage).HasPairings, stage: func(_ *site.Request, e site.ListedEvent, stage *view.Stage) (templ.Component, error) {
			return stage.Pairings(site.ReasonsOf(e.Stored, stage.Number)), nil
		}},
		{name: "matches", fits: func(*view.Stage) bool { return true }, ahead: true, stage: plain((*view.Stage).Matches)},
		{name: "outlook", fits: func(s *view.Stage) bool { return hasOutlook(s) || s.HasBracketOutlook() }, stage: s.outlookTab},
		{name: "what-if", fits: hasOutlook, named: supposedStage, stage: s.whatIfTab},
		{name: "crosstable", fits: (*view.Stage).HasCrosstable, stage: plain((*view.Stage).Crosstables)},
		{name: "chart", fits: (*view.Stage).HasChart, stage: plain((*view.Stage).Charts)},
		{name: "entries", whole: publicEntries},
		{name: "about", whole: publicAbout},
	}
}

func (tab *publicTab) stages(e site.ListedEvent) []*view.Stage {
	stages := slices.Clone(e.Stages)
	if tab.ahead {
		stages = e.StagesAhead()
	}
	return slices.DeleteFunc(stages, func(s *view.Stage) bool { return tab.fits == nil || !tab.fits(s) })
}

// publicEvent shows a tab of an event or, for nil, the one that it opens on. A
// tab that has nothing yet is not offered, but its address always answers.
func (s *pages) publicEvent(tab *publicTab) site.Handler {
	tabs := s.eventTabs()
	return func(req *site.Request) error {
		e, current := s.Listed(req.Tournament, req.Event), tab
		if played, all := e.Progress(); current == nil && played < all && e.Current.HasPairings() { // players look for their boards
			current = tabs[slices.IndexFunc(tabs, func(t *publicTab) bool { return t.name == "pairings" })]
		} else if current == nil {
			current = tabs[slices.IndexFunc(tabs, func(t *publicTab) bool { return t.whole != nil || e.Current != nil && t.fits(e.Current) })]
		}
		page := frameBelow(req, e.Stored.Name)
		page.Meta = publicEventMeta(req.Tournament, e)
		if req.Tournament.Role > desk.Public {
			page.Actions = toDesk(req.EventPath("results"))
		}
		for _, t := range tabs {
			if t.whole != nil || t.name == current.name || len(t.stages(e)) > 0 {
				page.Tabs = append(page.Tabs, ui.Link{Text: ui.Say(req.Ctx, "public.tab."+t.name),
					Href: e.Path + "/" + t.name, Current: t.name == current.name})
			}
		}
		content, err := current.content(req, e)
		if err != nil {
			return err
		}
		diary := s.diaryLinks(req, e.Path, current.name == "matches" && slices.ContainsFunc(req.Event.Matches, hasDate))
		return req.Show(publicEventPage(page, e, templ.Join(content, diary)))
	}
}

func (tab *publicTab) content(req *site.Request, e site.ListedEvent) (templ.Component, error) {
	if tab.whole != nil {
		return tab.whole(e), nil
	}
	stages := tab.stages(e)
	if tab.named != nil {
		if named := tab.named(req, e); named != nil && !slices.Contains(stages, named) {
			stages = []*view.Stage{named}
		}
	}
	if len(stages) == 0 {
		return nothingYet(tab.name, e), nil
	}
	chosen := site.StageToShow(req, e, stages, tab.name == "standings")
	links := make([]ui.Link, len(stages))
	for i, s := range stages {
		links[i] = ui.Link{Text: s.Title(req.Ctx), Href: e.Path + "/" + tab.name + "?stage=" + strconv.Itoa(s.Number), Current: s == chosen}
	}
	content, err := tab.stage(req, e, chosen)
	return withStages(links, content), err
}

func publicDownload(req *site.Request) error {
	file, err := req.Tournament.Export(req.Event.ID, desk.Format(cmp.Or(req.Query("format"), "csv")))
	if err != nil {
		return err
	}
	return req.Download(file.Name, file.MediaType, file.Data)
}

func (s *pages) standingsTab(req *site.Request, e site.ListedEvent, stage *view.Stage) (templ.Component, error) {
	return MarkedTables(s.Desk, req, e, stage)
}
