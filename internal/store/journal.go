package store

import (
	"math"
	"time"
)

// A Record is one row of a tournament's journal: the facts of one command.
type Record struct {
	Seq     int // from 1, without gaps, in each tournament
	Time    time.Time
	Account AccountID // empty for a record that came from another desk
	Author  string    // when read, the account's present name if there is an account
	Court   string    // whose pad gave the command, if no person did
	Facts   []byte    // JSON
}

func (r *Record) fields() []any {
	return []any{&r.Seq, instant{&r.Time}, &r.Account, &r.Author, &r.Court, &r.Facts}
}

const records = `SELECT j.seq, j.time, COALESCE(j.account, ''), COALESCE(a.name, j.author), j.court, j.facts
	FROM journal j LEFT JOIN accounts a ON a.id = j.account WHERE j.tournament = $1 `

// Append adds r to the end of a journal, whatever its Seq, and returns the
// number that it got.
func (tx *Tx) Append(id TournamentID, r Record) (seq int, err error) {
	last, err := tx.LastSeq(id)
	if err != nil {
		return 0, err
	}
	return last + 1, tx.exec(`INSERT INTO journal VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		id, last+1, r.Time.UnixMilli(), nullable(r.Account), r.Author, string(r.Facts), r.Court)
}

// A NewJournal fills an empty journal, many records at a time.
type NewJournal struct {
	rows batch
	id   TournamentID
	last int
}

// NewJournal is for a tournament with no record yet. Its Flush must come last.
func (tx *Tx) NewJournal(id TournamentID) *NewJournal {
	columns := []string{"tournament", "seq", "time", "account", "author", "facts", "court"}
	return &NewJournal{rows: batch{to: tx, table: "journal", columns: columns}, id: id}
}

// Add is like [Tx.Append].
func (j *NewJournal) Add(r Record) error {
	j.last++
	return j.rows.add(j.id, j.last, r.Time.UnixMilli(), nullable(r.Account), r.Author, string(r.Facts), r.Court)
}

// Flush writes the records that still wait.
func (j *NewJournal) Flush() error { return j.rows.flush() }

// LastSeq is the number of a journal's last record, or 0.
func (tx *Tx) LastSeq(id TournamentID) (int, error) {
	return one(tx, itself[int], `SELECT COALESCE(MAX(seq), 0) FROM journal WHERE tournament = $1`, id)
}

// Unlimited is a limit or a number beyond any journal's.
const Unlimited = math.MaxInt32

// RecordsAfter returns up to limit records that follow seq, oldest first.
func (tx *Tx) RecordsAfter(id TournamentID, seq, limit int) ([]Record, error) {
	return all(tx, (*Record).fields, records+`AND j.seq > $2 ORDER BY j.seq LIMIT $3`, id, seq, limit)
}

// RecordsBefore returns up to limit records that precede seq, newest first.
func (tx *Tx) RecordsBefore(id TournamentID, seq, limit int) ([]Record, error) {
	return all(tx, (*Record).fields, records+`AND j.seq < $2 ORDER BY j.seq DESC LIMIT $3`, id, seq, limit)
}
