//go:build ignore

// Package postgres makes loaders for PostgreSQL 15 and later, on the driver "pgx".
package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/scdgen/scdgen/runtime/engine"
)

var driver = engine.Driver{
	Bulk: copyRows,
	QuotesNoValue: func(err error) bool {
		const badData, raisedByTrigger = "22", "P0"
		var failure *pgconn.PgError
		return errors.As(err, &failure) && !strings.HasPrefix(failure.Code, badData) && !strings.HasPrefix(failure.Code, raisedByTrigger)
	},
}

func copyRows(ctx context.Context, conn *sql.Conn, table engine.Table, rows [][]any) error {
	return conn.Raw(func(raw any) error {
		native, ok := raw.(*stdlib.Conn)
		if !ok {
			return fmt.Errorf(`COPY needs pgx, and the driver is %T; open the database with sql.Open("pgx", ...), from github.com/jackc/pgx/v5/stdlib`, raw)
		}
		_, err := native.Conn().CopyFrom(ctx, pgx.Identifier{"pg_temp", table.Name}, table.Names(), pgx.CopyFromRows(rows))
		return err
	})
}
