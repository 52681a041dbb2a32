//go:build cgo

package main

import (
	"database/sql/driver"

	native "github.com/duckdb/duckdb-go/v2"

	"github.com/scdgen/scdgen/integration/bench/dims/scd/duckdb"
)

func init() {
	plain["duckdb"], undoable["duckdb"], random["duckdb"] = duckdb.NewPlain, duckdb.NewUndoable, duckdb.NewRandom
	feed["duckdb"], wide["duckdb"] = duckdb.NewFeed, duckdb.NewWide
	appendRows = func(conn any, table string, rows [][]any) error {
		appender := must(native.NewAppenderFromConn(conn.(driver.Conn), "", table))
		var values []driver.Value
		for _, row := range rows {
			values = values[:0]
			for _, value := range row {
				values = append(values, value)
			}
			check(appender.AppendRow(values...))
		}
		return appender.Close()
	}
}
