//go:build cgo

package integration

import (
	beforeOnDuckdb "github.com/scdgen/scdgen/integration/fixtures/grown/before/scd/duckdb"
	"github.com/scdgen/scdgen/integration/fixtures/grown/scd/duckdb"
)

func init() {
	grownByDialect["duckdb"] = grownLoaders{beforeOnDuckdb.NewShop, beforeOnDuckdb.NewKiosk, duckdb.NewShop, duckdb.NewKiosk}
}
