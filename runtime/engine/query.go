package engine

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
)

// A Querier is a *sql.DB, a *sql.Conn or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Query calls each for every row of a statement. each may return ErrStop to end early.
func (d *Driver) Query(ctx context.Context, db Querier, statement string, args []any, each func(*Reader) error) error {
	var failure error
	err := d.WhileBusy(ctx, func() error {
		reader, started := &Reader{}, false
		err := Scan(ctx, db, statement, args, func(_ *sql.Rows, names []string) (func([]any) error, error) {
			reader.names = names
			return func(values []any) error {
				started = true
				reader.Start(values)
				err := each(reader)
				return cmp.Or(reader.Err(), err)
			}, nil
		})
		if started { // rows were given out, so it cannot be tried again
			failure, err = err, nil
		}
		return err
	})
	if err != nil || errors.Is(failure, ErrStop) {
		return err
	}
	return failure
}

// Scan runs a query, gives its result and the names of its columns to prepare, and each row to the function that prepare returns.
func Scan(ctx context.Context, db Querier, statement string, args []any, prepare func(rows *sql.Rows, names []string) (func([]any) error, error)) error {
	rows, err := db.QueryContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // rows.Err has any error
	names, err := rows.Columns()
	if err != nil {
		return err
	}
	each, err := prepare(rows, names)
	if err != nil {
		return err
	}
	values, targets := make([]any, len(names)), make([]any, len(names))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := each(values); err != nil {
			return err
		}
	}
	return rows.Err()
}
