package backup

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sort"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// An Audit is what replaying one stored tournament has shown.
type Audit struct {
	ID                    desk.TournamentID
	Name                  string
	Records, Sheets, Taps int
	Faults                fault.List
}

// Verify checks a data file or a database, and replays every journal and
// scoresheet in it. It changes nothing, and a server may be running. The error
// holds the faults of all the audits, or that of the database itself.
func Verify(ctx context.Context, source string) ([]Audit, error) {
	return verified(ctx, source, func(*store.Tx) error { return nil })
}

// verified is [Verify], which goes on to use the data if that is valid.
func verified(ctx context.Context, source string, use func(*store.Tx) error) (audits []Audit, _ error) {
	err := store.Examine(ctx, source, func(tx *store.Tx) error {
		if err := tx.Check(); err != nil {
			return err
		}
		changed := tx.CheckUnchanged()
		return tx.InPresentFormat(func(tx *store.Tx) (err error) {
			if audits, err = audit(tx); err != nil {
				return err
			}
			faults := fault.Of(changed)
			for _, a := range audits {
				for _, f := range a.Faults {
					faults.Add(fault.Place{}, "verify.in", "name", a.Name, "id", string(a.ID), "fault", f.Phrase)
				}
			}
			if len(faults) > 0 {
				return faults
			}
			return use(tx)
		})
	})
	return audits, err
}

func audit(tx *store.Tx) ([]Audit, error) {
	listings, err := tx.Listings()
	if err != nil {
		return nil, err
	}
	answered, err := answeredVersions(tx)
	if err != nil {
		return nil, err
	}
	var audits []Audit
	for _, listing := range listings {
		a := Audit{ID: listing.ID, Name: listing.Name}
		if err := errors.Join(a.checkJournal(tx, listing, answered[a.ID]), a.checkSheets(tx)); err != nil {
			return audits, err
		}
		audits = append(audits, a)
	}
	return audits, nil
}

// answeredVersions gives, by tournament, the latest version that a receipt tells of.
func answeredVersions(tx *store.Tx) (map[desk.TournamentID]int, error) {
	results, err := tx.ReceiptResults()
	versions := map[desk.TournamentID]int{}
	for _, result := range results {
		var done desk.Done
		if json.Unmarshal(result, &done) == nil { // else it is of another kind of write
			versions[done.Tournament] = max(versions[done.Tournament], done.Version)
		}
	}
	return versions, err
}

func (a *Audit) checkJournal(tx *store.Tx, listing store.Listing, answered int) error {
	records, err := tx.RecordsAfter(a.ID, 0, store.Unlimited)
	if err != nil {
		return err
	}
	a.Records = len(records)
	gap := sort.Search(len(records), func(i int) bool { return records[i].Seq > i+1 })
	if gap < len(records) || gap == 0 {
		a.Faults.Add(fault.Place{}, "verify.record_missing", "record", gap+1)
		return nil
	}
	searched, err := tx.LastSearched(a.ID)
	if err != nil {
		return err
	}
	if last := max(answered, searched); last > len(records) {
		a.Faults.Add(fault.Place{}, "verify.cut_short", "found", len(records), "written", last)
	}
	t, err := desk.Replay(new(tournament.Tournament), records)
	if err != nil {
		bad := sort.Search(len(records), func(i int) bool {
			_, err := desk.Replay(new(tournament.Tournament), records[:i+1])
			return err != nil
		})
		a.Faults.Add(fault.Place{}, "verify.record", "record", bad+1, "cause", errors.Unwrap(err).Error())
		return nil
	}
	if t.Name != listing.Name || t.Published != listing.Published {
		a.Faults.Add(fault.Place{}, "verify.listing")
	}
	private, err := desk.PrivateOf(tx, a.ID)
	isUnknown := func(p tournament.Private) bool { return t.Person(p.Person) == nil }
	if err != nil || slices.ContainsFunc(slices.Collect(maps.Values(private)), isUnknown) {
		a.Faults.Add(fault.Place{}, "verify.private") // with no cause, which might quote them
	}
	return nil
}

func (a *Audit) checkSheets(tx *store.Tx) error {
	rows, err := tx.Scoresheets(a.ID)
	if err != nil {
		return err
	}
	for _, row := range rows {
		sheet, err := scoring.ArchiveSheet(tx, a.ID, row)
		if err != nil {
			return err
		}
		err = sheet.Check()
		if len(sheet.Taps) != row.Taps {
			err = errors.New("a tap is missing")
		}
		if err != nil {
			a.Faults.Add(fault.Place{}, "verify.sheet",
				"event", row.Event, "match", row.Match, "court", row.Court, "cause", err.Error())
		}
		a.Sheets++
		a.Taps += len(sheet.Taps)
	}
	return nil
}
