//go:build cgo

package engines

import _ "github.com/duckdb/duckdb-go/v2" // the driver "duckdb"
