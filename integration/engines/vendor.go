package engines

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	_ "github.com/microsoft/go-mssqldb" // the driver "sqlserver"
	_ "github.com/sijms/go-ora/v2"      // the driver "oracle"
)

// vendorOrH2 is the vendor's server if SCDGEN_SQLSERVER_DSN or SCDGEN_ORACLE_DSN holds the URL
// of an administrator on a server for tests, and otherwise H2 in that dialect's mode.
func vendorOrH2(dialect string) *Engine {
	dsn := os.Getenv("SCDGEN_" + strings.ToUpper(dialect) + "_DSN")
	if dsn == "" {
		return onH2(dialect)
	}
	return &Engine{
		Name: dialect, Dialect: dialect, missing: func() string { return "" },
		create: func(name string) (*Database, error) {
			name = fmt.Sprintf("%s_%d", name, os.Getpid())
			address, err := url.Parse(dsn)
			if err != nil {
				return nil, fmt.Errorf("the DSN is not a URL: %w", errors.Unwrap(err))
			}
			var create, drop []string
			if dialect == "oracle" { // where a database of one's own is a user
				password := "P" + rand.Text()[:20]
				create = []string{
					fmt.Sprintf(`CREATE USER %s IDENTIFIED BY "%s"`, name, password),
					"GRANT CREATE SESSION, CREATE TABLE, CREATE VIEW, CREATE SEQUENCE, UNLIMITED TABLESPACE TO " + name,
				}
				drop, address.User = []string{"DROP USER " + name + " CASCADE"}, url.UserPassword(name, password)
			} else {
				create = []string{"CREATE DATABASE " + name}
				drop = []string{"ALTER DATABASE " + name + " SET SINGLE_USER WITH ROLLBACK IMMEDIATE", "DROP DATABASE " + name}
				query := address.Query()
				query.Set("database", name)
				address.RawQuery = query.Encode()
			}
			db := &Database{Driver: dialect, DSN: address.String(), drop: func() error { return administer(dialect, dsn, drop) }}
			return db, administer(dialect, dsn, create)
		},
	}
}

func administer(driver, dsn string, statements []string) (err error) {
	admin, err := sql.Open(driver, dsn)
	if err != nil {
		return err
	}
	for _, statement := range statements {
		if _, err = admin.Exec(statement); err != nil {
			break
		}
	}
	return errors.Join(err, admin.Close())
}
