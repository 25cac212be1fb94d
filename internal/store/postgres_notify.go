package store

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// longestNotice is a little less than NOTIFY can carry.
	longestNotice = 7000
	listenerQuiet = 5 * time.Second
	listenAgain   = 500 * time.Millisecond
)

// leave sends the sender's name and the topics, which PostgreSQL delivers with the commit.
func (p *postgres) leave(tx *Tx) error {
	if len(tx.announced) == 0 {
		return nil
	}
	topics := strings.Join(tx.announced, " ")
	if len(topics) > longestNotice {
		topics = Everything
	}
	return tx.exec(`SELECT pg_notify('drawhall', $1)`, p.name+" "+topics)
}

// listen has what the other servers announce passed on, until the store is closed.
func (p *postgres) listen(ctx context.Context, s *Store) error {
	conn, err := p.subscribe(ctx)
	if err != nil {
		return p.explain(err)
	}
	ctx, p.stopListening = context.WithCancel(context.WithoutCancel(ctx))
	p.listening.Go(func() {
		s.guard(func() { p.relay(ctx, conn, s.notify) })
		for ctx.Err() == nil {
			s.guard(func() { p.listenAgain(ctx, s) })
		}
	})
	return nil
}

func (p *postgres) subscribe(ctx context.Context) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, p.config)
	if err != nil {
		return nil, err
	}
	err = inTime(ctx, connectPatience, func(ctx context.Context) error {
		_, err := conn.Exec(ctx, everySession+`SELECT pg_advisory_lock_shared(`+serversLock+`); LISTEN drawhall`)
		return err
	})
	if err != nil {
		_ = inTime(ctx, connectPatience, conn.Close)
		return nil, err
	}
	return conn, nil
}

// listenAgain tries once, after a pause. It keeps its error to itself: if the
// database is lost, the transactions say so.
func (p *postgres) listenAgain(ctx context.Context, s *Store) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(listenAgain):
	}
	conn, err := p.subscribe(ctx)
	if err != nil {
		return
	}
	dropIdle(s.readers) // what ended one connection has likely ended all
	dropIdle(s.writer)
	p.relay(ctx, conn, s.notify, Everything)
}

// relay tells the topics that were missed, and then those that come. It closes
// the connection when that fails or ctx ends.
func (p *postgres) relay(ctx context.Context, conn *pgx.Conn, tell func(topics ...string), missed ...string) {
	defer inTime(context.WithoutCancel(ctx), p.quiet, conn.Close) //nolint:errcheck // it is of no more use either way
	tell(missed...)
	for err := error(nil); err == nil && ctx.Err() == nil; {
		err = inTime(ctx, p.quiet, func(ctx context.Context) error {
			notice, err := conn.WaitForNotification(ctx)
			if notice != nil {
				if sender, topics, _ := strings.Cut(notice.Payload, " "); sender != p.name {
					tell(strings.Fields(topics)...)
				}
			}
			return err
		})
		if pgconn.Timeout(err) {
			err = inTime(ctx, p.quiet, conn.Ping)
		}
	}
}

func inTime(ctx context.Context, limit time.Duration, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return do(ctx)
}
