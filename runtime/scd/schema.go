package scd

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scdgen/scdgen/runtime/engine"
)

func (d *dimension) createSchema(ctx context.Context) error {
	if d.tx != nil {
		return d.blame("create", unsupported("CreateSchema", "a loader outside a transaction, since DDL commits on some engines"))
	}
	return d.blame("create", d.withSession(ctx, func(ctx context.Context, s *engine.Session) error {
		if differences := d.shapeDifferences(ctx, s); differences != "" {
			return migrationNeeded(differences)
		}
		if err := d.dialect.Driver.WhileBusy(ctx, func() error { return d.createMissing(ctx, s) }); err != nil {
			return err
		}
		if err := d.checkFit(ctx, s); err != nil {
			return err
		}
		return d.probe(ctx, s)
	}))
}

// ask returns the number that a step of the Go script gives.
func (d *dimension) ask(ctx context.Context, s *engine.Session, step string) (n int64, err error) {
	err = d.queryOn(ctx, s, d.script("go").Step(step).Statements[0], nil, func(in *engine.Reader) error {
		n = in.Int()
		return nil
	})
	return n, err
}

// createMissing runs the schema script, unless all is there. A table that others may still write is adopted anew each time.
func (d *dimension) createMissing(ctx context.Context, s *engine.Session) error {
	missing, err := d.ask(ctx, s, "missing")
	if err != nil {
		return err
	}
	complete, script := missing == 0 && d.checkFit(ctx, s) == nil, d.script("schema")
	if complete && !script.Has("adopt") {
		return nil
	}
	hooks := map[string]func(engine.Step) error{}
	for _, step := range script {
		switch {
		case slices.Contains([]string{"begin", "adopt", "clean up", "commit"}, step.Name):
		case complete:
			hooks[step.Name] = engine.Skip
		case step.Name == "claim":
			hooks[step.Name] = d.readRefusal(ctx, s)
		default:
			hooks[step.Name] = func(step engine.Step) error { return s.Create(ctx, step) }
		}
	}
	return s.Run(ctx, script.With(d.script("go").Step("claim")), engine.Run{Hooks: hooks})
}

// probe tries a load's writes on an adopted table, and rolls them back. Once there is a load, that has shown the same.
func (d *dimension) probe(ctx context.Context, s *engine.Session) error {
	script := d.script("probe")
	if script == nil {
		return nil
	}
	if loads, err := d.ask(ctx, s, "has loads"); err != nil || loads > 0 {
		return err
	}
	err := s.Run(ctx, script, engine.Run{Hooks: map[string]func(engine.Step) error{
		"roll back": func(engine.Step) error { return engine.ErrStop },
	}})
	if step := (*engine.StepError)(nil); errors.As(err, &step) && step.Step == "probe" && ctx.Err() == nil {
		return fmt.Errorf("%w: it refuses a second version of a key, so drop or change the constraint: %w", ErrSchema, err)
	}
	return err
}

func migrationNeeded(differences string) error {
	return fmt.Errorf("%w: %s; run scdgen migrate, and apply the migration", ErrSchema, differences)
}

// checkFit makes sure that the tables are those that the scripts were written for.
func (d *dimension) checkFit(ctx context.Context, s *engine.Session) error {
	statements := d.script("go").Step("fit").Statements
	started, fits := false, false
	err := d.queryOn(ctx, s, statements[0], nil, func(r *engine.Reader) error {
		started, fits = true, r.Bool()
		return nil
	})
	if err == nil && fits {
		err = d.queryOn(ctx, s, statements[1], nil, ignoreRow)
	}
	switch {
	case err != nil && ctx.Err() == nil:
		return fmt.Errorf("%w: %w; call CreateSchema (with adopted = true for another loader's table), or migrate; "+
			"if a table was dropped by hand, start afresh with %s_drop.sql", ErrSchema, err, d.Stem)
	case err != nil || fits:
		return err
	case !started:
		return fmt.Errorf("%w: the table has rows that scdgen did not load; set adopted = true in scdgen.toml, generate, and call CreateSchema", ErrSchema)
	}
	return migrationNeeded(d.shapeDifferences(ctx, s))
}

// shapeDifferences compares the shape that the tables record with the code's. It is empty if they record none.
func (d *dimension) shapeDifferences(ctx context.Context, s *engine.Session) string {
	var shapes [2]map[string]string
	for i, statement := range d.script("go").Step("shape").Statements {
		shapes[i] = map[string]string{}
		if err := d.queryOn(ctx, s, statement, nil, func(r *engine.Reader) error {
			item := r.Text()
			shapes[i][item] = r.Text()
			return nil
		}); err != nil || len(shapes[i]) == 0 {
			return ""
		}
	}
	stored, wanted := shapes[0], shapes[1]
	both := maps.Clone(stored)
	maps.Copy(both, wanted)
	var differences []string
	for _, item := range slices.Sorted(maps.Keys(both)) {
		switch {
		case stored[item] == "":
			differences = append(differences, "the tables lack "+item)
		case wanted[item] == "":
			differences = append(differences, "the code lacks "+item)
		case stored[item] != wanted[item]:
			differences = append(differences, fmt.Sprintf("%s is %q in the tables and %q in the code", item, stored[item], wanted[item]))
		}
	}
	return strings.Join(differences, ", ")
}
