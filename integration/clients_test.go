package integration

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

// carryOn runs a script in a client that is told to go on after an error, unless it is to stop.
func carryOn(t *testing.T, db *engines.Database, script string, stop bool) (output string, err error) {
	t.Helper()
	text := strings.NewReplacer(".bail on\n", "", "\\set ON_ERROR_STOP on\n", "").Replace(string(must(os.ReadFile(script))(t)))
	if stop {
		text = ".bail on\n" + text
	}
	return session(t, db, text)
}

// session types text into one run of the engine's client, which goes on after an error.
func session(t *testing.T, db *engines.Database, text string) (output string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "session.sql")
	check(t, os.WriteFile(path, []byte(text), 0o600))
	client := db.Client(path, nil)
	if db.Dialect == "mysql" {
		client.Args = slices.Insert(client.Args, 2, "--force")
	}
	printed, err := client.CombinedOutput()
	return string(printed), err
}

func TestARefusedScriptStoresNothingInAClientThatCarriesOn(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		must(create(t, db, loaders.Item).Load(t.Context(), items(3, "red"), at(1)))(t)
		must(create(t, db, loaders.Person).Load(t.Context(), []fixtures.Person{person("a", 1, "DE", 1)}, scd.Options{}))(t)
		exec(t, db, "UPDATE dim_person_loads SET undo_depth = NULL")
		tables := append([]string{"dim_item", "dim_item_loads"}, personTables...)
		before := dump(t, db, tables...)
		for script, refusal := range map[string]string{"item_snapshot": "mass delete: ", "person_undo": "undo: ", "person_forget": "key: "} {
			output, _ := carryOn(t, db, scriptOf(db, script), false)
			wantError(t, errors.New(output), nil, refusal)
			equal(t, "the tables after "+script, dump(t, db, tables...), before)
		}
	})
}

func TestAnOptionLastsForOneRun(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		must(create(t, db, loaders.Item).Load(t.Context(), items(3, "red"), at(1)))(t)
		script := strings.NewReplacer(".bail on\n", "", "\\set ON_ERROR_STOP on\n", "").Replace(string(must(os.ReadFile(scriptOf(db, "item_snapshot")))(t)))
		for _, set := range map[string][]string{
			"postgres": {"\\set allow_mass_delete 1", "SET scd.allow_mass_delete = 1;"},
			"mysql":    {"SET @scd_allow_mass_delete = 1;"},
			"sqlite":   {".parameter set :allow_mass_delete 1"},
		}[db.Dialect] {
			exec(t, db, "INSERT INTO stg_item VALUES (NULL, 'a bad', 'row')")
			output, _ := session(t, db, set+"\n"+script+"DELETE FROM stg_item;\n"+script)
			wantError(t, errors.New(output), nil, "bad rows: ", "mass delete: ")
			equal(t, "live keys after "+set, query(t, db, "SELECT COUNT(*) FROM dim_item_current"), "3")
		}
	})
}

func TestOptionsOfPsqlReachTheirOwnRunOnly(t *testing.T) {
	t.Parallel()
	for _, engine := range []*engines.Engine{engines.Postgres, engines.PgBouncer} {
		t.Run(engine.Name, func(t *testing.T) {
			db := newDatabase(t, engine)
			dim := create(t, db, loaders.Item)
			must(dim.Load(t.Context(), items(3, "red"), at(1)))(t)
			widenPool(t, db)
			bySet := db.Client(scriptOf(db, "item_snapshot"), nil)
			bySet.Args = slices.Insert(bySet.Args, 3, "-c", "SET scd.allow_mass_delete = 1; SET scd.at = '2024-03-01 02:00:00'")
			output, err := bySet.CombinedOutput()
			if engine == engines.PgBouncer {
				wantError(t, fmt.Errorf("%w: %s", err, output), nil, "exit status", "psql -v NAME=VALUE")
				for range 6 { // one of these gets the connection that the SET went to
					_, err := runScript(t, db, "item_snapshot", nil)
					wantError(t, err, nil, "mass delete: ")
				}
				_, err = runScript(t, db, "item_snapshot", map[string]string{"allow_mass_delete": "1", "at": "2024-03-01 02:00:00"})
			}
			check(t, err)
			latest := must(dim.Loads(t.Context(), 1))(t)[0]
			equal(t, "the load", fmt.Sprint(latest.ID, latest.At, latest.Deleted), fmt.Sprint(2, hour(2), 3))
		})
	}
}
