//go:build ignore

// Package sqlite makes loaders for SQLite 3.35 and later, on any driver of database/sql.
package sqlite

import (
	"context"
	"database/sql"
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
	IsBusy:       func(err error) bool { return strings.Contains(err.Error(), "is locked") },
	IsRolledBack: func(err error) bool { return strings.Contains(err.Error(), "no transaction is active") },
	SendsClock:   true,
}
