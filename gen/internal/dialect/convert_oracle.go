package dialect

import (
	"strconv"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// DUMP begins with the code of a value's type: 12 and 13 are dates, 180 and 187 timestamps, and 181, 188 and 231 zoned ones.
const (
	oracleIsPlain  = "WHEN REGEXP_LIKE(DUMP({x}), '^Typ=(12|13|180|187) ') THEN "
	oracleIsZoned  = "WHEN REGEXP_LIKE(DUMP({x}), '^Typ=(181|188|231) ') THEN "
	oracleZoned    = "CAST({x} AS TIMESTAMP WITH TIME ZONE)"
	oracleNoTime   = "WHEN NOT REGEXP_LIKE({x}," + joinedTimeForm + ") THEN NULL"
	oracleNoDay    = "WHEN VALIDATE_CONVERSION(SUBSTR({x}, 1, 10) AS DATE, 'YYYY-MM-DD') = 0 THEN NULL"
	oracleNoNumber = "WHEN VALIDATE_CONVERSION({x} AS NUMBER) = 0 THEN NULL"
	oracleAsNumber = "CAST({x} AS NUMBER)"
)

func oracleWhole(bounds string) Pattern {
	return firstOf(oracleNoNumber, "WHEN MOD("+oracleAsNumber+", 1) = 0", " AND "+oracleAsNumber+" BETWEEN "+bounds, "THEN "+oracleAsNumber)
}

var oracleConversions = Conversions{
	Foreign: map[model.Kind]Pattern{
		model.Bool:    truthOf("LOWER(TRIM({x}))"),
		model.Int:     oracleWhole(int64Bounds),
		model.Uint:    oracleWhole(looseBounds),
		model.Float:   firstOf("WHEN VALIDATE_CONVERSION({x} AS BINARY_DOUBLE) = 1 THEN TO_BINARY_DOUBLE({x})"),
		model.Decimal: firstOf(oracleNoNumber, "ELSE "+oracleAsNumber),
		model.Time: firstOf(
			oracleIsPlain+"CAST({x} AS TIMESTAMP)",
			oracleIsZoned+"SYS_EXTRACT_UTC("+oracleZoned+")",
			oracleNoTime,
			oracleNoDay,
			"ELSE SYS_EXTRACT_UTC(FROM_TZ(",
			"     TO_TIMESTAMP(REPLACE(SUBSTR(REGEXP_SUBSTR({x}, '^.{10}(.[0-9:.]+)?'), 1, 26), 'T', ' '),",
			"                  'YYYY-MM-DD HH24:MI:SS.FF'),",
			"     NVL(REGEXP_SUBSTR(SUBSTR({x}, 17), '[+-]..'), '+00') || ':'",
			"     || NVL(REGEXP_SUBSTR(SUBSTR({x}, 17), '[+-]..:?(..)', 1, 1, 'c', 1), '00')))"),
		model.Date: firstOf(
			oracleIsPlain+"CAST({x} AS DATE)",
			oracleIsZoned+"CAST("+oracleZoned+" AS DATE)",
			oracleNoTime,
			oracleNoDay,
			"ELSE TO_DATE(SUBSTR({x}, 1, 10), 'YYYY-MM-DD')"),
		model.UUID: firstOf(
			"WHEN REGEXP_LIKE({x}, '^[0-9a-f]{8}(-?[0-9a-f]{4}){4}[0-9a-f]{8}$', 'i')",
			`THEN REGEXP_REPLACE(REPLACE({x}, '-'), '(.{8})(.{4})(.{4})(.{4})', '\1-\2-\3-\4-')`),
	},
	// Other values of four bytes have at most six digits, which narrowing keeps.
	IsSingle: "VSIZE({x}) = 4",
	Narrow:   "TO_BINARY_FLOAT({x})",
	Shortest: "TO_BINARY_DOUBLE(\n" + firstThatNarrowsBack("BINARY_FLOAT", func(places int) string {
		return "ROUND(TO_NUMBER(TO_BINARY_DOUBLE(TO_BINARY_FLOAT({x}))),\n                " + strconv.Itoa(places) + " - FLOOR(LOG(10, ABS({x}))))"
	}) + ")",
}
