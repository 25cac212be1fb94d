package scoring

import (
	"errors"
	"fmt"
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// An ArchivedSheet is a scoresheet in a tournament's archive. Court links stay behind.
type ArchivedSheet struct {
	ID       string           `json:"id"`
	Court    string           `json:"court"`
	Event    int              `json:"event"`
	Match    int              `json:"match"`
	Entries  [2]int           `json:"entries"`
	Scoring  string           `json:"scoring"`
	Doubles  bool             `json:"doubles,omitzero"`
	Standing string           `json:"standing"`
	Stray    int              `json:"stray,omitzero"`
	Taps     []scoresheet.Tap `json:"taps,omitzero"`
}

func (a ArchivedSheet) row() store.Scoresheet {
	return store.Scoresheet{
		ID: a.ID, Court: a.Court, Event: a.Event, Match: a.Match, Entries: a.Entries,
		Scoring: a.Scoring, Doubles: a.Doubles, Standing: a.Standing, Stray: a.Stray,
	}
}

// Store adds the sheet and its taps to a tournament.
func (a ArchivedSheet) Store(tx *store.Tx, id desk.TournamentID) error {
	if err := tx.SetScoresheet(id, a.row()); err != nil {
		return err
	}
	return tx.AddTaps(id, a.ID, 0, a.Taps)
}

// ArchiveSheets returns all the scoresheets of a tournament.
func ArchiveSheets(tx *store.Tx, id desk.TournamentID) (sheets []ArchivedSheet, err error) {
	rows, err := tx.Scoresheets(id)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		sheet, err := ArchiveSheet(tx, id, row)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// ArchiveSheet returns a stored scoresheet with its taps.
func ArchiveSheet(tx *store.Tx, id desk.TournamentID, r store.Scoresheet) (ArchivedSheet, error) {
	taps, err := tx.Taps(id, r.ID, 0)
	return ArchivedSheet{r.ID, r.Court, r.Event, r.Match, r.Entries, r.Scoring, r.Doubles, r.Standing, r.Stray, taps}, err
}

// Check holds a sheet to all that a pad's is held to.
func (a ArchivedSheet) Check() error {
	standings := []string{
		string(BeingScored), string(Recorded), string(Left), string(Asking),
		string(HeldByOther), string(HasResult), string(Changed), string(OtherCourt), string(Declined),
	}
	validCounts := len(a.Taps) <= MaxTaps && a.Stray >= 0 && a.Stray <= len(a.Taps)
	if !isSheetID(a.ID) || !slices.Contains(standings, a.Standing) || !validCounts {
		return errors.New("it is not a scoresheet")
	}
	s, err := blankSheet(a.row())
	if err != nil {
		return err
	}
	for i, tap := range a.Taps {
		if s.Sheet, err = s.Apply(tap); err != nil {
			return fmt.Errorf("tap %d is not possible (%s)", i+1, err.Error())
		}
	}
	if a.Standing == string(Recorded) && !s.Confirmed() {
		return errors.New("its last taps are missing")
	}
	return nil
}

// CheckAgainst allows any match on a sheet that does not count: a pad may send any.
func (a ArchivedSheet) CheckAgainst(journal *tournament.Inspection) error {
	counts := a.Standing == string(BeingScored) || a.Standing == string(Recorded)
	switch {
	case !journal.HadCourt(a.Court):
		return fmt.Errorf("the hall has no court %q", a.Court)
	case counts && !journal.HadMatch(matchOf(a.row())):
		return fmt.Errorf("event %d has no match %d", a.Event, a.Match)
	}
	return nil
}
