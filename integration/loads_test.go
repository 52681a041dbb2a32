package integration

import (
	"compress/gzip"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

func items(count int, color string) []fixtures.Item {
	rows := make([]fixtures.Item, count)
	for i := range rows {
		rows[i] = fixtures.Item{Code: fmt.Sprint("i", i), Name: "name", Color: color}
	}
	return rows
}

func badRows(t failer, err error) *scd.BadRowsError {
	t.Helper()
	bad, ok := errors.AsType[*scd.BadRowsError](err)
	if !ok {
		t.Fatalf("got the error %v, want bad rows", err)
	}
	return bad
}

func TestCountsAndDryRun(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		check(t, dim.CreateSchema(t.Context()))
		must(dim.Load(t.Context(), items(6, "red"), at(1)))(t)
		rows := items(7, "red")[1:]
		rows[0].Color, rows[1].Name, rows[2].Name, rows[2].Color = "blue", "other", "other", "blue"
		rows = append(rows, rows[0], rows[4])
		want := scd.Counts{New: 1, Changed: 2, Overwritten: 1, Deleted: 1, Unchanged: 2}

		dry := must(dim.Load(t.Context(), rows, scd.Options{At: hour(2), Snapshot: true, DryRun: true}))(t)
		equal(t, "dry run", dry.Counts, want)
		equal(t, "versions after a dry run", query(t, db, "SELECT COUNT(*) FROM dim_item"), "6")
		res := must(dim.Load(t.Context(), rows, snapshotAt(2)))(t)
		equal(t, "load", res.Counts, want)
		equal(t, "id and time", fmt.Sprint(dry.ID, res.ID, res.At), fmt.Sprint(0, 2, hour(2)))
		equal(t, "repeat", must(dim.Load(t.Context(), rows, snapshotAt(2)))(t).Counts, scd.Counts{Unchanged: 6})
		equal(t, "view", query(t, db, "SELECT code, name FROM dim_item_current WHERE color = 'blue'"), "i1 name\ni3 other")
	})
}

func TestCompositeKeysDoNotRunTogether(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Pair)
		rows := []fixtures.Pair{{Left: "a", Right: "bc", Value: "1"}, {Left: "ab", Right: "c", Value: "2"}, {Left: "a", Right: "c", Value: "3"}}
		equal(t, "first", must(dim.Load(t.Context(), rows, at(1)))(t).Counts, scd.Counts{New: 3})
		rows[0].Value = "2"
		equal(t, "second", must(dim.Load(t.Context(), rows[:2], snapshotAt(2)))(t).Counts, scd.Counts{Changed: 1, Unchanged: 1, Deleted: 1})
		index := must(dim.Index(t.Context()))(t)
		first, _ := index.At(scd.PairKey{Left: "a", Right: "bc"}, hour(3))
		second, _ := index.At(scd.PairKey{Left: "ab", Right: "c"}, hour(3))
		equal(t, "one surrogate for two keys", first == second, false)
	})
}

func TestCarryFixedAndCurrentOnly(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Roles)
		load := func(n int, fixed, currentOnly, tracked, carried string) (scd.Counts, error) {
			res, err := dim.Load(t.Context(), []fixtures.Roles{{Code: "k", A: &fixed, B: &currentOnly, C: &tracked, D: &carried}}, at(n))
			return res.Counts, err
		}
		must(load(1, "f", "b1", "c1", "d1"))(t)
		equal(t, "carry alone", must(load(2, "f", "b1", "c1", "d2"))(t), scd.Counts{Unchanged: 1})
		equal(t, "type 1 alone", must(load(3, "f", "b2", "c1", "d3"))(t), scd.Counts{Overwritten: 1})
		equal(t, "both", must(load(4, "f", "b3", "c2", "d4"))(t), scd.Counts{Changed: 1})
		must(load(5, "f", "b4", "c2", "d5"))(t)
		_, err := load(6, "g", "b4", "c2", "d5")
		equal(t, "fixed", badRows(t, err).Rows[0], scd.BadRow{Key: `Code="k"`, Field: "A", Cause: "is fixed, and differs from the stored value"})
		equal(t, "table", query(t, db, "SELECT a, b, c, d FROM dim_roles"), "f b2 c1 d1\nf b4 c2 d4")
	})
}

func TestReservedAndHostileNamesStayText(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Order)
		row := fixtures.Order{Select: "'; --", Group: `\`, From: "a", Table: "b", Dim: "c", Spaced: "d", Größe: "e", Time: hour(1)}
		must(dim.Load(t.Context(), []fixtures.Order{row}, scd.Options{}))(t)
		row.From, row.Table, row.Dim, row.Spaced, row.Größe, row.Time = "A", "B", "C", "D", "É", hour(2)
		equal(t, "counts", must(dim.Load(t.Context(), []fixtures.Order{row}, snapshotAt(3)))(t).Counts, scd.Counts{Changed: 1})
		history := must(dim.History(t.Context(), scd.OrderKey{Select: row.Select, Group: row.Group}))(t)
		equal(t, "versions", len(history), 2)
		equal(t, "current", history[1].Order, row)
		first := history[0]
		equal(t, "first", fmt.Sprintln(first.From, first.Table, *first.PreviousTable, first.Dim, first.CurrentDim, first.Spaced, first.Größe, first.IsCurrent), "a B b c C D É false\n")
		equal(t, "staged", must(dim.LoadStaged(t.Context(), scd.Options{}))(t).Counts, scd.Counts{})
		equal(t, "faults", len(must(dim.Verify(t.Context()))(t)), 0)
	})
}

func TestKeyAlone(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Bare)
		must(dim.Load(t.Context(), []fixtures.Bare{{ID: 1}, {ID: 2}, {ID: 2}}, at(1)))(t)
		res := must(dim.Load(t.Context(), []fixtures.Bare{{ID: 2}, {ID: 3}}, scd.Options{At: hour(2), Snapshot: true, Preview: 5}))(t)
		equal(t, "counts", res.Counts, scd.Counts{New: 1, Deleted: 1, Unchanged: 1})
		equal(t, "preview", fmt.Sprint(res.Preview), "[{{1} delete   } {{3} new   }]")

		var many []fixtures.Bare
		for id := range 40 {
			many = append(many, fixtures.Bare{ID: id})
		}
		must(dim.Load(t.Context(), many, at(3)))(t)
		_, err := dim.Load(t.Context(), many[:19], snapshotAt(4))
		wantError(t, err, scd.ErrMassDelete)
		equal(t, "with max_delete_share at a half", must(dim.Load(t.Context(), many[:20], snapshotAt(4)))(t).Deleted, 20)
	})
}

func TestWipeGuard(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		for _, c := range []struct {
			live, lacking int
			refused       bool
		}{{1, 1, true}, {11, 10, false}, {54, 11, true}, {55, 11, false}} {
			must(dim.Load(t.Context(), items(c.live, "red"), scd.Options{Snapshot: true, AllowMassDelete: true}))(t)
			_, err := dim.Load(t.Context(), items(c.live-c.lacking, "red"), scd.Options{Snapshot: true})
			if c.refused {
				wantError(t, err, scd.ErrMassDelete, fmt.Sprintf("lacks %d of %d", c.lacking, c.live))
			} else {
				check(t, err)
			}
		}
	})
}

func TestTimeOfALoad(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		before := time.Now().Truncate(time.Microsecond)
		if now := must(dim.Load(t.Context(), items(1, "red"), scd.Options{}))(t).At; now.Before(before) && !db.Emulated || now.Sub(before).Abs() > time.Minute {
			t.Fatalf("the default At is %v, and the load began at %v", now, before)
		}
		future := before.Add(2*time.Hour + 999).In(time.Local) // as from a clock that is ahead
		stored := future.UTC().Truncate(time.Microsecond)
		must(dim.Load(t.Context(), nil, scd.Options{At: future}))(t)
		equal(t, "default At after a later one", must(dim.Load(t.Context(), items(1, "blue"), scd.Options{}))(t).At, stored)

		_, err := dim.Load(t.Context(), nil, at(1))
		wantError(t, err, scd.ErrOutOfOrder, "2024-03-01T01:00:00Z", stored.Format(time.RFC3339Nano))
		for _, year := range []int{9999, 10001} {
			_, err = dim.Load(t.Context(), nil, scd.Options{At: time.Date(year, 12, 31, 0, 0, 0, 0, time.UTC)})
			wantError(t, err, scd.ErrBadOptions)
			_, err = create(t, db, loaders.Tariff).Load(t.Context(), nil, scd.Options{At: time.Date(year, 12, 31, 0, 0, 0, 0, time.UTC)})
			wantError(t, err, scd.ErrBadOptions)
		}
		_, err = create(t, db, loaders.Event).Load(t.Context(), nil, scd.Options{Snapshot: true})
		wantError(t, err, scd.ErrBadOptions, "moment of its extract")
	})
}

func TestBadRowsAreNamedAndBounded(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		rows := append(items(150, strings.Repeat("x", 21)), fixtures.Item{Code: "a", Name: "1"}, fixtures.Item{Code: "a", Name: "2"})
		_, err := dim.Load(t.Context(), rows, at(1))
		wantError(t, err, scd.ErrBadRows, `Code="a": Name differs between duplicate rows; Code="i0": Color is longer than 20 characters`, "and 146 more")
		equal(t, "listed of all", fmt.Sprint(len(badRows(t, err).Rows), badRows(t, err).Count), "100 151")
		equal(t, "stored", query(t, db, "SELECT COUNT(*) FROM dim_item"), "0")

		events := create(t, db, loaders.Event)
		for cause, when := range map[string]time.Time{"is the zero time": {}, "is not before the end marker": time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)} {
			_, err = events.Load(t.Context(), []fixtures.Event{{Code: "k", Time: when}}, scd.Options{})
			wantError(t, err, scd.ErrBadRows, "Time "+cause)
		}
		must(events.Load(t.Context(), []fixtures.Event{{Code: "k", Name: "\x00", Color: strings.Repeat("x", 99), Time: hour(1), Gone: true}}, scd.Options{}))(t)
	})
}

func TestLoadStagedLeavesItsTableAlone(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		exec(t, db, "INSERT INTO stg_item VALUES ('a', 'n', 'red')")
		must(dim.Load(t.Context(), items(1, "red"), at(1)))(t)
		equal(t, "counts", must(dim.LoadStaged(t.Context(), at(2)))(t).Counts, scd.Counts{New: 1})
		equal(t, "staging", query(t, db, "SELECT * FROM stg_item"), "a n red")

		exec(t, db, "INSERT INTO stg_item VALUES (NULL, 'n', 'red')", "INSERT INTO stg_item VALUES ('b', 'n', 'twenty and spaces       ')")
		_, err := dim.LoadStaged(t.Context(), at(3))
		wantError(t, err, scd.ErrBadRows, "Code=NULL: Code is NULL", `Code="b": Color is longer than 20`)
	})
}

func TestLoadBeforeCreateSchema(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		_, err := loaders.Item[db.Dialect](db.DB).Load(t.Context(), items(1, "red"), at(1))
		wantError(t, err, scd.ErrSchema, "CreateSchema")
	})
}

func TestSequencesOrderRowsOfOneMoment(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Event)
		rows := []fixtures.Event{{Code: "k", Color: "last", Time: hour(1), LSN: 1 << 63}, {Code: "k", Color: "first", Time: hour(1), LSN: 99}}
		must(dim.Load(t.Context(), rows, scd.Options{}))(t)
		history := must(dim.History(t.Context(), scd.EventKey{Code: "k"}))(t)
		equal(t, "history", fmt.Sprintln(len(history), history[0].Color, history[0].ValidTo.Sub(history[0].ValidFrom), history[1].Color), "2 first 0s last\n")
	})
}

func TestLateRowsKeepSurrogatesAndReportMoves(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Event)
		event := func(code, color string, n int) fixtures.Event {
			return fixtures.Event{Code: code, Color: color, Time: hour(n)}
		}
		history := func(code string) []scd.EventVersion {
			return must(dim.History(t.Context(), scd.EventKey{Code: code}))(t)
		}
		res := must(dim.Load(t.Context(), []fixtures.Event{event("split", "a", 1), event("split", "a", 5), event("moved", "a", 1), event("moved", "b", 5)}, scd.Options{}))(t)
		equal(t, "moves of a first load", len(res.Moved), 0)
		a, b := history("split")[0].SK, history("moved")[1].SK

		res = must(dim.Load(t.Context(), []fixtures.Event{event("split", "b", 3), event("moved", "b", 3)}, scd.Options{}))(t)
		equal(t, "the earlier part keeps its surrogate", history("split")[0].SK, a)
		equal(t, "a moved start keeps its surrogate", history("moved")[1].SK, b)
		equal(t, "moves", fmt.Sprint(res.Moved), fmt.Sprint([]scd.Move[scd.EventKey]{
			{Key: scd.EventKey{Code: "moved"}, From: hour(3), To: hour(5)},
			{Key: scd.EventKey{Code: "split"}, From: hour(3), To: hour(5)},
			{Key: scd.EventKey{Code: "split"}, From: hour(5), To: time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)},
		}))
	})
}

func TestLateWindow(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Windowed)
		var rows []fixtures.Windowed
		for n := range 100 {
			rows = append(rows, fixtures.Windowed{Code: "k", A: new(fmt.Sprint(n / 10)), Time: hour(n)})
		}
		must(dim.Load(t.Context(), rows, scd.Options{}))(t)
		equal(t, "remembered", query(t, db, "SELECT COUNT(*) FROM dim_windowed_seen"), "22")
		equal(t, "sent again", must(dim.Load(t.Context(), rows, scd.Options{}))(t).Counts, scd.Counts{Unchanged: 1})
		_, err := dim.Load(t.Context(), []fixtures.Windowed{{Code: "k", Time: hour(78).Add(time.Minute)}}, scd.Options{})
		wantError(t, err, scd.ErrBadRows, "Time is older than the late window allows")
		must(dim.Load(t.Context(), []fixtures.Windowed{{Code: "k", Time: hour(79).Add(time.Minute)}}, scd.Options{}))(t)
	})
}

func TestTimeFieldThatIsADate(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Daily)
		lateEvening := time.Date(2024, 3, 2, 23, 0, 0, 0, time.Local)
		must(dim.Load(t.Context(), []fixtures.Daily{{Code: "k", Color: "b", Day: lateEvening}}, scd.Options{}))(t)
		exec(t, db, "INSERT INTO stg_daily VALUES ('k', 'a', "+date(db, "2024-03-01")+")")
		must(dim.LoadStaged(t.Context(), scd.Options{}))(t)
		history := must(dim.History(t.Context(), scd.DailyKey{Code: "k"}))(t)
		equal(t, "days", fmt.Sprint(history[0].ValidFrom, history[0].ValidTo, history[1].Day), fmt.Sprint(day(0), day(1), day(1)))
	})
}

// date is a literal for a DATE column.
func date(db *engines.Database, text string) string {
	if db.Dialect == "oracle" || db.Dialect == "trino" {
		return "DATE '" + text + "'"
	}
	return "'" + text + "'"
}

func TestSP500History(t *testing.T) {
	file, err := os.Open("../../shared/data/sp500-snapshots.csv.gz")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the data set is not here")
	}
	check(t, err)
	records := must(csv.NewReader(must(gzip.NewReader(file))(t)).ReadAll())(t)[1:]
	check(t, file.Close())

	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Member)
		var (
			rows          []fixtures.Member
			opened, ended int64
		)
		for i, r := range records {
			rows = append(rows, fixtures.Member{Symbol: r[1], Security: r[2], Sector: r[3], SubIndustry: r[4], Headquarters: r[5], DateAdded: r[6], CIK: r[7], Founded: r[8]})
			if i+1 == len(records) || records[i+1][0] != r[0] {
				res := must(dim.Load(t.Context(), rows, scd.Options{At: must(time.Parse(time.RFC3339, r[0]))(t), Snapshot: true}))(t)
				rows, opened, ended = nil, opened+res.New, ended+res.Deleted
			}
		}
		equal(t, "versions and keys", query(t, db, "SELECT COUNT(*), COUNT(DISTINCT symbol) FROM dim_member"), "682 575")
		equal(t, "current", query(t, db, "SELECT COUNT(*) FROM dim_member_current"), "503")
		equal(t, "closed by absence, and returned", fmt.Sprint(ended, opened-575), "78 6")
	})
}

// A snapshot looks closely at few of its rows, and must still see these.
func TestSnapshotsFindBadRowsAmongUnchangedOnes(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		must(dim.Load(t.Context(), items(3, "red"), snapshotAt(1)))(t)
		// As many rows as live keys: one key is absent, and one comes twice.
		_, err := dim.Load(t.Context(), append(items(2, "red"), items(1, "blue")...), snapshotAt(2))
		wantError(t, err, scd.ErrBadRows, `Code="i0": Color differs between duplicate rows`)

		events := create(t, db, loaders.Event)
		rows := []fixtures.Event{{Code: "k", Name: "n", Color: "red", Time: hour(1)}}
		must(events.Load(t.Context(), rows, snapshotAt(1)))(t)
		_, err = events.Load(t.Context(), append(rows, fixtures.Event{Code: "\xff", Name: "n", Color: "red", Time: hour(1)}), snapshotAt(2))
		wantError(t, err, scd.ErrBadRows, "Code is not valid UTF-8")
	})
}

func TestAVersionFromTheFutureIsNotClosed(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		must(dim.Load(t.Context(), items(2, "red"), at(5)))(t)
		exec(t, db, "DELETE FROM dim_item_loads") // which would refuse the load first
		_, err := dim.Load(t.Context(), items(1, "blue"), snapshotAt(1))
		wantError(t, err, scd.ErrBadRows, `"i0": Code has a version that starts after`, `"i1": Code has a version that starts after`)
	})
}
