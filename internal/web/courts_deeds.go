package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// runCourts does what a button of the courts screen asks. All post to the
// screen's own address, so that it stays live after a refusal too.
func (s *Server) runCourts(v *visit) error {
	id := postedMatch(v.form)
	command := v.deed(id)
	if command == nil {
		return v.refuse(fault.New("web.unreadable"), s.refusedOnCourts)
	}
	if _, err := s.do(v, command); err != nil {
		return v.refuse(moved(err, withoutLine), s.refusedOnCourts)
	}
	// A phone comes back to the court that it was at.
	if court := cmp.Or(v.form.Text("court"), v.tournament.Hall.Turn(id).Court); court != "" {
		return v.redirect(v.path("courts") + "#" + courtAnchor(&v.tournament.Hall, court))
	}
	return v.redirect(v.path("courts"))
}

func postedMatch(f *ui.Form) tournament.MatchID {
	return tournament.MatchID{Event: tournament.EventID(f.Int("event")), Match: f.Int("match")}
}

// deed returns the command that a form asks for, or nil.
func (v *visit) deed(id tournament.MatchID) tournament.Command {
	court, seen := v.form.Text("court"), v.form.Int("seen")
	switch deed := v.form.Text("deed"); deed {
	case "call":
		return tournament.Call{MatchID: id, Court: court, Seen: seen}
	case "call-ready":
		return tournament.CallReady{}
	case "start":
		return tournament.Start{MatchID: id, Court: court, Seen: seen}
	case "take-back":
		return tournament.TakeBackCall{MatchID: id, Seen: seen}
	case "hold", "release":
		return tournament.Hold{MatchID: id, Held: deed == "hold", Seen: seen}
	case "first", "put-back":
		return tournament.PutFirst{MatchID: id, Court: v.form.Text("keep_for"), Undo: deed == "put-back", Seen: seen}
	case "close", "open":
		return tournament.CloseCourt{Court: court, Closed: deed == "close"}
	case "automatic", "by-hand":
		settings := v.tournament.Hall.HallSettings
		settings.Automatic = deed == "automatic"
		return tournament.SetHall{HallSettings: settings}
	case "result":
		if v.form.Text("result") == "" {
			v.form.Faults.Add(fault.Place{Field: "result"}, "calling.needs_result")
		}
		typed := tournament.NewResult{Match: id.Match, Text: v.form.Text("result"), Seen: seen}
		return tournament.SetResults{Event: id.Event, Results: []tournament.NewResult{typed}}
	}
	return nil
}

// refusedOnCourts shows the screen under what was refused. Only a question
// stops it, since that would not outlast a refresh.
func (s *Server) refusedOnCourts(v *visit) error {
	refused := v.form.Faults
	v.form.Faults = nil // the button that was pressed may be gone
	show := func(v *visit) error { return s.showCourts(v, refused) }
	if v.frame.Question != nil {
		return show(v)
	}
	v.r = v.r.Clone(v.r.Context())
	v.r.Method = http.MethodGet
	return s.liveByRally(show)(v)
}

// form returns one of the screen's many forms, about a match if there is one.
// Its other hidden fields are given by name and value.
func (f *floor) form(m *floorMatch, namesAndValues ...string) *ui.Form {
	form := &ui.Form{Action: deskPath(f.ID, "courts"), Values: url.Values{}}
	if m != nil {
		namesAndValues = append(namesAndValues, "event", strconv.Itoa(int(m.id.Event)), "match", strconv.Itoa(m.id.Match),
			"seen", strconv.Itoa(m.event.Revision(m.Number).Result))
	}
	for i := 0; i < len(namesAndValues); i += 2 {
		form.Values.Set(namesAndValues[i], namesAndValues[i+1])
	}
	return form
}
