package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
)

func (d demo) heading(text string) { fmt.Fprintf(d.out, "\n== %s\n", text) }

// table prints the result of a query.
func (d demo) table(ctx context.Context, query string) (err error) {
	rows, err := d.db.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	cells, err := rows.Columns()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(d.out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%s\n", strings.Join(cells, "\t"))

	values, targets := make([]sql.NullString, len(cells)), make([]any, len(cells))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		for i, value := range values {
			if cells[i] = value.String; !value.Valid {
				cells[i] = "NULL"
			}
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return errors.Join(rows.Err(), table.Flush())
}
