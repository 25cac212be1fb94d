package api

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/tournament"
)

func fileRoutes() []route {
	const in = "/tournaments/{tournament}"
	return []route{
		{"POST " + eventPath + "/entries/preview", "previewEntries", owner, "Read the entries of a list, a table or any other file. " +
			"Nothing is changed: post the entries of the answer to their event.", answers(previewEntries).withFile().keyless()},
		{"POST " + in + "/imports/preview", "previewImport", owner, "Show what importing a file would add. Nothing is changed.",
			answers(previewImport).withFile().keyless()},
		{"POST " + in + "/imports", "importEvents", owner, "Add the events of a sheet, a workbook, a crosstable, a TRF or a PGN",
			answers(importEvents).withFile()},
		{"GET " + eventPath + "/export", "exportEvent", readers,
			"Download an event as a file", sends(exportEvent)},
		{"GET " + in + "/archive", "getArchive", owner, "Download a whole tournament, with its history and private details", sends(getArchive)},
		{"POST /archives", "importArchive", organisers, "Add the tournament of an archive, as a new one of yours", answers(restoreArchive).withStream()},
	}
}

// Upload is a file as the body, and what it may leave ambiguous.
type Upload struct {
	Name      string   `query:"name" default:"upload" doc:"The file's name. Its kind is told by its content."`
	Encoding  string   `query:"encoding" doc:"Such as windows-874; by default it is found out."`
	Dates     string   `query:"dates" enum:"dmy,mdy"`
	Worksheet string   `query:"worksheet"`
	Column    []string `query:"column,explode" doc:"What a column holds, as KEY=MEANING. The key is its header or its number; the meaning none leaves it out."`
	RawBody   []byte
}

func (u *Upload) options() (intake.Options, error) {
	columns, err := intake.NewColumnMap(u.Column)
	return intake.Options{Encoding: u.Encoding, DateOrder: dates.Order(u.Dates), Worksheet: u.Worksheet, Columns: columns}, err
}

// Findings end every preview of a file.
type Findings struct {
	Columns  []fileColumn `json:"columns" doc:"What each column of a table was taken for."`
	Warnings []remark     `json:"warnings"`
	Errors   []remark     `json:"errors" doc:"What would be refused. The rest shows what was understood in spite of it."`
}

type fileColumn struct {
	Key     string `json:"key" doc:"Names it in the parameter column."`
	Header  string `json:"header"`
	Sample  string `json:"sample" doc:"Its first cell that is not empty."`
	Meaning string `json:"meaning" doc:"Such as name, partner_phone or result; empty if it is not used."`
}

func (c *call) findings(columns *intake.ColumnMap, warnings fault.List, err error) Findings {
	uses := each(columns.Columns, func(use intake.ColumnUse) fileColumn {
		return fileColumn{use.Key, use.Header, use.Sample, string(use.Meaning)}
	})
	return Findings{uses, c.remarks(warnings), c.remarks(slices.Concat(fault.Of(err), fault.Of(columns.Unfollowed())))}
}

type entriesPreview struct {
	Events []enteredEvent `json:"events" doc:"Several, if the file has a column for the event."`
	Findings
}

type enteredEvent struct {
	Name    string             `json:"name,omitzero" doc:"As the file has it."`
	Event   tournament.EventID `json:"event,omitzero" doc:"None if the tournament has no such event yet."`
	Entries []newEntry         `json:"entries" doc:"Those with no error."`
	Known   []string           `json:"known" doc:"The names of those that the event has already."`
}

func previewEntries(c *call, in *struct {
	InEvent
	Upload
}) (preview entriesPreview, _ error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil {
		return preview, err
	}
	options, err := in.options()
	if err != nil {
		return preview, err
	}
	list, err := c.view.Enrol(e, desk.FindEntries(e, in.Name, in.RawBody, options), nil, "")
	if err != nil {
		return preview, err
	}
	preview.Events = each(list.Parts, func(part desk.Part) enteredEvent {
		view := enteredEvent{part.Name, max(part.Into, 0), []newEntry{}, []string{}}
		list.Faults = append(list.Faults, part.Faults...)
		for _, row := range part.Rows {
			list.Faults.Take(row.Place, row.Faults.Err())
			list.Warnings.Take(row.Place, row.Warnings.Err())
			if row.Known {
				view.Known = append(view.Known, row.Name)
			} else if row.Valid() {
				view.Entries = append(view.Entries, newEntry{each(row.People, personFieldsOf), row.Number, entryFieldsOf(row.Entry), newSquadOf(row.Squad)})
			}
		}
		return view
	})
	preview.Findings = c.findings(options.Columns, list.Warnings, list.Faults.Err())
	return preview, nil
}

type importInput struct {
	Upload
	Rules string `query:"rules" doc:"Settings, a line each, laid over the file's own: rules = bwf-21."`
	Event string `query:"event" doc:"The name of the event, if the file has only one."`
}

func (in *importInput) upload() (desk.Upload, error) {
	options, err := in.options()
	return desk.Upload{Name: in.Name, Data: in.RawBody, Options: options, Settings: in.Rules, Event: in.Event}, err
}

type importPreview struct {
	Rules  string          `json:"rules"`
	Events []importedEvent `json:"events"`
	Findings
}

type importedEvent struct {
	Name    string   `json:"name"`
	Entries []string `json:"entries" doc:"Their names."`
	Stages  int      `json:"stages"`
	Matches int      `json:"matches"`
}

func previewImport(c *call, in *importInput) (importPreview, error) {
	upload, err := in.upload()
	if err != nil {
		return importPreview{}, err
	}
	command, warnings, err := upload.Read()
	if err == nil {
		_, err = c.view.Decide(command)
	}
	return importPreview{command.Rules.Settings, each(command.Events, func(e *event.Event) importedEvent {
		return importedEvent{e.Name, each(e.Entries, func(entry event.Entry) string { return entry.Name }), len(e.Stages), len(e.Matches)}
	}), c.findings(upload.Options.Columns, warnings, err)}, nil
}

func importEvents(c *call, in *importInput) (done, error) {
	upload, err := in.upload()
	if err != nil {
		return done{}, err
	}
	command, _, err := upload.Read()
	if err == nil {
		err = upload.Options.Columns.Unfollowed()
	}
	if err != nil {
		return done{}, err
	}
	return c.do(command)
}

func exportEvent(c *call, in *struct {
	InEvent
	Format  string `query:"format" enum:"xlsx,csv,json,trf,entries" default:"xlsx" doc:"csv and json are the sheet, entries is an entries file in CSV, and xlsx holds both and the rules."`
	Private bool   `query:"private" doc:"With phone numbers, birth dates and the own columns of an imported sheet, which only the owner may ask for."`
}) (*desk.File, error) {
	format := cmp.Or(map[string]desk.Format{"entries": desk.EntriesCSV}[in.Format], desk.Format(in.Format))
	if !in.Private {
		return c.view.Export(in.Event, format)
	}
	return c.desk.Export(c.ctx, c.actor, c.tournament(), in.Event, format, in.Private)
}

func getArchive(c *call, _ *struct{}) (*desk.File, error) {
	return backup.Archive(c.ctx, c.desk, c.actor, c.tournament())
}

func restoreArchive(c *call, _ *struct{}) (done, error) {
	return doneOf(backup.ImportArchive(c.ctx, c.desk, c.actor, lan.LongBody(c.w, c.r.Body)))
}
