//go:build ignore

// Package sqlite makes loaders for SQLite 3.35 and later, on any driver of database/sql.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/scdgen/scdgen/runtime/engine"
)

// The errors are told by SQLite's own texts, which every driver passes on.
var driver = engine.Driver{
	Bulk: func(ctx context.Context, conn *sql.Conn, table engine.Table, rows [][]any) error {
		return engine.InsertRows(ctx, conn, table, rows, 160)
	},
	Convert: func(c *engine.Column, value any) (any, error) {
		if t, ok := value.(time.Time); ok {
			return engine.TimeText(c, t), nil
		}
		return value, nil
	},
	Open:          enlargeCaches,
	IsBusy:        func(err error) bool { return strings.Contains(err.Error(), "is locked") },
	IsRolledBack:  func(err error) bool { return strings.Contains(err.Error(), "no transaction is active") },
	QuotesNoValue: func(error) bool { return true },
	SendsClock:    true,
}

// enlargeCaches allows 128 MB for each of the database and the work tables, until the load ends.
// With the default of 2 MB, a load writes the same pages many times.
func enlargeCaches(ctx context.Context, conn *sql.Conn) (func(context.Context) error, error) {
	var main, temp int64
	if err := errors.Join(
		conn.QueryRowContext(ctx, "PRAGMA main.cache_size").Scan(&main), conn.QueryRowContext(ctx, "PRAGMA temp.cache_size").Scan(&temp),
	); err != nil {
		return nil, err
	}
	resize := func(ctx context.Context, main, temp int64) error {
		_, err := conn.ExecContext(context.WithoutCancel(ctx), fmt.Sprintf("PRAGMA main.cache_size = %d; PRAGMA temp.cache_size = %d", main, temp))
		return err
	}
	restore := func(ctx context.Context) error { return errors.Join(resize(ctx, main, temp), closeTemp(ctx, conn)) }
	return restore, resize(ctx, -128<<10, -128<<10)
}

// closeTemp closes the temporary database, unless the user has something in it. Its dropped tables
// would keep their space, and in some builds the pages that the main database's cache should have.
// Changing temp_store is the only way to close it.
func closeTemp(ctx context.Context, conn *sql.Conn) error {
	var objects, store int
	err := errors.Join(
		conn.QueryRowContext(ctx, "SELECT COUNT(*) FROM temp.sqlite_schema").Scan(&objects), conn.QueryRowContext(ctx, "PRAGMA temp_store").Scan(&store))
	if err == nil && objects == 0 {
		_, err = conn.ExecContext(ctx, fmt.Sprintf("PRAGMA temp_store = %d; PRAGMA temp_store = %d", (store+1)%3, store))
	}
	return err
}
