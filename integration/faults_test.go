package integration

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

// sessionState shows what a load might leave behind on the pool's one connection.
func sessionState(t *testing.T, db *engines.Database) string {
	t.Helper()
	equal(t, "connections in use", db.Stats().InUse, 0)
	switch db.Dialect {
	case "sqlite":
		exec(t, db, "BEGIN", "ROLLBACK")
		return query(t, db, "SELECT name FROM temp.sqlite_schema UNION ALL SELECT * FROM pragma_cache_size UNION ALL SELECT * FROM pragma_temp_store")
	case "duckdb":
		exec(t, db, "BEGIN", "ROLLBACK")
		return query(t, db, "SELECT table_name FROM information_schema.tables WHERE table_catalog = 'temp' UNION ALL SELECT name || value FROM duckdb_settings()")
	case "postgres":
		return query(t, db, `SELECT relname::text FROM pg_class WHERE relnamespace = pg_my_temp_schema()
			UNION ALL SELECT name || setting FROM pg_settings WHERE setting <> reset_val
			UNION ALL SELECT mode FROM pg_locks WHERE pid = pg_backend_pid() AND (mode LIKE '%RowExclusive%' OR locktype = 'advisory')`)
	case "mysql":
		exec(t, db, "SET TRANSACTION READ WRITE") // fails inside a transaction
		for _, table := range []string{"scd_item_batch", "scd_item_changes", "scd_person_batch", "scd_person_load", "scd_person_summary"} {
			_, err := db.Exec("SELECT 1 FROM " + table)
			wantError(t, err, nil, "doesn't exist")
		}
		return query(t, db, "SHOW SESSION VARIABLES WHERE variable_name NOT IN ('timestamp', 'pseudo_thread_id', 'last_insert_id', 'identity', 'error_count', 'warning_count', 'statement_id')")
	}
	return ""
}

func TestCancellingAtEveryStepLeavesNothing(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		db.SetMaxOpenConns(1)
		session := sessionState(t, db)
		dim := create(t, db, loaders.Person)
		must(dim.Load(t.Context(), []fixtures.Person{person("a", 1, "DE", 1), person("a", 2, "DE", 1)}, snapshotAt(1)))(t)
		tables := dump(t, db, personTables...)
		rows := []fixtures.Person{person("a", 1, "FR", 2), person("a", 3, "DE", 2), person("a", 4, "bad", 2)}

		for steps := 1; ; steps++ {
			ctx, cancel := context.WithCancel(t.Context())
			left, last := steps, ""
			_, err := dim.Load(ctx, rows, scd.Options{At: hour(2), Snapshot: true, MaxRejects: 1, Progress: func(p scd.Progress) {
				if left--; left == 0 {
					last = p.Step
					cancel()
				}
			}})
			cancel()
			equal(t, "the session after "+last, sessionState(t, db), session)
			if last == "commit" {
				check(t, err)
				break
			}
			wantError(t, err, context.Canceled)
			equal(t, "the tables after "+last, dump(t, db, personTables...), tables)
		}
		equal(t, "the load that was let be", query(t, db, "SELECT id, country FROM person_current"), "1 FR\n3 DE")
	})
}

func TestFailingSourcesStoreNothing(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		db.SetMaxOpenConns(1)
		dim := create(t, db, loaders.Item)
		must(dim.Load(t.Context(), items(2, "red"), at(1)))(t)
		tables, session := dump(t, db, "dim_item", "dim_item_loads"), sessionState(t, db)
		failure := errors.New("the extract broke off")
		for _, how := range []string{"error", "panic", "cancel"} {
			ctx, cancel := context.WithCancel(t.Context())
			err := func() (err error) {
				defer func() {
					if r := recover(); r != nil {
						err = r.(error)
					}
				}()
				_, err = dim.LoadSeq(ctx, func(yield func(fixtures.Item, error) bool) {
					for _, row := range items(15_000, "blue") { // more than is sent at once
						if !yield(row, nil) {
							return
						}
					}
					switch how {
					case "panic":
						panic(failure)
					case "cancel":
						cancel()
					default:
						yield(fixtures.Item{}, failure)
					}
				}, snapshotAt(2))
				return err
			}()
			cancel()
			wantError(t, err, map[bool]error{true: context.Canceled, false: failure}[how == "cancel"])
			equal(t, "the tables after "+how, dump(t, db, "dim_item", "dim_item_loads"), tables)
			equal(t, "the session after "+how, sessionState(t, db), session)
		}

		// The source takes the pool's only connection.
		copied := scd.QueryItem(t.Context(), db, "SELECT code, name, 'green' AS color FROM dim_item")
		equal(t, "a load from the same pool", must(dim.LoadSeq(t.Context(), copied, at(2)))(t).Counts, scd.Counts{Changed: 2})
	})
}

func TestAFailureInTheLastStatementStoresNothing(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		must(dim.Load(t.Context(), items(2, "red"), at(1)))(t)
		before := dump(t, db, "dim_item")
		exec(t, db, "ALTER TABLE dim_item_loads DROP COLUMN unchanged_keys")
		_, err := dim.Load(t.Context(), items(3, "blue"), at(2))
		wantError(t, err, nil, "step log")
		equal(t, "the dimension", dump(t, db, "dim_item"), before)
	})
}

func TestAWaitingLoadCanBeCancelled(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		must(dim.LoadSeq(t.Context(), func(yield func(fixtures.Item, error) bool) {
			ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
			defer cancel()
			_, err := dim.Load(ctx, items(1, "rival"), scd.Options{})
			wantError(t, err, context.DeadlineExceeded)
			equal(t, "a reader beside the load", len(must(dim.History(t.Context(), scd.ItemKey{Code: "i0"}))(t)), 0)
			yield(items(1, "red")[0], nil)
		}, scd.Options{}))(t)
		equal(t, "table", query(t, db, "SELECT color FROM dim_item"), "red")
	})
}

// watch reads until the function that it returns is called, and fails if it sees half a load.
func watch(t *testing.T, dim *scd.ItemLoader) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var reader sync.WaitGroup
	reader.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			colors := map[string]int{}
			for version, err := range dim.AsOf(t.Context(), day(99_999)) {
				if colors[version.Color]++; err != nil {
					t.Error(err)
				}
			}
			for color, count := range colors {
				if count != childRows {
					t.Errorf("a reader saw %d rows of %s, among %v", count, color, colors)
				}
			}
		}
	})
	return func() { cancel(); reader.Wait() }
}

func TestRivalLoadsTakeTurns(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		const rivals = 8
		dim := create(t, db, loaders.Item)
		defer watch(t, dim)()
		var group sync.WaitGroup
		for i := range rivals {
			group.Go(func() {
				color := string(rune('a' + i))
				if db.Dialect != "duckdb" {
					if err := child(db, "three", color).Run(); err != nil {
						t.Error(err)
					}
					return
				}
				for round := range 3 { // only one process can open its file
					if _, err := dim.Load(t.Context(), items(childRows, fmt.Sprint(color, round)), scd.Options{Snapshot: true}); err != nil {
						t.Error(err)
					}
				}
			})
		}
		group.Wait()
		equal(t, "versions", query(t, db, "SELECT COUNT(*) FROM dim_item"), strconv.Itoa(rivals*3*childRows))
		equal(t, "faults", len(must(dim.Verify(t.Context()))(t)), 0)
	})
}

func TestRivalsInferAKeyOnce(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Person)
		var (
			group   sync.WaitGroup
			answers [4]string
		)
		for i := range answers {
			group.Go(func() {
				var err error
				if db.Dialect == "duckdb" {
					var matches []scd.Match
					matches, err = dim.ResolveOrInfer(t.Context(), []scd.Lookup[scd.PersonKey]{{Key: scd.PersonKey{Tenant: "a"}, At: epoch}})
					answers[i] = fmt.Sprint(matches)
				} else {
					var output []byte
					output, err = child(db, "infer", "").Output()
					answers[i] = string(bytes.TrimSpace(output))
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		want := "[{" + query(t, db, "SELECT person_sk FROM dim_person WHERE tenant = 'a'") + " true}]"
		equal(t, "answers", answers, [4]string{want, want, want, want})
	})
}

func TestWritingToStagingDuringALoad(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		dice, loaded := rand.New(rand.NewPCG(1, 2)), 0
		meddle := func(scd.Progress) {
			statement := fmt.Sprintf("DELETE FROM stg_item WHERE code = 'k%d'", dice.IntN(4))
			if dice.IntN(3) == 0 {
				statement = fmt.Sprintf("INSERT INTO stg_item VALUES ('k%d', 'n', 'c%d')", dice.IntN(4), dice.IntN(3))
			}
			if _, err := db.Exec(statement); err != nil {
				t.Error(err)
			}
		}
		for range 25 {
			_, err := dim.LoadStaged(t.Context(), scd.Options{Snapshot: true, AllowMassDelete: true, Progress: meddle})
			if err == nil {
				loaded++
			} else if !errors.Is(err, scd.ErrBadRows) {
				t.Log(err) // a load may fail; it must not do harm
			}
			equal(t, "faults", fmt.Sprint(must(dim.Verify(t.Context()))(t)), "[]")
		}
		equal(t, "most loads went through", loaded > 12, true)
	}, "sqlite") // where a load holds the only write lock
}

func TestKilledProcessesLeaveWholeLoads(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		check(t, db.Close()) // DuckDB lets one process have the file
		dice := rand.New(rand.NewPCG(3, 4))
		for i := range 5 {
			command := child(db, "forever", string(rune('a'+i)))
			output := bufio.NewReader(must(command.StdoutPipe())(t))
			check(t, command.Start())
			must(output.ReadString('\n'))(t)
			time.Sleep(time.Duration(dice.IntN(80_000)) * time.Microsecond)
			check(t, command.Process.Kill())
			wantError(t, command.Wait(), nil, "killed")
		}
		db.DB = must(sql.Open(db.Driver, db.DSN))(t)
		dim := loaders.Item[db.Dialect](db.DB)
		equal(t, "the next load", must(dim.Load(t.Context(), items(childRows, "last"), scd.Options{}))(t).Counts, scd.Counts{Changed: childRows})
		equal(t, "versions", query(t, db, "SELECT COUNT(*) FROM dim_item"), strconv.Itoa(childRows*len(must(dim.Loads(t.Context(), 1000))(t))))
		equal(t, "faults", len(must(dim.Verify(t.Context()))(t)), 0)
	})
}

func TestAFullDisk(t *testing.T) {
	db := newDatabase(t, engines.SQLite)
	db.SetMaxOpenConns(1)
	dim := create(t, db, loaders.Item)
	must(dim.Load(t.Context(), items(10, "red"), at(1)))(t)
	before, session := dump(t, db, "dim_item", "dim_item_loads"), sessionState(t, db)
	exec(t, db, "PRAGMA max_page_count = 30")
	_, err := dim.Load(t.Context(), items(5000, "blue"), at(2))
	wantError(t, err, nil, "full")
	equal(t, "the tables", dump(t, db, "dim_item", "dim_item_loads"), before)
	equal(t, "the session", sessionState(t, db), session)
	exec(t, db, "PRAGMA max_page_count = 10000")
	must(dim.Load(t.Context(), items(5000, "blue"), at(2)))(t)
}

func TestAMillionBadRowsTakeBoundedMemory(t *testing.T) {
	long(t)
	dim := create(t, newDatabase(t, engines.Postgres), loaders.Item)
	var peak uint64
	_, err := dim.LoadSeq(t.Context(), func(yield func(fixtures.Item, error) bool) {
		for i := range 1_000_000 {
			if !yield(fixtures.Item{Code: strconv.Itoa(i), Name: "\x00"}, nil) {
				return
			}
		}
	}, scd.Options{Progress: func(scd.Progress) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		peak = max(peak, stats.HeapAlloc)
	}})
	equal(t, "bad rows", badRows(t, err).Count, 1e6)
	if peak > 64<<20 {
		t.Errorf("the heap reached %d MB", peak>>20)
	}
}

func TestAnotherPostgresDriverIsToldToUsePgx(t *testing.T) {
	db := newDatabase(t, engines.Postgres)
	other := sql.OpenDB(engines.Disguised(db))
	defer func() { check(t, other.Close()) }()
	dim := loaders.Item["postgres"](other)
	check(t, dim.CreateSchema(t.Context()))
	_, err := dim.Load(t.Context(), items(1, "red"), at(1))
	wantError(t, err, nil, "github.com/jackc/pgx/v5/stdlib")
}

func TestSQLitesTemporaryDatabaseIsLeftAsItWas(t *testing.T) {
	db := newDatabase(t, engines.SQLite)
	db.SetMaxOpenConns(1)
	dim := create(t, db, loaders.Item)
	must(dim.Load(t.Context(), items(5000, "red"), at(1)))(t)
	equal(t, "pages left", query(t, db, "PRAGMA temp.page_count"), "0")
	exec(t, db, "CREATE TEMP TABLE mine AS SELECT 7")
	must(dim.Load(t.Context(), items(1, "blue"), at(2)))(t)
	equal(t, "the user's table", query(t, db, "SELECT * FROM mine"), "7")
}

func TestBrokenConnectionFailsTheLoad(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		tx := must(dim.Begin(t.Context()))(t)
		defer tx.Rollback()
		err := tx.Use(func(conn *sql.Conn) error { return conn.Raw(func(any) error { return driver.ErrBadConn }) })
		equal(t, "the break is reported", errors.Is(err, driver.ErrBadConn), true)
		_, err = dim.In(tx).Load(t.Context(), items(2, "red"), at(1))
		equal(t, "the load fails", err != nil, true)
		equal(t, "the commit fails", tx.Commit() != nil, true)
	})
}

// This test is not parallel, since the others share its servers.
func TestAServerThatStopsLeavesWholeLoads(t *testing.T) {
	for _, engine := range []*engines.Engine{engines.Postgres, engines.MySQL} {
		t.Run(engine.Name, func(t *testing.T) {
			db := newDatabase(t, engine)
			dim := create(t, db, loaders.Item)
			must(dim.Load(t.Context(), items(childRows, "red"), at(1)))(t)
			for _, step := range []string{"close", "clean up", "commit"} {
				before := dump(t, db, "dim_item", "dim_item_loads")
				_, err := dim.Load(t.Context(), items(childRows, step), scd.Options{Progress: after(step, db.Crash)})
				equal(t, "connections in use", db.Stats().InUse, 0)
				check(t, db.Restart())
				equal(t, "the load fails if the server stops after "+step, err != nil, step != "commit")
				equal(t, "the tables are as they were after "+step, dump(t, db, "dim_item", "dim_item_loads") == before, err != nil)
			}
			equal(t, "the next load", must(dim.Load(t.Context(), items(childRows, "last"), scd.Options{}))(t).Counts, scd.Counts{Changed: childRows})
			equal(t, "versions", query(t, db, "SELECT color, COUNT(*) FROM dim_item GROUP BY color"), "commit 300\nlast 300\nred 300")
			equal(t, "faults", len(must(dim.Verify(t.Context()))(t)), 0)
		})
	}
}
