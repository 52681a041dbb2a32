package integration

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/scdgen/scdgen/integration/engines"
)

// An evolution is a small dimension in a database. Each step edits its struct, and replaces its settings.
type evolution struct {
	*project
	db           *engines.Database
	tool, source string
}

const firstShop = `type Shop struct {
	Code string    'key,size=10'
	Name string    'type1,size=20'
	City string    'type2,size=10'
	Fax  string    'type2,size=10'
	Time time.Time 'time'
}`

// newEvolution makes the tables, and loads the keys a and b.
func newEvolution(t *testing.T, db *engines.Database, tool, settings string, edits ...string) *evolution {
	e := &evolution{newProject(t, db.Dialect), db, tool, firstShop}
	e.step(settings, edits...)
	e.load(db, "code, name, city, fax, time", "'a', 'A', 'Rome', 'fa', @1", "'a', 'A', 'Oslo', 'fa', @2", "'b', 'B', 'Rome', 'fb', @1")
	return e
}

// next writes a migration and returns its path. Tags are written in short: 'type1' for `scd:"type1"`.
func (e *evolution) next(settings string, edits ...string) string {
	e.source = strings.NewReplacer(edits...).Replace(e.source)
	return e.migrate(e.tool, regexp.MustCompile(`'(.*)'`).ReplaceAllString(e.source, "`scd:\"$1\"`"), settings)
}

func (e *evolution) step(settings string, edits ...string) {
	e.t.Helper()
	check(e.t, e.apply(e.next(settings, edits...)))
}

// apply runs a migration up to its first error.
func (e *evolution) apply(path string) error {
	ctx := e.t.Context()
	if e.tool == "goose" {
		dialect := goose.Dialect(strings.Replace(e.dialect, "sqlite", "sqlite3", 1))
		_, err := must(goose.NewProvider(dialect, e.db.DB, os.DirFS(filepath.Dir(path))))(e.t).Up(ctx)
		return err
	}
	conn := must(e.db.Conn(ctx))(e.t)
	defer func() { check(e.t, conn.Close()) }()
	text := regexp.MustCompile(`(?m)^--.*\n`).ReplaceAllString(string(must(os.ReadFile(path))(e.t)), "")
	for statement := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		if _, err := conn.ExecContext(ctx, statement); err != nil {
			_, rollback := conn.ExecContext(ctx, "ROLLBACK")
			return errors.Join(err, rollback)
		}
	}
	return nil
}

func (e *evolution) state() string {
	return catalog(e.t, e.db) + query(e.t, e.db, "SELECT shop_sk, name, valid_to, fingerprint FROM dim_shop, dim_shop_state")
}

// refuses asserts that a migration fails with some texts, and changes nothing.
func (e *evolution) refuses(path string, texts ...string) {
	e.t.Helper()
	before := e.state()
	wantError(e.t, e.apply(path), nil, texts...)
	equal(e.t, "the tables", e.state(), before)
}

// newRole makes a role for this database alone, since a server's roles are shared.
func newRole(t *testing.T, db *engines.Database, purpose string) string {
	role := query(t, db, map[string]string{"postgres": "SELECT current_database()", "mysql": "SELECT DATABASE()"}[db.Dialect]) + "_" + purpose
	exec(t, db, "CREATE ROLE "+role)
	return role
}

func withEachTool(t *testing.T, test func(t *testing.T, db *engines.Database, tool string)) {
	for tool, except := range map[string][]string{"plain": {"sqlserver", "oracle"}, "goose": {"duckdb", "sqlserver", "oracle"}} {
		t.Run(tool, func(t *testing.T) {
			onReal(t, func(t *testing.T, db *engines.Database) { test(t, db, tool) }, except...)
		})
	}
}

const addNote = "Note *string 'type1,size=5'\n}"

func TestMigrationsKeepWhatTheUserAdded(t *testing.T) {
	withEachTool(t, func(t *testing.T, db *engines.Database, tool string) {
		e := newEvolution(t, db, tool, "undo_loads = 1")
		exec(t, db, "CREATE VIEW on_top AS SELECT code, name FROM dim_shop_current")
		var describe string
		switch db.Dialect {
		case "sqlite":
			exec(t, db, "CREATE INDEX by_name ON dim_shop (name)", "CREATE INDEX by_key ON dim_shop_undo (code)",
				"CREATE TRIGGER watch AFTER UPDATE OF name ON dim_shop BEGIN SELECT new.name, name FROM on_top; END")
			describe = "SELECT sql FROM sqlite_schema WHERE name IN ('by_name', 'by_key', 'watch', 'on_top')"
		case "postgres":
			reader := newRole(t, db, "reader")
			exec(t, db, "CREATE INDEX by_name ON dim_shop (name)", "GRANT SELECT ON dim_shop_current, dim_shop_undo TO "+reader,
				"ALTER VIEW dim_shop_current SET (security_invoker = true)", "COMMENT ON VIEW dim_shop_current IS 'mine'",
				"COMMENT ON COLUMN dim_shop.name IS 'mine'")
			describe = `SELECT relname, relacl::text, reloptions::text, obj_description(oid), col_description(oid, 3)
				FROM pg_class WHERE relname IN ('dim_shop', 'dim_shop_current', 'dim_shop_undo', 'by_name')`
		case "mysql":
			reader := newRole(t, db, "reader")
			exec(t, db, "CREATE INDEX by_name ON dim_shop (name)", "CREATE INDEX by_key ON dim_shop_undo (code)",
				"GRANT SELECT ON dim_shop_current TO "+reader,
				`ALTER TABLE dim_shop MODIFY name VARCHAR(20) COLLATE utf8mb4_bin NOT NULL DEFAULT 'it''s \\' COMMENT 'Bob''s'`,
				"ALTER DEFINER = "+reader+" SQL SECURITY INVOKER VIEW dim_shop_current AS SELECT * FROM dim_shop WHERE is_current")
			describe = `SELECT CONCAT(definer, security_type) FROM information_schema.views WHERE table_schema = DATABASE()
				UNION ALL SELECT grantee FROM information_schema.table_privileges WHERE table_schema = DATABASE()
				UNION ALL SELECT index_name FROM information_schema.statistics WHERE table_schema = DATABASE() AND index_name LIKE 'by%'
				UNION ALL SELECT CONCAT_WS(' ', collation_name, column_default, column_comment) FROM information_schema.columns
				WHERE table_schema = DATABASE() AND table_name = 'dim_shop' AND column_name = 'name'`
		case "duckdb":
			exec(t, db, "COMMENT ON COLUMN dim_shop.name IS 'mine'", "COMMENT ON TABLE dim_shop_undo IS 'mine too'")
			describe = `SELECT comment FROM duckdb_columns() WHERE table_name = 'dim_shop' AND column_name = 'name'
				UNION ALL SELECT comment FROM duckdb_tables() WHERE table_name = 'dim_shop_undo'`
		}
		want := query(t, db, describe)
		for _, step := range [][]string{
			{"", "City string ", "Age *int 'type2'\nCity string "}, // the view has this column last, from now on
			{"", "}", addNote},
			{"", "Name string ", "Name *string "},
			{`migrate.renamed = { city = "town" }`, "City string ", "Town string "},
			{`migrate.accept."column name" = "type1 text size=20"`, "Name *string ", "Name string "},
		} {
			e.step("undo_loads = 1\n"+step[0], step[1:]...)
			equal(t, "after "+step[2], query(t, db, describe), want)
			equal(t, "the view on top", query(t, db, "SELECT * FROM on_top"), "a A\nb B")
		}
		equal(t, "the view", query(t, db, "SELECT town, age, note FROM dim_shop_current"), "Oslo <nil> <nil>\nRome <nil> <nil>")
		equal(t, "what Undo has", query(t, db, "SELECT COUNT(*) FROM dim_shop_undo_keys"), "0")
		_, err := db.Exec("UPDATE dim_shop SET name = NULL")
		wantError(t, err, nil, "name")
	})
}

func TestARebuiltViewKeepsItsRights(t *testing.T) {
	t.Parallel()
	for _, tool := range []string{"plain", "goose"} {
		db := newDatabase(t, engines.Postgres)
		e := newEvolution(t, db, tool, "")
		owner, reader, stranger := newRole(t, db, "owner"), newRole(t, db, "reader"), newRole(t, db, "stranger")
		exec(t, db, "ALTER VIEW dim_shop_current OWNER TO "+owner, "GRANT SELECT ON dim_shop_current TO "+reader+" WITH GRANT OPTION",
			"GRANT SELECT (city, fax), UPDATE (name) ON dim_shop_current TO PUBLIC", "ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO "+stranger,
			"ALTER VIEW dim_shop_current SET (security_invoker = true, check_option = local)",
			"COMMENT ON VIEW dim_shop_current IS 'Bob''s'", "COMMENT ON COLUMN dim_shop_current.city IS 'where'", "COMMENT ON COLUMN dim_shop_current.fax IS 'old'")
		const describe = `SELECT relowner, relacl::text, reloptions::text, obj_description(oid), attacl::text, col_description(oid, attnum)
			FROM pg_class JOIN pg_attribute ON attrelid = oid WHERE relname = '%s' AND attname <> 'fax'`
		want := query(t, db, fmt.Sprintf(describe, "dim_shop_current"))
		e.step(`migrate.renamed = { fax = "fax$$" }`, "Fax  string    'type2", "Fax string 'type2,column=fax$$") // which could end a block
		e.step("current_view = \"shops\"\nmigrate.renamed = { city = \"town\" }\nmigrate.accept.\"column fax$$\" = \"none\"",
			"size=20", "size=30", "City", "Town", "Fax ", "// ")
		equal(t, "the view", query(t, db, fmt.Sprintf(describe, "shops")), want)
	}
}

func TestSQLiteKeepsADeclarationThatItEdits(t *testing.T) {
	t.Parallel()
	db := newDatabase(t, engines.SQLite)
	exec(t, db, `CREATE TABLE dim_shop (shop_sk INTEGER PRIMARY KEY, code TEXT NOT NULL /* name NOT NULL */, [name] varchar(20) COLLATE NOCASE not null DEFAULT 'x',
		city TEXT NOT NULL, fax TEXT NOT NULL, time TEXT NOT NULL, valid_from TEXT NOT NULL, valid_to TEXT NOT NULL, is_current INTEGER NOT NULL)`)
	e := newEvolution(t, db, "plain", "adopted = true")
	exec(t, db, "CREATE INDEX by_name ON dim_shop (name)", "CREATE VIEW on_top AS SELECT name FROM dim_shop_current")
	output, err := carryOn(t, db, e.next("adopted = true", "Name string ", "Name *string "), true)
	equal(t, "the client's output", fmt.Sprint(output, err), "<nil>")
	equal(t, "the columns", query(t, db, `SELECT name, "notnull", dflt_value FROM pragma_table_info('dim_shop') WHERE cid BETWEEN 1 AND 3`),
		"city 1 <nil>\ncode 1 <nil>\nname 0 'x'")
	exec(t, db, "UPDATE dim_shop SET name = NULL WHERE code = 'a'")
	equal(t, "by index and collation", query(t, db, "SELECT code FROM dim_shop INDEXED BY by_name WHERE name = 'b'"), "b")
	equal(t, "the view on top", query(t, db, "SELECT * FROM on_top"), "<nil>\nB")
	equal(t, "the file", query(t, db, "PRAGMA integrity_check"), "ok")
}

// An obstacle is an object of the user's, on the dialects that are listed, or on all.
type obstacle struct{ dialects, create, named, remove string }

// stopsAt asserts that a migration names each obstacle, and runs once they are gone.
func (e *evolution) stopsAt(path string, obstacles ...obstacle) {
	e.t.Helper()
	for _, o := range obstacles {
		if o.dialects == "" || strings.Contains(o.dialects, e.dialect) {
			exec(e.t, e.db, o.create)
			e.refuses(path, "schema: ", o.named)
			exec(e.t, e.db, o.remove)
		}
	}
	check(e.t, e.apply(path))
}

func TestMigrationsNameWhatTheyWouldBreak(t *testing.T) {
	withEachTool(t, func(t *testing.T, db *engines.Database, tool string) {
		e := newEvolution(t, db, tool, "rejects = true")
		index := func(dialects, table, columns string) obstacle {
			on := map[string]string{"mysql": " ON " + table}[db.Dialect]
			return obstacle{dialects, "CREATE INDEX mine ON " + table + " (" + columns + ")", "index mine", "DROP INDEX mine" + on}
		}
		view := func(dialects, query string) obstacle {
			return obstacle{dialects, "CREATE VIEW mine AS " + query, "view mine", "DROP VIEW mine"}
		}
		trigger := func(dialects, definition string) obstacle {
			on := map[string]string{"postgres": " ON dim_shop", "duckdb": " ON dim_shop"}[db.Dialect]
			return obstacle{dialects, "CREATE TRIGGER mine " + definition, "trigger mine", "DROP TRIGGER mine" + on}
		}
		exec(t, db, "CREATE VIEW unharmed AS SELECT code AS fax_code FROM dim_shop")
		if db.Dialect == "postgres" {
			exec(t, db, "CREATE FUNCTION watch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM new.fax; RETURN new; END'")
		}

		e.stopsAt(e.next(`migrate.accept = { "column fax" = "none", rejects = "none" }`, "Fax ", "// "),
			index("", "dim_shop", "city, fax"), index("", "dim_shop_rejects", "scd_load_id"),
			view("", "SELECT fax FROM dim_shop"), view("", "SELECT fax FROM dim_shop_current"), view("", "SELECT code FROM dim_shop_rejects"),
			trigger("sqlite", "AFTER INSERT ON dim_shop BEGIN SELECT new.fax; END"),
			trigger("mysql", "AFTER INSERT ON dim_shop FOR EACH ROW SET @fax = NEW.fax"),
			trigger("postgres", "AFTER INSERT ON dim_shop FOR EACH ROW EXECUTE FUNCTION watch()"),
			trigger("duckdb", "AFTER INSERT ON dim_shop FOR EACH STATEMENT DELETE FROM dim_shop_rejects"),
			obstacle{"postgres", "CREATE POLICY mine ON dim_shop USING (fax <> '')", "policy mine", "DROP POLICY mine ON dim_shop"},
			obstacle{"postgres mysql", "ALTER TABLE dim_shop ADD CONSTRAINT mine CHECK (fax <> city)", "constraint mine", "ALTER TABLE dim_shop DROP CONSTRAINT mine"})

		reader := ""
		if db.Dialect == "mysql" {
			reader = newRole(t, db, "reader")
		}
		e.stopsAt(e.next(`migrate.renamed = { city = "town" }`, "City", "Town"),
			index("duckdb", "dim_shop", "name"), index("mysql", "dim_shop", "(UPPER(city))"),
			view("duckdb mysql", "SELECT city FROM dim_shop"), view("sqlite duckdb mysql", "SELECT city FROM dim_shop_current"),
			obstacle{"mysql", "GRANT SELECT (city) ON dim_shop TO " + reader, "dim_shop to " + reader, "REVOKE ALL ON dim_shop FROM " + reader})

		e.stopsAt(e.next("", "size=20", "size=30", "}", addNote),
			view("postgres", "SELECT code FROM dim_shop_current"), view("postgres", "SELECT name FROM dim_shop"),
			trigger("sqlite", "INSTEAD OF DELETE ON dim_shop_current BEGIN SELECT 1; END"),
			obstacle{"duckdb", "COMMENT ON VIEW dim_shop_current IS 'mine'", "comment on dim_shop_current", "COMMENT ON VIEW dim_shop_current IS NULL"},
			obstacle{"mysql", "ALTER TABLE dim_shop ALTER name SET DEFAULT (UPPER('x'))", "default of dim_shop.name", "ALTER TABLE dim_shop MODIFY name VARCHAR(20) NOT NULL"})
		equal(t, "the other view", query(t, db, "SELECT DISTINCT fax_code FROM unharmed"), "a\nb")
	})
}

func TestMigrationsTakeOverNoName(t *testing.T) {
	withEachTool(t, func(t *testing.T, db *engines.Database, tool string) {
		e := newEvolution(t, db, tool, "")
		table := func(name, setting string) obstacle {
			return obstacle{"", "CREATE TABLE " + name + " (mine int)", name + " exists, not made by scdgen; set " + setting, "DROP TABLE " + name}
		}
		e.stopsAt(e.next("rejects = true\ncurrent_view = \"shops\"\nstaging = \"inbox\""),
			table("dim_shop_rejects", "table"), table("shops", "current_view"), table("inbox", "staging"),
			obstacle{"sqlite postgres", "CREATE INDEX dim_shop_rejects_idx ON dim_shop (city)", "dim_shop_rejects_idx exists", "DROP INDEX dim_shop_rejects_idx"})
		equal(t, "the renamed view", query(t, db, "SELECT code FROM shops"), "a\nb")

		e.stopsAt(e.next("rejects = true\ncurrent_view = false\nstaging = false"),
			obstacle{"", "CREATE VIEW mine AS SELECT code FROM shops", "view mine", "DROP VIEW mine"})
		equal(t, "the old staging table", query(t, db, "SELECT COUNT(*) FROM inbox"), "3")
		exec(t, db, "DROP TABLE inbox", "CREATE VIEW shops AS SELECT 7 AS mine")
		e.step("rejects = true\ncurrent_view = false\nstaging = false", "}", addNote)

		e.stopsAt(e.next("rejects = true"), table("dim_shop_current", "current_view"), table("stg_shop", "staging"))
		equal(t, "the user's view", query(t, db, "SELECT mine FROM shops"), "7")
		exec(t, db, "DROP VIEW shops", "DROP TABLE IF EXISTS goose_db_version")
		e.equalsFresh(db)
	})
}

func TestMigrationsFindOddNamesInASchema(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		settings, table := "table = \"Bob's Shops\"\n", quoted(db, "Bob's Shops")
		if db.Dialect == "postgres" || db.Dialect == "duckdb" {
			settings, table = settings+"schema = \"Sales EU\"\n", `"Sales EU".`+table
		}
		e := &evolution{newProject(t, db.Dialect), db, "plain", firstShop}
		e.step(settings, "Fax  string    'type2", "Fax string 'type2,column=Fax.No", "'type1", "'type1,column=Order")
		e.step(settings, "}", addNote)
		exec(t, db, "CREATE VIEW mine AS SELECT "+quoted(db, "Fax.No")+" FROM "+table)
		path := e.next(settings+`migrate.accept."column Fax.No" = "none"`, "Fax ", "// ", "size=20", "size=30", "Name string ", "Name *string ")
		wantError(t, e.apply(path), nil, "would lose or break view mine")
		exec(t, db, "DROP VIEW mine")
		check(t, e.apply(path))
	}, "sqlserver", "oracle")
}

func TestARefusedMigrationChangesNothingUnderMySQLForce(t *testing.T) {
	t.Parallel()
	db := newDatabase(t, engines.MySQL)
	e := newEvolution(t, db, "plain", "")
	exec(t, db, "CREATE INDEX mine ON dim_shop (city, fax)")
	before, path := e.state(), e.next(`migrate.accept."column fax" = "none"`, "Fax ", "// ", "}", addNote)
	output, err := session(t, db, "SET autocommit = 0;\n"+string(must(os.ReadFile(path))(t))+
		"DROP INDEX mine ON dim_shop;\nCREATE INDEX mine ON dim_shop (city, fax) COMMENT 'again';\n")
	wantError(t, errors.Join(err, errors.New(output)), nil, "index mine")
	equal(t, "the tables", e.state(), before)
	equal(t, "what the session wrote afterwards",
		query(t, db, "SELECT DISTINCT index_comment FROM information_schema.statistics WHERE table_schema = DATABASE() AND index_name = 'mine'"), "again")
}

func TestMySQLNamesWhatWouldStopAMigrationMidway(t *testing.T) {
	t.Parallel()
	db := newDatabase(t, engines.MySQL)
	e := newEvolution(t, db, "plain", "")
	exec(t, db, "CREATE TABLE codes (code VARCHAR(10) COLLATE utf8mb4_0900_bin PRIMARY KEY) AS SELECT DISTINCT code FROM dim_shop")
	e.stopsAt(e.next(`migrate.renamed = { code = "id" }`, "Code", "ID"),
		obstacle{"", "ALTER TABLE dim_shop ADD CONSTRAINT mine FOREIGN KEY (code) REFERENCES codes (code)", "foreign key mine", "ALTER TABLE dim_shop DROP FOREIGN KEY mine"})

	name := query(t, db, "SELECT DATABASE()")
	exec(t, db, "CREATE USER "+name, "GRANT ALL ON "+name+".* TO "+name)
	other := *db
	other.DB = must(sql.Open(db.Driver, strings.Replace(db.DSN, "root@", name+"@", 1)))(t)
	defer func() { check(t, other.Close()) }()
	e.db = &other
	path := e.next("", "}", addNote)
	e.refuses(path, "definer of dim_shop_current")
	exec(t, db, "ALTER DEFINER = "+name+" VIEW dim_shop_current AS SELECT * FROM dim_shop WHERE is_current")
	check(t, e.apply(path))
}

func TestAMigrationFailsIfRowsAreHiddenFromIt(t *testing.T) {
	t.Parallel()
	db := newDatabase(t, engines.Postgres)
	owner := newRole(t, db, "owner")
	db.SetMaxOpenConns(1)
	exec(t, db, "GRANT CREATE ON SCHEMA public TO "+owner, "SET ROLE "+owner)
	e := newEvolution(t, db, "plain", "")
	exec(t, db, "ALTER TABLE dim_shop ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY", "CREATE POLICY only_a ON dim_shop USING (code = 'a')")
	e.refuses(e.next(`migrate.accept."column city" = "type1 text size=10"`, "City string    'type2", "City string 'type1"), "row-level security")
}

func TestStagingColumnsOutliveTheirFields(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		const dropFax = `migrate.accept."column fax" = "none"`
		e := newEvolution(t, db, "plain", "")
		e.step(dropFax, "Fax ", "// ")
		e.step("", "}", addNote)
		e.equalsFresh(db, "stg_shop fax")

		back := e.next("", "//  string ", "Fax string ")
		exec(t, db, "ALTER TABLE stg_shop RENAME COLUMN fax TO hidden")
		e.refuses(back, "lacks the leftover column fax")
		exec(t, db, "ALTER TABLE stg_shop RENAME COLUMN hidden TO fax")
		check(t, e.apply(back))
		e.equalsFresh(db)

		e.step(dropFax, "Fax ", "// ")
		e.step("", "// string    'type2,size=10'", "Fax int 'type2'")
		e.step(`migrate.accept."column note" = "none"`+"\nfield.Name.staging_column = \"note\"", "Note ", "// ")
		e.equalsFresh(db, "stg_shop fax_old1", "stg_shop note_old1")
		equal(t, "the staged values", query(t, db, "SELECT DISTINCT note, fax_old1, fax FROM stg_shop"), "A fa <nil>\nB fb <nil>")
	}, "sqlserver", "oracle")
}

func TestAnAdoptedStagingTableIsNeverAltered(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		e := newEvolution(t, db, "plain", "adopted = true")
		const staged = "SELECT * FROM stg_shop ORDER BY city"
		before := query(t, db, staged)
		path := e.next("adopted = true\nmigrate.renamed = { city = \"town\" }\nmigrate.accept.\"column fax\" = \"none\"", "City", "Town", "Fax ", "// ", "}", addNote)
		check(t, e.apply(path))
		equal(t, "the advice", regexp.MustCompile(`--   rename city to town\n--   add note `).Match(must(os.ReadFile(path))(t)), true)
		exec(t, db, "CREATE TABLE inbox AS SELECT 7 AS mine")
		e.step("adopted = true\nstaging = \"inbox\"")
		equal(t, "the staging table", query(t, db, staged), before)
		equal(t, "the new one", query(t, db, "SELECT * FROM inbox"), "7")
	}, "sqlserver", "oracle")
}

func TestAFieldThatBecomesPIIIsErasedForForgottenKeys(t *testing.T) {
	withEachTool(t, func(t *testing.T, db *engines.Database, tool string) {
		const settings = "rejects = true\ncurrent_table = true\nundo_loads = 1"
		e := newEvolution(t, db, tool, settings, "size=20", "size=20,pii", "Fax  string    'type2", "Fax string 'type6")
		exec(t, db, "INSERT INTO dim_shop_forgotten (code) VALUES ('a')", `INSERT INTO dim_shop_rejects (scd_load_id, code, fax, scd_cause) VALUES
			(1, 'a', 'fa', 'Fax: holds a NUL character ("fa")'), (1, 'b', 'fb', 'Telefax: is bad ("f ("b")'), (1, 'c', 'fc', 'City: is bad ("c")')`)
		e.step(settings, "'type6", "'type6,pii")
		for table, columns := range map[string]string{
			"dim_shop": "fax", "dim_shop dim": "current_fax", "dim_shop_seen": "fax", "shop_current": "fax", "shop_current cur": "current_fax",
		} {
			equal(t, table, query(t, db, "SELECT DISTINCT code, "+columns+" FROM "+table), "a <nil>\nb fb")
		}
		equal(t, "rejects", query(t, db, "SELECT code, fax, scd_cause FROM dim_shop_rejects"),
			"a <nil> Fax: holds a NUL character\nb fb Telefax: is bad\nc fc City: is bad (\"c\")")
		equal(t, "what Undo has", query(t, db, "SELECT fax FROM dim_shop_undo UNION ALL SELECT fax FROM dim_shop_undo_seen"), "")
	})
}
