package integration

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

// widenPool makes a pooler open several connections to the server.
func widenPool(t *testing.T, db *engines.Database) {
	var open []*sql.Tx
	for range 3 {
		open = append(open, must(db.Begin())(t))
	}
	for _, tx := range open {
		check(t, tx.Rollback())
	}
}

func TestRivalLookupsBehindAPooler(t *testing.T) {
	t.Parallel()
	db := newDatabase(t, engines.PgBouncer)
	widenPool(t, db)
	dim := create(t, db, loaders.Item)
	must(dim.Load(t.Context(), items(4, "red"), at(1)))(t)
	var group sync.WaitGroup
	for _, row := range items(4, "red") {
		key := scd.ItemKey{Code: row.Code}
		want := scd.Match{SK: must(dim.Current(t.Context(), key))(t).SK, Found: true}
		group.Go(func() {
			for range 25 {
				if matches, err := dim.Resolve(t.Context(), []scd.Lookup[scd.ItemKey]{{Key: key, At: hour(1)}}); err != nil || matches[0] != want {
					t.Errorf("got %v and the error %v, want %v", matches, err, want)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestTheCasesBehindAPooler(t *testing.T) {
	t.Parallel()
	db := newDatabase(t, engines.PgBouncer)
	widenPool(t, db)
	create(t, db, loaders.Case)
	create(t, db, loaders.TimedCase)
	for _, c := range readCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			empty(t, db, c.mix())
			c.runOn(t, db)
		})
	}
}

func TestLookupsDoNotWaitForALoad(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		must(dim.LoadSeq(t.Context(), func(func(fixtures.Item, error) bool) {
			ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
			defer cancel()
			equal(t, "found", must(dim.Resolve(ctx, make([]scd.Lookup[scd.ItemKey], 1)))(t)[0].Found, false)
		}, scd.Options{}))(t)
	})
}

// loseCommits returns a pool whose connections break when the server answers a COMMIT.
func loseCommits(t *testing.T, db *engines.Database) *sql.DB {
	listener, server := must(net.Listen("tcp", "127.0.0.1:0"))(t), regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(db.DSN)
	// relay copies until a side closes, or until keep says no.
	relay := func(to, from net.Conn, keep func(data []byte) bool) {
		for data := make([]byte, 1<<16); ; {
			n, err := from.Read(data)
			if err != nil || !keep(data[:n]) {
				break
			}
			_, _ = io.Copy(to, bytes.NewReader(data[:n])) // the next read fails too
		}
		_, _ = to.Close(), from.Close()
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			upstream, err := net.Dial("tcp", server)
			if err != nil {
				t.Error(err)
				return
			}
			var committing atomic.Bool
			go relay(upstream, client, func(data []byte) bool { committing.Store(bytes.Contains(data, []byte("COMMIT;"))); return true })
			go relay(client, upstream, func([]byte) bool { return !committing.Load() })
		}
	}()
	pool := must(sql.Open(db.Driver, strings.Replace(db.DSN, server, listener.Addr().String(), 1)))(t)
	t.Cleanup(func() { check(t, errors.Join(pool.Close(), listener.Close())) })
	return pool
}

func TestALostAnswerToTheCommit(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim, cutOff := create(t, db, loaders.Stall), loaders.Stall[db.Dialect](loseCommits(t, db))
		isLogged := func(err error) {
			t.Helper()
			latest := must(dim.Loads(t.Context(), 1))(t)[0]
			wantError(t, err, scd.ErrCommitUnknown, fmt.Sprintf("load %d of Stall, started at %s", latest.ID, latest.Started.Format(time.RFC3339Nano)))
		}
		_, err := cutOff.Load(t.Context(), []fixtures.Stall{{Code: "k"}}, at(1))
		isLogged(err)

		tx := must(cutOff.Begin(t.Context()))(t)
		must(cutOff.In(tx).Load(t.Context(), nil, at(2)))(t)
		isLogged(tx.Commit())
		wantError(t, cutOff.Undo(t.Context()), scd.ErrCommitUnknown)
	}, "sqlite", "duckdb")
}

func TestARefusedCommitIsNotUnknown(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		exec(t, db, "CREATE TABLE facts (sk bigint REFERENCES dim_item (item_sk) DEFERRABLE INITIALLY DEFERRED)")
		tx := must(dim.Begin(t.Context()))(t)
		must(tx.ExecContext(t.Context(), "INSERT INTO facts VALUES (7)"))(t)
		err := tx.Commit()
		wantError(t, err, nil, "constraint")
		equal(t, "unknown", errors.Is(err, scd.ErrCommitUnknown), false)
	}, "duckdb", "mysql") // which defer no constraint
}

func TestAnErrorAmongTheRowsOfAQueryEndsTheTransaction(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		tx := must(dim.Begin(t.Context()))(t)
		defer tx.Rollback()
		must(dim.In(tx).Load(t.Context(), items(3, "red"), at(1)))(t)
		rows := must(tx.QueryContext(t.Context(), map[string]string{
			"sqlite": "SELECT json(CASE WHEN item_sk < 3 THEN '1' ELSE 'no' END) FROM dim_item ORDER BY item_sk",
			"mysql":  "SELECT UUID_TO_BIN(IF(item_sk < 3, NULL, code)) FROM dim_item ORDER BY item_sk",
		}[db.Dialect]))(t)
		for rows.Next() {
			continue
		}
		wantError(t, tx.Commit(), sql.ErrTxDone, rows.Err().Error())
		equal(t, "versions", query(t, db, "SELECT COUNT(*) FROM dim_item"), "0")
	}, "postgres", "duckdb") // where the engine has ended it
}

func TestATransactionEndsWithItsContext(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		ctx, cancel := context.WithCancel(t.Context())
		tx := must(dim.Begin(ctx))(t)
		must(dim.In(tx).Load(t.Context(), items(2, "red"), at(1)))(t)
		unread := must(tx.QueryContext(t.Context(), "SELECT code FROM dim_item"))(t)
		cancel()

		patient, stop := context.WithTimeout(t.Context(), 30*time.Second)
		defer stop()
		equal(t, "a rival", must(dim.Load(patient, items(1, "blue"), at(2)))(t).Counts, scd.Counts{New: 1})
		wantError(t, unread.Err(), context.Canceled)
		wantError(t, tx.Commit(), sql.ErrTxDone)
		equal(t, "connections in use", db.Stats().InUse, 0)
	})
}

func TestNoErrorQuotesAPersonalValue(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Contact)
		exec(t, db, map[string]string{
			"postgres": "ALTER TABLE dim_contact ADD CHECK (CAST(email AS int) > 0)",
			"duckdb":   "CREATE UNIQUE INDEX mine ON dim_contact (email)",
			"mysql":    "CREATE UNIQUE INDEX mine ON dim_contact (email(20))",
		}[db.Dialect])
		_, err := dim.Load(t.Context(), []fixtures.Contact{{ID: 1, Email: "secret"}, {ID: 2, Email: "secret"}}, at(1))
		wantError(t, err, nil, "step open", "may quote a pii value")
		for ; err != nil; err = errors.Unwrap(err) {
			equal(t, "the error shows the value", strings.Contains(fmt.Sprintf("%v %+[1]v %#[1]v", err), "secret"), false)
		}
	}, "sqlite") // whose errors quote none
}
