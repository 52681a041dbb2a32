package integration

import (
	"database/sql"
	"fmt"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures/zoned"
	"github.com/scdgen/scdgen/integration/fixtures/zoned/scd"
	"github.com/scdgen/scdgen/integration/fixtures/zoned/scd/mysql"
	"github.com/scdgen/scdgen/integration/fixtures/zoned/scd/oracle"
	"github.com/scdgen/scdgen/integration/fixtures/zoned/scd/postgres"
	"github.com/scdgen/scdgen/integration/fixtures/zoned/scd/sqlserver"
	"github.com/scdgen/scdgen/integration/fixtures/zoned/scd/trino"
)

type zonedLoaders struct {
	wall    func(*sql.DB) *scd.WallLoader
	wallDay func(*sql.DB) *scd.WallDayLoader
}

var zonedByDialect = map[string]zonedLoaders{
	"postgres": {postgres.NewWall, postgres.NewWallDay}, "mysql": {mysql.NewWall, mysql.NewWallDay},
	"sqlserver": {sqlserver.NewWall, sqlserver.NewWallDay}, "oracle": {oracle.NewWall, oracle.NewWallDay},
	"trino": {trino.NewWall, trino.NewWallDay},
}

// teachZones gives MySQL the rules that the test needs, which a new server lacks.
func teachZones(t *testing.T, db *engines.Database, berlinFallsBack time.Time) {
	exec(t, db, "INSERT INTO mysql.time_zone VALUES (1, 'N'), (2, 'N')",
		"INSERT INTO mysql.time_zone_name VALUES ('Europe/Berlin', 1), ('Asia/Tokyo', 2)",
		"INSERT INTO mysql.time_zone_transition_type VALUES (1, 0, 3600, 0, 'CET'), (1, 1, 7200, 1, 'CEST'), (2, 0, 32400, 0, 'JST')",
		fmt.Sprintf("INSERT INTO mysql.time_zone_transition VALUES (1, %d, 1), (1, %d, 0)", berlinFallsBack.AddDate(0, -6, 0).Unix(), berlinFallsBack.Unix()))
}

func TestColumnsInANamedZone(t *testing.T) {
	onRealAndTrino(t, func(t *testing.T, db *engines.Database) {
		fallBack := time.Date(2024, 10, 27, 1, 0, 0, 0, time.UTC)
		minute := func(n int) time.Time { return fallBack.Add(time.Duration(n) * time.Minute) }
		wall, wallDay := zonedByDialect[db.Dialect].wall(db.DB), zonedByDialect[db.Dialect].wallDay(db.DB)
		check(t, wall.CreateSchema(t.Context()))
		check(t, wallDay.CreateSchema(t.Context()))
		if db.Dialect == "mysql" {
			_, err := wall.Load(t.Context(), nil, scd.Options{})
			wantError(t, err, scd.ErrBadOptions, "does not know the time zone")
			teachZones(t, db, fallBack)
		}

		// By the wall clock, these are 02:40, then 02:10 and 02:20 in the repeated hour, then 03:30.
		var rows []zoned.Wall
		for i, n := range []int{-20, 10, 20, 90} {
			rows = append(rows, zoned.Wall{Code: "k", Color: fmt.Sprint(i), Time: minute(n)})
		}
		must(wall.Load(t.Context(), rows, scd.Options{}))(t)
		key := scd.WallKey{Code: "k"}
		var starts []time.Time
		for _, version := range must(wall.History(t.Context(), key))(t) {
			starts = append(starts, version.ValidFrom)
		}
		equal(t, "starts", fmt.Sprint(starts), fmt.Sprint([]time.Time{minute(-20), fallBack, fallBack, minute(90)}))
		equal(t, "faults", len(must(wall.Verify(t.Context()))(t)), 0)
		index := must(wall.Index(t.Context()))(t)
		for n, color := range map[int]string{-20: "0", -1: "0", 25: "2", 89: "2", 90: "3"} {
			version := must(wall.At(t.Context(), key, minute(n)))(t)
			equal(t, fmt.Sprint("at minute ", n), version.Color, color)
			equal(t, "Index", fmt.Sprint(index.At(key, minute(n))), fmt.Sprint(version.SK, true))
		}

		must(wallDay.Load(t.Context(), []zoned.WallDay{{Code: "k"}}, scd.Options{At: hour(20)}))(t)
		table := map[bool]string{true: `"WARE HOUSE".`}[db.InProcess || db.Dialect == "postgres" || db.Dialect == "trino"] + quoted(db, "DIM_WALL_DAY")
		equal(t, "Tokyo's day", query(t, db, "SELECT COUNT(*) FROM "+table+" WHERE "+quoted(db, "VALID_FROM")+" = "+date(db, "2024-03-02")), "1")
		equal(t, "its first instant", must(wallDay.At(t.Context(), scd.WallDayKey{Code: "k"}, hour(15)))(t).ValidFrom, hour(15))
		_, err := wallDay.At(t.Context(), scd.WallDayKey{Code: "k"}, hour(15).Add(-1))
		wantError(t, err, scd.ErrNotFound)
	}, "sqlite")
}
