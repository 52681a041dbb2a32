package scd

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/scdgen/scdgen/runtime/engine"
)

// A Querier is a *sql.DB, a *sql.Conn or a transaction, of any database.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// QueryRows is for generated code. Call the function that is named after your struct, such as QueryCustomer.
func QueryRows[R, K, V any](ctx context.Context, codec *engine.Codec[R, K, V], db Querier, query string, args []any) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		var row, none R
		if err := readSource(ctx, &codec.Dimension, db, query, args, func(in *engine.Reader) bool {
			row = none
			codec.ReadRow(in, &row)
			return in.Err() == nil && yield(row, nil)
		}); err != nil {
			yield(none, err)
		}
	}
}

// readSource calls each for the rows of a user's query, until it returns false.
func readSource(ctx context.Context, spec *engine.Dimension, db Querier, query string, args []any, each func(*engine.Reader) bool) error {
	in, count := &engine.Reader{Strict: true}, 0
	err := engine.Scan(ctx, db, query, args, func(rows *sql.Rows, names []string) (func([]any) error, error) {
		types, err := rows.ColumnTypes()
		if err != nil {
			return nil, err
		}
		places, err := placeColumns(spec.Columns, names)
		ordered := make([]any, len(places))
		return func(values []any) error {
			for i, place := range places {
				ordered[i] = engine.AsMeant(values[place], types[place].DatabaseTypeName(), spec.Columns[i].Kind)
			}
			in.Start(ordered)
			if count++; !each(in.Expect(spec.Columns)) {
				return engine.ErrStop
			}
			return nil
		}, err
	})
	switch {
	case in.Err() != nil:
		return fmt.Errorf("query %s: row %d: %w", spec.Name, count, in.Err())
	case err != nil && !errors.Is(err, engine.ErrStop):
		return fmt.Errorf("query %s: %w", spec.Name, err)
	}
	return nil
}

// placeColumns finds each field among a result's columns, whatever their letter case.
// It tries the field's staging column, then its column, then its Go name.
func placeColumns(columns engine.Columns, names []string) ([]int, error) {
	const ambiguous = -1
	byName := map[string]int{}
	for i, name := range names {
		if _, repeated := byName[strings.ToLower(name)]; repeated {
			i = ambiguous
		}
		byName[strings.ToLower(name)] = i
	}
	var (
		places   []int
		problems []string
	)
	for _, c := range columns {
		place, found := 0, false
		for _, name := range []string{c.Staging, c.Name, c.Field} {
			if !found && name != "" {
				place, found = byName[strings.ToLower(name)]
			}
		}
		if !found {
			problems = append(problems, fmt.Sprintf("no column %s for the field %s", c.Name, c.Field))
		} else if place == ambiguous {
			problems = append(problems, fmt.Sprintf("two columns for the field %s", c.Field))
		}
		places = append(places, place)
	}
	if problems != nil {
		return nil, fmt.Errorf("the result has %s; its columns are %s", strings.Join(problems, ", and "), strings.Join(names, ", "))
	}
	return places, nil
}
