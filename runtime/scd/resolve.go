package scd

import (
	"context"
	"slices"
	"time"

	"github.com/scdgen/scdgen/runtime/engine"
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

// A lookupSource writes the key of one lookup, and returns its time.
type lookupSource func(i int, w *engine.Writer) time.Time

func (d *dimension) resolve(ctx context.Context, count int, lookups lookupSource, infer bool) ([]Match, error) {
	script := d.script("resolve")
	switch {
	case script == nil:
		return nil, d.blame("resolve", unsupported("Resolve", lookupsNeed))
	case infer:
		if script = d.script("infer"); script == nil {
			return nil, d.blame("resolve", unsupported("ResolveOrInfer", "the setting inferred_members = true"))
		}
	}
	matches := slices.Repeat([]Match{{SK: d.Unknown}}, count)
	err := d.withSession(ctx, func(ctx context.Context, s *engine.Session) error {
		hooks := map[string]func(engine.Step) error{
			"stage": func(engine.Step) error { return d.stageLookups(ctx, s, count, lookups) },
			"bulk":  engine.Skip,
			"resolve": func(step engine.Step) error {
				return d.queryOn(ctx, s, step.Statements[0], nil, func(in *engine.Reader) error {
					position := in.Int()
					matches[position] = Match{in.Int(), true}
					return nil
				})
			},
		}
		if infer {
			hooks["report"] = d.refusal(ctx, s)
		}
		return d.run(ctx, s, script, engine.Run{Hooks: hooks})
	})
	if err != nil {
		return nil, d.blame("resolve", err)
	}
	return matches, nil
}

func (d *dimension) stageLookups(ctx context.Context, s *engine.Session, count int, lookups lookupSource) error {
	calendar, err := d.calendar()
	if err != nil {
		return err
	}
	columns := slices.Concat(d.keys, engine.Columns{calendar.Column("scd_when"), {Name: "scd_position", Kind: engine.Int}})
	stager, err := s.Stage(ctx, d.script("resolve"), d.dialect.Lookups, columns, len(columns))
	if err != nil {
		return err
	}
	defer stager.Abandon()
	for i := range count {
		w, _ := stager.Row()
		w.Time(calendar.Stamp(lookups(i, w))) // a value that cannot be stored is sent as NULL, and finds nothing
		w.Int(int64(i))
		if err := stager.Add(); err != nil {
			return err
		}
	}
	return stager.Flush()
}
