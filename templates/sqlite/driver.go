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

	"github.com/scdgen/scdgen/runtime/scd/internal/engine"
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
	Open:         enlargeCaches,
	IsBusy:       func(err error) bool { return strings.Contains(err.Error(), "is locked") },
	IsRolledBack: func(err error) bool { return strings.Contains(err.Error(), "no transaction is active") },
	SendsClock:   true,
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
	return func(ctx context.Context) error { return resize(ctx, main, temp) }, resize(ctx, -128<<10, -128<<10)
}
