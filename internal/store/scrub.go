package store

import (
	"context"
	"database/sql"
	"strconv"
	"time"
)

// SQLite overwrites a row that is deleted, but not its copies: those in the log,
// and those left in the slack of pages between which the row once moved. So
// after an erasure the file is rebuilt, and the log emptied.
const (
	// Writes wait for a rebuilding. A file larger than this waits for a quiet spell instead.
	rebuiltAtOnce = 16 << 20
	quietSpell    = time.Minute

	scrubPatience = 2 * time.Second
	scrubAgain    = 50 * time.Millisecond
)

// Erased notes that tx deletes what must leave no trace, for [Store.Scrub]. The
// note is in the file's header, so that it outlives a crash.
func (tx *Tx) Erased() error {
	if _, ok := tx.dialect.(*postgres); ok {
		return nil
	}
	return tx.exec(`PRAGMA user_version = 1`)
}

// Scrub rids an SQLite file and its log of the traces of what was erased. If a
// reader is in the way, such as a backup, or the file is large, it soon returns
// and finishes later. After an error the note stays, for the next Scrub.
func (s *Store) Scrub() {
	if _, ok := s.dialect.(*postgres); ok {
		return
	}
	tried, done := context.WithCancel(context.Background())
	go s.guard(func() {
		defer done()
		left := s.scrub(false)
		done()
		for left {
			commits := s.Commits()
			<-time.After(quietSpell)
			left = s.scrub(commits == s.Commits())
		}
	})
	select {
	case <-tried.Done():
	case <-time.After(scrubPatience):
	}
}

// scrub reports whether the file has yet to be rebuilt.
func (s *Store) scrub(isQuiet bool) (left bool) {
	err := s.betweenWrites(func(ctx context.Context, conn *sql.Conn) error {
		var size int64
		err := conn.QueryRowContext(ctx, `SELECT user_version <> 0, (page_count - freelist_count) * page_size
			FROM pragma_user_version, pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&left, &size)
		if err == nil && left && (isQuiet || size <= rebuiltAtOnce) {
			_, err = conn.ExecContext(ctx, `VACUUM; PRAGMA user_version = 0`)
			left = false
		}
		return err
	})
	for !s.emptyLog() {
		<-time.After(scrubAgain)
	}
	return left && err == nil
}

// emptyLog waits for no reader, since every write would wait with it. It
// reports false if one was in the way.
func (s *Store) emptyLog() bool {
	var busy bool
	err := s.betweenWrites(func(ctx context.Context, conn *sql.Conn) error {
		var usual int
		if err := conn.QueryRowContext(ctx, `PRAGMA busy_timeout`).Scan(&usual); err != nil {
			return err
		}
		defer conn.ExecContext(ctx, `PRAGMA busy_timeout = `+strconv.Itoa(usual)) //nolint:errcheck // it only sets a number
		if _, err := conn.ExecContext(ctx, `PRAGMA busy_timeout = 0`); err != nil {
			return err
		}
		return conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int))
	})
	return err != nil || !busy
}

// betweenWrites lends the writing connection for what no transaction can do.
func (s *Store) betweenWrites(do func(context.Context, *sql.Conn) error) error {
	ctx := context.Background()
	return s.dialect.guard(ctx, true, func() error {
		conn, err := s.writer.Conn(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		return s.dialect.explain(do(ctx, conn))
	})
}
