package web

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
)

// An importPreview is what was understood of a file.
type importPreview struct {
	tournament.Import
	file               string
	problems, warnings fault.List
	sound              bool // it can be imported as it is
}

func (s *Server) importForm(v *visit) error { return v.show(importPage(v, nil)) }

// importFile previews a file and, on a second look at the same one, imports it.
func (s *Server) importFile(v *visit) error {
	_, isNew := v.file("file")
	file, ok, err := v.keptFile("file")
	if err == nil && !ok {
		err = fault.New("files_page.no_file").At(fault.Place{Field: "file"})
	}
	if err != nil {
		return v.refuse(err, s.importForm)
	}
	p := &importPreview{file: file.name}
	preview := func(v *visit) error { return v.show(importPage(v, p)) }
	p.Import, p.warnings, err = v.uploadOf(file).Read()
	switch {
	case err != nil:
	case v.form.Checked("take") && !isNew:
		var done desk.Done
		if done, err = s.do(v, p.Import); err == nil {
			return v.done(deskEventPath(done.Tournament, done.Event, "results"), phrase.New("import.done", "count", len(p.Events)))
		}
	default:
		_, err = v.tournament.Decide(p.Import)
	}
	if p.sound = err == nil; p.sound {
		return preview(v)
	}
	return v.refuse(err, func(v *visit) error {
		v.form.Faults, p.problems = ofTheForm(v.form.Faults, v.form.Values.Get("settings"))
		return preview(v)
	})
}

func (v *visit) uploadOf(file upload) desk.Upload {
	u := desk.Upload{Name: file.name, Data: file.data, Options: v.readingOptions(), Event: v.form.Text("name"), Settings: v.form.Values.Get("settings")}
	if book := strings.Fields(v.form.Text("rulebook")); len(book) > 0 {
		u.Settings += "\nrules = " + book[0]
	}
	return u
}

// ofTheForm parts the faults that a field can mend from those of the file.
func ofTheForm(faults fault.List, typedSettings string) (form, file fault.List) {
	for _, f := range faults {
		switch p := f.Place; {
		case p.File != "" || !slices.Contains([]string{"name", "rules"}, p.Field) || p.Field == "name" && p.Line > 0:
			file = append(file, f)
		case p.Field == "name":
			form = append(form, f)
		case p.Line > 0 && p.Line <= 1+strings.Count(typedSettings, "\n"):
			form = append(form, f.At(fault.Place{Field: "settings", Line: p.Line}))
		default:
			form = append(form, f.At(fault.Place{Field: "rulebook"}))
		}
	}
	return form, file
}
