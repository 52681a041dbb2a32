package model

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/scdgen/scdgen/gen/internal/config"
)

var sqlTypeParts = regexp.MustCompile(`^([a-z0-9_ .]+?) ?(?:\( ?(\w+)(?: ?, ?(\d+))?[ \w]*\)(.*))?$`)

// ReadSQLType returns what a column of a SQL type can hold. An unknown type is Custom.
func ReadSQLType(sqlType, dialect string) Type {
	parts := sqlTypeParts.FindStringSubmatch(strings.ToLower(sqlType))
	if parts == nil || strings.HasSuffix(sqlType, "[]") {
		return Type{Kind: Custom}
	}
	name, _, _ := strings.Cut(parts[1], " with")
	name, unsigned := strings.CutSuffix(name, " unsigned")
	unsigned = unsigned || strings.Contains(parts[4], "unsigned")
	size, err := strconv.Atoi(parts[2])
	sized := err == nil
	scale, _ := strconv.Atoi(parts[3])

	if bits, ok := integerBits[name]; ok {
		return integerType(bits, unsigned || name == "tinyint" && dialect == "sqlserver")
	}
	switch name {
	case "char", "nchar", "character", "bpchar":
		return Type{Kind: Text, Size: max(size, 1), Padded: true}
	case "varchar", "nvarchar", "varchar2", "nvarchar2", "character varying", "text", "mediumtext", "longtext", "citext", "string":
		return Type{Kind: Text, Size: size}
	case "bytea", "blob", "mediumblob", "longblob", "varbinary", "raw":
		return Type{Kind: Bytes, Size: size}
	case "numeric", "decimal", "number":
		return Type{Kind: Decimal, Precision: min(size, MaxPrecision), Scale: min(scale, size, maxScale)}
	case "money":
		return Type{Kind: Decimal, Precision: 18, Scale: 4}
	case "smallmoney":
		return Type{Kind: Decimal, Precision: 9, Scale: 4}
	case "real", "float4", "binary_float":
		return Type{Kind: Float, Single: dialect != "sqlite"}
	case "float":
		return Type{Kind: Float, Single: sized && size <= 24 || !sized && (dialect == "mysql" || dialect == "duckdb")}
	case "double", "double precision", "float8", "binary_double":
		return Type{Kind: Float}
	case "bool", "boolean", "bit":
		return Type{Kind: Bool}
	case "uuid", "uniqueidentifier":
		return Type{Kind: UUID}
	case "date":
		if dialect == "oracle" {
			return Type{Kind: Time, Unit: time.Second}
		}
		return Type{Kind: Date, Unit: Day}
	case "timestamp", "timestamptz", "datetime", "datetime2", "datetimeoffset":
		if wholeSeconds := dialect == "mysql" || dialect == "sqlserver" && name == "datetime"; !sized && !wholeSeconds {
			size = 6
		}
		return Type{Kind: Time, Unit: unitOf(size)}
	}
	return Type{Kind: Custom}
}

var integerBits = map[string]int{
	"tinyint": 8, "smallint": 16, "int2": 16, "mediumint": 24, "int": 32, "integer": 32, "int4": 32, "bigint": 64, "int8": 64,
}

func integerType(bits int, unsigned bool) Type {
	switch {
	case unsigned && bits == 64:
		return Type{Kind: Uint}
	case unsigned:
		return Type{Kind: Int, Max: 1<<bits - 1}
	}
	return Type{Kind: Int, Min: math.MinInt64 >> (64 - bits), Max: math.MaxInt64 >> (64 - bits)}
}

// applySQLTypes narrows the field to what its SQL types can hold. The strictest dialect decides for
// all, so that a value is stored, or refused, alike on each.
func (f *Field) applySQLTypes(sqlTypes config.PerDialect, dialects []string, report func(string)) {
	f.SQL = sqlTypes
	opaque := f.Kind == Custom && slices.ContainsFunc(dialects, func(dialect string) bool {
		return ReadSQLType(sqlTypes.For(dialect), dialect).Kind == Custom
	})
	for _, dialect := range dialects {
		if sqlType := sqlTypes.For(dialect); sqlType != "" && !opaque && !f.narrow(ReadSQLType(sqlType, dialect)) {
			report(fmt.Sprintf("does not fit the type %s on %s; change sql_type, or the field's type and options", sqlType, dialect))
		}
	}
}

// narrow reports whether the field's values can go into a column of the other type.
func (f *Field) narrow(column Type) bool {
	switch {
	case f.Kind == Custom && f.Go.Access == AsValuer:
		column.Nullable, column.SQL = f.Nullable, f.SQL
		f.Type = column
	case f.Go.Access == AsText && (column.Kind == Custom || column.Kind == UUID):
		f.Kind = column.Kind
	case column.Kind == Decimal && column.Precision > 0 && (f.Kind == Float || f.Kind == Text):
		f.Kind, f.Precision, f.Scale = Decimal, column.Precision, column.Scale
	case column.Kind == Decimal && f.Kind == Int:
		if digits := column.Precision - column.Scale; column.Precision > 0 && digits < 19 {
			limit := int64(math.Pow10(digits)) - 1
			f.Min, f.Max = max(f.Min, -limit), min(f.Max, limit)
		}
	case column.Kind == Int && f.Kind == Uint:
		f.Kind, f.Max = Int, column.Max
	case column.Kind == Date && f.Kind == Time:
		f.Kind, f.Unit = Date, Day
	case column.Kind == Text && f.Kind == UUID:
		f.Kind = Text
		return f.narrowSameKind(column)
	case f.Kind == Bool && (column.Kind == Int || column.Kind == Decimal):
		f.Kind, f.Max = Int, 1
	case column.Kind == f.Kind:
		return f.narrowSameKind(column)
	default:
		// These are stored in the other kind's type on some engine, and need no limit.
		return slices.Contains([][2]Kind{{Date, Time}, {Uint, Decimal}, {Custom, Text}}, [2]Kind{f.Kind, column.Kind})
	}
	return true
}

func (f *Field) narrowSameKind(column Type) bool {
	if column.Size > 0 && (f.Size == 0 || column.Size < f.Size) {
		f.Size = column.Size
	}
	f.Min, f.Max = max(f.Min, column.Min), min(f.Max, column.Max)
	f.Unit = max(f.Unit, column.Unit)
	f.Padded, f.Single = f.Padded || column.Padded, f.Single || column.Single
	if f.Precision == 0 {
		f.Precision, f.Scale = column.Precision, column.Scale
	}
	return column.Precision == 0 || f.Scale <= column.Scale && f.Precision-f.Scale <= column.Precision-column.Scale
}
