package scd

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/scdgen/scdgen/runtime/scd/internal/engine"
)

// A Loader keeps one dimension, with rows R, keys K and versions V. It is safe for concurrent use.
type Loader[R, K, V any] struct {
	db      *sql.DB
	tx      *Tx
	codec   *engine.Codec[R, K, V]
	dialect engine.Dialect
	keys    engine.Columns
	// script returns the dimension's script for a purpose, or nil.
	script   func(purpose string) engine.Script
	calendar func() (engine.Calendar, error)
}

func newLoader[R, K, V any](db *sql.DB, codec *engine.Codec[R, K, V], dialect engine.Dialect) *Loader[R, K, V] {
	var scripts sync.Map
	return &Loader[R, K, V]{
		db: db, codec: codec, dialect: dialect, keys: codec.Columns.With(engine.Key),
		calendar: sync.OnceValues(codec.Calendar.Load),
		script: func(purpose string) engine.Script {
			script, ok := scripts.Load(purpose)
			if !ok {
				script, _ = scripts.LoadOrStore(purpose, dialect.ReadScript(codec.Stem+"_"+purpose+".sql"))
			}
			return script.(engine.Script)
		},
	}
}

// blame puts the operation and the dimension in front of an error.
func (l *Loader[R, K, V]) blame(operation string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %s: %w", operation, l.codec.Name, err)
}

// withSession calls use with the caller's transaction, or else with a connection of its own.
func (l *Loader[R, K, V]) withSession(ctx context.Context, use func(*engine.Session) error) error {
	if l.tx != nil {
		if err := l.tx.check(l.db); err != nil {
			return err
		}
		return use(l.tx.session)
	}
	session, err := engine.Open(ctx, l.db, l.dialect.Driver)
	if err != nil {
		return err
	}
	defer session.Close(ctx)
	return use(session)
}

// query reads with the caller's transaction, or else with the pool.
func (l *Loader[R, K, V]) query(ctx context.Context, statement string, args []any, each func(*engine.Reader) error) error {
	if l.tx == nil {
		return l.queryOn(ctx, l.db, statement, args, each)
	}
	if err := l.tx.check(l.db); err != nil {
		return err
	}
	return l.queryOn(ctx, l.tx, statement, args, each)
}

func (l *Loader[R, K, V]) queryOn(ctx context.Context, db engine.Querier, statement string, args []any, each func(*engine.Reader) error) error {
	calendar, err := l.calendar()
	if err != nil {
		return err
	}
	return l.dialect.Driver.Query(ctx, db, statement, args, func(r *engine.Reader) error {
		r.Calendar = calendar
		return each(r)
	})
}

// bind turns what write writes into a statement's arguments.
func (l *Loader[R, K, V]) bind(columns engine.Columns, write func(*engine.Writer)) ([]any, error) {
	args := make([]any, len(columns))
	w := engine.NewWriter(columns, l.dialect.Driver)
	w.Start(args)
	write(w)
	if fault := w.Finish(); fault != "" {
		return nil, errors.New(strings.Replace(fault, ":", "", 1))
	}
	return args, nil
}

// CreateSchema creates the dimension's tables, indexes and view, if they are not there. It changes none that are.
func (l *Loader[R, K, V]) CreateSchema(ctx context.Context) error {
	if l.tx != nil {
		return l.blame("create", unsupported("CreateSchema", "a loader outside a transaction, since DDL commits on some engines"))
	}
	return l.blame("create", l.withSession(ctx, func(s *engine.Session) error {
		script := l.script("schema")
		hooks := map[string]func(engine.Step) error{}
		for _, step := range script {
			if step.Name != "begin" && step.Name != "commit" {
				hooks[step.Name] = func(step engine.Step) error { return s.Create(ctx, step) }
			}
		}
		err := l.dialect.Driver.WhileBusy(ctx, func() error { return s.Run(ctx, script, engine.Run{Hooks: hooks}) })
		if differences := l.shapeDifferences(ctx, s); differences != "" {
			return migrationNeeded(differences)
		}
		if err != nil {
			return err
		}
		return l.checkFit(ctx, s)
	}))
}

func migrationNeeded(differences string) error {
	return fmt.Errorf("%w: %s; run scdgen migrate, and apply the migration", ErrSchema, differences)
}

// checkFit makes sure that the tables are those that the scripts were written for.
func (l *Loader[R, K, V]) checkFit(ctx context.Context, s *engine.Session) error {
	statements := l.script("go").Step("fit").Statements
	started, fits := false, false
	err := l.queryOn(ctx, s, statements[0], nil, func(r *engine.Reader) error {
		started, fits = true, r.Bool()
		return nil
	})
	if err == nil && fits {
		_, err = s.ExecContext(ctx, statements[1])
	}
	switch {
	case err != nil && ctx.Err() == nil:
		return fmt.Errorf("%w: %w; call CreateSchema, or migrate", ErrSchema, err)
	case err != nil || fits:
		return err
	case !started:
		return fmt.Errorf("%w: the table has rows that scdgen did not load; set adopted = true in scdgen.toml, generate, and call CreateSchema", ErrSchema)
	}
	return migrationNeeded(l.shapeDifferences(ctx, s))
}

// shapeDifferences compares the shape that the tables record with the code's. It is empty if they record none.
func (l *Loader[R, K, V]) shapeDifferences(ctx context.Context, s *engine.Session) string {
	var shapes [2]map[string]string
	for i, statement := range l.script("go").Step("shape").Statements {
		shapes[i] = map[string]string{}
		if err := l.queryOn(ctx, s, statement, nil, func(r *engine.Reader) error {
			item := r.Text()
			shapes[i][item] = r.Text()
			return nil
		}); err != nil || len(shapes[i]) == 0 {
			return ""
		}
	}
	stored, wanted := shapes[0], shapes[1]
	both := maps.Clone(stored)
	maps.Copy(both, wanted)
	var differences []string
	for _, item := range slices.Sorted(maps.Keys(both)) {
		switch {
		case stored[item] == "":
			differences = append(differences, "the tables lack "+item)
		case wanted[item] == "":
			differences = append(differences, "the code lacks "+item)
		case stored[item] != wanted[item]:
			differences = append(differences, fmt.Sprintf("%s is %q in the tables and %q in the code", item, stored[item], wanted[item]))
		}
	}
	return strings.Join(differences, ", ")
}
