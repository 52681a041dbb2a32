package scd

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
)

// A relay is a driver that passes everything on to a Tx.
//
// Only database/sql can make a *sql.Stmt or a *sql.Row. Made on the real connection, they would hide their errors
// from the Tx, and a statement would go on running after a rollback, committing each time.
type relay struct{ tx *Tx }

// open returns a connection that holds nothing, and so needs no closing.
func (r relay) open() *sql.Conn {
	pool := sql.OpenDB(r)
	conn, _ := pool.Conn(context.Background()) // Connect cannot fail
	_ = pool.Close()                           // this stops the pool's goroutine, and spares a connection in use
	return conn
}

func (r relay) Connect(context.Context) (driver.Conn, error) { return r, nil }
func (r relay) Open(string) (driver.Conn, error)             { return r, nil }
func (r relay) Driver() driver.Driver                        { return r }
func (relay) Close() error                                   { return nil }

// The interfaces of package driver ask for these, but nothing calls them.
func (relay) Begin() (driver.Tx, error)           { return nil, errors.ErrUnsupported }
func (relay) Prepare(string) (driver.Stmt, error) { return nil, errors.ErrUnsupported }
func (relayedStatement) Exec([]driver.Value) (driver.Result, error) {
	return nil, errors.ErrUnsupported
}
func (relayedStatement) Query([]driver.Value) (driver.Rows, error) { return nil, errors.ErrUnsupported }

// CheckNamedValue leaves each argument as it is, for the real driver to convert.
func (relay) CheckNamedValue(*driver.NamedValue) error { return nil }

func arguments(values []driver.NamedValue) []any {
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = sql.Named(value.Name, value.Value) // an empty name means by position
	}
	return args
}

func (r relay) QueryContext(ctx context.Context, query string, values []driver.NamedValue) (driver.Rows, error) {
	return relayRows(r.tx.query(ctx, func(ctx context.Context) (*sql.Rows, error) {
		return r.tx.session.QueryContext(ctx, query, arguments(values)...)
	}))
}

func (r relay) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	statement, err := r.tx.prepare(ctx, query)
	return relayedStatement{r.tx, statement}, err
}

type relayedStatement struct {
	tx        *Tx
	statement *sql.Stmt
}

// NumInput leaves the count of arguments for the real driver to check.
func (relayedStatement) NumInput() int { return -1 }

func (s relayedStatement) Close() error { return s.tx.closeStatement(s.statement) }

func (s relayedStatement) ExecContext(ctx context.Context, values []driver.NamedValue) (driver.Result, error) {
	return s.tx.exec(ctx, func(ctx context.Context) (sql.Result, error) {
		return s.statement.ExecContext(ctx, arguments(values)...)
	})
}

func (s relayedStatement) QueryContext(ctx context.Context, values []driver.NamedValue) (driver.Rows, error) {
	return relayRows(s.tx.query(ctx, func(ctx context.Context) (*sql.Rows, error) {
		return s.statement.QueryContext(ctx, arguments(values)...)
	}))
}

type relayedRows struct{ *openResult }

func relayRows(result *openResult, err error) (driver.Rows, error) { return relayedRows{result}, err }

func (r relayedRows) Columns() []string {
	names, _ := r.rows.Columns() // Next says why there are none
	return names
}

func (r relayedRows) Next(values []driver.Value) error {
	if r.isCutShort {
		return sql.ErrTxDone
	}
	if !r.rows.Next() {
		return cmp.Or(r.rows.Err(), io.EOF)
	}
	targets := make([]any, len(values))
	for i := range values {
		targets[i] = (*any)(&values[i])
	}
	return r.rows.Scan(targets...)
}

// HasNextResultSet is asked after the last row, when the rows have closed themselves unless more follow.
func (r relayedRows) HasNextResultSet() bool {
	_, closed := r.rows.Columns()
	return closed == nil
}

func (r relayedRows) NextResultSet() error {
	if !r.rows.NextResultSet() {
		return cmp.Or(r.rows.Err(), io.EOF)
	}
	return nil
}

func (r relayedRows) Close() error { return cmp.Or(r.rows.Close(), r.err()) }
