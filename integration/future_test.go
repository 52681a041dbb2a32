package integration

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

var typo = time.Date(2204, 3, 1, 0, 0, 0, 0, time.UTC)

func TestTimesFromTheFutureAreRefused(t *testing.T) {
	onEngines(t, func(*engines.Engine) bool { return true }, func(t *testing.T, db *engines.Database) {
		_, err := create(t, db, loaders.Item).Load(t.Context(), items(1, "red"), scd.Options{At: time.Now().Add(25 * time.Hour)})
		wantError(t, err, scd.ErrBadOptions, "more than 24h ahead", `max_future = "none"`)

		events := create(t, db, loaders.Event)
		rows := []fixtures.Event{{Code: "k", Time: time.Now().Add(2 * time.Hour)}, {Code: "j", Time: typo}}
		_, err = events.Load(t.Context(), rows, scd.Options{})
		wantError(t, err, scd.ErrBadRows, `Code="j"`, "Time is more than 24h ahead", `max_future = "none"`)
		equal(t, "bad rows", badRows(t, err).Count, 1)
		if db.Dialect == "trino" {
			return
		}
		_, err = events.Load(t.Context(), rows[:1], scd.Options{At: typo, Snapshot: true})
		wantError(t, err, scd.ErrBadOptions, "max_future")
		equal(t, "from a clock two hours ahead", must(events.Load(t.Context(), rows[:1], scd.Options{}))(t).Counts, scd.Counts{New: 1})
	})
}

func TestARememberedRowFromTheFutureMayBeReplayed(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Event)
		exec(t, db, "INSERT INTO stg_event VALUES ('k', 'n', 'red', "+stamp(db, typo)+", 1, FALSE)")
		_, err := runScript(t, db, "event_load", nil)
		wantError(t, err, nil, "max_future")
		must(dim.Load(t.Context(), []fixtures.Event{{Code: "k", Name: "n", Color: "red", Time: hour(1), LSN: 1}}, scd.Options{}))(t)
		exec(t, db, "UPDATE dim_event_seen SET "+quoted(db, "time")+" = "+stamp(db, typo), "UPDATE dim_event SET valid_from = "+stamp(db, typo))
		equal(t, "counts", must(dim.LoadStaged(t.Context(), scd.Options{}))(t).Counts, scd.Counts{Unchanged: 1})
	})
}

func TestASnapshotBeforeTheLateWindowIsObeyedOrRefused(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Tariff)
		tariff := func(color string, when time.Time) fixtures.Tariff {
			return fixtures.Tariff{Code: "k", Color: color, Time: when}
		}
		must(dim.Load(t.Context(), []fixtures.Tariff{tariff("a", hour(1)), tariff("b", typo)}, scd.Options{}))(t)
		opts := scd.Options{At: hour(5), Snapshot: true, AllowMassDelete: true}
		for _, rows := range [][]fixtures.Tariff{{tariff("c", hour(3))}, nil} {
			_, err := dim.Load(t.Context(), rows, opts)
			wantError(t, err, scd.ErrContradiction, `Code="k"`)
		}
		equal(t, "one that agrees", must(dim.Load(t.Context(), []fixtures.Tariff{tariff("a", hour(3))}, opts))(t).Counts, scd.Counts{Unchanged: 1})
	})
}

// postdate moves the dates of a load to where a typo could put them before there was max_future.
func postdate(t *testing.T, db *engines.Database, from, to time.Time, columns ...string) {
	for _, column := range columns {
		table, name, _ := strings.Cut(column, ".")
		for _, tick := range []time.Duration{0, -time.Microsecond} { // an end may be inclusive
			exec(t, db, fmt.Sprintf("UPDATE %s SET %s = %s WHERE %[2]s = %[4]s", table, name, stamp(db, to.Add(tick)), stamp(db, from.Add(tick))))
		}
	}
}

func TestStrayLoadsCanBeRedated(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim, key := create(t, db, loaders.Stall), scd.StallKey{Tenant: "a", Code: "k"}
		load := func(color string, opts scd.Options) error {
			_, err := dim.Load(t.Context(), []fixtures.Stall{{Tenant: "a", Code: "k", Color: color}}, opts)
			return err
		}
		for n, color := range []string{"sound", "typo", "another"} {
			check(t, load(color, at(1+n)))
		}
		for n := 2; n <= 3; n++ {
			postdate(t, db, hour(n), typo.AddDate(0, 0, n), "dim_stall.valid_from", "dim_stall.valid_to", "dim_stall_undo.valid_from", "dim_stall_undo.valid_to",
				"stall_current.valid_from", "dim_stall_loads.effective_at")
		}
		for _, opts := range []scd.Options{{}, at(4)} {
			wantError(t, load("next", opts), scd.ErrOutOfOrder, "max_future", "stall_redate.sql", "2204-03-04")
		}
		before := must(dim.History(t.Context(), key))(t)

		if db.Client != nil {
			must(runScript(t, db, "stall_redate", nil))(t)
		} else {
			execScript(t, db, scriptOf(db, "stall_redate"))
		}
		loads, after := must(dim.Loads(t.Context(), 3))(t), must(dim.History(t.Context(), key))(t)
		for i, start := range []time.Time{hour(1), loads[1].Started, loads[0].Started} {
			equal(t, "a version", fmt.Sprint(after[i].SK, after[i].ValidFrom, loads[2-i].At), fmt.Sprint(before[i].SK, start, start))
		}
		equal(t, "the current table", query(t, db, "SELECT valid_from FROM stall_current"), query(t, db, "SELECT valid_from FROM dim_stall_current"))
		check(t, dim.Undo(t.Context()))
		equal(t, "after Undo", must(dim.Current(t.Context(), key))(t).ValidFrom, after[1].ValidFrom)
		check(t, load("next", scd.Options{}))
		equal(t, "faults", fmt.Sprint(must(dim.Verify(t.Context()))(t)), "[]")
	})
}

func TestSoundnessDoesNotDependOnTheLog(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim, rows := create(t, db, loaders.Stall), []fixtures.Stall{{Tenant: "a", Code: "k"}}
		snapshot := func(tenant string, n int, rows []fixtures.Stall) error {
			_, err := dim.Load(t.Context(), rows, scd.Options{At: hour(n), Snapshot: true, AllowMassDelete: true, Scope: scd.StallScope{Tenant: tenant}})
			return err
		}
		check(t, snapshot("a", 1, rows))
		check(t, snapshot("a", 5, nil))
		check(t, snapshot("b", 6, nil))
		exec(t, db, "DELETE FROM dim_stall_loads WHERE load_id < 3")
		wantError(t, snapshot("a", 3, rows), scd.ErrBadRows, "has a version that lasts beyond the time of the load")
		check(t, snapshot("a", 5, rows))

		// Without a start column, the current version begins where the one before it ends.
		ends := create(t, db, loaders.EndOnly)
		for _, n := range []int{1, 5} {
			must(ends.Load(t.Context(), []fixtures.EndOnly{{Code: "k", A: new(fmt.Sprint(n))}}, scd.Options{At: day(n)}))(t)
		}
		exec(t, db, "DELETE FROM dim_end_only_loads")
		_, err := ends.Load(t.Context(), []fixtures.EndOnly{{Code: "k"}}, scd.Options{At: day(3)})
		wantError(t, err, scd.ErrBadRows, "has a version that lasts beyond the time of the load")
	})
}
