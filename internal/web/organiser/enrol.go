package organiser

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A listPreview is what a pasted or uploaded list would do.
type listPreview struct {
	*desk.Enrolment
	columns           []intake.ColumnUse
	entries, problems int
}

// token is sent by the button that takes a list. If the list or the event has
// changed since, so that it differs, the list is previewed again.
func (p *listPreview) token() string { return fmt.Sprint(p.entries, "/", p.problems) }

func (s *pages) entryList(req *site.Request) error { return req.Show(entryListPage(req, nil)) }

// enrol previews a list of entries and, once that has been seen, enters them.
func (s *pages) enrol(req *site.Request) error {
	p, err := previewList(req)
	if err != nil {
		return req.Refuse(err, s.entryList)
	}
	page := func(req *site.Request) error { return req.Show(entryListPage(req, p)) }
	switch take := req.Form.Text("take"); {
	case take != "" && p.token() == "0/0": // sent twice
		return req.Redirect(req.EventPath("entries"))
	case take != p.token():
		return page(req)
	}
	if _, err := s.Do(req, p.Commands...); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), page)
	}
	confirmation := phrase.New("entry.added", "count", p.entries)
	if slices.ContainsFunc(p.Parts, func(part desk.Part) bool { return part.Into != req.Event.ID && part.Into != desk.LeaveOut }) {
		return req.Done(req.Path(), confirmation)
	}
	return req.Done(req.EventPath("entries"), confirmation)
}

func previewList(req *site.Request) (*listPreview, error) {
	f := req.Form
	source, err := listSource(req)
	if err != nil {
		return nil, err
	}
	options, err := readingOptions(req)
	if err != nil {
		return nil, err
	}
	var into []tournament.EventID
	for _, text := range f.Values["into"] {
		id, _ := strconv.Atoi(text) // 0 is no event's, and is refused as such
		into = append(into, tournament.EventID(id))
	}
	found := desk.FindEntries(req.Event, source.Name, source.Data, options)
	p := &listPreview{columns: options.Columns.Columns}
	if p.Enrolment, err = req.Tournament.Enrol(req.Event, found, into, f.Text("group")); err != nil {
		return nil, err
	}
	if hasDefaultName(req.Event) {
		p.TakeOver(req.Event)
	}
	p.entries, p.problems = p.Count()
	return p, nil
}

// hasDefaultName reports whether an event is called what a new tournament's is, if nobody names it.
func hasDefaultName(e *tournament.Event) bool {
	return slices.ContainsFunc(locale.All, func(l *locale.Language) bool { return l.Say("organise.first_event") == e.Name })
}

// listSource returns the file, or what was pasted.
func listSource(req *site.Request) (site.Upload, error) {
	f := req.Form
	if _, isNew := req.File("file"); isNew && f.Text("list") != "" {
		return site.Upload{}, fault.New("list.both").At(fault.Place{Field: "file"})
	} else if isNew {
		f.Values.Del("into")
	}
	file, ok, err := keptFile(req, "file")
	switch {
	case ok || err != nil:
		return file, err
	case f.Text("list") == "":
		return file, fault.New("list.nothing").At(fault.Place{Field: "list"})
	}
	f.Values.Del("encoding")
	return site.Upload{Data: []byte(f.Values.Get("list"))}, nil
}

// oneOf returns a form for one of several selects that share a name, and that
// shows a value which the page has worked out.
func oneOf(f *ui.Form, at int, name, value string) *ui.Form {
	return &ui.Form{Action: fmt.Sprint(f.Action, "#", at), Values: map[string][]string{name: {value}}}
}

func destinations(ctx context.Context, t *desk.View, part desk.Part) (options []ui.Option) {
	add := func(id tournament.EventID, label string) {
		options = append(options, ui.Option{Value: strconv.Itoa(int(id)), Label: label})
	}
	for _, e := range t.Events {
		add(e.ID, e.Name)
	}
	if part.Name != "" && !slices.ContainsFunc(t.Events, func(e *tournament.Event) bool { return strings.EqualFold(e.Name, part.Name) }) {
		add(desk.NewEvent, ui.Say(ctx, "list.new_event", "name", part.Name))
	}
	add(desk.LeaveOut, ui.Say(ctx, "list.leave_out"))
	return options
}

// elsewhere names the other events in which a row's people play.
func elsewhere(ctx context.Context, row desk.Row) (notes []string) {
	for _, a := range row.Elsewhere {
		notes = append(notes, ui.Say(ctx, "list.elsewhere", "event", a.Event.Name, "name", a.Entry.Name))
	}
	return notes
}
