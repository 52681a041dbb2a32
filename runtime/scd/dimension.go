package scd

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/scdgen/scdgen/runtime/engine"
)

// A dimension is the part of a Loader that needs no types. Each package that uses a Loader
// compiles its methods again for each struct, so they are thin, and the work is done here.
type dimension struct {
	*engine.Dimension
	db      *sql.DB
	tx      *Tx
	dialect engine.Dialect
	keys    engine.Columns
	// script returns the dimension's script for a purpose, or nil.
	script   func(purpose string) engine.Script
	calendar func() (engine.Calendar, error)
}

func newDimension(db *sql.DB, spec *engine.Dimension, dialect engine.Dialect) *dimension {
	var scripts sync.Map
	return &dimension{
		Dimension: spec, db: db, dialect: dialect, keys: spec.Columns.With(engine.Key),
		calendar: sync.OnceValues(spec.Calendar.Load),
		script: func(purpose string) engine.Script {
			script, ok := scripts.Load(purpose)
			if !ok {
				script, _ = scripts.LoadOrStore(purpose, dialect.ReadScript(spec.Stem, purpose))
			}
			return script.(engine.Script)
		},
	}
}

// blame puts the operation and the dimension in front of an error.
func (d *dimension) blame(operation string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %s: %w", operation, d.Name, err)
}

// withSession calls use with the caller's transaction, or else with a connection of its own.
// use is given a context that also ends with the transaction's.
func (d *dimension) withSession(ctx context.Context, use func(context.Context, *engine.Session) error) error {
	if d.tx != nil {
		return d.tx.lend(ctx, d, func(ctx context.Context) error { return use(ctx, d.tx.session) })
	}
	session, err := engine.Open(ctx, d.db, d.dialect.Driver)
	if err != nil {
		return err
	}
	defer session.Close(ctx)
	session.HasPII = d.Columns.HasPII()
	return use(ctx, session)
}

// run runs a script. Settings that would last as long as the caller's transaction are put back afterwards.
func (d *dimension) run(ctx context.Context, s *engine.Session, script engine.Script, run engine.Run) error {
	if script.Has("report surrogates") {
		run.Hooks["report surrogates"] = d.readRefusal(ctx, s)
	}
	if d.tx == nil {
		return s.Run(ctx, script, run)
	}
	if err := d.tx.note(s.Exec(ctx, d.script("go").Step("save settings"))); err != nil {
		return err
	}
	if err := s.Run(ctx, script, run); err != nil {
		return err
	}
	return d.tx.note(s.Exec(ctx, d.script("go").Step("restore settings")))
}

// query reads with the caller's transaction, or else with the pool.
func (d *dimension) query(ctx context.Context, statement string, args []any, each func(*engine.Reader) error) error {
	if d.tx == nil {
		return d.queryOn(ctx, d.db, statement, args, each)
	}
	return d.tx.lend(ctx, d, func(ctx context.Context) error { return d.queryOn(ctx, d.tx, statement, args, each) })
}

func (d *dimension) queryOn(ctx context.Context, db engine.Querier, statement string, args []any, each func(*engine.Reader) error) error {
	calendar, err := d.calendar()
	if err != nil {
		return err
	}
	return d.dialect.Driver.Query(ctx, db, statement, args, func(r *engine.Reader) error {
		r.Calendar = calendar
		return each(r)
	})
}

// ignoreRow is for a query that is run only to see whether it fails.
func ignoreRow(*engine.Reader) error { return nil }

// bind turns what write writes into a statement's arguments.
func (d *dimension) bind(columns engine.Columns, write func(*engine.Writer)) ([]any, error) {
	args := make([]any, len(columns))
	w := engine.NewWriter(columns, d.dialect.Driver)
	w.Start(args)
	write(w)
	if fault := w.Finish(); fault != "" {
		return nil, errors.New(strings.Replace(fault, ":", "", 1))
	}
	return args, nil
}
