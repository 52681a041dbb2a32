package integration

import (
	"database/sql"
	"fmt"
	"testing"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures/grown"
	"github.com/scdgen/scdgen/integration/fixtures/grown/before"
	beforescd "github.com/scdgen/scdgen/integration/fixtures/grown/before/scd"
	beforeOnMysql "github.com/scdgen/scdgen/integration/fixtures/grown/before/scd/mysql"
	beforeOnPostgres "github.com/scdgen/scdgen/integration/fixtures/grown/before/scd/postgres"
	beforeOnSqlite "github.com/scdgen/scdgen/integration/fixtures/grown/before/scd/sqlite"
	"github.com/scdgen/scdgen/integration/fixtures/grown/scd"
	"github.com/scdgen/scdgen/integration/fixtures/grown/scd/mysql"
	"github.com/scdgen/scdgen/integration/fixtures/grown/scd/postgres"
	"github.com/scdgen/scdgen/integration/fixtures/grown/scd/sqlite"
)

type grownLoaders struct {
	oldShop  func(*sql.DB) *beforescd.ShopLoader
	oldKiosk func(*sql.DB) *beforescd.KioskLoader
	shop     func(*sql.DB) *scd.ShopLoader
	kiosk    func(*sql.DB) *scd.KioskLoader
}

var grownByDialect = map[string]grownLoaders{
	"sqlite":   {beforeOnSqlite.NewShop, beforeOnSqlite.NewKiosk, sqlite.NewShop, sqlite.NewKiosk},
	"postgres": {beforeOnPostgres.NewShop, beforeOnPostgres.NewKiosk, postgres.NewShop, postgres.NewKiosk},
	"mysql":    {beforeOnMysql.NewShop, beforeOnMysql.NewKiosk, mysql.NewShop, mysql.NewKiosk},
}

// grow gives the key k the versions Rome and Oslo in both dimensions, and then migrates them.
func grow(t *testing.T, db *engines.Database) (*scd.ShopLoader, *scd.KioskLoader) {
	made := grownByDialect[db.Dialect]
	shops, kiosks := made.oldShop(db.DB), made.oldKiosk(db.DB)
	check(t, shops.CreateSchema(t.Context()))
	check(t, kiosks.CreateSchema(t.Context()))
	for n, city := range []string{"Rome", "Oslo"} {
		must(shops.Load(t.Context(), []before.Shop{{Code: "k", City: city}}, beforescd.Options{At: hour(1 + n)}))(t)
		must(kiosks.Load(t.Context(), []before.Kiosk{{Code: "k", City: city, Time: hour(1 + n)}}, beforescd.Options{}))(t)
	}
	execScript(t, db, "fixtures/grown/scd/"+db.Dialect+"/migrations/0002_dimensions.sql")
	return made.shop(db.DB), made.kiosk(db.DB)
}

// A shopLoad loads rows of the key k into one of the two. Where they have a time, it is At.
type shopLoad func(opts scd.Options, city string, rows ...grown.Added) (counts scd.Counts, preview string, err error)

func onGrown(t *testing.T, test func(t *testing.T, db *engines.Database, name string, load shopLoad, undo func() error)) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		shops, kiosks := grow(t, db)
		t.Run("untimed", func(t *testing.T) {
			test(t, db, "shop", func(opts scd.Options, city string, rows ...grown.Added) (scd.Counts, string, error) {
				var batch []grown.Shop
				for _, added := range rows {
					batch = append(batch, grown.Shop{Code: "k", City: city, Added: added})
				}
				res, err := shops.Load(t.Context(), batch, opts)
				return res.Counts, fmt.Sprint(res.Preview), err
			}, func() error { return shops.Undo(t.Context()) })
		})
		t.Run("timed", func(t *testing.T) {
			test(t, db, "kiosk", func(opts scd.Options, city string, rows ...grown.Added) (scd.Counts, string, error) {
				var batch []grown.Kiosk
				for _, added := range rows {
					batch = append(batch, grown.Kiosk{Code: "k", City: city, Time: opts.At, Added: added})
				}
				res, err := kiosks.Load(t.Context(), batch, opts)
				return res.Counts, fmt.Sprint(res.Preview), err
			}, func() error { return kiosks.Undo(t.Context()) })
		})
	})
}

func TestOnlyAcceptedRowsFill(t *testing.T) {
	onGrown(t, func(t *testing.T, db *engines.Database, name string, load shopLoad, _ func() error) {
		versions := "SELECT city, opened, owner, current_owner, phone, previous_phone FROM dim_" + name
		unfilled := query(t, db, versions)
		opts := scd.Options{At: hour(3), MaxRejects: 9}
		counts, _, err := load(opts, "Oslo", grown.Added{Opened: 1, Owner: new("x")}, grown.Added{Opened: 2, Owner: new("x")})
		check(t, err)
		equal(t, "rows that disagree", counts, scd.Counts{Rejected: 2})
		counts, _, err = load(opts, "too long", grown.Added{Opened: 3})
		check(t, err)
		equal(t, "a row that does not fit", counts, scd.Counts{Rejected: 1})
		equal(t, "versions", query(t, db, versions), unfilled)

		counts, _, err = load(opts, "Oslo", grown.Added{Opened: 1990, Owner: new("o"), Phone: new("1")})
		check(t, err)
		equal(t, "the right row", counts, scd.Counts{Overwritten: 1})
		equal(t, "versions", query(t, db, versions), "Oslo 1990 o o 1 <nil>\nRome 1990 <nil> o 1 <nil>")
		_, _, err = load(scd.Options{At: hour(4)}, "Oslo", grown.Added{Opened: 1991})
		wantError(t, err, scd.ErrBadRows, "Opened is fixed")
	})
}

func TestAFillIsPreviewedAndUndone(t *testing.T) {
	onGrown(t, func(t *testing.T, db *engines.Database, name string, load shopLoad, undo func() error) {
		tables := []string{"dim_" + name, name + "_current", "dim_" + name + "_unfilled", "dim_kiosk_seen"}
		unfilled := dump(t, db, tables...)
		counts, preview, err := load(scd.Options{At: hour(2), DryRun: true, Preview: 9}, "Oslo", grown.Added{Opened: 1990})
		check(t, err)
		equal(t, "a dry run", fmt.Sprint(counts.Overwritten, preview), "1[{{k} overwrite Opened 0 1990}]")

		for _, opts := range []scd.Options{{At: hour(2)}, {At: hour(3), Snapshot: true}} {
			counts, _, err = load(opts, "Oslo", grown.Added{Opened: 1990, Owner: new("o"), Phone: new("1")})
			check(t, err)
			equal(t, "a fill", counts, scd.Counts{Overwritten: 1})
			equal(t, "the current table", query(t, db, "SELECT opened, owner, phone FROM "+name+"_current"), "1990 o 1")
			check(t, undo())
			equal(t, "after Undo", dump(t, db, tables...), unfilled)
		}

		counts, _, err = load(scd.Options{At: hour(3)}, "Bern", grown.Added{Opened: 1980, Owner: new("p")})
		check(t, err)
		equal(t, "a fill beside a change", counts, scd.Counts{Changed: 1})
		equal(t, "versions", query(t, db, "SELECT city, opened, owner FROM dim_"+name), "Bern 1980 p\nOslo 1980 p\nRome 1980 <nil>")
	})
}

func TestTheFirstAcceptedRowOfAFeedFills(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		_, kiosks := grow(t, db)
		row := func(n int, city, owner string) grown.Kiosk {
			return grown.Kiosk{Code: "k", City: city, Time: hour(n), Added: grown.Added{Opened: 1990 + len(city), Owner: &owner, Phone: &owner}}
		}
		res := must(kiosks.Load(t.Context(), []grown.Kiosk{row(3, "too long", "x"), row(4, "Oslo", "o"), row(5, "Oslo", "p")}, scd.Options{MaxRejects: 1}))(t)
		equal(t, "counts", res.Counts, scd.Counts{Changed: 1, Rejected: 1})
		equal(t, "versions", query(t, db, "SELECT city, opened, owner, phone, previous_phone FROM dim_kiosk"), "Oslo 1994 o p o\nOslo 1994 p p o\nRome 1994 <nil> p o")
	})
}
