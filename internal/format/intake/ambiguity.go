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

// WorksheetsOf returns the names, in quotes, among which a fault asks to choose.
func WorksheetsOf(f fault.Fault) (names []string, asked bool) {
	names, _ = f.Phrase.Arg("names").([]string)
	return names, f.Phrase.Code == "intake.which_worksheet" || f.Phrase.Code == "intake.no_worksheet"
}
