package dialect

import "github.com/scdgen/scdgen/gen/internal/model"

// TRY_CAST alone would round 1.5, take 2 for true, and drop an offset.
const (
	// Unlike a cast, format takes every type, and keeps all the digits of a real.
	trinoText    = "format('%s', {x})"
	trinoTry     = "TRY_CAST({x} AS {y})"
	trinoTryText = "TRY_CAST(trim(" + trinoText + ") AS {y})"
	trinoNoTime  = "WHEN NOT regexp_like(" + trinoAsText + "," + joinedTimeForm + ") THEN NULL"
	trinoIsZoned = "WHEN typeof({x}) LIKE '%with time zone'"
	// A cast from text would round.
	trinoTimeText = "regexp_replace(" + trinoAsText + ", " + beyondMicroseconds + ", '')"
	trinoNumber   = "WHEN regexp_like(" + trinoText + ",\n          " + numberForm + ")\n     THEN " + trinoTryText
)

var trinoWhole = firstOf(
	"WHEN typeof({x}) IN ('bigint', 'integer', 'smallint', 'tinyint', 'boolean') THEN "+trinoTry,
	"WHEN TRY_CAST(trim("+trinoText+") AS decimal(38,18)) % 1 = 0",
	"THEN TRY_CAST(TRY_CAST(trim("+trinoText+") AS decimal(38,18)) AS {y})")

var trinoConversions = Conversions{
	Foreign: map[model.Kind]Pattern{
		model.Bool: firstOf(
			"WHEN typeof({x}) = 'boolean' THEN "+trinoTry,
			"WHEN regexp_like("+trinoText+", "+trueForm+") THEN TRUE",
			"WHEN regexp_like("+trinoText+", "+falseForm+") THEN FALSE"),
		model.Int:     trinoWhole,
		model.Uint:    trinoWhole,
		model.Float:   firstOf("WHEN typeof({x}) IN ('double', 'real') THEN "+trinoTry, trinoNumber),
		model.Decimal: firstOf("WHEN typeof({x}) LIKE 'decimal%' THEN "+trinoTry, trinoNumber),
		model.Time: firstOf(
			"WHEN typeof({x}) IN ('timestamp(6)', 'timestamp(3)', 'date') THEN "+trinoTry,
			trinoIsZoned,
			"THEN CAST(at_timezone(TRY_CAST({x} AS timestamp(6) with time zone), 'UTC') AS {y})",
			trinoNoTime,
			"ELSE CAST(at_timezone(TRY_CAST(",
			"     regexp_replace("+trinoTimeText+",",
			"                    '(?<=[0-9])T', ' ')",
			"     || CASE WHEN regexp_like("+trinoAsText+", "+hasZoneForm+") THEN '' ELSE ' UTC' END",
			"     AS timestamp(6) with time zone), 'UTC') AS {y})"),
		model.Date: firstOf(
			"WHEN typeof({x}) = 'date' OR typeof({x}) LIKE 'timestamp%' THEN "+trinoTry,
			trinoNoTime,
			"ELSE TRY_CAST(substr("+trinoAsText+", 1, 10) AS {y})"),
		model.UUID:   trinoTry,
		model.Custom: trinoTry,
	},
	IsSingle: "typeof({x}) = 'real'",
	Narrow:   "CAST({x} AS real)",
	// Java rounds a half up where Go rounds it to even, so a float's own text is taken in the range where that is shortest.
	Shortest: firstOf(
		"WHEN abs({x}) BETWEEN 1e-3 AND 1e7 THEN CAST(format('%s', CAST({x} AS real)) AS double)",
		"ELSE element_at(filter(",
		"     transform(ARRAY['%.5e', '%.6e', '%.7e', '%.8e'],",
		"               form -> CAST(format(form, CAST({x} AS real)) AS double)),",
		"     short -> CAST(short AS real) = CAST({x} AS real)), 1)"),
}
