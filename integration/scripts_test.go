package integration

import (
	"errors"
	"fmt"
	osexec "os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
	ref "github.com/scdgen/scdgen/integration/reference"
)

// onClients runs a test on the engines whose own client is at hand.
func onClients(t *testing.T, test func(*testing.T, *engines.Database)) {
	onReal(t, test, "duckdb", "sqlserver", "oracle")
}

// runScript returns the client's output as an error if it failed.
func runScript(t *testing.T, db *engines.Database, name string, options map[string]string) (string, error) {
	t.Helper()
	output, err := db.Client(scriptOf(db, name), options).CombinedOutput()
	if errors.Is(err, osexec.ErrNotFound) {
		missing(t, fmt.Errorf("%w: install the command-line client of %s", err, db.Name))
	}
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return string(output), nil
}

func literal(value ref.Value) string {
	if value == ref.Null {
		return "NULL"
	}
	return "'" + string(value) + "'"
}

func TestAScriptPrintsOnlyItsResult(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		create(t, db, loaders.Item)
		exec(t, db, "INSERT INTO stg_item VALUES ('a', 'n', 'red')")
		output := must(runScript(t, db, "item_snapshot", map[string]string{"at": "2024-03-01 00:00:00"}))(t)
		// A heading, a rule and a count of rows, for the summary and for the empty list of faults.
		if strings.Count(strings.ReplaceAll(output, "\n\n", "\n"), "\n") > 7 || !strings.Contains(output, "2024-03-01") {
			t.Errorf("the script printed:\n%s", output)
		}
	})
}

func TestCasesFromTheEnginesOwnClients(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		create(t, db, loaders.Case)
		create(t, db, loaders.TimedCase)
		for _, c := range readCases(t) {
			t.Run(c.Name, func(t *testing.T) {
				empty(t, db, c.mix())
				name, dim := snake(c.mix().Name), c.mix().Open(db.Dialect, db.DB)
				c.run(t, func(rows []ref.Row, opts ref.Options) error {
					exec(t, db, "DELETE FROM stg_"+name)
					for _, row := range rows {
						when := ""
						if c.Timed {
							when = row.Time.Format("'2006-01-02 15:04:05" + map[string]string{"postgres": "Z"}[db.Dialect] + "', ")
						}
						exec(t, db, fmt.Sprintf("INSERT INTO stg_%s VALUES ('%s', %s, %s, %s%v)", name, row.Key.Code, literal(row.Values[0]), literal(row.Values[1]), when, row.Deleted))
					}
					options := map[string]string{"at": opts.At.Format(time.DateTime)}
					if opts.AllowMassDelete {
						options["allow_mass_delete"] = "1"
					}
					_, err := runScript(t, db, name+map[bool]string{false: "_load", true: "_snapshot"}[opts.Snapshot], options)
					if err != nil && !regexp.MustCompile(`(bad rows|order|mass delete|contradiction): `).MatchString(err.Error()) {
						t.Fatal(err)
					}
					return err
				}, func(key ref.Key) []ref.Version { return versionsOf(t, dim, key) })
			})
		}
	})
}

func TestScriptOptions(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		dim := create(t, db, loaders.Item)
		exec(t, db, "INSERT INTO stg_item VALUES ('a', 'n', 'red')")
		_, err := runScript(t, db, "item_load", map[string]string{"at": "last Tuesday"})
		wantError(t, err, nil, map[string]string{
			"sqlite": "is not a valid time", "postgres": "invalid input syntax for type timestamp", "mysql": "Incorrect datetime value",
		}[db.Dialect])
		must(runScript(t, db, "item_load", map[string]string{"at": "2024-03-01 03:00:00+02:00"}))(t)
		must(runScript(t, db, "item_load", nil))(t)
		loads := must(dim.Loads(t.Context(), 5))(t)
		equal(t, "first load", fmt.Sprint(len(loads), loads[1].At, loads[1].Counts), fmt.Sprint(2, hour(1), scd.Counts{New: 1}))
		equal(t, "the default time is now", time.Since(loads[0].At).Abs() < time.Minute, true)

		exec(t, db, "INSERT INTO stg_item VALUES ('the-bad-key-is-named', 'n', 'red')")
		_, err = runScript(t, db, "item_load", nil)
		wantError(t, err, nil, "the-bad-key-is-named", "Code: is longer than 12 characters")

		exec(t, db, "DELETE FROM stg_item", "UPDATE dim_item_state SET fingerprint = 'another'")
		_, err = runScript(t, db, "item_load", nil)
		wantError(t, err, nil, "schema: ")
	})
}

func TestOtherScriptsFromClients(t *testing.T) {
	onClients(t, func(t *testing.T, db *engines.Database) {
		must(runScript(t, db, "order_schema", nil))(t)
		must(runScript(t, db, "order_load", nil))(t)
		must(runScript(t, db, "person_schema", nil))(t)
		dim := loaders.Person[db.Dialect](db.DB)
		must(dim.Load(t.Context(), []fixtures.Person{{Tenant: "a", ID: 1, Email: "secret", Time: hour(1)}, {Tenant: "b", ID: 1, Time: hour(1)}}, scd.Options{}))(t)

		scoped := map[string]string{"at": "2024-03-02 00:00:00", "scope_tenant": "b", "allow_mass_delete": "1"}
		must(runScript(t, db, "person_snapshot", scoped))(t)
		equal(t, "after a scoped snapshot", query(t, db, "SELECT tenant FROM person_current"), "a")
		must(runScript(t, db, "person_undo", nil))(t)
		equal(t, "after undo", query(t, db, "SELECT tenant FROM person_current"), "a\nb")

		_, err := runScript(t, db, "person_forget", map[string]string{"key_tenant": "a"})
		wantError(t, err, nil, "key: ")
		must(runScript(t, db, "person_forget", map[string]string{"key_tenant": "a", "key_id": "1"}))(t)
		equal(t, "after forget", query(t, db, "SELECT email FROM dim_person WHERE tenant = 'a'"), "<nil>")
		equal(t, "verify finds a fault", strings.Contains(must(runScript(t, db, "person_verify", nil))(t), "version"), false)
	})
}
