package integration

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

func TestReadsAtBoundariesAndInGaps(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim, key := create(t, db, loaders.Item), scd.ItemKey{Code: "i1"}
		for _, load := range []struct {
			at, count int
			color     string
		}{{1, 2, "a"}, {2, 2, "never valid"}, {2, 2, "b"}, {3, 1, "b"}, {4, 2, "c"}} {
			must(dim.Load(t.Context(), items(load.count, load.color), snapshotAt(load.at)))(t)
		}
		equal(t, "versions", len(must(dim.History(t.Context(), key))(t)), 4)
		index := must(dim.Index(t.Context()))(t)
		exec(t, db, "CREATE TABLE facts AS SELECT code, valid_from AS occurred_at FROM dim_item WHERE 1 = 0")
		for when, color := range map[time.Time]string{
			hour(1).Add(-1): "", hour(1): "a", hour(2).Add(-1): "a", hour(2): "b", hour(3): "", hour(4).Add(-1): "", hour(4).In(time.Local): "c",
		} {
			version, err := dim.At(t.Context(), key, when)
			if color == "" {
				wantError(t, err, scd.ErrNotFound)
			}
			equal(t, fmt.Sprint("At ", when), version.Color, color)
			equal(t, "Index", fmt.Sprint(index.At(key, when)), fmt.Sprint(version.SK, color != ""))
			var seen []string
			for version, err := range dim.AsOf(t.Context(), when) {
				if check(t, err); version.Code == key.Code {
					seen = append(seen, version.Color)
				}
			}
			equal(t, "AsOf", strings.Join(seen, ","), color)
		}
		_, err := dim.Current(t.Context(), scd.ItemKey{Code: "no\x00such"})
		wantError(t, err, scd.ErrNotFound)

		exec(t, db, "INSERT INTO facts SELECT code, valid_to FROM dim_item WHERE code = 'i1' AND color IN ('a', 'b')")
		_, join, _ := strings.Cut(string(must(os.ReadFile("fixtures/scd/"+db.Dialect+"/item_join.sql"))(t)), "as-of join\n")
		b, _ := index.At(key, hour(2))
		equal(t, "as-of join", query(t, db, "SELECT item_sk FROM ("+strings.TrimSuffix(join, ";\n")+") joined"), fmt.Sprint(b, "\n<nil>"))
	})
}

func TestIndexIsSmallAndAllocatesNothing(t *testing.T) {
	db := newDatabase(t, engines.SQLite)
	dim, rows := create(t, db, loaders.Item), items(30_000, "red")
	must(dim.Load(t.Context(), rows, at(1)))(t)
	heap := func() (stats runtime.MemStats) {
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats
	}
	before := heap()
	index := must(dim.Index(t.Context()))(t)
	if each := int(heap().HeapAlloc-before.HeapAlloc)/len(rows) - len("i12345"); each > 100 {
		t.Errorf("a version takes %d bytes", each)
	}
	equal(t, "allocations", testing.AllocsPerRun(100, func() { index.At(scd.ItemKey{Code: rows[7].Code}, hour(2)) }), 0)

	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for _, row := range rows {
				if _, ok := index.At(scd.ItemKey{Code: row.Code}, hour(2)); !ok {
					t.Errorf("%s is missing", row.Code)
				}
			}
		})
	}
	readers.Wait()
}

func TestUnknownAndInferredMembers(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim, key := create(t, db, loaders.Person), scd.PersonKey{Tenant: "a", ID: 1}
		lookups := []scd.Lookup[scd.PersonKey]{{Key: key, At: hour(1)}, {Key: scd.PersonKey{Tenant: "too long"}, At: hour(1)}, {Key: scd.PersonKey{Tenant: "?"}}}
		missed := scd.Match{SK: -1}
		equal(t, "Resolve", [3]scd.Match(must(dim.Resolve(t.Context(), lookups))(t)), [3]scd.Match{missed, missed, missed})

		matches := must(dim.ResolveOrInfer(t.Context(), lookups[:2]))(t)
		placeholder := must(dim.Current(t.Context(), key))(t)
		equal(t, "ResolveOrInfer", [2]scd.Match(matches), [2]scd.Match{{SK: placeholder.SK, Found: true}, missed})
		equal(t, "marked", placeholder.IsInferred, true)
		equal(t, "a snapshot without it", must(dim.Load(t.Context(), nil, snapshotAt(2)))(t).Counts, scd.Counts{})

		// The second key is the unknown member's own, which must not confuse them.
		rows := []fixtures.Person{{Tenant: "a", ID: 1, Country: "DE", Time: hour(3)}, {Tenant: "?", Email: "x", Country: "FR", Time: hour(3)}}
		equal(t, "the real rows", must(dim.Load(t.Context(), rows, snapshotAt(3)))(t).Counts, scd.Counts{New: 2})
		history := must(dim.History(t.Context(), key))(t)
		equal(t, "completed in place", fmt.Sprintln(len(history), history[0].SK, history[0].DurableKey, history[0].Country, history[0].IsInferred, history[0].ValidFrom.Year()),
			fmt.Sprintln(1, placeholder.SK, placeholder.DurableKey, "DE", false, 1900))
		equal(t, "the unknown member", query(t, db, "SELECT tenant, email FROM dim_person_current WHERE person_sk = -1"), "? <nil>")

		_, err := create(t, db, loaders.Item).ResolveOrInfer(t.Context(), nil)
		wantError(t, err, errors.ErrUnsupported, "inferred_members")
	})
}

func TestCopyingFromAnotherDatabase(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		source := newDatabase(t, engines.SQLite)
		exec(t, source, "CREATE TABLE goods (colour, CODE, name, extra)", "INSERT INTO goods VALUES ('red', 17, 'n', 0), (NULL, 18, 'n', 0)")
		dim := create(t, db, loaders.Item)
		copyRows := func(query string, args ...any) (scd.Result[scd.ItemKey], error) {
			return dim.LoadSeq(t.Context(), scd.QueryItem(t.Context(), source, query, args...), scd.Options{})
		}
		_, err := copyRows("SELECT * FROM goods")
		wantError(t, err, nil, "no column color for the field Color", "colour, CODE, name, extra")
		_, err = copyRows("SELECT *, colour AS color FROM goods")
		wantError(t, err, nil, "row 2: column color is NULL")
		must(copyRows("SELECT *, colour AS color FROM goods WHERE code = ?", 17))(t)
		equal(t, "table", query(t, db, "SELECT code, name, color FROM dim_item"), "17 n red")
	})
}
