package integration

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

// timeTypes are each engine's type without a zone, and its type with one.
var timeTypes = map[string][2]string{
	"postgres": {"timestamp", "timestamptz"}, "duckdb": {"TIMESTAMP", "TIMESTAMPTZ"},
	"mysql": {"DATETIME(6)", "TIMESTAMP(6)"}, "trino": {"timestamp(6)", "timestamp(6) with time zone"},
}

// inUTC is a literal for a column of one of timeTypes.
func inUTC(db *engines.Database, sqlType string, when time.Time) string {
	text := when.Format("2006-01-02 15:04:05.000000")
	if sqlType == timeTypes[db.Dialect][1] {
		text += "+00:00"
	}
	return map[string]string{"trino": "TIMESTAMP "}[db.Dialect] + "'" + text + "'"
}

// moveToNewYork leaves the pool one session, whose zone is behind UTC. Trino's is ahead, and stays.
func moveToNewYork(t *testing.T, db *engines.Database) {
	if db.Dialect != "trino" {
		db.SetMaxOpenConns(1)
		exec(t, db, map[string]string{
			"postgres": "SET timezone = 'America/New_York'", "duckdb": "SET SESSION TimeZone = 'America/New_York'", "mysql": "SET time_zone = '-05:00'",
		}[db.Dialect])
	}
}

// joinFacts runs a dimension's join, as it is shipped, on a fact for each time. It lists the facts' numbers and surrogates.
func joinFacts(t *testing.T, db *engines.Database, name, keyColumn, key, sqlType string, times ...time.Time) string {
	var rows []string
	for i, when := range times {
		rows = append(rows, fmt.Sprintf("(%d, %s, %s)", i, key, inUTC(db, sqlType, when)))
	}
	exec(t, db, "DROP TABLE IF EXISTS facts", "CREATE TABLE facts (n integer, "+keyColumn+", occurred_at "+sqlType+")", "INSERT INTO facts VALUES "+strings.Join(rows, ", "))
	_, join, _ := strings.Cut(string(must(os.ReadFile("fixtures/scd/"+db.Dialect+"/"+name+"_join.sql"))(t)), "as-of join\n")
	return query(t, db, strings.Replace(strings.TrimSuffix(join, ";\n"), "fact.*", "fact.n", 1))
}

func TestTheJoinByDayIgnoresTheSessionsZone(t *testing.T) {
	onRealAndTrino(t, func(t *testing.T, db *engines.Database) {
		moveToNewYork(t, db)
		dim := create(t, db, loaders.Daily)
		must(dim.Load(t.Context(), []fixtures.Daily{{Code: "k", Color: "a", Day: day(0)}, {Code: "k", Color: "b", Day: day(1)}}, scd.Options{}))(t)
		history := must(dim.History(t.Context(), scd.DailyKey{Code: "k"}))(t)
		for _, sqlType := range timeTypes[db.Dialect] {
			got := joinFacts(t, db, "daily", "code varchar(12)", "'k'", sqlType, day(1).Add(-time.Microsecond), day(1))
			equal(t, sqlType, got, fmt.Sprintf("0 %d\n1 %d", history[0].SK, history[1].SK))
		}
	}, "sqlite", "sqlserver", "oracle")
}

func TestAdoptedTimesIgnoreTheSessionsZone(t *testing.T) {
	for i, name := range []string{"plain", "zoned"} {
		t.Run(name, func(t *testing.T) {
			onReal(t, func(t *testing.T, db *engines.Database) { checkAdoptedTimes(t, db, timeTypes[db.Dialect][i]) }, "sqlite", "sqlserver", "oracle")
		})
	}
}

func checkAdoptedTimes(t *testing.T, db *engines.Database, sqlType string) {
	moveToNewYork(t, db)
	marker := time.Date(2037, 12, 31, 0, 0, 0, 0, time.UTC)
	exec(t, db, legacySQL(db,
		fmt.Sprintf("CREATE TABLE dim_tenancy (tenancy_sk IDENTITY, id int, since %[1]s, rent decimal(6,2), changed_at %[1]s, valid_from %[1]s, valid_to %[1]s)", sqlType),
		fmt.Sprintf("INSERT INTO dim_tenancy (id, since, changed_at, valid_from, valid_to) VALUES (1, %s, %s, %[2]s, %s)",
			inUTC(db, sqlType, day(0)), inUTC(db, sqlType, hour(1)), inUTC(db, sqlType, marker)))...)
	dim, key := create(t, db, loaders.Tenancy), scd.TenancyKey{ID: 1}
	rows := []fixtures.Tenancy{{ID: 1, Since: new(day(0)), Time: hour(1)}, {ID: 1, Since: new(day(1)), Time: hour(2)}}
	equal(t, "counts", must(dim.Load(t.Context(), rows, scd.Options{}))(t).Counts, scd.Counts{Changed: 1})

	history := must(dim.History(t.Context(), key))(t)
	var got []time.Time
	for _, v := range history {
		got = append(got, *v.Since, v.Time, v.ValidFrom, v.ValidTo)
	}
	equal(t, "History", fmt.Sprint(got), fmt.Sprint([]time.Time{day(0), hour(1), hour(1), hour(2), day(1), hour(2), hour(2), marker}))
	first, second, before := history[0].SK, history[1].SK, hour(2).Add(-time.Microsecond)
	equal(t, "Current", must(dim.Current(t.Context(), key))(t).SK, second)
	equal(t, "At", must(dim.At(t.Context(), key, before))(t).SK, first)
	equal(t, "Index", fmt.Sprint(must(dim.Index(t.Context()))(t).At(key, before)), fmt.Sprint(first, true))
	matches := must(dim.Resolve(t.Context(), []scd.Lookup[scd.TenancyKey]{{Key: key, At: before}, {Key: key, At: hour(2)}}))(t)
	equal(t, "Resolve", [2]int64{matches[0].SK, matches[1].SK}, [2]int64{first, second})
	equal(t, "view", query(t, db, "SELECT tenancy_sk FROM dim_tenancy_current"), fmt.Sprint(second))
	for _, factType := range timeTypes[db.Dialect] {
		equal(t, "join from "+factType, joinFacts(t, db, "tenancy", "id integer", "1", factType, before, hour(2)), fmt.Sprintf("0 %d\n1 %d", first, second))
	}
	equal(t, "Verify", fmt.Sprint(must(dim.Verify(t.Context()))(t)), "[]")
}
