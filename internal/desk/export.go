package desk

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/format/trf"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A Format is a kind of file that an event is exported as. Its value ends the file's name.
type Format string

// The formats. A workbook holds all that the command line needs for the same
// table: the sheet, the entries and the settings.
const (
	XLSX       Format = "xlsx"
	CSV        Format = "csv"
	JSON       Format = "json"
	TRF        Format = "trf"
	EntriesCSV Format = "entries.csv"
)

var mediaTypes = map[Format]string{
	XLSX:       "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
	CSV:        "text/csv; charset=utf-8",
	JSON:       "application/json",
	TRF:        "text/plain; charset=utf-8",
	EntriesCSV: "text/csv; charset=utf-8",
}

// A File is something to download.
type File struct {
	Name      string // safe on any file system; it may be in any script
	MediaType string
	Data      []byte
}

// Export returns an event as a file for the public.
func (v *View) Export(id tournament.EventID, format Format) (*File, error) {
	e, err := v.FindEvent(id)
	if err != nil {
		return nil, err
	}
	return v.export(e, e.Fielded(), format)
}

// Export returns an event as a file for its owner. Only on request does it have
// more than the public's: phone numbers, birth dates and the owner's own columns.
func (d *Desk) Export(ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID, format Format, withPrivate bool) (*File, error) {
	v, err := d.TournamentAs(ctx, actor, id, Owner)
	if err != nil {
		return nil, err
	}
	if !withPrivate {
		return v.Export(eventID, format)
	}
	e, err := v.FindEvent(eventID)
	if err != nil {
		return nil, err
	}
	private, err := d.Private(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	own, err := d.ownColumns(ctx, id, eventID)
	if err != nil {
		return nil, err
	}
	fielded := private.Fielded(e)
	for _, matches := range [][]event.Match{fielded.Matches, fielded.Extras} {
		for i, m := range matches {
			matches[i].Notes = slices.Concat(m.Notes, own[m.Number])
		}
	}
	return v.export(e, fielded, format)
}

func (d *Desk) ownColumns(ctx context.Context, id TournamentID, eventID tournament.EventID) (map[int][]event.Note, error) {
	records, err := Read(ctx, d, func(tx *store.Tx) ([]store.Record, error) {
		return tx.RecordsAfter(id, 0, store.Unlimited)
	})
	if err != nil {
		return nil, err
	}
	journal, err := decodeRecords(records)
	return tournament.OwnColumns(journal, eventID), err
}

func (v *View) export(e *tournament.Event, fielded *event.Event, format Format) (*File, error) {
	mediaType, known := mediaTypes[format]
	if !known {
		return nil, fault.NotFound.New("desk.not_found")
	}
	data, err := encode(fielded, &e.Rules, format)
	return &File{FileName(v.Name+" "+e.Name) + "." + string(format), mediaType, data}, err
}

// Fielded is like [tournament.Event.Fielded], with the private details.
func (all Private) Fielded(e *tournament.Event) *event.Event {
	fielded := e.Fielded()
	for _, entry := range fielded.Entries {
		for i, p := range entry.People {
			entry.People[i] = all.Complete(p)
		}
		for i, member := range entry.Squad {
			entry.Squad[i].Person = all.Complete(member.Person)
		}
	}
	return fielded
}

func encode(e *event.Event, rules *tournament.Rules, format Format) ([]byte, error) {
	stated, err := settings.Parse("", rules.Settings)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	switch events, n := []*event.Event{e}, rules.Book.Notation; format {
	case XLSX:
		err = sheet.WriteXLSX(&out, events, n, settings.WithClaims(stated, e))
	case CSV:
		err = records.WriteCSV(&out, sheet.Table(events, n))
	case JSON:
		err = records.WriteJSON(&out, sheet.Table(events, n))
	case EntriesCSV:
		err = records.WriteCSV(&out, sheet.Entries(events))
	case TRF:
		var report *trf.Report
		report, err = trf.NewReport(events, &rules.Book, stated)
		if err == nil {
			err = trf.Write(&out, report)
		}
	}
	return out.Bytes(), err
}

// FileName joins a title's words with hyphens.
func FileName(title string) string {
	const longest = 60 // characters, of up to four bytes each
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	if name := []rune(strings.Join(words, "-")); len(name) > 0 {
		return string(name[:min(len(name), longest)])
	}
	return "drawhall"
}
