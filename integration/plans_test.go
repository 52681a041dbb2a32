package integration

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
)

// A partial load must cost in proportion to its batch. SQLite takes a table without statistics
// for a large one, so its plans show that without a clock.
func TestPartialLoadsScanNoStoredRows(t *testing.T) {
	db := newDatabase(t, engines.SQLite)
	db.SetMaxOpenConns(1)
	scan := regexp.MustCompile(`SCAN (dim|seen|cur|earlier|gone)\b|SEARCH (dim|seen|cur|earlier|gone)( USING AUTOMATIC.*)?$`)
	for i, mix := range slices.Repeat(loaders.Mixes, 2) {
		rows := []string{"[]", "[1, 2, 3, 4, 5]"}[i/len(loaders.Mixes)] // an empty table gets no statistics
		check(t, mix.Open("sqlite", db.DB).CreateSchema(t.Context()))
		name := snake(mix.Name)
		columns := "code" + map[bool]string{true: ", tenant"}[mix.Tenants] + map[bool]string{true: ", time"}[mix.Timed] + map[bool]string{true: ", sequence"}[mix.Sequence != ""]
		values := strings.NewReplacer("code", "value", "tenant", "1", "time", "'2024-01-01'", "sequence", "1").Replace(columns)
		exec(t, db, "INSERT INTO stg_"+name+" ("+columns+") SELECT "+values+" FROM json_each('"+rows+"')")

		_, script, _ := strings.Cut(string(must(os.ReadFile("fixtures/scd/sqlite/"+name+"_load.sql"))(t)), "-- step: begin\n")
		script = regexp.MustCompile(`(?m)^--.*\n`).ReplaceAllString(script, "")
		script = regexp.MustCompile(`:scd_(at|allow_mass_delete|max_rejects|scope_\w+)\b`).ReplaceAllString(script, "NULL")
		for statement := range strings.SplitSeq(script, "\n\n") {
			if strings.Contains(statement, "FROM ") {
				for line := range strings.SplitSeq(query(t, db, "EXPLAIN QUERY PLAN "+statement), "\n") {
					if scan.MatchString(line) {
						t.Errorf("%s: %s in %.160s", name, line, strings.Join(strings.Fields(statement), " "))
					}
				}
			}
			exec(t, db, statement)
		}
	}
}
