package integration

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

func TestAnObjectOfTheUsersIsNeverTakenOver(t *testing.T) {
	onEngines(t, func(*engines.Engine) bool { return true }, func(t *testing.T, db *engines.Database) {
		dim := loaders.Item[db.Dialect](db.DB)
		exec(t, db, "CREATE TABLE mine (code int)", "INSERT INTO mine VALUES (7)")
		const table, view = "TABLE %s (code int)", "VIEW %s AS SELECT code FROM mine"
		type clash struct{ form, name, setting string }
		clashes := []clash{
			{view, "dim_item_current", "current_view"}, {table, "stg_item", "staging"}, {table, "dim_item_state", "table"}, {table, "dim_item", "table"},
		}
		clashes = append(clashes, map[string][]clash{
			"sqlite":   {{"INDEX %s ON mine (code)", "dim_item_key_idx", "table"}, {table, "DIM_Item_loads", "table"}},
			"postgres": {{"INDEX %s ON mine (code)", "dim_item_key_idx", "table"}, {table, "dim_item", "adopted = true"}},
			"duckdb":   {{"SEQUENCE %s", "dim_item_seq", "table"}},
			"trino":    {{table, "dim_item_store", "table"}},
		}[db.Dialect]...)
		for _, c := range clashes {
			exec(t, db, "CREATE "+fmt.Sprintf(c.form, c.name))
			wantError(t, dim.CreateSchema(t.Context()), scd.ErrSchema, strings.ToLower(c.name)+" exists", c.setting)
			if !db.Emulated && db.Client != nil {
				_, err := runScript(t, db, "item_schema", nil)
				wantError(t, err, nil, strings.ToLower(c.name)+" exists", c.setting)
			}
			if c.form == view {
				equal(t, "the user's view", query(t, db, "SELECT * FROM "+c.name), "7")
			}
			exec(t, db, "DROP "+strings.Fields(c.form)[0]+" "+c.name) // were anything else left, the next would name that
		}
		check(t, dim.CreateSchema(t.Context()))
	})
}

func TestTheFirstMigrationTakesNothingOver(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		exec(t, db, "CREATE VIEW dim_shop_current AS SELECT 7 AS mine")
		before := catalog(t, db)
		output, _ := carryOn(t, db, newProject(t, db.Dialect).step(1, "plain"), db.Dialect == "sqlite")
		wantError(t, errors.New(output), nil, "dim_shop_current exists", "current_view")
		equal(t, "the objects", catalog(t, db), before)
	})
}

func TestARefusedSchemaScriptMakesNothingInAClientThatCarriesOn(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		exec(t, db, "CREATE VIEW dim_item_current AS SELECT 7 AS mine")
		before := catalog(t, db)
		for script, place := range map[string]string{"item_schema": "dim_item_current", "item_drop": "dim_item_state"} {
			output, _ := carryOn(t, db, scriptOf(db, script), db.Dialect == "sqlite")
			wantError(t, errors.New(output), nil, place)
			equal(t, "the objects after "+script, catalog(t, db), before)
		}
	})
}

func TestNoObjectIsHiddenOnTheSearchPath(t *testing.T) {
	db := newDatabase(t, engines.Postgres)
	db.SetMaxOpenConns(1)
	exec(t, db, "CREATE TABLE dim_successor (code text)", "CREATE SCHEMA own", "SET search_path = own, public")
	wantError(t, loaders.Successor["postgres"](db.DB).CreateSchema(t.Context()), nil, "dim_successor is in another schema", "set schema")
}

func TestAnInterruptedCreateSchemaCanBeRepeated(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		exec(t, db, "DROP VIEW dim_item_current", "DROP TABLE dim_item_loads", "DELETE FROM dim_item_shape", "DELETE FROM dim_item_state")
		check(t, dim.CreateSchema(t.Context()))
		must(dim.Load(t.Context(), items(1, "red"), at(1)))(t)
		equal(t, "the view", query(t, db, "SELECT color FROM dim_item_current"), "red")
	})
}

func TestCreateSchemaAgainChangesAndLocksNothing(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		own := map[string][]string{
			"postgres": {"ALTER VIEW dim_item_current SET (security_invoker = on)", "COMMENT ON COLUMN dim_item.color IS 'mine'",
				"SELECT reloptions::text, col_description('dim_item'::regclass, 4) FROM pg_class WHERE relname = 'dim_item_current'"},
			"duckdb": {"COMMENT ON VIEW dim_item_current IS 'mine'", "COMMENT ON COLUMN dim_item.color IS 'mine'",
				"SELECT comment FROM duckdb_views() UNION ALL SELECT comment FROM duckdb_columns() WHERE table_name = 'dim_item'"},
			"mysql":  {"ALTER SQL SECURITY INVOKER VIEW dim_item_current AS SELECT code FROM dim_item", "SHOW CREATE VIEW dim_item_current"},
			"sqlite": {"CREATE TRIGGER mine INSTEAD OF DELETE ON dim_item_current BEGIN SELECT 1; END", "SELECT sql FROM sqlite_schema"},
		}[db.Dialect]
		changes, look := own[:len(own)-1], own[len(own)-1]
		exec(t, db, changes...)
		before := query(t, db, look)

		// A reader and a load are both under way.
		tx := must(dim.Begin(t.Context()))(t)
		defer tx.Rollback()
		must(tx.ExecContext(t.Context(), "SELECT * FROM dim_item_current"))(t)
		must(dim.In(tx).Load(t.Context(), items(1, "red"), at(1)))(t)
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		defer cancel()
		check(t, dim.CreateSchema(ctx))
		if db.Dialect == "postgres" {
			client := db.Client(scriptOf(db, "item_schema"), nil)
			client.Env = append(client.Environ(), "PGOPTIONS=-c lock_timeout=5s")
			must(client.CombinedOutput())(t)
		}
		check(t, tx.Commit())
		equal(t, "what the user had set", query(t, db, look), before)
	})
}

func TestWorkTablesHideNoTableOfTheUsers(t *testing.T) {
	db := newDatabase(t, engines.Postgres)
	dim := create(t, db, loaders.Item)
	exec(t, db, "CREATE TABLE item_changes (code text)",
		"CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO item_changes (code) VALUES (NEW.code); RETURN NEW; END'",
		"CREATE TRIGGER audit AFTER INSERT ON dim_item FOR EACH ROW EXECUTE FUNCTION audit()")
	must(dim.Load(t.Context(), items(2, "red"), at(1)))(t)
	equal(t, "the audit", query(t, db, "SELECT code FROM item_changes"), "i0\ni1")
}

func TestTheViewAndTheStagingTableAreOptional(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		exec(t, db, "CREATE TABLE stg_direct (mine int)", "CREATE TABLE dim_direct_current (mine int)", "CREATE TABLE dim_successor_current (mine int)")
		dim := create(t, db, loaders.Direct)
		equal(t, "a load from Go", must(dim.Load(t.Context(), []fixtures.Direct{{Code: "k"}}, at(1)))(t).Counts, scd.Counts{New: 1})
		_, err := dim.LoadStaged(t.Context(), scd.Options{Snapshot: true, AllowMassDelete: true})
		wantError(t, err, errors.ErrUnsupported, "staging or source")
		if !db.Emulated && db.Client != nil {
			_, err = runScript(t, db, "direct_snapshot", map[string]string{"allow_mass_delete": "1"})
			wantError(t, err, nil, "there is no staging table")
		}
		must(create(t, db, loaders.Successor).Load(t.Context(), []fixtures.Successor{{Code: "k"}}, at(1)))(t)
		equal(t, "a view of another name", query(t, db, "SELECT code FROM live_successors"), "k")
	})
}

func TestADimensionEmptiedByHandIsRefusedUntilItIsDropped(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		exec(t, db, "CREATE TABLE mine (a int)")
		before := catalog(t, db)
		goods, events := create(t, db, loaders.Item), create(t, db, loaders.Event)
		load := func(color string, n int) (forItems, forEvents error) {
			_, forItems = goods.Load(t.Context(), items(1, color), at(n))
			_, forEvents = events.Load(t.Context(), []fixtures.Event{{Code: "k", Color: color, Time: hour(n)}, {Code: "j", Time: hour(1)}}, scd.Options{})
			return forItems, forEvents
		}
		check(t, errors.Join(load("red", 1)))

		exec(t, db, "DELETE FROM dim_event WHERE code = 'k'")
		_, err := load("blue", 2)
		wantError(t, err, scd.ErrBadRows, `Code="k"`, "removed or ended by hand", "event_drop.sql")
		for _, damage := range [][]string{
			{"DELETE FROM dim_item", "DELETE FROM dim_event"},
			{"DROP VIEW dim_item_current", "DROP VIEW dim_event_current", "DROP TABLE dim_item", "DROP TABLE dim_event"},
		} {
			exec(t, db, damage...)
			forItems, forEvents := load("green", 1)
			wantError(t, forItems, scd.ErrSchema, "by hand", "item_drop.sql")
			wantError(t, forEvents, scd.ErrSchema, "by hand", "event_drop.sql")
		}

		execScript(t, db, scriptOf(db, "item_drop"))
		execScript(t, db, scriptOf(db, "event_drop"))
		equal(t, "the objects", catalog(t, db), before)
		check(t, errors.Join(goods.CreateSchema(t.Context()), events.CreateSchema(t.Context())))
		check(t, errors.Join(load("green", 1)))
	})
}

func TestTheDropScriptLeavesWhatIsAdopted(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		legacyTable(t, db, "successor", "bigint", "")
		exec(t, db, "CREATE TABLE stg_successor (code text, color text, mine int)")
		before := catalog(t, db)
		create(t, db, loaders.Successor)
		execScript(t, db, scriptOf(db, "successor_drop"))
		equal(t, "the objects", catalog(t, db), before)
	})
}

func TestUndoNeverRemovesFacts(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Stall)
		must(dim.Load(t.Context(), []fixtures.Stall{{Tenant: "a", Code: "k"}}, at(1)))(t)
		exec(t, db, "CREATE TABLE facts (sk bigint, FOREIGN KEY (sk) REFERENCES dim_stall (stall_sk) ON DELETE CASCADE)", "INSERT INTO facts SELECT stall_sk FROM dim_stall")
		wantError(t, dim.Undo(t.Context()), scd.ErrSchema, "ON DELETE")
		equal(t, "facts", query(t, db, "SELECT COUNT(*) FROM facts"), "1")
	}, "duckdb") // which has no such keys
}

func TestRowsHiddenByAPolicyStopLoads(t *testing.T) {
	db := newDatabase(t, engines.Postgres)
	create(t, db, loaders.Person)
	exec(t, db, "CREATE ROLE policed LOGIN", "GRANT ALL ON ALL TABLES IN SCHEMA public TO policed")
	limited := must(sql.Open(db.Driver, strings.Replace(db.DSN, "//postgres@", "//policed@", 1)))(t)
	defer func() { check(t, limited.Close()) }()
	dim, key := loaders.Person["postgres"](limited), scd.PersonKey{Tenant: "b", ID: 1}
	everything := func() []error {
		_, loading := dim.Load(t.Context(), []fixtures.Person{person("b", 1, "DE", 1)}, scd.Options{})
		_, verifying := dim.Verify(t.Context())
		_, inferring := dim.ResolveOrInfer(t.Context(), []scd.Lookup[scd.PersonKey]{{Key: key}})
		return []error{loading, verifying, inferring, dim.Forget(t.Context(), key), dim.Undo(t.Context())}
	}
	for _, table := range []string{"dim_person", "dim_person_seen"} {
		exec(t, db, "ALTER TABLE "+table+" ENABLE ROW LEVEL SECURITY", "CREATE POLICY tenants ON "+table+" USING (tenant = 'a') WITH CHECK (true)")
		for _, err := range everything() {
			wantError(t, err, nil, "row-level security hides rows of "+table+";")
		}
		exec(t, db, "CREATE POLICY loader ON "+table+" TO policed USING (true)")
		check(t, errors.Join(everything()...))
	}
}
