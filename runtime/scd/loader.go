package scd

import (
	"context"
	"database/sql"
	"iter"
	"time"

	"github.com/scdgen/scdgen/runtime/engine"
)

// A Loader keeps one dimension, with rows R, keys K and versions V. It is safe for concurrent use.
type Loader[R, K, V any] struct {
	dim   *dimension
	codec *engine.Codec[R, K, V]
}

// NewLoader is for generated code. Call the constructor in the package of your database.
func NewLoader[R, K, V any](db *sql.DB, codec *engine.Codec[R, K, V], dialect engine.Dialect) *Loader[R, K, V] {
	return &Loader[R, K, V]{newDimension(db, &codec.Dimension, dialect), codec}
}

// CreateSchema creates the dimension's tables, indexes and view, if they are not there. It changes none that are.
func (l *Loader[R, K, V]) CreateSchema(ctx context.Context) error { return l.dim.createSchema(ctx) }

// Load applies a batch of rows, all or nothing. Loads of one dimension wait for each other.
// Bad rows refuse the batch with a [*BadRowsError].
func (l *Loader[R, K, V]) Load(ctx context.Context, rows []R, opts Options) (Result[K], error) {
	return typed[K](l.dim.load(ctx, opts, l.readKey, l.sourceOf(func(yield func(any, error) bool) {
		for i := range rows {
			if !yield(&rows[i], nil) {
				return
			}
		}
	})))
}

// LoadSeq is Load for rows that are streamed, in constant memory. An error from rows ends the load.
//
// The load holds one connection while it reads rows. If the pool has only one, and rows holds it,
// they are first read into memory.
func (l *Loader[R, K, V]) LoadSeq(ctx context.Context, rows iter.Seq2[R, error], opts Options) (Result[K], error) {
	source := l.sourceOf(func(yield func(any, error) bool) {
		rows(func(row R, err error) bool { return yield(&row, err) })
	})
	source.mayUsePool = true
	return typed[K](l.dim.load(ctx, opts, l.readKey, source))
}

// LoadStaged is Load for the rows that are already in the staging table, which it leaves as it is.
func (l *Loader[R, K, V]) LoadStaged(ctx context.Context, opts Options) (Result[K], error) {
	return typed[K](l.dim.load(ctx, opts, l.readKey, rowSource{}))
}

// History returns every version of a key, oldest first. An unknown key has none, and is no error.
func (l *Loader[R, K, V]) History(ctx context.Context, key K) (versions []V, err error) {
	err = l.read(ctx, "history", l.writer(key), nil, func(version V, _ error) bool {
		versions = append(versions, version)
		return true
	})
	return versions, err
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
		if err := l.read(ctx, "as of", nil, &t, yield); err != nil {
			yield(*new(V), err)
		}
	}
}

// Index reads the interval of every version into memory: under 100 bytes each, beyond the keys' text.
func (l *Loader[R, K, V]) Index(ctx context.Context) (*Index[K], error) {
	var key K
	index, err := l.dim.readIndex(ctx, func(in *engine.Reader, out *engine.Writer) {
		l.codec.ReadKey(in, &key)
		l.codec.WriteKey(out, key)
	})
	if err != nil {
		return nil, err
	}
	return &Index[K]{index, l.codec.WriteKey}, nil
}

// Resolve answers lookups in the database, in order and with one join. It is for dimensions too large for an [Index].
func (l *Loader[R, K, V]) Resolve(ctx context.Context, lookups []Lookup[K]) ([]Match, error) {
	return l.resolve(ctx, lookups, false)
}

// ResolveOrInfer is Resolve, but first gives a placeholder to each key that has no version at all.
// The key's first real row completes it in place. It needs the setting inferred_members.
func (l *Loader[R, K, V]) ResolveOrInfer(ctx context.Context, lookups []Lookup[K]) ([]Match, error) {
	return l.resolve(ctx, lookups, true)
}

// Verify checks the whole dimension, and returns nothing if its history is sound.
func (l *Loader[R, K, V]) Verify(ctx context.Context) (faults []Fault[K], err error) {
	err = l.dim.verify(ctx, l.readKey, func(key any, problem string) { faults = append(faults, Fault[K]{key.(K), problem}) })
	return faults, err
}

// Undo takes back the latest load that is not undone yet, or returns [ErrNothingToUndo].
// If a foreign key points at a version that the load added, it fails and changes nothing.
// It needs the setting undo_loads, which says how many times in a row it can be called.
func (l *Loader[R, K, V]) Undo(ctx context.Context) error { return l.dim.undo(ctx) }

// Forget erases a key's pii fields wherever the dimension keeps them, and from all its later rows.
// It cannot be undone. The staging table is yours to clear.
func (l *Loader[R, K, V]) Forget(ctx context.Context, key K) error {
	return l.dim.forget(ctx, l.writer(key))
}

// Loads returns the latest loads from the log, newest first, and no more than limit of them.
func (l *Loader[R, K, V]) Loads(ctx context.Context, limit int) ([]LoadRecord, error) {
	return l.dim.loads(ctx, limit)
}

// Begin starts a transaction, at the isolation level that loads need. End it with Commit or Rollback.
func (l *Loader[R, K, V]) Begin(ctx context.Context) (*Tx, error) { return l.dim.begin(ctx) }

// In returns a loader that works inside tx, which any loader of the same *sql.DB may have begun, from any package.
func (l *Loader[R, K, V]) In(tx *Tx) *Loader[R, K, V] { return &Loader[R, K, V]{l.dim.in(tx), l.codec} }

func (l *Loader[R, K, V]) sourceOf(rows iter.Seq2[any, error]) rowSource {
	return rowSource{rows: rows, write: func(w *engine.Writer, row any) { l.codec.WriteRow(w, row.(*R)) }}
}

func (l *Loader[R, K, V]) writer(key K) func(*engine.Writer) {
	return func(w *engine.Writer) { l.codec.WriteKey(w, key) }
}

func (l *Loader[R, K, V]) readKey(in *engine.Reader) any {
	var key K
	l.codec.ReadKey(in, &key)
	return key
}

func (l *Loader[R, K, V]) read(ctx context.Context, step string, key func(*engine.Writer), t *time.Time, yield func(V, error) bool) error {
	return l.dim.readVersions(ctx, step, key, t, func(in *engine.Reader) error {
		var version V
		if l.codec.ReadVersion(in, &version); in.Err() == nil && !yield(version, nil) {
			return engine.ErrStop
		}
		return nil
	})
}

func (l *Loader[R, K, V]) readOne(ctx context.Context, step string, key K, t *time.Time) (found V, err error) {
	missing := ErrNotFound
	if err := l.read(ctx, step, l.writer(key), t, func(version V, _ error) bool {
		found, missing = version, nil
		return false
	}); err != nil {
		return found, err
	}
	return found, l.dim.blame("read", missing)
}

func (l *Loader[R, K, V]) resolve(ctx context.Context, lookups []Lookup[K], infer bool) ([]Match, error) {
	return l.dim.resolve(ctx, len(lookups), func(i int, w *engine.Writer) time.Time {
		l.codec.WriteKey(w, lookups[i].Key)
		return lookups[i].At
	}, infer)
}

// typed gives a result's keys their type.
func typed[K any](from Result[any], err error) (Result[K], error) {
	result := Result[K]{Counts: from.Counts, ID: from.ID, At: from.At, MoreMoved: from.MoreMoved}
	for _, move := range from.Moved {
		result.Moved = append(result.Moved, Move[K]{move.Key.(K), move.From, move.To})
	}
	for _, change := range from.Preview {
		result.Preview = append(result.Preview, Change[K]{change.Key.(K), change.Action, change.Field, change.Old, change.New})
	}
	return result, err
}
