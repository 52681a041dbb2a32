package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/model"
)

// A staged value is read in two stages, so that no long expression is written twice.
// Converted brings it to its field's type, if its column may have another, and Staged to the form that is stored.

// notConverted is why a value that is not NULL converts to NULL.
var notConverted = map[model.Kind]string{
	model.Bool: "is not true or false", model.Int: "is not a whole number of 64 bits", model.Uint: "is not a whole number of 64 bits",
	model.Float: "is not a number", model.Decimal: "is not a number, or is too large", model.UUID: "is not a UUID",
	model.Time: "is not a time such as 2024-01-31 12:00:00", model.Date: "is not a date such as 2024-01-31",
	model.Bytes: "is not binary", model.Custom: "does not fit its sql_type",
}

func (t *tables) stagingColumn(c Column) Column {
	staged := t.newColumn(c.field.Staging, c.field.OrNull(), 0)
	staged.stored, staged.field = staged.staged, c.field
	return staged
}

// hasForeignSource reports whether someone else chose the types of the staged columns.
func (t *tables) hasForeignSource() bool { return t.Dim.Source != "" || t.Dim.Adopted }

// Converts reports whether the staged rows pass through Converted.
func (t *tables) Converts() bool {
	return t.hasForeignSource() && slices.ContainsFunc(t.Fields, func(c Column) bool {
		value, _ := t.convert(c, "x")
		return value != "x"
	})
}

func (t *tables) convertedType(c Column) string {
	return either(c.Single, t.Dialect.Kinds[model.Float].Type, t.stagingColumn(c).stored) // Staged narrows the double
}

// convert brings a value of any type to the column's. If that can give NULL for a value, cause says why.
func (t *tables) convert(c Column, given string) (value, cause string) {
	staged, to := t.stagingColumn(c), t.convertedType(c)
	value = staged.sql.Cast.Of(given, to)
	if foreign := t.Dialect.Conversions.Foreign[staged.Kind]; foreign != "" && (c.Kind != model.Custom || c.SQL.For(t.Dialect.Name) != "") {
		value, cause = foreign.Of(given, to, strconv.Itoa(c.Precision-c.Scale)), notConverted[staged.Kind]
	}

	if truth := t.Dialect.Conversions.Foreign[model.Bool]; truth != "" && c.field.Go.Access == model.AsBool && c.Kind == model.Int {
		value = fmt.Sprintf("CASE %s WHEN %s THEN 1 WHEN %s THEN 0 END",
			indented(truth.Of(given, t.Dialect.Kinds[model.Bool].Type)), t.Dialect.True, t.Dialect.False)
		return either(t.Dialect.HasTempViews, dialect.PlainCast.Of(value, to), value), notConverted[model.Bool]
	}

	// A cast or a work table would cut what is too long for it, or fail.
	room := model.Type{Kind: c.Kind}
	if c.Kind == model.Custom {
		room = c.declared()
	} else if c.loose == c.sql.LooseKey {
		room.Size = model.MaxKeySize
	}
	if room.Size > 0 {
		kind := t.Dialect.Kinds[room.Kind]
		value = fmt.Sprintf("CASE WHEN %s <= %d\n     THEN %s\nEND", kind.Length.Of(kind.Cast.Of(given, kind.Type)), room.Size, value)
		cause = fmt.Sprintf("is longer than %d %s", cmp.Or(c.limit, room.Size), sizeUnits[room.Kind])
	}
	return value, cause
}

// given names the column in which Converted keeps a value as the source has it.
func (t *tables) given(c Column) Column {
	return t.renamed(c, "scd_given_"+strconv.Itoa(slices.Index(t.Fields.names(), c.Name)+1))
}

// Converted lists the source's columns, converted, under the names that they are stored under.
func (t *tables) Converted(alias string) string {
	row := &Assignments{}
	for _, c := range t.Fields {
		given := t.stagingColumn(c).Of(alias)
		value, cause := t.convert(c, given)
		row.set(Columns{c}, value)
		if cause != "" {
			row.set(Columns{t.given(c)}, given)
		}
	}
	return row.Select()
}

// typed is a staged value that has its field's type.
func (t *tables) typed(c Column, alias string) string {
	if t.Converts() {
		return c.Of(alias)
	}
	return t.stagingColumn(c).Of(alias)
}

// unfit lists what is wrong with a typed value that the batch could not hold, or would hold as another.
func (t *tables) unfit(c Column, value string) (checks []Check) {
	kind := t.stagingColumn(c).Kind
	if unfit := t.Dialect.Conversions.Unfit[kind]; unfit != "" && !t.hasForeignSource() {
		checks = append(checks, Check{unfit.Of(value), notConverted[kind]})
	}
	if t.needsNarrowing(c) {
		checks = append(checks, Check{overflowsFloat32(value), "is too large for a float32"})
	}
	return checks
}

func (t *tables) isStagedDelete(alias string) string {
	return t.Deleted[0].normal(t.typed(t.Deleted[0], alias)) + " = " + t.Dialect.True
}

// Staged lists the staged values, each in the form and under the name that it is stored under.
func (t *tables) Staged(alias string) *Assignments {
	return new(Assignments).add(t.Fields, func(c Column) string {
		var dropped []string
		if t.Values.Has(c) && len(t.Deleted) > 0 {
			dropped = append(dropped, t.isStagedDelete(alias))
		}
		for _, check := range t.unfit(c, t.typed(c, alias)) {
			dropped = append(dropped, check.When)
		}
		value := t.storedForm(c, alias)
		switch {
		case dropped == nil:
			return value
		case strings.Contains(value, "\n") && c.Kind == model.Float:
			return "CASE WHEN " + strings.Join(dropped, "\n       OR ") + " THEN NULL ELSE\n    " + indented(value) + "\nEND"
		}
		return "CASE WHEN " + strings.Join(dropped, " OR ") + " THEN NULL ELSE " + value + " END"
	})
}

func (t *tables) storedForm(c Column, alias string) string {
	value, staged := t.typed(c, alias), t.stagingColumn(c)
	switch {
	case c.is(model.Deleted):
		return "COALESCE(" + c.normal(value) + ", " + t.Dialect.False + ")"
	case c.is(model.When) && staged.Kind == model.Date:
		return t.Dialect.Clock.DateToInstant.Of(staged.normal(value))
	case c.Kind == model.Float:
		value = t.storedFloat(c, value, t.given(c).Of(alias))
	}
	// Where the batch is a view, the work tables take their types from it.
	if t.Dialect.HasTempViews && (c.loose != c.staged || c.Single && t.hasForeignSource()) {
		return dialect.PlainCast.Of(c.normal(value), c.loose)
	}
	return c.normal(value)
}

// StagedFaults lists what makes a row bad before it reaches the batch. Only the identity of a deleted row counts.
func (t *tables) StagedFaults(alias string) []Check {
	of := func(columns Columns) (checks []Check) {
		for _, c := range columns {
			value := t.typed(c, alias)
			if _, cause := t.convert(c, value); cause != "" && t.Converts() {
				checks = append(checks, Check{t.given(c).Of(alias) + " IS NOT NULL AND " + value + " IS NULL", t.Cause(c, cause)})
			}
			for _, check := range t.unfit(c, value) {
				checks = append(checks, Check{check.When, t.Cause(c, check.Then)})
			}
		}
		return checks
	}
	checks, ofValues := of(slices.Concat(t.Identity, t.Deleted)), of(t.Values)
	if len(t.Deleted) > 0 && ofValues != nil {
		checks = append(checks, Check{t.isStagedDelete(alias), "NULL"})
	}
	return append(checks, ofValues...)
}

// A Cast is a conversion of a source's column that can fail the statement.
type Cast struct {
	// Field is a literal of the field's name.
	Field, Given, Type string
	// ByValue says that it can fail for one value and not another, and Sized that it can even from the same type.
	ByValue, Sized bool
}

// Casts lists them, for the fragment "test casts".
func (t *tables) Casts(alias string) (casts []Cast) {
	if !t.hasForeignSource() {
		return nil
	}
	for _, c := range t.Fields {
		staged := t.stagingColumn(c)
		to := t.convertedType(c)
		if value, _ := t.convert(c, "x"); c.Kind != model.Text && strings.Contains(value, dialect.PlainCast.Of("x", to)) {
			casts = append(casts, Cast{
				Field: t.Literal(c.field.Name), Given: staged.Of(alias), Type: to,
				ByValue: c.Kind == model.Custom && c.declared().Size == 0, Sized: strings.Contains(staged.stored, "("),
			})
		}
	}
	return casts
}

// GivenDelete is the source's deleted flag, converted, or empty if there is none.
func (t *tables) GivenDelete(alias string) string {
	if len(t.Deleted) == 0 {
		return ""
	}
	flag, _ := t.convert(t.Deleted[0], t.stagingColumn(t.Deleted[0]).Of(alias))
	return flag
}
