package integration

import (
	"database/sql"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

// execScript runs a generated script from Go, without what only a client reads.
func execScript(t *testing.T, db *engines.Database, path string, edit ...string) {
	t.Helper()
	text := strings.NewReplacer(edit...).Replace(string(must(os.ReadFile(path))(t)))
	text = regexp.MustCompile(`:'scd_\w+'|:scd_\w+`).ReplaceAllString(text, "NULL") // the options, which a client would fill in
	if _, steps, found := strings.Cut(text, "\n-- step: "); found {
		text = "-- " + steps
	}
	conn := must(db.Conn(t.Context()))(t)
	defer func() { check(t, conn.Close()) }()
	for statement := range strings.SplitSeq(regexp.MustCompile(`(?m)^--.*\n`).ReplaceAllString(text, ""), "\n\n") {
		if strings.TrimSpace(statement) != "" {
			if _, err := conn.ExecContext(t.Context(), statement); err != nil {
				t.Fatalf("%v\n%s", err, statement)
			}
		}
	}
}

func scriptOf(db *engines.Database, name string) string {
	return "fixtures/scd/" + db.Dialect + "/" + name + ".sql"
}

// stamp is a literal for a time column.
func stamp(db *engines.Database, t time.Time) string {
	return t.Format("'2006-01-02 15:04:05.000000" + map[string]string{"postgres": "Z"}[db.Dialect] + "'")
}

func TestATableWithRowsMustBeAdopted(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		must(dim.Load(t.Context(), items(1, "red"), at(1)))(t)
		exec(t, db, "DROP TABLE dim_item_state", "DROP TABLE dim_item_shape", "DROP TABLE dim_item_loads")
		wantError(t, dim.CreateSchema(t.Context()), scd.ErrSchema, "adopted = true")
		_, err := dim.Load(t.Context(), items(1, "blue"), at(0))
		wantError(t, err, scd.ErrSchema, "adopted = true")
	})
}

func TestAdoptingReportsABlockingConstraint(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		exec(t, db, legacySQL(db, "CREATE TABLE dimsubscriber_stg (sub_id int, sub_nm varchar(50), sub_year varchar(10), sub_add varchar(500))",
			"CREATE TABLE dimsubscriber (dimsubscriber_id IDENTITY, sub_id int UNIQUE, sub_nm varchar(50), sub_year varchar(10), sub_add varchar(500), start_date date, end_date date)",
			"INSERT INTO dimsubscriber (sub_id, start_date) VALUES (1, DAY'2018-04-20')")...)
		before := dump(t, db, "dimsubscriber")
		wantError(t, loaders.Subscriber[db.Dialect](db.DB).CreateSchema(t.Context()), scd.ErrSchema, "refuses a second version", "sub_id")
		equal(t, "the table", dump(t, db, "dimsubscriber"), before)
	})
}

func TestAdoptingADamagedTimedTable(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Article)
		open, other := time.Date(2099, 12, 31, 0, 0, 0, 0, time.UTC), time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)
		for i, v := range []struct {
			id       int
			name     string
			from, to time.Time
			flag     string
		}{
			{1, "a", hour(1), hour(3), "N"}, {1, "a", hour(3), hour(5), "N"}, {1, "b", hour(7), open, "Y"}, // sound, with equal neighbours and a gap
			{2, "a", hour(1), open, "Y"}, {2, "b", hour(2), open, "Y"},
			{3, "a", hour(1), hour(4), "N"}, {3, "b", hour(2), open, "Y"},
			{4, "a", hour(1), other, "Y"},
		} {
			exec(t, db, fmt.Sprintf(`INSERT INTO dim_article (article_sid, article_id, name, last_modified_date, effective_start_date, effective_end_date, is_current_row, created_date, updated_date)
				VALUES (%d, %d, '%s', %s, %[4]s, %s, '%s', %[4]s, %[4]s)`, -1-i, v.id, v.name, stamp(db, v.from), stamp(db, v.to), v.flag))
		}
		row := func(id int64, name string, n int) []fixtures.Article {
			return []fixtures.Article{{ID: id, Name: &name, Modified: hour(n)}}
		}
		_, err := dim.Load(t.Context(), row(1, "c", 4), scd.Options{})
		wantError(t, err, scd.ErrBadRows, "versions that no load wrote")

		check(t, dim.CreateSchema(t.Context()))
		must(dim.Load(t.Context(), row(1, "c", 4), scd.Options{}))(t)
		var history []string
		for _, v := range must(dim.History(t.Context(), scd.ArticleKey{ID: 1}))(t) {
			history = append(history, fmt.Sprint(*v.Name, v.ValidFrom.Hour(), "-", v.ValidTo.Hour(), " ", v.SK < 0))
		}
		equal(t, "a late row among adopted versions", strings.Join(history, ", "), "a1-3 true, a3-4 true, c4-5 false, b7-0 true")

		for id, problem := range map[int64]string{2: "several current versions", 3: "overlapping versions", 4: "a flag that disagrees"} {
			_, err := dim.Load(t.Context(), row(id, "z", 9), scd.Options{})
			wantError(t, err, scd.ErrBadRows, "the stored history has "+problem)
		}
		execScript(t, db, scriptOf(db, "article_repair"))
		equal(t, "faults after the repair", fmt.Sprint(must(dim.Verify(t.Context()))(t)), "[]")
		for id := range int64(3) {
			equal(t, "a load after the repair", must(dim.Load(t.Context(), row(2+id, "z", 9), scd.Options{}))(t).Counts, scd.Counts{Changed: 1})
		}
		equal(t, "faults", fmt.Sprint(must(dim.Verify(t.Context()))(t)), "[]")
	}, "sqlserver", "oracle")
}

func TestTakingOverADBTSnapshot(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		// The times have the type that scdgen would not choose: without a zone on PostgreSQL, and with one on DuckDB.
		utc := func(n int) string {
			return hour(n).Format("'2006-01-02 15:04:05.000000" + map[string]string{"duckdb": "Z"}[db.Dialect] + "'")
		}
		exec(t, db, legacySQL(db, strings.ReplaceAll(`CREATE TABLE orders_snapshot (id bigint, status varchar(20), dbt_scd_id varchar(32),
			dbt_updated_at SECONDS, dbt_valid_from SECONDS, dbt_valid_to SECONDS, dbt_is_deleted varchar(5))`,
			"SECONDS", map[bool]string{true: "TIMESTAMPTZ", false: "SECONDS"}[db.Dialect == "duckdb"]))...)
		for _, values := range []string{
			"1, 'placed', 'x', %[1]s, %[1]s, %[2]s, 'False'", "1, 'placed', 'y', %[2]s, %[2]s, %[3]s, 'True'", "1, 'placed', 'z', %[3]s, %[3]s, NULL, 'False'",
			"2, 'placed', 'v', %[1]s, %[1]s, %[3]s, 'False'", "2, 'placed', 'w', %[3]s, %[3]s, NULL, 'True'",
		} {
			exec(t, db, fmt.Sprintf("INSERT INTO orders_snapshot VALUES ("+values+")", utc(1), utc(2), utc(3)))
		}
		execScript(t, db, "../docs/dbt-takeover.sql")
		dim := create(t, db, loaders.Snapshot)
		equal(t, "faults", len(must(dim.Verify(t.Context()))(t)), 0)
		_, err := dim.At(t.Context(), scd.SnapshotKey{ID: 1}, hour(2))
		wantError(t, err, scd.ErrNotFound)

		rows := []fixtures.Snapshot{{ID: 1, Status: new("shipped")}, {ID: 2, Status: new("placed")}}
		_, err = dim.Load(t.Context(), rows, snapshotAt(2))
		wantError(t, err, scd.ErrBadRows, "after the time of the load")
		equal(t, "counts", must(dim.Load(t.Context(), rows, snapshotAt(4)))(t).Counts, scd.Counts{New: 1, Changed: 1})
		equal(t, "table", query(t, db, "SELECT id, status, dbt_scd_id FROM orders_snapshot"), "1 placed x\n1 placed z\n1 shipped <nil>\n2 placed <nil>\n2 placed v")
		equal(t, "the move", must(dim.Current(t.Context(), scd.SnapshotKey{ID: 1}))(t).ValidFrom, hour(4))
	}, "sqlserver", "oracle")
}

func TestTheGrantsAreEnough(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		create(t, db, loaders.Person)
		create(t, db, loaders.Article)
		dsn := strings.Replace(db.DSN, "//postgres@", "//scd_loader@", 1)
		if db.Dialect == "mysql" {
			exec(t, db, "CREATE USER scd_loader")
			dsn = strings.Replace(db.DSN, "root@", "scd_loader@", 1)
		} else {
			exec(t, db, "CREATE ROLE scd_loader LOGIN")
		}
		execScript(t, db, scriptOf(db, "person_grants"))
		execScript(t, db, scriptOf(db, "article_grants"))
		limited := must(sql.Open(db.Driver, dsn))(t)
		defer func() { check(t, limited.Close()) }()

		people := loaders.Person[db.Dialect](limited)
		many := []fixtures.Person{person("a", 0, "bad", 1)}
		for id := range 1100 { // enough to gather statistics, which only an owner may
			many = append(many, person("a", 1+id, "DE", 1))
		}
		must(people.Load(t.Context(), many, scd.Options{At: hour(1), Snapshot: true, MaxRejects: 1}))(t)
		must(people.LoadStaged(t.Context(), scd.Options{}))(t)
		must(people.ResolveOrInfer(t.Context(), []scd.Lookup[scd.PersonKey]{{Key: scd.PersonKey{Tenant: "b"}}}))(t)
		check(t, people.Forget(t.Context(), scd.PersonKey{Tenant: "a", ID: 1}))
		check(t, people.Undo(t.Context()))
		must(loaders.Article[db.Dialect](limited).Load(t.Context(), []fixtures.Article{{Modified: hour(1)}}, scd.Options{}))(t)
		for _, statement := range []string{"DELETE FROM dim_article", "DELETE FROM stg_person", "CREATE TABLE more (a int)"} {
			_, err := limited.Exec(statement)
			wantError(t, err, nil, "denied")
		}
	}, "sqlite", "duckdb", "sqlserver", "oracle")
}
