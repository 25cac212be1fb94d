package store

import (
	"context"
	"database/sql/driver"
	"errors"
)

// maxPrepared is more queries than the store has.
const maxPrepared = 256

// A sqliteConn is what database/sql uses of the driver's connection.
type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
}

// A preparingConn prepares each query once, as pgx does by itself: that is most of what
// a short read costs. database/sql's own statements would need a second connection
// while a transaction holds the only one. A query's rows must be closed before it runs again.
type preparingConn struct {
	sqliteConn
	prepared map[string]driver.Stmt
}

func (c preparingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	statement, known := c.prepared[query]
	if !known && len(c.prepared) >= maxPrepared {
		return c.sqliteConn.QueryContext(ctx, query, args)
	}
	if !known {
		var err error
		statement, err = c.PrepareContext(ctx, query)
		if err != nil {
			return nil, err
		}
		c.prepared[query] = statement
	}
	return statement.(driver.StmtQueryContext).QueryContext(ctx, args)
}

func (c preparingConn) Close() (err error) {
	for _, statement := range c.prepared {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, c.sqliteConn.Close())
}
