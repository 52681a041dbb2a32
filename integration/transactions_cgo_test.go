//go:build cgo

package integration

import "github.com/scdgen/scdgen/integration/fixtures/twin/scd/duckdb"

func init() { twins["duckdb"] = duckdb.NewPerson }
