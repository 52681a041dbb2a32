//go:build ignore

// Package oracle makes loaders for Oracle 19c and later, on the driver github.com/sijms/go-ora/v2.
package oracle

import (
	"context"
	"database/sql"
	sqldriver "database/sql/driver"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/scdgen/scdgen/runtime/engine"
)

var driver = engine.Driver{
	Bulk:    bindArrays,
	Convert: toText,
	Open:    stopAutocommit,
	Exists: func(err error) bool {
		const nameInUse, columnsIndexed = "ORA-00955", "ORA-01408"
		return strings.Contains(err.Error(), nameInUse) || strings.Contains(err.Error(), columnsIndexed)
	},
	RefusesSemicolon: true,
}

// stopAutocommit begins a transaction in the driver, which otherwise commits each statement.
// It makes no sql.Tx: while one is open, a statement that finds the connection broken never returns.
func stopAutocommit(ctx context.Context, conn *sql.Conn) (func(context.Context) error, error) {
	var tx sqldriver.Tx
	err := conn.Raw(func(raw any) (err error) {
		native, ok := raw.(sqldriver.ConnBeginTx)
		if !ok {
			return fmt.Errorf("the connection is a %T, which cannot begin a transaction", raw)
		}
		tx, err = native.BeginTx(context.WithoutCancel(ctx), sqldriver.TxOptions{})
		return err
	})
	return func(context.Context) error { return conn.Raw(func(any) error { return tx.Rollback() }) }, err
}

// toText sends every value as text, which the statements convert. The driver would send a time
// with a zone, and a float as a NUMBER, which holds fewer values.
func toText(c *engine.Column, value any) (any, error) {
	var text string
	switch value := value.(type) {
	case string:
		text = value
	case []byte:
		text = hex.EncodeToString(value)
	case int64:
		text = strconv.FormatInt(value, 10)
	case bool:
		text = map[bool]string{false: "0", true: "1"}[value]
	case time.Time:
		text = engine.TimeText(c, value)
	case float64:
		if math.IsInf(value, 0) {
			return nil, errors.New("is infinite")
		}
		text = strconv.FormatFloat(value, 'E', -1, 64)
	}
	switch {
	case len(text) > 4000:
		return nil, errors.New("is longer than Oracle can compare: 4000 bytes of text, or 2000 of binary")
	case text == "" && c.Role == engine.Key:
		return nil, errors.New("is empty, which Oracle stores as NULL")
	}
	return text, nil
}

// bindArrays gives each parameter a slice, which the driver sends in one round trip.
func bindArrays(ctx context.Context, conn *sql.Conn, table engine.Table, rows [][]any) error {
	arrays := make([]any, len(table.Columns))
	for i := range arrays {
		column := make([]string, len(rows))
		for j, row := range rows {
			column[j], _ = row[i].(string) // NULL becomes the empty text, which is NULL to Oracle
		}
		arrays[i] = column
	}
	_, err := conn.ExecContext(ctx, table.Statement, arrays...)
	return err
}
