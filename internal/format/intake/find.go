package intake

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/sport"
)

// Found is what [FindEntries] has understood.
type Found struct {
	Events           []*event.Event // with only their entries
	Faults, Warnings fault.List
}

// FindEntries is [ReadEntries] for a user who sees a preview. It takes the entries
// of any file, whatever its results, and guesses at a table with no header row.
func FindEntries(name string, data []byte, opts Options, n sport.Notation) Found {
	opts.Limits.everyFault, opts.preview, opts.NoPairs = true, true, !n.Traits().Pairs
	grids, skipped, err := entriesGrids(name, data, opts)
	if err != nil {
		return Found{Faults: fault.Of(err)}
	}
	if grids == nil {
		return foundInMatches(name, data, opts, sport.Notation{Sport: sport.Chess})
	}
	r := report{limits: opts.Limits, warnings: skipped}
	events := readEntries(grids, opts, &r)
	warnings, err := r.close()
	if slices.Contains(fault.Codes(err), "intake.sheet_not_entries") {
		return foundInMatches(name, data, opts, n)
	}
	return Found{events, fault.Of(err), warnings}
}

// foundInMatches passes over what is wrong with the matches, which are not taken.
func foundInMatches(name string, data []byte, opts Options, n sport.Notation) Found {
	events, warnings, err := entriesOfMatches(name, data, opts, n)
	if !slices.ContainsFunc(events, func(e *event.Event) bool { return len(e.Entries) > 0 }) {
		return Found{Faults: fault.Of(cmp.Or[error](err, fault.New("intake.no_entries")))}
	}
	warnings = slices.DeleteFunc(warnings, func(f fault.Fault) bool {
		return f.Phrase.Code != "intake.two_spellings" && f.Phrase.Code != contactTaken
	})
	return Found{Events: events, Warnings: warnings}
}
