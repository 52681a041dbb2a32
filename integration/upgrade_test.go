package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/scdgen/scdgen/gen"
	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures/released"
	extended "github.com/scdgen/scdgen/integration/fixtures/released/extended"
	extendedscd "github.com/scdgen/scdgen/integration/fixtures/released/extended/scd"
	shop "github.com/scdgen/scdgen/integration/fixtures/released/upgraded"
	shopscd "github.com/scdgen/scdgen/integration/fixtures/released/upgraded/scd"
)

const format1 = "testdata/format1/"

// A restored database is one that the first release wrote, opened by today's loaders.
type restored struct {
	released.Loaders
	t      *testing.T
	db     *engines.Database
	tables []string
}

func restoreDump(t *testing.T, db *engines.Database) restored {
	r := restored{Loaders: released.Open[db.Dialect](db.DB), t: t, db: db}
	text := string(must(os.ReadFile(format1 + db.Dialect + ".sql"))(t))
	conn := must(db.Conn(t.Context()))(t)
	defer func() { check(t, conn.Close()) }()
	for statement := range strings.SplitSeq(strings.TrimSuffix(text, ";\n"), ";\n") {
		must(conn.ExecContext(t.Context(), statement))(t)
	}
	for _, match := range regexp.MustCompile(`CREATE TABLE (?:public\.)?\W?(\w+)`).FindAllStringSubmatch(text, -1) {
		r.tables = append(r.tables, match[1])
	}
	return r
}

// onRestored runs a test on each engine's dump, which it must leave sound.
func onRestored(t *testing.T, test func(*testing.T, restored)) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		r := restoreDump(t, db)
		test(t, r)
		r.wantSound()
	}, "sqlserver", "oracle")
}

// asReleased returns one part of what the first release read from the database.
func (r restored) asReleased(part string) string {
	files := must(txtar.ParseFile(format1 + r.db.Dialect + ".txtar"))(r.t).Files
	return string(files[slices.IndexFunc(files, func(f txtar.File) bool { return f.Name == part })].Data)
}

func (r restored) wantSound() {
	r.t.Helper()
	ctx := r.t.Context()
	faults := fmt.Sprint(must(r.Customers.Verify(ctx))(r.t), must(r.Suppliers.Verify(ctx))(r.t), must(r.Branches.Verify(ctx))(r.t))
	equal(r.t, "faults", faults, "[] [] []")
}

func (r restored) createSchemas() {
	r.t.Helper()
	check(r.t, r.Customers.CreateSchema(r.t.Context()))
	check(r.t, r.Suppliers.CreateSchema(r.t.Context()))
	check(r.t, r.Branches.CreateSchema(r.t.Context()))
}

// wantOfBoth checks a query, in which DIM stands for the dimension, on customers and on suppliers.
func (r restored) wantOfBoth(what, statement string, want ...string) {
	r.t.Helper()
	for _, name := range []string{"customer", "supplier"} {
		equal(r.t, what+" of each "+name, query(r.t, r.db, strings.ReplaceAll(statement, "DIM", name)), strings.Join(want, "\n"))
	}
}

// resident is a row with the values that the first release's loads gave to a key in a city.
func resident(code, city, segment string) shop.Customer {
	return shop.Customer{Tenant: map[bool]string{true: "south", false: "north"}[code == "z"], Code: code, Note: "n" + city[:2], Details: shop.Details{
		Born: 1990, Name: code + " of " + city, Email: code + "@example.com", Street: code + " street",
		City: city, Tier: "t" + city[:2], Region: "r" + city[:2], Batch: 7, Segment: &segment,
	}}
}

func asSuppliers(n int, customers ...shop.Customer) (suppliers []shop.Supplier) {
	for _, c := range customers {
		suppliers = append(suppliers, shop.Supplier{Tenant: c.Tenant, Code: c.Code, Details: c.Details, Credit: 10.5, Changed: day(n), Position: int64(n)})
	}
	return suppliers
}

// loadBoth loads the same rows as customers and as suppliers, on day n.
func (r restored) loadBoth(n int, want shopscd.Counts, rows ...shop.Customer) {
	r.t.Helper()
	opts := shopscd.Options{At: day(n), MaxRejects: int(want.Rejected)}
	equal(r.t, "customers' counts", must(r.Customers.Load(r.t.Context(), rows, opts))(r.t).Counts, want)
	equal(r.t, "suppliers' counts", must(r.Suppliers.Load(r.t.Context(), asSuppliers(n, rows...), opts))(r.t).Counts, want)
}

func TestAReleasedProjectNeedsNoMigration(t *testing.T) {
	t.Parallel()
	p, original := newProject(t, ""), format1+"project"
	check(t, os.CopyFS(p.dir, os.DirFS(original)))
	equal(t, "migrations written", fmt.Sprint(must(gen.Migrate(p.dir))(t)), "[]")
	var drift strings.Builder
	clean := must(must(gen.Generate(p.dir))(t).Check(&drift))(t)
	equal(t, "clean, with the drift "+drift.String(), clean, true)

	kept := append(must(filepath.Glob(original+"/scd/*/migrations/*"))(t), original+"/scd/schema.json")
	equal(t, "released files", len(kept), 9)
	for _, path := range kept {
		now := filepath.Join(p.dir, must(filepath.Rel(original, path))(t))
		equal(t, path, string(must(os.ReadFile(now))(t)), string(must(os.ReadFile(path))(t)))
	}
}

func TestReleasedMigrationsSetUpANewDatabase(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		for _, path := range must(filepath.Glob(format1 + "project/scd/" + db.Dialect + "/migrations/*"))(t) {
			execScript(t, db, path)
		}
		r := restored{Loaders: released.Open[db.Dialect](db.DB), t: t, db: db}
		r.loadBoth(1, shopscd.Counts{New: 1}, resident("a", "Rome", "trade"))
		r.createSchemas()
		r.wantSound()
	}, "sqlserver", "oracle")
}

func TestAReleasedDatabaseOpensWhole(t *testing.T) {
	onRestored(t, func(t *testing.T, r restored) {
		before := catalog(t, r.db) + dump(t, r.db, r.tables...)
		r.createSchemas()
		equal(t, "the database after CreateSchema", catalog(t, r.db)+dump(t, r.db, r.tables...), before)
		r.wantSound()
		equal(t, "versions", must(r.Versions(t.Context()))(t), r.asReleased("versions"))
		equal(t, "the log", must(r.Log(t.Context()))(t), r.asReleased("log"))
		const rejects = "SELECT scd_load_id, code, city, scd_cause FROM dim_%s_rejects"
		equal(t, "rejects", query(t, r.db, fmt.Sprintf(rejects+" UNION ALL "+rejects, "customer", "supplier"))+"\n", r.asReleased("rejects"))

		t.Run("the released program runs", func(t *testing.T) {
			var seen strings.Builder
			check(t, r.Tour(t.Context(), newDatabase(t, engines.SQLite).DB, &seen))
			equal(t, "its output", seen.String(), `preview 0 true b change City "Rome" "Lyon"
copied true 2024-04-01
refused true true true true true
bad 1 true
as of {a Rome}
found Oslo true true -1 true 9
staged 1
`)
		})
	})
}

func TestAReleasedLoadIsUndone(t *testing.T) {
	onRestored(t, func(t *testing.T, r restored) {
		undoBoth := func() {
			t.Helper()
			check(t, r.Customers.Undo(t.Context()))
			check(t, r.Suppliers.Undo(t.Context()))
		}
		r.loadBoth(9, shopscd.Counts{Changed: 1}, resident("z", "Graz", "retail"))
		undoBoth()
		equal(t, "versions without today's load", must(r.Versions(t.Context()))(t), r.asReleased("versions"))
		undoBoth()
		check(t, r.Branches.Undo(t.Context()))
		equal(t, "versions without the release's load", must(r.Versions(t.Context()))(t), r.asReleased("versions before the last load"))
		r.wantOfBoth("the current table", "SELECT code, city FROM DIM_current WHERE code IN ('d', 'z')", "z Rome")
		// The time guard and the remembered rows went back too, so that day may now hold another city.
		r.loadBoth(7, shopscd.Counts{Changed: 1}, resident("z", "Lyon", "retail"))
	})
}

func TestAReleasedDatabaseGoesOnLoading(t *testing.T) {
	onRestored(t, func(t *testing.T, r restored) {
		ctx := t.Context()
		highest := map[string]int64{
			"customer": slices.Max(must(r.Customers.Loads(ctx, 1))(t)[0].Removed),
			"supplier": slices.Max(must(r.Suppliers.Loads(ctx, 1))(t)[0].Removed),
		}
		_, err := r.Customers.Load(ctx, []shop.Customer{resident("f", "Graz", "trade")}, shopscd.Options{At: day(6)})
		wantError(t, err, shopscd.ErrOutOfOrder)
		_, err = r.Suppliers.Load(ctx, asSuppliers(5, resident("a", "Graz", "trade")), shopscd.Options{})
		wantError(t, err, shopscd.ErrBadRows, "contradicts")

		// a waits for its segment and z does not; b has ended, c is forgotten, and p is a placeholder.
		rows := []shop.Customer{
			resident("a", "Oslo", "trade"), resident("b", "Bern", "trade"), resident("c", "Riga", "trade"), resident("f", "Graz", "trade"),
			resident("p", "Lyon", "trade"), resident("x", "Reykjavik", "trade"), resident("z", "Riga", "trade"),
		}
		opts := shopscd.Options{At: day(9), MaxRejects: 1}
		equal(t, "the customers' load", must(r.Customers.Load(ctx, rows, opts))(t).ID, 7)
		equal(t, "the suppliers' load", must(r.Suppliers.Load(ctx, asSuppliers(9, rows...), opts))(t).ID, 7)
		for name, sk := range highest {
			versions := fmt.Sprintf(`SELECT code, city, CASE WHEN %[1]s_sk > %[2]d THEN 'new' ELSE 'old' END, CASE WHEN is_current THEN segment ELSE 'closed' END,
				COALESCE(email, 'erased') FROM dim_%[1]s WHERE %[1]s_sk > 0`, name, sk)
			equal(t, "versions of each "+name, query(t, r.db, versions), strings.Join([]string{
				"a Oslo old trade a@example.com", "a Rome old closed a@example.com",
				"b Bern new trade b@example.com", "b Rome old closed b@example.com",
				"c Riga new trade erased", "c Rome old closed erased",
				"d Bern old retail d@example.com",
				"f Graz new trade f@example.com",
				"p Lyon old trade p@example.com",
				"z Riga new trade z@example.com", "z Riga old closed z@example.com", "z Rome old closed z@example.com",
			}, "\n"))
		}
		r.wantOfBoth("keys that share a durable key", "SELECT DIM_dk FROM dim_DIM GROUP BY DIM_dk HAVING COUNT(DISTINCT code) > 1")
		r.wantOfBoth("the current table", "SELECT code, city FROM DIM_current WHERE DIM_sk > 0", "a Oslo", "b Bern", "c Riga", "d Bern", "f Graz", "p Lyon", "z Riga")
		r.wantOfBoth("rejects", "SELECT scd_load_id, code FROM dim_DIM_rejects", "2 x", "7 x")
		r.loadBoth(9, shopscd.Counts{Unchanged: 6, Rejected: 1}, rows...)

		// Only the row that the release remembered for day 5 can end this late one.
		must(r.Suppliers.Load(ctx, asSuppliers(4, resident("a", "Bern", "trade")), shopscd.Options{}))(t)
		var moves []string
		for _, v := range must(r.Suppliers.History(ctx, shopscd.SupplierKey{Tenant: "north", Code: "a"}))(t) {
			moves = append(moves, v.City+" "+v.ValidFrom.Format("Jan 2"))
		}
		equal(t, "a late row", strings.Join(moves, ", "), "Rome Jan 1, Oslo Mar 4, Bern Mar 5, Oslo Mar 6")

		snapshot := []shop.Branch{{Code: "a", City: "Graz"}, {Code: "c", City: "Riga"}}
		counts := must(r.Branches.Load(ctx, snapshot, shopscd.Options{At: day(9), Snapshot: true}))(t).Counts
		equal(t, "the branches' counts", counts, shopscd.Counts{Changed: 1, Deleted: 1, Unchanged: 1})
		equal(t, "branches", query(t, r.db, "SELECT code, city, active, CASE WHEN branch_id > 5 THEN 'new' ELSE 'old' END FROM dim_branch"),
			"a Bern N old\na Graz Y new\na Oslo N old\na Rome N old\nb Rome N old\nc Riga Y old")
	})
}

func TestAReleasedDatabaseTakesAFurtherMigration(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		r, ctx := restoreDump(t, db), t.Context()
		const versions = "SELECT customer_sk, code, city, valid_from, valid_to FROM dim_customer UNION ALL SELECT supplier_sk, code, city, valid_from, valid_to FROM dim_supplier"
		before := query(t, db, versions)
		execScript(t, db, "fixtures/released/extended/scd/"+db.Dialect+"/migrations/0003_dimensions.sql")
		dims := released.OpenExtended[db.Dialect](db.DB)
		check(t, dims.Customers.CreateSchema(ctx))
		check(t, dims.Suppliers.CreateSchema(ctx))

		rate := func(n int, rating int32) {
			t.Helper()
			old := resident("a", "Oslo", "trade")
			details := extended.Details{
				Born: old.Born, Name: old.Name, Email: old.Email, Street: old.Street, City: old.City, Tier: old.Tier, Region: old.Region, Segment: old.Segment, Rating: &rating,
			}
			must(dims.Customers.Load(ctx, []extended.Customer{{Tenant: "north", Code: "a", Details: details, Note: old.Note}}, extendedscd.Options{At: day(n)}))(t)
			must(dims.Suppliers.Load(ctx, []extended.Supplier{{Tenant: "north", Code: "a", Details: details, Credit: 10.5, Changed: day(n)}}, extendedscd.Options{}))(t)
		}
		rate(9, 4)
		equal(t, "versions after the first values of both added fields", query(t, db, versions), before)
		rate(10, 5)
		r.wantOfBoth("ratings", "SELECT city, segment, rating FROM dim_DIM WHERE code = 'a'", "Oslo trade 4", "Oslo trade 5", "Rome <nil> <nil>")
		equal(t, "faults", fmt.Sprint(must(dims.Customers.Verify(ctx))(t), must(dims.Suppliers.Verify(ctx))(t)), "[] []")
	}, "sqlserver", "oracle")
}
