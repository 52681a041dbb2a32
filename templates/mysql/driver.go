//go:build ignore

// Package mysql makes loaders for MySQL 8.0.17 and later, on the driver github.com/go-sql-driver/mysql.
package mysql

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"time"

	"github.com/go-sql-driver/mysql"

	"github.com/scdgen/scdgen/runtime/engine"
)

// LOAD DATA would be faster, but servers turn it off, and it cuts bad values with only a warning.
var driver = engine.Driver{
	Bulk: func(ctx context.Context, conn *sql.Conn, table engine.Table, rows [][]any) error {
		return engine.InsertRows(ctx, conn, table, rows, 4000)
	},
	Convert: convert,
	Exists: func(err error) bool {
		const duplicateView, duplicateIndex = 1050, 1061
		var failure *mysql.MySQLError
		return errors.As(err, &failure) && (failure.Number == duplicateView || failure.Number == duplicateIndex)
	},
	QuotesNoValue: func(err error) bool {
		const rolledBack, badNameOrRight = "40", "42"
		var failure *mysql.MySQLError
		return errors.As(err, &failure) && (string(failure.SQLState[:2]) == rolledBack || string(failure.SQLState[:2]) == badNameOrRight)
	},
}

func convert(c *engine.Column, value any) (any, error) {
	switch typed := value.(type) {
	case time.Time:
		return engine.TimeText(c, typed), nil // the driver would move it to the DSN's loc
	case float64:
		if math.IsInf(typed, 0) {
			return nil, errors.New("is infinite")
		}
	}
	return value, nil
}
