package site

import (
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A deskTab is named by the end of its address.
type deskTab struct {
	name string
	need desk.Role
}

var (
	tournamentTabs = []deskTab{
		{"schedule", desk.Helper}, {"courts", desk.Helper}, {"paper", desk.Helper}, {"boards", desk.Helper},
		{"history", desk.Helper}, {"files", desk.Owner}, {"helpers", desk.Owner}, {"settings", desk.Owner},
	}
	eventTabs = []deskTab{
		{"entries", desk.Owner}, {"draw", desk.Owner}, {"calendar", desk.Owner}, {"results", desk.Helper},
		{"standings", desk.Helper}, {"settings", desk.Owner},
	}
)

// TournamentPage frames a tab of the request's tournament: "" for its overview.
func (req *Request) TournamentPage(current string) ui.Page {
	overview := ui.Link{Text: ui.Say(req.Ctx, "organise.tab.overview"), Href: req.Path(), Current: current == ""}
	return ui.Page{
		Title:  req.Tournament.Name,
		Crumbs: []ui.Link{{Text: ui.Say(req.Ctx, "web.desk"), Href: "/desk"}},
		Meta:   tournamentMeta(req.Tournament),
		Tabs:   append([]ui.Link{overview}, req.tabs(tournamentTabs, current, req.Path)...),
	}
}

// EventPage frames a tab of the request's event.
func (req *Request) EventPage(current string) ui.Page {
	return ui.Page{
		Title:  req.Event.Name,
		Crumbs: []ui.Link{{Text: ui.Say(req.Ctx, "web.desk"), Href: "/desk"}, {Text: req.Tournament.Name, Href: req.Path()}},
		Meta:   eventMeta(req.Tournament, req.Event),
		Tabs:   req.tabs(eventTabs, current, req.EventPath),
	}
}

func (req *Request) tabs(all []deskTab, current string, path func(...string) string) (links []ui.Link) {
	for _, tab := range all {
		if req.Tournament.Role >= tab.need && (tab.name != "calendar" || current == tab.name || isLeague(req.Event)) {
			links = append(links, ui.Link{Text: ui.Say(req.Ctx, "organise.tab."+tab.name), Href: path(tab.name), Current: tab.name == current})
		}
	}
	return links
}
