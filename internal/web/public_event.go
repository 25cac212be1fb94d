package web

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A publicTab is one way of looking at an event: at each of the stages that it
// fits, or at the whole.
type publicTab struct {
	name  string
	fits  func(*view.Stage) bool
	stage stageTab
	whole func(listedEvent) templ.Component
}

type stageTab func(*visit, listedEvent, *view.Stage) (templ.Component, error)

// plain is a tab that needs nothing but its stage.
func plain(show func(*view.Stage) templ.Component) stageTab {
	return func(_ *visit, _ listedEvent, s *view.Stage) (templ.Component, error) { return show(s), nil }
}

// publicEventTabs are in the order shown, and an event opens on the first that
// fits its current stage. So a knockout opens on its bracket.
func (s *Server) publicEventTabs() []*publicTab {
	return []*publicTab{
		{name: "bracket", fits: (*view.Stage).HasBracket, stage: plain((*view.Stage).Bracket)},
		{name: "standings", fits: func(s *view.Stage) bool { return !s.Traits().SettlesTie }, stage: s.markedTables},
		{name: "pairings", fits: (*view.Stage).HasPairings, stage: func(_ *visit, e listedEvent, stage *view.Stage) (templ.Component, error) {
			return stage.Pairings(reasonsOf(e.stored, stage.Number)), nil
		}},
		{name: "matches", fits: func(*view.Stage) bool { return true }, stage: plain((*view.Stage).Matches)},
		{name: "outlook", fits: hasOutlook, stage: s.outlookTab},
		{name: "what-if", fits: hasOutlook, stage: s.whatIfTab},
		{name: "crosstable", fits: (*view.Stage).HasCrosstable, stage: plain((*view.Stage).Crosstables)},
		{name: "chart", fits: (*view.Stage).HasChart, stage: plain((*view.Stage).Charts)},
		{name: "entries", whole: publicEntries},
		{name: "about", whole: publicAbout},
	}
}

func (tab *publicTab) stages(e listedEvent) []*view.Stage {
	return slices.DeleteFunc(slices.Clone(e.Stages), func(s *view.Stage) bool { return tab.fits == nil || !tab.fits(s) })
}

// publicEvent shows a tab of an event or, for nil, the one that it opens on. A
// tab that has nothing yet is not offered, but its address always answers.
func (s *Server) publicEvent(tab *publicTab) handler {
	tabs := s.publicEventTabs()
	return func(v *visit) error {
		e, current := s.listed(v.tournament, v.event), tab
		if played, all := e.Progress(); current == nil && played < all && e.Current.HasPairings() { // players look for their boards
			current = tabs[slices.IndexFunc(tabs, func(t *publicTab) bool { return t.name == "pairings" })]
		} else if current == nil {
			current = tabs[slices.IndexFunc(tabs, func(t *publicTab) bool { return t.whole != nil || e.Current != nil && t.fits(e.Current) })]
		}
		page := v.belowPublicPage(e.stored.Name)
		if page.Meta = publicEventMeta(v.tournament, e); v.tournament.Role > desk.Public {
			page.Actions = toDesk(v.eventPath("results"))
		}
		for _, t := range tabs {
			if t.whole != nil || t.name == current.name || len(t.stages(e)) > 0 {
				page.Tabs = append(page.Tabs, ui.Link{Text: ui.Say(v.ctx, "public.tab."+t.name), Href: e.path + "/" + t.name, Current: t.name == current.name})
			}
		}
		content, err := current.content(v, e)
		if err != nil {
			return err
		}
		diary := s.diaryLinks(v, e.path, current.name == "matches" && slices.ContainsFunc(v.event.Matches, hasDate))
		return v.show(publicEventPage(page, templ.Join(content, diary)))
	}
}

func (tab *publicTab) content(v *visit, e listedEvent) (templ.Component, error) {
	if tab.whole != nil {
		return tab.whole(e), nil
	}
	stages := tab.stages(e)
	if len(stages) == 0 {
		return nothingYet(tab.name, e), nil
	}
	chosen := stageToShow(v, e, stages, tab.name == "standings")
	links := make([]ui.Link, len(stages))
	for i, s := range stages {
		links[i] = ui.Link{Text: s.Title(v.ctx), Href: e.path + "/" + tab.name + "?stage=" + strconv.Itoa(s.Number), Current: s == chosen}
	}
	content, err := tab.stage(v, e, chosen)
	return withStages(links, content), err
}

// stageToShow returns the stage that the address names or, failing that, the
// latest that has begun. A knockout's places say little until it is over.
func stageToShow(v *visit, e listedEvent, stages []*view.Stage, places bool) *view.Stage {
	chosen := stages[0]
	for _, s := range stages {
		if v.query("stage") == strconv.Itoa(s.Number) {
			return s
		}
		playOff := s.Traits().SettlesTie && s.Number == len(e.Stages)
		if (s.Number <= e.Current.Number || playOff) && (!places || !s.HasBracket() || s.Standings.Bracket.IsFinished()) {
			chosen = s
		}
	}
	return chosen
}

// fielded returns the entries that take part.
func fielded(e *tournament.Event) []*event.Entry {
	var entries []*event.Entry
	for i := range e.Entries {
		if entry := &e.Entries[i]; e.IsFielded(entry.ID) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// fieldSize counts an event's entries by what they are: "16 pairs".
func fieldSize(e *tournament.Event) phrase.Phrase {
	entries, kind := fielded(e), "players"
	switch {
	case len(entries) == 0:
		kind = "none"
	case len(entries[0].People) == 2:
		kind = "pairs"
	case e.Rules.Book.Notation.Traits().Teams:
		kind = "teams"
	}
	return phrase.New("public.field."+kind, "count", len(entries))
}

func publicDownload(v *visit) error {
	file, err := v.tournament.Export(v.event.ID, desk.Format(cmp.Or(v.query("format"), "csv")))
	if err != nil {
		return err
	}
	return v.download(file.Name, file.MediaType, file.Data)
}
