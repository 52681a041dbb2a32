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
func (r *loadRun) report(engine.Step) error {
	var (
		lastAt          time.Time
		faults, blanked int64
		reason          string
	)
	r.result = Result[any]{} // an overtaken attempt may have left one
	res := &r.result
	if err := r.queryStep("report", func(in *engine.Reader) error {
		res.ID, res.At, res.Counts = in.Column("scd_load_id").Int(), in.Column("scd_at").Time(), readCounts(in, "scd_%s")
		r.started, lastAt = in.Column("scd_now").Time(), in.Column("scd_last_at").Time()
		res.Rejected, faults, blanked = in.Column("scd_rejected").Int(), in.Column("scd_faults").Int(), in.Column("scd_blanked").Int()
		reason = in.Column("scd_refusal").Text()
		return nil
	}); err != nil {
		return err
	}
	if res.ID == 0 {
		return &engine.StepError{Step: "report", Err: sql.ErrNoRows}
	}
	switch code, message := engine.ReadRefusal(reason); code {
	case "":
	case engine.RefusedBadRows:
		return r.badRows(faults)
	case engine.RefusedOrder:
		return fmt.Errorf("%w: At is %s, and an earlier load's is %s", ErrOutOfOrder, res.At.Format(time.RFC3339Nano), lastAt.Format(time.RFC3339Nano))
	case engine.RefusedFuture:
		return fmt.Errorf("%w: %s (it is at %s)", ErrOutOfOrder, message, lastAt.Format(time.RFC3339Nano))
	case engine.RefusedMassDelete:
		return r.massDelete(message, blanked > 0)
	case engine.RefusedContradiction:
		return r.contradiction()
	default:
		return refusalError(reason)
	}
	if err := errors.Join(r.readMoves(), r.readPreview()); err != nil || !r.opts.DryRun {
		return err
	}
	res.ID = 0
	return engine.ErrStop
}

// readCounts takes the form of the columns' names.
func readCounts(in *engine.Reader, form string) Counts {
	count := func(name string) int64 { return in.Column(fmt.Sprintf(form, name)).Int() }
	return Counts{New: count("new"), Changed: count("changed"), Overwritten: count("overwritten"), Deleted: count("deleted"), Unchanged: count("unchanged")}
}

// refusalError is the error for a script's reason, or nil if it gave none.
func refusalError(reason string) error {
	switch code, message := engine.ReadRefusal(reason); {
	case reason == "":
		return nil
	case code == engine.RefusedSchema:
		return fmt.Errorf("%w: %s", ErrSchema, message)
	case code == engine.RefusedRival:
		return ErrOvertaken
	case code == engine.RefusedUndo:
		return ErrNothingToUndo
	case code == engine.RefusedTime:
		return fmt.Errorf("%w: At: %s", ErrBadOptions, message)
	case code == engine.RefusedKey:
		return fmt.Errorf("%w: %s", ErrBadOptions, message)
	}
	return errors.New(reason)
}

func (r *loadRun) massDelete(message string, blanksField bool) error {
	if !blanksField {
		if err := r.queryStep("lacking", func(in *engine.Reader) error {
			message = fmt.Sprintf("the snapshot lacks %d of %d live keys", in.Column("scd_lacking").Int(), in.Column("scd_live_keys").Int())
			return nil
		}); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: %s; if that is right, set AllowMassDelete", ErrMassDelete, message)
}

func (r *loadRun) badRows(count int64) error {
	bad, identity := &BadRowsError{Count: count}, r.Columns.Identity()
	if err := r.queryStep("bad rows", func(in *engine.Reader) error {
		row := BadRow{Key: in.Expect(identity).ShowAll()}
		row.Field, row.Cause, _ = strings.Cut(in.Column("scd_fault").Text(), ": ")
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
