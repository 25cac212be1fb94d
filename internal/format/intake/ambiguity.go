package intake

import (
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
)

// NeedsOption reports whether one of the [Options] would settle a fault.
func NeedsOption(f fault.Fault) bool {
	_, aboutWorksheets := WorksheetsOf(f)
	return aboutWorksheets || slices.Contains([]string{"charset.undetected", "charset.broken", "intake.date_order"}, f.Phrase.Code)
}

// LacksMatches reports whether [Open] found no table of matches, as in a file of entries.
func LacksMatches(err error) bool {
	return slices.ContainsFunc(fault.Codes(err), func(code string) bool { return code == "intake.unknown_kind" || code == "intake.no_column" })
}

// WorksheetsOf returns the names, in quotes, among which a fault asks to choose.
func WorksheetsOf(f fault.Fault) (names []string, asked bool) {
	names, _ = f.Phrase.Arg("names").([]string)
	return names, slices.Contains([]string{"intake.which_worksheet", "intake.no_worksheet", worksheetsJoined}, f.Phrase.Code)
}
