package desk

import (
	"bytes"
	"context"
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/format/trf"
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

// Export returns an event as a file. It has phone numbers and birth dates only
// on request, which is the owner's to make.
func (d *Desk) Export(ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID, format Format, withPrivate bool) (*File, error) {
	var private Private
	v, err := d.Tournament(ctx, actor, id)
	if err == nil && withPrivate {
		private, err = d.Private(ctx, actor, id)
	}
	if err != nil {
		return nil, err
	}
	e, err := v.FindEvent(eventID)
	if err != nil || mediaTypes[format] == "" {
		return nil, fault.New("desk.not_found")
	}
	data, err := encode(private.Fielded(e), &e.Rules, format)
	return &File{fileName(v.Name+" "+e.Name) + "." + string(format), mediaTypes[format], data}, err
}

// Fielded is like [tournament.Event.Fielded], with the private details.
func (all Private) Fielded(e *tournament.Event) *event.Event {
	fielded := e.Fielded()
	for _, entry := range fielded.Entries {
		for i, p := range entry.People {
			entry.People[i] = all.Complete(p)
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
		if report, err = trf.NewReport(events, &rules.Book, stated); err == nil {
			err = trf.Write(&out, report)
		}
	}
	return out.Bytes(), err
}

// fileName joins a title's words with hyphens.
func fileName(title string) string {
	const longest = 60 // characters, of up to four bytes each
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	if name := []rune(strings.Join(words, "-")); len(name) > 0 {
		return string(name[:min(len(name), longest)])
	}
	return "drawhall"
}
