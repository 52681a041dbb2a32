package render

import (
	"slices"
	"strings"
)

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
func (m *migration) NewlyAdded() Columns { return m.AddedFields.without(m.Old.Stored) }

// Reflags reports whether the flag is new, or has new values.
func (m *migration) Reflags() bool {
	return m.Flag != nil && (m.Old.Flag.String() != m.Flag.String() || m.Old.Dim.FlagValues != m.Dim.FlagValues)
}

// Remarks reports whether the end marker is another.
func (m *migration) Remarks() bool { return m.To != nil && m.Old.EndMarker() != m.EndMarker() }

// EarlyStart is the start of each key's first version.
func (t *tables) EarlyStart() string { return t.stamp.timeLiteral(*t.Dim.FirstValidFrom) }

// Emptied are the tables of Undo that stay. What they hold is of no use once the columns have changed.
func (m *migration) Emptied() []string { return either(m.Old.Undo != "", m.UndoTables(), nil) }

func (m *migration) isEmptied(table string) bool { return slices.Contains(m.Emptied(), table) }

// MadePersonal are the stored columns that have become pii.
func (m *migration) MadePersonal() Columns {
	return m.changed(m.Stored, func(before, after Column) bool { return after.isPII() && !before.isPII() })
}

// KeptCopies are the Copies that hold rows from before the migration.
func (m *migration) KeptCopies() []Copy {
	return slices.DeleteFunc(m.Copies(), func(c Copy) bool {
		return m.isEmptied(c.Table) || slices.ContainsFunc(m.NewTables, func(table Table) bool { return table.Name == c.Table })
	})
}

// MayBlamePersonal holds unless the cause of a reject names a field that is not pii. A field's Go name may have changed since.
func (m *migration) MayBlamePersonal(cause string) []string {
	return m.Fields.where(func(c Column) bool { return !c.isPII() }).each("", func(c Column, _ string) string {
		return cause + " NOT LIKE " + m.Cause(c, "%")
	})
}

// ChangesRows reports whether the migration writes rows between its changes to tables.
func (m *migration) ChangesRows() bool {
	return strings.TrimSpace(layOut(m.Fragment("migrate rows"))) != ""
}
