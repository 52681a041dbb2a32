// Package warehouse declares the dimensions of a small shop.
package warehouse

import "time"

//go:generate go tool scdgen

// Customer is extracted in full each night.
type Customer struct {
	Code    string  `scd:"key,size=15"`
	Name    string  `scd:"type1"` // A new name is a correction.
	Country string  `scd:"type2"` // Sales count where they happened.
	Segment *string `scd:"type2"`
}

// Product comes as a change feed, so its rows say when they happened and may be late.
type Product struct {
	SKU       string    `scd:"key,size=20"`
	Title     string    `scd:"type1"`
	Price     float64   `scd:"type2,precision=10,scale=2"`
	ChangedAt time.Time `scd:"time"`
	Withdrawn bool      `scd:"deleted"`
}
