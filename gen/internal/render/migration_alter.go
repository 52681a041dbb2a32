package render

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/dialect"
)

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

type alterations []alteration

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

// renaming gives a table or view a new name.
func (t *tables) renaming(old, name, raw string) alteration {
	return alteration{Table: name, OldTable: old, RawTable: raw, BareTable: t.quote(raw), dialect: t.Dialect}
}

// Literal quotes text.
func (a alteration) Literal(text string) string { return a.dialect.Literal(text) }

// OldPath names the old column with its table.
func (a alteration) OldPath() string { return a.Table + "." + a.Old.Name }

// JSONPath finds the member "table.column" of an object whose names are in lower case.
func (a alteration) JSONPath() string {
	return a.Literal("$." + strconv.Quote(strings.ToLower(a.RawTable+"."+a.RawName)))
}

// Normal is the column's value in its stored form.
func (a alteration) Normal() string { return a.Column.normal(a.Column.Name) }

var (
	textType        = regexp.MustCompile(`(?i)^\w*(char|text)\b`)
	collationInType = regexp.MustCompile(`(?i) (COLLATE|CHARACTER SET|CHARSET) .*`)
)

// KeepsCollation reports whether the column is text, whose collation the settings leave to the table.
func (a alteration) KeepsCollation() bool {
	return textType.MatchString(a.Type) && !collationInType.MatchString(a.Column.SQL.For(a.dialect.Name))
}

// SetsCollation reports whether the settings give the column a type with which its present collation could conflict.
func (a alteration) SetsCollation() bool {
	name := a.dialect.Name
	return a.Column.SQL.For(name)+a.Old.SQL.For(name) != "" && !a.KeepsCollation()
}

// TypeWithoutCollation is for a column that keeps its own.
func (a alteration) TypeWithoutCollation() string {
	return collationInType.ReplaceAllString(a.Type, "")
}

// ByTable groups the alterations, which are in the order of their tables.
func (as alterations) ByTable() (groups []alterations) {
	for i, a := range as {
		if i == 0 || a.Table != as[i-1].Table {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], a)
	}
	return groups
}

func (as alterations) of(table string) alterations {
	return slices.DeleteFunc(slices.Clone(as), func(a alteration) bool { return a.Table != table })
}
