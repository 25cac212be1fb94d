// Package fault describes what is wrong with a user's input: a place and a
// phrase, put into words at the door.
package fault

import (
	"errors"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/phrase"
)

// A Place is where something was written. Any part may be unknown.
type Place struct {
	File  string // a file's name, or a flag such as "--adjust"
	Line  int    // from 1; a row in a workbook
	Field string // a column, a cell or a key
}

// String gives "results.csv:3", or "results.xlsx:3:D3" with a field.
func (p Place) String() string {
	parts := make([]string, 0, 3)
	if p.File != "" {
		parts = append(parts, p.File)
	}
	if p.Line > 0 {
		parts = append(parts, strconv.Itoa(p.Line))
	}
	if p.Field != "" {
		parts = append(parts, p.Field)
	}
	return strings.Join(parts, ":")
}

// A Fault is one thing that is wrong. Returned as an error it stops the work;
// returned beside a result it is a warning.
type Fault struct {
	Kind   Kind
	Place  Place
	Phrase phrase.Phrase
}

// New returns an [Invalid] fault with no place, from the arguments of [phrase.New].
func New(code string, args ...any) Fault {
	return Fault{Phrase: phrase.New(code, args...)}
}

// At returns f with its place set.
func (f Fault) At(place Place) Fault {
	f.Place = place
	return f
}

// Is lets [errors.Is] find a fault that a package has declared as a variable,
// wherever it has been placed since.
func (f Fault) Is(target error) bool {
	other, ok := target.(Fault)
	return ok && other.Phrase.Code == f.Phrase.Code
}

func (f Fault) Error() string {
	if f.Place == (Place{}) {
		return f.Phrase.String()
	}
	return f.Place.String() + ": " + f.Phrase.String()
}

// A List gathers faults, so that a user learns of them all in one run.
type List []Fault

// Add appends a new fault.
func (l *List) Add(place Place, code string, args ...any) {
	*l = append(*l, New(code, args...).At(place))
}

// Take appends the faults of err, if any, and gives place to those with none.
func (l *List) Take(place Place, err error) {
	for _, f := range Of(err) {
		if f.Place == (Place{}) {
			f.Place = place
		}
		*l = append(*l, f)
	}
}

// Err returns l as an error, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, f := range l {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

// Of returns the faults that err holds. An error from elsewhere becomes one
// fault that quotes it.
func Of(err error) List {
	if err == nil {
		return nil
	}
	if l, ok := errors.AsType[List](err); ok {
		return l
	}
	if f, ok := errors.AsType[Fault](err); ok {
		return List{f}
	}
	return List{Internal.New("common.unexpected", "cause", err.Error())}
}

// Codes returns the codes of the faults that err holds, in order.
func Codes(err error) []string {
	var codes []string
	for _, f := range Of(err) {
		codes = append(codes, f.Phrase.Code)
	}
	return codes
}
