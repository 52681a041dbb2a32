package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/scdgen/scdgen/example/warehouse"
	"github.com/scdgen/scdgen/example/warehouse/scd"
)

type demo struct {
	db        *sql.DB
	out       io.Writer
	customers *scd.CustomerLoader
	products  *scd.ProductLoader
}

func march(day int) time.Time { return time.Date(2024, time.March, day, 0, 0, 0, 0, time.UTC) }

// loadCustomers loads a full extract each night.
func (d demo) loadCustomers(ctx context.Context) error {
	retail := "retail"
	extracts := [][]warehouse.Customer{
		{{Code: "C1", Name: "Harbour Cafe", Country: "DE"}, {Code: "C2", Name: "Hill Bakery", Country: "FR"}},
		{{Code: "C1", Name: "Harbour Café", Country: "DE"}, {Code: "C2", Name: "Hill Bakery", Country: "FR"}, {Code: "C3", Name: "Corner Shop", Country: "IT"}},
		{{Code: "C1", Name: "Harbour Café", Country: "NL", Segment: &retail}, {Code: "C3", Name: "Corner Shop", Country: "IT"}},
	}
	d.heading("Customers: a snapshot each night")
	for i, extract := range extracts {
		res, err := d.customers.Load(ctx, extract, scd.Options{At: march(1 + i), Snapshot: true})
		if err != nil {
			return err
		}
		fmt.Fprintf(d.out, "%s: %v\n", res.At.Format(time.DateOnly), res.Counts)
	}
	_, err := d.customers.Load(ctx, nil, scd.Options{At: march(4), Snapshot: true})
	if !errors.Is(err, scd.ErrMassDelete) {
		return fmt.Errorf("an empty extract was not refused: %w", err)
	}
	fmt.Fprintln(d.out, "2024-03-04:", err)
	return d.table(ctx, `SELECT customer_sk, code, name, country, segment, date(valid_from) AS valid_from, date(valid_to) AS valid_to
		FROM dim_customer ORDER BY code, customer_sk`)
}

// loadProducts loads a change feed, whose last burst is late.
func (d demo) loadProducts(ctx context.Context) error {
	bursts := [][]warehouse.Product{
		{{SKU: "tea", Title: "Green tea", Price: 4.5, ChangedAt: march(1)}, {SKU: "jam", Title: "Plum jam", Price: 3, ChangedAt: march(1)}},
		{{SKU: "tea", Title: "Green tea", Price: 4.5, ChangedAt: march(5)}, {SKU: "jam", ChangedAt: march(4), Withdrawn: true}},
		{{SKU: "tea", Title: "Green tea", Price: 3.9, ChangedAt: march(3)}},
	}
	d.heading("Products: a change feed, with a late row")
	for i, burst := range bursts {
		res, err := d.products.Load(ctx, burst, scd.Options{})
		if err != nil {
			return err
		}
		fmt.Fprintf(d.out, "burst %d: %v\n", i+1, res.Counts)
		for _, move := range res.Moved {
			fmt.Fprintf(d.out, "  look up facts of %s again, from %s to %s\n", move.Key.SKU, move.From.Format(time.DateOnly), move.To.Format(time.DateOnly))
		}
	}
	return d.table(ctx, `SELECT product_sk, sku, title, price, date(valid_from) AS valid_from, date(valid_to) AS valid_to
		FROM dim_product ORDER BY sku, valid_from`)
}

// loadSales points each fact at the versions of its day.
func (d demo) loadSales(ctx context.Context) error {
	sales := []struct {
		customer, sku string
		day, quantity int
	}{{"C1", "tea", 1, 10}, {"C2", "jam", 2, 5}, {"C1", "tea", 3, 20}, {"C3", "tea", 6, 2}}

	customers, err := d.customers.Index(ctx)
	if err != nil {
		return err
	}
	products, err := d.products.Index(ctx)
	if err != nil {
		return err
	}
	if _, err := d.db.ExecContext(ctx, "CREATE TABLE fact_sales (customer_sk INTEGER, product_sk INTEGER, quantity INTEGER)"); err != nil {
		return err
	}
	for _, sale := range sales {
		customer, knownCustomer := customers.At(scd.CustomerKey{Code: sale.customer}, march(sale.day))
		product, knownProduct := products.At(scd.ProductKey{SKU: sale.sku}, march(sale.day))
		if !knownCustomer || !knownProduct {
			return fmt.Errorf("no version for the sale %v", sale)
		}
		if _, err := d.db.ExecContext(ctx, "INSERT INTO fact_sales VALUES (?, ?, ?)", customer, product, sale.quantity); err != nil {
			return err
		}
	}
	d.heading("Revenue, by the country and the price at the time of sale")
	return d.table(ctx, `SELECT country, printf('%.2f', SUM(quantity * price)) AS revenue
		FROM fact_sales JOIN dim_customer USING (customer_sk) JOIN dim_product USING (product_sk) GROUP BY country ORDER BY country`)
}

// loadCatalogue streams a larger batch, with a progress bar.
func (d demo) loadCatalogue(ctx context.Context, progress io.Writer) error {
	const count = 20_000
	catalogue := func(yield func(warehouse.Product, error) bool) {
		for i := range count {
			if !yield(warehouse.Product{SKU: fmt.Sprint("part-", i), Title: "Spare part", Price: 1, ChangedAt: march(7)}, nil) {
				return
			}
		}
	}
	d.heading("A supplier's catalogue, streamed")
	bar := progressbar.NewOptions(count+1, progressbar.OptionSetWriter(progress), progressbar.OptionClearOnFinish())
	res, err := d.products.LoadSeq(ctx, catalogue, scd.Options{Progress: func(p scd.Progress) {
		bar.Describe(p.Step)
		_ = bar.Set64(p.Staged) // a bar that cannot be drawn is no reason to stop
	}})
	if err := errors.Join(err, bar.Finish()); err != nil {
		return err
	}
	fmt.Fprintln(d.out, res.Counts)
	return nil
}
