package web

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A listPreview is what a pasted or uploaded list would do.
type listPreview struct {
	*desk.Enrolment
	columns           []intake.Unheaded
	entries, problems int
}

// token is sent by the button that takes a list. If the list or the event has
// changed since, so that it differs, the list is previewed again.
func (p *listPreview) token() string { return fmt.Sprint(p.entries, "/", p.problems) }

func (s *Server) entryList(v *visit) error { return v.show(entryListPage(v, nil)) }

// enrol previews a list of entries and, once that has been seen, enters them.
func (s *Server) enrol(v *visit) error {
	p, err := previewList(v)
	if err != nil {
		return v.refuse(err, s.entryList)
	}
	page := func(v *visit) error { return v.show(entryListPage(v, p)) }
	switch take := v.form.Text("take"); {
	case take != "" && p.token() == "0/0": // sent twice
		return v.redirect(v.eventPath("entries"))
	case take != p.token():
		return page(v)
	}
	if _, err := s.do(v, p.Commands...); err != nil {
		return v.refuse(moved(err, withoutLine), page)
	}
	confirmation := phrase.New("entry.added", "count", p.entries)
	if slices.ContainsFunc(p.Parts, func(part desk.Part) bool { return part.Into != v.event.ID && part.Into != desk.LeaveOut }) {
		return v.done(v.path(), confirmation)
	}
	return v.done(v.eventPath("entries"), confirmation)
}

func previewList(v *visit) (*listPreview, error) {
	f := v.form
	source, err := listSource(v)
	if err != nil {
		return nil, err
	}
	var meanings []sheet.Column
	for _, meaning := range f.Values["column"] {
		meanings = append(meanings, sheet.Column(meaning))
	}
	var into []tournament.EventID
	for _, text := range f.Values["into"] {
		id, _ := strconv.Atoi(text) // 0 is no event's, and is refused as such
		into = append(into, tournament.EventID(id))
	}
	found := desk.FindEntries(v.event, source.name, source.data, v.readingOptions(), meanings)
	p := &listPreview{columns: found.Columns}
	if p.Enrolment, err = v.tournament.Enrol(v.event, found, into, f.Text("group")); err != nil {
		return nil, err
	}
	p.entries, p.problems = p.Count()
	return p, nil
}

// listSource returns the file, or what was pasted.
func listSource(v *visit) (upload, error) {
	f := v.form
	if _, isNew := v.file("file"); isNew && f.Text("list") != "" {
		return upload{}, fault.New("list.both").At(fault.Place{Field: "file"})
	} else if isNew {
		f.Values.Del("column")
		f.Values.Del("into")
	}
	file, ok, err := v.keptFile("file")
	switch {
	case ok || err != nil:
		return file, err
	case f.Text("list") == "":
		return file, fault.New("list.nothing").At(fault.Place{Field: "list"})
	}
	f.Values.Del("encoding")
	return upload{data: []byte(f.Values.Get("list"))}, nil
}

// oneOf returns a form for one of several selects that share a name, and that
// shows a value which the page has worked out.
func oneOf(f *ui.Form, at int, name, value string) *ui.Form {
	return &ui.Form{Action: fmt.Sprint(f.Action, "#", at), Values: map[string][]string{name: {value}}}
}

func meaningOptions(ctx context.Context) []ui.Option {
	return choicesOf(ctx, "list.leave_out", "entry.field.of_",
		"name", "partner", "club", "seed", "rating", "phone", "event", "category", "federation", "id", "title", "fide_id", "sex", "born")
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
