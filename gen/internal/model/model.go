// Package model turns tagged structs and their settings into dimensions that are known to be sound.
package model

import (
	"go/token"
	"go/types"
	"math"
	"slices"
	"time"

	"github.com/scdgen/scdgen/gen/internal/config"
)

// A Dimension is one tagged struct. The names in its settings are final.
type Dimension struct {
	Name string
	// Snake is Name in snake case. It names files and work tables.
	Snake  string
	Fields []*Field
	config.Settings
	// Leftovers are the columns that migrations have left in the staging table.
	Leftovers []Leftover `json:",omitempty"`

	Doc    string          `json:"-"`
	Pos    token.Position  `json:"-"`
	Struct *types.TypeName `json:"-"`
}

// A Role says what a load does with a field.
type Role string

// The roles, as tags spell them.
const (
	Key      Role = "key"
	Type0    Role = "type0"
	Type1    Role = "type1"
	Type2    Role = "type2"
	Type3    Role = "type3"
	Type6    Role = "type6"
	Carry    Role = "carry"
	When     Role = "time"
	Sequence Role = "sequence"
	Deleted  Role = "deleted"
)

// A Field is one tagged field, and its column.
type Field struct {
	Name    string
	Column  string
	Staging string
	// Derived names the previous_ column of a type3 field, or the current_ column of a type6 field.
	Derived string `json:",omitempty"`
	Role    Role
	Type
	PII          bool `json:",omitempty"`
	CurrentOnly  bool `json:",omitempty"`
	IgnoreChange bool `json:",omitempty"`
	// Added numbers a field that came by migration. It is zero for the others.
	Added int `json:",omitempty"`

	Doc string         `json:"-"`
	Pos token.Position `json:"-"`
	Go  GoType         `json:"-"`
}

// A Kind is a family of column types that every dialect can store.
type Kind string

// The kinds. Their names are those of the generated code's constants.
const (
	Text    Kind = "Text"
	Bool    Kind = "Bool"
	Int     Kind = "Int"
	Uint    Kind = "Uint" // 64 bits, which few engines have a type for
	Float   Kind = "Float"
	Decimal Kind = "Decimal"
	Time    Kind = "Time"
	Date    Kind = "Date"
	Bytes   Kind = "Bytes"
	UUID    Kind = "UUID"
	Custom  Kind = "Custom" // known only by the SQL type in the settings
)

// Kinds lists the kinds.
var Kinds = []Kind{Text, Bool, Int, Uint, Float, Decimal, Time, Date, Bytes, UUID, Custom}

// Day is the Unit of a date.
const Day = 24 * time.Hour

// Type says which values a column holds. It is the same in every dialect.
type Type struct {
	Kind     Kind
	Nullable bool `json:",omitempty"`
	// Size limits characters of text, or bytes.
	Size      int `json:",omitempty"`
	Precision int `json:",omitempty"`
	Scale     int `json:",omitempty"`
	// Min and Max bound an Int.
	Min int64 `json:",omitempty"`
	Max int64 `json:",omitempty"`
	// Unit is the precision of a Time.
	Unit time.Duration `json:",omitempty"`
	// Padded marks a CHAR column, whose trailing spaces mean nothing.
	Padded bool `json:",omitempty"`
	// Single marks a Float column of 32 bits.
	Single bool              `json:",omitempty"`
	SQL    config.PerDialect `json:",omitempty"`
}

// Types of the columns that scdgen adds.
var (
	Int64   = Type{Kind: Int, Min: math.MinInt64, Max: math.MaxInt64}
	Int32   = Type{Kind: Int, Min: math.MinInt32, Max: math.MaxInt32}
	Int16   = Type{Kind: Int, Min: math.MinInt16, Max: math.MaxInt16}
	Instant = Type{Kind: Time, Unit: time.Microsecond}
)

// OrNull returns the type with NULL allowed.
func (t Type) OrNull() Type {
	t.Nullable = true
	return t
}

// With returns the fields that have one of the roles, in the struct's order.
func (d *Dimension) With(roles ...Role) []*Field {
	return slices.DeleteFunc(slices.Clone(d.Fields), func(f *Field) bool { return !slices.Contains(roles, f.Role) })
}

// Has reports whether a field has one of the roles.
func (d *Dimension) Has(roles ...Role) bool { return len(d.With(roles...)) > 0 }

// HasStaging reports whether the dimension has a staging table, rather than a source of the user's or neither.
func (d *Dimension) HasStaging() bool { return d.Staging != "" && d.Source == "" }

// HasPII reports whether a field is tagged pii.
func (d *Dimension) HasPII() bool {
	return slices.ContainsFunc(d.Fields, func(f *Field) bool { return f.PII })
}

// Field returns the field with a Go name, or nil.
func (d *Dimension) Field(name string) *Field {
	if i := slices.IndexFunc(d.Fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return d.Fields[i]
	}
	return nil
}

// Unit is the precision of the start and end columns.
func (d *Dimension) Unit() time.Duration {
	return map[string]time.Duration{
		"timestamp": time.Microsecond, "milliseconds": time.Millisecond, "seconds": time.Second, "date": Day,
	}[d.TimeType]
}

// Place returns the position of the first of the settings that the file gives, or else the struct's.
func (d *Dimension) Place(keys ...string) token.Position {
	for _, key := range keys {
		if pos, ok := d.Places[key]; ok {
			return pos
		}
	}
	return d.Pos
}
