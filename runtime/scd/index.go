package scd

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"
	"sync"
	"time"

	"github.com/scdgen/scdgen/runtime/engine"
)

// An Index finds surrogate keys in memory, for loading facts. It is a copy of the dimension's
// intervals at one moment, and is safe for concurrent use.
type Index[K any] struct {
	index    *index
	writeKey func(*engine.Writer, K)
}

// At returns the surrogate of the version of key that was valid at t. If there is none, ok is false
// and sk is that of the unknown member, or zero if the dimension has none.
func (x *Index[K]) At(key K, t time.Time) (sk int64, ok bool) {
	w := x.index.startKey()
	x.writeKey(w, key)
	return x.index.find(w, t)
}

// Len returns the number of versions that a lookup can find.
func (x *Index[K]) Len() int { return len(x.index.intervals) }

type index struct {
	// keys gives each key's part of intervals, where they are sorted by start.
	keys      map[string]bounds
	intervals []interval
	unknown   int64
	calendar  engine.Calendar
	writers   sync.Pool
}

type bounds struct{ start, end uint32 }

// An interval is [from, to), in microseconds of the stored times.
type interval struct{ from, to, sk int64 }

const lookupsNeed = "a surrogate, and a start or an end column"

func (d *dimension) readIndex(ctx context.Context, copyKey func(*engine.Reader, *engine.Writer)) (*index, error) {
	step := d.script("reads").Step("index")
	if step.Statements == nil {
		return nil, d.blame("index", unsupported("Index", lookupsNeed))
	}
	calendar, err := d.calendar()
	if err != nil {
		return nil, d.blame("index", err)
	}
	index := &index{unknown: d.Unknown, calendar: calendar}
	keys := d.keys
	index.writers.New = func() any { return engine.NewKeyWriter(keys) }

	type version struct {
		interval
		key uint32
	}
	var versions []version
	numbers, w := map[string]uint32{}, engine.NewKeyWriter(keys)
	err = d.query(ctx, step.Statements[0], nil, func(in *engine.Reader) error {
		sk := in.Int()
		from, to := in.Stamps()
		w.Start(nil)
		if copyKey(in.Expect(keys), w); w.Finish() != "" || !from.Before(to) {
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
		return nil, d.blame("index", err)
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

func (x *index) startKey() *engine.Writer {
	w := x.writers.Get().(*engine.Writer)
	w.Start(nil)
	return w
}

// find looks up the key that a Writer from startKey holds.
func (x *index) find(w *engine.Writer, t time.Time) (sk int64, ok bool) {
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
