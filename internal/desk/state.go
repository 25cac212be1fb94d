package desk

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// Beside those that call by themselves, so many tournaments stay folded in memory,
// each until nobody has asked for it for so long.
const maxOpen, idleFor = 64, 10 * time.Minute

// A journal has no bound, so it is read so many records at a time.
const foldedAtOnce = 4096

// openTournaments remembers the tournaments in use. It holds only what is
// committed, and may lag: the journal is the truth, and is asked each time.
type openTournaments = lru.Cache[TournamentID, *openTournament]

type openTournament struct {
	era     string // of the store, in which it was read
	idle    *time.Timer
	folding sync.Mutex // so that each record is folded once, however many ask
	latest  atomic.Pointer[tournament.Tournament]
	lineup  atomic.Pointer[keptQueue]
}

func (d *Desk) evicted(id TournamentID, o *openTournament) {
	o.idle.Stop()
	d.onForget(id)
}

// OnForget has forget called when a tournament leaves memory, since it is idle or
// deleted. It must be set before the desk is used.
func (d *Desk) OnForget(forget func(TournamentID)) { d.onForget = forget }

// KeepOpen makes room in memory for so many tournaments beyond the usual number.
func (d *Desk) KeepOpen(more int) { d.open.Resize(maxOpen + more) }

// opened returns what is remembered of a tournament, which may be nothing yet.
func (d *Desk) opened(id TournamentID, era string) *openTournament {
	o, ok := d.open.Get(id)
	if ok && o.era == era {
		o.idle.Reset(idleFor)
		return o
	} else if ok {
		d.open.Remove(id)
	}
	forget := func() { d.open.Remove(id) }
	o = &openTournament{era: era, idle: time.AfterFunc(idleFor, func() { d.Alerts.Guard(Upkeep, id, forget) })}
	o.latest.Store(new(tournament.Tournament))
	if other, found, _ := d.open.PeekOrAdd(id, o); found {
		o.idle.Stop()
		if other.era == era {
			return other
		}
	}
	return o
}

// State returns a tournament with every record that tx can see, and perhaps later
// ones. It authorises nobody.
func (d *Desk) State(tx *store.Tx, id TournamentID) (*tournament.Tournament, error) {
	o := d.opened(id, tx.Era())
	t := o.latest.Load()
	for {
		records, err := tx.RecordsAfter(id, t.Version, foldedAtOnce)
		if err != nil || len(records) == 0 {
			return t, err
		}
		isLast := len(records) < foldedAtOnce
		if t, err = o.fold(records); err != nil {
			return nil, fmt.Errorf("the journal of tournament %s: %w", id, err)
		}
		if isLast {
			return t, nil
		}
	}
}

func (o *openTournament) fold(records []store.Record) (t *tournament.Tournament, err error) {
	o.folding.Lock()
	defer o.folding.Unlock()
	t = o.latest.Load()
	records = slices.DeleteFunc(records, func(r store.Record) bool { return r.Seq <= t.Version })
	if len(records) == 0 {
		return t, nil
	}
	t, err = Replay(t, records)
	if err == nil {
		o.latest.Store(t)
	}
	return t, err
}

// Replay folds stored records onto a tournament.
func Replay(t *tournament.Tournament, records []store.Record) (*tournament.Tournament, error) {
	journal, err := decodeRecords(records)
	if err != nil {
		return nil, err
	}
	return t.Replay(journal...)
}

func decodeRecords(records []store.Record) ([][]tournament.Fact, error) {
	journal := make([][]tournament.Fact, len(records))
	for i, record := range records {
		facts, err := tournament.Decode(record.Facts)
		if err != nil {
			return nil, fmt.Errorf("record %d: %w", cmp.Or(record.Seq, i+1), err) // those of a file have no number yet
		}
		journal[i] = facts
	}
	return journal, nil
}

// MaxRecord bounds the facts of one command, in bytes, both when they are stored
// and when an archive is read. So every archive can be read again.
const MaxRecord = 256 << 20

// ErrRecordTooLarge refuses a record past [MaxRecord].
var ErrRecordTooLarge = fault.New("upload.record_too_large", "megabytes", MaxRecord>>20)

// EncodeRecord returns one command's facts as the journal stores them.
func EncodeRecord(facts []tournament.Fact) ([]byte, error) {
	encoded, err := tournament.Encode(facts)
	if len(encoded) > MaxRecord {
		return nil, ErrRecordTooLarge
	}
	return encoded, err
}
