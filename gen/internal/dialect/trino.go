package dialect

import (
	"strings"
	"time"

	"github.com/scdgen/scdgen/gen/internal/model"
)

const trinoAsText = "CAST({x} AS varchar)"

var trino = Dialect{
	Name:          "trino",
	Title:         "Trino",
	Quote:         [2]string{`"`, `"`},
	MaxNameSize:   116, // a metastore holds 128, and a run's name is longer than its variable
	BarredInNames: "$", // it marks Iceberg's metadata tables, and the scripts' variables

	HasSchemas:          true,
	HashesFullJoins:     true,
	HasTempViews:        true,
	CommitsOneStatement: true,
	CommitsDDL:          true,

	WorkName:      "{x}_work_{y}_$scd_run",
	Unbound:       "NULLIF('$scd_{x}', '')",
	Bound:         "?",
	InlineComment: "COMMENT {y}",
	Limit:         "LIMIT {x}",
	TypedNull:     "CAST(NULL AS {x})",
	True:          "TRUE",
	False:         "FALSE",
	Literal: func(text string) string {
		// Spelt as an escape, a dollar sign cannot be taken for a variable.
		if strings.Contains(text, "$") {
			return "U&" + quoteText(strings.NewReplacer(`\`, `\\`, "$", `\0024`).Replace(text))
		}
		return quoteText(text)
	},

	Integers: [3]string{"integer", "integer", "bigint"}, // Iceberg has no smallint
	Clock: Clock{
		Now:    "CAST(current_timestamp(6) AT TIME ZONE 'UTC' AS timestamp(6))",
		Layout: "2006-01-02 15:04:05.000000", // the digits give a literal its precision
		Cut: map[time.Duration]Pattern{
			time.Millisecond: "date_trunc('millisecond', {x})",
			time.Second:      "date_trunc('second', {x})",
			time.Hour:        "date_trunc('hour', {x})",
			model.Day:        "CAST({x} AS date)",
		},
		DateToInstant:   "CAST({x} AS timestamp(6))",
		AddDays:         "date_add('day', {y}, {x})",
		AddSeconds:      "date_add('second', {y}, {x})",
		AddMicroseconds: trinoAddMicroseconds,
		Instant:         trinoInstant,
		ToZone:          "CAST(at_timezone(with_timezone({x}, 'UTC'), {y}) AS timestamp(6))",
		FromZone:        "CAST(at_timezone(with_timezone(CAST({x} AS timestamp(6)), {y}), 'UTC') AS timestamp(6))",
	},
	Conversions: trinoConversions,
	Common:      Column{Type: "varchar", Cast: PlainCast, OutOfRange: "{x} NOT BETWEEN DECIMAL '{z}' AND DECIMAL '{y}'"},
	Kinds: map[model.Kind]Column{
		model.Text:    {Invalid: []Check{{"strpos({x}, chr(0)) > 0", hasNUL}}},
		model.Bool:    {Type: "boolean"},
		model.Uint:    {Type: "decimal(20,0)", Loose: "decimal(38,0)", Literal: "DECIMAL '{x}'"},
		model.Float:   {Type: "double", Invalid: []Check{{"is_nan({x})", isNaN}}},
		model.Decimal: {Sized: "decimal({x},{y})", Loose: "decimal(38,{y})", Literal: "DECIMAL '{x}'"},
		// The driver would read a time in the session's zone, so it is fetched as text.
		model.Time: {
			Type: "timestamp(6)", Literal: "TIMESTAMP '{x}'", Fetch: trinoAsText,
			// A cast to timestamp would drop a zone.
			Parse:   `CASE WHEN regexp_like({x}, ':.*[A-Z+-]') THEN CAST(CAST({x} AS timestamp(6) with time zone) AT TIME ZONE 'UTC' AS {y}) ELSE CAST({x} AS {y}) END`,
			Invalid: []Check{{"year({x}) NOT BETWEEN 1 AND 9999", notInRange}},
		},
		model.Date: {
			Type: "date", Literal: "DATE '{x}'", Fetch: trinoAsText,
			Invalid: []Check{{"year({x}) NOT BETWEEN 1 AND 9999", notInRange}},
		},
		model.Bytes: {Type: "varbinary", Literal: "X'{x}'", Bind: "from_hex({x})", Parse: "from_hex({x})"},
		model.UUID:  {Type: "uuid", Literal: "UUID '{x}'", Order: trinoAsText},
	},
}

// A cast to timestamp would drop a zone.
const trinoInstant = `CASE WHEN typeof({x}) LIKE '%with time zone'
     THEN CAST(at_timezone(CAST({x} AS timestamp(6) with time zone), 'UTC') AS timestamp(6))
     ELSE CAST({x} AS timestamp(6))
END`

// No function adds less than a millisecond, so whole ones are added, and the last three digits are written anew.
const trinoAddMicroseconds = `CAST(
    substr(CAST(date_add('millisecond', (CAST(substr(CAST({x} AS varchar), 24) AS integer) + 1000 + {y}) / 1000 - 1, {x}) AS varchar), 1, 23)
    || lpad(CAST((CAST(substr(CAST({x} AS varchar), 24) AS integer) + 1000 + {y}) % 1000 AS varchar), 3, '0')
AS timestamp(6))`
