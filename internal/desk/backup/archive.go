package backup

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// archiveFormat goes up when an earlier release could not read an archive whole.
const archiveFormat = 1

// An archive is a whole tournament in one file: its journal, and what stands
// beside it. Accounts stay behind; their names remain as authors.
type archive struct {
	Format  int                     `json:"drawhall_tournament"`
	Records []archivedRecord        `json:"records"`
	Private []tournament.Private    `json:"private,omitzero"`
	Sheets  []scoring.ArchivedSheet `json:"scoresheets,omitzero"`
	Sums    checksums               `json:"checksums"`
}

type archivedRecord struct {
	Time   time.Time       `json:"time"`
	Author string          `json:"author"`
	Court  string          `json:"court,omitzero"`
	Facts  json.RawMessage `json:"facts"`
}

// Archive returns a tournament as a file for [ImportArchive] on another desk.
// It holds the private details, so it is for the owner alone.
func Archive(ctx context.Context, d *desk.Desk, actor desk.Actor, id desk.TournamentID) (*desk.File, error) {
	return desk.ReadAs(ctx, d, actor, id, desk.Owner, func(tx *store.Tx, v *desk.View) (*desk.File, error) {
		records, err := tx.RecordsAfter(id, 0, store.Unlimited)
		if err != nil {
			return nil, err
		}
		private, err := desk.PrivateOf(tx, id)
		if err != nil {
			return nil, err
		}
		a := archive{Format: archiveFormat}
		if a.Sheets, err = scoring.ArchiveSheets(tx, id); err != nil {
			return nil, err
		}
		for _, record := range records {
			a.Records = append(a.Records, archivedRecord{record.Time.UTC(), record.Author, record.Court, record.Facts})
		}
		for _, person := range slices.Sorted(maps.Keys(private)) {
			a.Private = append(a.Private, private[person])
		}
		err = cmp.Or(sumUp(&a.Sums.Records, a.Records), sumUp(&a.Sums.Private, a.Private), sumUp(&a.Sums.Sheets, a.Sheets))
		if err != nil {
			return nil, err
		}
		data, err := json.Marshal(a)
		return &desk.File{Name: desk.FileName(v.Name) + ".drawhall", MediaType: "application/json", Data: data}, err
	})
}

// ImportArchive adds a tournament, with its history, as a new one that the
// actor owns. It never touches a tournament that is already here.
//
// The file may be of any length, and is not read unless the actor is an organiser.
// Its bytes count towards the actor's [desk.IdempotencyKey].
func ImportArchive(ctx context.Context, d *desk.Desk, actor desk.Actor, file io.Reader) (desk.Done, error) {
	if err := actor.Require(desk.Organiser); err != nil {
		return desk.Done{}, err
	}
	var a archiveReader
	defer a.close()
	sum := sha256.New()
	t, err := a.read(io.TeeReader(file, sum))
	if f, ok := errors.AsType[fault.Fault](err); ok {
		return desk.Done{}, f.At(fault.Place{Field: "file"})
	} else if err != nil {
		return desk.Done{}, err
	}
	actor.IdempotencyKey = actor.IdempotencyKey.With(sum.Sum(nil))
	return desk.Write(ctx, d, actor, func(tx *store.Tx) (desk.Done, error) {
		id, err := d.AddTournament(tx, actor)
		if err != nil {
			return desk.Done{}, err
		}
		if err := a.store(tx, id); err != nil {
			return desk.Done{}, err
		}
		if err := d.NoteCalling(tx, id, t); err != nil {
			return desk.Done{}, err
		}
		return desk.Done{Tournament: id, Version: t.Version}, tx.SetListing(id, t.Name, t.Published)
	})
}

func (r *archiveReader) store(tx *store.Tx, id desk.TournamentID) error {
	journal := tx.NewJournal(id)
	err := r.records.each(func(record archivedRecord) error {
		return journal.Add(store.Record{Time: record.Time, Author: record.Author, Court: record.Court, Facts: record.Facts})
	})
	if err := cmp.Or(err, journal.Flush()); err != nil {
		return err
	}
	err = r.private.each(func(p tournament.Private) error {
		return tx.SetPrivate(id, store.Private{Person: p.Person, Phone: p.Phone, Born: p.Born.String()})
	})
	if err != nil {
		return err
	}
	return r.sheets.each(func(sheet scoring.ArchivedSheet) error { return sheet.Store(tx, id) })
}
