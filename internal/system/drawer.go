package system

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// MaxMatches bounds the rows of one stage.
const MaxMatches = 100_000

// A Drawer is what a system makes its [Draw] with.
type Drawer struct {
	Draw
	Event *event.Event       // as it was before
	Book  *rulebook.Rulebook // may be nil for a first stage
	Urn   *lot.Urn
	Given []event.Position // for a new stage; see [Drawer.Obey]

	ByPlaces bool          // places stand in for the entries, however far the tables are
	Outline  []event.Match // an earlier draw by places, whose lines are to be kept
}

// Note tells the organiser something that the matches do not show.
func (d *Drawer) Note(p phrase.Phrase) { d.Notes = append(d.Notes, p) }

// Add adds a match. With nobody away, it is a free round.
func (d *Drawer) Add(round int, group string, home, away event.EntryID) {
	d.Matches = append(d.Matches, event.Match{Stage: d.Number, Round: round, Group: group, Sides: [2]event.EntryID{home, away}})
}

// CheckSize refuses further rounds that would make the stage too large.
func (d *Drawer) CheckSize(rounds, boards int) error {
	if rounds > (MaxMatches-len(d.Matches))/boards {
		return fault.New("draw.too_many_matches", "most", MaxMatches)
	}
	return nil
}

// AllPlayAll adds a list and its round robin, which begins after a round.
func (d *Drawer) AllPlayAll(list List, calendar Calendar, after int) error {
	table, err := calendar.Table(len(list.Entries))
	if err != nil {
		return err
	}
	if err := d.CheckSize(table.Rounds(), table.Boards()); err != nil {
		return err
	}
	if !slices.Contains(fault.Codes(d.Warnings.Err()), "draw.league_odd") {
		d.Warnings = append(d.Warnings, calendar.Warnings(len(list.Entries))...)
	}
	d.Plan = d.Plan.With(Cycles, calendar.Cycles)
	d.Lists = append(d.Lists, list)
	byNumber := append([]event.EntryID{event.Nobody}, list.Entries...)
	for p := range table.All() {
		d.Add(after+p.Round, list.Name, byNumber[p.Home], byNumber[p.Away])
	}
	return nil
}

// Unfinished is the fault of matches that are yet to be played, or nil. It
// points at the first, and leaves out those that wait for others.
func Unfinished(matches []event.Match) error {
	open := slices.DeleteFunc(slices.Clone(matches), func(m event.Match) bool { return !m.IsOpen() })
	if len(open) == 0 {
		return nil
	}
	if ready := slices.DeleteFunc(slices.Clone(open), lacksSide); len(ready) > 0 {
		open = ready
	}
	return fault.New("draw.unfinished", "stage", open[0].Stage, "count", len(open)).At(open[0].Place)
}

// IsUnfinished reports whether err holds the fault of [Unfinished].
func IsUnfinished(err error) bool { return slices.Contains(fault.Codes(err), "draw.unfinished") }

func lacksSide(m event.Match) bool { return slices.Contains(m.Sides[:], event.Nobody) }
