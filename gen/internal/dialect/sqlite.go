package dialect

import (
	"time"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// SQLite has no types for times and decimals. Both are stored as text of one fixed form,
// and the two expressions below bring staged text to that form. Text that they cannot read
// passes unchanged, and fails the column's check.

const sqliteTimeForm = "'????-??-?? ??:??:??.[0-9][0-9][0-9][0-9][0-9][0-9]'"

// The fraction is set aside because SQLite's own functions round it to milliseconds.
const sqliteTime = `CASE WHEN {x} IS NULL OR {x} GLOB ` + sqliteTimeForm + `
THEN {x} ELSE COALESCE((
    SELECT datetime(substr(given, 1, 19) ||
           CASE WHEN zone GLOB ' [+-]???? *' THEN substr(zone, 2, 3) || ':' || substr(zone, 5, 2)
                ELSE zone END)
           || '.' || substr(substr(given, 21, max(length(given) - length(zone) - 20, 0)) || '000000', 1, 6)
    FROM (SELECT {x} AS given, ltrim(substr({x}, 20), '.0123456789') AS zone)
    WHERE date(substr(given, 1, 10), '+0 days') = substr(given, 1, 10)
), {x}) END`

// Rounding works on the digits, since a REAL holds only fifteen of them.
const sqliteDecimal = `CASE WHEN {x} IS NULL OR {x} NOT GLOB '*[0-9]*' OR substr({x}, 2) GLOB '*[^0-9.]*' OR {x} GLOB '[^0-9.+-]*' OR {x} GLOB '*.*.*' THEN {x} ELSE (
    SELECT CASE WHEN {x} GLOB '-*' AND digits GLOB '*[1-9]*' THEN '-' ELSE '' END
           || COALESCE(NULLIF(ltrim(substr(digits, 1, length(digits) - {y}), '0'), ''), '0')
           || rtrim('.' || substr(digits, length(digits) - {y} + 1), '.')
    FROM (SELECT CASE WHEN next < '5' THEN kept
                      ELSE substr(kept, 1, length(rtrim(kept, '9')) - 1) || (substr(rtrim(kept, '9'), -1) + 1)
                           || replace(substr(kept, length(rtrim(kept, '9')) + 1), '9', '0') END AS digits
          FROM (SELECT '0' || substr(plain, 1, point - 1) || substr(plain, point, {y}) AS kept, substr(plain, point + {y}, 1) AS next
                FROM (SELECT replace(ltrim({x}, '+-'), '.', '') || printf('%0*d', {y} + 1, 0) AS plain,
                             instr(ltrim({x}, '+-') || '.', '.') AS point)))
) END`

var sqlite = Dialect{
	Name:          "sqlite",
	Title:         "SQLite",
	Quote:         [2]string{`"`, `"`},
	MaxNameSize:   255,
	SystemColumns: []string{"_rowid_"},

	HasIndexes:           true,
	HasPartialIndexes:    true,
	IndexesCurrent:       true,
	IdentityIsPrimaryKey: true,
	IgnoresTypes:         true,
	CoarseClock:          true,

	WorkName:      "scd_{x}_{y}",
	Identity:      "INTEGER PRIMARY KEY AUTOINCREMENT",
	Unbound:       ":scd_{x}",
	Bound:         "?",
	InlineComment: "/* {x} */",
	Tools:         []string{"goose", "golang-migrate", "flyway"},
	Catalog:       `SELECT 'scd|' || name || '|' || type || '|' || CASE WHEN "notnull" OR pk THEN 'NO' ELSE 'YES' END FROM pragma_table_info({x});`,
	JoinInOrder:   "CROSS JOIN",
	Limit:         "LIMIT {x}",
	TypedNull:     "NULL",
	True:          "1",
	False:         "0",
	Literal:       quoteText,

	Integers: [3]string{"INTEGER", "INTEGER", "INTEGER"},
	Clock: Clock{
		Now:    "strftime('%Y-%m-%d %H:%M:%f000', 'now')",
		Layout: "2006-01-02 15:04:05.000000",
		Cut: map[time.Duration]Pattern{
			time.Millisecond: "(substr({x}, 1, 23) || '000')",
			time.Second:      "(substr({x}, 1, 19) || '.000000')",
			model.Day:        "substr({x}, 1, 10)",
		},
		DateToInstant: "({x} || ' 00:00:00.000000')",
		AddDays:       "date({x}, '{y} days')",
		AddSeconds:    "(datetime(substr({x}, 1, 19), '{y} seconds') || substr({x}, 20))",
		AddMicroseconds: "(datetime(substr({x}, 1, 19), ((substr({x}, 21) + 1000000 + {y}) / 1000000 - 1) || ' seconds')" +
			" || printf('.%06d', (substr({x}, 21) + 1000000 + {y}) % 1000000))",
	},
	Conversions: sqliteConversions,
	Common:      Column{Type: "TEXT", Differs: "{x} IS NOT {y}", Bind: "{x}", Parse: "{x}", Literal: "'{x}'"},
	Kinds: map[model.Kind]Column{
		model.Text: {
			Parse:   "CAST({x} AS TEXT)",
			Invalid: []Check{{"typeof({x}) = 'blob'", "is not text"}, {"instr({x}, char(0)) > 0", hasNUL}},
		},
		model.Bool: {Type: "INTEGER", Invalid: []Check{{"{x} NOT IN (0, 1)", "is not 0 or 1"}}},
		model.Int: {
			Parse:   "CASE WHEN CAST({x} AS INTEGER) || '' = {x}\n     THEN CAST({x} AS INTEGER)\n     ELSE {x} END",
			Invalid: []Check{{"typeof({x}) NOT IN ('integer', 'null')", "is not an integer"}},
		},
		model.Uint: {
			Normal: "CASE WHEN {x} GLOB '0?*' THEN COALESCE(NULLIF(ltrim({x}, '0'), ''), '0') ELSE {x} END",
			Order:  "substr('0000000000000000000' || {x}, -20)", Parse: "CAST({x} AS TEXT)",
			Invalid:    []Check{{"{x} = '' OR {x} GLOB '*[^0-9]*'", "is not an unsigned integer"}},
			OutOfRange: "(length({x}), {x}) > (20, '{y}')",
		},
		model.Float: {Type: "REAL", Invalid: []Check{{"typeof({x}) NOT IN ('real', 'null')", "is not a number"}}},
		model.Decimal: {
			Normal: sqliteDecimal, Parse: "CAST({x} AS TEXT)",
			Invalid: []Check{{
				"{x} NOT GLOB '*[0-9]' OR substr({x}, 2) GLOB '*[^0-9.]*' OR {x} GLOB '[^0-9-]*' OR {x} GLOB '*.*.*'",
				"is not a plain decimal number",
			}},
			OutOfRange: "length(ltrim({x}, '-0')) > length(ltrim('{y}', '0'))",
		},
		model.Time: {
			Normal: sqliteTime,
			Invalid: []Check{{
				"{x} NOT GLOB " + sqliteTimeForm + "\nOR {x} < '0001'\nOR datetime(substr({x}, 1, 19), '+0 days') IS NOT substr({x}, 1, 19)",
				"is not a time such as 2024-01-31 12:00:00",
			}},
		},
		model.Date: {
			Normal:  "CASE WHEN {x} GLOB '????-??-??[ T]*' THEN substr({x}, 1, 10) ELSE {x} END",
			Invalid: []Check{{"{x} < '0001' OR date({x}, '+0 days') IS NOT {x}", "is not a date such as 2024-01-31"}},
		},
		model.Bytes: {Type: "BLOB", Normal: "CAST({x} AS BLOB)", Literal: "x'{x}'"},
		model.UUID: {
			Normal: "lower({x})",
			Invalid: []Check{{
				"{x} NOT GLOB '????????-????-????-????-????????????' OR {x} GLOB '*[^0-9a-f-]*'", "is not a UUID",
			}},
		},
	},
	Padded: Column{Equal: "{x} = {y} COLLATE RTRIM", Differs: "{x} IS NOT {y} COLLATE RTRIM", Group: "{x} COLLATE RTRIM"},
	// An adopted column may be NOCASE, and case counts.
	Adopted: Column{Equal: "{x} = {y} COLLATE BINARY", Differs: "{x} IS NOT {y} COLLATE BINARY", Group: "{x} COLLATE BINARY"},
}
