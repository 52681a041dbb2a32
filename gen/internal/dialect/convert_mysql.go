package dialect

import "github.com/scdgen/scdgen/gen/internal/model"

// In strict mode a cast that loses something fails the statement, so a value is judged before it is cast.
// An ENUM counts as its label, never as its position.
const (
	// Through COALESCE, a BIT shows as its number and not as its bytes.
	mysqlText = "CAST(COALESCE({x}) AS CHAR)"
	// Only numbers and times have this coercibility.
	mysqlIsNumber = "COERCIBILITY({x}) = 5 AND {x} NOT LIKE '____-__-%'"
	mysqlIsTime   = "COERCIBILITY({x}) = 5 AND {x} LIKE '____-__-%'"
	mysqlNoNumber = "WHEN NOT (" + mysqlIsNumber + nextLine + "OR " + mysqlText + " REGEXP\n          " + numberForm + ") THEN NULL"
	mysqlNoTime   = "WHEN NOT (" + mysqlIsTime + nextLine + "OR REGEXP_LIKE(" + mysqlAsText + "," + timeForm + ", 'c')) THEN NULL"
	mysqlZeroPart = "LEFT({x}, 10) LIKE '%-00%'"
	mysqlNoDay    = "WHEN " + mysqlAsText + " LIKE '0000%' OR " + mysqlZeroPart + " THEN NULL\n" +
		"     WHEN SUBSTR(" + mysqlAsText + ", 9, 2)" + nextLine + "> DAY(LAST_DAY(CONCAT(LEFT(" + mysqlAsText + ", 8), '01'))) THEN NULL"
)

func mysqlWhole(to, bounds string) Pattern {
	const fromText = "CAST(" + mysqlText + " AS DECIMAL(65,0))"
	return firstOf(
		"WHEN "+mysqlIsNumber,
		"THEN CASE WHEN {x} % 1 = 0 AND {x} BETWEEN "+bounds+"\n               THEN CAST({x} AS "+to+") END",
		"WHEN "+mysqlText+" NOT REGEXP "+wholeForm+" THEN NULL",
		"WHEN "+fromText+nextLine+"BETWEEN "+bounds,
		"THEN CAST("+fromText+" AS "+to+")")
}

var mysqlConversions = Conversions{
	Foreign: map[model.Kind]Pattern{
		model.Bool: firstOf(
			"WHEN "+mysqlIsNumber+" THEN CASE {x} WHEN 1 THEN TRUE WHEN 0 THEN FALSE END",
			"WHEN "+mysqlText+" REGEXP "+trueForm+" THEN TRUE",
			"WHEN "+mysqlText+" REGEXP "+falseForm+" THEN FALSE"),
		model.Int:   mysqlWhole("SIGNED", int64Bounds),
		model.Uint:  mysqlWhole("{y}", looseBounds),
		model.Float: firstOf(mysqlNoNumber, "WHEN COERCIBILITY({x}) = 5 THEN CAST({x} AS DOUBLE)", "ELSE CAST("+mysqlText+" AS DOUBLE)"),
		// A FLOAT's text has six digits. Where those are too few, its binary value is taken.
		model.Decimal: firstOf(
			mysqlNoNumber,
			"WHEN ABS(CAST("+mysqlText+" AS DOUBLE)) > 1e{z} THEN NULL",
			"WHEN COERCIBILITY({x}) <> 5 THEN CAST("+mysqlText+" AS {y})",
			"WHEN CAST({x} AS FLOAT) = CAST("+mysqlAsText+" AS FLOAT) THEN CAST("+mysqlAsText+" AS {y})",
			"ELSE CAST({x} AS {y})"),
		// A cast takes few forms of offset, and CONVERT_TZ passes over years before 1970.
		model.Time: firstOf(
			mysqlNoTime,
			mysqlNoDay,
			"WHEN COERCIBILITY({x}) = 5 THEN CAST({x} AS {y})",
			"WHEN "+mysqlAsText+" REGEXP '^(9999-12-31.*-|0001-01-01.*[+])[0:]*[1-9]' THEN NULL",
			"ELSE CAST(LEFT(REGEXP_SUBSTR("+mysqlAsText+", '^.{10}(.[0-9:.]+)?'), 26) AS {y})",
			"     - INTERVAL COALESCE(INSERT(",
			"     RPAD(REPLACE(REGEXP_SUBSTR(SUBSTR("+mysqlAsText+", 17), '[+-].*'), ':', ''), 5, '0'),",
			"     4, 0, ':'), '0:0') HOUR_MINUTE"),
		model.Date: firstOf(mysqlNoTime, mysqlNoDay, "ELSE CAST(LEFT("+mysqlAsText+", 10) AS DATE)"),
		model.UUID: firstOf(
			"WHEN CHARSET({x}) = 'binary' AND LENGTH({x}) = 16 THEN BIN_TO_UUID({x})",
			"WHEN IS_UUID({x}) THEN BIN_TO_UUID(UUID_TO_BIN({x}))"),
	},
	Unfit:    map[model.Kind]Pattern{model.Time: mysqlZeroPart, model.Date: mysqlZeroPart},
	IsSingle: "COERCIBILITY({x}) = 5 AND CAST(" + mysqlAsText + " AS DOUBLE) <> {y}",
	Narrow:   "CAST({x} AS FLOAT)",
	// The product and the two differences narrow a double, and unlike a cast cannot fail at the end of the range.
	Shortest: `(SELECT tried.short
 FROM (SELECT places,
              CONCAT(ROUND(CAST({x} AS FLOAT)
                           * POW(10, places - FLOOR(LOG10(ABS({x}))))),
                     'e', FLOOR(LOG10(ABS({x}))) - places) + 0e0 AS short
       FROM (SELECT 5 AS places UNION ALL SELECT 6
             UNION ALL SELECT 7 UNION ALL SELECT 8) lengths) tried
 WHERE tried.short * 536870913 - (tried.short * 536870913 - tried.short) = CAST({x} AS FLOAT)
 ORDER BY tried.places LIMIT 1)`,
}
