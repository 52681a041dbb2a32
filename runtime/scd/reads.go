package scd

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/scdgen/scdgen/runtime/scd/internal/engine"
)

// History returns every version of a key, oldest first. An unknown key has none, and is no error.
func (l *Loader[R, K, V]) History(ctx context.Context, key K) ([]V, error) {
	var versions []V
	err := l.readVersions(ctx, "history", &key, nil, func(version V) bool {
		versions = append(versions, version)
		return true
	})
	if err != nil {
		return nil, err
	}
	return versions, nil
}

// Current returns a key's current version, or [ErrNotFound].
func (l *Loader[R, K, V]) Current(ctx context.Context, key K) (V, error) {
	return l.readOne(ctx, "current", key, nil)
}

// At returns the version of a key that was valid at t, or [ErrNotFound].
func (l *Loader[R, K, V]) At(ctx context.Context, key K, t time.Time) (V, error) {
	return l.readOne(ctx, "at", key, &t)
}

// AsOf streams the versions that were valid at t, in no order. It holds a connection until the loop ends.
func (l *Loader[R, K, V]) AsOf(ctx context.Context, t time.Time) iter.Seq2[V, error] {
	return func(yield func(V, error) bool) {
		if err := l.readVersions(ctx, "as of", nil, &t, func(version V) bool { return yield(version, nil) }); err != nil {
			var none V
			yield(none, err)
		}
	}
}

func (l *Loader[R, K, V]) readOne(ctx context.Context, step string, key K, t *time.Time) (found V, err error) {
	missing := true
	err = l.readVersions(ctx, step, &key, t, func(version V) bool {
		found, missing = version, false
		return false
	})
	if err == nil && missing {
		err = l.blame("read", ErrNotFound)
	}
	return found, err
}

func (l *Loader[R, K, V]) readVersions(ctx context.Context, name string, key *K, t *time.Time, yield func(V) bool) error {
	step := l.script("reads").Step(name)
	if step.Statements == nil {
		return l.blame("read", unsupported("a read by time", "a start or an end column"))
	}
	calendar, err := l.calendar()
	if err != nil {
		return l.blame("read", err)
	}
	var asked engine.Columns
	if key != nil {
		asked = l.keys
	}
	if t != nil {
		asked = append(slices.Clip(asked), calendar.Column("t"))
	}
	args, err := l.bind(asked, func(w *engine.Writer) {
		if key != nil {
			l.codec.WriteKey(w, *key)
		}
		if t != nil {
			w.Time(calendar.Stamp(*t))
		}
	})
	if err != nil {
		return nil //nolint:nilerr // no version has a key or a time that cannot be stored
	}

	all := l.codec.Columns
	stored := slices.DeleteFunc(slices.Clone(all), func(c engine.Column) bool { return c.Role == engine.Deleted })
	columns := slices.Concat(stored, all.With(engine.Type3), all.With(engine.Type6))
	return l.blame("read", l.query(ctx, step.Statements[0], args, func(in *engine.Reader) error {
		var version V
		if l.codec.ReadVersion(in.Expect(columns), &version); in.Err() == nil && !yield(version) {
			return engine.ErrStop
		}
		return nil
	}))
}
