package scd

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scdgen/scdgen/runtime/scd/internal/engine"
)

func (d *dimension) createSchema(ctx context.Context) error {
	if d.tx != nil {
		return d.blame("create", unsupported("CreateSchema", "a loader outside a transaction, since DDL commits on some engines"))
	}
	return d.blame("create", d.withSession(ctx, func(s *engine.Session) error {
		if differences := d.shapeDifferences(ctx, s); differences != "" {
			return migrationNeeded(differences)
		}
		script := d.script("schema")
		hooks := map[string]func(engine.Step) error{}
		for _, step := range script {
			if step.Name != "begin" && step.Name != "commit" {
				hooks[step.Name] = func(step engine.Step) error { return s.Create(ctx, step) }
			}
		}
		if err := d.dialect.Driver.WhileBusy(ctx, func() error { return s.Run(ctx, script, engine.Run{Hooks: hooks}) }); err != nil {
			return err
		}
		if err := d.checkFit(ctx, s); err != nil {
			return err
		}
		return d.probe(ctx, s)
	}))
}

// probe tries a load's writes on an adopted table, and rolls them back.
func (d *dimension) probe(ctx context.Context, s *engine.Session) error {
	err := s.Run(ctx, d.script("probe"), engine.Run{Hooks: map[string]func(engine.Step) error{
		"roll back": func(engine.Step) error { return engine.ErrStop },
	}})
	if err != nil && ctx.Err() == nil {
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
		return fmt.Errorf("%w: %w; call CreateSchema, or migrate", ErrSchema, err)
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
