package integration

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/golang-migrate/migrate/v4"
	migratepgx "github.com/golang-migrate/migrate/v4/database/pgx/v5"
	"github.com/golang-migrate/migrate/v4/source/iofs"
	"github.com/pressly/goose/v3"
	"golang.org/x/tools/txtar"

	"github.com/scdgen/scdgen/gen"
	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

// A project is a user's module whose struct changes. Its loads run as scripts, so that no step has to be compiled.
type project struct {
	t         *testing.T
	dir, name string
	dialect   string
}

func newProject(t *testing.T, dialect string) *project {
	p := &project{t: t, dir: t.TempDir(), dialect: dialect}
	p.write("go.mod", fmt.Sprintf("module example.com/shop\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n",
		"github.com/scdgen/scdgen", must(filepath.Abs(".."))(t)))
	return p
}

func (p *project) write(name, text string) {
	check(p.t, os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o600))
}

// step takes up one of the steps, with edits to its text, and returns its migration.
func (p *project) step(n int, tool string, edits ...string) string {
	files, edit := must(txtar.ParseFile("testdata/migrations/steps.txtar"))(p.t).Files, strings.NewReplacer(edits...).Replace
	return p.migrate(tool, edit(string(files[2*n-2].Data)), edit(string(files[2*n-1].Data)))
}

// migrate declares a struct and its settings, and returns the migration to them.
func (p *project) migrate(tool, source, settings string) string {
	p.name = strings.Fields(source)[1]
	p.write("shop.go", "package shop\n\nimport \"time\"\n\n"+source)
	p.write("scdgen.toml", fmt.Sprintf("dialects = [%q]\nmigrations = %q\n[dimension.%s]\n%s", p.dialect, tool, p.name, settings))
	written := must(gen.Migrate(p.dir))(p.t)
	equal(p.t, "migrations written", len(written), 1)
	return filepath.Join(p.dir, written[0])
}

func (p *project) script(purpose string) string {
	return filepath.Join(p.dir, "scd", p.dialect, snake(p.name)+"_"+purpose+".sql")
}

// load stages rows, in which @N stands for a time, and runs the script.
func (p *project) load(db *engines.Database, columns string, rows ...string) {
	p.t.Helper()
	exec(p.t, db, "DELETE FROM stg_"+snake(p.name))
	for _, row := range rows {
		row = regexp.MustCompile(`@\d`).ReplaceAllStringFunc(row, func(n string) string { return stamp(db, hour(int(n[1]-'0'))) })
		exec(p.t, db, fmt.Sprintf("INSERT INTO stg_%s (%s) VALUES (%s)", snake(p.name), strings.Replace(columns, "time", quoted(db, "time"), 1), row))
	}
	execScript(p.t, db, p.script("load"), ":at", "NULL", ":allow_mass_delete", "NULL", ":max_rejects", "NULL")
}

// catalog lists the columns and indexes, in no order and without defaults.
func catalog(t *testing.T, db *engines.Database) string {
	return query(t, db, map[string]string{
		"sqlite": `SELECT m.name, c.name, c.type || c."notnull" FROM sqlite_schema m, pragma_table_info(m.name) c WHERE m.name NOT LIKE 'sqlite%'
			UNION ALL SELECT tbl_name, name, sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL`,
		"postgres": `SELECT table_name::text, column_name::text, concat(data_type, character_maximum_length, numeric_precision, numeric_scale, is_nullable)
			FROM information_schema.columns WHERE table_schema = 'public'
			UNION ALL SELECT tablename, indexname, indexdef FROM pg_indexes WHERE schemaname = 'public' AND indexname NOT LIKE '%pkey'`,
		"duckdb": "SELECT table_name, column_name, data_type || is_nullable FROM information_schema.columns",
		"mysql": `SELECT table_name, column_name, CONCAT_WS(' ', column_type, is_nullable, collation_name) FROM information_schema.columns WHERE table_schema = DATABASE()
			UNION ALL SELECT table_name, index_name, column_name FROM information_schema.statistics WHERE table_schema = DATABASE()`,
	}[db.Dialect])
}

// equalsFresh takes the columns, as "table column", that only the migrated database may have, and must have.
func (p *project) equalsFresh(db *engines.Database, leftovers ...string) {
	p.t.Helper()
	fresh := newDatabase(p.t, db.Engine)
	execScript(p.t, fresh, p.script("schema"))
	got, want := strings.Split(catalog(p.t, db), "\n"), strings.Split(catalog(p.t, fresh), "\n")
	for _, leftover := range leftovers {
		i := slices.IndexFunc(got, func(line string) bool { return strings.HasPrefix(line, leftover+" ") })
		equal(p.t, "there is "+leftover, i >= 0, true)
		got = slices.Delete(got, i, i+1)
	}
	for i := range max(len(got), len(want)) {
		equal(p.t, "the migrated schema", append(got, "end")[i], append(want, "end")[i])
	}
	_, verify, _ := strings.Cut(string(must(os.ReadFile(p.script("verify")))(p.t)), "-- step: verify\n")
	equal(p.t, "faults", query(p.t, db, verify), "")
}

func TestMigrationsKeepEveryVersion(t *testing.T) {
	for name, edits := range map[string][]string{"timed": nil, "untimed": {`scd:"time"`, `scd:"carry"`}} {
		t.Run(name, func(t *testing.T) {
			onReal(t, func(t *testing.T, db *engines.Database) {
				p := newProject(t, db.Dialect)
				execScript(t, db, p.step(1, "plain", edits...))
				const first = "code, name, city, floors, rent, fax, time"
				p.load(db, first, "'a', 'A', 'Rome', 1, 1.5, 'f', @1", "'b', 'B', 'Rome', 1, 1.5, 'f', @1")
				p.load(db, first, "'a', 'A', 'Oslo', 2, 1.5, 'f', @2")
				surrogates := query(t, db, "SELECT shop_sk, code, city FROM dim_shop")

				execScript(t, db, p.step(2, "plain", edits...))
				p.equalsFresh(db)
				const second = first + ", owner, opened, phone"
				if edits == nil {
					p.load(db, second, "'a', 'A', 'Rome', 1, 1.5, 'f', @1, 'old', 1990, '1'") // an old row, replayed with the new fields
				}
				p.load(db, second, "'a', 'A', 'Oslo', 2, 1.5, 'f', @2, 'o', 1990, '1'", "'b', 'B', 'Rome', 1, 1.5, 'f', @3, 'p', 1991, NULL")
				equal(t, "no new versions", query(t, db, "SELECT shop_sk, code, city FROM dim_shop WHERE shop_sk > 0"), surrogates)
				equal(t, "first values", query(t, db, "SELECT city, owner, current_owner, opened, phone, previous_phone, shop_dk FROM dim_shop WHERE code = 'a'"),
					"Oslo o o 1990 1 <nil> 1\nRome  o 1990 1 <nil> 1")
				equal(t, "current table", query(t, db, "SELECT code, owner FROM shop_current"), "a o\nb p")
				p.load(db, second, "'b', 'B', 'Rome', 1, 1.5, 'f', @4, 'q', 1991, NULL", "'c', 'C', 'Bern', 1, 2, 'f', @4, 'r', 1992, NULL")
				equal(t, "second values", query(t, db, "SELECT code, owner, shop_dk FROM dim_shop WHERE code IN ('b', 'c')"), "b p 2\nb q 2\nc r 3")
				surrogates = query(t, db, "SELECT shop_sk, code, city FROM dim_shop widened")

				execScript(t, db, p.step(3, "plain", edits...))
				p.equalsFresh(db, "stg_store fax")
				const third = "store_code, name, town, floors, rent, time, keeper, opened, phone"
				p.load(db, third, "'a', 'A', 'Oslo', 2, 1.5, @5, 'o', 1990, '1'")
				equal(t, "renamed", query(t, db, "SELECT shop_sk, store_code, town FROM dim_store"), surrogates)
				p.load(db, third, "'a', 'A', 'Riga', 2, 1.5, @6, 'o', 1990, '1'")
				equal(t, "after a change", query(t, db, "SELECT town, floors, active FROM dim_store WHERE store_code = 'a' AND (valid_to IS NULL) = (active = 'Y')"), "Oslo 2 N\nRiga 2 Y\nRome 2 N")
			}, "sqlserver", "oracle")
		})
	}
}

func TestNewFieldsCanAskForNewVersions(t *testing.T) {
	db, p := newDatabase(t, engines.SQLite), newProject(t, "sqlite")
	execScript(t, db, p.step(1, "plain"))
	p.load(db, "code, name, city, floors, rent, fax, time", "'a', 'A', 'Rome', 1, 1.5, 'f', @1")
	execScript(t, db, p.step(2, "plain", "rejects = true", `new_fields = "version"`))
	p.load(db, "code, name, city, floors, rent, fax, time, owner, opened", "'a', 'A', 'Rome', 1, 1.5, 'f', @2, 'o', 1990")
	equal(t, "versions", query(t, db, "SELECT opened, owner FROM dim_shop WHERE code = 'a'"), "1990\n1990 o")
}

func TestNarrowingStopsAtAValueThatDoesNotFit(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		p := newProject(t, db.Dialect)
		execScript(t, db, p.step(2, "plain"))
		p.load(db, "code, name, city, floors, rent, fax, time, owner, opened", "'a', 'eight and spaces', 'Rome', 1, 1.5, 'f', @1, 'o', 1")
		before := catalog(t, db) + dump(t, db, "dim_shop", "dim_shop_state")
		client := db.Client(p.step(3, "plain"), nil)
		client.Args = append(client.Args[:1], append(map[string][]string{"sqlite": {"-bail"}, "postgres": {"-v", "ON_ERROR_STOP=1"}}[db.Dialect], client.Args[1:]...)...)
		output, err := client.CombinedOutput()
		wantError(t, fmt.Errorf("%w: %s", err, output), nil, "exit status", "Name: has stored values")
		equal(t, "the tables", catalog(t, db)+dump(t, db, "dim_shop", "dim_shop_state"), before)
	})
}

func TestALoaderNamesHowItsTablesDiffer(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		p := newProject(t, db.Dialect)
		p.write("shop.go", "package shop\n\ntype Item struct {\n\tCode string `scd:\"key,size=12\"`\n\tName string `scd:\"type2,size=20\"`\n\tOld int `scd:\"type1\"`\n}\n")
		p.write("scdgen.toml", fmt.Sprintf("dialects = [%q]", db.Dialect))
		execScript(t, db, filepath.Join(p.dir, must(gen.Migrate(p.dir))(t)[0]))
		dim := loaders.Item[db.Dialect](db.DB)
		_, err := dim.Load(t.Context(), items(1, "red"), at(1))
		for _, err := range []error{err, dim.CreateSchema(t.Context())} {
			wantError(t, err, scd.ErrSchema, "the tables lack column color", `column name is "type2 text size=20" in the tables`, "the code lacks column old", "scdgen migrate")
		}

		pairs := create(t, db, loaders.Pair)
		exec(t, db, "DROP VIEW dim_pair_current", "ALTER TABLE dim_pair RENAME COLUMN value TO by_hand")
		_, err = pairs.Load(t.Context(), nil, at(1))
		wantError(t, err, scd.ErrSchema, "value", "migrate")
	}, "sqlserver", "oracle")
}

func TestGooseRunsOurMigrations(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		p := newProject(t, db.Dialect)
		for n := 1; n <= 3; n++ {
			folder := os.DirFS(filepath.Dir(p.step(n, "goose")))
			provider := must(goose.NewProvider(goose.Dialect(strings.Replace(db.Dialect, "sqlite", "sqlite3", 1)), db.DB, folder))(t)
			equal(t, "applied", len(must(provider.Up(t.Context()))(t)), 1)
		}
		exec(t, db, "DROP TABLE goose_db_version")
		p.equalsFresh(db, "stg_store fax")
	}, "duckdb", "sqlserver", "oracle")
}

func TestGolangMigrateRunsOurMigrations(t *testing.T) {
	db, p := newDatabase(t, engines.Postgres), newProject(t, "postgres")
	p.step(1, "golang-migrate")
	p.step(2, "golang-migrate")
	source := must(iofs.New(os.DirFS(filepath.Dir(p.step(3, "golang-migrate"))), "."))(t)
	target := must(migratepgx.WithInstance(must(sql.Open(db.Driver, db.DSN))(t), &migratepgx.Config{}))(t)
	check(t, must(migrate.NewWithInstance("files", source, "postgres", target))(t).Up())
	check(t, target.Close())
	exec(t, db, "DROP TABLE schema_migrations")
	p.equalsFresh(db, "stg_store fax")
}

func TestInitFromTheCatalog(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		exec(t, db, legacySQL(db, `CREATE TABLE dim_branch (branch_sk IDENTITY, «BranchCode» char(4) NOT NULL, name varchar(20), turnover decimal(8,2) NOT NULL,
			start_date date NOT NULL, end_date date, is_active char(1) NOT NULL)`,
			"INSERT INTO dim_branch («BranchCode», name, turnover, start_date, is_active) VALUES ('B1', 'old', '1.00', DAY'2020-01-01', 'Y')")...)
		p := newProject(t, db.Dialect)
		rows := must(db.Query(must(gen.CatalogQuery(db.Dialect, "dim_branch"))(t)))(t)
		var listing string
		for line := ""; rows.Next(); listing += "| " + line + " |\r\n" {
			check(t, rows.Scan(&line))
		}
		check(t, errors.Join(rows.Err(), rows.Close()))
		must(gen.Init(p.dir, db.Dialect, "dim_branch", []byte("\uFEFFheading\r\n"+listing)))(t)

		_, err := gen.Generate(p.dir)
		wantError(t, err, nil, `Branch.BranchCode has the role "key?"`, "remove the question mark")
		p.write("branch_dimension.go", strings.ReplaceAll(string(must(os.ReadFile(filepath.Join(p.dir, "branch_dimension.go")))(t)), "?", ""))
		execScript(t, db, filepath.Join(p.dir, must(gen.Migrate(p.dir))(t)[0]))
		p.name = "Branch"
		p.load(db, quoted(db, "BranchCode")+", name, turnover", "'B1', 'new', 1")
		equal(t, "table", query(t, db, "SELECT name, is_active FROM dim_branch"), "new Y\nold N")
	}, "sqlserver", "oracle")
}

func TestUniqueCurrentCanBeAdded(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		const columns = "code, name, city, floors, rent, fax, time"
		p := newProject(t, db.Dialect)
		execScript(t, db, p.step(1, "plain", "undo_loads = 1", "adopted = true"))
		execScript(t, db, p.step(1, "plain", "undo_loads = 1", "adopted = true\nunique_current = true"))
		p.load(db, columns, "'a', 'A', 'Rome', 1, 1.5, 'f', @1", "'a', 'A', 'Oslo', 1, 1.5, 'f', @3")
		p.load(db, columns, "'a', 'A', 'Bern', 1, 1.5, 'f', @2", "'a', 'A', 'Riga', 1, 1.5, 'f', @4")
		p.equalsFresh(db)
		_, err := db.Exec("UPDATE dim_shop SET is_current = TRUE")
		wantError(t, err, nil, map[string]string{"sqlite": "UNIQUE constraint", "postgres": "duplicate key", "mysql": "Duplicate entry"}[db.Dialect])
	}, "duckdb", "sqlserver", "oracle")
}
