package scd

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/scdgen/scdgen/runtime/engine"
)

// A Tx is a transaction that several loads and your own statements share. It is not for concurrent use.
// It has the four methods of sqlc's DBTX.
//
// Any error in it rolls all of it back, on every engine, and so does the end of the context that it began with.
// Locks are held until it ends, so transactions that load the same dimensions should load them in the same order.
type Tx struct {
	session *engine.Session
	ctx     context.Context
	// dim is the dimension whose loader began it.
	dim *dimension
	// loads describes the loads in it, for when the outcome of its commit is unknown.
	loads []string
	// unwatch stops the watch on ctx.
	unwatch func() bool

	// The watch ends the transaction from another goroutine, but only while no call is under way.
	lock  sync.Mutex
	calls int
	// results are those that the caller may still read. An error among their rows is an error in the transaction.
	results []*openResult
	// statements are those that the caller has prepared and not closed.
	statements []*sql.Stmt
}

type openResult struct {
	rows    *sql.Rows
	release func()
	// isCutShort says that the transaction ended before the rows did.
	isCutShort bool
}

// err returns the error that closed the rows. Rows.Err alone may also report a context that ended afterwards.
func (r *openResult) err() error {
	if _, closedBy := r.rows.Columns(); r.rows.Err() != nil && closedBy != nil && closedBy.Error() != "sql: Rows are closed" {
		return closedBy
	}
	return nil
}

func (d *dimension) begin(ctx context.Context) (*Tx, error) {
	if d.dialect.Driver.IsLost != nil {
		return nil, unsupported("Begin", "an engine with transactions")
	}
	session, err := engine.Open(ctx, d.db, d.dialect.Driver)
	if err != nil {
		return nil, fmt.Errorf("begin: %w", err)
	}
	if err := session.Begin(ctx, d.script("load").Step("begin")); err != nil {
		session.Close(ctx)
		return nil, err
	}
	tx := &Tx{session: session, ctx: ctx, dim: d}
	tx.unwatch = context.AfterFunc(ctx, func() { tx.count(0) })
	return tx, nil
}

func (d dimension) in(tx *Tx) *dimension {
	d.tx = tx
	return &d
}

// count notes that a call has begun or ended. Once the context is done and none is left, it frees the connection.
func (tx *Tx) count(calls int) {
	tx.lock.Lock()
	defer tx.lock.Unlock()
	if tx.calls += calls; tx.calls == 0 && tx.ctx.Err() != nil {
		tx.free() // the results close by themselves, with their contexts
	}
}

// free rolls back, and gives the connection back without the caller's statements.
func (tx *Tx) free() {
	for _, statement := range tx.statements {
		_ = statement.Close() // it fails only with its connection
	}
	tx.statements = nil
	tx.session.Close(tx.ctx)
}

// bound returns a context that also ends with the transaction's.
func (tx *Tx) bound(ctx context.Context) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(tx.ctx, cancel)
	return ctx, func() { stop(); cancel() }
}

// call runs one use of the connection, if the transaction is still sound. Calls may nest.
func (tx *Tx) call(ctx context.Context, use func(context.Context) error) error {
	tx.count(1)
	defer tx.count(-1)
	if err := tx.ctx.Err(); err != nil {
		return fmt.Errorf("%w: %w", sql.ErrTxDone, err)
	}
	if err := tx.note(tx.resultError()); err != nil {
		return fmt.Errorf("%w: %w", sql.ErrTxDone, err)
	}
	if !tx.session.IsOpen() {
		return sql.ErrTxDone
	}
	ctx, release := tx.bound(ctx)
	defer release()
	return use(ctx)
}

// lend is call for a loader.
func (tx *Tx) lend(ctx context.Context, d *dimension, use func(context.Context) error) error {
	if d.db != tx.dim.db {
		return errors.New("the transaction belongs to another *sql.DB")
	}
	return tx.call(ctx, func(ctx context.Context) error {
		tx.session.HasPII = tx.session.HasPII || d.Columns.HasPII()
		return use(ctx)
	})
}

// resultError returns the first error that ended a result, and forgets the results that are closed.
func (tx *Tx) resultError() (err error) {
	tx.results = slices.DeleteFunc(tx.results, func(result *openResult) bool {
		if _, closed := result.rows.Columns(); closed == nil {
			return false
		}
		err = cmp.Or(err, result.err())
		result.release()
		return true
	})
	return err
}

// closeResults frees the connection of rows that the caller has left unread.
func (tx *Tx) closeResults() (err error) {
	for _, result := range tx.results {
		result.isCutShort = true
		err = cmp.Or(err, result.rows.Close())
	}
	return cmp.Or(tx.resultError(), err)
}

// note rolls back after an error. Some engines have done so already, and would commit what follows one by one.
func (tx *Tx) note(err error) error {
	if err != nil {
		tx.session.Rollback(tx.ctx)
	}
	return err
}

// Commit stores all that the transaction did. After an earlier error it returns sql.ErrTxDone.
func (tx *Tx) Commit() error {
	defer tx.Rollback()
	return tx.call(tx.ctx, func(ctx context.Context) error {
		// Some engines answer COMMIT with success after an error that went unseen, and store nothing. A query fails there.
		if err := cmp.Or(tx.closeResults(), tx.dim.queryOn(ctx, tx.session, tx.dim.script("go").Step("fit").Statements[0], nil, ignoreRow)); err != nil {
			return fmt.Errorf("commit: %w", err)
		}
		return pointToLog(tx.session.Commit(ctx, tx.dim.script("load").Step("commit")), tx.loads...)
	})
}

// Rollback stores nothing, and frees the connection. After Commit it does nothing, so it can be deferred.
func (tx *Tx) Rollback() {
	tx.unwatch()
	tx.count(1)
	defer tx.count(-1)
	_ = tx.closeResults() // nothing is stored either way
	tx.free()
}

// ExecContext runs a statement in the transaction.
func (tx *Tx) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return tx.exec(ctx, func(ctx context.Context) (sql.Result, error) { return tx.session.ExecContext(ctx, query, args...) })
}

// QueryContext runs a query in the transaction.
func (tx *Tx) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	result, err := tx.query(ctx, func(ctx context.Context) (*sql.Rows, error) { return tx.session.QueryContext(ctx, query, args...) })
	if err != nil {
		return nil, err
	}
	return result.rows, nil
}

// QueryRowContext runs a query for one row in the transaction. sql.ErrNoRows does not end the transaction.
func (tx *Tx) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return relay{tx}.open().QueryRowContext(ctx, query, args...)
}

// PrepareContext prepares a statement that runs only in the transaction: its errors end it, and after
// the end it returns sql.ErrTxDone. Its rows tell the names of their columns, but not the types.
func (tx *Tx) PrepareContext(ctx context.Context, query string) (*sql.Stmt, error) {
	return relay{tx}.open().PrepareContext(ctx, query)
}

func (tx *Tx) exec(ctx context.Context, run func(context.Context) (sql.Result, error)) (result sql.Result, err error) {
	err = tx.call(ctx, func(ctx context.Context) error {
		result, err = run(ctx)
		return tx.note(err)
	})
	return result, err
}

func (tx *Tx) query(ctx context.Context, run func(context.Context) (*sql.Rows, error)) (result *openResult, err error) {
	err = tx.call(ctx, func(context.Context) error {
		ctx, release := tx.bound(ctx) // it lasts as long as the rows
		rows, err := run(ctx)         //nolint:rowserrcheck // resultError does
		if err != nil {
			release()
			return tx.note(err)
		}
		result = &openResult{rows: rows, release: release}
		tx.results = append(tx.results, result)
		return nil
	})
	return result, err
}

func (tx *Tx) prepare(ctx context.Context, query string) (statement *sql.Stmt, err error) {
	err = tx.call(ctx, func(ctx context.Context) error {
		if statement, err = tx.session.PrepareContext(ctx, query); err == nil {
			tx.statements = append(tx.statements, statement)
		}
		return tx.note(err)
	})
	return statement, err
}

func (tx *Tx) closeStatement(statement *sql.Stmt) error {
	tx.count(1)
	defer tx.count(-1)
	tx.statements = slices.DeleteFunc(tx.statements, func(open *sql.Stmt) bool { return open == statement })
	return tx.note(statement.Close())
}

// Use lends out the transaction's connection, for the driver's own bulk path.
// use must not end the transaction, and must return any error that it meets.
func (tx *Tx) Use(use func(*sql.Conn) error) error {
	return tx.call(tx.ctx, func(context.Context) error { return tx.note(use(tx.session.Conn)) })
}
