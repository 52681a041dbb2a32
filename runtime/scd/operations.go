package scd

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/scdgen/scdgen/runtime/scd/internal/engine"
)

// A Fault is something wrong with one key's stored history.
type Fault[K any] struct {
	Key K
	// Problem is a few words, such as "overlapping versions" or "Name differs between versions".
	Problem string
}

// Verify checks the whole dimension, and returns nothing if its history is sound.
func (l *Loader[R, K, V]) Verify(ctx context.Context) ([]Fault[K], error) {
	var faults []Fault[K]
	err := l.query(ctx, l.script("verify").Step("verify").Statements[0], nil, func(in *engine.Reader) error {
		var fault Fault[K]
		l.codec.ReadKey(in.Expect(l.keys), &fault.Key)
		fault.Problem = strings.TrimSpace(strings.Replace(in.Text(), ":", "", 1))
		faults = append(faults, fault)
		return nil
	})
	if err != nil {
		return nil, l.blame("verify", err)
	}
	return faults, nil
}

// Undo takes back the latest load that is not undone yet, or returns [ErrNothingToUndo].
// If a foreign key points at a version that the load added, it fails and changes nothing.
// It needs the setting undo_loads, which says how many times in a row it can be called.
func (l *Loader[R, K, V]) Undo(ctx context.Context) error {
	script := l.script("undo")
	if script == nil {
		return l.blame("undo", unsupported("Undo", "the setting undo_loads"))
	}
	return l.blame("undo", l.withSession(ctx, func(s *engine.Session) error {
		return s.Run(ctx, script, engine.Run{Hooks: map[string]func(engine.Step) error{"report": l.refusal(ctx, s)}})
	}))
}

// Forget erases a key's pii fields wherever the dimension keeps them, and from all its later rows.
// It cannot be undone. The staging table is yours to clear.
func (l *Loader[R, K, V]) Forget(ctx context.Context, key K) error {
	script := l.script("forget")
	if script == nil {
		return l.blame("forget", unsupported("Forget", "a field with the option pii"))
	}
	args, err := l.bind(l.keys, func(w *engine.Writer) { l.codec.WriteKey(w, key) })
	if err != nil {
		return l.blame("forget", err)
	}
	return l.blame("forget", l.withSession(ctx, func(s *engine.Session) error {
		return s.Run(ctx, script, engine.Run{Hooks: map[string]func(engine.Step) error{
			"key":    func(step engine.Step) error { return l.runWithClock(ctx, s, step.Name, args) },
			"report": l.refusal(ctx, s),
		}})
	}))
}

// refusal returns the hook that turns a script's refusal into an error.
func (l *Loader[R, K, V]) refusal(ctx context.Context, s *engine.Session) func(engine.Step) error {
	return func(step engine.Step) error {
		if err := l.checkFit(ctx, s); err != nil {
			return err
		}
		return l.queryOn(ctx, s, step.Statements[0], nil, func(in *engine.Reader) error {
			switch code, message, _ := strings.Cut(in.Text(), ": "); code {
			case "":
				return nil
			case "undo":
				return ErrNothingToUndo
			default:
				return fmt.Errorf("%w: %s", ErrBadOptions, message)
			}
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

// Loads returns the latest loads from the log, newest first, and no more than limit of them.
func (l *Loader[R, K, V]) Loads(ctx context.Context, limit int) ([]LoadRecord, error) {
	var records []LoadRecord
	reads, scope := l.script("reads"), l.codec.Columns.Scope()
	places := map[int64]int{}
	err := l.query(ctx, reads.Step("loads").Statements[0], nil, func(in *engine.Reader) error {
		if len(records) >= limit {
			return engine.ErrStop
		}
		r := LoadRecord{ID: in.Int(), Started: in.Time(), Finished: in.Time(), At: in.Time(), Snapshot: in.Bool(), AllowMassDelete: in.Bool()}
		r.New, r.Changed, r.Overwritten, r.Deleted, r.Unchanged = in.Int(), in.Int(), in.Int(), in.Int(), in.Int()
		if l.codec.Rejects {
			r.MaxRejects, r.Rejected = int(in.Int()), in.Int()
		}
		if reads.Has("removed") {
			_, r.Undone = in.Int(), in.Time()
		}
		if len(scope) > 0 && !in.Null() {
			r.Scope = in.Expect(scope).ShowAll()
		}
		places[r.ID], records = len(records), append(records, r)
		return nil
	})
	if err == nil && reads.Has("removed") {
		err = l.query(ctx, reads.Step("removed").Statements[0], nil, func(in *engine.Reader) error {
			if place, listed := places[in.Int()]; listed {
				records[place].Removed = append(records[place].Removed, in.Int())
			}
			return nil
		})
	}
	if err != nil {
		return nil, l.blame("read the log of", err)
	}
	return records, nil
}
