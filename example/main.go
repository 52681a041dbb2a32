// Example runs a few days of a small warehouse on an embedded SQLite database.
package main

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"log"
	"os"

	_ "modernc.org/sqlite"

	"github.com/scdgen/scdgen/example/warehouse/scd/sqlite"
)

func main() {
	if err := run(context.Background(), os.Stdout, os.Stderr); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out, progress io.Writer) (err error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	db.SetMaxOpenConns(1) // each connection would have a database of its own

	d := demo{db: db, out: out, customers: sqlite.NewCustomer(db), products: sqlite.NewProduct(db)}
	if err := errors.Join(d.customers.CreateSchema(ctx), d.products.CreateSchema(ctx)); err != nil {
		return err
	}
	for _, part := range []func(context.Context) error{d.loadCustomers, d.loadProducts, d.loadSales} {
		if err := part(ctx); err != nil {
			return err
		}
	}
	return d.loadCatalogue(ctx, progress)
}
