package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"io/fs"
	"math"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
)

// A guardedFile is the dialect of a file that is in use. SQLite trusts its
// handles and its cache, and would go on confirming writes to a file that has
// been deleted or overwritten. So each write checks first.
type guardedFile struct {
	sqliteFile
	place    *place
	pools    []*sql.DB
	patience time.Duration // with another process that holds the file

	use  sync.RWMutex // shared by reads; held alone to open the file afresh
	turn sync.Mutex   // held by a write, with its checks

	written fs.FileInfo // the file as the last write left it
	doubted atomic.Bool // damage was seen, and has not been seen to be gone
	era     atomic.Int64
}

func (g *guardedFile) pool(options string, connections int) (*sql.DB, error) {
	connector, err := connectorTo(g.place.path, "mode=rw&"+options)
	if err != nil {
		return nil, err
	}
	db := sized(sql.OpenDB(guardedConnector{connector, g.place}), connections)
	g.pools = append(g.pools, db)
	return db, nil
}

// A guardedConnector opens no other file that has taken the name.
type guardedConnector struct {
	driver.Connector
	place *place
}

func (c guardedConnector) Connect(ctx context.Context) (driver.Conn, error) {
	if _, err := c.place.check(); err != nil {
		return nil, err
	}
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return preparingConn{conn.(sqliteConn), map[string]driver.Stmt{}}, nil
}

func (g *guardedFile) enter(tx *Tx, _ bool) error {
	tx.era = strconv.FormatInt(g.era.Load(), 10)
	return nil
}

func (g *guardedFile) guard(ctx context.Context, writing bool, run func() error) (err error) {
	if writing {
		err = g.write(ctx, run)
	} else {
		g.use.RLock()
		defer g.use.RUnlock()
		err = run()
	}
	switch codeOf(err) {
	case "store.damaged", "store.foreign": // it was ours when it was opened
		g.doubted.Store(true)
		return fault.Outage.New("store.damaged")
	case "store.read_only", "store.disk":
		if _, lost := g.place.check(); codeOf(lost) == "store.lost" { // which SQLite takes for a fault of the disk
			return lost
		}
		g.disconnect() // a connection that began read-only stays so
	}
	return err
}

func (g *guardedFile) write(ctx context.Context, run func() error) error {
	g.turn.Lock()
	defer g.turn.Unlock()
	file, err := g.place.check()
	if err != nil && g.place.isWhole() {
		file, err = g.reopen(err)
	}
	if err == nil {
		err = g.checkContent(ctx, file)
	}
	if err != nil {
		return err
	}
	failed := g.whenFree(ctx, run)
	if file, err = g.place.check(); err != nil {
		return err // it went during the commit
	}
	g.written = file
	return failed
}

// whenFree runs a write again for as long as another process holds the file. That
// is safe, since a write takes the lock before it does anything.
func (g *guardedFile) whenFree(ctx context.Context, run func() error) error {
	waiting, cancel := context.WithTimeout(ctx, g.patience)
	defer cancel()
	for {
		if err := run(); codeOf(err) != "store.busy" || waiting.Err() != nil {
			return err
		}
	}
}

// checkContent examines a file that is in doubt, or that another program has written to.
func (g *guardedFile) checkContent(ctx context.Context, file fs.FileInfo) error {
	limit := int64(quickSize)
	if g.doubted.Load() {
		limit = math.MaxInt64
	} else if g.written == nil || file.Size() == g.written.Size() && file.ModTime().Equal(g.written.ModTime()) {
		return nil
	}
	if err := examine(ctx, g.place.path, limit); err != nil {
		return err
	}
	g.disconnect() // with the pages that they remember
	g.doubted.Store(false)
	g.era.Add(1)
	return nil
}

// reopen takes up the file that is in place, or gives the error that called for it.
func (g *guardedFile) reopen(lost error) (fs.FileInfo, error) {
	if !g.use.TryLock() { // waiting would stop every read behind the slowest
		return nil, lost
	}
	defer g.use.Unlock()
	if !g.disconnect() {
		return nil, lost
	}
	g.era.Add(1)
	if err := g.place.retake(); err != nil {
		return nil, err
	}
	return g.place.check()
}

// disconnect closes the idle connections, and reports whether that was all of them.
func (g *guardedFile) disconnect() bool {
	open := 0
	for _, db := range g.pools {
		open += dropIdle(db)
	}
	return open == 0
}

func (g *guardedFile) close() error { return g.place.close() }
