package desk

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

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

const (
	// archiveFormat goes up when an earlier release could not read an archive whole.
	archiveFormat = 1

	// MaxRecord bounds the facts of one command, in bytes, both when they are stored
	// and when an archive is read. So every archive can be read again.
	MaxRecord = 256 << 20
)

var errRecordTooLarge = fault.New("upload.record_too_large", "megabytes", MaxRecord>>20)

func encodeRecord(facts []tournament.Fact) ([]byte, error) {
	encoded, err := tournament.Encode(facts)
	if len(encoded) > MaxRecord {
		return nil, errRecordTooLarge
	}
	return encoded, err
}

// An archive is a whole tournament in one file: its journal, and what stands
// beside it. Accounts stay behind; their names remain as authors.
type archive struct {
	Format  int                  `json:"drawhall_tournament"`
	Records []archivedRecord     `json:"records"`
	Private []tournament.Private `json:"private,omitzero"`
	Sheets  []archivedSheet      `json:"scoresheets,omitzero"`
}

type archivedRecord struct {
	Time   time.Time       `json:"time"`
	Author string          `json:"author"`
	Court  string          `json:"court,omitzero"`
	Facts  json.RawMessage `json:"facts"`
}

// Archive returns a tournament as a file that another desk can [Desk.ImportArchive].
// It holds the private details, so it is for the owner alone.
func (d *Desk) Archive(ctx context.Context, actor Actor, id TournamentID) (*File, error) {
	return read(ctx, d, func(tx *store.Tx) (*File, error) {
		v, err := d.view(tx, actor, id, Owner)
		if err != nil {
			return nil, err
		}
		records, err := tx.RecordsAfter(id, 0, store.Unlimited)
		if err != nil {
			return nil, err
		}
		private, err := privateOf(tx, id)
		if err != nil {
			return nil, err
		}
		a := archive{Format: archiveFormat}
		if a.Sheets, err = archiveSheets(tx, id); err != nil {
			return nil, err
		}
		for _, record := range records {
			a.Records = append(a.Records, archivedRecord{record.Time.UTC(), record.Author, record.Court, record.Facts})
		}
		for _, person := range slices.Sorted(maps.Keys(private)) {
			a.Private = append(a.Private, private[person])
		}
		data, err := json.Marshal(a)
		return &File{fileName(v.Name) + ".drawhall", "application/json", data}, err
	})
}

// ImportArchive adds a tournament, with its history, as a new one that the
// actor owns. It never touches a tournament that is already here.
//
// The file may be of any length, and is not read unless the actor is an organiser.
// Its bytes count towards the actor's [Once].
func (d *Desk) ImportArchive(ctx context.Context, actor Actor, file io.Reader) (Done, error) {
	if err := actor.require(Organiser); err != nil {
		return Done{}, err
	}
	var a archiveReader
	defer a.close()
	sum := sha256.New()
	t, err := a.read(io.TeeReader(file, sum))
	if f, ok := errors.AsType[fault.Fault](err); ok {
		return Done{}, f.At(fault.Place{Field: "file"})
	} else if err != nil {
		return Done{}, err
	}
	actor.Once = actor.Once.with(sum.Sum(nil))
	return write(ctx, d, actor, func(tx *store.Tx) (Done, error) {
		id, err := d.addTournament(tx, actor)
		if err != nil {
			return Done{}, err
		}
		if err := a.store(tx, id); err != nil {
			return Done{}, err
		}
		if err := d.noteCalling(tx, id, t); err != nil {
			return Done{}, err
		}
		return Done{Tournament: id, Version: t.Version}, tx.SetListing(id, t.Name, t.Published)
	})
}

func (r *archiveReader) store(tx *store.Tx, id TournamentID) error {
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
	return r.sheets.each(func(sheet archivedSheet) error {
		if err := tx.SetScoresheet(id, sheet.row()); err != nil {
			return err
		}
		return tx.AddTaps(id, sheet.ID, 0, sheet.Taps)
	})
}
