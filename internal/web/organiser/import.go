package organiser

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
)

// An importPreview is what was understood of a file.
type importPreview struct {
	tournament.Import
	file               string
	columns            []intake.ColumnUse
	problems, warnings fault.List
	sound              bool // it can be imported as it is
}

func (s *pages) importForm(req *site.Request) error { return req.Show(importPage(req, nil)) }

// importFile previews a file and, on a second look at the same one, imports it.
func (s *pages) importFile(req *site.Request) error {
	_, isNew := req.File("file")
	file, ok, err := keptFile(req, "file")
	if err == nil && !ok {
		err = fault.New("files_page.no_file").At(fault.Place{Field: "file"})
	}
	if err != nil {
		return req.Refuse(err, s.importForm)
	}
	upload, err := uploadOf(req, file)
	if err != nil {
		return req.Refuse(err, s.importForm)
	}
	p := &importPreview{file: file.Name}
	preview := func(req *site.Request) error { return req.Show(importPage(req, p)) }
	p.Import, p.warnings, err = upload.Read()
	p.columns = upload.Options.Columns.Columns
	switch {
	case err != nil:
	case req.Form.Checked("take") && !isNew:
		var done desk.Done
		done, err = s.Do(req, p.Import)
		if err == nil {
			return req.Done(site.DeskEventPath(done.Tournament, done.Event, "results"), phrase.New("import.done", "count", len(p.Events)))
		}
	default:
		_, err = req.Tournament.Decide(p.Import)
	}
	p.sound = err == nil
	if p.sound {
		return preview(req)
	}
	return req.Refuse(err, func(req *site.Request) error {
		req.Form.Faults, p.problems = ofTheForm(req.Form.Faults, req.Form.Values.Get("settings"))
		return preview(req)
	})
}

func uploadOf(req *site.Request, file site.Upload) (desk.Upload, error) {
	options, err := readingOptions(req)
	u := desk.Upload{Name: file.Name, Data: file.Data, Options: options, Event: req.Form.Text("name"), Settings: req.Form.Values.Get("settings")}
	if book := strings.Fields(req.Form.Text("rulebook")); len(book) > 0 {
		u.Settings += "\nrules = " + book[0]
	}
	return u, err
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
