package dialect

import (
	"strconv"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// TRY_CAST alone would round 1.5, take 2 for true, and drop an offset. The planner keeps only the branch that typeof picks.
const (
	duckdbTry        = "TRY_CAST({x} AS {y})"
	duckdbTryText    = "TRY_CAST(" + duckdbAsText + " AS {y})"
	duckdbIsZoned    = "WHEN typeof({x}) = 'TIMESTAMP WITH TIME ZONE'"
	duckdbInstant    = "make_timestamp(epoch_us(TRY_CAST({x} AS TIMESTAMPTZ)))"
	duckdbIsPlain    = "WHEN typeof({x}) IN ('TIMESTAMP', 'DATE') THEN " + duckdbTry
	duckdbNoTime     = "WHEN NOT regexp_matches(" + duckdbAsText + "," + timeForm + ") THEN NULL"
	duckdbFromNumber = "WHEN regexp_matches(" + duckdbAsText + ",\n          " + numberForm + ")\n     THEN " + duckdbTryText
)

var duckdbWhole = firstOf(
	"WHEN typeof({x}) SIMILAR TO '.*INT|U?INTEGER|BOOLEAN' THEN "+duckdbTry,
	"WHEN regexp_matches("+duckdbAsText+", "+wholeForm+") THEN "+duckdbTryText)

// duckdbZonedText gives a time its seconds, without which a cast takes no zone, and closes the gap before an offset.
const duckdbZonedText = `regexp_replace(regexp_replace(` + duckdbAsText + `, '^(.{16})([^:])', '\1:00\2'),
                         ' ([Z+-])', '\1')`

var duckdbConversions = Conversions{
	Foreign: map[model.Kind]Pattern{
		model.Bool: firstOf(
			"WHEN typeof({x}) = 'BOOLEAN' THEN "+duckdbTry,
			"WHEN regexp_matches("+duckdbAsText+", "+trueForm+") THEN TRUE",
			"WHEN regexp_matches("+duckdbAsText+", "+falseForm+") THEN FALSE"),
		model.Int:   duckdbWhole,
		model.Uint:  duckdbWhole,
		model.Float: firstOf("WHEN typeof({x}) IN ('DOUBLE', 'FLOAT') THEN "+duckdbTry, duckdbFromNumber),
		// A cast from a float would round its binary value, and Go rounds the digits that it prints as.
		model.Decimal: firstOf("WHEN typeof({x}) SIMILAR TO 'DECIMAL.*|.*INT|U?INTEGER' THEN "+duckdbTry, duckdbFromNumber),
		model.Time: firstOf(
			duckdbIsPlain,
			duckdbIsZoned+" THEN "+duckdbInstant,
			duckdbNoTime,
			"WHEN regexp_matches("+duckdbAsText+", "+hasZoneForm+")",
			"THEN make_timestamp(epoch_us(TRY_CAST(\n          "+duckdbZonedText+" AS TIMESTAMPTZ)))",
			"ELSE "+duckdbTryText),
		model.Date: firstOf(
			duckdbIsPlain,
			duckdbIsZoned+" THEN CAST("+duckdbInstant+" AS DATE)",
			duckdbNoTime,
			"ELSE TRY_CAST(left("+duckdbAsText+", 10) AS DATE)"),
		model.Bytes:  duckdbTry,
		model.UUID:   duckdbTry,
		model.Custom: "TRY(CAST({x} AS {y}))", // TRY_CAST would put a NULL inside a list or a struct
	},
	IsSingle: "typeof({x}) = 'FLOAT'",
	Narrow:   "CAST({x} AS FLOAT)",
	Shortest: firstThatNarrowsBack("FLOAT", func(places int) string {
		return "CAST(printf('%." + strconv.Itoa(places) + "e', CAST({x} AS FLOAT)) AS DOUBLE)"
	}),
}
