package intake

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/trf"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
)

// A trfFile states its results in full, so it needs no notation to be read.
type trfFile struct {
	name, text string
	read       func(name, text string) (*trf.Report, error)
	rows       int
	unclaimed  *event.Event // the first caller takes it, which spares a large copy
	totals     []printedTotal
	scales     []rulebook.Scale
}

func openTRF(name, text string, opts Options) (*File, error) {
	players, games := trf.Size(text)
	if err := opts.Limits.checkEvent(players, games, fault.Place{File: name}); err != nil {
		return nil, err
	}
	reader := trf.Read
	if opts.Teams {
		reader = trf.ReadTeams
	}
	read, err := reader(name, text)
	if err != nil {
		return nil, err
	}
	totals := make([]printedTotal, len(read.Event.Entries))
	for i, entry := range read.Event.Entries {
		totals[i].points, totals[i].known = read.Printed[entry.ID]
		totals[i].place = entry.Place
	}
	scales := scalesOf(sport.Chess.Traits(), false)
	if read.Scale != scales[0] {
		scales = append(scales[:0], read.Scale)
	}
	r := report{warnings: read.Warnings}
	for _, entry := range read.Event.Entries {
		if contact := entry.People[0].Phone; contact != "" {
			r.noteContact(contact, entry.Place)
		}
	}
	source := &trfFile{name, text, reader, len(read.Event.Matches), read.Event, totals, scales}
	return &File{Settings: read.Settings, Kept: read.Kept, source: source, report: r}, nil
}

func (t *trfFile) tally(n sport.Notation) (fitting, written int) {
	written = max(t.rows, 1)
	if !n.Traits().FIDE {
		return 0, written
	}
	return written, written
}

func (t *trfFile) events(n sport.Notation, r *report) []*event.Event {
	if !n.Traits().FIDE {
		r.faults.Add(fault.Place{File: t.name}, "intake.chess_only")
	}
	e := t.unclaimed
	t.unclaimed = nil
	if e == nil {
		again, _ := t.read(t.name, t.text) // as it was read before
		e = again.Event
	}
	checkTotals(e, t.totals, t.scales, r)
	return []*event.Event{e}
}

// IsTRF reports whether the file is a Tournament Report File.
func (f *File) IsTRF() bool {
	_, is := f.source.(*trfFile)
	return is
}
