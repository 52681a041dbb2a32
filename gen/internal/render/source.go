package render

import "github.com/scdgen/scdgen/gen/internal/model"

// Staged lists the staging table's columns, each converted to the form and name that it is stored under.
func (t *tables) Staged(alias string) string {
	row := &Assignments{}
	row.add(t.Fields, func(c Column) string {
		staged := t.stagingColumn(c)
		value := staged.Of(alias)
		if t.Dim.Source != "" {
			value = staged.sql.Foreign.Of(value, staged.loose)
		}
		switch {
		case c.is(model.Deleted):
			return "COALESCE(" + c.normal(value) + ", " + t.Dialect.False + ")"
		case c.is(model.When) && staged.Kind == model.Date:
			return t.Dialect.Clock.DateToInstant.Of(staged.normal(value))
		case c.is(model.Key, model.When, model.Sequence) || len(t.Deleted) == 0:
			return c.normal(value)
		}
		deleted := t.stagingColumn(t.Deleted[0])
		return "CASE WHEN " + deleted.normal(deleted.Of(alias)) + " = " + t.Dialect.True + " THEN NULL ELSE " + c.normal(value) + " END"
	})
	return row.Select()
}

func (t *tables) stagingColumn(c Column) Column {
	staged := t.newColumn(c.field.Staging, c.field.OrNull(), 0)
	staged.stored, staged.field = staged.loose, c.field
	return staged
}
