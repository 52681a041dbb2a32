//go:build ignore

// Package trino makes loaders for Iceberg tables on Trino, on the driver github.com/trinodb/trino-go-client.
// The DSN names a catalog and a schema, and should have explicitPrepare=false.
package trino

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/trinodb/trino-go-client/trino"

	"github.com/scdgen/scdgen/runtime/engine"
)

var driver = engine.Driver{
	Bulk:    insertJSON,
	Convert: toText,
	IsLost:  lostToRival,
	Exists: func(err error) bool {
		failure := failureOf(err)
		return failure != nil && strings.HasSuffix(failure.ErrorName, "ALREADY_EXISTS")
	},
	RefusesSemicolon: true,
}

func failureOf(err error) *trino.ErrTrino {
	failure, _ := errors.AsType[*trino.ErrTrino](err)
	return failure
}

// lostToRival holds only where nothing was written: the script saw another load's commit, or Iceberg
// refused the commit as a conflict. After any other failure of a commit, its outcome may be unknown.
func lostToRival(err error) bool {
	failure := failureOf(err)
	if failure == nil {
		return false
	}
	for cause := &failure.FailureInfo; cause != nil; cause = cause.Cause {
		if cause.Type == "org.apache.iceberg.exceptions.ValidationException" {
			return true
		}
	}
	return strings.HasPrefix(failure.Message, "rival: ")
}

// toText sends every value as text, which the statements convert.
func toText(c *engine.Column, value any) (any, error) {
	switch value := value.(type) {
	case string:
		return value, nil
	case []byte:
		return hex.EncodeToString(value), nil
	case time.Time:
		return engine.TimeText(c, value), nil
	case float64:
		if math.IsInf(value, 0) {
			return fmt.Sprint(value, "inity"), nil
		}
	}
	return fmt.Sprint(value), nil
}

// maxStatement is a little under the server's default query.max-length.
const maxStatement = 990_000

// insertJSON sends as many rows as fit a statement, as one JSON array.
func insertJSON(ctx context.Context, conn *sql.Conn, table engine.Table, rows [][]any) error {
	room := maxStatement - 2*len(table.Statement)
	var (
		pending [][]byte
		size    int
	)
	send := func() error {
		_, err := conn.ExecContext(ctx, table.Statement, "["+string(bytes.Join(pending, []byte(",")))+"]")
		pending, size = nil, 0
		return err
	}
	for _, row := range rows {
		text, err := json.Marshal(row)
		if err != nil {
			return err
		}
		cost := len(text) + bytes.Count(text, []byte("'")) + len(",") // the driver doubles each quote
		if cost > room {
			return fmt.Errorf("a row takes %d bytes, and a statement has room for %d; use LoadStaged", cost, room)
		}
		if size+cost > room {
			if err := send(); err != nil {
				return err
			}
		}
		pending, size = append(pending, text), size+cost
	}
	return send()
}
