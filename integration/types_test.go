package integration

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/shopspring/decimal"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

func number(text string) decimal.Decimal { return decimal.RequireFromString(text) }

// limits returns rows, and what must be read back for each.
func limits() (given, stored []fixtures.Everything) {
	last := time.Date(9999, 12, 31, 23, 59, 59, 999999999, time.UTC)
	least := fixtures.Everything{
		ID: math.MinInt64,
		Numbers: fixtures.Numbers{
			Int: math.MinInt, Int8: math.MinInt8, Int16: math.MinInt16, Int32: math.MinInt32, Int64: math.MinInt64,
			Float32: math.SmallestNonzeroFloat32, Float64: -math.MaxFloat64,
		},
		Bytes: []byte{}, Pointer: new(""), NullString: sql.NullString{Valid: true},
		Money: number("-9999.99"), Wide: number("-0.000000000000000001"), Rate: -0.9999,
	}
	most := fixtures.Everything{
		ID: math.MaxInt64,
		Numbers: fixtures.Numbers{
			Int: math.MaxInt, Int8: math.MaxInt8, Int16: math.MaxInt16, Int32: math.MaxInt32, Int64: math.MaxInt64,
			Uint: math.MaxUint, Uint8: math.MaxUint8, Uint16: math.MaxUint16, Uint32: math.MaxUint32, Uint64: math.MaxUint64,
			Float32: math.MaxFloat32, Float64: 0.1 + 0.2,
		},
		Text: strings.Repeat("é'\"\\\t\r\n ", 400), Short: "😀é ", Bool: true, Time: last, Millisecond: last, Second: last, Day: last,
		Bytes: []byte{0, 0xff, '\'', 0}, Grade: "A", Count: new(fixtures.Count(-1)), Moment: fixtures.Moment(last), Blob: fixtures.Blob{1, 0, 0, 0},
		Letters: "NULL", Pointer: new(" "), When: &last, NullString: sql.NullString{String: "x", Valid: true},
		NullInt: sql.NullInt32{Valid: true}, NullTime: sql.NullTime{Time: last, Valid: true},
		NullUint: sql.Null[uint64]{V: math.MaxUint64, Valid: true}, NullGrade: sql.Null[fixtures.Grade]{V: "B", Valid: true},
		Money: number("9999.994"), Wide: number("99999999999999999999.999999999999999999"), Rate: 0.00005,
		NullMoney: decimal.NewNullDecimal(number(strings.Repeat("9", 38))),
		UUID:      uuid.Max, NullUUID: uuid.NullUUID{UUID: uuid.MustParse("00112233-4455-6677-8899-aabbccddeeff"), Valid: true},
		Labels: fixtures.Labels{"é": "x"},
	}
	zoned := time.Date(1969, 12, 31, 23, 30, 0, 999999999, time.Local)
	middle := fixtures.Everything{
		Numbers: fixtures.Numbers{Float32: 0.1, Float64: math.Copysign(0, -1)},
		Time:    zoned, Millisecond: zoned, Second: zoned, Day: zoned, Money: number("-0.004"), Wide: number("1e3"),
	}
	given = []fixtures.Everything{least, most, middle}

	micro := last.Truncate(time.Microsecond)
	most.Time, most.Moment, most.When, most.NullTime.Time = micro, fixtures.Moment(micro), &micro, micro
	most.Millisecond, most.Second, most.Day = last.Truncate(time.Millisecond), last.Truncate(time.Second), last.Truncate(24*time.Hour)
	most.Money, most.Rate = number("9999.99"), 0.0001
	middle.Time, middle.Millisecond = time.Date(1970, 1, 1, 3, 0, 0, 999999000, time.UTC), time.Date(1970, 1, 1, 3, 0, 0, 999000000, time.UTC)
	middle.Second, middle.Day, middle.Money = time.Date(1970, 1, 1, 3, 0, 0, 0, time.UTC), time.Date(1969, 12, 31, 0, 0, 0, 0, time.UTC), decimal.Zero
	return given, []fixtures.Everything{least, most, middle}
}

func sameFields(t *testing.T, got, want fixtures.Everything) {
	t.Helper()
	for _, field := range reflect.VisibleFields(reflect.TypeOf(got)) {
		a, b := reflect.ValueOf(got).FieldByIndex(field.Index).Interface(), reflect.ValueOf(want).FieldByIndex(field.Index).Interface()
		isDecimal := strings.Contains(field.Type.String(), "decimal")
		if !field.Anonymous && (isDecimal && fmt.Sprint(a) != fmt.Sprint(b) || !isDecimal && !reflect.DeepEqual(a, b)) {
			t.Errorf("row %d, %s: got %#v, want %#v", want.ID, field.Name, a, b)
		}
	}
}

func TestEveryTypeRoundTripsAtItsLimits(t *testing.T) {
	onRealAndTrino(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Everything)
		given, stored := limits()
		if db.Dialect == "oracle" {
			stored[0].Bytes, stored[0].Pointer, stored[0].NullString = nil, nil, sql.NullString{}
		}
		equal(t, "first load", must(dim.Load(t.Context(), given, at(1)))(t).Counts, scd.Counts{New: 3})
		equal(t, "second load", must(dim.Load(t.Context(), given, at(2)))(t).Counts, scd.Counts{Unchanged: 3})
		for _, want := range stored {
			sameFields(t, must(dim.Current(t.Context(), scd.EverythingKey{ID: want.ID}))(t).Everything, want)
		}

		restage(t, db)
		equal(t, "staged by SQL", must(dim.LoadStaged(t.Context(), snapshotAt(3)))(t).Counts, scd.Counts{Unchanged: 3})
		source := db.DB
		if db.Dialect == "trino" { // whose driver gives a query's times the zone of the DSN
			source = must(sql.Open(db.Driver, strings.Replace(db.DSN, "Asia/Kathmandu", "UTC", 1)))(t)
			defer func() { check(t, source.Close()) }()
		}
		queried := scd.QueryEverything(t.Context(), source, "SELECT * FROM stg_everything")
		equal(t, "read by a query", must(dim.LoadSeq(t.Context(), queried, snapshotAt(4)))(t).Counts, scd.Counts{Unchanged: 3})
	})
}

// restage fills the staging table with what the dimension holds.
func restage(t *testing.T, db *engines.Database) {
	rows := must(db.Query("SELECT * FROM stg_everything"))(t)
	columns := must(rows.Columns())(t)
	check(t, errors.Join(rows.Err(), rows.Close()))
	for i, name := range columns {
		columns[i] = quoted(db, name)
	}
	exec(t, db, "DELETE FROM stg_everything", "INSERT INTO stg_everything SELECT "+strings.Join(columns, ", ")+" FROM dim_everything")
}

func quoted(db *engines.Database, name string) string {
	if db.Dialect == "mysql" {
		return "`" + name + "`"
	}
	return `"` + name + `"`
}

func TestValuesThatDoNotFitAreBadRows(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Everything)
		for want, row := range map[string]fixtures.Everything{
			"Short is longer than 3 characters":             {Short: "abc "},
			"Blob is longer than 4 bytes":                   {Blob: fixtures.Blob("12345")},
			"Text holds a NUL character":                    {Text: "a\x00"},
			"Grade is not valid UTF-8":                      {Grade: "\xff"},
			"Float64 is NaN":                                {Numbers: fixtures.Numbers{Float64: math.NaN()}},
			"Money has more than 4 digits before the point": {Money: number("9999.995")},
			"Rate has more than 0 digits before the point":  {Rate: 0.99995},
			"Rate is not a decimal number":                  {Rate: math.Inf(1)},
			"Time is not between the years 1 and 9999":      {Time: time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)},
		} {
			_, err := dim.Load(t.Context(), []fixtures.Everything{{ID: 1}, row}, at(1))
			wantError(t, err, scd.ErrBadRows, "ID=0: "+want)
		}
		_, err := create(t, db, loaders.Pair).Load(t.Context(), []fixtures.Pair{{Left: "a", Right: strings.Repeat("é", 5000)}}, at(1))
		wantError(t, err, scd.ErrBadRows, "Right is longer than")
		equal(t, "stored", query(t, db, "SELECT COUNT(*) FROM dim_everything"), "0")
	})
}

func TestStagedValuesAreComparedAsStored(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Everything)
		row := fixtures.Everything{ID: 1, Money: number("10"), Rate: -0.1, Second: hour(1), Millisecond: hour(1).Add(123 * time.Millisecond), Numbers: fixtures.Numbers{Float32: 0.1}}
		must(dim.Load(t.Context(), []fixtures.Everything{row}, at(1)))(t)
		stage := func(column, value string) error {
			restage(t, db)
			exec(t, db, "UPDATE stg_everything SET "+quoted(db, column)+" = "+value)
			res, err := dim.LoadStaged(t.Context(), scd.Options{DryRun: true})
			if err == nil && res.Unchanged != 1 {
				return fmt.Errorf("%s = %s gave %v", column, value, res)
			}
			return err
		}
		zone := map[string]string{"postgres": "+00"}[db.Dialect]
		same := [][2]string{
			{"money", "9.995"}, {"money", "'10.004'"}, {"money", "10"}, {"rate", "-0.09995"}, {"float32", "0.1"},
			{"second", "'2024-03-01 01:00:00.9" + zone + "'"}, {"millisecond", "'2024-03-01 01:00:00.1239" + zone + "'"},
		}
		bad := [][2]string{{"money", "9999.995"}, {"money", "NULL"}, {"int8", "128"}, {"uint32", "-1"}, {"uint64", "-1"}, {"uint64", "'18446744073709551616'"}}
		switch db.Dialect {
		case "sqlite":
			same = append(same, [][2]string{
				{"money", "'+010.'"}, {"wide", "'-.0000000000000000001'"}, {"uint64", "'000'"}, {"day", "'0001-01-01T10:00:00Z'"},
				{"second", "'2024-03-01T03:00:00+02:00'"}, {"second", "'2024-03-01 01:00'"}, {"millisecond", "'2024-02-29 21:30:00.1239999 -0330 NST'"},
			}...)
			bad = append(bad, [][2]string{
				{"money", "'ten'"}, {"money", "'1.0.0'"}, {"money", "''"}, {"int", "'x'"}, {"int", "1.5"}, {"bool", "2"}, {"text", "char(97, 0)"},
				{"time", "'now'"}, {"time", "'2024-02-30 00:00:00'"}, {"time", "1700000000"}, {"day", "'2024-13-01'"}, {"uuid", "'x'"},
			}...)
		case "postgres", "duckdb":
			bad = append(bad, [][2]string{{"float64", "'NaN'"}, {"time", "'infinity'"}}...)
		}
		for _, change := range same {
			check(t, stage(change[0], change[1]))
		}
		for _, change := range bad {
			wantError(t, stage(change[0], change[1]), scd.ErrBadRows)
		}
	}, "oracle")
}

func TestLookupsNormaliseKeysAsLoadsDo(t *testing.T) {
	onRealAndTrino(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.OddKey)
		row := fixtures.OddKey{ID: uuid.New(), Day: day(1), Time: hour(1), Amount: number("1.25"), Big: math.MaxUint64, Raw: []byte{0}, Flag: true}
		twin := row
		twin.Raw = []byte{0, 0}
		must(dim.Load(t.Context(), []fixtures.OddKey{row, twin}, at(1)))(t)

		key := scd.OddKeyKey{
			ID: row.ID, Day: time.Date(2024, 3, 2, 23, 59, 0, 0, time.Local), Time: hour(1).Add(999).In(time.Local),
			Amount: number("1.3"), Big: row.Big, Raw: []byte{0}, Flag: true,
		}
		other := key
		other.Day = key.Day.UTC() // the same instant shows another day here
		want := scd.Match{SK: must(dim.Current(t.Context(), key))(t).SK, Found: true}
		index := must(dim.Index(t.Context()))(t)
		matches := must(dim.Resolve(t.Context(), []scd.Lookup[scd.OddKeyKey]{{Key: key, At: hour(1)}, {Key: other, At: hour(1)}, {At: hour(1)}}))(t)
		equal(t, "Resolve", [3]scd.Match(matches), [3]scd.Match{want})
		equal(t, "Index", fmt.Sprint(index.At(key, hour(1))), fmt.Sprint(want.SK, true))
		equal(t, "Index of another day", fmt.Sprint(index.At(other, hour(1))), "0 false")
	})
}
