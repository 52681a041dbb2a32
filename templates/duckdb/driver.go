//go:build ignore

// Package duckdb makes loaders for DuckDB, on the driver github.com/duckdb/duckdb-go/v2.
package duckdb

import (
	"context"
	"database/sql"
	sqldriver "database/sql/driver"
	"errors"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/scdgen/scdgen/runtime/engine"
)

var driver = engine.Driver{
	Bulk: appendRows,
	IsBusy: func(err error) bool {
		var failure *duckdb.Error
		return errors.As(err, &failure) && failure.Type == duckdb.ErrorTypeTransaction && strings.Contains(strings.ToLower(failure.Msg), "conflict")
	},
	QuotesNoValue: func(err error) bool {
		var failure *duckdb.Error
		return errors.As(err, &failure) && slices.Contains([]duckdb.ErrorType{
			duckdb.ErrorTypeCatalog, duckdb.ErrorTypeBinder, duckdb.ErrorTypeIO, duckdb.ErrorTypeOutOfMemory,
		}, failure.Type)
	},
	IsRolledBack: func(err error) bool { return strings.Contains(err.Error(), "no transaction is active") },
}

// The other kinds travel as text, and the statement's INSERT casts them.
var nativeTypes = map[engine.Kind]duckdb.Type{
	engine.Bool: duckdb.TYPE_BOOLEAN, engine.Int: duckdb.TYPE_BIGINT, engine.Float: duckdb.TYPE_DOUBLE,
	engine.Time: duckdb.TYPE_TIMESTAMP, engine.Date: duckdb.TYPE_DATE, engine.Bytes: duckdb.TYPE_BLOB,
}

func appendRows(ctx context.Context, conn *sql.Conn, table engine.Table, rows [][]any) (err error) {
	types := make([]duckdb.TypeInfo, len(table.Columns))
	for i, c := range table.Columns {
		native, ok := nativeTypes[c.Kind]
		if !ok {
			native = duckdb.TYPE_VARCHAR
		}
		if types[i], err = duckdb.NewTypeInfo(native); err != nil {
			return err
		}
	}
	return conn.Raw(func(raw any) error {
		appender, err := duckdb.NewQueryAppender(raw.(sqldriver.Conn), table.Statement, "", types, nil)
		if err != nil {
			return err
		}
		values := make([]sqldriver.Value, len(table.Columns))
		for _, row := range rows {
			for i, value := range row {
				values[i] = value
			}
			if err := appender.AppendRow(values...); err != nil {
				return errors.Join(err, appender.Clear(), appender.Close())
			}
		}
		return appender.CloseWithCancel(ctx)
	})
}
