package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/drawhall/drawhall/internal/fault"
)

const (
	postgresReaders = 8
	connectPatience = 5 * time.Second

	// The database ends the sessions of a server that has vanished, and so frees its
	// locks, after a minute and not after hours.
	everySession = `SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;
		SET tcp_user_timeout = '60s';`
	// A commit waits for the disk whatever the database's default. Stronger settings stay.
	// A write reads what was committed while it waited for its turn. And a server that
	// freezes in a write is cut off, so that the others get theirs.
	writerSession = `SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
		SET default_transaction_isolation = 'read committed';
		SET idle_in_transaction_session_timeout = '10s'`
	readerSession = `SET default_transaction_isolation = 'repeatable read'`

	// A restore writes the version's row anew, a copy is another database, and after
	// a failover or a recovery another process answers.
	versionAndEra = `SELECT version, concat_ws(' ', xmin, ` + thisDatabase + `, extract(epoch FROM pg_postmaster_start_time())) FROM drawhall`
	thisDatabase  = `(SELECT oid FROM pg_database WHERE datname = current_database())`
)

// postgres is the dialect of PostgreSQL, which several servers may share.
type postgres struct {
	config *pgx.ConnConfig
	name   string // by which it knows its own notifications

	quiet         time.Duration // after which the listener checks its connection
	stopListening context.CancelFunc
	listening     sync.WaitGroup
}

func openPostgres(ctx context.Context, url string) (*Store, error) {
	p, err := newPostgres(url)
	if err != nil {
		return nil, err
	}
	s := &Store{writer: p.pool(writerSession, 1), readers: p.pool(readerSession, postgresReaders), dialect: p}
	err = transact(ctx, p, s.writer, nil, prepare)
	if err == nil {
		err = p.listen(ctx, s)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// newPostgres connects to nothing yet.
func newPostgres(url string) (*postgres, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectPatience
	}
	config.RuntimeParams["client_encoding"] = "UTF8"
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "drawhall"
	}
	return &postgres{config: config, name: newID(), quiet: listenerQuiet, stopListening: func() {}}, nil
}

func (p *postgres) pool(session string, connections int) *sql.DB {
	db := stdlib.OpenDB(*p.config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, everySession+session)
		if err != nil {
			_ = conn.Close(ctx) // the first error says why
		}
		return err
	}))
	return sized(db, connections)
}

// diedInThePool reports whether a transaction could not begin on a connection
// that was made earlier. The driver tests only those that have been idle for a second.
func diedInThePool(d dialect, err error) bool {
	_, pooled := d.(*postgres)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return pooled && !connecting
}

// prepare migrates a database that can hold any text.
func prepare(tx *Tx) error {
	encoding, err := one(tx, itself[string], `SELECT current_setting('server_encoding')`)
	if err != nil {
		return err
	}
	if encoding != "UTF8" && encoding != "SQL_ASCII" { // which keeps bytes as they come
		return fault.Outage.New("store.encoding", "encoding", encoding)
	}
	if err := tx.exec(takeTurn); err != nil {
		return err
	}
	return migrate(tx)
}

func (*postgres) tables(tx *Tx) ([]string, error) {
	return all(tx, itself[string], `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`)
}

// migration has text ordered by its bytes, as in SQLite, whatever the database's locale.
func (*postgres) migration(script string) string {
	return strings.ReplaceAll(script, " TEXT", ` TEXT COLLATE "C"`)
}

func (*postgres) guard(_ context.Context, _ bool, run func() error) error { return run() }

// enter checks the version each time, since a newer server may migrate at any moment.
func (*postgres) enter(tx *Tx, writing bool) error {
	if writing {
		if err := tx.exec(takeTurn); err != nil {
			return err
		}
	}
	version, err := one(tx, func(version *int) []any { return []any{version, &tx.era} }, versionAndEra)
	if errors.Is(err, ErrNotFound) { // in the midst of a pg_restore
		return fault.Outage.New("store.refused", "cause", "drawhall: no version")
	} else if err != nil {
		return err
	}
	return checkVersion(version)
}

func (*postgres) explain(err error) error {
	cause := strings.Join(strings.Fields(err.Error()), " ")
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	if refused {
		cause = refusal.Message
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[net.Error](err)
	is := func(states ...string) bool {
		return refused && slices.ContainsFunc(states, func(state string) bool { return strings.HasPrefix(refusal.Code, state) })
	}
	switch {
	// The states are those of the manual's appendix A. First: a lost connection, a
	// shutdown or a cancelled statement, and a transaction that stood still.
	case is("08", "57", "25P03"):
		return fault.Outage.New("store.unreachable", "cause", cause)
	// Out of disk or memory, an I/O error, damage, read-only, no right, no table, a lock's timeout.
	case is("53", "58", "XX", "25006", "42501", "42P01", "3F000", "55P03"), refused && connecting:
		return fault.Outage.New("store.refused", "cause", cause)
	case connecting, network, errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF),
		errors.Is(err, driver.ErrBadConn), errors.Is(err, pgconn.ErrConnClosed):
		return fault.Outage.New("store.unreachable", "cause", cause)
	}
	return err
}

func (p *postgres) close() error {
	p.stopListening()
	p.listening.Wait()
	return nil
}
