package integration

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

func person(tenant string, id int, country string, n int) fixtures.Person {
	return fixtures.Person{Tenant: tenant, ID: id, Email: "e", Street: "s", Note: "n", Country: country, Time: hour(n)}
}

var personTables = []string{
	"dim_person", "person_current", "dim_person_seen", "dim_person_rejects", "dim_person_forgotten",
	"dim_person_undo", "dim_person_undo_keys", "dim_person_undo_seen", "dim_person_removed", "dim_person_loads",
}

func dump(t failer, db *engines.Database, tables ...string) (text string) {
	for _, table := range tables {
		text += table + "\n" + query(t, db, "SELECT * FROM "+table) + "\n"
	}
	return text
}

func TestRejects(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Person)
		must(dim.Load(t.Context(), []fixtures.Person{person("a", 1, "DE", 1), person("a", 2, "DE", 1)}, snapshotAt(1)))(t)
		rows := []fixtures.Person{person("a", 1, "Germany", 2), person("a", 2, "FR", 2), person("a", 3, "x", 2), person("a", 3, "y", 2), person("\x00", 4, "DE", 2)}

		opts := snapshotAt(2)
		for _, opts.MaxRejects = range []int{0, 3} {
			_, err := dim.Load(t.Context(), rows, opts)
			wantError(t, err, scd.ErrBadRows)
		}
		equal(t, "rejects of refused loads", query(t, db, "SELECT COUNT(*) FROM dim_person_rejects"), "0")
		opts.MaxRejects = 4
		equal(t, "counts", must(dim.Load(t.Context(), rows, opts))(t).Counts, scd.Counts{Changed: 1, Rejected: 4})
		equal(t, "rejects", query(t, db, "SELECT scd_load_id, id, country, scd_cause FROM dim_person_rejects"), strings.Join([]string{
			"2 1 Germany Country: is longer than 2 characters", "2 3 x Country: differs between duplicate rows",
			"2 3 y Country: differs between duplicate rows", `2 4 DE Tenant: holds a NUL character ("\x00")`,
		}, "\n"))
		equal(t, "a rejected row's key is present", query(t, db, "SELECT id, country FROM person_current"), "1 DE\n2 FR")

		_, err := create(t, db, loaders.Item).Load(t.Context(), nil, scd.Options{MaxRejects: 1})
		wantError(t, err, errors.ErrUnsupported, "rejects = true")
	})
}

func TestLogPreviewAndProgress(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Person)
		var steps []string
		opts := scd.Options{At: hour(1), Snapshot: true, MaxRejects: 5, Scope: scd.PersonScope{Tenant: "a"}, Progress: func(p scd.Progress) {
			steps = append(steps, fmt.Sprint(p.Step, " ", p.Done, " ", p.Staged))
		}}
		must(dim.Load(t.Context(), []fixtures.Person{person("a", 1, "DE", 1), person("a", 2, "DE", 1)}, opts))(t)
		for _, want := range []string{"source false 2", "source true 2", "classify true 2", "commit true 2"} {
			equal(t, "progress has "+want, slices.Contains(steps, want), true)
		}
		record := must(dim.Loads(t.Context(), 10))(t)[0]
		equal(t, "times", time.Since(record.Started).Abs() < time.Minute && !record.Finished.Before(record.Started.Truncate(time.Millisecond)), true)
		record.Started, record.Finished = time.Time{}, time.Time{}
		equal(t, "log", fmt.Sprintf("%#v", record),
			fmt.Sprintf("%#v", scd.LoadRecord{ID: 1, Counts: scd.Counts{New: 2}, At: hour(1), Snapshot: true, MaxRejects: 5, Scope: `Tenant="a"`}))

		rows := []fixtures.Person{person("a", 1, "FR", 2), person("a", 3, "DE", 2)}
		rows[0].Email = "secret"
		preview := must(dim.Load(t.Context(), rows, scd.Options{DryRun: true, Preview: 10}))(t).Preview
		equal(t, "preview", fmt.Sprint(preview), `[{{a 1} change Email (pii) (pii)} {{a 1} change Country "DE" "FR"} {{a 3} new   }]`)
		equal(t, "bounded preview", len(must(dim.Load(t.Context(), rows, scd.Options{DryRun: true, Preview: 1}))(t).Preview), 1)
		equal(t, "loads", len(must(dim.Loads(t.Context(), 10))(t)), 1)
	})
}

func TestVerifyFindsEachPlantedFault(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Hybrid)
		if db.Dialect == "sqlite" || db.Dialect == "sqlserver" && !db.Emulated {
			exec(t, db, "DROP INDEX dim_hybrid_current_idx"+map[string]string{"sqlserver": " ON dim_hybrid"}[db.Dialect])
		}
		yes := map[bool]string{true: "1", false: "TRUE"}[db.Dialect == "sqlserver" || db.Dialect == "oracle"]
		const last = "(SELECT MAX(x) FROM (SELECT valid_from AS x FROM dim_hybrid) starts)"
		for _, c := range []struct{ change, where, problem string }{
			{"valid_to = " + last, "1", "overlapping versions"},
			{"is_current = " + yes, "1", "several current versions"},
			{"valid_to = valid_from", "3", "a flag that disagrees with the dates"},
			{"valid_from = " + last, "1", "a version that ends before it starts"},
			{"c = 'other'", "2", "C differs between versions"},
			{"a = NULL", "2", "A differs between versions"},
			{"previous_a = 'other'", "3", "A differs between versions"},
			{"current_b = 'other'", "1", "B differs between versions"},
		} {
			empty(t, db, mixNamed("Hybrid"))
			rows := []fixtures.Hybrid{{Code: "sound", Time: hour(1)}}
			for n := 1; n <= 3; n++ {
				rows = append(rows, fixtures.Hybrid{Code: "k", A: new("a"), B: new(fmt.Sprint(n)), Time: hour(n)})
			}
			must(dim.Load(t.Context(), rows, scd.Options{}))(t)
			exec(t, db, "UPDATE dim_hybrid SET "+c.change+" WHERE b = '"+c.where+"'")
			equal(t, c.change, fmt.Sprint(must(dim.Verify(t.Context()))(t)), "[{{k} "+c.problem+"}]")
		}
	})
}

func TestUndoRestoresEveryTable(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Person)
		wantError(t, dim.Undo(t.Context()), scd.ErrNothingToUndo)
		var states []string
		for n, rows := range [][]fixtures.Person{
			{person("a", 1, "DE", 1), person("a", 2, "DE", 1)},
			{person("a", 1, "FR", 4), person("a", 3, "bad", 4)},
			{person("a", 1, "IT", 3), {Tenant: "a", ID: 2, Email: "new", Phone: new("1"), Time: hour(6)}},
		} {
			must(dim.Load(t.Context(), rows, scd.Options{At: hour(2 + 3*n), Snapshot: true, MaxRejects: 1}))(t)
			states = append(states, dump(t, db, personTables[:5]...))
		}
		for _, want := range []string{states[1], states[0]} {
			check(t, dim.Undo(t.Context()))
			equal(t, "after Undo", dump(t, db, personTables[:5]...), want)
		}
		wantError(t, dim.Undo(t.Context()), scd.ErrNothingToUndo)
		equal(t, "undo data left", dump(t, db, personTables[5:8]...), strings.Join(personTables[5:8], "\n\n")+"\n\n")

		// The time guard has gone back too.
		must(dim.Load(t.Context(), []fixtures.Person{person("a", 1, "ES", 3), person("a", 2, "DE", 1)}, snapshotAt(3)))(t)
		loads := must(dim.Loads(t.Context(), 10))(t)
		removed := slices.Concat(loads[1].Removed, loads[2].Removed)
		equal(t, "log", fmt.Sprint(loads[0].Undone.IsZero(), loads[1].Undone.IsZero(), len(loads[2].Removed)), "true false 1")
		equal(t, "a surrogate is used again", slices.Contains(removed, must(dim.Current(t.Context(), scd.PersonKey{Tenant: "a", ID: 1}))(t).SK), false)
		wantError(t, create(t, db, loaders.Item).Undo(t.Context()), errors.ErrUnsupported, "undo_loads")
	})
}

// driverError brings out a message that is withheld for fear of personal data.
func driverError(err error) error {
	if withheld := (interface{ As(any) bool })(nil); errors.As(err, &withheld) {
		withheld.As(&err)
	}
	return err
}

func TestForeignKeysBlockUndoAndNoLoad(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Person)
		must(dim.Load(t.Context(), []fixtures.Person{person("a", 1, "DE", 1)}, scd.Options{}))(t)
		exec(t, db, "CREATE TABLE facts (person_sk "+map[bool]string{true: "NUMBER(19)", false: "bigint"}[db.Dialect == "oracle"]+", FOREIGN KEY (person_sk) REFERENCES dim_person (person_sk))",
			"INSERT INTO facts SELECT person_sk FROM dim_person")
		rows := []fixtures.Person{person("a", 1, "DE", 0), person("a", 1, "FR", 2)}
		rows[1].Email = "new"
		must(dim.Load(t.Context(), rows, scd.Options{}))(t)
		exec(t, db, "INSERT INTO facts SELECT person_sk FROM dim_person")
		before := dump(t, db, personTables...)
		wantError(t, driverError(dim.Undo(t.Context())), nil, map[string]string{
			"sqlite": "FOREIGN KEY constraint failed", "postgres": "violates foreign key constraint",
			"duckdb": "Violates foreign key constraint", "mysql": "a foreign key constraint fails",
		}[db.Dialect])
		equal(t, "after a blocked Undo", dump(t, db, personTables...), before)
	})
}

func TestForgetLeavesTheValueNowhere(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim, key := create(t, db, loaders.Person), scd.PersonKey{Tenant: "a", ID: 1}
		row := func(n int) fixtures.Person {
			secret := fmt.Sprint("secret", n)
			return fixtures.Person{Tenant: "a", ID: 1, Email: secret, Street: secret, Phone: &secret, Note: secret, Country: "DE", Time: hour(n)}
		}
		bad, other := row(9), person("a", 2, "DE", 1)
		bad.Country, other.Email = "Germany", "kept"
		must(dim.Load(t.Context(), []fixtures.Person{row(1), row(2), other}, scd.Options{}))(t)
		must(dim.Load(t.Context(), []fixtures.Person{row(4), bad}, scd.Options{MaxRejects: 1}))(t)
		dates := "SELECT person_sk, valid_from, valid_to FROM dim_person"
		before := query(t, db, dates)

		isGone := func(after string) {
			t.Helper()
			all := dump(t, db, personTables...)
			equal(t, "the value is there after "+after, strings.Contains(all, "secret"), false)
			equal(t, "another key's value is there after "+after, strings.Contains(all, "kept"), true)
		}
		check(t, dim.Forget(t.Context(), key))
		check(t, dim.Forget(t.Context(), key))
		isGone("Forget")
		check(t, dim.Undo(t.Context()))
		isGone("Undo")
		equal(t, "replays and new rows", must(dim.Load(t.Context(), []fixtures.Person{row(1), row(3), row(5), bad}, scd.Options{MaxRejects: 1}))(t).Changed, 0)
		isGone("later loads")
		equal(t, "versions", strings.Count(query(t, db, dates), "\n"), strings.Count(before, "\n")-1)

		for _, email := range []string{"secret\x00", strings.Repeat("secret", 9)} {
			_, err := dim.Load(t.Context(), []fixtures.Person{{Tenant: "a", ID: 3, Email: email, Time: hour(1)}}, scd.Options{})
			wantError(t, err, scd.ErrBadRows, "Email")
			equal(t, "the error shows the value", strings.Contains(err.Error(), "secret"), false)
		}
	})
}

func TestForgetWithNoOtherFeature(t *testing.T) {
	onRealAndTrino(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Contact)
		must(dim.Load(t.Context(), []fixtures.Contact{{ID: 1, Email: "secret"}, {ID: 2, Email: "public"}}, at(1)))(t)
		check(t, dim.Forget(t.Context(), scd.ContactKey{ID: 1}))
		equal(t, "versions", query(t, db, "SELECT id, email FROM dim_contact"), "1 <nil>\n2 public")
	})
}

func TestScopedSnapshots(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Person)
		snapshot := func(tenant string, n int, rows ...fixtures.Person) (scd.Result[scd.PersonKey], error) {
			return dim.Load(t.Context(), rows, scd.Options{At: hour(n), Snapshot: true, MaxRejects: 9, Scope: scd.PersonScope{Tenant: tenant}})
		}
		const hostile = "' OR'"
		must(snapshot("a", 5, person("a", 1, "DE", 1), person("a", 2, "DE", 1)))(t)
		must(snapshot(hostile, 2, person(hostile, 1, "DE", 1)))(t)
		equal(t, "counts", must(snapshot("a", 6, person("a", 1, "DE", 1)))(t).Counts, scd.Counts{Deleted: 1, Unchanged: 1})
		_, err := snapshot(hostile, 3)
		wantError(t, err, scd.ErrMassDelete, "1 of 1")
		_, err = snapshot("a", 5)
		wantError(t, err, scd.ErrOutOfOrder)
		_, err = snapshot("a", 7, person("a", 1, "DE", 1), person("b", 1, "DE", 1))
		wantError(t, err, scd.ErrBadRows, "Tenant is outside the scope")
		_, err = create(t, db, loaders.Item).Load(t.Context(), nil, scd.Options{Scope: scd.PersonScope{}})
		wantError(t, err, scd.ErrBadOptions, "Person")
	})
}

func TestRowsClosedEarlyLeaveATransactionSound(t *testing.T) {
	tx := must(create(t, newDatabase(t, engines.SQLite), loaders.Item).Begin(t.Context()))(t)
	defer tx.Rollback()
	for range 2000 {
		ctx, cancel := context.WithCancel(t.Context())
		check(t, must(tx.QueryContext(ctx, "SELECT 1"))(t).Close()) //nolint:rowserrcheck // the next call reports it
		cancel()
		runtime.Gosched()
	}
	check(t, tx.Commit())
}

func TestCallersTransaction(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		goods, events := create(t, db, loaders.Item), create(t, db, loaders.Event)
		exec(t, db, "CREATE TABLE facts (item_sk int)")
		counts := func() string {
			return query(t, db, "SELECT (SELECT COUNT(*) FROM dim_item), (SELECT COUNT(*) FROM dim_event), COUNT(*) FROM facts")
		}
		begin := func() *scd.Tx {
			tx := must(goods.Begin(t.Context()))(t)
			t.Cleanup(tx.Rollback)
			must(goods.In(tx).Load(t.Context(), items(2, "red"), at(1)))(t)
			must(goods.In(tx).Load(t.Context(), items(9, "blue"), scd.Options{DryRun: true}))(t)
			must(goods.In(tx).Load(t.Context(), items(1, "blue"), at(2)))(t)
			match := must(goods.In(tx).Resolve(t.Context(), []scd.Lookup[scd.ItemKey]{{Key: scd.ItemKey{Code: "i0"}, At: hour(2)}}))(t)[0]
			equal(t, "its own load is seen", match.SK, must(goods.In(tx).Current(t.Context(), scd.ItemKey{Code: "i0"}))(t).SK)
			must(tx.ExecContext(t.Context(), fmt.Sprint("INSERT INTO facts VALUES (", match.SK, ")")))(t)
			return tx
		}

		tx := begin()
		_, err := events.In(tx).Load(t.Context(), []fixtures.Event{{Code: "k"}}, scd.Options{})
		wantError(t, err, scd.ErrBadRows)
		wantError(t, tx.Commit(), sql.ErrTxDone)
		equal(t, "after a failed load", counts(), "0 0 0")
		if db.Dialect == "postgres" {
			tx = begin()
			check(t, tx.Use(func(conn *sql.Conn) error {
				_, unseen := conn.ExecContext(t.Context(), "SELECT 1 / 0")
				wantError(t, unseen, nil, "division by zero")
				return nil
			}))
			wantError(t, tx.Commit(), nil, "aborted")
		}
		begin().Rollback()
		equal(t, "after Rollback", counts(), "0 0 0")

		tx = begin()
		must(events.In(tx).Load(t.Context(), []fixtures.Event{{Code: "k", Time: hour(1)}}, scd.Options{}))(t)
		check(t, tx.Commit())
		equal(t, "after Commit", counts(), "3 1 1")
		equal(t, "connections in use", db.Stats().InUse, 0)
	})
}
