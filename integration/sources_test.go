package integration

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

// A conversion is a field of Reading, a value for its column in the source, and how the stored value prints.
type conversion struct{ field, given, want string }

const badRow = "a bad row"

var readingFields = []string{"Whole", "Big", "Flag", "Narrow", "Wide", "Amount", "Moment", "Born", "Token", "Name", "Gone"}

// fillReadings makes the source anew, with a row for each conversion. A column without a type is text.
func fillReadings(t *testing.T, db *engines.Database, types map[string]string, conversions []conversion) {
	columns, rows := "id integer", make([]string, len(conversions))
	for _, field := range readingFields {
		columns += ", " + strings.ToLower(field) + " " + cmp.Or(types[field], "varchar(60)")
	}
	for id, c := range conversions {
		values := slices.Repeat([]string{"NULL"}, len(readingFields))
		values[slices.Index(readingFields, c.field)] = c.given
		rows[id] = fmt.Sprintf("(%d, %s)", id, strings.Join(values, ", "))
	}
	insert := "INSERT INTO"
	if db.Dialect == "mysql" { // which otherwise refuses a zero date
		insert = "INSERT /*+ SET_VAR(sql_mode = 'ALLOW_INVALID_DATES') */ INTO"
	}
	exec(t, db, "DROP TABLE IF EXISTS raw_readings", "CREATE TABLE raw_readings ("+columns+")", insert+" raw_readings VALUES "+strings.Join(rows, ", "))
}

func printed(row fixtures.Reading, field string) string {
	value := reflect.ValueOf(row).FieldByName(field)
	if value.IsNil() {
		return "NULL"
	} else if when, ok := value.Interface().(*time.Time); ok {
		return strings.TrimSuffix(when.Format("2006-01-02 15:04:05.999999999"), " 00:00:00")
	}
	return fmt.Sprint(value.Elem())
}

// checkConversions loads the source, without its bad rows once they have been named, and then again through a query.
func checkConversions(t *testing.T, db *engines.Database, types map[string]string, conversions []conversion) {
	fillReadings(t, db, types, conversions)
	dim, got := create(t, db, loaders.Reading), make([]string, len(conversions))
	_, err := dim.LoadStaged(t.Context(), at(1))
	var refusal *scd.BadRowsError
	if !errors.As(err, &refusal) {
		t.Fatalf("got the error %v, want bad rows", err)
	}
	var ids []string
	for _, row := range refusal.Rows {
		ids = append(ids, strings.TrimPrefix(row.Key, "ID="))
		id := must(strconv.Atoi(ids[len(ids)-1]))(t)
		equal(t, "the field at fault", row.Field, conversions[id].field)
		got[id] = badRow
	}
	exec(t, db, "DELETE FROM raw_readings WHERE id IN ("+strings.Join(ids, ", ")+")")
	must(dim.LoadStaged(t.Context(), at(1)))(t)
	for version, err := range dim.AsOf(t.Context(), hour(1)) {
		check(t, err)
		got[version.ID] = printed(version.Reading, conversions[version.ID].field)
	}
	for id, c := range conversions {
		if got[id] != c.want {
			t.Errorf("%s from the %s %s: got %s, want %s", c.field, cmp.Or(types[c.field], "text"), c.given, got[id], c.want)
		}
	}
	// With a parameter, MySQL sends a FLOAT whole.
	placeholder := cmp.Or(map[string]string{"postgres": "$1"}[db.Dialect], "?")
	queried := scd.QueryReading(t.Context(), db.DB, "SELECT * FROM raw_readings WHERE id >= "+placeholder, 0)
	res := must(dim.LoadSeq(t.Context(), queried, scd.Options{At: hour(2), DryRun: true}))(t)
	if res.Counts != (scd.Counts{Unchanged: res.Unchanged}) {
		t.Errorf("a query gives other values: %#v", res)
	}
}

func TestTextInASourceConvertsExactlyOrIsABadRow(t *testing.T) {
	onRealAndTrino(t, func(t *testing.T, db *engines.Database) {
		const token = "00112233-4455-6677-8899-aabbccddeeff"
		conversions := []conversion{
			{"Whole", "'42'", "42"}, {"Whole", "' -7 '", "-7"}, {"Whole", "'+3.00'", "3"}, {"Big", "'18446744073709551615'", "18446744073709551615"},
			{"Flag", "'1'", "true"}, {"Flag", "'0'", "false"}, {"Gone", "'1'", ""},
			{"Narrow", "'0.10000000149'", "0.1"}, {"Narrow", "'1e-50'", "0"}, {"Wide", "'-1.5e3'", "-1500"}, {"Wide", "'.1'", "0.1"},
			{"Amount", "'1.0005'", "1.001"}, {"Amount", "'-12'", "-12"},
			{"Moment", "'2024-02-29'", "2024-02-29"}, {"Moment", "'2024-01-31 12:30'", "2024-01-31 12:30:00"},
			{"Moment", "'2024-01-31T12:30:00.1234569Z'", "2024-01-31 12:30:00.123456"},
			{"Moment", "'1960-01-31T23:30:00-03:30'", "1960-02-01 03:00:00"}, {"Moment", "'2024-01-31T12:30+02:00'", "2024-01-31 10:30:00"},
			{"Born", "'2024-01-31'", "2024-01-31"}, {"Born", "'2024-01-31T23:30:00-05:00'", "2024-01-31"},
			{"Token", "'" + strings.ToUpper(token) + "'", token},
		}
		if db.Dialect != "sqlite" { // where these are bad rows
			conversions = append(conversions, []conversion{
				{"Flag", "'Yes'", "true"}, {"Flag", "'false'", "false"}, {"Amount", "'1.5e2'", "150"},
				{"Moment", "'2024-01-31 12:30:00+02'", "2024-01-31 10:30:00"}, {"Moment", "'2024-01-31 12:30:00 -0130'", "2024-01-31 14:00:00"},
				{"Moment", "'2024-01-31 12:30:00 UTC'", "2024-01-31 12:30:00"},
			}...)
		}
		for field, values := range map[string][]string{
			"Whole": {"1.5", "2147483648", "9223372036854775808", "1e999"}, "Big": {"-1", "1.5", "18446744073709551616"}, "Flag": {"2"}, "Gone": {"2"},
			"Narrow": {"1e39", "1.5x"}, "Wide": {"1,5"}, "Amount": {"1000000000", "1e99", "1.2.3"}, "Token": {token + "0"},
			"Moment": {"infinity", "now", "01/02/2024", "0000-00-00 00:00:00", "2024-02-30 00:00:00", "2024-01-31 25:00:00", "9999-12-31T23:00:00-05:00"},
			"Born":   {"01/02/2024", "0000-00-00", "0000-01-01", "2023-02-29", "2024-13-01", "2024-01-00"},
		} {
			for _, value := range append(values, "", "n/a") {
				conversions = append(conversions, conversion{field, "'" + value + "'", badRow})
			}
		}
		checkConversions(t, db, nil, conversions)

		fillReadings(t, db, nil, []conversion{{"Whole", "'n/a'", ""}})
		exec(t, db, "UPDATE raw_readings SET gone = '1'")
		equal(t, "only the key of a deleted row counts", must(create(t, db, loaders.Reading).LoadStaged(t.Context(), at(3)))(t).Counts, scd.Counts{Deleted: 1})
	}, "sqlserver", "oracle")
}

func TestOtherTypesInASourceConvertExactlyOrAreBadRows(t *testing.T) {
	onRealAndTrino(t, func(t *testing.T, db *engines.Database) {
		types := map[string]string{"Whole": "decimal(22,2)", "Big": "double precision", "Flag": "integer", "Narrow": "double precision", "Amount": "double precision"}
		conversions := []conversion{
			{"Whole", "2", "2"}, {"Whole", "1.5", badRow}, {"Whole", "10000000000000000000.0", badRow}, {"Big", "1.5", badRow}, {"Big", "-1", badRow},
			{"Flag", "1", "true"}, {"Flag", "2", badRow}, {"Narrow", "0.123456789", "0.12345679"}, {"Narrow", "-1e39", badRow},
			{"Amount", "1.0005", "1.001"}, {"Amount", "1e300", badRow},
		}
		singles := []conversion{{"Wide", "0.1", "0.1"}, {"Wide", "1.2345678", "1.2345678"}, {"Wide", "100000016", "1.0000002e+08"}}
		switch db.Dialect {
		case "postgres", "duckdb":
			types["Wide"], types["Moment"], types["Born"], types["Name"] = "real", "timestamptz", "timestamptz", "char(5)"
			conversions = slices.Concat(conversions, singles, []conversion{
				{"Moment", "'2024-01-31 12:00:00+02'", "2024-01-31 10:00:00"}, {"Moment", "'infinity'", badRow}, {"Name", "'ab'", "ab"},
				{"Born", "'2024-01-31 23:00:00Z'", "2024-01-31"}, {"Born", "'2024-01-31 01:00:00Z'", "2024-01-31"}, {"Born", "'-infinity'", badRow},
			})
		case "mysql":
			types["Wide"], types["Moment"], types["Born"] = "float", "datetime", "date"
			types["Flag"], types["Gone"], types["Big"] = "ENUM('0', '1', '2')", "BIT(1)", "BIT(8)"
			conversions = slices.Concat(conversions[:3], conversions[7:], singles, []conversion{
				{"Flag", "'0'", "false"}, {"Flag", "'1'", "true"}, {"Flag", "'2'", badRow}, {"Gone", "1", ""}, {"Big", "49", "49"},
				{"Moment", "'2024-01-31 12:00:00'", "2024-01-31 12:00:00"}, {"Moment", "'0000-00-00'", badRow}, {"Moment", "'2024-00-10'", badRow},
				{"Born", "'2024-02-29'", "2024-02-29"}, {"Born", "'2024-02-30'", badRow},
			})
		case "trino":
			types["Wide"], types["Moment"], types["Born"] = "real", "timestamp(6) with time zone", "date"
			conversions = slices.Concat(conversions, singles[:2], []conversion{
				{"Moment", "TIMESTAMP '2024-01-31 12:00:00 +02:00'", "2024-01-31 10:00:00"}, {"Born", "DATE '2024-02-29'", "2024-02-29"},
			})
		}
		checkConversions(t, db, types, conversions)
	}, "sqlserver", "oracle")
}

func TestACastThatFailsNamesItsFieldAndNoValue(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Secret)
		exec(t, db, "CREATE TABLE raw_secrets (id integer, labels varchar(60), gone integer)", `INSERT INTO raw_secrets VALUES (1, '{"a":"b"}', 0), (2, 'hush hush hush', 0)`)
		_, err := dim.LoadStaged(t.Context(), at(1))
		failures := []error{err}
		if db.Dialect == "postgres" {
			_, err := runScript(t, db, "secret_load", nil)
			failures = append(failures, err)
		}
		for _, err := range failures {
			wantError(t, err, nil, "Labels")
			equal(t, "the value is in "+err.Error(), strings.Contains(err.Error(), "hush"), false)
		}
		exec(t, db, "UPDATE raw_secrets SET gone = 1 WHERE id = 2")
		equal(t, "in a deleted row it does not count", must(dim.LoadStaged(t.Context(), at(1)))(t).New, 1)
	}, "sqlserver", "oracle")
}

func TestAStagedFloat32IsStoredAsGoStoresIt(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		doubles := []float64{0.10000000149, 0.123456789, 1.00390625, 2097152.25, 1 << 25, 100000016, -math.MaxFloat32, 1e-50, 1e10, 0}
		random := rand.New(rand.NewPCG(1, 2))
		for range 500 {
			doubles = append(doubles, random.NormFloat64()*math.Pow10(random.IntN(60)-30), random.Float64()*1e9)
		}
		var (
			rows   []fixtures.Sample
			staged []string
		)
		for id, x := range doubles {
			rows, staged = append(rows, fixtures.Sample{ID: int32(id), Value: float32(x)}), append(staged, fmt.Sprintf("(%d, %.17e)", id, x))
		}
		dim := create(t, db, loaders.Sample)
		must(dim.Load(t.Context(), rows, at(1)))(t)
		exec(t, db, "INSERT INTO stg_sample VALUES "+strings.Join(staged, ", "))
		must(dim.LoadStaged(t.Context(), at(2)))(t)
		equal(t, "values that differ", query(t, db, "SELECT id, value FROM dim_sample WHERE id IN (SELECT id FROM dim_sample WHERE NOT is_current)"), "")

		exec(t, db, "UPDATE stg_sample SET value = 1e39 WHERE id = 0")
		_, err := dim.LoadStaged(t.Context(), at(3))
		wantError(t, err, scd.ErrBadRows, "Value is too large for a float32")
	}, "sqlserver", "oracle")
}

func TestTheStagingTableRefusesWhatALoadWouldChange(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Event)
		want := "LSN is not a whole number"
		if db.Dialect == "mysql" {
			want = "Time is not a time"
			exec(t, db, "INSERT /*+ SET_VAR(sql_mode = 'ALLOW_INVALID_DATES') */ INTO stg_event VALUES ('a', 'n', 'c', '0000-00-00', 1, FALSE)")
		} else {
			exec(t, db, "INSERT INTO stg_event VALUES ('a', 'n', 'c', '2024-01-01', 1.5, FALSE)")
		}
		_, err := dim.LoadStaged(t.Context(), scd.Options{})
		wantError(t, err, scd.ErrBadRows, want)
	}, "sqlite", "duckdb", "sqlserver", "oracle")
}

func TestAFieldThatHoldsLessThanItsColumnChangesNoValue(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Scale)
		must(dim.Load(t.Context(), []fixtures.Scale{{ID: 1}}, at(1)))(t)
		exec(t, db, "UPDATE dim_scale SET level = 10.5, fixed = 20.5")
		must(dim.Load(t.Context(), []fixtures.Scale{{ID: 1, Level: 3, Total: 1}}, at(2)))(t)
		const kept = " WHERE previous_level = 10.5 AND fixed = 20.5"
		equal(t, "versions", query(t, db, "SELECT COUNT(*) FROM dim_scale"+kept), "2")
		equal(t, "current rows", query(t, db, "SELECT COUNT(*) FROM scale_current"+kept), "1")
		check(t, dim.Undo(t.Context()))
		equal(t, "after undo", query(t, db, "SELECT COUNT(*) FROM dim_scale WHERE level = 10.5 AND fixed = 20.5"), "1")

		const source = "SELECT 1 AS id, 1 AS level, 1 AS fixed, '%s' AS total"
		_, err := dim.LoadSeq(t.Context(), scd.QueryScale(t.Context(), db.DB, fmt.Sprintf(source, "12345678901234567.89")), at(3))
		wantError(t, err, nil, "more digits than a float64 holds", "Total")
		must(dim.LoadSeq(t.Context(), scd.QueryScale(t.Context(), db.DB, fmt.Sprintf(source, "1.00499999999999999999")), at(3)))(t)
		equal(t, "rounded once", query(t, db, "SELECT COUNT(*) FROM scale_current WHERE total = 1.0"), "1")
	}, "sqlserver", "oracle")
}

func TestASourceFillsColumnsOfDeclaredTypes(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Dial)
		load := func(code, level, ratio string) error {
			exec(t, db, "DROP VIEW IF EXISTS raw_dials", fmt.Sprintf(
				"CREATE VIEW raw_dials AS SELECT 5 AS id, '%s' AS code, %s AS level, %s AS ratio, TRUE AS lit, '2024-03-01 23:00:00' AS since", code, level, ratio))
			_, err := dim.LoadStaged(t.Context(), at(1))
			return err
		}
		wantError(t, load("a", "10.5", "0.1"), scd.ErrBadRows, "Level is not")
		wantError(t, load("a", "10.0", "1e39"), scd.ErrBadRows, "Ratio is too large")
		wantError(t, load(strings.Repeat("a", 1001), "10.0", "0.1"), scd.ErrBadRows, "Code is longer than")
		check(t, load("a", "10.0", "0.1"))
		row := fixtures.Dial{ID: 5, Code: "a", Level: 10, Ratio: 0.1, Lit: true, Since: day(0)}
		equal(t, "stored", must(dim.Current(t.Context(), scd.DialKey{ID: 5, Code: "a"}))(t).Dial, row)
		equal(t, "from Go", must(dim.Load(t.Context(), []fixtures.Dial{row}, at(2)))(t).Counts, scd.Counts{Unchanged: 1})
	}, "sqlserver", "oracle")
}

func TestAnAdoptedStagingTableOfMatchingTypesLoads(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Article)
		exec(t, db, "INSERT INTO stg_article (article_id, price, last_modified_date) VALUES (1, 9.5, "+stamp(db, hour(1))+")")
		must(dim.LoadStaged(t.Context(), scd.Options{}))(t)
		version := must(dim.Current(t.Context(), scd.ArticleKey{ID: 1}))(t)
		equal(t, "stored", fmt.Sprint(*version.Price, version.Modified), fmt.Sprint(9.5, hour(1)))
	})
}
