package intake

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
)

// DefaultRules returns the setting for a file that has no rulebook named: chess,
// if its results are written as in chess. Any other is for the user to choose,
// unless nobody is to be ranked, when the first that fits will do.
func (f *File) DefaultRules(anyThatFits bool) (settings.Line, error) {
	chess := settings.Book("chess").Notation
	asChess, written := f.Tally(chess)
	if asChess == written {
		return settings.Line{Key: "rules", Value: "chess"}, nil
	}
	fitting := slices.DeleteFunc(settings.Names(), func(name string) bool { return !f.Fits(settings.Book(name).Notation) })
	if anyThatFits && len(fitting) > 0 {
		return settings.Line{Key: "rules", Value: fitting[0]}, nil
	}
	var faults fault.List
	if 2*asChess >= written { // more likely a slip than another sport
		_, _, err := f.Events(chess)
		faults.Take(fault.Place{}, err)
	}
	if len(fitting) > 0 {
		faults.Add(fault.Place{}, "settings.name_a_rulebook", "names", strings.Join(fitting, ", "))
	} else if len(faults) == 0 {
		faults.Add(fault.Place{}, "settings.no_rulebook_fits")
	}
	return settings.Line{}, faults
}
