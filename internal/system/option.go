package system

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// An Option is something that an organiser may say of a draw. Its name is that of
// its flag, its form control and, with underscores, its field in the API and the journal.
type Option struct {
	Name     string
	Flag     string // of a Count: the flag of Places by which the terminal gives it, if it has none of its own
	Kind     Kind
	Choices  []string // of a Choice
	Unlisted []string // those of them that a form leaves out, since another option does the same
	Default  string   // the choice that holds if none is made, if there is one
	Max      int      // of a Count, if it has a limit of its own

	Excludes []string // the options that would make it pointless

	LaterOnly  bool // it is about the stage before
	Continuing bool // it may also be given while the stage is under way
	Rare       bool // a form keeps it out of sight at first
	Orders     bool // it is a way of ordering the field, of which a form offers one
	Doors      Doors
}

// A Kind says what an option's value is.
type Kind int

// The kinds, and the types of their values.
const (
	Switch Kind = iota // bool
	Count              // int
	Choice             // string
	Group              // string: a group of the stage before
	Grade              // string: a grade in Go, such as "2d"
	Places             // [2]int: the first and the last place, or only the first
)

// Doors says where an option is offered.
type Doors int

// The choices of Doors.
const (
	Everywhere   Doors = iota
	TerminalOnly       // the desk decides it by itself
	DeskOnly           // the terminal has it as a setting of the rules
)

// FlagName is the option's name in the terminal.
func (o Option) FlagName() string { return cmp.Or(o.Flag, o.Name) }

// AllPlaces is the last of the places, if all are meant.
const AllPlaces = 65_535

// Field is the option's name in JSON.
func (o Option) Field() string { return strings.ReplaceAll(o.Name, "-", "_") }

// The options that several systems share.
var (
	Advance = Option{Name: "advance", Kind: Count, LaterOnly: true}
	Best    = Option{Name: "best", Kind: Count, LaterOnly: true}
	// AfterRound draws a projection, on the table after that round.
	AfterRound = Option{Name: "after-round", Kind: Count, LaterOnly: true, Doors: TerminalOnly}
	// Ahead also makes the matches whose sides are not yet known.
	Ahead   = Option{Name: "ahead", Continuing: true, Doors: TerminalOnly}
	InOrder = Option{Name: "in-order", Orders: true}
	Games   = Option{Name: "games", Kind: Count, Excludes: []string{"cycles"}}

	Cycles     = Option{Name: "cycles", Kind: Count}
	Variant    = Option{Name: "variant", Kind: Choice, Choices: []string{FIDE, League}, Default: FIDE, Rare: true}
	NoExchange = Option{Name: "no-exchange", Rare: true}
)

// UsualAdvance is how many go on from each group at most events.
const UsualAdvance = 2

// Check refuses a value that the option cannot have.
func (o Option) Check(value any) error {
	fits := false
	switch value := value.(type) {
	case bool:
		fits = o.Kind == Switch
	case int:
		if value < 0 {
			return fault.New("draw.negative")
		}
		fits = o.Kind == Count
	case [2]int:
		if min(value[0], value[1]) < 0 {
			return fault.New("draw.negative")
		}
		fits = o.Kind == Places
	case string:
		_, isGrade := event.ParseGrade(value)
		if o.Kind == Grade && !isGrade {
			return fault.New("mcmahon.bad_grade", "text", value)
		}
		fits = o.Kind == Group || o.Kind == Grade || slices.Contains(o.Choices, value)
	}
	if !fits {
		return fault.New("draw.unknown", "text", fmt.Sprint(value))
	}
	return nil
}
