package scd

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"
	"sync"
	"time"

	"github.com/scdgen/scdgen/runtime/scd/internal/engine"
)

// An Index finds surrogate keys in memory, for loading facts. It is a copy of the dimension's
// intervals at one moment, and is safe for concurrent use.
type Index[K any] struct {
	// keys gives each key's part of intervals, where they are sorted by start.
	keys      map[string]bounds
	intervals []interval
	unknown   int64
	calendar  engine.Calendar
	writeKey  func(*engine.Writer, K)
	writers   sync.Pool
}

type bounds struct{ start, end uint32 }

// An interval is [from, to), in microseconds of the stored times.
type interval struct{ from, to, sk int64 }

const lookupsNeed = "a surrogate, and a start or an end column"

// Index reads the interval of every version into memory: under 100 bytes each, beyond the keys' text.
func (l *Loader[R, K, V]) Index(ctx context.Context) (*Index[K], error) {
	step := l.script("reads").Step("index")
	if step.Statements == nil {
		return nil, l.blame("index", unsupported("Index", lookupsNeed))
	}
	calendar, err := l.calendar()
	if err != nil {
		return nil, l.blame("index", err)
	}
	index := &Index[K]{unknown: l.codec.Unknown, calendar: calendar, writeKey: l.codec.WriteKey}
	keys := l.keys
	index.writers.New = func() any { return engine.NewKeyWriter(keys) }

	type version struct {
		interval
		key uint32
	}
	var (
		versions []version
		key      K
	)
	numbers, w := map[string]uint32{}, engine.NewKeyWriter(keys)
	err = l.query(ctx, step.Statements[0], nil, func(in *engine.Reader) error {
		sk := in.Int()
		from, to := in.Stamps()
		l.codec.ReadKey(in.Expect(keys), &key)
		w.Start(nil)
		if l.codec.WriteKey(w, key); w.Finish() != "" || !from.Before(to) {
			return nil
		}
		number, known := numbers[string(w.Key())]
		if !known {
			number = uint32(len(numbers))
			numbers[string(w.Key())] = number
		}
		versions = append(versions, version{interval{from.UnixMicro(), to.UnixMicro(), sk}, number})
		return nil
	})
	if err != nil {
		return nil, l.blame("index", err)
	}

	slices.SortFunc(versions, func(a, b version) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.from, b.from)) })
	index.intervals = make([]interval, len(versions))
	parts := make([]bounds, len(numbers))
	for i, v := range versions {
		if parts[v.key].end == 0 {
			parts[v.key].start = uint32(i)
		}
		index.intervals[i], parts[v.key].end = v.interval, uint32(i+1)
	}
	index.keys = packKeys(numbers, parts)
	return index, nil
}

// packKeys puts all the keys' bytes in one allocation, which wastes none and spares the collector.
func packKeys(numbers map[string]uint32, parts []bounds) map[string]bounds {
	size := 0
	for key := range numbers {
		size += len(key)
	}
	var text strings.Builder
	text.Grow(size)
	packed := make(map[string]bounds, len(numbers))
	for key, number := range numbers {
		text.WriteString(key)
		packed[text.String()[text.Len()-len(key):]] = parts[number]
	}
	return packed
}

// At returns the surrogate of the version of key that was valid at t. If there is none, ok is false
// and sk is that of the unknown member, or zero if the dimension has none.
func (x *Index[K]) At(key K, t time.Time) (sk int64, ok bool) {
	w := x.writers.Get().(*engine.Writer)
	w.Start(nil)
	x.writeKey(w, key)
	var part bounds
	if w.Finish() == "" {
		part = x.keys[string(w.Key())]
	}
	x.writers.Put(w)

	versions, stamp := x.intervals[part.start:part.end], x.calendar.Stamp(t).UnixMicro()
	if i := sort.Search(len(versions), func(i int) bool { return versions[i].from > stamp }); i > 0 && stamp < versions[i-1].to {
		return versions[i-1].sk, true
	}
	return x.unknown, false
}

// Len returns the number of versions that a lookup can find.
func (x *Index[K]) Len() int { return len(x.intervals) }
