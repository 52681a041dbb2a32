package dialect

import (
	"strconv"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// TRY_CAST alone would take the empty string for 0 or 1900-01-01, and read 01/02/2024 by the session's language.
const (
	sqlserverTry    = "TRY_CAST({x} AS {y})"
	sqlserverText   = "CONVERT(varchar(99), {x}, 121)"
	sqlserverIsTime = "WHEN " + sqlserverText + " LIKE '____-__-__%'"
	sqlserverZoned  = "TRY_CAST({x} AS datetimeoffset)"
)

var sqlserverConversions = Conversions{
	Foreign: map[model.Kind]Pattern{
		model.Bool:    truthOf("LOWER(LTRIM(" + sqlserverText + "))"),
		model.Int:     firstOf(tryWhole),
		model.Uint:    firstOf(tryWhole),
		model.Float:   firstOf("WHEN " + sqlserverText + " NOT IN ('', '+', '-', '.') THEN " + sqlserverTry),
		model.Decimal: sqlserverTry,
		// The seventh digit of a second is taken off first, since the cast would round by it.
		model.Time: firstOf(
			sqlserverIsTime,
			"THEN CAST(SWITCHOFFSET(DATEADD(nanosecond,",
			"          -(DATEPART(nanosecond, "+sqlserverZoned+") % 1000),",
			"          "+sqlserverZoned+"), 0) AS {y})"),
		model.Date:   firstOf(sqlserverIsTime + " THEN " + sqlserverTry),
		model.UUID:   firstOf("WHEN LEN(" + sqlserverText + ") <= 36 THEN " + sqlserverTry), // a cast passes over the rest of a longer text
		model.Custom: sqlserverTry,
	},
	Narrow: "CAST({x} AS real)",
	Shortest: firstThatNarrowsBack("real", func(places int) string {
		return "ROUND(CAST(CAST({x} AS real) AS float),\n                " + strconv.Itoa(places) + " - FLOOR(LOG10(ABS({x}))))"
	}),
}
