package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/model"
)

// A migration is the difference between two sets of tables, for the template "migration".
type migration struct {
	*Script
	// Was has the recorded names, and Old the same tables under the new names.
	Was, Old *tables

	OldIndexes, NewIndexes  []Index
	OldTables, NewTables    []Table
	OldWorkTables           []*WorkTable
	RenamedTables           []alteration
	Renamed, Added, Dropped []alteration
	Loosened, Tightened     []alteration
	// Rescaled are decimals whose stored text must gain places.
	Rescaled []alteration
}

// An alteration is one change to a table or to one of its columns.
type alteration struct {
	Table, OldTable string
	// RawTable and RawName are the new names without quotes or schema, and BareTable is quoted.
	RawTable, BareTable, RawName string
	Column, Old                  Column
	Type, Definition, Blank      string
	NotNull, WasNotNull          bool
	TypeChanges                  bool
	dialect                      *dialect.Dialect
}

// Literal quotes text.
func (a alteration) Literal(text string) string { return a.dialect.Literal(text) }

// OldPath names the old column with its table.
func (a alteration) OldPath() string { return a.Table + "." + a.Old.Name }

// Normal is the column's value in its stored form.
func (a alteration) Normal() string { return a.Column.normal(a.Column.Name) }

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

// Migration returns the statements that bring a recorded dimension's tables to a new one's.
// A nil dimension has no tables.
func Migration(recorded, dim *model.Dimension, d *dialect.Dialect) []string {
	var text string
	switch {
	case recorded == nil:
		_, s := renderAll(dim, d)
		text = s.write("create objects", s)
	case dim == nil:
		_, s := renderAll(recorded, d)
		text = s.write("drop objects", s)
	default:
		_, before := renderAll(recorded, d)
		_, s := renderAll(dim, d)
		m := &migration{Script: s, Was: before.tables, Old: newTables(dim.Renaming(recorded), d), OldWorkTables: before.AllWorkTables()}
		m.compare()
		text = s.write("migration", m)
	}
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "-- step: ", "-- ")), "\n\n")
}

// Beginning returns the statements that open a transaction for DDL, if the engine has one.
func Beginning(d *dialect.Dialect) string {
	return layOut(libraries[d.Name]().execute("begin migration", nil))
}

func (t *tables) alter(table Table, c Column) alteration {
	a := alteration{
		Table: table.Name, RawTable: table.raw, BareTable: t.quote(table.raw), RawName: c.raw,
		Column: c, Type: c.stored, Definition: table.definition(c), NotNull: !c.acceptsNull(), dialect: t.Dialect,
	}
	if a.Blank = c.blank(); t.Flag.has(c.Name) && table.Name == t.Table {
		a.Blank = t.ClosedFlag()
	}
	return a
}

func (m *migration) compare() {
	was, old, wanted := m.Was.Tables(), m.Old.Tables(), m.Tables()
	// Undo data is of no use once the columns have changed, so those tables start afresh.
	continues := func(a, b Table) bool { return a.Purpose == b.Purpose && !strings.HasPrefix(a.Purpose, "undo") }
	for i, table := range old {
		j := slices.IndexFunc(wanted, func(next Table) bool { return continues(table, next) })
		if j < 0 {
			if table.Purpose != "staging" { // which may now be the user's source
				m.OldTables = append(m.OldTables, was[i])
			}
			continue
		}
		if was[i].Name != table.Name {
			m.RenamedTables = append(m.RenamedTables, alteration{Table: table.Name, OldTable: was[i].Name, RawTable: table.raw, BareTable: m.quote(table.raw), dialect: m.Dialect})
		}
		for k, c := range table.Columns {
			if a := m.alter(table, c); was[i].Columns[k].Name != c.Name {
				a.Old = was[i].Columns[k]
				m.Renamed = append(m.Renamed, a)
			}
		}
		m.compareIndexes(was[i], wanted[j], m.compareColumns(table, wanted[j]))
	}
	for _, table := range wanted {
		if !slices.ContainsFunc(old, func(before Table) bool { return continues(before, table) }) {
			m.NewTables, m.NewIndexes = append(m.NewTables, table), append(m.NewIndexes, table.Indexes...)
		}
	}
}

// compareColumns returns the columns that it alters.
func (m *migration) compareColumns(old, wanted Table) (altered Columns) {
	for _, c := range old.Columns.without(wanted.Columns) {
		m.Dropped = append(m.Dropped, m.alter(old, c))
	}
	for _, c := range wanted.Columns {
		a, before := m.alter(wanted, c), old.Columns.where(func(other Column) bool { return other.Name == c.Name })
		if len(before) == 0 {
			m.Added = append(m.Added, a)
			continue
		}
		a.Old, a.WasNotNull, a.TypeChanges = before[0], !before[0].acceptsNull(), before[0].stored != c.stored
		switch {
		case !a.TypeChanges && a.NotNull == a.WasNotNull:
		case a.NotNull && !a.WasNotNull || c.Size < a.Old.Size && c.Size > 0:
			m.Tightened, altered = append(m.Tightened, a), append(altered, c)
		default:
			m.Loosened, altered = append(m.Loosened, a), append(altered, c)
		}
		if c.Scale != a.Old.Scale && !a.TypeChanges && wanted.Purpose != "staging" && wanted.Purpose != "rejects" {
			m.Rescaled = append(m.Rescaled, a)
		}
	}
	return altered
}

func (m *migration) compareIndexes(was, wanted Table, altered Columns) {
	stays := func(index Index, among []Index) bool {
		return slices.Contains(among, index) && !slices.ContainsFunc(altered, func(c Column) bool { return strings.Contains(index.Keys+index.Where, c.Name) })
	}
	for _, index := range was.Indexes {
		if !stays(index, wanted.Indexes) {
			m.OldIndexes = append(m.OldIndexes, index)
		}
	}
	for _, index := range wanted.Indexes {
		if !stays(index, was.Indexes) {
			m.NewIndexes = append(m.NewIndexes, index)
		}
	}
}

// changed returns the columns that the old dimension had too, and for which differs holds.
func (m *migration) changed(columns Columns, differs func(before, after Column) bool) Columns {
	return columns.where(func(c Column) bool {
		return slices.ContainsFunc(m.Old.Stored, func(before Column) bool { return before.raw == c.field.Column && differs(before, c) })
	})
}

func roleDiffers(before, after Column) bool {
	return before.field.Role != after.field.Role || before.field.CurrentOnly != after.field.CurrentOnly
}

// Narrowed are the columns whose stored values may not fit any more.
func (m *migration) Narrowed() Columns {
	return m.changed(m.Stored, func(before, after Column) bool { return !after.Holds(before.Type) })
}

// MadeUniform are the columns that all versions of a key must agree on from now on.
func (m *migration) MadeUniform() Columns {
	return m.changed(slices.Concat(m.Type0, m.Type1, m.Type3, m.Type6Current), roleDiffers)
}

// MadeRemembered are the columns whose remembered values come from the versions.
func (m *migration) MadeRemembered() Columns {
	return slices.Concat(m.changed(m.Remembered, roleDiffers), m.Remembered.without(m.Old.Stored))
}

// AsItWas returns a column under the name that it has before the migration.
func (m *migration) AsItWas(c Column) Column {
	c.Name = m.Was.Stored[slices.IndexFunc(m.Old.Stored, func(old Column) bool { return old.Name == c.Name })].Name
	return c
}

// NewlyAdded are the columns whose first values loads are to fill in.
func (m *migration) NewlyAdded() Columns { return m.Late.without(m.Old.Stored) }

// Reflags reports whether the flag is new, or has new values.
func (m *migration) Reflags() bool {
	return m.Flag != nil && (m.Old.Flag.String() != m.Flag.String() || m.Old.Dim.FlagValues != m.Dim.FlagValues)
}

// Remarks reports whether the end marker is another.
func (m *migration) Remarks() bool { return m.To != nil && m.Old.EndMarker() != m.EndMarker() }

// EarlyStart is the start of each key's first version.
func (t *tables) EarlyStart() string { return t.stamp.timeLiteral(*t.Dim.FirstValidFrom) }
