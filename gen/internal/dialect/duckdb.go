package dialect

import (
	"time"

	"github.com/scdgen/scdgen/gen/internal/model"
)

const duckdbAsText = "CAST({x} AS VARCHAR)"

var duckdb = Dialect{
	Name:        "duckdb",
	Title:       "DuckDB",
	Quote:       [2]string{`"`, `"`},
	MaxNameSize: 255,

	HasSchemas:         true,
	HasSequences:       true,
	IsColumnar:         true,
	HashesFullJoins:    true,
	HasTempViews:       true,
	IdentityIsSequence: true,

	WorkName:  "scd_{x}_{y}",
	NextValue: "nextval({y})",
	Unbound:   "getvariable('scd_run_{x}')",
	Bound:     "${x}",
	Tools:     []string{"flyway"},
	Catalog:   "SELECT concat_ws('|', 'scd', column_name, data_type, is_nullable) FROM information_schema.columns WHERE table_name = {x} ORDER BY ordinal_position;",
	Limit:     "LIMIT {x}",
	TypedNull: "CAST(NULL AS {x})",
	True:      "TRUE",
	False:     "FALSE",
	Literal:   quoteText,

	Integers: [3]string{"SMALLINT", "INTEGER", "BIGINT"},
	Clock: Clock{
		Now:    "make_timestamp(epoch_us(now()))",
		Layout: "2006-01-02 15:04:05.999999",
		Cut: map[time.Duration]Pattern{
			time.Millisecond: "date_trunc('millisecond', {x})",
			time.Second:      "date_trunc('second', {x})",
			time.Hour:        "date_trunc('hour', {x})",
			model.Day:        "CAST({x} AS DATE)",
		},
		DateToInstant:   "CAST({x} AS TIMESTAMP)",
		AddDays:         "({x} + {y})",
		AddSeconds:      "({x} + to_seconds({y}))",
		AddMicroseconds: "({x} + to_microseconds({y}))",
		Epoch:           "epoch_us({x})",
		Instant:         "make_timestamp(epoch_us({x}))",
		EitherLiteral:   "'{x}+00'",
		ToZone:          "timezone({y}, timezone('UTC', {x}))",
		FromZone:        "timezone('UTC', timezone({y}, CAST({x} AS TIMESTAMP)))",
	},
	Conversions: duckdbConversions,
	Kinds: map[model.Kind]Column{
		model.Text: {
			Type: "VARCHAR", Cast: `CAST({x} AS VARCHAR) COLLATE "C"`, Invalid: []Check{{"contains({x}, chr(0))", hasNUL}},
		},
		model.Bool:    {Type: "BOOLEAN"},
		model.Uint:    {Type: "UBIGINT", Loose: "HUGEINT", Fetch: duckdbAsText},
		model.Float:   {Type: "DOUBLE", Invalid: []Check{{"isnan({x})", isNaN}}},
		model.Decimal: {Sized: "DECIMAL({x},{y})", Loose: "DECIMAL(38,{y})", Fetch: duckdbAsText},
		model.Time: {
			Type: "TIMESTAMP", Literal: "TIMESTAMP '{x}'",
			// A cast to TIMESTAMP would drop an offset.
			Parse: "CASE WHEN regexp_matches(CAST({x} AS VARCHAR), ':.*[Z+-]')\n" +
				"     THEN make_timestamp(epoch_us(CAST({x} AS TIMESTAMPTZ)))\n" +
				"     ELSE CAST({x} AS TIMESTAMP) END",
			Invalid: []Check{{"{x} NOT BETWEEN TIMESTAMP '0001-01-01' AND TIMESTAMP '9999-12-31 23:59:59.999999'", notInRange}},
		},
		model.Date: {
			Type: "DATE", Literal: "DATE '{x}'",
			Invalid: []Check{{"{x} NOT BETWEEN DATE '0001-01-01' AND DATE '9999-12-31'", notInRange}},
		},
		model.Bytes:  {Type: "BLOB", Length: "octet_length({x})", Literal: "unhex('{x}')"},
		model.UUID:   {Type: "UUID", Literal: "UUID '{x}'", Fetch: duckdbAsText},
		model.Custom: {Fetch: duckdbAsText},
	},
	Padded: Column{Equal: "{x} = rtrim({y})", Differs: "{x} IS DISTINCT FROM rtrim({y})"},
	Adopted: Column{
		Equal:   `{x} COLLATE "C" = {y} COLLATE "C"`,
		Differs: `{x} COLLATE "C" IS DISTINCT FROM {y} COLLATE "C"`,
		Group:   "{x}, encode({x})",
	},
}
