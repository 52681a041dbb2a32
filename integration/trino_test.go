package integration

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
	ref "github.com/scdgen/scdgen/integration/reference"
)

// Statements take seconds on Trino, so it has tests of its own, which make few loads.

func onTrino(t *testing.T) *engines.Database {
	t.Helper()
	t.Parallel()
	return newDatabase(t, engines.Trino)
}

// canShare reports whether two cases can go into the same loads, under different keys.
func (c loadCase) canShare(other loadCase) bool {
	for i := range max(len(c.Loads), len(other.Loads)) {
		a, b := c.Loads[min(i, len(c.Loads)-1)], other.Loads[min(i, len(other.Loads)-1)]
		inBoth := i < min(len(c.Loads), len(other.Loads))
		if a.Refused || b.Refused || a.AllowMassDelete || b.AllowMassDelete || a.Snapshot != b.Snapshot || inBoth && a.At != b.At || !inBoth && a.Snapshot {
			return false
		}
	}
	return c.Timed == other.Timed
}

// sharedCases joins the cases that can share their loads.
func sharedCases(t *testing.T) (shared []loadCase) {
	for n, c := range readCases(t) {
		for _, step := range c.Loads {
			for i := range step.Rows {
				step.Rows[i].Key = fmt.Sprint(n, ":", step.Rows[i].Key)
			}
		}
		for i := range c.Want {
			c.Want[i].Key = fmt.Sprint(n, ":", c.Want[i].Key)
		}
		place := slices.IndexFunc(shared, c.canShare)
		if place < 0 {
			shared = append(shared, c)
			continue
		}
		into := &shared[place]
		for i, step := range c.Loads {
			if i == len(into.Loads) {
				into.Loads = append(into.Loads, step)
			} else {
				into.Loads[i].Rows = append(into.Loads[i].Rows, step.Rows...)
			}
		}
		into.Want = append(into.Want, c.Want...)
	}
	return shared
}

func TestTrinoCases(t *testing.T) {
	t.Parallel()
	for _, c := range sharedCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			db := onTrino(t)
			check(t, c.mix().Open(db.Dialect, db.DB).CreateSchema(t.Context()))
			c.runOn(t, db)
		})
	}
}

func TestTrinoAgreesWithTheModel(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"Lake", "TimedLake", "Hybrid"} {
		t.Run(name, func(t *testing.T) {
			db, mix := onTrino(t), mixNamed(name)
			check(t, mix.Open(db.Dialect, db.DB).CreateSchema(t.Context()))
			agreesWithTheModel(newTrial(t, 1, db, mix))
		})
	}
}

const workTables = "SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema AND table_name LIKE '%work%'"

// after returns a Progress that calls act each time that a step has ended.
func after(step string, act func()) func(scd.Progress) {
	return func(p scd.Progress) {
		if p.Done && p.Step == step {
			act()
		}
	}
}

// The rivals commit before the summary, and then between the guard and the MERGE.
func TestTrinoRetriesAnOvertakenLoad(t *testing.T) {
	db := onTrino(t)
	dim := create(t, db, loaders.Item)
	rivals, reads := map[string]string{"classify": "red", "guard": "green"}, 0
	res := must(dim.LoadSeq(t.Context(), func(yield func(fixtures.Item, error) bool) {
		reads++
		yield(items(1, "blue")[0], nil)
	}, scd.Options{Progress: func(p scd.Progress) {
		if color := rivals[p.Step]; color != "" {
			delete(rivals, p.Step)
			must(dim.Load(t.Context(), items(1, color), scd.Options{}))(t)
		}
	}}))(t)
	equal(t, "result", fmt.Sprint(res.ID, res.Counts, reads), fmt.Sprint(3, scd.Counts{Changed: 1}, 1))
	equal(t, "versions", query(t, db, "SELECT item_sk, color, is_current FROM dim_item"), "1 red false\n2 green false\n3 blue true")
	equal(t, "work tables", query(t, db, workTables), "")
}

// Each rival waits at the guard for the others, so their first MERGEs run side by side, on an empty table.
func TestTrinoRivalsRaceSoundly(t *testing.T) {
	db := onTrino(t)
	const rivals = 3
	dim := loaders.Item[db.Dialect](db.DB)
	check(t, dim.CreateSchema(t.Context()))
	var group, ready sync.WaitGroup
	ready.Add(rivals)
	for i := range rivals {
		group.Go(func() {
			arrive := sync.OnceFunc(ready.Done)
			defer arrive()
			if _, err := dim.Load(t.Context(), items(childRows, fmt.Sprint(i)), scd.Options{Progress: after("guard", func() { arrive(); ready.Wait() })}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	equal(t, "versions, surrogates and current ones", query(t, db, "SELECT COUNT(*), COUNT(DISTINCT item_sk), count_if(is_current) FROM dim_item"), "900 900 300")
	equal(t, "loads", query(t, db, "SELECT load_id, new_keys, changed_keys FROM dim_item_loads"), "1 300 0\n2 0 300\n3 0 300")
	equal(t, "faults", len(must(dim.Verify(t.Context()))(t)), 0)
}

func TestTrinoLeavesNothingOfAFailedLoad(t *testing.T) {
	db := onTrino(t)
	dim := create(t, db, loaders.Item)
	failure := errors.New("the extract broke off")
	_, err := dim.LoadSeq(t.Context(), func(yield func(fixtures.Item, error) bool) {
		for _, row := range items(13_000, "lost") { // more than is sent at once
			yield(row, nil)
		}
		yield(fixtures.Item{}, failure)
	}, at(1))
	wantError(t, err, failure)
	ctx, cancel := context.WithCancel(t.Context())
	_, err = dim.Load(ctx, items(1, "lost"), scd.Options{Progress: after("guard", cancel)})
	wantError(t, err, context.Canceled)
	_, err = dim.Load(t.Context(), []fixtures.Item{{Code: "k", Name: strings.Repeat("x", 1e6)}}, at(1))
	wantError(t, err, nil, "use LoadStaged")
	_, err = dim.Begin(t.Context())
	wantError(t, err, errors.ErrUnsupported)
	equal(t, "work tables", query(t, db, workTables), "")

	// A killed process leaves its tables. They go once they are too old to be a rival's.
	recent := fmt.Sprint("dim_item_work_batch_", time.Now().Add(-23*time.Hour).Unix(), "_a")
	for _, name := range []string{recent, "dim_item_work_batch_keys_1700000000_a", "dim_item_work_of_the_user"} {
		exec(t, db, "CREATE TABLE "+name+" AS SELECT 'killed' AS code")
	}
	exec(t, db, "CREATE VIEW dim_item_work_batch_1700000000_b AS SELECT 1 AS one")
	rows := items(10_000, strings.Repeat("'", 20)) // too long for one statement, once its quotes are doubled
	for i := range rows {
		rows[i].Name = strings.Repeat("<", 20)
	}
	equal(t, "the next load", must(dim.Load(t.Context(), rows, at(1)))(t).Counts, scd.Counts{New: 10_000})
	equal(t, "tables left", query(t, db, workTables), recent+"\ndim_item_work_of_the_user")
}

// asClient runs a script as envsubst and Trino's client would, but does not stop at an error.
func asClient(t *testing.T, db *engines.Database, name string, variables map[string]string) error {
	return asClientText(db, string(must(os.ReadFile(scriptOf(db, name)))(t)), variables)
}

func asClientText(db *engines.Database, script string, variables map[string]string) (failures error) {
	text := os.Expand(script, func(name string) string { return variables[name] })
	for statement := range strings.SplitSeq(text, ";\n") {
		if strings.TrimSpace(statement) != "" {
			_, err := db.Exec(statement)
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

func TestTrinoScriptsWithHostileNames(t *testing.T) {
	db := onTrino(t)
	check(t, asClient(t, db, "select_schema", nil))
	dim := create(t, db, loaders.Select)
	exec(t, db, `CREATE TABLE "raw select" ("from" varchar, "table" varchar, "it's a -- step: name; {x} /* ? \" varchar, "größe" integer, time timestamp(6) with time zone)`,
		`INSERT INTO "raw select" VALUES ('$scd_run', 'a', 'b', 1, TIMESTAMP '2024-03-01 03:00:00 +02:00')`)
	check(t, asClient(t, db, "select_snapshot", map[string]string{"scd_run": "1_a", "scd_at": "2024-03-01 04:00:00+02:00"}))
	row := fixtures.Select{From: "$scd_run", Table: "A", Spaced: "'; --", Größe: "é", Time: hour(3)}
	equal(t, "counts", must(dim.Load(t.Context(), []fixtures.Select{row}, scd.Options{}))(t).Counts, scd.Counts{Changed: 1})

	exec(t, db, `INSERT INTO "raw select" VALUES ('new', 'a', 'b', 1, now()), ('bad', chr(0), 'b', 1, now())`)
	wantError(t, asClient(t, db, "select_load", map[string]string{"scd_run": "1_b"}), nil, "bad rows: ")
	equal(t, "versions", query(t, db, `SELECT "from", "table", previous_table, "current" FROM "select"`), "$scd_run A a $HOME\n$scd_run A a $scd_run's \\ -- on")
	history := must(dim.History(t.Context(), scd.SelectKey{From: row.From}))(t)
	equal(t, "the source's time, in UTC", history[0].ValidFrom, hour(1))
	equal(t, "current", history[1].Select, row)
	loads := must(dim.Loads(t.Context(), 5))(t)
	equal(t, "loads", fmt.Sprint(len(loads), loads[1].At), fmt.Sprint(2, hour(2)))
}

func TestTrinoForgetsForGoodAfterExpiry(t *testing.T) {
	db := onTrino(t)
	dim := mixNamed("TimedLake").Open(db.Dialect, db.DB)
	check(t, dim.CreateSchema(t.Context()))
	key, other := ref.Key{Code: "k"}, ref.Key{Code: "j"}
	rows := []ref.Row{
		{Key: key, Values: ref.Values{"secret", "b", "secret", "d"}, Time: hour(1)}, {Key: key, Values: ref.Values{"secret", ref.TooLong, "secret", "d"}, Time: hour(2)},
		{Key: other, Values: ref.Values{"public", "b", "public", "d"}, Time: hour(1)},
	}
	_, _, err := dim.Load(t.Context(), rows, ref.Options{MaxRejects: 1}, false)
	check(t, err)
	const values = "SELECT scd_kind, a, c FROM dim_timed_lake_store"
	before := query(t, db, `SELECT max_by(snapshot_id, committed_at) FROM "dim_timed_lake_store$snapshots"`)
	check(t, dim.Forget(t.Context(), key))
	equal(t, "values", query(t, db, values+" WHERE a IS NOT NULL OR c IS NOT NULL"), "dimension public public\nseen public public")
	equal(t, "values in the older snapshot", strings.Count(query(t, db, values+" FOR VERSION AS OF "+before), "secret"), 6)

	conn := must(db.Conn(t.Context()))(t)
	defer func() { check(t, conn.Close()) }()
	upkeep := "SET SESSION iceberg.expire_snapshots_min_retention = '0s';\n" + strings.Join(snippets(t, "docs/trino.md", "sql"), "")
	upkeep = strings.NewReplacer("dim_customer", "dim_timed_lake", "7d", "0s", "'is_current', ", "").Replace(upkeep)
	for statement := range strings.SplitSeq(strings.TrimSuffix(upkeep, ";\n"), ";\n") {
		must(conn.ExecContext(t.Context(), statement))(t)
	}
	_, err = db.Exec(values + " FOR VERSION AS OF " + before)
	wantError(t, err, nil, "does not exist")
	equal(t, "rows in the files, deleted ones too", query(t, db, `SELECT SUM(record_count) FROM "dim_timed_lake_store$files"`), query(t, db, "SELECT COUNT(*) FROM dim_timed_lake_store"))

	rows[0].Time = hour(3)
	_, _, err = dim.Load(t.Context(), rows[:1], ref.Options{}, false)
	check(t, err)
	equal(t, "values after a later load", strings.Contains(query(t, db, values), "secret"), false)
}

func TestTrinoTakesInfinityAndRefusesNaN(t *testing.T) {
	db := onTrino(t)
	dim := create(t, db, loaders.Everything)
	row := fixtures.Everything{Numbers: fixtures.Numbers{Float32: float32(math.Inf(1)), Float64: math.Inf(-1)}}
	must(dim.Load(t.Context(), []fixtures.Everything{row}, at(1)))(t)
	equal(t, "stored", must(dim.Current(t.Context(), scd.EverythingKey{}))(t).Numbers, row.Numbers)
	restage(t, db)
	exec(t, db, "UPDATE stg_everything SET float64 = nan()")
	_, err := dim.LoadStaged(t.Context(), at(2))
	wantError(t, err, scd.ErrBadRows, "ID=0: Float64 is NaN")
}

func TestTrinoRedatesAndDrops(t *testing.T) {
	db := onTrino(t)
	dim := create(t, db, loaders.Item)
	must(dim.Load(t.Context(), items(1, "red"), at(1)))(t)
	exec(t, db, "INSERT INTO stg_item VALUES ('i0', 'name', 'blue')")
	script := string(must(os.ReadFile(scriptOf(db, "item_load")))(t))
	// With no limit, the script is as it was before there was max_future.
	check(t, asClientText(db, strings.ReplaceAll(script, "'second', 86400", "'year', 999"), map[string]string{"scd_run": "1_a", "scd_at": "2204-03-01 00:00:00"}))
	_, err := dim.Load(t.Context(), nil, scd.Options{})
	wantError(t, err, scd.ErrOutOfOrder, "item_redate.sql")

	check(t, asClient(t, db, "item_redate", map[string]string{"scd_run": "1_b"}))
	stray, history := must(dim.Loads(t.Context(), 1))(t)[0], must(dim.History(t.Context(), scd.ItemKey{Code: "i0"}))(t)
	equal(t, "dates", fmt.Sprint(history[0].ValidFrom, history[0].ValidTo, history[1].ValidFrom, history[1].ValidTo.Year(), stray.At),
		fmt.Sprint(hour(1), stray.Started, stray.Started, 9999, stray.Started))
	check(t, asClient(t, db, "item_drop", nil))
	equal(t, "tables", query(t, db, "SHOW TABLES"), "")
}
