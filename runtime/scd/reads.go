package scd

import (
	"context"
	"slices"
	"time"

	"github.com/scdgen/scdgen/runtime/engine"
)

// readVersions runs one of the typed reads. It takes a key, a time or both.
func (d *dimension) readVersions(ctx context.Context, name string, writeKey func(*engine.Writer), t *time.Time, each func(*engine.Reader) error) error {
	step := d.script("reads").Step(name)
	if step.Statements == nil {
		return d.blame("read", unsupported("a read by time", "a start or an end column"))
	}
	calendar, err := d.calendar()
	if err != nil {
		return d.blame("read", err)
	}
	var asked engine.Columns
	if writeKey != nil {
		asked = d.keys
	}
	if t != nil {
		asked = append(slices.Clip(asked), calendar.Column("t"))
	}
	args, err := d.bind(asked, func(w *engine.Writer) {
		if writeKey != nil {
			writeKey(w)
		}
		if t != nil {
			w.Time(calendar.Stamp(*t))
		}
	})
	if err != nil {
		return nil //nolint:nilerr // no version has a key or a time that cannot be stored
	}

	all := d.Columns
	stored := slices.DeleteFunc(slices.Clone(all), func(c engine.Column) bool { return c.Role == engine.Deleted })
	columns := slices.Concat(stored, all.With(engine.Type3), all.With(engine.Type6))
	return d.blame("read", d.query(ctx, step.Statements[0], args, func(in *engine.Reader) error { return each(in.Expect(columns)) }))
}
