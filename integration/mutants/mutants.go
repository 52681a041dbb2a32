package main

// A mutant replaces text in a file of the generator. The test, which is named with its engine, must then fail.
type mutant struct{ name, file, old, new, test string }

const (
	check    = "templates/shared/check.tmpl"
	summary  = "templates/shared/summary.tmpl"
	timed    = "templates/shared/timed.tmpl"
	postgres = "templates/postgres/fragments.tmpl"
)

var mutants = []mutant{
	{"NULL compares as unknown", "gen/internal/dialect/dialect.go", `"{x} IS DISTINCT FROM {y}"`, `"{x} <> {y}"`, "TestCases$/postgres"},
	{"NULL compares as unknown on SQLite", "gen/internal/dialect/sqlite.go", `"{x} IS NOT {y}"`, `"{x} <> {y}"`, "TestCases$/sqlite"},
	{"NULL fits any field", "gen/internal/render/column.go", `value + " IS NULL", "is NULL"`, `"1 = 0", "is NULL"`, "TestStagedValuesAre/sqlite"},
	{"a snapshot passes over NULL keys", timed, `" IS NOT NULL") (anyNull "stg" .Keys)}}`, `" IS NOT NULL")}}`, "TestSnapshotsFindBadRows/sqlite"},
	{"case does not count", "templates/mysql/fragments.tmpl", "utf8mb4_0900_bin", "utf8mb4_0900_ai_ci", "TestCases$/mysql"},

	{"no lock on PostgreSQL", postgres, "IN SHARE ROW EXCLUSIVE MODE", "IN ACCESS SHARE MODE", "TestAWaitingLoad/postgres"},
	{"no lock on MySQL", "templates/mysql/fragments.tmpl", "SET turn = turn + 1;", "SET turn = turn + 1 WHERE FALSE;", "TestAWaitingLoad/mysql"},
	{"no lock on DuckDB", "templates/duckdb/fragments.tmpl", "SET turn = turn + 1;", "SET turn = turn + 1 WHERE FALSE;", "TestAWaitingLoad/duckdb"},
	{"no lock on SQLite", "templates/sqlite/fragments.tmpl", "BEGIN IMMEDIATE;", "BEGIN;", "TestRivalLoads/sqlite"},
	{"settings leak", "templates/shared/load.tmpl", `{{template "restore session" .}}`, "", "TestCancellingAtEveryStep/mysql"},

	{"a script ignores its guard", postgres, "IF refusal IS NOT NULL", "IF FALSE", "TestCasesFromTheEngines/postgres"},
	{"a script runs on any tables", summary, `(.Fragment "does not fit")`, `"1 = 0"`, "TestScriptOptions/sqlite"},
	{"no guard of order", summary, "scd_at < scd_last_at", "1 = 0", "TestTimeOfALoad/sqlite"},
	{"no guard of the end marker", summary, `(.IsBadAt "scd_at")`, `"1 = 0"`, "TestTimeOfALoad/sqlite"},
	{"a timed snapshot needs no time", summary, "scd_asked_at IS NULL", "1 = 0", "TestTimeOfALoad/sqlite"},
	{"no guard of bad rows", summary, "scd_faults > 0", "1 = 0", "TestCases$/sqlite"},
	{"no limit on rejects", summary, "scd_rejected > scd_max_rejects", "1 = 0", "TestRejects/sqlite"},
	{"no guard of contradictions", summary, "scd_clashes > 0", "1 = 0", "TestCases$/sqlite"},
	{"no guard of a whole wipe", summary, "scd_lacking = scd_live_keys", "1 = 0", "TestCases$/sqlite"},
	{"no guard of a share", summary, "scd_lacking > 10", "1 = 0", "TestWipeGuard/sqlite"},
	{"a version may end before it starts", check, "item.scd_action IN ('change', 'delete') AND", "1 = 0 AND", "TestAVersionFromTheFuture/sqlite"},
	{"rows may stray from the scope", check, `WHERE NOT ({{.InScope "stg"}})`, "WHERE 1 = 0", "TestScopedSnapshots/sqlite"},

	{"no guard of a blank column", "templates/shared/blanks.tmpl", "WHERE scd_blanked > 10;", "WHERE 1 = 0;", "TestEachKindOfBlank/sqlite"},
	{"no guard of the future", summary, `(print "scd_at > " (.Furthest "scd_now"))`, `"1 = 0"`, "TestTimesFromTheFuture/sqlite"},
	{"no guard of an emptied table", summary, `(.Fragment "is emptied")`, `"1 = 0"`, "TestADimensionEmptied/sqlite"},
	{"stored versions are joined", "templates/shared/timeline.tmpl", " OR line.scd_keeps = 1 AND", " OR 1 = 0 AND", "TestEnginesAgree/sqlite"},

	{"duplicates stay", check, "HAVING COUNT(*) > 1", "HAVING COUNT(*) > 9", "TestCases$/sqlite"},
	{"duplicates of a stored row pass", check, " OR item.scd_live = 1", "", "TestCases$/sqlite"},
	{"absent keys hide duplicates", "templates/shared/go.tmpl", "1 - scd_live - scd_absent", "1 - scd_live", "TestSnapshotsFindBadRows/postgres"},
	{"a replay may differ", timed, `($.Contradicts .) ($.Cause`, `"1 = 0" ($.Cause`, "TestCases$/sqlite"},
	{"stale columns are passed over", "templates/shared/apply.tmpl", `" > 0)"`, `" > 9)"`, "TestReservedAndHostile/duckdb"},
	{"forgotten values come back", "templates/shared/load.tmpl", `{{template "mask forgotten" .}}`, "", "TestForgetLeaves/sqlite"},
}
