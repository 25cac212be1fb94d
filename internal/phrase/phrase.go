// Package phrase lets the rules say something without choosing a language.
// Package locale puts a [Phrase] into words.
package phrase

import (
	"fmt"
	"strings"
)

// A Phrase names a message and holds the values that fill it in.
type Phrase struct {
	Code string // such as "sheet.meets_itself"
	Args []Arg
}

// An Arg is one named value of a phrase. A Phrase value is worded in turn, a
// []string or []Phrase becomes "A, B and C", and anything else is printed as
// by fmt. An int named "count" chooses between singular and plural.
type Arg struct {
	Name  string
	Value any
}

// Then is a value that is worded as "A, then B, then C".
type Then []Phrase

// New returns a phrase. Its arguments alternate between names and values, as
// in log/slog.
func New(code string, args ...any) Phrase {
	p := Phrase{Code: code}
	for i := 0; i+1 < len(args); i += 2 {
		p.Args = append(p.Args, Arg{fmt.Sprint(args[i]), args[i+1]})
	}
	return p
}

// Arg returns the value that has a name, or nil.
func (p Phrase) Arg(name string) any {
	for _, arg := range p.Args {
		if arg.Name == name {
			return arg.Value
		}
	}
	return nil
}

// IsZero reports whether p says nothing.
func (p Phrase) IsZero() bool { return p.Code == "" }

// String shows the code and the arguments, for logs and tests.
func (p Phrase) String() string {
	var b strings.Builder
	b.WriteString(p.Code)
	for _, arg := range p.Args {
		fmt.Fprintf(&b, " %s=%v", arg.Name, arg.Value)
	}
	return b.String()
}
