package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/model"
	"github.com/scdgen/scdgen/runtime/engine"
)

// A Move takes one dimension's tables from what is recorded to what is declared. A nil dimension has no tables.
type Move struct{ From, To *model.Dimension }

// A migration is the difference between two sets of tables, for the templates.
type migration struct {
	*Script
	// Was has the recorded names, and Old the same tables under the new names.
	Was, Old *tables

	OldIndexes, NewIndexes       []Index
	OldTables, NewTables         []Table
	OldWorkTables, NewWorkTables []*WorkTable
	RenamedTables                []alteration
	Renamed, Added, Dropped      alterations
	Loosened, Tightened          alterations
	// Rescaled are decimals whose stored text must gain places.
	Rescaled alterations

	stagingChange
	viewChange

	// Altering is the argument of the fragment "alter columns".
	Altering alterations

	touches []touch
	// freed are the objects whose names the file gives up before this dimension needs new ones.
	freed []Object
}

// Signature is equal for two dimensions whose tables need no migration between them.
func Signature(dim *model.Dimension, d *dialect.Dialect) string {
	t := newTables(dim, d)
	parts := []string{t.Fingerprint(), t.View, fmt.Sprint(t.Sequences())}
	for _, table := range t.Tables() {
		for _, c := range table.Columns {
			parts = append(parts, fmt.Sprint(table.Name, c.Name, c.stored, c.acceptsNull()))
		}
		for _, index := range table.Indexes {
			parts = append(parts, fmt.Sprintf("%#v", index))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "\n")
}

// Migration returns the statements of one file. The checks of all changed dimensions come before the first change.
func Migration(moves []Move, d *dialect.Dialect) []string {
	var (
		checks, changes []string
		freed           []Object
	)
	for _, move := range moves {
		switch {
		case move.From == nil:
			s := migrationScript(move.To, d)
			changes = append(changes, s.write("create objects", s))
		case move.To == nil:
			s := migrationScript(move.From, d)
			changes, freed = append(changes, s.write("drop objects", s)), append(freed, s.Objects()...)
		default:
			m := newMigration(move, d, freed)
			checks, changes = append(checks, m.write("check migration", m)), append(changes, m.write("migration", m))
			freed = m.freed
		}
	}
	if checks != nil {
		checks = slices.Insert(checks, 0, bareFragment("before the checks", d))
	}
	changes = append(changes, bareFragment("after the changes", d))
	var statements []string
	for _, text := range nonEmpty(slices.Concat(checks, changes)) {
		statements = append(statements, strings.Split(strings.TrimSpace(strings.ReplaceAll(text, engine.StepMark, "-- ")), "\n\n")...)
	}
	return statements
}

// Beginning returns the statements that open a transaction for DDL, if the engine has one.
func Beginning(d *dialect.Dialect) string { return bareFragment("begin migration", d) }

// bareFragment writes a fragment that is the same for every dimension.
func bareFragment(name string, d *dialect.Dialect) string {
	return layOut(libraries[d.Name]().execute(name, nil))
}

func migrationScript(dim *model.Dimension, d *dialect.Dialect) *Script {
	_, s := renderAll(dim, d)
	s.IsDDL = true
	return s
}

func newMigration(move Move, d *dialect.Dialect, freed []Object) *migration {
	before, s := migrationScript(move.From, d), migrationScript(move.To, d)
	m := &migration{Script: s, Was: before.tables, Old: newTables(move.To.Renaming(move.From), d)}
	m.compareTables()
	m.compareView()
	if d.DeclaresWorkTables {
		m.compareWorkTables(before.AllWorkTables(), s.AllWorkTables())
	}
	m.freed = slices.Concat(freed, slices.DeleteFunc(m.Was.Objects(), func(o Object) bool { return o.Name == m.LeftStaging }))
	return m
}

// Fragment returns the text of a template that reads the migration.
func (m *migration) Fragment(name string) string { return m.fragment(name, m) }

// Alter writes the statements that change the types of columns, or whether they take NULL.
func (m migration) Alter(columns alterations) string {
	m.Altering = columns
	return m.Fragment("alter columns")
}

// NewGrants are the rights that a loader needs and did not need before.
func (m *migration) NewGrants() (grants []Grant) {
	if !m.Dialect.HasGrants {
		return nil
	}
	held := map[string][]string{}
	for _, grant := range m.Old.Grants() {
		held[grant.Table] = grant.Each()
	}
	if m.Was.Source != m.Source && !m.Dim.AltersStaging(m.Was.Dim) {
		delete(held, m.Source) // it is another table, not the old one renamed
	}
	for _, grant := range m.Grants() {
		if lacking := slices.DeleteFunc(grant.Each(), func(right string) bool { return slices.Contains(held[grant.Table], right) }); len(lacking) > 0 {
			grants = append(grants, Grant{Rights: strings.Join(lacking, ", "), Table: grant.Table})
		}
	}
	for _, table := range m.NewWorkTables {
		grants = append(grants, Grant{Rights: "SELECT, INSERT, UPDATE, DELETE", Table: table.Name})
	}
	return grants
}
