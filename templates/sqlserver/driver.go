//go:build ignore

// Package sqlserver makes loaders for SQL Server 2019 and later, on the driver github.com/microsoft/go-mssqldb.
package sqlserver

import (
	"context"
	"database/sql"
	"errors"
	"math"

	mssql "github.com/microsoft/go-mssqldb"

	"github.com/scdgen/scdgen/runtime/engine"
)

var driver = engine.Driver{
	Bulk:    copyRows,
	Convert: convert,
	Exists: func(err error) bool {
		const objectExists, indexExists = 2714, 1913
		var failure mssql.Error
		if !errors.As(err, &failure) {
			return false
		}
		for _, each := range append(failure.All, failure) {
			if each.Number == objectExists || each.Number == indexExists {
				return true
			}
		}
		return false
	},
}

func convert(c *engine.Column, value any) (any, error) {
	if x, ok := value.(float64); ok && math.IsInf(x, 0) {
		return nil, errors.New("is infinite")
	}
	if c.Kind != engine.UUID {
		return value, nil
	}
	// The bulk path takes a uniqueidentifier only as bytes, in the server's order.
	id, err := engine.ParseUUID(value.(string))
	if err != nil {
		return nil, err
	}
	return mssql.UniqueIdentifier(id).Value()
}

func copyRows(ctx context.Context, conn *sql.Conn, table engine.Table, rows [][]any) (err error) {
	bulk, err := conn.PrepareContext(ctx, mssql.CopyIn(table.Name, mssql.BulkOptions{KeepNulls: true}, table.Names()...))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, bulk.Close()) }()
	// A copy that stopped halfway would leave the connection inside a packet, so a chunk is not cancelled.
	ctx = context.WithoutCancel(ctx)
	for _, row := range rows {
		if _, err := bulk.ExecContext(ctx, row...); err != nil {
			return err
		}
	}
	_, err = bulk.ExecContext(ctx) // with no arguments, this ends the copy
	return err
}
