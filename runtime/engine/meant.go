package engine

import (
	"encoding/binary"
	"strings"
	"time"
)

// AsMeant undoes what a driver adds to a value of a user's query, so that a field of the given kind
// gets what a script would read from the same column. sqlType is the driver's name for the column's type.
func AsMeant(value any, sqlType string, kind Kind) any {
	switch value := value.(type) {
	case string:
		if sqlType == "BPCHAR" {
			return strings.TrimRight(value, " ")
		}
	case float64:
		if sqlType == "FLOAT4" {
			return float32(value)
		}
	case time.Time:
		if sqlType == "TIMESTAMPTZ" { // which keeps no zone, so the one that it shows is the process's
			return value.UTC()
		}
	case []byte:
		var bits [8]byte
		if sqlType == "BIT" && kind != Bytes && kind != Text && len(value) <= len(bits) {
			copy(bits[len(bits)-len(value):], value)
			return binary.BigEndian.Uint64(bits[:])
		}
	}
	return value
}
