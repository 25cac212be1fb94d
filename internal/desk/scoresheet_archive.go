package desk

import (
	"errors"
	"fmt"
	"slices"

	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// An archivedSheet is a scoresheet in an [archive]. Court links stay behind.
type archivedSheet struct {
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

func (a archivedSheet) row() store.Scoresheet {
	return store.Scoresheet{
		ID: a.ID, Court: a.Court, Event: a.Event, Match: a.Match, Entries: a.Entries,
		Scoring: a.Scoring, Doubles: a.Doubles, Standing: a.Standing, Stray: a.Stray,
	}
}

func archiveSheets(tx *store.Tx, id TournamentID) (sheets []archivedSheet, err error) {
	rows, err := tx.Scoresheets(id)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		sheet, err := archiveSheet(tx, id, row)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

func archiveSheet(tx *store.Tx, id TournamentID, r store.Scoresheet) (archivedSheet, error) {
	taps, err := tx.Taps(id, r.ID, 0)
	return archivedSheet{r.ID, r.Court, r.Event, r.Match, r.Entries, r.Scoring, r.Doubles, r.Standing, r.Stray, taps}, err
}

// check holds a sheet to all that a pad's is held to.
func (a archivedSheet) check() error {
	standings := []string{
		string(BeingScored), string(Recorded), string(Left), string(Asking),
		string(HeldByOther), string(HasResult), string(Changed), string(OtherCourt), string(Declined),
	}
	if !isSheetID(a.ID) || !slices.Contains(standings, a.Standing) || len(a.Taps) > MaxTaps || a.Stray < 0 || a.Stray > len(a.Taps) {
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

// checkAgainst allows any match on a sheet that does not count: a pad may send any.
func (a archivedSheet) checkAgainst(journal *tournament.Inspection) error {
	counts := a.Standing == string(BeingScored) || a.Standing == string(Recorded)
	switch {
	case !journal.HadCourt(a.Court):
		return fmt.Errorf("the hall has no court %q", a.Court)
	case counts && !journal.HadMatch(matchOf(a.row())):
		return fmt.Errorf("event %d has no match %d", a.Event, a.Match)
	}
	return nil
}
