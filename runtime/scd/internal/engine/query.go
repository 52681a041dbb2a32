package engine

import (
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
		started := false
		err := query(ctx, db, statement, args, func(r *Reader) error {
			started = true
			return each(r)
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

func query(ctx context.Context, db Querier, statement string, args []any, each func(*Reader) error) error {
	rows, err := db.QueryContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	return Scan(rows, func([]string) (func([]any) error, error) {
		reader := &Reader{}
		return func(values []any) error {
			reader.Start(values)
			if err := each(reader); err != nil {
				return err
			}
			return reader.Err()
		}, nil
	})
}

// Scan gives the names of a result's columns to prepare, and each row to the function that it returns.
func Scan(rows *sql.Rows, prepare func(names []string) (func([]any) error, error)) error {
	defer func() { _ = rows.Close() }() // rows.Err has any error
	names, err := rows.Columns()
	if err != nil {
		return err
	}
	each, err := prepare(names)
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
