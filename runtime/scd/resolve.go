package scd

import (
	"context"
	"slices"
	"time"

	"github.com/scdgen/scdgen/runtime/scd/internal/engine"
)

// A Lookup asks for the version of Key that was valid at At.
type Lookup[K any] struct {
	Key K
	At  time.Time
}

// A Match answers a Lookup. If nothing was found, SK is that of the unknown member, or zero if the dimension has none.
type Match struct {
	SK    int64
	Found bool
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

func (l *Loader[R, K, V]) resolve(ctx context.Context, lookups []Lookup[K], infer bool) ([]Match, error) {
	script := l.script("resolve")
	switch {
	case script == nil:
		return nil, l.blame("resolve", unsupported("Resolve", lookupsNeed))
	case infer && !script.Has("infer"):
		return nil, l.blame("resolve", unsupported("ResolveOrInfer", "the setting inferred_members = true"))
	}
	matches := slices.Repeat([]Match{{SK: l.codec.Unknown}}, len(lookups))
	err := l.withSession(ctx, func(s *engine.Session) error {
		hooks := map[string]func(engine.Step) error{
			"stage": func(engine.Step) error { return l.stageLookups(ctx, s, lookups, infer) },
			"bulk":  engine.Skip,
			"resolve": func(step engine.Step) error {
				return l.queryOn(ctx, s, step.Statements[0], nil, func(in *engine.Reader) error {
					position := in.Int()
					matches[position] = Match{in.Int(), true}
					return nil
				})
			},
		}
		if !infer {
			for _, step := range []string{"begin", "lock", "infer", "count durable keys", "refresh current rows", "commit"} {
				hooks[step] = engine.Skip
			}
		}
		return s.Run(ctx, script, engine.Run{Hooks: hooks})
	})
	if err != nil {
		return nil, l.blame("resolve", err)
	}
	return matches, nil
}

func (l *Loader[R, K, V]) stageLookups(ctx context.Context, s *engine.Session, lookups []Lookup[K], writes bool) error {
	calendar, err := l.calendar()
	if err == nil && writes {
		err = l.checkFit(ctx, s)
	}
	if err != nil {
		return err
	}
	columns := slices.Concat(l.keys, engine.Columns{calendar.Column("scd_when"), {Name: "scd_position", Kind: engine.Int}})
	stager, err := s.Stage(ctx, l.script("resolve"), l.dialect.Lookups, columns, len(columns))
	if err != nil {
		return err
	}
	defer stager.Abandon()
	for i, lookup := range lookups {
		w, _ := stager.Row()
		l.codec.WriteKey(w, lookup.Key) // a value that cannot be stored is sent as NULL, and finds nothing
		w.Time(calendar.Stamp(lookup.At))
		w.Int(int64(i))
		if err := stager.Add(); err != nil {
			return err
		}
	}
	return stager.Flush()
}
