package integration

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

// A partial load must cost in proportion to its batch. SQLite takes a table without statistics
// for a large one, so its plans show that without a clock. The last round gives it statistics.
func TestPartialLoadsScanNoStoredRows(t *testing.T) {
	db := newDatabase(t, engines.SQLite)
	db.SetMaxOpenConns(1)
	scan := regexp.MustCompile(`(SCAN|BLOOM FILTER ON) (dim|seen|cur|earlier|gone)\b|SEARCH (dim|seen|cur|earlier|gone)( USING AUTOMATIC.*)?$`)
	for i, mix := range slices.Repeat(loaders.Mixes, 3) {
		round := i / len(loaders.Mixes)
		rows := []string{"[]", "[1, 2, 3, 4, 5]", "[1, 2, 6, 7]"}[round] // an empty table gets no statistics
		check(t, mix.Open("sqlite", db.DB).CreateSchema(t.Context()))
		name := snake(mix.Name)
		if round == 2 {
			exec(t, db, "ANALYZE dim_"+name, "UPDATE sqlite_stat1 SET stat = '200000' || substr(stat, instr(stat, ' '))", "ANALYZE sqlite_schema")
		}
		columns := "code" + map[bool]string{true: ", tenant"}[mix.Tenants] + map[bool]string{true: ", time"}[mix.Timed] + map[bool]string{true: ", sequence"}[mix.Sequence != ""]
		values := strings.NewReplacer("code", "value", "tenant", "1", "time", "'2024-01-01'", "sequence", "1").Replace(columns)
		exec(t, db, "INSERT INTO stg_"+name+" ("+columns+") SELECT "+values+" FROM json_each('"+rows+"')")

		_, script, _ := strings.Cut(string(must(os.ReadFile("fixtures/scd/sqlite/"+name+"_load.sql"))(t)), "-- step: begin\n")
		script = regexp.MustCompile(`(?m)^--.*\n`).ReplaceAllString(script, "")
		script = regexp.MustCompile(`:scd_(at|allow_mass_delete|max_rejects|scope_\w+)\b`).ReplaceAllString(script, "NULL")
		for statement := range strings.SplitSeq(script, "\n\n") {
			// The column guard's exact count runs only for a batch under suspicion. The next test shows that.
			// The highest surrogate is the last row of the table, which a plan shows as a search without an index.
			isExempt := strings.Contains(statement, "WHERE scd_blanked > 10;") || strings.Contains(statement, "SELECT COALESCE(MAX(dim."+name+"_sk), -1)")
			if strings.Contains(statement, "FROM ") && !isExempt {
				first, _, _ := strings.Cut(statement, ";\n")
				for line := range strings.SplitSeq(query(t, db, "EXPLAIN QUERY PLAN "+first), "\n") {
					if scan.MatchString(line) {
						t.Errorf("%s: %s in %.160s", name, line, strings.Join(strings.Fields(statement), " "))
					}
				}
			}
			exec(t, db, statement)
		}
	}
}

func TestClearingAFieldOfAFewKeysReadsFewRows(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		const keys = 30_000
		dim := create(t, db, loaders.Item)
		must(dim.Load(t.Context(), items(keys, "red"), at(1)))(t)
		tx := must(dim.Begin(t.Context()))(t)
		defer tx.Rollback()
		rowsRead := func() (total int64) {
			rows := must(tx.QueryContext(t.Context(), map[string]string{
				"postgres": "SELECT relname, pg_stat_get_xact_tuples_returned(oid) FROM pg_class WHERE relname LIKE 'dim_item%'",
				"mysql":    "SHOW SESSION STATUS LIKE 'Handler_read%'",
			}[db.Dialect]))(t)
			for name, count := "", int64(0); rows.Next(); total += count {
				check(t, rows.Scan(&name, &count))
			}
			check(t, rows.Err())
			return total
		}
		before := rowsRead()
		equal(t, "counts", must(dim.In(tx).Load(t.Context(), items(30, ""), at(2)))(t).Counts, scd.Counts{Changed: 30})
		if read := rowsRead() - before; read > keys/10 {
			t.Errorf("the load read %d rows", read)
		}
	}, "sqlite", "duckdb") // which do not count them
}
