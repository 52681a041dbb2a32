package scd

import (
	"context"
	"strings"
	"time"

	"github.com/scdgen/scdgen/runtime/engine"
)

// A Fault is something wrong with one key's stored history.
type Fault[K any] struct {
	Key K
	// Problem is a few words, such as "overlapping versions" or "Name differs between versions".
	Problem string
}

func (d *dimension) verify(ctx context.Context, readKey func(*engine.Reader) any, found func(key any, problem string)) error {
	script := d.script("verify")
	for _, statement := range script.Step("check rights").Statements {
		if err := d.query(ctx, statement, nil, ignoreRow); err != nil {
			return d.blame("verify", err)
		}
	}
	return d.blame("verify", d.query(ctx, script.Step("verify").Statements[0], nil, func(in *engine.Reader) error {
		found(readKey(in.Expect(d.keys)), strings.TrimSpace(strings.Replace(in.Text(), ":", "", 1)))
		return nil
	}))
}

func (d *dimension) undo(ctx context.Context) error {
	script := d.script("undo")
	if script == nil {
		return d.blame("undo", unsupported("Undo", "the setting undo_loads"))
	}
	return d.blame("undo", d.withSession(ctx, func(ctx context.Context, s *engine.Session) error {
		return d.run(ctx, s, script, engine.Run{Hooks: map[string]func(engine.Step) error{"report": d.refusal(ctx, s)}})
	}))
}

func (d *dimension) forget(ctx context.Context, writeKey func(*engine.Writer)) error {
	script := d.script("forget")
	if script == nil {
		return d.blame("forget", unsupported("Forget", "a field with the option pii"))
	}
	args, err := d.bind(d.keys, writeKey)
	if err != nil {
		return d.blame("forget", err)
	}
	return d.blame("forget", d.withSession(ctx, func(ctx context.Context, s *engine.Session) error {
		return d.run(ctx, s, script, engine.Run{Hooks: map[string]func(engine.Step) error{
			"key":    func(step engine.Step) error { return d.runWithClock(ctx, s, step.Name, args) },
			"report": d.refusal(ctx, s),
		}})
	}))
}

// refusal returns the hook that checks the tables, and then does as readRefusal.
func (d *dimension) refusal(ctx context.Context, s *engine.Session) func(engine.Step) error {
	return func(step engine.Step) error {
		if err := d.checkFit(ctx, s); err != nil {
			return err
		}
		return d.readRefusal(ctx, s)(step)
	}
}

// readRefusal returns the hook that turns a script's refusal into an error.
func (d *dimension) readRefusal(ctx context.Context, s *engine.Session) func(engine.Step) error {
	return func(step engine.Step) error {
		return d.queryOn(ctx, s, step.Statements[0], nil, func(in *engine.Reader) error {
			return refusalError(in.Column("scd_refusal").Text())
		})
	}
}

// A LoadRecord is one committed load, by Go or by script.
type LoadRecord struct {
	ID                int64
	Started, Finished time.Time
	Counts

	At              time.Time
	Snapshot        bool
	AllowMassDelete bool
	MaxRejects      int
	// Scope is the load's scope, as in Tenant="a", or empty.
	Scope string

	// Undone is when Undo took the load back, or zero. Removed lists the surrogates that went with it.
	Undone  time.Time
	Removed []int64
}

func (d *dimension) loads(ctx context.Context, limit int) ([]LoadRecord, error) {
	var records []LoadRecord
	reads, scope := d.script("reads"), d.Columns.Scope()
	places := map[int64]int{}
	err := d.query(ctx, reads.Step("loads").Statements[0], nil, func(in *engine.Reader) error {
		if len(records) >= limit {
			return engine.ErrStop
		}
		r := LoadRecord{
			ID: in.Column("load_id").Int(), Started: in.Column("started_at").Time(), Finished: in.Column("finished_at").Time(),
			At: in.Column("effective_at").Time(), Snapshot: in.Column("is_snapshot").Bool(), AllowMassDelete: in.Column("allow_mass_delete").Bool(),
			Counts: readCounts(in, "%s_keys"),
		}
		if d.Rejects {
			r.MaxRejects, r.Rejected = int(in.Column("max_rejects").Int()), in.Column("rejected_rows").Int()
		}
		if reads.Has("removed") {
			r.Undone = in.Column("undone_at").Time()
		}
		if len(scope) > 0 && !in.Column("scd_scope_1").Null() {
			r.Scope = in.Expect(scope).ShowAll()
		}
		places[r.ID], records = len(records), append(records, r)
		return nil
	})
	if err == nil && reads.Has("removed") {
		err = d.query(ctx, reads.Step("removed").Statements[0], nil, func(in *engine.Reader) error {
			if place, listed := places[in.Int()]; listed {
				records[place].Removed = append(records[place].Removed, in.Int())
			}
			return nil
		})
	}
	if err != nil {
		return nil, d.blame("read the log of", err)
	}
	return records, nil
}
