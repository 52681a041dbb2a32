//go:build cgo

package integration

import "github.com/scdgen/scdgen/integration/fixtures/zoned/scd/duckdb"

func init() { zonedByDialect["duckdb"] = zonedLoaders{duckdb.NewWall, duckdb.NewWallDay} }
