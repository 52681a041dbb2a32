package scd

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/scdgen/scdgen/runtime/engine"
)

// A rowSource is the rows that Go gives a load, each a pointer. Its zero value stands for the staging table.
type rowSource struct {
	rows       iter.Seq2[any, error]
	write      func(w *engine.Writer, row any)
	mayUsePool bool
}

// readAhead starts a source, and reads on for as long as it blocks the load.
func readAhead(next func() (any, error, bool), blocks func() bool) iter.Seq2[any, error] {
	var ahead []any
	row, err, more := next()
	for ; more && err == nil && blocks(); row, err, more = next() {
		ahead = append(ahead, row)
	}
	return func(yield func(any, error) bool) {
		for _, early := range ahead {
			if !yield(early, nil) {
				return
			}
		}
		for more && yield(row, err) {
			row, err, more = next()
		}
	}
}

// loadRun is one load under way. The keys in its result are of the dimension's key type.
type loadRun struct {
	*dimension
	ctx     context.Context
	session *engine.Session
	opts    Options
	readKey func(*engine.Reader) any
	staged  int64
	started time.Time
	result  Result[any]
}

func (d *dimension) load(ctx context.Context, opts Options, readKey func(*engine.Reader) any, source rowSource) (Result[any], error) {
	if source.rows == nil && d.NoStaging {
		return Result[any]{}, d.blame("load", unsupported("LoadStaged", "the setting staging or source"))
	}
	if source.mayUsePool && d.tx == nil && d.db.Stats().MaxOpenConnections == 1 {
		next, stop := iter.Pull2(source.rows)
		defer stop()
		source.rows = readAhead(next, func() bool { return d.db.Stats().InUse > 0 })
	}
	run := &loadRun{dimension: d, opts: opts, readKey: readKey}
	script := d.script("load")
	if opts.Snapshot {
		script = d.script("snapshot")
	}
	err := d.withSession(ctx, func(ctx context.Context, s *engine.Session) error {
		run.ctx, run.session = ctx, s
		hooks := map[string]func(engine.Step) error{"options": run.sendOptions, "report": run.report}
		if source.rows != nil {
			hooks["source"] = func(engine.Step) error { return run.stage(source) }
			script = script.With(d.script("go").Step("clean up source"))
		}
		defer s.Sweep(ctx, d.script("sweep").Step("sweep"))
		return d.run(ctx, s, script, engine.Run{Hooks: hooks, Done: func(step string, took time.Duration) {
			run.progress(Progress{Step: step, Done: true, Took: took})
		}})
	})
	entry := fmt.Sprintf("load %d of %s, started at %s", run.result.ID, d.Name, run.started.Format(time.RFC3339Nano))
	if err != nil {
		return Result[any]{}, d.blame("load", pointToLog(d.explainLock(ctx, err), entry))
	}
	if d.tx != nil && !opts.DryRun {
		d.tx.loads = append(d.tx.loads, entry)
	}
	return run.result, nil
}

// pointToLog says how to learn the outcome of a commit, if that is unknown.
func pointToLog(err error, entries ...string) error {
	if errors.Is(err, ErrCommitUnknown) && len(entries) > 0 {
		return fmt.Errorf("%w; it is stored if the log has %s", err, strings.Join(entries, ", and "))
	}
	return err
}

// explainLock tells a lock that failed for want of the tables from any other failure.
func (d *dimension) explainLock(ctx context.Context, err error) error {
	if step := (*engine.StepError)(nil); errors.As(err, &step) && step.Step == "lock" && d.tx == nil && ctx.Err() == nil {
		if unfit := d.withSession(ctx, func(ctx context.Context, s *engine.Session) error { return d.checkFit(ctx, s) }); errors.Is(unfit, ErrSchema) {
			return unfit
		}
	}
	return err
}

func (r *loadRun) progress(p Progress) {
	if p.Staged = r.staged; r.opts.Progress != nil {
		r.opts.Progress(p)
	}
}

var instant = engine.Column{Field: "At", Kind: engine.Time, Unit: time.Microsecond}

func (r *loadRun) sendOptions(step engine.Step) error {
	opts, scope := r.opts, r.Columns.Scope()
	switch {
	case opts.MaxRejects != 0 && !r.Rejects:
		return unsupported("MaxRejects", "the setting rejects = true")
	case opts.MaxRejects < 0 || opts.Preview < 0:
		return fmt.Errorf("%w: MaxRejects and Preview cannot be negative", ErrBadOptions)
	case opts.Scope != nil && opts.Scope.EncodeScope().Dimension != r.Dimension:
		return r.foreignScope(opts.Scope.EncodeScope().Dimension)
	}
	if err := r.checkFit(r.ctx, r.session); err != nil {
		return err
	}

	columns := engine.Columns{instant, {Kind: engine.Int}}
	if r.Rejects {
		columns = append(columns, engine.Column{Kind: engine.Int})
	}
	args, err := r.bind(slices.Concat(columns, scope), func(w *engine.Writer) {
		if opts.At.IsZero() {
			w.Null()
		} else {
			w.Time(opts.At)
		}
		w.Bool(opts.AllowMassDelete)
		if r.Rejects {
			w.Int(int64(opts.MaxRejects))
		}
		if opts.Scope != nil {
			opts.Scope.EncodeScope().Write(w)
		}
	})
	if err == nil && opts.Scope != nil && slices.Contains(args[len(columns):], nil) {
		err = errors.New("the scope has a NULL value")
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrBadOptions, err)
	}
	return r.runWithClock(r.ctx, r.session, step.Name, args)
}

// runWithClock runs the Go form of a step that reads options.
func (d *dimension) runWithClock(ctx context.Context, s *engine.Session, name string, args []any) error {
	if d.dialect.Driver.SendsClock {
		now, err := d.bind(engine.Columns{instant}, func(w *engine.Writer) { w.Time(time.Now()) })
		if err != nil {
			return err
		}
		args = append(args, now...)
	}
	return s.Exec(ctx, d.script("go").Step(name), args...)
}

func (r *loadRun) stage(source rowSource) error {
	fields := r.Columns.Staged()
	columns := append(slices.Clone(fields), engine.Column{Name: "scd_fault", Kind: engine.Text})
	stager, err := r.session.Stage(r.ctx, r.script("go"), r.dialect.Batch, columns, len(fields))
	if err != nil {
		return err
	}
	defer stager.Abandon()
	stager.Sent = func(rows int64) {
		r.staged = rows
		r.progress(Progress{Step: "source"})
	}
	for row, err := range source.rows {
		if err != nil {
			return fmt.Errorf("read rows: %w", err)
		}
		w, values := stager.Row()
		source.write(w, row)
		values[len(fields)] = nil
		if fault := w.Finish(); fault != "" {
			values[len(fields)] = fault
		}
		if err := stager.Add(); err != nil {
			return err
		}
	}
	if err := stager.Flush(); err != nil {
		return err
	}
	return r.session.Exec(r.ctx, r.script("go").Step("staged"))
}
