package dialect

import (
	"fmt"
	"strings"
	"time"

	"github.com/scdgen/scdgen/gen/internal/model"
)

const (
	mysqlExact  = "CONVERT({x} USING utf8mb4) COLLATE utf8mb4_0900_bin"
	mysqlAsText = "CAST({x} AS CHAR)" // so that the DSN's parseTime and loc never matter
	mysqlCast   = "CAST({x} AS {y})"
)

var mysql = Dialect{
	Name:        "mysql",
	Title:       "MySQL",
	Quote:       [2]string{"`", "`"},
	MaxNameSize: 64,

	HasSchemas:     true,
	HasIndexes:     true,
	IndexesCurrent: true,
	RenamesViews:   true,
	SizesKeys:      true,
	KeyBudget:      720,
	MaxSized:       model.MaxKeySize,

	WorkName:            "scd_{x}_{y}",
	Identity:            "{x} AUTO_INCREMENT",
	Unbound:             "@scd_run_{x}",
	Bound:               "?",
	InlineComment:       "COMMENT {y}",
	BarsIdentityInIndex: true,
	CommitsDDL:          true,
	HasGrants:           true,
	Tools:               []string{"goose", "golang-migrate", "flyway"},
	Catalog: "SELECT CONCAT_WS('|', 'scd', column_name, column_type, is_nullable) AS line FROM information_schema.columns" +
		" WHERE table_schema = DATABASE() AND table_name = {x} ORDER BY ordinal_position;",
	Limit:     "LIMIT {x}",
	TypedNull: "NULL",
	True:      "TRUE",
	False:     "FALSE",
	Literal: func(text string) string {
		// What a backslash means depends on sql_mode.
		if strings.Contains(text, `\`) {
			return fmt.Sprintf("_utf8mb4 X'%X'", text)
		}
		return quoteText(text)
	},

	Integers: [3]string{"SMALLINT", "INT", "BIGINT"},
	Clock: Clock{
		Now:    "UTC_TIMESTAMP(6)",
		Layout: "2006-01-02 15:04:05.999999",
		Cut: map[time.Duration]Pattern{
			time.Millisecond: "({x} - INTERVAL MICROSECOND({x}) % 1000 MICROSECOND)",
			time.Second:      "({x} - INTERVAL MICROSECOND({x}) MICROSECOND)",
			time.Hour:        "CAST(DATE_FORMAT({x}, '%Y-%m-%d %H:00:00') AS DATETIME(6))",
			model.Day:        "DATE({x})",
		},
		DateToInstant:   "CAST({x} AS DATETIME(6))",
		AddDays:         "({x} + INTERVAL {y} DAY)",
		AddSeconds:      "({x} + INTERVAL {y} SECOND)",
		AddMicroseconds: "({x} + INTERVAL {y} MICROSECOND)",
		ToZone:          "CONVERT_TZ({x}, '+00:00', {y})",
		FromZone:        "CONVERT_TZ({x}, {y}, '+00:00')",
		UTCHint:         "/*+ SET_VAR(time_zone = '+00:00') */",
		ZonedEquals:     "UNIX_TIMESTAMP({x}) = {y}",
	},
	Conversions: mysqlConversions,
	Common:      Column{Differs: "NOT ({x} <=> {y})", Bind: "{x}", Parse: "{x}"},
	Kinds: map[model.Kind]Column{
		model.Text: {
			Type: "LONGTEXT", Sized: "VARCHAR({x})", LooseKey: "VARCHAR(1000)", Length: "CHAR_LENGTH({x})",
			Bind: mysqlExact, Parse: mysqlExact,
			Invalid: []Check{{"LOCATE(X'00', CAST({x} AS BINARY)) > 0", hasNUL}},
		},
		model.Bool:    {Type: "BOOLEAN", Normal: "({x} <> 0)"},
		model.Int:     {Bind: "CAST({x} AS SIGNED)", Parse: "CAST({x} AS SIGNED)"},
		model.Uint:    {Type: "BIGINT UNSIGNED", Loose: "DECIMAL(65,0)", Bind: mysqlCast, Parse: mysqlCast, Fetch: mysqlAsText},
		model.Float:   {Type: "DOUBLE"},
		model.Decimal: {Sized: "DECIMAL({x},{y})", Loose: "DECIMAL(65,{y})", Normal: "ROUND({x}, {y})", Bind: mysqlCast, Parse: mysqlCast},
		model.Time: {
			Sized: "DATETIME({x})", Loose: "DATETIME(6)", Literal: "TIMESTAMP '{x}'",
			Bind: "CAST({x} AS DATETIME(6))", Parse: "CAST({x} AS DATETIME(6))", Fetch: mysqlAsText,
			Invalid: []Check{{"YEAR({x}) = 0", notInRange}},
		},
		model.Date: {
			Type: "DATE", Literal: "DATE '{x}'", Bind: mysqlCast, Parse: mysqlCast, Fetch: mysqlAsText,
			Invalid: []Check{{"YEAR({x}) = 0", notInRange}},
		},
		model.Bytes: {Type: "LONGBLOB", Sized: "VARBINARY({x})", LooseKey: "VARBINARY(1000)", Literal: "X'{x}'", Bind: "CAST({x} AS BINARY)"},
		model.UUID: {
			Type: "CHAR(36)", Normal: "LOWER({x})", Literal: "'{x}'", Bind: mysqlExact, Parse: mysqlExact,
			Invalid: []Check{{"NOT IS_UUID({x}) OR CHAR_LENGTH({x}) <> 36", "is not a UUID"}},
		},
	},
	// Against a work table, the binary collation wins by itself. Only grouping needs to be told.
	Adopted: Column{Group: "{x}, CAST({x} AS BINARY)"},
}
