package dialect

import (
	"strings"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// PostgreSQL 15 cannot try a cast, so a value of another type is judged by its text.
// A matching type is cast directly. That branch is compiled for any type, so the fragment "test casts" names
// a field whose column has no such cast at all.
const (
	postgresText    = "CAST({x} AS text)"
	postgresNumeric = "CAST(" + postgresText + " AS numeric)"
	postgresIsTime  = "WHEN pg_typeof({x}) IN ('timestamptz', 'timestamp', 'date') THEN CAST({x} AS {y})"
	postgresIsText  = "WHEN " + postgresText + " ~\n          " + numberForm + "\n     THEN "
)

func postgresWhole(alsoExact, inRange string) Pattern {
	return firstOf(
		"WHEN pg_typeof({x}) IN ('bigint', 'integer', 'smallint'"+alsoExact+") THEN CAST({x} AS {y})",
		"WHEN "+postgresText+" !~\n          "+numberForm+" THEN NULL",
		"WHEN "+postgresNumeric+" % 1 = 0"+inRange,
		"THEN CAST("+postgresNumeric+" AS {y})")
}

// A JSON path is the one thing that tests a day, such as February 30, without failing.
func postgresTime(fromText string) Pattern {
	return firstOf(
		postgresIsTime,
		"WHEN "+postgresText+" LIKE '0000%' OR "+postgresText+" !~"+timeForm+" THEN NULL",
		"WHEN jsonb_path_exists(to_jsonb(left("+postgresText+", 10)), '$.datetime()', silent => TRUE)",
		"THEN CAST("+fromText+" AS {y})")
}

var postgresConversions = Conversions{
	Foreign: map[model.Kind]Pattern{
		model.Bool: firstOf(
			"WHEN pg_typeof({x}) = 'boolean'::regtype THEN "+postgresText+" = 'true'",
			"WHEN "+postgresText+" ~ "+trueForm+" THEN TRUE",
			"WHEN "+postgresText+" ~ "+falseForm+" THEN FALSE"),
		model.Int:  postgresWhole(", 'bit'", "\n      AND "+postgresNumeric+" BETWEEN "+int64Bounds),
		model.Uint: postgresWhole("", ""),
		model.Float: firstOf(
			"WHEN pg_typeof({x}) IN ('double precision', 'real') THEN CAST({x} AS {y})",
			postgresIsText+"CAST("+postgresText+" AS {y})"),
		// A cast from a float would keep only 6 or 15 digits.
		model.Decimal: firstOf(
			"WHEN pg_typeof({x}) IN ('numeric', 'bigint', 'integer', 'smallint', 'money') THEN CAST({x} AS {y})",
			postgresIsText+postgresNumeric),
		model.Time: postgresTime("regexp_replace(" + postgresText + ", " + beyondMicroseconds + ", '')"),
		model.Date: postgresTime("left(" + postgresText + ", 10)"),
		model.UUID: firstOf(
			"WHEN pg_typeof({x}) = 'uuid'::regtype THEN CAST({x} AS {y})",
			"WHEN "+postgresText+" ~ "+uuidForm+" THEN CAST("+postgresText+" AS {y})"),
	},
	Unfit:    map[model.Kind]Pattern{model.Uint: "{x} <> round({x})"},
	IsSingle: "pg_typeof({x}) = 'real'::regtype",
	Narrow:   "CAST({x} AS real)",
	// A real's own text is not always the shortest: 100000016 shows as itself, and in Go as 100000020.
	Shortest: "CAST(\n" + firstThatNarrowsBack("real", func(places int) string {
		return "to_char(CAST({x} AS real), '9." + strings.Repeat("9", places) + "EEEE')"
	}) + " AS double precision)",
}
