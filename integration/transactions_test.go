package integration

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
	"github.com/scdgen/scdgen/integration/fixtures/twin"
	twinscd "github.com/scdgen/scdgen/integration/fixtures/twin/scd"
	"github.com/scdgen/scdgen/integration/fixtures/twin/scd/mysql"
	"github.com/scdgen/scdgen/integration/fixtures/twin/scd/oracle"
	"github.com/scdgen/scdgen/integration/fixtures/twin/scd/postgres"
	"github.com/scdgen/scdgen/integration/fixtures/twin/scd/sqlite"
	"github.com/scdgen/scdgen/integration/fixtures/twin/scd/sqlserver"
)

var twins = loaders.ByDialect[twin.Person, twinscd.PersonKey, twinscd.PersonVersion]{
	"sqlite": sqlite.NewPerson, "postgres": postgres.NewPerson, "mysql": mysql.NewPerson, "sqlserver": sqlserver.NewPerson, "oracle": oracle.NewPerson,
}

// This is the DBTX that sqlc writes for database/sql.
var _ interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	PrepareContext(context.Context, string) (*sql.Stmt, error)
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	QueryRowContext(context.Context, string, ...any) *sql.Row
} = (*scd.Tx)(nil)

func TestATransactionSpansPackages(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		people, namesakes := create(t, db, loaders.Person), create(t, db, twins)
		counts := func() string {
			return query(t, db, "SELECT (SELECT COUNT(*) FROM dim_person WHERE tenant = 'a'), COUNT(*) FROM dim_twin")
		}
		begin := func() *twinscd.Tx {
			tx := must(people.Begin(t.Context()))(t)
			t.Cleanup(tx.Rollback)
			must(people.In(tx).Load(t.Context(), []fixtures.Person{person("a", 1, "DE", 1)}, twinscd.Options{Scope: scd.PersonScope{Tenant: "a"}}))(t)
			must(namesakes.In(tx).Load(t.Context(), []twin.Person{{Tenant: "b"}}, scd.Options{Scope: twinscd.PersonScope{Tenant: "b"}}))(t)
			return tx
		}

		tx := begin()
		_, err := namesakes.In(tx).Load(t.Context(), nil, scd.Options{Scope: scd.PersonScope{Tenant: "b"}})
		wantError(t, err, scd.ErrBadOptions, "another package's Person")
		wantError(t, tx.Commit(), sql.ErrTxDone)
		equal(t, "after a refusal", counts(), "0 0")

		check(t, begin().Commit())
		equal(t, "after Commit", counts(), "1 1")
	})
}

// A factsTx has loaded an item, and has stored the fact 1 with its prepared statement.
type factsTx struct {
	*scd.Tx
	insert *sql.Stmt
}

func beginFacts(ctx context.Context, t *testing.T, db *engines.Database, dim *scd.ItemLoader) factsTx {
	tx := must(dim.Begin(ctx))(t)
	t.Cleanup(tx.Rollback)
	must(dim.In(tx).Load(t.Context(), items(1, "red"), at(1)))(t)
	insert := must(tx.PrepareContext(t.Context(), withParameter(db, "INSERT INTO facts VALUES (?)")))(t)
	equal(t, "rows inserted", must(must(insert.Exec(1))(t).RowsAffected())(t), 1)
	return factsTx{tx, insert}
}

func withParameter(db *engines.Database, statement string) string {
	if db.Dialect == "postgres" {
		return strings.Replace(statement, "?", "$1", 1)
	}
	return statement
}

const (
	createFacts = "CREATE TABLE facts (id int PRIMARY KEY)"
	countFacts  = "SELECT (SELECT COUNT(*) FROM dim_item), COUNT(*) FROM facts"
)

func TestRowsAndStatementsOfATransaction(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		exec(t, db, createFacts)
		tx := beginFacts(t.Context(), t, db, create(t, db, loaders.Item))
		const find = "SELECT id, code, NULL FROM facts, dim_item WHERE id = ?"
		prepared := must(tx.PrepareContext(t.Context(), withParameter(db, find)))(t)
		for way, row := range map[string]func(context.Context, int) *sql.Row{
			"direct": func(ctx context.Context, id int) *sql.Row {
				return tx.QueryRowContext(ctx, withParameter(db, find), id)
			},
			"prepared": func(ctx context.Context, id int) *sql.Row { return prepared.QueryRowContext(ctx, id) },
		} {
			var (
				id   int
				code string
				none *string
			)
			wantError(t, row(t.Context(), 2).Scan(&id, &code, &none), sql.ErrNoRows)
			for range 50 { // a context that ends just after its query is no error, whoever wins the race
				ctx, cancel := context.WithCancel(t.Context())
				err := row(ctx, 1).Scan(&id, &code, &none)
				cancel()
				check(t, err)
			}
			equal(t, way, fmt.Sprint(id, " ", code, " ", none), "1 i0 <nil>")
		}
		check(t, prepared.Close())
		must(tx.insert.Exec(2))(t)
		unread := tx.QueryRowContext(t.Context(), "SELECT id FROM facts")
		check(t, tx.Commit())
		wantError(t, unread.Scan(new(int)), sql.ErrTxDone)
		equal(t, "after Commit", query(t, db, countFacts), "1 2")

		_, err := tx.insert.Exec(3)
		wantError(t, err, sql.ErrTxDone)
		equal(t, "connections in use", db.Stats().InUse, 0)
	})
}

func TestNothingRunsAfterATransactionHasEnded(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		exec(t, db, createFacts)
		dim := create(t, db, loaders.Item)
		for way, end := range map[string]func(tx factsTx, cancel func()){
			"Rollback":    func(tx factsTx, _ func()) { tx.Rollback() },
			"its context": func(_ factsTx, cancel func()) { cancel() },
			"a refused load": func(tx factsTx, _ func()) {
				_, err := dim.In(tx.Tx).Load(t.Context(), items(1, "blue"), at(0))
				wantError(t, err, scd.ErrOutOfOrder)
			},
			"a prepared statement's error": func(tx factsTx, _ func()) {
				_, err := tx.insert.Exec(1)
				wantError(t, err, nil, map[string]string{
					"sqlite": "UNIQUE constraint", "postgres": "duplicate key", "duckdb": "uplicate key", "mysql": "Duplicate entry",
				}[db.Dialect])
			},
			"an error in preparing": func(tx factsTx, _ func()) {
				statement, err := tx.PrepareContext(t.Context(), "SELECT id FROM no_such_table")
				if err == nil { // a driver may put it off
					_, err = statement.Exec()
				}
				wantError(t, err, nil, "no_such_table")
			},
			"a row's error": func(tx factsTx, _ func()) {
				wantError(t, tx.QueryRowContext(t.Context(), "SELECT id FROM no_such_table").Scan(new(int)), nil, "no_such_table")
			},
		} {
			t.Log("ended by", way)
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			tx := beginFacts(ctx, t, db, dim)
			end(tx, cancel)

			_, err := tx.insert.Exec(2)
			wantError(t, err, sql.ErrTxDone)
			_, err = tx.PrepareContext(t.Context(), "SELECT 1")
			wantError(t, err, sql.ErrTxDone)
			wantError(t, tx.QueryRowContext(t.Context(), "INSERT INTO facts VALUES (3)").Scan(), sql.ErrTxDone)
			wantError(t, tx.Commit(), sql.ErrTxDone)
			check(t, tx.insert.Close())
			cancel()
			equal(t, "stored", query(t, db, countFacts), "0 0")
			equal(t, "connections in use", db.Stats().InUse, 0)
		}
	})
}
