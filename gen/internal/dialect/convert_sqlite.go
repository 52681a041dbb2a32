package dialect

import "github.com/scdgen/scdgen/gen/internal/model"

// A number is stored as one only in a column of numeric affinity, which text is given before it is compared, or of none.
const sqliteOtherNumber = `CASE WHEN typeof({x}) <> 'text' THEN {x} <> CAST({x} AS TEXT) || ''
     ELSE {x} GLOB '*[^0-9.-]*' OR ltrim({x}, '-') NOT GLOB '[0-9]*' OR ltrim({x}, '-') GLOB '0[0-9]*'
          OR max(length({x}) - instr({x} || '.', '.'), 0) <> {y}
END`

// A work table's affinity converts what it can exactly, and the columns' checks find the rest.
var sqliteConversions = Conversions{
	Foreign: map[model.Kind]Pattern{
		model.Float: "CASE WHEN CAST({x} AS NUMERIC) = {x} THEN CAST({x} AS REAL) END",
	},
	IsDouble: "typeof({x}) = 'real'",
	// There is no float of 32 bits. Multiplying by 2^29 + 1 and taking two differences narrows a double,
	// and adding and taking away 1.5 * 2^52 rounds one half to even, as Go does.
	Narrow: "{x} * 536870913 - ({x} * 536870913 - {x})",
	Shortest: `(SELECT short
 FROM (SELECT single, places,
              CAST(printf('%.0fe%d', single * ('1e' || (places - power))
                                    + 6755399441055744.0 - 6755399441055744.0,
                          power - places) AS REAL) AS short
       FROM (SELECT {x} * 536870913 - ({x} * 536870913 - {x}) AS single,
                    CAST(substr(printf('%.14e', abs({x})), 18) AS INTEGER) AS power),
            (SELECT 5 AS places UNION ALL SELECT 6 UNION ALL SELECT 7 UNION ALL SELECT 8))
 WHERE short * 536870913 - (short * 536870913 - short) = single
 ORDER BY places LIMIT 1)`,
	OtherForms: map[model.Kind]Check{
		model.Bool:    {"{x} NOT IN (0, 1)", "0 or 1"},
		model.Uint:    {sqliteOtherNumber, "plain digits"},
		model.Decimal: {sqliteOtherNumber, "plain digits with {y} places"},
		model.Time:    {"{x} NOT GLOB " + sqliteTimeForm, "2024-01-31 12:00:00.000000"},
		model.Date:    {"{x} NOT GLOB '????-??-??'", "2024-01-31"},
		model.UUID:    {"length({x}) <> 36 OR {x} GLOB '*[^0-9a-f-]*'", "a UUID in lower case, with hyphens"},
	},
}
