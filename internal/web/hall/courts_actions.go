package hall

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// runCourts does what a button of the courts screen asks. All post to the
// screen's own address, so that it stays live after a refusal too.
func (s *pages) runCourts(req *site.Request) error {
	id := postedMatch(req.Form)
	command := postedAction(req, id)
	if command == nil {
		return req.Refuse(fault.New("web.unreadable"), s.refusedOnCourts)
	}
	if _, err := s.Do(req, command); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.refusedOnCourts)
	}
	// A phone comes back to the court that it was at.
	if court := cmp.Or(req.Form.Text("court"), req.Tournament.Hall.Call(id).Court); court != "" {
		return req.Redirect(req.Path("courts") + "#" + courtAnchor(&req.Tournament.Hall, court))
	}
	return req.Redirect(req.Path("courts"))
}

func postedMatch(f *ui.Form) tournament.MatchID {
	return tournament.MatchID{Event: tournament.EventID(f.Int("event")), Match: f.Int("match")}
}

// postedAction returns the command that a form asks for, or nil.
func postedAction(req *site.Request, id tournament.MatchID) tournament.Command {
	court, seen := req.Form.Text("court"), req.Form.Int("seen")
	switch deed := req.Form.Text("deed"); deed {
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
		return tournament.PutFirst{MatchID: id, Court: req.Form.Text("keep_for"), Undo: deed == "put-back", Seen: seen}
	case "close", "open":
		return tournament.CloseCourt{Court: court, Closed: deed == "close"}
	case "automatic", "by-hand":
		settings := req.Tournament.Hall.HallSettings
		settings.Automatic = deed == "automatic"
		return tournament.SetHall{HallSettings: settings}
	case "result":
		if req.Form.Text("result") == "" {
			req.Form.Faults.Add(fault.Place{Field: "result"}, "calling.needs_result")
		}
		typed := tournament.NewResult{Match: id.Match, Text: req.Form.Text("result"), Seen: seen}
		return tournament.SetResults{Event: id.Event, Results: []tournament.NewResult{typed}}
	}
	return nil
}

// refusedOnCourts shows the screen under what was refused. Only a question
// stops it, since that would not outlast a refresh.
func (s *pages) refusedOnCourts(req *site.Request) error {
	refused := req.Form.Faults
	req.Form.Faults = nil // the button that was pressed may be gone
	show := func(req *site.Request) error { return s.showCourts(req, refused) }
	if req.Frame.Question != nil {
		return show(req)
	}
	req.HTTP = req.HTTP.Clone(req.HTTP.Context())
	req.HTTP.Method = http.MethodGet
	return s.LiveByRally(show)(req)
}

// form returns one of the screen's many forms, about a match if there is one.
// Its other hidden fields are given by name and value.
func (f *courtsView) form(m *queuedMatch, namesAndValues ...string) *ui.Form {
	form := &ui.Form{Action: site.DeskPath(f.ID, "courts"), Values: url.Values{}}
	if m != nil {
		namesAndValues = append(namesAndValues, "event", strconv.Itoa(int(m.id.Event)), "match", strconv.Itoa(m.id.Match),
			"seen", strconv.Itoa(m.event.Revision(m.Number).Result))
	}
	for i := 0; i < len(namesAndValues); i += 2 {
		form.Values.Set(namesAndValues[i], namesAndValues[i+1])
	}
	return form
}
