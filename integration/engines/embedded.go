package engines

import (
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	_ "modernc.org/sqlite" // the driver "sqlite"
)

func fileDatabase(name, driver, query string) (*Database, string, error) {
	root, err := scratch()
	if err != nil {
		return nil, "", err
	}
	dir := filepath.Join(root, name)
	path := filepath.Join(dir, "warehouse.db")
	return &Database{Driver: driver, DSN: path + query, drop: func() error { return os.RemoveAll(dir) }}, path, os.Mkdir(dir, 0o755)
}

// SQLite has no busy timeout and no WAL in tests, since loads must wait for each other with a plain DSN.
var SQLite = &Engine{
	Name: "sqlite", Dialect: "sqlite", InProcess: true,
	missing: func() string { return "" },
	create: func(name string) (*Database, error) {
		query := "?_pragma=synchronous(OFF)&_pragma=foreign_keys(ON)"
		if Durable {
			query = "?_pragma=journal_mode(WAL)"
		}
		db, path, err := fileDatabase(name, "sqlite", query)
		if err != nil {
			return nil, err
		}
		db.Client = func(script string, options map[string]string) *exec.Cmd {
			var args []string
			for option, value := range options {
				args = append(args, "-cmd", fmt.Sprintf(`.parameter set :%s "'%s'"`, option, value))
			}
			return withInput(exec.Command("sqlite3", append(args, path)...), script)
		}
		return db, nil
	},
}

// DuckDB needs cgo.
var DuckDB = &Engine{
	Name: "duckdb", Dialect: "duckdb", InProcess: true,
	missing: func() string {
		if !slices.Contains(sql.Drivers(), "duckdb") {
			return "its driver needs cgo, so install a C compiler (apt-get install g++)"
		}
		return ""
	},
	create: func(name string) (*Database, error) {
		db, _, err := fileDatabase(name, "duckdb", "?autoinstall_known_extensions=false")
		if err != nil {
			return nil, err
		}
		if db.DB, err = sql.Open(db.Driver, db.DSN); err == nil {
			_, err = db.Exec("SET GLOBAL TimeZone = 'Asia/Kathmandu'")
		}
		return db, err
	},
}
