package web

import (
	"errors"
	"net/url"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// as lets a handler work on the {tournament} and the {event} of its path, if it
// has them, for an actor who has at least the given role.
func (s *Server) as(role desk.Role, handle handler) handler {
	return func(v *visit) (err error) {
		id := desk.TournamentID(v.r.PathValue("tournament"))
		if id == "" {
			return handle(v)
		}
		if v.tournament, err = s.desk.TournamentAs(v.ctx, v.actor, id, role); err != nil {
			return err
		}
		if v.r.PathValue("event") != "" {
			number, err := v.number("event")
			if err != nil {
				return err
			}
			if v.event, err = v.tournament.FindEvent(tournament.EventID(number)); err != nil {
				return err
			}
		}
		return handle(v)
	}
}

// do carries out commands in the visit's tournament, unless a field of the
// form could not be read.
func (s *Server) do(v *visit, commands ...tournament.Command) (desk.Done, error) {
	if err := v.form.Err(); err != nil {
		return desk.Done{}, err
	}
	return s.desk.Do(v.ctx, v.actor, v.tournament.ID, commands...)
}

// deskPath is the address of a tournament on the desk, or of a page below it.
func deskPath(id desk.TournamentID, below ...string) string {
	return (&url.URL{Path: "/desk"}).JoinPath(url.PathEscape(string(id))).JoinPath(below...).EscapedPath()
}

// deskEventPath is the address of a page of an event on the desk.
func deskEventPath(id desk.TournamentID, e tournament.EventID, below ...string) string {
	return deskPath(id, append([]string{"events", strconv.Itoa(int(e))}, below...)...)
}

// path is the address of a page of the visit's tournament.
func (v *visit) path(below ...string) string { return deskPath(v.tournament.ID, below...) }

// eventPath is the address of a page of the visit's event.
func (v *visit) eventPath(below ...string) string {
	return deskEventPath(v.tournament.ID, v.event.ID, below...)
}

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

// tournamentPage frames a tab of the visit's tournament: "" for its overview.
func (v *visit) tournamentPage(current string) ui.Page {
	overview := ui.Link{Text: ui.Say(v.ctx, "organise.tab.overview"), Href: v.path(), Current: current == ""}
	return ui.Page{
		Title:  v.tournament.Name,
		Crumbs: []ui.Link{{Text: ui.Say(v.ctx, "web.desk"), Href: "/desk"}},
		Meta:   tournamentMeta(v.tournament),
		Tabs:   append([]ui.Link{overview}, v.tabs(tournamentTabs, current, v.path)...),
	}
}

// eventPage frames a tab of the visit's event.
func (v *visit) eventPage(current string) ui.Page {
	return ui.Page{
		Title:  v.event.Name,
		Crumbs: []ui.Link{{Text: ui.Say(v.ctx, "web.desk"), Href: "/desk"}, {Text: v.tournament.Name, Href: v.path()}},
		Meta:   eventMeta(v.tournament, v.event),
		Tabs:   v.tabs(eventTabs, current, v.eventPath),
	}
}

func (v *visit) tabs(all []deskTab, current string, path func(...string) string) (links []ui.Link) {
	for _, tab := range all {
		if v.tournament.Role >= tab.need && (tab.name != "calendar" || current == tab.name || isLeague(v.event)) {
			links = append(links, ui.Link{Text: ui.Say(v.ctx, "organise.tab."+tab.name), Href: path(tab.name), Current: tab.name == current})
		}
	}
	return links
}

// moved returns a refusal with each fault at the place that a page has for it.
// A question, or any other error, stays as it is.
func moved(err error, to func(fault.Place) fault.Place) error {
	_, isQuestion := errors.AsType[*tournament.Question](err)
	if err == nil || isQuestion || fault.KindOf(err) == fault.Internal {
		return err
	}
	faults := slices.Clone(fault.Of(err))
	for i := range faults {
		faults[i].Place = to(faults[i].Place)
	}
	return faults
}

// withoutLine is for the faults of a command whose rows the page does not number.
func withoutLine(p fault.Place) fault.Place { return fault.Place{Field: p.Field} }

// orBlank writes a number of which 0 means none.
func orBlank(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
