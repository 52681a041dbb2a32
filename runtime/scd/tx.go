package scd

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/scdgen/scdgen/runtime/scd/internal/engine"
)

// A Tx is a transaction that several loads and your own statements share. It is not for concurrent use.
//
// Any error in it rolls all of it back, on every engine. Locks are held until it ends, so
// transactions that load the same dimensions should load them in the same order.
type Tx struct {
	session *engine.Session
	ctx     context.Context
	// dim is the dimension whose loader began it.
	dim *dimension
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
	return &Tx{session: session, ctx: ctx, dim: d}, nil
}

func (d dimension) in(tx *Tx) *dimension {
	d.tx = tx
	return &d
}

func (tx *Tx) check(db *sql.DB) error {
	if db != tx.dim.db {
		return errors.New("the transaction belongs to another *sql.DB")
	}
	return tx.checkOpen()
}

func (tx *Tx) checkOpen() error {
	if !tx.session.IsOpen() {
		return sql.ErrTxDone
	}
	return nil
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
	if err := tx.checkOpen(); err != nil {
		return err
	}
	// Some engines answer COMMIT with success after an error that went unseen, and store nothing. A query fails there.
	if err := tx.dim.queryOn(tx.ctx, tx.session, tx.dim.script("go").Step("fit").Statements[0], nil, ignoreRow); err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	return tx.session.Commit(tx.ctx, tx.dim.script("load").Step("commit"))
}

// Rollback stores nothing, and frees the connection. After Commit it does nothing, so it can be deferred.
func (tx *Tx) Rollback() { tx.session.Close(tx.ctx) }

// ExecContext runs a statement in the transaction.
func (tx *Tx) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if err := tx.checkOpen(); err != nil {
		return nil, err
	}
	result, err := tx.session.ExecContext(ctx, query, args...)
	return result, tx.note(err)
}

// QueryContext runs a query in the transaction.
func (tx *Tx) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if err := tx.checkOpen(); err != nil {
		return nil, err
	}
	rows, err := tx.session.QueryContext(ctx, query, args...)
	return rows, tx.note(err)
}

// Use lends out the transaction's connection, for prepared statements or the driver's own bulk path.
// use must not end the transaction, and must return any error that it meets.
func (tx *Tx) Use(use func(*sql.Conn) error) error {
	if err := tx.checkOpen(); err != nil {
		return err
	}
	return tx.note(use(tx.session.Conn))
}
