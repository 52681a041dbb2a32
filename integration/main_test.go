// Package integration runs the generated code on real engines.
package integration

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

func TestMain(m *testing.M) {
	time.Local = time.FixedZone("odd", -(3*60+30)*60) // nothing may lean on the process's zone
	if job := os.Getenv(childJob); job != "" {
		os.Exit(runChild(job))
	}
	// The command line may still ask for other seeds and more checks. A smaller seed is no simpler, so trials shrink themselves.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1", "rapid.nofailfile": "true", "rapid.shrinktime": "0s"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	defer engines.Stop()
	m.Run()
}

var reported sync.Map

// missing skips a test for want of a program, and says once how to get it. Under CI it fails instead.
func missing(t testing.TB, err error) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(err)
	}
	if _, said := reported.LoadOrStore(err.Error(), true); !said {
		fmt.Println("skipping:", err)
	}
	t.Skip(err)
}

// long leaves a test out of a plain make test, which has five minutes.
func long(t *testing.T) {
	if testing.Short() {
		t.Skip("run make test CHECKS=2")
	}
}

func newDatabase(t testing.TB, engine *engines.Engine) *engines.Database {
	t.Helper()
	db, err := engine.Create()
	if errors.Is(err, engines.ErrMissing) {
		missing(t, err)
	}
	check(t, err)
	t.Cleanup(func() { check(t, db.Drop()) })
	return db
}

func onEngines(t *testing.T, wanted func(*engines.Engine) bool, test func(*testing.T, *engines.Database)) {
	t.Parallel()
	for _, engine := range append(engines.All(), engines.Trino) {
		if wanted(engine) {
			t.Run(engine.Name, func(t *testing.T) { test(t, newDatabase(t, engine)) })
		}
	}
}

// onEvery runs a test on each dialect but Trino, in a database of its own.
func onEvery(t *testing.T, test func(*testing.T, *engines.Database)) {
	onEngines(t, func(e *engines.Engine) bool { return e != engines.Trino }, test)
}

// onReal also leaves out the dialects that are emulated, and any that are named.
func onReal(t *testing.T, test func(*testing.T, *engines.Database), except ...string) {
	onRealAndTrino(t, test, append(except, "trino")...)
}

// onRealAndTrino is for tests that make few loads.
func onRealAndTrino(t *testing.T, test func(*testing.T, *engines.Database), except ...string) {
	onEngines(t, func(e *engines.Engine) bool { return !e.Emulated && !slices.Contains(except, e.Dialect) }, test)
}

func create[R, K, V any](t testing.TB, db *engines.Database, constructors loaders.ByDialect[R, K, V]) *scd.Loader[R, K, V] {
	t.Helper()
	dim := constructors[db.Dialect](db.DB)
	check(t, dim.CreateSchema(t.Context()))
	return dim
}

// failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Logf(format string, args ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// must is used as must(f())(t).
func must[T any](value T, err error) func(failer) T {
	return func(t failer) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func equal[T comparable](t failer, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func wantError(t failer, err, target error, texts ...string) {
	t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) {
		t.Fatalf("got the error %v, want %v", err, target)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Fatalf("the error %q does not say %q", err, text)
		}
	}
}

func exec(t failer, db *engines.Database, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		if _, err := db.Exec(statement); err != nil {
			t.Fatalf("%s: %v", statement, err)
		}
	}
}

// query returns a result as sorted lines of values.
func query(t failer, db *engines.Database, statement string) string {
	t.Helper()
	rows, err := db.Query(statement)
	check(t, err)
	defer func() { check(t, rows.Close()) }()
	values := make([]any, len(must(rows.Columns())(t)))
	targets := make([]any, len(values))
	for i := range values {
		targets[i] = &values[i]
	}
	var lines []string
	for rows.Next() {
		check(t, rows.Scan(targets...))
		for i, value := range values {
			if data, ok := value.([]byte); ok {
				values[i] = string(data)
			}
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintln(values...)))
	}
	check(t, rows.Err())
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

var epoch = time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)

func hour(n int) time.Time { return epoch.Add(time.Duration(n) * time.Hour) }

func day(n int) time.Time { return hour(24 * n) }

func at(n int) scd.Options { return scd.Options{At: hour(n)} }

func snapshotAt(n int) scd.Options { return scd.Options{At: hour(n), Snapshot: true} }
