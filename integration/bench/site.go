package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/scdgen/scdgen/integration/engines"
)

// A site is the database that a suite runs in.
type site struct {
	ctx context.Context
	*engines.Database
}

// transact runs statements in one transaction.
func (s *site) transact(statements ...string) {
	tx := must(s.BeginTx(s.ctx, nil))
	for _, statement := range statements {
		if _, err := tx.ExecContext(s.ctx, statement); err != nil {
			check(fmt.Errorf("%w\n%s", errors.Join(err, tx.Rollback()), statement))
		}
	}
	check(tx.Commit())
}

func (s *site) exec(format string, args ...any) {
	must(s.ExecContext(s.ctx, fmt.Sprintf(format, args...)))
}

// tend does what a DBA's nightly job would.
func (s *site) tend(tables ...string) {
	for _, table := range tables {
		if statement := map[string]string{"postgres": "VACUUM ANALYZE %s", "mysql": "ANALYZE TABLE %s"}[s.Dialect]; statement != "" {
			s.exec(statement, table)
		}
	}
}

// settle writes out what earlier work left, so that the next contender does not pay for it.
func (s *site) settle() {
	if statement := map[string]string{"postgres": "CHECKPOINT", "duckdb": "CHECKPOINT", "sqlite": "PRAGMA wal_checkpoint(TRUNCATE)"}[s.Dialect]; statement != "" {
		s.exec("%s", statement)
	}
}

func (s *site) truncate(table string) {
	s.exec("%s %s", map[bool]string{true: "DELETE FROM", false: "TRUNCATE"}[s.Dialect == "sqlite"], table)
}

func (s *site) literal(t time.Time) string {
	text := t.Format("'2006-01-02 15:04:05.000000'")
	return map[string]string{"postgres": "timestamptz " + text[:27] + "Z'", "duckdb": "TIMESTAMP " + text, "mysql": "TIMESTAMP " + text, "trino": "TIMESTAMP " + text, "sqlite": text}[s.Dialect]
}

// appendRows is DuckDB's appender, in builds with cgo.
var appendRows func(conn any, table string, rows [][]any) error

// bulk is the driver's bare bulk insert.
func (s *site) bulk(table string, columns []string, rows [][]any) {
	conn := must(s.Conn(s.ctx))
	defer func() { check(conn.Close()) }()
	switch s.Dialect {
	case "postgres":
		check(conn.Raw(func(raw any) error {
			_, err := raw.(*stdlib.Conn).Conn().CopyFrom(s.ctx, pgx.Identifier{table}, columns, pgx.CopyFromRows(rows))
			return err
		}))
	case "duckdb":
		check(conn.Raw(func(raw any) error { return appendRows(raw, table, rows) }))
	default:
		tx, statements := must(conn.BeginTx(s.ctx, nil)), map[int]*sql.Stmt{}
		tuple := ",(" + strings.Repeat(",?", len(columns))[1:] + ")"
		for group := range slices.Chunk(rows, map[string]int{"sqlite": 160, "mysql": 4000}[s.Dialect]/len(columns)) {
			if statements[len(group)] == nil { // the transaction closes them
				statements[len(group)] = must(tx.Prepare("INSERT INTO " + table + " VALUES " + strings.Repeat(tuple, len(group))[1:]))
			}
			must(statements[len(group)].Exec(slices.Concat(group...)...))
		}
		check(tx.Commit())
	}
}
