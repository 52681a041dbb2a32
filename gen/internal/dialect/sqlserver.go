package dialect

import (
	"time"

	"github.com/scdgen/scdgen/gen/internal/model"
)

const sqlserverExact = " COLLATE Latin1_General_100_BIN2"

var sqlserver = Dialect{
	Name:        "sqlserver",
	Title:       "SQL Server",
	Quote:       [2]string{"[", "]"},
	MaxNameSize: 116, // of a temporary table

	HasSchemas:        true,
	HasSequences:      true,
	HasIndexes:        true,
	HasPartialIndexes: true,
	IndexesCurrent:    true,
	RenamesViews:      true,
	PadsText:          true,
	UsesWindowsZones:  true,
	SizesKeys:         true,
	KeyBudget:         400,
	MaxSized:          2000,

	WorkName:      "#scd_{x}_{y}",
	Identity:      "{x} IDENTITY(1,1)",
	NextValue:     "NEXT VALUE FOR {x}",
	Unbound:       "@scd_{x}",
	Bound:         "@p{x}",
	InlineComment: "/* {x} */",
	BatchEnd:      "GO",
	HasGrants:     true,
	Tools:         []string{"goose", "flyway"},
	Catalog: "SELECT CONCAT('scd|', name, '|', system_type_name, '|', IIF(is_nullable = 1, 'YES', 'NO'))" +
		" FROM sys.dm_exec_describe_first_result_set(N'SELECT * FROM ' + QUOTENAME({x}), NULL, 0) ORDER BY column_ordinal;",
	Limit:     "OFFSET 0 ROWS FETCH NEXT {x} ROWS ONLY",
	TypedNull: "NULL",
	True:      "1",
	False:     "0",
	Literal:   func(text string) string { return "N" + quoteText(text) },

	Integers: [3]string{"smallint", "int", "bigint"},
	Clock: Clock{
		Now:    "CAST(SYSUTCDATETIME() AS datetime2(6))",
		Layout: "2006-01-02 15:04:05.999999",
		Cut: map[time.Duration]Pattern{
			time.Millisecond: "DATEADD(microsecond, -(DATEPART(microsecond, {x}) % 1000), {x})",
			time.Second:      "DATEADD(microsecond, -DATEPART(microsecond, {x}), {x})",
			time.Hour:        "DATEADD(hour, DATEPART(hour, {x}), CAST(CAST({x} AS date) AS datetime2(6)))",
			model.Day:        "CAST({x} AS date)",
		},
		DateToInstant:   "CAST({x} AS datetime2(6))",
		AddDays:         "DATEADD(day, {y}, {x})",
		AddSeconds:      "DATEADD(second, {y}, {x})",
		AddMicroseconds: "DATEADD(microsecond, {y}, {x})",
		Instant:         "CAST(SWITCHOFFSET({x}, 0) AS datetime2(6))",
		ToZone:          "CAST({x} AT TIME ZONE 'UTC' AT TIME ZONE {y} AS datetime2(6))",
		FromZone:        "CAST(CAST({x} AS datetime2(6)) AT TIME ZONE {y} AT TIME ZONE 'UTC' AS datetime2(6))",
	},
	Conversions: sqlserverConversions,
	Common:      Column{Differs: unlessEqual("{x} = {y}")},
	Kinds: map[model.Kind]Column{
		// "=" pads with spaces under every collation, so a mark is put after the text.
		// Sizes count UTF-16 units, and a character may take two.
		model.Text: {
			Type: "nvarchar(max)" + sqlserverExact, Sized: "nvarchar({z})" + sqlserverExact, LooseKey: "nvarchar(2000)" + sqlserverExact,
			Equal:   "{x} = {y} AND {x} + N'.' = {y} + N'.'",
			Differs: "COALESCE({x} + N'.', N'') <> COALESCE({y} + N'.', N'')",
			Group:   "{x}, DATALENGTH({x})",
			Order:   "{x} + NCHAR(1)",
			Cast:    "CAST({x} AS nvarchar(max))",
			Bind:    "CAST({x} AS nvarchar(2000))" + sqlserverExact, Parse: "{x}" + sqlserverExact,
			Length:  "LEN({x} + N'.' COLLATE Latin1_General_100_CS_AS_SC) - 1",
			Invalid: []Check{{"CHARINDEX(NCHAR(0), {x}) > 0", hasNUL}},
		},
		model.Bool:    {Type: "bit"},
		model.Uint:    {Type: "decimal(20,0)", Loose: "decimal(38,0)"},
		model.Float:   {Type: "float"},
		model.Decimal: {Sized: "decimal({x},{y})", Loose: "decimal(38,{y})"},
		model.Time: {
			Sized: "datetime2({x})", Loose: "datetime2(6)", Literal: "CAST('{x}' AS datetime2(6))",
			Parse: "CAST(SWITCHOFFSET(CAST({x} AS datetimeoffset), 0) AS datetime2(6))",
			Fetch: "CONVERT(varchar(26), {x}, 121)", // so that the DSN's timezone never matters
		},
		model.Date: {Type: "date", Literal: "CAST('{x}' AS date)", Fetch: "CONVERT(varchar(10), {x}, 121)"},
		// "=" pads binary values too, with zeros.
		model.Bytes: {
			Type: "varbinary(max)", Sized: "varbinary({x})", LooseKey: "varbinary(1000)", Literal: "0x{x}", Length: "DATALENGTH({x})",
			Equal:   "{x} = {y} AND DATALENGTH({x}) = DATALENGTH({y})",
			Differs: unlessEqual("({x} = {y} AND DATALENGTH({x}) = DATALENGTH({y}))"),
			Group:   "{x}, DATALENGTH({x})",
		},
		// The driver reads this type with its bytes in another order.
		model.UUID: {Type: "uniqueidentifier", Literal: "'{x}'", Fetch: "CAST({x} AS char(36))"},
	},
	Padded: Column{
		Equal: "{x}" + sqlserverExact + " = {y}", Differs: unlessEqual("{x}" + sqlserverExact + " = {y}"),
	},
	Adopted: Column{
		Equal:   "{x}" + sqlserverExact + " = {y} AND {x} + N'.'" + sqlserverExact + " = {y} + N'.'",
		Differs: "COALESCE({x} + N'.', N'')" + sqlserverExact + " <> COALESCE({y} + N'.', N'')",
		Group:   "{x}, CAST({x} AS varbinary(4000)), DATALENGTH({x})",
		Invalid: []Check{
			{"CHARINDEX(NCHAR(0), {x}) > 0", hasNUL},
			{"{x} <> CAST({x} COLLATE DATABASE_DEFAULT AS {y})" + sqlserverExact, "has a character that the column cannot hold"},
		},
	},
}
