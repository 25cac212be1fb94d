// Package settings reads rulebooks and an event's settings, which are one and
// the same thing: lines of "key = value", laid over one another.
package settings

import "github.com/drawhall/drawhall/internal/fault"

// A Line is one setting, from a rulebook, a file beside the sheet, a worksheet,
// a record of a TRF, or a flag.
type Line struct {
	Key, Value string
	Place      fault.Place
}
