package main

import (
	"database/sql"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/scdgen/scdgen/integration/bench/dims"
	"github.com/scdgen/scdgen/integration/bench/dims/scd"
	"github.com/scdgen/scdgen/integration/bench/dims/scd/mysql"
	"github.com/scdgen/scdgen/integration/bench/dims/scd/postgres"
	"github.com/scdgen/scdgen/integration/bench/dims/scd/sqlite"
	"github.com/scdgen/scdgen/integration/bench/dims/scd/trino"
)

type byDialect[L any] map[string]func(*sql.DB) *L

var (
	plain    = byDialect[scd.PlainLoader]{"postgres": postgres.NewPlain, "sqlite": sqlite.NewPlain, "mysql": mysql.NewPlain, "trino": trino.NewPlain}
	undoable = byDialect[scd.UndoableLoader]{"postgres": postgres.NewUndoable, "sqlite": sqlite.NewUndoable, "mysql": mysql.NewUndoable}
	random   = byDialect[scd.RandomLoader]{"postgres": postgres.NewRandom, "sqlite": sqlite.NewRandom, "mysql": mysql.NewRandom}
	feed     = byDialect[scd.FeedLoader]{"postgres": postgres.NewFeed, "sqlite": sqlite.NewFeed, "mysql": mysql.NewFeed}
	wide     = byDialect[scd.WideLoader]{"postgres": postgres.NewWide, "sqlite": sqlite.NewWide, "mysql": mysql.NewWide}
)

// Workloads of one suite share a dimension, which each round moves on by one more load.
var suites = []struct {
	workloads []string
	run       func(*site)
}{
	{[]string{"quiet", "snapshot", "delta", "churn"}, func(s *site) {
		d := newDimension(s, plain, *keys).withHistory().withBaselines()
		d.race("quiet", true, func() []record { return d.source.records })
		d.race("snapshot", true, d.night)
		d.race("delta", false, func() []record { return d.source.delta(1000) })
		d.race("churn", true, func() []record { return d.source.advance(500, 0, 0, 0) })
	}},
	{[]string{"first"}, first},
	{[]string{"wide"}, func(s *site) {
		d := newDimension(s, wide, *keys/5).withHistory().withBaselines()
		d.race("wide", true, d.night)
	}},
	{[]string{"random"}, func(s *site) {
		d := newDimension(s, random, *keys).withHistory().withBaselines()
		d.race("random", true, d.night)
	}},
	{[]string{"tiny"}, func(s *site) {
		d := newDimension(s, plain, 1000).withHistory().withBaselines()
		d.race("tiny", false, func() []record { return d.source.delta(10) })
	}},
	{[]string{"interfaces", "lookups", "row-by-row"}, interfaces},
	{[]string{"scaling"}, scaling},
	{[]string{"undo"}, costOfUndo},
	{[]string{"feed"}, feeds},
	{[]string{"memory"}, memory},
}

// A dimension is one of scdgen's, with its source and its baselines.
type dimension[R, K, V any] struct {
	*site
	shape
	loader     *scd.Loader[R, K, V]
	source     *source
	at         time.Time
	dbt, merge baseline
}

var start = time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)

func newDimension[R, K, V any](s *site, constructors byDialect[scd.Loader[R, K, V]], keys int) *dimension[R, K, V] {
	d := &dimension[R, K, V]{site: s, shape: shapeOf[R](), loader: constructors[s.Dialect](s.DB), source: newSource(keys), at: start.AddDate(0, 0, 10)}
	check(d.loader.CreateSchema(s.ctx))
	return d
}

func (d *dimension[R, K, V]) night() []record { return d.source.advance(20, 10, 10, 5) }

// stage fills the staging table, and moves on to the next day.
func (d *dimension[R, K, V]) stage(records []record) {
	d.truncate("stg_" + d.name)
	d.bulk("stg_"+d.name, d.all, valuesOf(rowsOf[R](records), d.Dialect))
	d.tend("stg_" + d.name)
	d.at = d.at.AddDate(0, 0, 1)
}

// withHistory gives each key three versions.
func (d *dimension[R, K, V]) withHistory() *dimension[R, K, V] {
	d.stage(d.source.records)
	columns := strings.Join(d.all, ", ")
	for age := 2; age >= 0; age-- {
		from, to := d.literal(start.AddDate(0, 0, -age)), d.literal(map[bool]time.Time{true: forever, false: start.AddDate(0, 0, 1-age)}[age == 0])
		values := strings.NewReplacer(d.counter(), fmt.Sprint(d.counter(), " - ", age), "happened", from).Replace(columns)
		d.exec("INSERT INTO dim_%s (%s, valid_from, valid_to, is_current) SELECT %s, %s, %s, %v FROM stg_%[1]s", d.name, columns, values, from, to, age == 0)
	}
	d.tend("dim_" + d.name)
	return d
}

func (d *dimension[R, K, V]) withBaselines() *dimension[R, K, V] {
	d.dbt, d.merge = baseline{d.site, d.shape, "dbt_" + d.name}, baseline{d.site, d.shape, "merge_" + d.name}
	d.dbt.create()
	d.merge.create()
	return d
}

func (d *dimension[R, K, V]) options(snapshot bool) scd.Options {
	opts := scd.Options{At: d.at, Snapshot: snapshot}
	if *showSteps {
		opts.Progress = func(p scd.Progress) {
			if p.Done && p.Took > 0 {
				fmt.Printf("%s %d, ", p.Step, p.Took.Milliseconds())
			}
			if p.Step == "commit" {
				fmt.Println()
			}
		}
	}
	return opts
}

func (d *dimension[R, K, V]) loadStaged(snapshot bool) func() {
	d.settle()
	return func() { must(d.loader.LoadStaged(d.ctx, d.options(snapshot))) }
}

func (d *dimension[R, K, V]) race(workload string, snapshot bool, batch func() []record) {
	if !wanted(workload) {
		return
	}
	var r, floor race
	for range *rounds {
		d.stage(batch())
		d.tend("dim_"+d.name, d.dbt.table, d.merge.table)
		r.time("scdgen", d.loadStaged(snapshot))
		d.settle()
		r.time("dbt", func() { d.dbt.dbt(d.at, snapshot) })
		d.settle()
		r.time("merge", func() { d.merge.merge(d.at, snapshot) })
		floor.time("scan", d.scan) // last, so that it warms no contender's pages
	}
	d.dbt.agree()
	d.merge.agree()
	r.report(d.Name, workload, fmt.Sprintf("one join %.3fs", floor.median("scan")))
}

// scan is the least that any load must read: the batch, joined to the current rows.
func (d *dimension[R, K, V]) scan() {
	var count int
	check(d.QueryRow(fmt.Sprintf("SELECT COUNT(*) FROM stg_%s s LEFT JOIN dim_%[1]s d ON %s AND d.is_current = %s WHERE %s",
		d.name, d.merge.joined(), map[bool]string{true: "1", false: "TRUE"}[d.Dialect == "sqlite"], d.merge.differ(d.all))).Scan(&count))
}

func first(s *site) {
	d := newDimension(s, plain, *keys).withBaselines()
	d.stage(d.source.records)
	var r race
	for range *rounds {
		for _, table := range []string{"dim_plain", "dim_plain_loads", d.dbt.table, d.merge.table} {
			d.truncate(table)
		}
		r.time("scdgen", d.loadStaged(true))
		d.settle()
		r.time("dbt", func() { d.dbt.dbt(d.at, true) })
		d.settle()
		r.time("merge", func() { d.merge.merge(d.at, true) })
	}
	d.dbt.agree()
	d.merge.agree()
	r.report(d.Name, "first")
}

func interfaces(s *site) {
	d := newDimension(s, plain, *keys).withHistory()
	if wanted("interfaces") {
		d.timeInterfaces()
	}
	if wanted("lookups") {
		timeLookups(d)
	}
	if wanted("row-by-row") && !s.InProcess {
		var r race
		wizard := baseline{s, d.shape, "wizard"}
		wizard.create()
		for range min(*rounds, 3) {
			rows := rowsOf[dims.Plain](d.night())
			values := valuesOf(rows, s.Dialect)
			d.at = d.at.AddDate(0, 0, 1)
			d.tend("dim_plain", wizard.table)
			r.time("Load", func() { must(d.loader.Load(d.ctx, rows, d.options(true))) })
			r.time("row by row", func() { wizard.rowByRow(values, d.at) })
		}
		wizard.agree()
		r.report(s.Name, "snapshot")
	}
}

// timeInterfaces sends the same quiet snapshot each way.
func (d *dimension[R, K, V]) timeInterfaces() {
	var r race
	rows := rowsOf[R](d.source.records)
	for range *rounds {
		values := valuesOf(rows, d.Dialect)
		d.truncate("stg_" + d.name)
		var bare race
		bare.time("bulk", func() { d.bulk("stg_"+d.name, d.all, values) })
		d.tend("stg_" + d.name)
		r.time("LoadStaged", d.loadStaged(true))
		r.time("Load", func() { must(d.loader.Load(d.ctx, rows, d.options(true))) })
		r.time("LoadSeq", func() {
			must(d.loader.LoadSeq(d.ctx, func(yield func(R, error) bool) {
				for _, row := range rows {
					if !yield(row, nil) {
						return
					}
				}
			}, d.options(true)))
		})
		if d.Client != nil {
			script := d.Client("bench/dims/scd/"+d.Dialect+"/"+d.name+"_snapshot.sql", map[string]string{"at": d.at.Format(time.DateTime)})
			r.time("script", func() { check(script.Run()) })
		}
		r.times["bulk"] = append(r.times["bulk"], bare.times["bulk"]...)
	}
	r.report(d.Name, "quiet", fmt.Sprintf("Load less LoadStaged is %.2fx the bare bulk insert, %.3fs", (r.median("Load")-r.median("LoadStaged"))/r.median("bulk"), r.median("bulk")))
}

// timeLookups resolves three facts for each key. The queries are timed on a sample, and scaled up.
func timeLookups(d *dimension[dims.Plain, scd.PlainKey, scd.PlainVersion]) {
	lookups := make([]scd.Lookup[scd.PlainKey], 3**keys)
	for i := range lookups {
		lookups[i] = scd.Lookup[scd.PlainKey]{Key: scd.PlainKey{ID: int64(scatter(i, 9) % *keys)}, At: start.Add(-time.Duration(i%48) * time.Hour)}
	}
	text := "SELECT plain_sk FROM dim_plain WHERE id = ? AND valid_from <= ? AND valid_to > ?"
	if d.Dialect == "postgres" {
		text = "SELECT plain_sk FROM dim_plain WHERE id = $1 AND valid_from <= $2 AND valid_to > $3"
	}
	query := must(d.Prepare(text))
	defer func() { check(query.Close()) }()

	var (
		r       race
		index   *scd.Index[scd.PlainKey]
		matches []scd.Match
	)
	sample := map[bool]int{true: 300, false: 10_000}[d.Dialect == "duckdb"]
	for range *rounds {
		r.time("Index, built and used", func() {
			index = must(d.loader.Index(d.ctx))
			for _, lookup := range lookups {
				index.At(lookup.Key, lookup.At)
			}
		})
		r.time("At alone", func() {
			for _, lookup := range lookups {
				index.At(lookup.Key, lookup.At)
			}
		})
		r.time("Resolve", func() { matches = must(d.loader.Resolve(d.ctx, lookups)) })
		r.time("a query for each", func() {
			for i, lookup := range lookups[:sample] {
				var sk int64
				at := lookup.At.Format("2006-01-02 15:04:05.000000" + map[string]string{"postgres": "Z"}[d.Dialect])
				check(query.QueryRow(lookup.Key.ID, at, at).Scan(&sk))
				if indexed, _ := index.At(lookup.Key, lookup.At); sk != indexed || sk != matches[i].SK {
					check(fmt.Errorf("%v is %d by query, %d by Index and %d by Resolve", lookup, sk, indexed, matches[i].SK))
				}
			}
		})
		times := r.times["a query for each"]
		times[len(times)-1] *= time.Duration(len(lookups) / sample)
	}
	r.report(d.Name, "lookups")
}

// scaling loads the same small batch into a small dimension and a large one. Then it does so
// straight after a first load, with no statistics gathered.
func scaling(s *site) {
	other := must(s.Create())
	defer func() { check(other.Drop()) }()
	var r race
	small, large := newDimension(&site{s.ctx, other}, plain, *keys/10).withHistory(), newDimension(s, plain, *keys).withHistory()
	fresh := newDimension(s, random, *keys)
	must(fresh.loader.Load(s.ctx, rowsOf[dims.Random](fresh.source.records), scd.Options{At: start}))
	for range *rounds {
		small.stage(small.source.delta(1000))
		r.time("a tenth of the keys", small.loadStaged(false))
		large.stage(large.source.delta(1000))
		r.time("all keys", large.loadStaged(false))
		rows := rowsOf[dims.Random](fresh.source.delta(1000))
		r.time("Load, text keys, never analysed", func() { must(fresh.loader.Load(s.ctx, rows, fresh.options(false))) })
	}
	r.report(s.Name, "delta")
}

func costOfUndo(s *site) {
	without, with := newDimension(s, plain, *keys).withHistory(), newDimension(s, undoable, *keys).withHistory()
	var r race
	for range *rounds {
		without.stage(without.night())
		with.stage(with.night())
		with.tend("dim_plain", "dim_undoable")
		r.time("scdgen", without.loadStaged(true))
		r.time("with undo_loads", with.loadStaged(true))
	}
	r.report(s.Name, "snapshot")
}

// feeds loads rows with times: several for a key, one in twenty late. No baseline can place those.
func feeds(s *site) {
	d := newDimension(s, feed, *keys).withHistory()
	remembered := strings.Join(append([]string{"id", "happened"}, d.type2...), ", ")
	d.exec("INSERT INTO dim_feed_seen (%s, scd_deleted, scd_sk) SELECT %[1]s, 0, feed_sk FROM dim_feed", remembered)
	batch := func(rows, keys int) func() {
		d.source.round++
		records := make([]record, rows)
		for i := range records {
			n := scatter(scatter(i, 5)%keys, d.source.round) % len(d.source.records)
			records[i] = record{n: n, type2: scatter(i, 6) % 4, time: d.at.Add(time.Duration(i) * time.Millisecond)}
			if i%20 == 0 {
				records[i].time = start.Add(-time.Duration(d.source.round*1e6+i) * time.Millisecond)
			}
		}
		d.stage(records)
		d.tend("dim_feed", "dim_feed_seen")
		return d.loadStaged(false)
	}
	var r, long race
	rows := *keys / 10
	for range *rounds {
		r.time(fmt.Sprint(rows, " rows"), batch(rows, rows/3))
		r.time("a tenth of them", batch(rows/10, rows/30))
	}
	r.report(s.Name, "feed")
	for range *rounds {
		long.time(fmt.Sprint(rows, " rows of one key"), batch(rows, 1))
		long.time("a tenth of them", batch(rows/10, 1))
	}
	long.report(s.Name, "feed")
	if faults := must(d.loader.Verify(s.ctx)); len(faults) > 0 {
		check(fmt.Errorf("the feeds left %v", faults[0]))
	}
}

// memory streams ten rows for each key, and watches the Go heap until they are staged.
func memory(s *site) {
	d := newDimension(s, plain, 0)
	var (
		peak  uint64
		stats runtime.MemStats
	)
	runtime.GC()
	errEnough := errors.New("staged")
	_, err := d.loader.LoadSeq(s.ctx, func(yield func(dims.Plain, error) bool) {
		var row dims.Plain
		for n := range 10 * *keys {
			if fill(reflect.ValueOf(&row).Elem(), d.shape, record{n: n}); !yield(row, nil) {
				return
			}
		}
		yield(row, errEnough) // the rest of a load runs in the database
	}, scd.Options{Progress: func(scd.Progress) {
		runtime.ReadMemStats(&stats)
		peak = max(peak, stats.HeapAlloc)
	}})
	if !errors.Is(err, errEnough) {
		check(err)
	}
	fmt.Printf("%-8s %-10s LoadSeq of %d rows, peak Go heap %d MB\n", s.Name, "memory", 10**keys, peak>>20)
}
