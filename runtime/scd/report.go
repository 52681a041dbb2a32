package scd

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/scdgen/scdgen/runtime/engine"
)

// report reads the summary. It turns a refusal into a typed error before the script's own guard would raise it.
func (r *loadRun) report(step engine.Step) error {
	var (
		lastAt                         time.Time
		faults, lacking, live, blanked int64
		refusal                        string
	)
	r.result = Result[any]{} // an overtaken attempt may have left one
	res := &r.result
	err := r.queryOn(r.ctx, r.session, step.Statements[0], nil, func(in *engine.Reader) error {
		res.ID, r.started, res.At, lastAt = in.Int(), in.Time(), in.Time(), in.Time()
		res.New, res.Changed, res.Overwritten, res.Deleted, res.Unchanged = in.Int(), in.Int(), in.Int(), in.Int(), in.Int()
		if r.Rejects {
			res.Rejected = in.Int()
		}
		if faults = in.Int(); r.opts.Snapshot {
			lacking, live = in.Int(), in.Int()
		}
		blanked, refusal = in.Int(), in.Text()
		return nil
	})
	if err != nil {
		return err
	}
	if res.ID == 0 {
		return &engine.StepError{Step: step.Name, Err: sql.ErrNoRows}
	}
	switch code, message, _ := strings.Cut(refusal, ": "); code {
	case "":
	case "rival":
		return ErrOvertaken
	case "bad rows":
		return r.badRows(step.Statements[1], faults)
	case "order":
		return fmt.Errorf("%w: At is %s, and an earlier load's is %s", ErrOutOfOrder, res.At.Format(time.RFC3339Nano), lastAt.Format(time.RFC3339Nano))
	case "future":
		return fmt.Errorf("%w: %s (it is at %s)", ErrOutOfOrder, message, lastAt.Format(time.RFC3339Nano))
	case "mass delete":
		if blanked > 0 {
			return fmt.Errorf("%w: %s; if that is right, set AllowMassDelete", ErrMassDelete, message)
		}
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

func (r *loadRun) badRows(statement string, count int64) error {
	bad, identity := &BadRowsError{Count: count}, r.Columns.Identity()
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

func (r *loadRun) contradiction() error {
	var keys []string
	if err := r.queryStep("clashes", func(in *engine.Reader) error {
		keys = append(keys, in.Expect(r.keys).ShowAll())
		return nil
	}); err != nil {
		return err
	}
	return fmt.Errorf("%w at %s: %s; give the snapshot a later At", ErrContradiction, r.result.At.Format(time.RFC3339Nano), strings.Join(keys, "; "))
}

func (r *loadRun) queryStep(name string, each func(*engine.Reader) error) error {
	for _, statement := range r.script("go").Step(name).Statements {
		if err := r.queryOn(r.ctx, r.session, statement, nil, each); err != nil {
			return r.session.Failed(name, err)
		}
	}
	return nil
}

func (r *loadRun) readMoves() error {
	res := &r.result
	return r.queryStep("moved", func(in *engine.Reader) error {
		if res.MoreMoved = len(res.Moved) == MaxMoved; res.MoreMoved {
			return engine.ErrStop
		}
		move := Move[any]{From: in.Calendar.Instant(in.Time()), To: engine.Forever}
		if !in.Null() {
			move.To = in.Calendar.Instant(in.Time())
		}
		move.Key = r.readKey(in.Expect(r.keys))
		res.Moved = append(res.Moved, move)
		return nil
	})
}

func (r *loadRun) readPreview() error {
	if r.opts.Preview == 0 {
		return nil
	}
	res, fields := &r.result, r.Columns.With(engine.Type0, engine.Type1, engine.Type2, engine.Type3, engine.Type6)
	showAll := func(in *engine.Reader) (shown, exact []string) {
		for range in.Expect(fields).Columns {
			text, value := in.Show()
			shown, exact = append(shown, text), append(exact, value)
		}
		return shown, exact
	}
	err := r.queryStep("preview", func(in *engine.Reader) error {
		change := Change[any]{Action: strings.Replace(in.Text(), "complete", "new", 1)}
		wasLive := in.Bool()
		newShown, newExact := showAll(in)
		oldShown, oldExact := showAll(in)
		change.Key = r.readKey(in.Expect(r.keys))
		before := len(res.Preview)
		for i, c := range fields {
			if wasLive && change.Action != "delete" && newExact[i] != oldExact[i] {
				res.Preview = append(res.Preview, Change[any]{change.Key, change.Action, c.Field, oldShown[i], newShown[i]})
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
