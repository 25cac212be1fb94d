package ui

import (
	"context"
	"fmt"
	"hash/crc32"
	"net/url"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/sport"
)

// IdempotencyField is the hidden field that tells a form sent twice from two forms.
const IdempotencyField = "once"

// A Form is what a form's fields hold, and what is wrong with them. A handler
// reads the one that was posted; a page makes its own with [NewForm].
//
// A fault stands beside the field named by its Place.Field or, if it has a
// Place.Line too, by [Row]. Faults with no such field stand above the form.
type Form struct {
	Action string // the path that it is posted to, which tells it from others on the page
	Values url.Values
	Faults fault.List

	placed map[string]bool // the fields that have shown their faults
}

// NewForm returns the form of a page that posts to action. Its fields start
// with the given names and values, unless this very form was just posted: then
// it comes back with what was typed, and with its faults.
func NewForm(ctx context.Context, action string, namesAndValues ...string) *Form {
	path, _, _ := strings.Cut(action, "?")
	f := &Form{Action: action, Values: url.Values{}}
	if posted := FrameOf(ctx).Posted; posted != nil && posted.Action == path {
		posted.placed = map[string]bool{}
		f.Values, f.Faults, f.placed = posted.Values, posted.Faults, posted.placed
		return f
	}
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		f.Values.Add(namesAndValues[i], namesAndValues[i+1])
	}
	return f
}

// Row names the field of one row of a form: Row("result", 3) is "result.3".
func Row(field string, line int) string { return field + "." + strconv.Itoa(line) }

// Default gives a field its value, unless it has come back with what was typed.
func (f *Form) Default(name, value string) {
	if !f.Values.Has(IdempotencyField) {
		f.Values.Add(name, value)
	}
}

// Text returns what a field holds, without the space around it.
func (f *Form) Text(name string) string { return strings.TrimSpace(f.Values.Get(name)) }

// Checked reports whether a check box is ticked.
func (f *Form) Checked(name string) bool { return f.Text(name) != "" }

// Int reads a whole number, in Thai digits too. An empty field gives 0. Like
// the other readers it notes what it cannot read, for [Form.Err].
func (f *Form) Int(name string) int {
	text := sport.Digits(f.Text(name))
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil && text != "" {
		f.Faults.Add(fault.Place{Field: name}, "web.not_a_number", "text", f.Text(name))
		return 0
	}
	return int(n)
}

// Date reads a date. An empty field gives the unknown date.
func (f *Form) Date(name string) event.Date {
	date, _, ok := dates.Parse(f.Text(name), dates.DayFirst)
	if !ok && f.Text(name) != "" {
		f.Faults.Add(fault.Place{Field: name}, "common.not_a_date", "text", f.Text(name))
	}
	return date
}

// Clock reads a time of day. An empty field gives the unknown time.
func (f *Form) Clock(name string) event.Clock {
	clock, ok := dates.ParseClock(f.Text(name))
	if !ok && f.Text(name) != "" {
		f.Faults.Add(fault.Place{Field: name}, "common.not_a_time", "text", f.Text(name))
	}
	return clock
}

// Err returns the faults that reading the fields has found, if any.
func (f *Form) Err() error { return f.Faults.Err() }

// WasShown reports whether a page has taken this posted form back.
func (f *Form) WasShown() bool { return f.placed != nil }

// ID returns the id of a field's element, which is unique on the page.
func (f *Form) ID(name string) string {
	return fmt.Sprintf("f%x-%s", crc32.ChecksumIEEE([]byte(f.Action)), name)
}

// faultsAt returns the faults that belong beside a field.
func (f *Form) faultsAt(name string) fault.List {
	var own fault.List
	for _, each := range f.Faults {
		if fieldOf(each) == name || each.Place.Field == name {
			own = append(own, each)
		}
	}
	return own
}

// unplaced returns the faults that no field has shown.
func (f *Form) unplaced() fault.List {
	var rest fault.List
	for _, each := range f.Faults {
		if !f.placed[fieldOf(each)] && !f.placed[each.Place.Field] {
			rest = append(rest, each)
		}
	}
	return rest
}

func fieldOf(f fault.Fault) string {
	if f.Place.Line > 0 {
		return Row(f.Place.Field, f.Place.Line)
	}
	return f.Place.Field
}
