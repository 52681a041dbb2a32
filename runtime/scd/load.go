package scd

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/scdgen/scdgen/runtime/scd/internal/engine"
)

// Load applies a batch of rows, all or nothing. Loads of one dimension wait for each other.
// Bad rows refuse the batch with a [*BadRowsError].
func (l *Loader[R, K, V]) Load(ctx context.Context, rows []R, opts Options) (Result[K], error) {
	return l.load(ctx, opts, func(add func(*R) error) error {
		for i := range rows {
			if err := add(&rows[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// LoadSeq is Load for rows that are streamed, in constant memory. An error from rows ends the load.
//
// The load holds one connection while it reads rows. If the pool has only one, and rows holds it,
// they are first read into memory.
func (l *Loader[R, K, V]) LoadSeq(ctx context.Context, rows iter.Seq2[R, error], opts Options) (Result[K], error) {
	if l.tx == nil && l.db.Stats().MaxOpenConnections == 1 {
		next, stop := iter.Pull2(rows)
		defer stop()
		rows = readAhead(next, func() bool { return l.db.Stats().InUse > 0 })
	}
	return l.load(ctx, opts, func(add func(*R) error) error {
		var row R // one variable, so that only one row escapes to the heap
		for next, err := range rows {
			if err != nil {
				return fmt.Errorf("read rows: %w", err)
			}
			row = next
			if err := add(&row); err != nil {
				return err
			}
		}
		return nil
	})
}

// readAhead starts a source, and reads on for as long as it blocks the load.
func readAhead[R any](next func() (R, error, bool), blocks func() bool) iter.Seq2[R, error] {
	var ahead []R
	row, err, more := next()
	for ; more && err == nil && blocks(); row, err, more = next() {
		ahead = append(ahead, row)
	}
	return func(yield func(R, error) bool) {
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

// LoadStaged is Load for the rows that are already in the staging table, which it leaves as it is.
func (l *Loader[R, K, V]) LoadStaged(ctx context.Context, opts Options) (Result[K], error) {
	return l.load(ctx, opts, nil)
}

// A rowSource hands each row to add.
type rowSource[R any] func(add func(*R) error) error

// loadRun is one load under way.
type loadRun[R, K, V any] struct {
	*Loader[R, K, V]
	ctx     context.Context
	session *engine.Session
	opts    Options
	staged  int64
	result  Result[K]
}

func (l *Loader[R, K, V]) load(ctx context.Context, opts Options, source rowSource[R]) (Result[K], error) {
	run := &loadRun[R, K, V]{Loader: l, ctx: ctx, opts: opts}
	script := l.script("load")
	if opts.Snapshot {
		script = l.script("snapshot")
	}
	err := l.withSession(ctx, func(s *engine.Session) error {
		run.session = s
		hooks := map[string]func(engine.Step) error{"options": run.sendOptions, "report": run.report}
		if source != nil {
			hooks["source"] = func(engine.Step) error { return run.stage(source) }
			script = script.With(l.script("go").Step("clean up source"))
		}
		return s.Run(ctx, script, engine.Run{Hooks: hooks, Done: func(step string, took time.Duration) {
			run.progress(Progress{Step: step, Done: true, Took: took})
		}})
	})
	if err != nil {
		return Result[K]{}, l.blame("load", l.explainLock(ctx, err))
	}
	return run.result, nil
}

// explainLock tells a lock that failed for want of the tables from any other failure.
func (l *Loader[R, K, V]) explainLock(ctx context.Context, err error) error {
	if step := (*engine.StepError)(nil); errors.As(err, &step) && step.Step == "lock" && l.tx == nil && ctx.Err() == nil {
		if unfit := l.withSession(ctx, func(s *engine.Session) error { return l.checkFit(ctx, s) }); errors.Is(unfit, ErrSchema) {
			return unfit
		}
	}
	return err
}

func (r *loadRun[R, K, V]) progress(p Progress) {
	if p.Staged = r.staged; r.opts.Progress != nil {
		r.opts.Progress(p)
	}
}

var instant = engine.Column{Field: "At", Kind: engine.Time, Unit: time.Microsecond}

func (r *loadRun[R, K, V]) sendOptions(step engine.Step) error {
	opts, scope := r.opts, r.codec.Columns.Scope()
	switch {
	case opts.MaxRejects != 0 && !r.codec.Rejects:
		return unsupported("MaxRejects", "the setting rejects = true")
	case opts.MaxRejects < 0 || opts.Preview < 0:
		return fmt.Errorf("%w: MaxRejects and Preview cannot be negative", ErrBadOptions)
	case opts.Scope != nil && opts.Scope.dimension() != r.codec.Name:
		return fmt.Errorf("%w: the scope is one of %s", ErrBadOptions, opts.Scope.dimension())
	}
	if err := r.checkFit(r.ctx, r.session); err != nil {
		return err
	}

	columns := engine.Columns{instant, {Kind: engine.Int}}
	if r.codec.Rejects {
		columns = append(columns, engine.Column{Kind: engine.Int})
	}
	args, err := r.bind(slices.Concat(columns, scope), func(w *engine.Writer) {
		if opts.At.IsZero() {
			w.Null()
		} else {
			w.Time(opts.At)
		}
		w.Bool(opts.AllowMassDelete)
		if r.codec.Rejects {
			w.Int(int64(opts.MaxRejects))
		}
		if opts.Scope != nil {
			opts.Scope.write(w)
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
func (l *Loader[R, K, V]) runWithClock(ctx context.Context, s *engine.Session, name string, args []any) error {
	if l.dialect.Driver.SendsClock {
		now, err := l.bind(engine.Columns{instant}, func(w *engine.Writer) { w.Time(time.Now()) })
		if err != nil {
			return err
		}
		args = append(args, now...)
	}
	return s.Exec(ctx, l.script("go").Step(name), args...)
}

func (r *loadRun[R, K, V]) stage(source rowSource[R]) error {
	fields := r.codec.Columns.Staged()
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
	err = source(func(row *R) error {
		w, values := stager.Row()
		r.codec.WriteRow(w, row)
		values[len(fields)] = nil
		if fault := w.Finish(); fault != "" {
			values[len(fields)] = fault
		}
		return stager.Add()
	})
	if err == nil {
		err = stager.Flush()
	}
	if err != nil {
		return err
	}
	return r.session.Exec(r.ctx, r.script("go").Step("staged"))
}

// report reads the summary. It turns a refusal into a typed error before the script's own guard would raise it.
func (r *loadRun[R, K, V]) report(step engine.Step) error {
	var (
		lastAt                time.Time
		faults, lacking, live int64
		refusal               string
	)
	res := &r.result
	err := r.queryOn(r.ctx, r.session, step.Statements[0], nil, func(in *engine.Reader) error {
		res.ID, res.At, lastAt = in.Int(), in.Time(), in.Time()
		res.New, res.Changed, res.Overwritten, res.Deleted, res.Unchanged = in.Int(), in.Int(), in.Int(), in.Int(), in.Int()
		if r.codec.Rejects {
			res.Rejected = in.Int()
		}
		if faults = in.Int(); r.opts.Snapshot {
			lacking, live = in.Int(), in.Int()
		}
		refusal = in.Text()
		return nil
	})
	if err != nil {
		return err
	}
	switch code, message, _ := strings.Cut(refusal, ": "); code {
	case "":
	case "bad rows":
		return r.badRows(step.Statements[1], faults)
	case "order":
		return fmt.Errorf("%w: At is %s, and an earlier load's is %s", ErrOutOfOrder, res.At.Format(time.RFC3339Nano), lastAt.Format(time.RFC3339Nano))
	case "mass delete":
		return fmt.Errorf("%w: the snapshot lacks %d of %d live keys; if that is right, set AllowMassDelete", ErrMassDelete, lacking, live)
	case "contradiction":
		return r.contradiction()
	case "time":
		return fmt.Errorf("%w: At: %s", ErrBadOptions, message)
	default:
		return fmt.Errorf("%w: %s", ErrSchema, message)
	}
	if err := errors.Join(r.readMoves(), r.readPreview()); err != nil || !r.opts.DryRun {
		return err
	}
	res.ID = 0
	return engine.ErrStop
}

func (r *loadRun[R, K, V]) badRows(statement string, count int64) error {
	bad, identity := &BadRowsError{Count: count}, r.codec.Columns.Identity()
	if err := r.queryOn(r.ctx, r.session, statement, nil, func(in *engine.Reader) error {
		row := BadRow{Key: in.Expect(identity).ShowAll()}
		row.Field, row.Cause, _ = strings.Cut(in.Text(), ": ")
		bad.Rows = append(bad.Rows, row)
		return nil
	}); err != nil {
		return err
	}
	if limit := r.opts.MaxRejects; r.result.Rejected > int64(limit) {
		return fmt.Errorf("%d rows to reject, and MaxRejects is %d: %w", r.result.Rejected, limit, bad)
	}
	return bad
}

func (r *loadRun[R, K, V]) contradiction() error {
	var keys []string
	if err := r.queryStep("clashes", func(in *engine.Reader) error {
		keys = append(keys, in.Expect(r.keys).ShowAll())
		return nil
	}); err != nil {
		return err
	}
	return fmt.Errorf("%w at %s: %s; give the snapshot a later At", ErrContradiction, r.result.At.Format(time.RFC3339Nano), strings.Join(keys, "; "))
}

func (r *loadRun[R, K, V]) queryStep(name string, each func(*engine.Reader) error) error {
	for _, statement := range r.script("go").Step(name).Statements {
		if err := r.queryOn(r.ctx, r.session, statement, nil, each); err != nil {
			return &engine.StepError{Step: name, Err: err}
		}
	}
	return nil
}

func (r *loadRun[R, K, V]) readMoves() error {
	res := &r.result
	return r.queryStep("moved", func(in *engine.Reader) error {
		if res.MoreMoved = len(res.Moved) == MaxMoved; res.MoreMoved {
			return engine.ErrStop
		}
		move := Move[K]{From: in.Calendar.Instant(in.Time()), To: engine.Forever}
		if !in.Null() {
			move.To = in.Calendar.Instant(in.Time())
		}
		r.codec.ReadKey(in.Expect(r.keys), &move.Key)
		res.Moved = append(res.Moved, move)
		return nil
	})
}

func (r *loadRun[R, K, V]) readPreview() error {
	if r.opts.Preview == 0 {
		return nil
	}
	res, fields := &r.result, r.codec.Columns.With(engine.Type0, engine.Type1, engine.Type2, engine.Type3, engine.Type6)
	showAll := func(in *engine.Reader) (shown, exact []string) {
		for range in.Expect(fields).Columns {
			text, value := in.Show()
			shown, exact = append(shown, text), append(exact, value)
		}
		return shown, exact
	}
	err := r.queryStep("preview", func(in *engine.Reader) error {
		change := Change[K]{Action: strings.Replace(in.Text(), "complete", "new", 1)}
		wasLive := in.Bool()
		newShown, newExact := showAll(in)
		oldShown, oldExact := showAll(in)
		r.codec.ReadKey(in.Expect(r.keys), &change.Key)
		before := len(res.Preview)
		for i, c := range fields {
			if wasLive && change.Action != "delete" && newExact[i] != oldExact[i] {
				res.Preview = append(res.Preview, Change[K]{change.Key, change.Action, c.Field, oldShown[i], newShown[i]})
			}
		}
		if len(res.Preview) == before {
			res.Preview = append(res.Preview, change)
		}
		if len(res.Preview) >= r.opts.Preview {
			return engine.ErrStop
		}
		return nil
	})
	res.Preview = res.Preview[:min(len(res.Preview), r.opts.Preview)]
	return err
}
