package integration

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scdgen/scdgen/gen"
	"github.com/scdgen/scdgen/integration/engines"
)

// The other engines give every decimal column a size.
func TestInitKeepsTheFractionsOfAnUnsizedDecimal(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		exec(t, db, legacySQL(db, "CREATE TABLE dim_price (price_sk IDENTITY, code varchar(4) NOT NULL, amount numeric NOT NULL, start_date date NOT NULL, end_date date)",
			"INSERT INTO dim_price (code, amount, start_date) VALUES ('a', 10.5, DAY'2020-01-01'), ('b', 3, DAY'2020-01-01')")...)
		p := newProject(t, db.Dialect)
		p.name = "Price"
		columns := "scd|price_sk|integer|NO\nscd|code|varchar(4)|NO\nscd|amount|numeric|NO\nscd|start_date|date|NO\nscd|end_date|date|YES\n"
		must(gen.Init(p.dir, db.Dialect, "dim_price", []byte(columns)))(t)
		p.write("price_dimension.go", strings.ReplaceAll(string(must(os.ReadFile(filepath.Join(p.dir, "price_dimension.go")))(t)), "?", ""))
		execScript(t, db, filepath.Join(p.dir, must(gen.Migrate(p.dir))(t)[0]))
		for range 2 {
			p.load(db, "code, amount", "'a', 10.5", "'b', 3.125")
			equal(t, "versions", query(t, db, "SELECT code, CAST(amount AS double precision) FROM dim_price"), "a 10.5\nb 3\nb 3.125")
		}
	}, "duckdb", "mysql", "sqlserver", "oracle")
}
