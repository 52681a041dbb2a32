package integration

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

// legacyTable makes another loader's table, with any further columns. Its surrogate has no primary key unless the type says so.
func legacyTable(t *testing.T, db *engines.Database, name, surrogate, more string) {
	exec(t, db, legacySQL(db, fmt.Sprintf("CREATE TABLE dim_%s (%[1]s_sk %s, code varchar(12), color varchar(20), %svalid_from MOMENT, valid_to MOMENT, is_current boolean)",
		name, surrogate, more))...)
}

func legacyVersion(db *engines.Database, sk int, code, color string, from, to int) string {
	end := stamp(db, hour(to))
	if to == 0 {
		end = stamp(db, time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC))
	}
	return fmt.Sprintf("%d, '%s', '%s', %s, %s, %v", sk, code, color, stamp(db, hour(from)), end, to == 0)
}

// heirs adopts a timed table with the given versions.
func heirs(t *testing.T, db *engines.Database, surrogate string, versions ...string) *scd.HeirLoader {
	legacyTable(t, db, "heir", surrogate, "changed_at MOMENT, lsn bigint, is_inferred boolean, ")
	for _, version := range versions {
		exec(t, db, "INSERT INTO dim_heir (heir_sk, code, color, valid_from, valid_to, is_current, lsn, is_inferred) VALUES ("+version+", 5, FALSE)")
	}
	exec(t, db, "UPDATE dim_heir SET changed_at = valid_from")
	return create(t, db, loaders.Heir)
}

func TestANewSequenceStartsAboveAdoptedSurrogates(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		legacyTable(t, db, "successor", "bigint", "")
		exec(t, db, "INSERT INTO dim_successor VALUES ("+legacyVersion(db, 1, "j", "x", 1, 0)+"), ("+legacyVersion(db, 2, "k", "x", 1, 0)+")")
		dim := create(t, db, loaders.Successor)
		for n, color := range []string{"a", "b"} {
			must(dim.Load(t.Context(), []fixtures.Successor{{Code: "m", Color: color}}, at(2+n)))(t)
		}
		equal(t, "current", query(t, db, "SELECT code, color FROM live_successors"), "j x\nk x\nm b")
		equal(t, "new surrogates", query(t, db, "SELECT COUNT(DISTINCT successor_sk) FROM dim_successor WHERE successor_sk > 2"), "2")
	}, "sqlite", "mysql") // which have no sequences
}

func TestAnIdentityThatIsBehindRefusesTheLoad(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		behind := map[string]string{
			"postgres": "bigserial", "duckdb": "bigint DEFAULT nextval('legacy_ids')", "sqlite": "bigint", "mysql": "bigint DEFAULT 90",
		}[db.Dialect]
		dim := heirs(t, db, behind, legacyVersion(db, 90, "k", "a", 1, 0))
		before := dump(t, db, "dim_heir", "dim_heir_seen", "dim_heir_loads")
		_, err := dim.Load(t.Context(), []fixtures.Heir{{Code: "m", Time: hour(2)}}, scd.Options{})
		wantError(t, err, scd.ErrSchema, "restart the sequence or identity of heir_sk")
		_, err = dim.ResolveOrInfer(t.Context(), []scd.Lookup[scd.HeirKey]{{Key: scd.HeirKey{Code: "m"}}})
		wantError(t, err, scd.ErrSchema, "restart the sequence or identity of heir_sk")
		if db.Client != nil {
			exec(t, db, "INSERT INTO stg_heir VALUES ('m', 'a', "+stamp(db, hour(2))+", 1)")
			output, _ := carryOn(t, db, scriptOf(db, "heir_load"), false)
			equal(t, "the script names the cause", strings.Contains(output, "restart the sequence"), true)
		}
		equal(t, "the tables", dump(t, db, "dim_heir", "dim_heir_seen", "dim_heir_loads"), before)
	})
}

func TestRepeatedSurrogatesAreFoundAndNeverWrittenThrough(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		legacyTable(t, db, "successor", "bigint", "")
		exec(t, db, "INSERT INTO dim_successor VALUES ("+legacyVersion(db, 1, "j", "x", 1, 0)+"), ("+legacyVersion(db, 1, "k", "x", 1, 0)+")")
		dim := create(t, db, loaders.Successor)
		const problem = "a surrogate that another version has too"
		equal(t, "faults", fmt.Sprint(must(dim.Verify(t.Context()))(t)), "[{{j} "+problem+"} {{k} "+problem+"}]")
		_, err := dim.Load(t.Context(), []fixtures.Successor{{Code: "k", Color: "y"}}, at(2))
		wantError(t, err, scd.ErrBadRows, problem)
	})
}

func heirsOf(t *testing.T, dim *scd.HeirLoader, code string) (text string) {
	for _, v := range must(dim.History(t.Context(), scd.HeirKey{Code: code}))(t) {
		text += fmt.Sprintf("%s[%d,%d) ", v.Color, v.ValidFrom.Hour(), v.ValidTo.Hour())
	}
	return text
}

func TestAdoptedVersionsOfZeroLength(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := heirs(t, db, "IDENTITY",
			legacyVersion(db, -1, "ended", "a", 1, 3), legacyVersion(db, -2, "ended", "b", 3, 3),
			legacyVersion(db, -3, "live", "a", 1, 3), legacyVersion(db, -4, "live", "b", 3, 3), legacyVersion(db, -5, "live", "c", 3, 0))
		must(dim.Load(t.Context(), []fixtures.Heir{{Code: "ended", Color: "c", Time: hour(2)}, {Code: "live", Color: "c", Time: hour(2)}}, scd.Options{}))(t)
		equal(t, "a key that had ended", heirsOf(t, dim, "ended"), "a[1,2) c[2,3) b[3,3) ")
		equal(t, "a key that goes on", heirsOf(t, dim, "live"), "a[1,2) c[2,0) b[3,3) ")
		equal(t, "faults", fmt.Sprint(must(dim.Verify(t.Context()))(t)), "[]")
	})
}

// The first release remembered such a version as live. Another loader that ends a version leaves the same.
func TestAnEndedVersionIsNeverReopened(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		dim := heirs(t, db, "IDENTITY", legacyVersion(db, -1, "k", "a", 1, 3), legacyVersion(db, -2, "k", "b", 3, 0))
		exec(t, db, "UPDATE dim_heir SET valid_to = valid_from, is_current = FALSE WHERE color = 'b'")
		for _, n := range []int{2, 7} {
			_, err := dim.Load(t.Context(), []fixtures.Heir{{Code: "k", Color: "c", Time: hour(n)}}, scd.Options{})
			wantError(t, err, scd.ErrBadRows, `Code="k"`, "heir_repair.sql")
		}
		execScript(t, db, scriptOf(db, "heir_repair"))
		must(dim.Load(t.Context(), []fixtures.Heir{{Code: "k", Color: "c", Time: hour(2)}}, scd.Options{}))(t)
		equal(t, "history", heirsOf(t, dim, "k"), "a[1,2) c[2,3) b[3,3) ")
	})
}
