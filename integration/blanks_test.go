package integration

import (
	"fmt"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

func gauges(count int, edit func(id int, g *fixtures.Gauge)) []fixtures.Gauge {
	rows := make([]fixtures.Gauge, count)
	for id := range rows {
		rows[id] = fixtures.Gauge{ID: id, Label: "l", Note: new("n"), Level: 1, Offset: new(1), Price: number("1.5"), Checked: hour(1), Active: true}
		edit(id, &rows[id])
	}
	return rows
}

func TestEachKindOfBlankIsGuarded(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Gauge)
		must(dim.Load(t.Context(), gauges(12, func(int, *fixtures.Gauge) {}), at(1)))(t)
		for _, c := range []struct {
			refused string
			edit    func(int, *fixtures.Gauge)
		}{
			{"Label", func(_ int, g *fixtures.Gauge) { g.Label = "" }},
			{"Note", func(_ int, g *fixtures.Gauge) { g.Note = nil }},
			{"Note", func(_ int, g *fixtures.Gauge) { g.Note = new("") }},
			{"Level", func(_ int, g *fixtures.Gauge) { g.Level = 0 }},
			{"Offset", func(_ int, g *fixtures.Gauge) { g.Offset = nil }},
			{"Price", func(_ int, g *fixtures.Gauge) { g.Price = number("0") }},
			{"Checked", func(_ int, g *fixtures.Gauge) { g.Checked = time.Time{} }},
			{"Label", func(id int, g *fixtures.Gauge) { g.Label, g.Gone = map[int]string{0: "a delete"}[id], id == 0 }},
			{"", func(_ int, g *fixtures.Gauge) { g.Offset, g.Active, g.Label = new(0), false, " " }},
		} {
			for _, snapshot := range []bool{false, true} {
				opts := scd.Options{Snapshot: snapshot, DryRun: true}
				if _, err := dim.Load(t.Context(), gauges(12, c.edit), opts); c.refused == "" {
					check(t, err)
				} else {
					wantError(t, err, scd.ErrMassDelete, c.refused+" is blank", "AllowMassDelete")
				}
			}
		}
		blank := gauges(12, func(_ int, g *fixtures.Gauge) { g.Label = "" })
		equal(t, "when allowed", must(dim.Load(t.Context(), blank, scd.Options{AllowMassDelete: true}))(t).Counts, scd.Counts{Overwritten: 12})
	})
}

func TestTheLimitsOfTheColumnGuard(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Gauge)
		// All 200 keys have a label, and the first 11 a note.
		sparse := func(id int, g *fixtures.Gauge) { g.Note = map[bool]*string{true: g.Note}[id < 11] }
		must(dim.Load(t.Context(), gauges(200, sparse), at(1)))(t)
		labelsFrom := func(first int) func(int, *fixtures.Gauge) {
			return func(id int, g *fixtures.Gauge) { sparse(id, g); g.Label = map[bool]string{true: "l"}[id >= first] }
		}
		notesFrom := func(first int) func(int, *fixtures.Gauge) {
			return func(id int, g *fixtures.Gauge) { g.Note = map[bool]*string{true: g.Note}[id >= first && id < 11] }
		}
		for what, c := range map[string]struct {
			rows              []fixtures.Gauge
			snapshot, refused bool
		}{
			"thirty keys clear a field":            {gauges(30, labelsFrom(200)), false, false},
			"a fifth do":                           {gauges(40, labelsFrom(200)), false, false},
			"more than a fifth do":                 {gauges(41, labelsFrom(200)), false, true},
			"99% of the rows are blank":            {gauges(200, labelsFrom(198)), true, true},
			"fewer are":                            {gauges(200, labelsFrom(197)), true, false},
			"a snapshot loses a sparse field":      {gauges(200, notesFrom(11)), true, true},
			"it loses that for ten keys":           {gauges(200, notesFrom(10)), true, false},
			"a partial load loses it for them all": {gauges(200, notesFrom(11)), false, false},
		} {
			_, err := dim.Load(t.Context(), c.rows, scd.Options{Snapshot: c.snapshot, DryRun: true})
			if equal(t, what+": refused", err != nil, c.refused); c.refused {
				wantError(t, err, scd.ErrMassDelete)
			}
		}
	})
}

func TestTheColumnGuardWithATimeField(t *testing.T) {
	onEngines(t, func(*engines.Engine) bool { return true }, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Event)
		events := func(color string, n int) (rows []fixtures.Event) {
			for i := range 11 {
				rows = append(rows, fixtures.Event{Code: fmt.Sprint(i), Name: "n", Color: color, Time: hour(n)})
			}
			return rows
		}
		must(dim.Load(t.Context(), events("red", 2), scd.Options{}))(t)
		_, err := dim.Load(t.Context(), events("", 3), scd.Options{})
		wantError(t, err, scd.ErrMassDelete, "Color is blank")
		if db.Dialect != "trino" {
			_, err = dim.Load(t.Context(), events("", 2), snapshotAt(4))
			wantError(t, err, scd.ErrMassDelete, "Color is blank")
			equal(t, "late rows blank no live key", must(dim.Load(t.Context(), events("", 1), scd.Options{}))(t).Changed, 11)
		}
	})
}

func TestTheColumnGuardInScripts(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		must(create(t, db, loaders.Item).Load(t.Context(), items(11, "red"), at(1)))(t)
		exec(t, db, "INSERT INTO stg_item SELECT code, '', color FROM dim_item")
		for _, script := range []string{"item_load", "item_snapshot"} {
			_, err := runScript(t, db, script, nil)
			wantError(t, err, nil, "mass delete: Name is blank")
		}
		must(runScript(t, db, "item_load", map[string]string{"allow_mass_delete": "1"}))(t)
		equal(t, "names", query(t, db, "SELECT COUNT(*) FROM dim_item WHERE name = ''"), "11")
	})
}
