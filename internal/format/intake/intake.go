// Package intake reads the files that people already have. It recognises each
// kind by its content, and turns it into events.
//
// A file is read in two steps, because what it states and how its results are
// written decide the rulebook, and the rulebook then decides how to read them.
package intake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
)

// Options settle what a file leaves ambiguous. The zero value finds out.
type Options struct {
	Encoding  string // one of charset.Names
	DateOrder dates.Order
	Worksheet string     // which of a workbook's to read
	Fixtures  bool       // a sheet needs no column for results
	NoPairs   bool       // the sport is known to have none, so "Brighton & Hove" is one name
	Teams     bool       // the entries are teams: those of a TRF, or of a list that has a row for each player
	Columns   *ColumnMap // may be nil
	Limits    Limits

	preview bool // somebody checks what was guessed
}

// A File holds fixtures and results whose notation is not yet known. It is for
// one goroutine at a time.
type File struct {
	Settings []settings.Line // what the file itself states
	Kept     []string        // see [trf.Report]

	// Points are the rulebook's, for the caller to set. The totals that a file prints
	// may be counted by them, or as the file's kind has it.
	Points rulebook.Scale

	// GuessedTie is the format that a sheet's rubbers show, to lay beneath all other settings.
	// Tie is the rulebook's, for the caller to set. Without it, the guess serves.
	GuessedTie []settings.Line
	Tie        *rulebook.TieFormat

	source  source
	entries []*event.Event // particulars that came with it
	report                 // what was found on opening it
}

// A source is one kind of file.
type source interface {
	tally(n sport.Notation) (fitting, written int)
	events(n sport.Notation, r *report) []*event.Event
}

// A report gathers all that is wrong with a file.
type report struct {
	faults, warnings fault.List
	limits           Limits
	points           rulebook.Scale
	tie              *rulebook.TieFormat
	stopped          bool // at a limit, so that the events are not whole
	tookContact      bool
}

// close puts both lists in the order of the file.
func (r *report) close() (warnings fault.List, err error) {
	for _, list := range []fault.List{r.faults, r.warnings} {
		slices.SortStableFunc(list, func(a, b fault.Fault) int { return cmp.Compare(a.Place.Line, b.Place.Line) })
	}
	return r.warnings, r.faults.Err()
}

// Tally returns how many results the file has written in it, and how many of
// those n can read. With one mistyped result, most still fit. It counts
// no further than the reading would go.
func (f *File) Tally(n sport.Notation) (fitting, written int) { return f.source.tally(n) }

// ListsEntries reports whether the file has a list of its entries, beside their matches.
func (f *File) ListsEntries() bool { return f.entries != nil }

// Fits reports whether n can read every result. A file with none fits any.
func (f *File) Fits(n sport.Notation) bool {
	fitting, written := f.Tally(n)
	return fitting == written
}

// Events returns the file's events, in order of appearance; there is at least
// one. The error is a [fault.List] of all that is wrong. With it, the events
// hold what was understood: enough for a preview, and not for the rules.
func (f *File) Events(n sport.Notation) (events []*event.Event, warnings fault.List, err error) {
	r := f.report
	r.points, r.tie = f.Points, f.Tie
	if r.tie == nil && f.GuessedTie != nil {
		guessed, _ := settings.Resolve(nil, f.GuessedTie) // which is always a format
		r.tie = guessed.Book.Tie
	}
	r.faults, r.warnings = slices.Clone(f.faults), slices.Clone(f.warnings)
	events = f.source.events(n, &r)
	if r.stopped {
		warnings, err = r.close()
		return []*event.Event{{}}, warnings, err
	}
	if f.entries != nil {
		r.warnings = append(r.warnings, Describe(events, f.entries)...)
	}
	for _, e := range events {
		warnOfSpellings(e, &r)
	}
	warnings, err = r.close()
	return events, warnings, err
}

// isOneOf reports whether text, whatever its case and punctuation, is among
// words, which are folded and parted by spaces.
func isOneOf(text, words string) bool {
	return slices.Contains(strings.Fields(words), sheet.Fold(text))
}
