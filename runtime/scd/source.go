package scd

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/scdgen/scdgen/runtime/scd/internal/engine"
)

// A Querier is a *sql.DB, a *sql.Conn or a transaction, of any database.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func querySource[R, K, V any](ctx context.Context, codec *engine.Codec[R, K, V], db Querier, query string, args []any) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		var row, none R
		rows, err := db.QueryContext(ctx, query, args...) //nolint:rowserrcheck,sqlclosecheck // Scan does both
		if err == nil {
			err = engine.Scan(rows, func(names []string) (func([]any) error, error) {
				places, err := placeColumns(codec.Columns, names)
				in, ordered, count := &engine.Reader{Strict: true}, make([]any, len(places)), 0
				return func(values []any) error {
					for i, place := range places {
						ordered[i] = values[place]
					}
					in.Start(ordered)
					row, count = none, count+1
					if codec.ReadRow(in.Expect(codec.Columns), &row); in.Err() != nil {
						return fmt.Errorf("row %d: %w", count, in.Err())
					}
					if !yield(row, nil) {
						return engine.ErrStop
					}
					return nil
				}, err
			})
		}
		if err != nil && !errors.Is(err, engine.ErrStop) {
			yield(none, fmt.Errorf("query %s: %w", codec.Name, err))
		}
	}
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
