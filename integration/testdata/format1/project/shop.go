// Package shop is a project as the first release left it.
package shop

import "time"

// Details has each role that goes with or without a time.
type Details struct {
	Born    int32   `scd:"type0"`
	Name    string  `scd:"type1,size=20"`
	Email   string  `scd:"type1,pii,size=20"`
	Street  string  `scd:"type2,pii,size=20"`
	City    string  `scd:"type2,size=8"`
	Tier    string  `scd:"type3,size=8"`
	Region  string  `scd:"type6,size=8"`
	Batch   int32   `scd:"carry"`
	Gone    bool    `scd:"deleted"`
	Segment *string `scd:"type2,size=8"`
}

// Customer is dated by its loads.
type Customer struct {
	Tenant string `scd:"key,size=5"`
	Code   string `scd:"key,size=5"`
	Details
	Note string `scd:"type1,scope=current,size=8"`
}

// Supplier is dated by its source.
type Supplier struct {
	Tenant string `scd:"key,size=5"`
	Code   string `scd:"key,size=5"`
	Details
	Credit   float64   `scd:"type2,precision=8,scale=2"`
	Changed  time.Time `scd:"time"`
	Position int64     `scd:"sequence"`
}

// Branch has a table that another job wrote first.
type Branch struct {
	Code string `scd:"key,size=5"`
	City string `scd:"type2,size=8"`
}
