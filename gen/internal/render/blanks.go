package render

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// The conditions of the column guard. A value is blank if it is NULL, empty, or the zero of a number or time that cannot be NULL.

// Blankable are the columns that a load could blank. It never changes a fixed one.
func (t *tables) Blankable() Columns { return t.Compared.without(t.Type0) }

// zeroTest returns an expression over a value, and the literal that it equals if the value is blank but not NULL.
// Both are empty where only NULL is blank.
func (c Column) zeroTest(value string) (tested, zero string) {
	switch {
	case c.emptyIsNull():
	case c.Kind == model.Bytes, c.Kind == model.Text && c.dialect.PadsText && !c.Padded:
		return c.dialect.Kinds[model.Bytes].Length.Of(value), "0"
	case c.Kind == model.Text:
		return value, "''"
	case c.field.Nullable, c.field.Go.Access == model.AsBool:
	case c.Kind == model.Time, c.Kind == model.Date:
		return value, c.timeLiteral(time.Time{})
	case c.Kind == model.Decimal, c.Kind == model.Uint:
		return value, c.sql.Literal.Of(strconv.FormatFloat(0, 'f', c.Scale, 64))
	case c.Kind == model.Int, c.Kind == model.Float:
		return value, "0"
	}
	return "", ""
}

// isBlank is for a value that has passed the checks.
func (c Column) isBlank(alias string) string {
	switch tested, zero := c.zeroTest(c.Of(alias)); {
	case zero == "":
		return c.Of(alias) + " IS NULL"
	case c.acceptsNull():
		return "(" + c.Of(alias) + " IS NULL OR " + tested + " = " + zero + ")"
	default:
		return tested + " = " + zero
	}
}

func (c Column) hasValue(alias string) string {
	if tested, zero := c.zeroTest(c.Of(alias)); zero != "" {
		return tested + " <> " + zero
	}
	return c.Of(alias) + " IS NOT NULL"
}

func blanks(stored string) func(Column, string) string {
	return func(c Column, work string) string { return c.isBlank(work) + " AND " + c.hasValue(stored) }
}

// AnyBlank holds if one of them is blank.
func (t *tables) AnyBlank(alias string) string {
	return anyOf(t.Blankable().each(alias, Column.isBlank)...)
}

// AnyBlanked holds if a work row is blank where the stored one has a value.
func (t *tables) AnyBlanked(work, stored string) string {
	return anyOf(t.Blankable().each(work, blanks(stored))...)
}

func (t *tables) countEach(counted func(Column) string) string {
	return list(t.Blankable().each("", func(c Column, _ string) string { return "COUNT(" + counted(c) + ") AS " + c.Name }))
}

// CountBlanked counts such rows for each column.
func (t *tables) CountBlanked(work, stored string) string {
	return t.countEach(func(c Column) string {
		loses := blanks(stored)(c, work)
		return "CASE WHEN " + either(len(loses) < lineWidth*3/4, loses, indented(allOf(c.isBlank(work), c.hasValue(stored)))) + " THEN 1 END"
	})
}

// CountValues counts the rows that have a value, for each column.
func (t *tables) CountValues(alias string) string {
	return t.countEach(func(c Column) string {
		if tested, zero := c.zeroTest(c.Of(alias)); zero != "" {
			return "NULLIF(" + tested + ", " + zero + ")"
		}
		return c.Of(alias)
	})
}

// IsWiped holds if, by those counts, too many live keys would lose a column that nearly no given row has.
func (s *Script) IsWiped(c Column) string {
	live := either(s.Snapshot, c.Of("live"), "live.scd_keys")
	return fmt.Sprintf("%[1]s > 10 AND %[1]s > %s * %s AND %s <= 0.01 * given.scd_keys", c.Of("lost"), s.MaxDeleteShare(), live, c.Of("given"))
}

// SamplesLiveKeys reports whether looking at some of the live keys is cheaper than counting all.
func (s *Script) SamplesLiveKeys() bool {
	return !s.Snapshot && s.SK != nil && s.Dialect.HasIndexes && s.Dim.MaxDeleteShare > 0
}

// SampleFactor is how many versions to look at for each changed key: enough to clear a batch if a third of them are current.
func (t *tables) SampleFactor() int { return int(min(math.Ceil(3/t.Dim.MaxDeleteShare), 1e6)) }
