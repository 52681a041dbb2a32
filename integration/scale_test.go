package integration

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/scdgen/scdgen/integration/engines"
	ref "github.com/scdgen/scdgen/integration/reference"
)

// DuckDB joins in other ways once a table has 262,144 rows and a hundred times those of the other side.
// In 2.0.0, some chains of such joins end in an internal error.
func TestSmallLoadsOfALargeDuckDBTable(t *testing.T) {
	long(t)
	t.Parallel()
	const keys = 300_000
	for _, name := range []string{"Lake", "TimedLake", "Mix00"} {
		t.Run(name, func(t *testing.T) {
			db, mix := newDatabase(t, engines.DuckDB), mixNamed(name)
			dim := mix.Open(db.Dialect, db.DB)
			check(t, dim.CreateSchema(t.Context()))
			row := func(n, at int, value ref.Value) ref.Row {
				row := ref.Row{Key: ref.Key{Tenant: 1, Code: fmt.Sprint(n)}, Time: hour(at), Sequence: 1}
				for i, role := range mix.Roles {
					if row.Values[i] = value; role == ref.Fixed {
						row.Values[i] = "a"
					}
				}
				return row
			}
			load := func(rows []ref.Row, opts ref.Options) ref.Counts {
				counts, _, err := dim.Load(t.Context(), rows, opts, false)
				check(t, err)
				return counts
			}
			all := make([]ref.Row, keys)
			for n := range all {
				all[n] = row(n, 10, "a")
			}
			load(all, ref.Options{At: hour(10)})

			// Known keys, new ones and late rows, in batches from one row to more than a vector.
			dice, added := rand.New(rand.NewPCG(1, 2)), int64(0)
			for round, size := range []int{1, 10, 60, 300, 1000, 2400, 2900, 30, 700, 2000} {
				rows, fresh, share := make([]ref.Row, size), int64(0), 1+dice.IntN(30)
				for i := range rows {
					rows[i] = row(i*100+round+dice.IntN(10)*10, 9+2*dice.IntN(3), []ref.Value{"a", "b", ref.Null}[dice.IntN(3)])
					if dice.IntN(share) == 0 {
						rows[i].Key.Code, fresh = fmt.Sprint("n", round, "-", i), fresh+1
					}
				}
				equal(t, "new keys", load(rows, ref.Options{At: hour(30)}).New, fresh)
				added += fresh
			}
			equal(t, "deleted keys", load(all[100:], ref.Options{At: hour(40), Snapshot: true}).Deleted, 100+added)
			if mix.UndoLoads > 0 {
				check(t, dim.Undo(t.Context()))
			}
			equal(t, "faults", must(dim.Verify(t.Context()))(t), "")
		})
	}
}
