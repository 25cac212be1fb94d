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
	if f.Tie != nil && f.GuessedTie == nil && !f.IsTRF() { // totals such as 3-1 fit every sport
		return settings.Line{}, fault.New("settings.name_a_rulebook", "names", strings.Join(settings.Names(), ", "))
	}
	chess := settings.Book(settings.Default).Notation
	asChess, written := f.Tally(chess)
	if asChess == written {
		return settings.Line{Key: "rules", Value: settings.Default}, nil
	}
	fitting := slices.DeleteFunc(settings.Names(), func(name string) bool { return !f.Fits(settings.Book(name).Notation) })
	if anyThatFits && len(fitting) > 0 {
		return settings.Line{Key: "rules", Value: fitting[0]}, nil
	}
	var faults fault.List
	likeSlips := 2*asChess >= written // rather than another sport
	nearest := []string{settings.Default}
	if !likeSlips {
		nearest = f.nearestRules()
	}
	if likeSlips || len(fitting) == 0 {
		_, _, err := f.Events(settings.Book(nearest[0]).Notation)
		faults.Take(fault.Place{}, err)
	}
	if len(fitting) > 0 {
		faults.Add(fault.Place{}, "settings.name_a_rulebook", "names", strings.Join(fitting, ", "))
	} else if !likeSlips {
		faults.Add(fault.Place{}, "settings.no_rulebook_fits", "taken", nearest[0], "names", strings.Join(nearest, ", "))
	}
	return settings.Line{}, faults
}

// nearestRules returns the rulebooks that can read the most results.
func (f *File) nearestRules() []string {
	fits, most := map[string]int{}, 0
	for _, name := range settings.Names() {
		fits[name], _ = f.Tally(settings.Book(name).Notation)
		most = max(most, fits[name])
	}
	return slices.DeleteFunc(settings.Names(), func(name string) bool { return fits[name] < most })
}
